//! A seat that nobody sits in: what a bot is asked, and all that it may see.

use board::{Disc, Inches, Point, Table, Zone};
use dice::Seat;
use engine::Request;
use field::{Feature, Features, Stand, Stretch};
use serde_json::Value;

use super::{Placing, Screen};
use crate::{
    battle::{Face, Goal, Scoring},
    house,
    kr::{
        Act, Aim, Chance, Cover, Decision, Gun, Menu, Pace, Path, Phase, Pick, Plan, Response,
        Sight, Stride, Unit, UnitId, Who,
    },
};

/// Makes one seat's decisions. It may remember its sums, but must manage without: a live game has a
/// new captain for each run of each step.
pub trait Captain {
    /// Puts its units in the order that it prefers, and gives how many of those that can act it
    /// needs to choose from. The fewer, the less has to be measured.
    fn line_up(&self, _units: &mut [&Unit]) -> usize {
        usize::MAX
    }

    /// The next unit to act, or none to end the phase.
    fn activate(&mut self, view: Situation<'_>, phase: Phase, ready: &[&Unit]) -> Option<UnitId>;

    fn plan(&mut self, view: Situation<'_>, unit: &Unit, menu: &Menu) -> Option<Plan>;

    /// Where a unit's middle is to go.
    fn place(&mut self, view: Situation<'_>, unit: &Unit, placing: Placing) -> Point;

    /// Whether a unit that may wait in reserve does.
    fn waits(&mut self, _view: Situation<'_>, _unit: &Unit) -> bool {
        false
    }

    fn pick(&mut self, view: Situation<'_>, why: Pick, units: &[&Unit]) -> Option<UnitId>;

    /// One of some models, for a hit to go on (KR-30).
    fn pick_model(&mut self, view: Situation<'_>, models: &[Who]) -> Option<Who>;

    /// Which of a unit's weapons hold their fire.
    fn hold_fire(&mut self, view: Situation<'_>, unit: &Unit, guns: &[Gun]) -> Vec<Gun>;

    fn decides(&mut self, view: Situation<'_>, unit: &Unit, decision: Decision<'_>) -> bool;

    fn react(&mut self, view: Situation<'_>, responses: &[Response]) -> Option<Response>;

    fn takes(&mut self, view: Situation<'_>, unit: &Unit, chance: Chance) -> bool;

    /// One of the scenario's own questions, as any seat would be shown it. With no answer, or an
    /// illegal one, the suggestion stands.
    fn answer(&mut self, view: Situation<'_>, request: &Request) -> Option<Value>;
}

/// A captain for each seat, or none where a person plays.
pub type Captains = [Option<Box<dyn Captain>>];

/// A seat's view of a battle on screen: the table, the units that it knows of, and what is being
/// done. There is no way from it to a hidden card, to the dice, or to another seat's captain.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub seat: Seat,
    /// The step in hand, which everyone has seen declared.
    pub act: Option<&'a Act>,
    screen: Screen<'a>,
}

impl<'a> Situation<'a> {
    pub fn new(screen: Screen<'a>, seat: Seat, act: Option<&'a Act>) -> Self {
        Self { seat, act, screen }
    }

    #[inline]
    pub fn rules(self) -> &'a house::Kr {
        self.screen.skirmish.rules()
    }

    pub fn table(self) -> Table {
        self.screen.skirmish.battle.terms.table
    }

    #[inline]
    pub fn features(self) -> &'a Features {
        &self.screen.ground.features
    }

    /// The game turn, from 1, or 0 before the first.
    pub fn round(self) -> u8 {
        self.screen.skirmish.battle.turns.round
    }

    /// How many of its own turns this seat is sure of, counting one that is under way.
    pub fn turns_left(self) -> u8 {
        self.screen.skirmish.battle.turns_left(self.screen.parts, self.seat)
    }

    /// Whether nobody plays after this seat in a game turn.
    pub fn plays_last(self) -> bool {
        self.screen.skirmish.battle.turns.order.last() == Some(&self.seat)
    }

    /// Whether this seat would win if the game ended now. Only a straight fight has a running score.
    pub fn is_ahead(self) -> Option<bool> {
        let skirmish = self.screen.skirmish;
        let is_straight = skirmish.battle.conventions().scoring == Scoring::Casualties;
        is_straight.then(|| skirmish.vp_lost(self.seat) < skirmish.vp_lost(self.seat.opponent()))
    }

    /// Whether the enemy is sure of a turn after this one.
    pub fn is_answered(self) -> bool {
        self.screen.skirmish.battle.is_answered(self.screen.parts, self.seat)
    }

    /// The VP that one of its markers may bring it, and the enemy.
    pub fn marker_stakes(self) -> [f32; 2] {
        let terms = &self.screen.skirmish.battle.terms;
        terms.scenario.marker_stakes(terms)
    }

    /// What its search has settled on for a unit.
    pub fn stance(self, unit: &Unit) -> crate::Stance {
        self.screen.skirmish.battle.stance(self.seat, unit.id)
    }

    /// A number that is different after anything has happened.
    pub fn moment(self) -> u64 {
        self.screen.board.moment
    }

    pub fn goals(self, seat: Seat) -> Vec<Goal> {
        self.screen.goals(seat)
    }

    /// One of its side's units, or one that is on the table or on a card that is face up.
    #[inline]
    pub fn unit(self, id: UnitId) -> Option<&'a Unit> {
        let is_open = |unit: &Unit| {
            self.screen
                .skirmish
                .battle
                .forces
                .card(unit.place)
                .is_some_and(|card| card.face == Face::Front)
        };
        let side = self.screen.skirmish.battle.side(self.seat);
        self.screen.skirmish.kr.unit(id).filter(|it| {
            it.side == side || self.screen.ground.stand(it.id).is_down() || is_open(it)
        })
    }

    /// More than the id of any unit.
    pub fn most_units(self) -> usize {
        if self.screen.skirmish.battle.terms.hides_lists() {
            crate::battle::size::MOST_UNITS
        } else {
            self.screen.units.len()
        }
    }

    /// A unit's share of its card's points.
    pub fn points(self, unit: &Unit) -> f64 {
        self.screen.skirmish.points(unit)
    }

    /// A unit's characters, and then the unit.
    #[inline]
    pub fn company(self, unit: &'a Unit) -> impl Iterator<Item = &'a Unit> + Clone {
        self.screen.skirmish.company(unit)
    }

    /// The middle of a unit's zone, or with none, of the table.
    pub fn home(self, unit: &Unit) -> Point {
        self.zone(unit.owner())
            .map_or(self.table().centre(), |zone| zone.bounds(self.table()).centre())
    }

    pub fn zone(self, seat: Seat) -> Option<Zone> {
        self.screen.skirmish.battle.field.zone(seat)
    }

    /// The markers or objectives that are in play.
    pub fn markers(self) -> impl Iterator<Item = Point> {
        self.screen.skirmish.battle.markers_in_play().map(|(_, at)| at)
    }

    /// Whether a power would do anything to a unit.
    pub fn could_work(self, power: &army::second::Power, unit: &Unit) -> bool {
        self.screen.skirmish.could_work(&power.effect, unit)
    }

    #[inline]
    pub fn is_engaged(self, unit: &Unit) -> bool {
        self.screen.skirmish.is_engaged(unit)
    }

    /// Whether it moved in its last turn.
    pub fn has_moved(self, unit: &Unit) -> bool {
        unit.inches_moved > 0
    }

    /// Its own, or that of a leader nearby.
    pub fn leadership(self, unit: &Unit) -> u8 {
        let skirmish = self.screen.skirmish;
        let (own, reach) = (skirmish.own_leadership(unit), self.rules().commander_reach.inches());
        let lenders = skirmish.lenders(unit.owner(), own);
        let near = lenders.filter(|(_, leader)| self.screen.is_near(unit, reach, *leader));
        near.map(|(leadership, _)| leadership).max().unwrap_or(own)
    }

    pub fn fears(self, unit: &Unit, other: &Unit) -> bool {
        self.screen.skirmish.fears(unit, other)
    }

    /// How a unit moves, before any die is added.
    pub fn stride(self, unit: &Unit, pace: Pace, speed: Option<usize>) -> Stride {
        self.screen.skirmish.usual_stride(unit, pace, speed)
    }

    pub fn charge_path(self, unit: &Unit, target: &Unit) -> Path {
        self.screen.charge_path(unit, target)
    }

    pub fn suits_ambush(self, unit: &Unit, piece: &Feature) -> bool {
        self.screen.suits_ambush(unit, piece)
    }

    /// Its own units, wherever they are.
    pub fn army(self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.screen
            .skirmish
            .kr
            .units
            .iter()
            .filter(move |it| it.owner() == self.seat && it.strength() > 0 && it.joined.is_none())
    }

    /// Those of them that are on the table.
    pub fn friends(self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.screen.skirmish.army(self.seat).filter(move |unit| self.stand(unit).is_down())
    }

    pub fn enemies(self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.screen.skirmish.enemies(self.seat).filter(move |unit| self.stand(unit).is_down())
    }

    /// From a unit's middle to the far side of its farthest base, or of a character's who is with it.
    pub fn spread(self, unit: &Unit) -> Inches {
        self.screen.range_of(self.outside(unit), Inches::ZERO).radius
    }

    #[inline]
    pub fn stand(self, unit: &Unit) -> &'a Stand {
        self.screen.ground.stand(self.outside(unit).id)
    }

    /// The unit on the table that one is, or is riding in.
    #[inline]
    pub fn outside<'u>(self, unit: &'u Unit) -> &'u Unit
    where
        'a: 'u,
    {
        self.screen.skirmish.outside(unit)
    }

    /// The first passenger of one of its own transports.
    pub fn passenger(self, transport: &Unit) -> Option<&'a Unit> {
        let is_own = transport.is_vehicle() && transport.owner() == self.seat;
        is_own.then(|| self.screen.skirmish.passengers(transport).next()).flatten()
    }

    /// How far a vehicle could go to ram, over open ground.
    pub fn ramming_reach(self, unit: &Unit) -> u8 {
        self.screen.skirmish.ramming_reach(unit)
    }

    /// The units that one is locked in hand-to-hand with.
    pub fn opponents(self, unit: &Unit) -> impl Iterator<Item = &'a Unit> {
        self.screen.opponents(unit.id)
    }

    /// The last unit to have made its own move in this phase.
    pub fn last_mover(self) -> Option<&'a Unit> {
        self.unit(self.screen.board.mover.as_ref()?.0)
    }

    #[inline]
    pub fn sees(self, unit: &Unit, other: &Unit) -> bool {
        self.screen.ground.sees(self.outside(unit).id, self.outside(other).id)
    }

    pub fn sight(self, aim: Aim<'_>) -> Option<Sight> {
        self.screen.sight(aim)
    }

    pub fn cover(self, firer: &Unit, target: &Unit) -> Cover {
        self.screen.ground.cover(self.outside(firer).id, target.id)
    }

    pub fn stretch(self, unit: &Unit, stride: Stride, goal: Point) -> Stretch {
        self.screen.stretch(unit, stride, goal)
    }

    pub fn may_infiltrate(self, unit: &Unit, base: Disc) -> bool {
        self.screen.may_infiltrate(unit, base)
    }
}
