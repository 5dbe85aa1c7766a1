//! Asking what a unit fires, and what its players have measured.

use super::losses::Queue;
use crate::attack::{Occasion, Target};
use engine::{Ask, Choice, Fields, Input, Refusal, Role, Settings, Table};
use itertools::Itertools;

use super::{
    Event, Fact, GroupId, Gun, Orders, Status, Step, Umpire, UnitId,
    learn::number,
    wield::{facing_input, pace_input},
};
use crate::{
    Outcome, Played,
    attack::{Ability, Circumstances, Facing, Key, Pace, Stats, Test},
};

/// The most guns that can be added to a unit.
const MOST_GUNS: usize = 100;
/// The most models that blasts or templates of one kind can be said to hit.
pub(super) const MOST_HITS: u16 = 200;
/// 4E-9: twice the range within which Rapid Fire has two shots, whatever the weapon's own.
pub(super) const RAPID_FIRE_IN_4TH: u16 = 24;

const GONE_TO_GROUND: &str =
    "The target has gone to ground. Give the terrain's cover save, and the app improves it.";

pub(super) fn toggle<'a>(matters: bool, key: &str, label: &str) -> Fields<'a, bool> {
    if matters { Input::toggle(false).field(key, label) } else { Fields::known(false) }
}

impl<'a> Umpire<'a> {
    /// `kept` is how its card stands, in quick play.
    pub(super) fn aim<T: Table>(
        self,
        firer: UnitId,
        target: UnitId,
        kept: &Settings,
        table: &mut T,
    ) -> Played<T> {
        let state = self.state;
        let (seat, queue) = (state.unit(firer).owner(), state.queue(target));
        let (Some(front), true) = (queue.first(), state.models(firer) > 0) else {
            return Ok(Outcome::nothing());
        };
        let again = Step::Aim { firer, target };
        if let Some(lost) = self.ask_lost_weapon(firer, table)? {
            return Ok(lost.then(again));
        }
        let guns: Vec<_> = state.guns(firer).collect();
        let ready: Vec<_> = guns.iter().copied().filter(|gun| self.ready(*gun) > 0).collect();
        if ready.is_empty() {
            if state.unit(firer).is_dead() || guns.len() >= MOST_GUNS {
                return Ok(Outcome::nothing());
            }
            return Ok(self.arm(firer, table)?.then(again));
        }
        let front = &state.group(*front).stats;
        let aimed_at = Queue::new(self, target, queue.clone());
        let of_guns = ready.iter().map(|gun| state.gun(*gun).stats.rules).collect();
        let own_gates = self.charts.gates(self.firers_rules(firer) | of_guns, Occasion::SHOOTING);
        let their_gates = self.charts.gates(self.rules_of(target), Occasion::BEING_SHOT);
        let rules = self
            .night_fields(firer, target)
            .and(self.needs_fields(firer, own_gates))
            .and(self.needs_fields(target, their_gates));
        let is_area = |gun: &Gun| self.counts_hits(*gun, self.is_overwatch(firer));
        let areas: Vec<_> = ready.iter().copied().filter(is_area).collect();
        let blast = self.likely_guns(&ready).into_iter().find(is_area);
        let form = self
            .gun_fields(firer, &guns)
            .and(self.range_fields(&ready, aimed_at.target()))
            .and(self.move_fields(firer, &ready, aimed_at.target()))
            .and(self.target_fields(target, front))
            .and(self.seldom(self.nearest_field(&queue)));
        let form = form.and(rules).and(self.stray_field(areas)).and_then(
            move |((measured, (((darkness, lights_up), own), theirs)), strays)| {
                let ((((mut guns, (close, far)), ((moved, snap), pace)), sight), nearest) =
                    measured;
                guns.retain(|(_, count): &(Gun, u16)| *count > 0);
                // With no other gun firing, a blast that hits nobody is a miss.
                guns.extend(blast.filter(|_| guns.is_empty()).map(|gun| (gun, 0)));
                let overwatch = snap && self.is_overwatch(firer);
                self.check_guns(firer, &guns)?;
                self.keep_to_fire_points(firer, &mut guns);
                let sight = Circumstances {
                    close,
                    moved,
                    snap,
                    overwatch,
                    first_turn: self.is_first_turn(),
                    ..sight
                };
                let applied = [own, theirs];
                Ok(Orders {
                    firer,
                    target,
                    guns,
                    sight,
                    far,
                    pace,
                    nearest,
                    applied,
                    darkness,
                    lights_up,
                    by_app: false,
                    strays,
                    is_stray: false,
                })
            },
        );
        let text = format!("{} at {}", state.unit(firer).name, self.name(target));
        let ask = Ask::seat(seat, if self.battle.terms.quick { "shot" } else { "aim" }, text)
            .help_all(self.hindrance(firer))
            .help_all(self.fire_points(firer).filter(|it| u32::from(*it) < state.models(firer)).map(|it| {
                format!("Only {it} may fire from inside. The strongest weapons that are chosen do.")
            }))
            .help_all(self.has_gone_to_ground(target).then_some(GONE_TO_GROUND))
            .help_all(self.guesses(&[firer, target]))
            .reminding(self.reminders_for_shots(firer, &self.likely_guns(&ready), target))
            .rule(self.charts.rolls().cites.attacks);
        let card = |settings| Step::Card { firer, target, settings };
        self.ask_shot(ask, form, kept, card, table).or_else(|wait| {
            let add =
                Ask::seat(seat, "add-weapon", "Add a weapon").with(Input::confirm("Add a weapon"));
            let added = (guns.len() < MOST_GUNS).then(|| table.offer(add)).flatten();
            added.map(|()| Outcome::nothing().then(Step::Arm(firer)).then(again)).ok_or(wait)
        })
    }

