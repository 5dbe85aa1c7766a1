//! All that a bot may see of a battle on screen.

use std::sync::Arc;

use board::{Inches, Point, Table, Zone};
use dice::Seat;
use field::{Cover, Features};

use super::{Firepower, Listed, Stride, harm};
use crate::{
    Step,
    attack::{Ability, Side},
    battle::{Face, Goal, Place, unlaid_id},
    combat::{self, Matter, Phase, Umpire, UnitId},
};

/// What a bot takes a transport to cost, while its card is hidden.
const USUAL_TRANSPORT: f32 = 60.0;

/// A seat's view: its own army, the table, the cards that are face up, and what is being done. There
/// is no way from it to a hidden card or to the dice.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub seat: Seat,
    umpire: Umpire<'a>,
    in_hand: &'a Step,
}

/// A unit with its characters, as a bot weighs it.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub id: UnitId,
    /// The same in two games that differ only in a hidden card.
    pub number: u16,
    pub place: Place,
    /// A passenger's are those of its transport.
    pub middle: Point,
    pub radius: f32,
    pub is_down: bool,
    pub models: f32,
    /// What is left of its cost.
    pub points: f32,
    /// The share of its strength that is left, its characters aside.
    pub share: f32,
    /// The same, of whichever of it and its characters has the most left.
    pub fullest: f32,
    pub stride: Stride,
    pub is_vehicle: bool,
    pub scores: bool,
    pub is_engaged: bool,
    pub is_fleeing: bool,
    pub has_moved: bool,
    /// Whether terrain or damage keeps it where it is.
    pub is_halted: bool,
    /// Of a seat's own units only: what it rides in, and who rides in it.
    pub transport: Option<UnitId>,
    pub passenger: Option<UnitId>,
}

impl<'a> Situation<'a> {
    pub fn new(umpire: Umpire<'a>, seat: Seat, in_hand: &'a Step) -> Self {
        Self { seat, umpire, in_hand }
    }

    pub fn table(self) -> Table {
        self.umpire.battle.terms.table
    }

