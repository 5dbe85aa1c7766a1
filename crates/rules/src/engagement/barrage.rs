//! RE-22: the barrage that a mission may open with.

use army::{Reading, Unit, second::Sheet};
use dice::{Pool, Purpose, Roll, Seat};
use engine::{Ask, Choice, Fields, Hand, Input, Table};
use serde::{Deserialize, Serialize};

use super::{Engaged, Fact, Step};
use crate::{
    Edition, Outcome, Played,
    battle::{Battle, Bombarded, Face, Place, Placed},
    kr::Skirmish,
    sixth, words,
};

const SHELL: Purpose = Purpose::new("barrage", "Barrage").rule("RE-22").verdicts("hit", "missed");
const WOUNDS: Purpose = Purpose::new("barrage-wounds", "Barrage wounds").rule("RE-22");
const SAVES: Purpose =
    Purpose::new("barrage-saves", "Saves").rule("RE-22").verdicts("saved", "failed");
const PINNING: Purpose = Purpose::new("barrage-pinning", "Leadership").rule("RE-22");

/// What no save needs on a D6.
const NO_SAVE: u8 = 7;

/// The saves that are taken against each wound, one after another: the dice, and what they need.
type Saves = Vec<(Pool, u8)>;

/// What the barrage did to a unit that it hit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shelled {
    pub victim: Seat,
    pub unit: String,
    /// Its card and its position on that, if it is in a list.
    pub listed: Option<(Place, usize)>,
    pub wounds: u16,
    pub pinned: bool,
}

/// A unit under the barrage.
struct Target<'a> {
    name: String,
    listed: Option<(Place, usize)>,
    /// Its entry, unless its card is only a name.
    unit: Option<&'a Unit>,
}

impl Shelled {
    /// What it did, if its unit is on a card.
    pub fn hit(&self) -> Option<Bombarded> {
        let (wounds, pinned) = (self.wounds, self.pinned);
        self.listed.map(|(place, position)| Bombarded { place, position, wounds, pinned })
    }

    pub(super) fn describe(&self, battle: &Battle) -> String {
        let pinned = if self.pinned { "is pinned in its first turn" } else { "is not pinned" };
        let wounds = words::count(self.wounds, "unsaved wound");
        format!(
            "The barrage hits {}'s {}, which takes {wounds} and {pinned}.",
            battle.name(self.victim),
            self.unit
        )
    }
}

impl Engaged<'_> {
    pub(super) fn barrage(self, seat: Seat) -> Outcome {
        let victim = seat.opponent();
        let cards = self.battle.forces.fielded(victim).filter(Placed::is_on_table);
        match (self.mission(seat).is_some_and(|it| it.barrage), &self.battle.army(victim).roster) {
            (true, Some(_)) => Outcome::nothing().then_all(cards.map(|p| Step::ShellCard(p.place))),
            (true, None) => Outcome::nothing().then(Step::ShellArmy(victim)),
            (false, _) => Outcome::nothing(),
        }
    }

    pub(super) fn shell_army<T: Table>(self, victim: Seat, table: &mut T) -> Played<T> {
        let ask =
            Ask::seat(victim, "barrage-units", "How many non-vehicle units have you on the table?")
                .help("Count passengers and not Reserves. Number them from your left.")
                .rule("RE-22");
        let units = (1..=table.ask(ask.with(Input::number(0..=40_u8, 5)))?).map(|n| Target {
            name: format!("unit {n}"),
            listed: None,
            unit: None,
        });
        let hits = self.shell(victim, victim.opponent(), units.collect(), table)?;
        Ok(Outcome::nothing().and_all(hits))
    }

    /// The owner rolls for hidden passengers in private, and only the result is public (MR-19).
    pub(super) fn shell_card<T: Table>(self, place: Place, table: &mut T) -> Played<T> {
        let Some(placed) = self.battle.forces.card(place) else { return Ok(Outcome::nothing()) };
        let (victim, hidden, name) = (place.0, placed.is_hidden(), placed.public_name());
        let ask = |key, text: String| {
            Ask::seat(victim, key, text).rule("RE-22").private_if(hidden, Hand::PRIVATE_COVER)
        };
        if hidden {
            let ask = ask("barrage-hidden", format!("Roll the barrage for passengers: {name}"));
            table.ask(ask.rule("MR-19").with(Input::confirm("Roll in private")))?;
        }
        let label = |unit: &str| match placed.face {
            Face::Back => name.clone(),
            Face::Transport => format!("unit in {name}"),
            Face::Front => unit.to_owned(),
        };
        let soft = placed.card.all_units().enumerate().filter(|(_, unit)| !unit.is_vehicle());
        let mut units: Vec<_> = soft
            .map(|(position, unit)| Target {
                name: label(&unit.name),
                listed: Some((place, position)),
                unit: Some(unit),
            })
            .collect();
        if placed.card.units.is_empty() {
            let text = format!("How many non-vehicle units are in {}?", placed.card.name);
            let count = table.ask(ask("barrage-units", text).with(Input::number(0..=9_u8, 1)))?;
            units.extend((0..count).map(|position| Target {
                name: label(&placed.card.name),
                listed: Some((place, position.into())),
                unit: None,
            }));
        }
        let hits = match hidden {
            true => table.with_hand(Hand::Private, |t| self.shell(victim, victim, units, t))?,
            false => self.shell(victim, victim.opponent(), units, table)?,
        };
        let missed = (hidden && hits.is_empty()).then_some(Fact::PassengersMissed(place));
        Ok(Outcome::nothing().and_all(hits).and_all(missed))
    }

    /// What the barrage does to some units.
    fn shell<T: Table>(
        self,
        victim: Seat,
        gunner: Seat,
        units: Vec<Target<'_>>,
        table: &mut T,
    ) -> Result<Vec<crate::Fact>, T::Wait> {
        let needs = self.battle.terms.house.engagement.barrage_hits.get();
        let mut hits = Vec::new();
        for (subject, Target { name, listed, unit }) in (0..).zip(units) {
            table.about(subject, || name.clone());
            if !table.roll(Roll::d6(&SHELL, gunner).at_least(needs))?.passed() {
                continue;
            }
            let wounds = table.roll(Roll::d6(&WOUNDS, gunner))?.score();
            let form = saves_of(unit, self.battle.terms.edition).and(leadership_of(unit));
            let ask = Ask::seat(victim, "barrage-stats", format!("The barrage hits {name}"))
                .rule("RE-22")
                .private_if(gunner == victim, Hand::PRIVATE_COVER);
            let (saves, leadership) = form.fill_in(table, ask, "Take the saves")?;
            let mut wounds = u16::from(wounds);
            for (pool, needs) in saves {
                let roll = Roll::of(pool, &SAVES, victim).times(wounds).at_least(needs);
                wounds = table.roll(roll)?.failures();
            }
            let pinned = match leadership {
                Some(leadership) => !table
                    .roll(Roll::of(Pool::TWO_D6, &PINNING, victim).at_most(leadership))?
                    .passed(),
                None => false,
            };
            let shelled = Shelled { victim, unit: name, listed, wounds, pinned };
            let skirmish = Skirmish { battle: self.battle, kr: &self.parts.kr };
            let losses = shelled.hit().and_then(|hit| skirmish.shelled(hit));
            hits.push(Fact::Shelled(shelled).into());
            hits.extend(losses.map(Into::into));
        }
        Ok(hits)
    }
}