    /// Asks for a shot's `form`, which in quick play is on a card. `again` shows that with other settings.
    pub(super) fn ask_shot<T: Table>(
        self,
        ask: Ask,
        form: Fields<'a, Orders>,
        kept: &Settings,
        again: impl Fn(Settings) -> Step,
        table: &mut T,
    ) -> Played<T> {
        if self.battle.terms.quick {
            return self.shot_card(ask, form, kept, again, table);
        }
        Ok(Outcome::nothing().then(Step::Fire(table.ask(ask.with(form.submit("Fire")))?)))
    }

    /// Marks some settings that a card can fold away.
    pub(super) fn seldom<A: 'a>(self, fields: Fields<'a, A>) -> Fields<'a, A> {
        if self.battle.terms.quick { fields.playing(Role::RareSetting) } else { fields }
    }

    /// Those of some guns that fire unless the player says otherwise, or all of them if none does.
    fn likely_guns(self, ready: &[Gun]) -> Vec<Gun> {
        let is_usual = |gun: &Gun| {
            self.state.unit(gun.0).usually_firing().get(gun.1).is_some_and(|it| !it.is_empty())
        };
        let usual: Vec<_> = ready.iter().copied().filter(is_usual).collect();
        if usual.is_empty() { ready.to_vec() } else { usual }
    }

    fn ready(self, gun: Gun) -> u16 {
        self.state.unit(gun.0).ready(gun.1)
    }

    /// If a vehicle has lost a weapon and nobody has said which, asks.
    fn ask_lost_weapon<T: Table>(
        self,
        id: UnitId,
        table: &mut T,
    ) -> Result<Option<Outcome>, T::Wait> {
        let unit = self.state.unit(id);
        let condition = &unit.condition;
        let unnamed = usize::from(condition.crippled.weapons_lost) > condition.guns_lost.len();
        let mut weapons: Vec<_> =
            self.state.guns(id).filter(|gun| unnamed && gun.0 == id).collect();
        weapons.retain(|gun| unit.weapon_of(gun.1) == gun.1 && self.ready(*gun) > 0);
        let fights = unit.groups.iter().any(|group| !group.weapon.is_empty());
        let lost = match weapons[..] {
            [] => return Ok(None),
            [only] if !fights => Some(only.1),
            _ => {
                let how = match self.charts.is_fourth() {
                    true => "The player who destroyed it chooses.",
                    false => "It is chosen at random.",
                };
                let choice =
                    |at: usize| Choice::new(format!("gun-{}", at + 1), &unit.guns[at].name);
                let option = |gun: &Gun| (Some(gun.1), choice(gun.1));
                let melee = fights.then(|| (None, Choice::new("melee", "A close combat weapon")));
                let ask =
                    Ask::anyone("weapon-lost", format!("Which weapon has {} lost?", self.name(id)))
                        .help(how)
                        .rule(self.charts.rolls().cites.vehicles);
                table.ask(ask.with(Input::one(weapons.iter().map(option).chain(melee))))?
            }
        };
        Ok(Some(Outcome::of(Fact::GunLost(id, lost)).and(Event::WeaponLost(id, lost))))
    }

    /// 4E-11, 6E-3, 6E-5: what keeps a whole unit from shooting well, if anything does.
    pub(super) fn hindrance(self, unit: UnitId) -> Option<String> {
        let reasons = [
            (self.is_falling_back(unit), "is falling back"),
            (self.is(unit, Status::Regrouped), "has just regrouped"),
            (self.has_gone_to_ground(unit), "has gone to ground"),
        ];
        let (_, reason) = reasons.into_iter().find(|(holds, _)| *holds)?;
        let effect = if self.charts.is_fourth() { "counts as moved" } else { "fires snap shots" };
        Some(format!("It {reason}, and so {effect}."))
    }

    fn has_gone_to_ground(self, unit: UnitId) -> bool {
        !self.charts.is_fourth() && self.is(unit, Status::Pinned)
    }

    /// 6E-3: going to ground adds 1 to a unit's cover save, or 2 in area terrain.
    pub(super) fn with_ground(
        self,
        unit: UnitId,
        cover: Option<u8>,
        is_in_area: bool,
    ) -> Option<u8> {
        match self.has_gone_to_ground(unit) {
            true => Some((cover.unwrap_or(Test::NEVER) - 1 - u8::from(is_in_area)).max(2)),
            false => cover,
        }
    }

    fn is_overwatch(self, firer: UnitId) -> bool {
        !self.charts.is_fourth() && !self.is_own_turn(firer)
    }

    fn gun_fields(self, firer: UnitId, guns: &[Gun]) -> Fields<'a, Vec<(Gun, u16)>> {
        let state = self.state;
        let overwatch = self.is_overwatch(firer);
        let usual = |gun: &Gun| {
            let firing = state.unit(gun.0).usually_firing().into_iter().nth(gun.1);
            firing.into_iter().flatten().map(|(_, count)| count).sum::<u16>()
        };
        let mut usual: Vec<_> = guns.iter().map(usual).collect();
        if usual.iter().all(|count| *count == 0)
            && let Some(first) = guns.iter().position(|gun| self.ready(*gun) > 0)
        {
            usual[first] = 1;
        }
        let field = |(n, (&id, usual)): (u16, (&Gun, u16))| {
            let (gun, ready) = (state.gun(id), self.ready(id));
            let bearer = (id.0 != firer).then(|| format!(" ({})", state.unit(id.0).name));
            let name = format!("{}{}", gun.name, bearer.unwrap_or_default());
            let (label, most) = match gun.range {
                _ if self.counts_hits(id, overwatch) => (format!("{name}: models hit"), MOST_HITS),
                Some(inches) => (format!("{name}, {inches}\""), ready),
                None => (name, ready),
            };
            let field = Input::number(0..=most, usual)
                .field(format!("gun-{n}"), label)
                .map(move |count| (id, count));
            let is_measured = usual > 0 && self.counts_hits(id, overwatch);
            (ready > 0).then(|| if is_measured { field } else { self.seldom(field) })
        };
        // The guns that usually fire come first, where a phone shows them without scrolling.
        let mut numbered: Vec<_> = (1..).zip(guns.iter().zip(usual)).collect();
        numbered.sort_by_key(|(_, (_, usual))| *usual == 0);
        let fields = Fields::all(numbered.into_iter().filter_map(field));
        if self.battle.terms.quick { fields } else { fields.under("How many fire") }
    }

    /// Refuses more guns than the models can fire. A model with two pistols may fire both.
    fn check_guns(self, firer: UnitId, guns: &[(Gun, u16)]) -> Result<(), Refusal> {
        let state = self.state;
        Refusal::unless(!guns.is_empty(), "Fire at least one weapon.")?;
        let halves = |&(gun, count): &(Gun, u16)| match state.gun(gun).stats.has(Ability::Pistol) {
            _ if state.gun(gun).stats.covers_an_area() => 2,
            true => u32::from(count),
            false => 2 * u32::from(count),
        };
        let fired = guns.iter().map(halves).sum::<u32>().div_ceil(2);
        let most = state
            .living(firer)
            .map(|group| state.group(group).most_guns())
            .fold(0, u32::saturating_add);
        Refusal::unless(
            fired <= most,
            format!("These models can fire {most} of their weapons between them. Take some off."),
        )
    }

    /// Asks whether the target is close, once for each distance that matters to some gun. It gives
    /// whether it is close for any, and the guns for which it is not.
    fn range_fields(self, guns: &[Gun], target: Target<'_>) -> Fields<'a, (bool, Vec<Gun>)> {
        let reach = |&id: &Gun| {
            let gun = self.state.gun(id);
            // A second die to penetrate is nothing to anyone but a vehicle.
            let on_foot = target.front().is_none_or(|it| !it.stats.has(Ability::Vehicle));
            let rules = self.charts.special_rules();
            let effects = |firer: GroupId, close, moved| {
                let sight = Circumstances { close, moved, ..Circumstances::default() };
                let (set, now) = self.charts.rules_for_a_shot(
                    &self.as_a_firer(firer),
                    &gun.stats,
                    sight,
                    target,
                );
                let mut sum = rules.sum(rules.open(set, |_| true), now);
                sum.abilities = sum.abilities.with_if(on_foot, Ability::PenetratesOnTwoDice);
                sum
            };
            let differs = |firer| {
                [false, true]
                    .iter()
                    .any(|moved| effects(firer, false, *moved) != effects(firer, true, *moved))
            };
            match gun.stats.has(Ability::RapidFire) {
                true if self.charts.is_fourth() => Some((id, Some(RAPID_FIRE_IN_4TH))),
                rapid if rapid || self.state.living(id.0).any(differs) => Some((id, gun.range)),
                _ => None,
            }
        };
        let guns: Vec<_> = guns.iter().filter_map(reach).collect();
        // A gun whose range is not known goes with the longest.
        let ranges = guns.iter().map(|(_, range)| range.unwrap_or(u16::MAX)).sorted().rev().dedup();
        let field = |(n, range): (usize, u16)| {
            let inches = f32::from(range) / 2.0;
            let key = if n == 0 { "close".into() } else { format!("within-{inches}") };
            let label = if range == u16::MAX {
                "Within half range".into()
            } else {
                format!("Within {inches}\"")
            };
            toggle(true, &key, &label).map(move |within| within.then_some(range))
        };
        Fields::all(ranges.enumerate().map(field)).map(move |ticked| {
            let Some(nearest) = ticked.into_iter().flatten().min() else {
                return (false, Vec::new());
            };
            let far = guns.iter().filter(|(_, range)| range.is_some_and(|range| range < nearest));
            (true, far.map(|(gun, _)| *gun).collect())
        })
    }

    /// Asks how the firers moved and whether they snap, where it matters and is not known.
    fn move_fields(
        self,
        firer: UnitId,
        guns: &[Gun],
        target: Target<'_>,
    ) -> Fields<'a, ((bool, bool), Pace)> {
        let (state, fourth) = (self.state, self.charts.is_fourth());
        let (hindered, overwatch) = (self.hindrance(firer).is_some(), self.is_overwatch(firer));
        let models = || state.living(firer).map(|group| self.as_a_firer(group));
        let differs = |model: &Stats, gun: &Stats| {
            let shots = |close, moved| {
                let sight = Circumstances { close, moved, ..Circumstances::default() };
                let [model, gun] = [model.with(Key::Bs, 4), *gun]
                    .map(|it| it.with_rules(self.charts.special_rules().open(it.rules, |_| true)));
                self.charts.shots(&model, &gun, 1, sight, target)
            };
            [false, true].into_iter().any(|close| shots(close, false) != shots(close, true))
        };
        let matters =
            models().any(|model| guns.iter().any(|gun| differs(&model, &state.gun(*gun).stats)));
        let moved = match hindered && !self.has_gone_to_ground(firer) {
            true => Fields::known(true),
            false => toggle(matters && !overwatch, "moved", "They moved"),
        };
        let snap = match overwatch {
            _ if fourth || hindered => Fields::known(!fourth),
            true => Input::toggle(true).field("snap", "Overwatch: snap shots only"),
            false => self.seldom(toggle(true, "snap", "Snap shots only")),
        };
        let drives =
            |model: Stats| model.has(Ability::Vehicle) && self.charts.is_slowed_by_moving(&model);
        let pace = match models().any(drives) && !overwatch && !self.is_halted(firer) {
            true => pace_input().field("pace", "It moved"),
            false => Fields::known(Pace::Still),
        };
        moved.and(snap).and(pace)
    }

    /// Asks for the target's cover and facing.
    pub(super) fn target_fields(self, target: UnitId, front: &Stats) -> Fields<'a, Circumstances> {
        let (fourth, vehicle) = (self.charts.is_fourth(), front.has(Ability::Vehicle));
        let cover = match fourth && vehicle {
            true => toggle(true, "obscured", "The target is obscured")
                .map(|obscured| obscured.then_some(Key::Sv.usual())),
            false => {
                number(Key::Sv).field("cover", "Cover save").map(|save| (save > 0).then_some(save))
            }
        };
        let grounded = self.has_gone_to_ground(target);

        let cover = cover
            .and(toggle(grounded, "area", "It is in area terrain"))
            .map(move |(cover, area)| self.with_ground(target, cover, area));
        let facing = if vehicle {
            facing_input().field("facing", "Facing")
        } else {
            Fields::known(Facing::Front)
        };
        toggle(fourth && front.has(Ability::Skimmer), "skimming", "The skimmer moved over 6\"")
            .and(cover)
            .and(facing)
            .map(|((skimming, cover), facing)| Circumstances {
                cover,
                facing,
                skimming,
                ..Circumstances::default()
            })
    }

    pub(super) fn nearest_field(self, queue: &[GroupId]) -> Fields<'a, Option<GroupId>> {
        let state = self.state;
        match queue {
            [front, _, ..] if !state.group(*front).stats.has(Ability::Vehicle) => {
                let option =
                    |(n, id): (u8, &GroupId)| (Some(*id), Choice::new(n, &state.group(*id).name));
                Input::one((1..=u8::MAX).zip(queue).map(option))
                    .field("nearest", "First to take wounds")
            }
            _ => Fields::known(None),
        }
    }
}