    pub fn features(self) -> &'a Features {
        &self.umpire.field().ground.features
    }

    pub fn is_fourth(self) -> bool {
        self.umpire.charts.is_fourth()
    }

    pub fn phase(self) -> combat::TurnPhase {
        self.umpire.phase()
    }

    /// How many of its own turns this seat is sure of, counting one that is under way.
    pub fn turns_left(self) -> u8 {
        self.umpire.battle.turns_left(self.umpire.parts, self.seat)
    }

    /// Whether the enemy is sure of a turn after this one.
    pub fn is_answered(self) -> bool {
        self.umpire.battle.is_answered(self.umpire.parts, self.seat)
    }

    /// Whether this seat would win if the game ended now, where casualties alone decide that.
    pub fn is_ahead(self) -> Option<bool> {
        self.umpire.battle.terms.scenario.is_ahead(self.umpire.battle, self.umpire.parts, self.seat)
    }

    /// The VP that one of its markers may bring it, and the enemy.
    pub fn marker_stakes(self) -> [f32; 2] {
        self.umpire.battle.terms.scenario.marker_stakes(&self.umpire.battle.terms)
    }

    /// What its search has settled on for a unit.
    pub fn stance(self, unit: UnitId) -> crate::Stance {
        self.umpire.battle.stance(self.seat, unit)
    }

    /// A number that is different after any move.
    pub fn moment(self) -> u64 {
        self.umpire.state.board.moment
    }

    pub fn goals(self, seat: Seat) -> Vec<Goal> {
        self.umpire.battle.terms.scenario.goals(self.umpire.battle, self.umpire.parts, seat)
    }

    pub fn zone(self, seat: Seat) -> Option<Zone> {
        self.umpire.battle.field.zone(seat)
    }

    pub fn markers(self) -> impl Iterator<Item = Point> {
        self.umpire.battle.markers_in_play().map(|(_, at)| at)
    }

    /// Its own units, wherever they are.
    pub fn friends(self) -> impl Iterator<Item = Seen> {
        self.umpire.army(self.seat).filter_map(move |it| self.unit(it))
    }

    /// The enemy's that stand on the table.
    pub fn enemies(self) -> impl Iterator<Item = Seen> {
        self.umpire.foes(self.seat).filter_map(move |it| self.unit(it))
    }

    /// Whether one of its own units is in a transport.
    pub fn is_aboard(self, id: UnitId) -> bool {
        self.umpire.owner(id) == self.seat && self.umpire.outside(id) != id
    }

    fn knows(self, id: UnitId) -> bool {
        self.umpire.owner(id) == self.seat || self.umpire.is_down(id)
    }

    pub fn unit(self, id: UnitId) -> Option<Seen> {
        let (umpire, units) = (self.umpire, &self.umpire.state.units);
        let (is_own, stand) = (
            umpire.owner(id) == self.seat,
            self.knows(id).then(|| umpire.stand(umpire.outside(id)))?,
        );
        let (mut models, mut points, mut share, mut fullest) = (0.0, 0.0, 1.0, 0.0_f32);
        for member in units.company(id) {
            let (left, full) = umpire.strength_of(member.id);
            let is_priced =
                is_own || !umpire.traits(member.id).is_closed || umpire.is_open(member.id);
            let cost = if is_priced {
                umpire.record(member.id).listed.points() as f32
            } else {
                USUAL_TRANSPORT
            };
            share = left as f32 / full.max(1) as f32;
            fullest = fullest.max(share);
            (models, points) = (models + member.strength() as f32, points + cost * share);
        }
        Some(Seen {
            id,
            number: umpire.number(id),
            place: umpire.place_of(id),
            middle: stand.middle(),
            radius: stand.hull.radius.as_f64() as f32,
            is_down: stand.is_down(),
            models,
            points,
            share,
            fullest,
            stride: umpire.stride(id),
            is_vehicle: umpire.record(id).listed.has(Ability::Vehicle),
            scores: umpire.scores(id),
            is_engaged: umpire.state.combat_of(id).is_some(),
            is_fleeing: umpire.is_falling_back(id),
            has_moved: umpire.has_moved(id),
            is_halted: umpire.state.unit(id).condition.crippled.immobilised && models < 2.0,
            transport: units.transport_of(id),
            passenger: (is_own && umpire.traits(id).seats > 0)
                .then(|| units.passengers(id).find(|it| !it.is_dead()))
                .flatten()
                .map(|it| it.id),
        })
    }

    /// The models of a target that a unit's fire removes on average, at each range.
    pub fn firepower(self, unit: &Seen, target: &Seen) -> Firepower {
        self.umpire.firepower(unit.id, target.id)
    }

    /// The same for a round of its blows.
    pub fn blows(self, unit: &Seen, target: &Seen, charges: bool) -> f32 {
        self.umpire.hitting_power(unit.id, target.id, charges)
    }

    pub fn has_cover(self, firer: &Seen, target: &Seen) -> bool {
        self.umpire.field().ground.cover(self.umpire.outside(firer.id), target.id) != Cover::Open
    }

    /// The range of its longest gun.
    pub fn reach(self, unit: &Seen) -> u16 {
        let reaches = &self.umpire.traits(unit.id).reaches;
        reaches.iter().map(|it| it.most).max().unwrap_or(0)
    }

    /// The range that a third of a unit's models have, or that a vehicle's longest has.
    pub fn usual_reach(self, unit: &Seen) -> u16 {
        let listed = &self.umpire.record(unit.id).listed;
        let guns = listed.sheet.guns.iter().zip(&listed.traits.reaches).filter(|(gun, _)| {
            !gun.spare && (unit.is_vehicle || u32::from(gun.count) * 3 >= listed.models())
        });
        guns.map(|(_, reach)| reach.most).max().unwrap_or(0)
    }

    pub fn gap(self, unit: &Seen, other: &Seen) -> Inches {
        self.umpire.gap(unit.id, other.id)
    }

    /// Where one of its own units would end a move of some inches, as a person's preview shows.
    pub fn ending(self, unit: &Seen, goal: Point, most: u8) -> Point {
        self.umpire.marched(unit.id, goal, most).map_or(unit.middle, |it| it.middle())
    }

    /// The models that one of its own units would likely remove by firing now, as a person's preview shows.
    pub fn shot(self, unit: &Seen, target: &Seen) -> f32 {
        self.umpire.aim_at(unit.id, target.id, false).map_or(0.0, |it| it.harm)
    }

    /// How far from its transport one of its passengers could get out now.
    pub fn way_out(self, unit: &Seen) -> Option<u8> {
        self.umpire.way_out(unit.id)
    }

    /// Whether a passenger could charge in the turn that it got out.
    pub fn charges_out(self, unit: &Seen) -> bool {
        let has = |ability| self.umpire.record(self.umpire.outside(unit.id)).listed.has(ability);
        self.is_fourth() || has(Ability::OpenTopped) || has(Ability::LetsPassengersCharge)
    }

    /// The unit whose attack is being made, and its target.
    pub fn attack(self) -> Option<[Seen; 2]> {
        let Step::Combat(combat::Step::Screen(super::Step::Shoot { firer, target, .. })) =
            *self.in_hand
        else {
            return None;
        };
        Some([self.unit(firer)?, self.unit(target)?])
    }

    /// In a matter of a challenge: for each of the seat's characters, in the order that they are
    /// offered, how much of the enemy's champion he removes in a round, and how much of him goes.
    /// Until there is a champion, that is the enemy's character who would do best.
    pub fn bouts(self) -> Vec<[f32; 2]> {
        let (umpire, state) = (self.umpire, self.umpire.state);
        let Step::Combat(combat::Step::Round(id, Phase::Challenge(matter))) = *self.in_hand else {
            return Vec::new();
        };
        let Some(combat) = state.combat(id) else { return Vec::new() };
        let is_own =
            |side: &Side| combat.sides[*side].iter().any(|it| umpire.owner(*it) == self.seat);
        let side = Side::BOTH.into_iter().find(is_own).unwrap_or(Side::Attackers);
        let (mut own, mut theirs) =
            (umpire.characters(combat, side), umpire.characters(combat, side.other()));
        match (matter, combat.champions) {
            (Matter::Answer(_, challenger), _) => theirs = vec![challenger],
            (Matter::Intervene, Some(champions)) => {
                own.sort_by_key(|it| *it != champions.of[side]);
                theirs = vec![champions.of[side.other()]];
            }
            (_, Some(champions)) => {
                (own, theirs) = (vec![champions.of[side]], vec![champions.of[side.other()]]);
            }
            (_, None) => {}
        }
        let share = |[by, on]: [combat::GroupId; 2]| {
            let [striker, victim] = [by, on].map(|it| umpire.fighter(combat, it));
            let left = victim.wounds_left().max(1) as f32 / f32::from(victim.stats.wounds());
            harm::blows(
                umpire.charts,
                [striker.stats, victim.stats],
                combat.stance(state.host(by)).charged,
            ) / left
        };
        let worst = |him| {
            theirs
                .iter()
                .map(|it| [share([him, *it]), share([*it, him])])
                .min_by(|a, b| (a[0] - a[1]).total_cmp(&(b[0] - b[1])))
        };
        own.into_iter().filter_map(worst).collect()
    }

    /// The units on one of its own cards, by the card's id in a prompt.
    pub fn card(self, id: &str) -> &'a [Arc<Listed>] {
        let (battle, seat) = (self.umpire.battle, self.seat);
        let laid = battle
            .forces
            .laid(seat)
            .find(|it| it.place.to_string() == id)
            .and_then(|it| battle.forces.index(it.place));
        let index = laid
            .or_else(|| (0..battle.army(seat).cards().len()).find(|it| unlaid_id(seat, *it) == id));
        index.map_or(&[], |it| self.umpire.listed_on(seat, it))
    }

    /// The units on the enemy's cards that are face up.
    pub fn turned_up(self) -> impl Iterator<Item = &'a Arc<Listed>> {
        let battle = self.umpire.battle;
        let open = battle
            .enemies(self.seat)
            .flat_map(|seat| battle.forces.fielded(seat))
            .filter(|it| it.face == Face::Front);
        open.flat_map(move |it| {
            battle
                .forces
                .index(it.place)
                .map_or(&[][..], |card| self.umpire.listed_on(it.place.0, card))
        })
    }

    /// The points of one listed unit that another removes in a usual turn. A battle closes from long
    /// range to hand-to-hand, so each range from 12" to 48" counts as much as a charge does.
    pub fn trade(self, unit: &Listed, target: &Listed) -> f32 {
        let matchup = unit.against(self.umpire.charts, target);
        let usual = |(fire, blows): (&Firepower, &[f32; 2])| {
            (fire[0][0][2..7].iter().sum::<f32>() + blows[1]) / 6.0
        };
        let each = matchup.fire.iter().zip(&matchup.blows).map(usual);
        let models: f32 =
            each.zip(&unit.sheet.groups).map(|(each, group)| each * f32::from(group.size)).sum();
        (models / target.models().max(1) as f32).min(1.0) * target.points() as f32
    }
}
