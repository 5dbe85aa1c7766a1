//! Powers that are shots: the psychic test, Perils of the Warp and Deny the Witch (4E-9, 6E-3).

use army::{Amount, PsychicPower};
use dice::{Pool, Purpose, Roll};
use engine::Table;
use serde::{Deserialize, Serialize};

use super::{Deed, Hits, Step, aiming::Aimed, hits::Source};
use crate::{
    Outcome, Played,
    attack::{Key, Stats},
    combat::{
        Umpire, UnitId,
        sheet::{Firearm, Sheet},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Casting {
    Passed,
    Failed,
    Denied,
}

/// The best Mastery Level that a unit's models or the names of its rules give.
pub(super) fn mastery(unit: &army::Unit) -> u8 {
    let names = unit.rules.iter().map(|it| &it.name).chain(&unit.gear).map(|it| it.to_lowercase());
    let named = names.filter(|it| it.starts_with("psyker") || it.contains("mastery level"));
    let levels = named.map(|it| it.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as u8);
    levels.chain(unit.models.iter().map(|it| it.mastery)).max().unwrap_or(0)
}

/// Adds a unit's attacking powers to its first model's guns. It gives the position of the first.
pub(super) fn arm(unit: &army::Unit, sheet: &mut Sheet) -> usize {
    let first = sheet.guns.len();
    let gun = |power: &PsychicPower| {
        let stats = Stats::default()
            .with_amount(Key::S, Amount::parse(&power.strength))
            .with_amount(Key::Shots, Amount::parse(&power.hits));
        let range = power.range.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
        Firearm {
            name: power.name.clone(),
            count: 1,
            stats,
            range,
            carriers: vec![(0, 1)],
            ..Firearm::default()
        }
    };
    let is_alone = sheet.groups.first().is_some_and(|it| it.size == 1);
    sheet.guns.extend(unit.powers.iter().filter(|it| is_alone && it.is_attack()).map(gun));
    first
}

impl Umpire<'_> {
    fn mastery_in(self, unit: UnitId) -> u8 {
        self.state.units.company(unit).map(|it| self.traits(it.id).mastery).max().unwrap_or(0)
    }

    /// Tests for each power in a shot, and leaves out those that come to nothing.
    pub(super) fn cast<T: Table>(self, aimed: &mut Aimed, table: &mut T) -> Played<T> {
        const TEST: Purpose = Purpose::new("psychic-test", "Psychic test").rule("6E-3");
        const DENY: Purpose =
            Purpose::new("deny", "Deny the Witch").rule("6E-3").verdicts("denied", "not denied");
        let (firer, target, mut outcome) =
            (aimed.orders.firer, aimed.orders.target, Outcome::nothing());
        let powers: Vec<_> = aimed
            .firings
            .extract_if(.., |it| self.traits(it.gun.0).reaches[it.gun.1].is_power)
            .collect();
        for (subject, firing) in (200..).zip(powers) {
            table.about(subject, || self.state.gun(firing.gun).name.clone());
            let score = table.roll(Roll::of(Pool::TWO_D6, &TEST, self.owner(firer)))?.score();
            let (own, theirs) = (self.traits(firing.gun.0).mastery.max(1), self.mastery_in(target));
            let needs = if self.charts.is_fourth() {
                7
            } else {
                6 - u8::from(theirs > 0) - u8::from(theirs > own)
            };
            let casting = match score <= self.state.group(firing.group).stats.get(Key::Ld) {
                false => Casting::Failed,
                true if table
                    .roll(Roll::d6(&DENY, self.owner(target)).at_least(needs))?
                    .passed() =>
                {
                    Casting::Denied
                }
                true => Casting::Passed,
            };
            aimed.firings.extend((casting == Casting::Passed).then_some(firing));
            let perils = Hits {
                unit: firer,
                count: 1,
                from: self.middle(firer),
                source: Source::Warp(firing.group),
            };
            outcome = outcome
                .and(Deed::Cast(firing.gun, casting).by(firer))
                .then_all([2, 12].contains(&score).then_some(Step::Hits(perils)));
        }
        Ok(outcome)
    }
}
