//! What the front of a card says below its title (MR-4).

use std::collections::BTreeSet;

use army::{Card, Model, Points, Rider, Role, Stat, Unit, Weapon};
use itertools::Itertools;

use super::second;
use crate::{Block, Column, Prose};

/// How much something is needed in play, most first. The least needed leaves a full card first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    /// Which units there are.
    UnitNames,
    Profiles,
    Weapons,
    /// Unit types and the names of special rules.
    RuleNames,
    Gear,
    /// Army options, and the owner's notes.
    Notes,
    Wording,
}

/// A heading and what comes under it.
pub(super) struct Section {
    pub(super) heading: Block,
    /// Whether the heading says something even with nothing under it, as a unit's does.
    pub(super) always_shown: bool,
    pub(super) entries: Vec<(Priority, Block)>,
}

/// Everything on a front, in reading order.
pub(super) fn sections(card: &Card) -> Vec<Section> {
    let mut sections: Vec<_> = card.units.iter().map(|unit| self::unit(unit, None)).collect();
    let (options, riders): (Vec<_>, Vec<_>) =
        card.riders.iter().partition(|rider| rider.units.is_empty());
    sections.extend(riders.into_iter().flat_map(rider));
    sections.push(prose("Army options", Priority::Notes, options.into_iter().map(option)));
    let notes = Some(Prose::from(&card.notes)).filter(|notes| !notes.is_empty());
    sections.push(prose("Notes", Priority::Notes, notes));
    sections.push(prose("Special rules", Priority::Wording, wording(card)));
    sections
}

fn prose(heading: &str, need: Priority, paragraphs: impl IntoIterator<Item = Prose>) -> Section {
    let entries = paragraphs.into_iter().map(|text| (need, Block::Paragraph(text))).collect();
    Section { heading: Block::heading(heading), always_shown: false, entries }
}

/// The wording of each rule that has any, once however many units have the rule.
fn wording(card: &Card) -> impl Iterator<Item = Prose> {
    (card.all_units().flat_map(|unit| &unit.rules))
        .filter(|rule| !rule.text.trim().is_empty())
        .unique_by(|rule| (&rule.name, &rule.text))
        .map(|rule| Prose::default().bold(format!("{}: ", rule.name)).plain(&rule.text))
}

/// A rider that brings no models, with its cost if it has one.
fn option(rider: &Rider) -> Prose {
    match rider.points {
        Points::ZERO => (&rider.name).into(),
        points => Prose::from(&rider.name).italic(format!(" {points}\u{a0}pts")),
    }
}

/// A rider and its units. One that is just a unit shares that unit's heading.
fn rider(rider: &Rider) -> Vec<Section> {
    let cost = format!("takes no slot, {}\u{a0}pts", rider.points);
    match rider.units.as_slice() {
        [only] if only.name == rider.name => vec![unit(only, Some(cost))],
        units => {
            let heading = heading(&rider.name, [cost]);
            let own = Section { heading, always_shown: true, entries: Vec::new() };
            [own].into_iter().chain(units.iter().map(|it| unit(it, None))).collect()
        }
    }
}

fn unit(unit: &Unit, remark: Option<String>) -> Section {
    let size = match unit.model_count() {
        0 => None,
        1 => Some("1\u{a0}model".into()),
        count => Some(format!("{count}\u{a0}models")),
    };
    let role = match unit.role {
        Role::Unit => None,
        Role::Transport => Some("transport".into()),
        Role::OpenTransport => Some("open transport".into()),
    };

    let (armoured, living): (Vec<_>, Vec<_>) =
        unit.models.iter().partition(|model| model.stats.text(Stat::Front).is_some());
    let weapons = match unit.is_second_edition() {
        true => second::weapons(&unit.weapons),
        false => weapons(unit).into_iter().collect(),
    };
    let profiles = [profiles(&living), profiles(&armoured)].into_iter().flatten();
    let guesses = unit.models.iter().filter_map(|model| {
        let name = Prose::default().bold(format!("{}: ", model.name));
        Some(Block::Paragraph(name.italic(model.guess_caption()?)))
    });
    let tables = (profiles
        .chain(guesses)
        .chain(second::vehicle(unit))
        .map(|block| (Priority::Profiles, block)))
    .chain(weapons.into_iter().chain(second::powers(unit)).map(|block| (Priority::Weapons, block)));
    let lists = [
        (Priority::RuleNames, kinds(&unit.models)),
        (Priority::Gear, list("Gear", unit.gear.iter())),
        (Priority::RuleNames, list("Rules", unit.rules.iter().map(|rule| &rule.name))),
    ];
    let remarks = [size, unit.quality_caption(), role, remark].into_iter().flatten();
    let lists = lists.into_iter().filter_map(|(need, block)| Some((need, block?)));
    let entries = tables.chain(lists).collect();
    Section { heading: heading(&unit.name, remarks), always_shown: true, entries }
}

fn heading(name: &str, remarks: impl IntoIterator<Item = String>) -> Block {
    Block::Heading(Prose::from(name).italic(format!(" {}", remarks.into_iter().join(" · "))))
}

fn profiles(models: &[&Model]) -> Option<Block> {
    let stats: BTreeSet<_> =
        models.iter().flat_map(|model| model.stats.columns().map(|(stat, _)| stat)).collect();
    let rows = models.iter().map(|model| {
        let values = stats.iter().map(|stat| model.stats.text(*stat).unwrap_or_default().into());
        [counted(model.count, &model.name)].into_iter().chain(values)
    });
    (!models.is_empty()).then(|| Block::figures("Model", stats.iter().map(|it| it.label()), rows))
}

/// The unit's type, or each model's where they differ.
fn kinds(models: &[Model]) -> Option<Block> {
    let typed: Vec<_> = models.iter().filter(|model| !model.kind.trim().is_empty()).collect();
    let first = &typed.first()?.kind;
    let mut text = Prose::default().bold("Type: ");
    if models.iter().all(|model| model.kind == *first) {
        return Some(Block::Paragraph(text.plain(first)));
    }
    for (index, model) in typed.into_iter().enumerate() {
        let separator = if index == 0 { "" } else { "; " };
        text = text.plain(separator).italic(&model.name).plain(" ").plain(&model.kind);
    }
    Some(Block::Paragraph(text))
}

fn weapons(unit: &Unit) -> Option<Block> {
    let columns = [
        Column::left("Weapon"),
        Column::centre("Range"),
        Column::centre("S"),
        Column::centre("AP"),
        Column::left("Type"),
    ];
    let row = |weapon @ Weapon { name, count, range, strength, ap, kind, .. }: &Weapon| {
        let name = match unit.weapon_caption(weapon).as_str() {
            "" => counted(*count, name),
            caption => counted(*count, name).italic(format!(" {caption}")),
        };
        [name, range.into(), strength.into(), ap.into(), kind.into()]
    };
    (!unit.weapons.is_empty()).then(|| Block::table(columns, unit.weapons.iter().map(row)))
}

/// "9× Rifleman". A list that gives no number, as for a weapon's second profile, gets none.
pub(super) fn counted(count: u16, name: &str) -> Prose {
    match count {
        0 => name.into(),
        _ => Prose::default().bold(format!("{count}×\u{a0}")).plain(name),
    }
}

fn list<'a>(label: &str, items: impl Iterator<Item = &'a String>) -> Option<Block> {
    let items: Vec<_> = items.map(String::as_str).collect();
    let separator = if items.iter().any(|item| item.contains(',')) { "; " } else { ", " };
    (!items.is_empty()).then(|| second::labelled(label, &items.join(separator)))
}