/// A unit's saves, from its list or else from its owner. Cover is no help.
fn saves_of<'a>(unit: Option<&Unit>, edition: Edition) -> Fields<'a, Saves> {
    let listed = match edition {
        Edition::Kr => unit.and_then(both_saves),
        Edition::Fourth | Edition::Sixth => unit.and_then(better_save),
    };
    if let Some(saves) = listed {
        return Fields::known(saves);
    }
    let on_one = |needs| (vec![(Pool::D6, needs)], Choice::new(needs, format!("{needs}+")));
    let on_two = |needs| {
        let choice = Choice::new(format!("{needs}-on-2d6"), format!("{needs}+ on 2D6"));
        (vec![(Pool::TWO_D6, needs)], choice)
    };
    let two_dice = (3..NO_SAVE).filter(|_| edition == Edition::Kr).map(on_two);
    let none = (Vec::new(), Choice::new("none", "None"));
    let input = Input::one((2..NO_SAVE).map(on_one).chain(two_dice).chain([none]));
    input.suggest("4").field("save", "Best armour or invulnerable save")
}

/// The better of the armour and invulnerable saves of a unit's commonest model.
fn better_save(unit: &Unit) -> Option<Saves> {
    let model = unit.models.iter().max_by_key(|model| model.count)?;
    let saves = model.stats.saves();
    let needs = |save| match save {
        Reading::Value(needs) => Some(needs),
        Reading::None => (!model.stats.is_empty()).then_some(NO_SAVE),
        Reading::Unclear => None,
    };
    Some(vec![(Pool::D6, needs(saves.armour)?.min(needs(saves.invulnerable)?))])
}

/// KR-17: the rank and file's armour, on its own dice, and then any invulnerable save as well.
fn both_saves(unit: &Unit) -> Option<Saves> {
    let model = Sheet::read(unit, effects::SpecialRules::built_in(crate::Edition::Kr))
        .ok()?
        .models
        .pop()?;
    let (armour, invulnerable) = model.saves(army::second::Attack::Blast);
    let armour = armour.map(|armour| crate::kr::armour_roll(armour, 0));
    Some(armour.into_iter().chain(invulnerable.map(|needs| (Pool::D6, needs))).collect())
}

/// A unit's best Leadership, or none if it is Fearless.
fn leadership_of<'a>(unit: Option<&Unit>) -> Fields<'a, Option<u8>> {
    if unit.is_some_and(|unit| unit.has_rule("Fearless")) {
        return Fields::known(None);
    }
    match unit.and_then(sixth::best_leadership) {
        Some(best) => Fields::known(Some(best)),
        None => Input::number(2..=10, 8)
            .field("leadership", "Best Leadership")
            .and(Input::toggle(false).field("fearless", "Fearless"))
            .map(|(leadership, fearless)| (!fearless).then_some(leadership)),
    }
}
