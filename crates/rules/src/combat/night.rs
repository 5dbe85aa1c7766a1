//! Shooting at night (4E-5, 6E-10).

use dice::{Pool, Purpose, Roll};
use effects::{Ability, RuleSet};
use engine::{Ask, Choice, Fields, Input, Table};

use super::{Event, Status, Step, Umpire, UnitId};
use crate::{Outcome, Played};

effects::choices! {
    /// How well a target is seen at night, in 6th edition.
    #[derive(Default)]
    pub enum Darkness {
        #[default]
        Clear = "near", "Within 12\"";
        Dim = "dim", "12\" to 24\"", "It has Stealth.";
        Dark = "dark", "24\" to 36\"", "It is Shrouded. Nothing farther can be shot.";
    }
}

impl<'a> Umpire<'a> {
    /// Whether the night stands between a unit and its target.
    pub(super) fn is_in_the_dark(self, firer: UnitId, target: UnitId) -> bool {
        self.battle.turns.is_night()
            && self.is_own_turn(firer)
            && !self.is(target, Status::Lit)
            && !self.rules_of(firer).has(Ability::IgnoresNight)
    }

    /// The step with which a shot begins.
    pub(super) fn first_step_of_a_shot(self, firer: UnitId, target: UnitId) -> Step {
        match self.charts.is_fourth() && self.is_in_the_dark(firer, target) {
            true => Step::Sighting { firer, target },
            false => Step::Aim { firer, target },
        }
    }

    /// In 4th edition a unit sees 2D6 × 3", and loses its `shot` if that is short.
    pub(super) fn sighting<T: Table>(
        self,
        firer: UnitId,
        target: UnitId,
        shot: Step,
        table: &mut T,
    ) -> Played<T> {
        const SIGHT: Purpose = Purpose::new("sighting", "Sighting at night").rule("4E-5");
        let (seat, state) = (self.owner(firer), self.state);
        let has_a_barrage = state.guns(firer).any(|gun| state.gun(gun).stats.has(Ability::Barrage));
        for attempt in 0..=u32::from(self.rules_of(firer).has(Ability::RerollsSighting)) {
            table.about(attempt, || state.unit(firer).name.clone());
            let inches = 3 * table.roll(Roll::of(Pool::TWO_D6, &SIGHT, seat))?.score();
            let ask =
                Ask::seat(seat, "sighted", format!("Is {} within {inches}\"?", self.name(target)));
            let blind =
                has_a_barrage.then(|| (true, Choice::new("barrage", "No, but it fires a barrage")));
            let answers = [(true, Choice::new("yes", "Yes")), (false, Choice::new("no", "No"))];
            let is_seen = match self.is_on_screen() {
                true => has_a_barrage || self.is_within(firer, inches, target),
                false => table
                    .ask(ask.rule("4E-5").with(Input::one(answers.into_iter().chain(blind))))?,
            };
            if is_seen {
                return Ok(Outcome::nothing().then(shot));
            }
        }
        let fired = self.impose(firer, Status::Fired { target, bars_charge: None });
        Ok(Outcome::of(Event::Unseen { firer, target }).and(fired))
    }

    /// Asks how far off the target is, and whether a searchlight is used, if it is night.
    pub(super) fn night_fields(
        self,
        firer: UnitId,
        target: UnitId,
    ) -> Fields<'a, (Darkness, bool)> {
        let options =
            Darkness::ALL.map(|it| (it, Choice::new(it.key(), it.name()).detail(it.text())));
        let darkness = match !self.charts.is_fourth() && self.is_in_the_dark(firer, target) {
            true => Input::one(options).field("darkness", "It is night. The target is"),
            false => Fields::known(Darkness::Clear),
        };
        let can_light = self.battle.turns.is_night() && self.rules_of(firer).has(Ability::LightsUp);
        darkness.and(super::aim::toggle(can_light, "searchlight", "Light it up afterwards"))
    }

    /// The rules that the dark gives to a target.
    pub(super) fn cloak(self, darkness: Darkness) -> RuleSet {
        match darkness {
            Darkness::Clear => RuleSet::default(),
            Darkness::Dim => self.charts.special_rules().set("stealth"),
            Darkness::Dark => self.charts.special_rules().set("shrouded"),
        }
    }
}
