//! Naming the Warlord (6E-1), and Warlord Traits (6E-9).

use army::{Category, Detachment, Role, Stat, Unit};
use dice::{Purpose, Roll, Seat};
use engine::{Ask, Input, Table};

use super::Fact;
use crate::{
    Edition, Outcome, Played,
    battle::{Battle, Placed},
    words,
};

/// A player is asked if there is a choice, or if not being asked would tell of a hidden card.
pub(super) fn name<T: Table>(battle: &Battle, seats: &[Seat], table: &mut T) -> Played<T> {
    let name = |&seat: &Seat| {
        let is_hq = |p: &Placed<'_>| *p.card.category.standard_counterpart() == Category::Hq;
        // KR-2: with no character, it is whoever leads.
        let leads = |p: &Placed<'_>| {
            p.card.all_units().any(|unit| unit.leads(&battle.terms.house.kr.special_rules))
        };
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

pub(crate) fn best_leadership(unit: &Unit) -> Option<u8> {
    unit.models.iter().filter_map(|model| model.stats.number(Stat::Ld).value()).max()
}

/// Which unit on his card the Warlord is in: the first with the highest Leadership.
pub(super) fn position_on(hq: &Placed<'_>) -> usize {
    // Stat lines are dear to read, so they are compared only where there is a choice.
    let is_a_unit = |unit: &Unit| unit.role == Role::Unit;
    let units = hq.card.units.iter().enumerate().rev();
    let best = units.max_by(|(_, one), (_, other)| {
        let by_leadership = || best_leadership(one).cmp(&best_leadership(other));
        is_a_unit(one).cmp(&is_a_unit(other)).then_with(by_leadership)
    });
    best.map_or(0, |(position, _)| position)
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
