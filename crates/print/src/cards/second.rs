//! The parts of a front that only 2nd-edition units have.

use std::iter::chain;

use army::{Unit, Weapon};

use super::contents::counted;
use crate::{Block, Prose};

pub(super) fn labelled(label: &str, text: &str) -> Block {
    Block::Paragraph(Prose::default().bold(format!("{label}: ")).plain(text))
}

/// A table of weapons, then a line for each that has more to say.
pub(super) fn weapons(weapons: &[Weapon]) -> Vec<Block> {
    let row = |it: &Weapon| chain([counted(it.count, &it.name)], it.cells().map(Prose::from));
    let rows = Block::figures("Weapon", Weapon::HEADINGS, weapons.iter().map(row));
    let remark = |weapon: &Weapon| {
        let remarks = Some(weapon.remarks()).filter(|remarks| !remarks.is_empty())?;
        Some(Block::Paragraph(Prose::default().italic(format!("{}: ", weapon.name)).plain(remarks)))
    };
    let rows = (!weapons.is_empty()).then_some(rows);
    rows.into_iter().chain(weapons.iter().filter_map(remark)).collect()
}

/// A vehicle's speeds and hit locations.
pub(super) fn vehicle(unit: &Unit) -> impl Iterator<Item = Block> {
    let [first, headings @ ..] = Unit::HIT_HEADINGS;
    let rows = Block::figures(first, headings, unit.hit_table());
    let speeds = (!unit.speeds.is_empty()).then(|| labelled("Slow/combat/fast", &unit.speeds));
    speeds.into_iter().chain((!unit.locations.is_empty()).then_some(rows))
}

/// Who is a psyker, and each power.
pub(super) fn powers(unit: &Unit) -> impl Iterator<Item = Block> {
    let psykers = unit.psyker_caption().map(|caption| labelled("Psyker", &caption));
    psykers
        .into_iter()
        .chain(unit.powers.iter().map(|power| labelled(&power.name, &power.caption())))
}
