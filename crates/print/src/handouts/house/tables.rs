//! The charts and tables that players look up.

use std::collections::BTreeSet;

use effects::Objective;
use rules::{
    HouseRules,
    house::{Span, engagement::Pattern},
};

use crate::{Block, Column, handouts::heading};

pub(super) fn all(rules: &HouseRules) -> impl Iterator<Item = Block> {
    let left = [&missions(rules)[..], &[own_missions(rules)], &deployments(rules)].concat();
    let right = [charts(rules), standard_missions(rules)].concat();
    [Block::Columns(vec![left, right])].into_iter().chain(sixth_tables(rules))
}

/// A table under its heading.
fn titled<const N: usize>(
    (title, rules): (&str, &str),
    columns: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> [Block; 2] {
    [heading(title, rules), Block::table(columns.map(Column::left), rows)]
}

fn missions(rules: &HouseRules) -> [Block; 2] {
    let (dice, ids) = (rules.engagement.mission_dice, &rules.engagement.missions);
    let rows = dice.pool().scores().zip(ids.iter().filter_map(|id| rules.missions.get(*id)));
    let rows = rows.map(|(score, it)| {
        [score.to_string(), it.name.clone(), it.rule.clone(), it.ceiling().to_string()]
    });
    titled(("Rules of Engagement", "RE-8"), [dice.name(), "Mission", "Rule", "Most VP"], rows)
}

/// The objectives of each mission for which the rulebook can't be relied on.
fn own_missions(rules: &HouseRules) -> Block {
    let changed = Vec::from_iter(rules.changes().into_iter().map(|(key, _)| key));
    let missions = rules.missions.all().iter();
    let own = missions.filter(|it| changed.contains(&format!("missions.{}.objectives", it.id)));
    let worded = |it: &Objective| format!("{}, {} VP. ", it.aim.name(), it.worth(it.aim.parts()));
    Block::pairs(own.map(|it| (&it.name, String::from_iter(it.objectives.iter().map(worded)))))
}

fn deployments(rules: &HouseRules) -> [Block; 2] {
    let (measure, mut highest) = (rules.engagement.zone_measure.inches(), 0);
    let rows = rules.engagement.deployments.chunk_by(PartialEq::eq).map(|run| {
        let zones = match run[0] {
            Pattern::PitchedBattle => format!("long edges, {measure} deep"),
            Pattern::Spearhead => format!("quarters, {measure} from the centre"),
            Pattern::Recon => format!("ends, {measure} from the centre line"),
        };
        highest += run.len();
        [range(highest + 1 - run.len(), highest), format!("{}: {zones}", run[0].name())]
    });
    titled(("Deployment", "RE-3"), ["D6", "Deployment"], rows)
}

fn charts(rules: &HouseRules) -> [Block; 2] {
    let charts = [&rules.fourth.chart, &rules.sixth.chart, &rules.sixth.allied_chart];
    let slots: BTreeSet<_> = charts.iter().flat_map(|chart| chart.keys()).collect();
    let rows = slots.into_iter().map(|slot| {
        let spans = charts.map(|chart| chart.get(slot).copied().unwrap_or_default());
        let [fourth, sixth, allies] = spans.map(|Span { least, most }| range(least, most));
        [slot.to_string(), fourth, sixth, allies]
    });
    titled(("Force charts", "MR-1, 6E-1"), ["Slot", "4th", "6th", "6th, allies"], rows)
}

fn standard_missions(rules: &HouseRules) -> [Block; 2] {
    let rows = rules.fourth.levels.iter().enumerate().map(|(row, level)| {
        let mission = rules.fourth.missions.get(row).map(|it| it.name());
        let mission = mission.unwrap_or("Strategy roll's winner picks");
        [(row + 1).to_string(), mission.into(), level.name().into()]
    });
    titled(("4th edition: a roll for each", "4E-3"), ["D6", "Mission", "Level"], rows)
}

fn sixth_tables(rules: &HouseRules) -> [Block; 2] {
    let (traits, special) = (&rules.sixth.traits, rules.special_rules_of(rules::Edition::Sixth));
    let name = |id: &str| special.as_held(id).map_or("", |rule| rule.name());
    let rows = rules.sixth.mysteries.iter().enumerate().map(|(row, mystery)| {
        let [a, b, c] =
            [traits.command, traits.personal, traits.strategic].map(|it| name(&it[row]));
        [&(row + 1).to_string(), a, b, c, name(mystery)].map(String::from)
    });
    let columns = ["D6", "Command", "Personal", "Strategic", "Objective"];
    titled(("Warlord Traits and Mysterious Objectives", "6E-8, 6E-9"), columns, rows)
}

fn range(least: usize, most: usize) -> String {
    if least == most { least.to_string() } else { format!("{least}–{most}") }
}
