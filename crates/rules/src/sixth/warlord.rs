//! Naming the Warlord (6E-1), and Warlord Traits (6E-9).

use army::{Category, Detachment, Role, Stat, Unit, second::Special};
use dice::{Purpose, Roll, Seat};
use engine::{Ask, Input, Table};
use serde::{Deserialize, Serialize};

use super::Fact;
use crate::{
    Edition, Outcome, Played,
    battle::{Battle, Placed},
    words,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    InspiringPresence,
    IntimidatingPresence,
    DustOfAThousandWorlds,
    MasterOfTheVanguard,
    TargetPriority,
    CoordinatedAssault,
    MasterOfDefence,
    MasterOfOffence,
    MasterOfManoeuvre,
    LegendaryFighter,
    Tenacity,
    ImmovableObject,
    ConquerorOfCities,
    NightAttacker,
    MasterOfAmbush,
    StrategicGenius,
    DivideToConquer,
    PrincepsOfDeceit,
}

impl Trait {
    /// Its name and what it does.
    pub(super) fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::InspiringPresence => {
                ("Inspiring Presence", "Friends within 12\" may use his Ld.")
            }
            Self::IntimidatingPresence => {
                ("Intimidating Presence", "Enemies within 12\" use their lowest Ld.")
            }
            Self::DustOfAThousandWorlds => {
                ("Dust of a Thousand Worlds", "Friends within 12\" have Move Through Cover.")
            }
            Self::MasterOfTheVanguard => {
                ("Master of the Vanguard", "Friends within 12\" run on the best of two dice.")
            }
            Self::TargetPriority => {
                ("Target Priority", "Friends within 12\" reroll 1s to hit units near an objective.")
            }
            Self::CoordinatedAssault => {
                ("Coordinated Assault", "Friends within 12\" charge 1\" farther.")
            }
            Self::MasterOfDefence => {
                ("Master of Defence", "His unit has Counter-attack in its own zone.")
            }
            Self::MasterOfOffence => {
                ("Master of Offence", "His unit has Furious Charge in the enemy zone.")
            }
            Self::MasterOfManoeuvre => ("Master of Manoeuvre", "His unit may Outflank."),
            Self::LegendaryFighter => {
                ("Legendary Fighter", "Each character that he kills in a challenge is 1 VP.")
            }
            Self::Tenacity => ("Tenacity", "His unit has Feel No Pain within 3\" of an objective."),
            Self::ImmovableObject => ("Immovable Object", "He scores, even as a vehicle."),
            Self::ConquerorOfCities => {
                ("Conqueror of Cities", "His army has Move Through Cover and Stealth in ruins.")
            }
            Self::NightAttacker => ("Night Attacker", "He may choose night for the first turn."),
            Self::MasterOfAmbush => {
                ("Master of Ambush", "Outflankers have Acute Senses while he lives.")
            }
            Self::StrategicGenius => {
                ("Strategic Genius", "Reserve rolls may be rerolled while he lives.")
            }
            Self::DivideToConquer => {
                ("Divide to Conquer", "Enemy reserve rolls are at -1 while he lives.")
            }
            Self::PrincepsOfDeceit => {
                ("Princeps of Deceit", "Redeploy one unit 3D6\", or three D6\" each, in his zone.")
            }
        }
    }
}

/// A player is asked if there is a choice, or if not being asked would tell of a hidden card.
pub(super) fn name<T: Table>(battle: &Battle, seats: &[Seat], table: &mut T) -> Played<T> {
    let name = |&seat: &Seat| {
        let is_hq = |p: &Placed<'_>| *p.card.category.standard_counterpart() == Category::Hq;
        // KR-2: with no character, it is whoever leads.
        let leads = |p: &Placed<'_>| p.card.all_units().flat_map(Special::of).any(Special::leads);
        let has_hq =
            battle.terms.edition != Edition::Kr || battle.forces.fielded(seat).any(|p| is_hq(&p));
        let hqs = battle.forces.fielded(seat).filter(|p| if has_hq { is_hq(p) } else { leads(p) });
        let secret = hqs.clone().count() > 1 && hqs.clone().any(|hq| hq.is_hidden());
        let candidates = candidates(hqs.collect());
        if !secret && candidates.len() < 2 {
            return Ok(candidates.first().map(|only| only.place));
        }
        let ask = Ask::seat(seat, "warlord", "Who is your Warlord?")
            .help("It is the HQ with the highest Leadership in your primary detachment.")
            .rule("6E-1")
            .private_if(secret, "Naming a Warlord");
        table.ask(ask.with(Input::one(candidates.iter().map(|p| (Some(p.place), p.choice())))))
    };
    let named: Vec<_> = seats.iter().map(name).collect();
    let named: Vec<_> = named.into_iter().collect::<Result<_, _>>()?;
    Ok(Outcome::nothing().and_all(named.into_iter().flatten().map(Fact::Warlord)))
}

/// 6E-1: the primary detachment's HQs, less any that the list shows to be outranked.
fn candidates(mut hqs: Vec<Placed<'_>>) -> Vec<Placed<'_>> {
    let primary = |hq: &Placed<'_>| hq.card.detachment == Detachment::Primary;
    if hqs.iter().any(primary) {
        hqs.retain(primary);
    }
    let leadership = |hq: &Placed<'_>| hq.card.units.iter().filter_map(best_leadership).max();
    let best = hqs.iter().filter_map(leadership).max();
    hqs.retain(|hq| leadership(hq).is_none_or(|own| Some(own) == best));
    hqs
}

fn best_leadership(unit: &Unit) -> Option<u8> {
    unit.models.iter().filter_map(|model| model.stats.number(Stat::Ld).value()).max()
}

/// Which unit on his card the Warlord is in: the first with the highest Leadership.
pub(super) fn position_on(hq: &Placed<'_>) -> usize {
    let units = hq.card.units.iter().enumerate().rev();
    let rank = |unit: &Unit| (unit.role == Role::Unit, best_leadership(unit));
    units.max_by_key(|(_, unit)| rank(unit)).map_or(0, |(position, _)| position)
}

pub(super) fn roll_traits<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    const TRAIT: Purpose = Purpose::new("trait-roll", "Warlord Trait").rule("6E-9");
    let traits = &battle.terms.house.sixth.traits;
    let tables = [
        ("Command", "Helps those within 12\".", &traits.command),
        ("Personal", "Helps him and his unit.", &traits.personal),
        ("Strategic", "Helps the whole army.", &traits.strategic),
    ];
    let [first, second] = Seat::BOTH.map(|seat| {
        let options =
            tables.map(|(name, detail, rows)| (rows, words::named((), name).1.detail(detail)));
        let ask = Ask::seat(seat, "trait", "Pick a table of Warlord Traits").rule("6E-9");
        let rows = table.ask(ask.with(Input::one(options)))?;
        Ok(Fact::Trait { seat, rolled: *table.roll_on(Roll::d6(&TRAIT, seat), rows)? })
    });
    Ok(Outcome::of(first?).and(second?))
}
