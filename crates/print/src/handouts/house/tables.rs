//! The charts and tables that players look up.

use std::collections::BTreeSet;

use rules::{
    HouseRules,
    house::{Span, engagement::Pattern},
};

use crate::{
    Block, Column, TextTable,
    handouts::{heading, name},
};

pub(super) fn all(rules: &HouseRules) -> impl Iterator<Item = Block> {
    let left = [missions(rules), deployments(rules)].concat();
    let right = [charts(rules), standard_missions(rules)].concat();
    [Block::Columns(vec![left, right])].into_iter().chain(sixth_tables(rules))
}

fn titled(title: &str, rules: &str, table: TextTable) -> [Block; 2] {
    [heading(title, rules), Block::Table(table)]
}

fn missions(rules: &HouseRules) -> [Block; 2] {
    let house = &rules.engagement;
    let columns = [
        Column::centre("2D6"),
        Column::left("Mission"),
        Column::left("Rule"),
        Column::right("Most VP"),
    ];
    let table =
        (2..).zip(house.missions).fold(TextTable::new(columns), |table, (score, mission)| {
            let ceiling = mission.ceiling(house).to_string();
            table.row([&format!("{score}"), mission.name(), mission.rule(), &ceiling])
        });
    titled("Rules of Engagement", "RE-8", table)
}

fn deployments(rules: &HouseRules) -> [Block; 2] {
    let house = &rules.engagement;
    let measure = house.zone_measure.inches();
    let mut table = TextTable::new([Column::centre("D6"), Column::left("Deployment")]);
    let mut lowest = 1;
    for run in house.deployments.chunk_by(PartialEq::eq) {
        let zones = match run[0] {
            Pattern::PitchedBattle => format!("long edges, {measure} deep"),
            Pattern::Spearhead => format!("quarters, {measure} from the centre"),
            Pattern::Recon => format!("ends, {measure} from the centre line"),
        };
        let scores = range(lowest, lowest + run.len() - 1);
        table = table.row([scores, format!("{}: {zones}", name(run[0]))]);
        lowest += run.len();
    }
    titled("Deployment", "RE-3", table)
}

fn charts(rules: &HouseRules) -> [Block; 2] {
    let charts = [&rules.fourth.chart, &rules.sixth.chart, &rules.sixth.allied_chart];
    let slots: BTreeSet<_> = charts.iter().flat_map(|chart| chart.keys()).collect();
    let columns = ["4th", "6th", "6th, allies"].map(Column::centre);
    let table = TextTable::new([Column::left("Slot")].into_iter().chain(columns));
    let table = slots.into_iter().fold(table, |table, slot| {
        let spans = charts.map(|chart| chart.get(slot).copied().unwrap_or_default());
        let spans = spans.map(|Span { least, most }| range(least, most));
        table.row([slot.to_string()].into_iter().chain(spans))
    });
    titled("Force charts", "MR-1, 6E-1", table)
}

fn standard_missions(rules: &HouseRules) -> [Block; 2] {
    let house = &rules.fourth;
    let missions = house.missions.iter().map(name).chain(["Strategy roll's winner picks".into()]);
    let table =
        TextTable::new([Column::centre("D6"), Column::left("Mission"), Column::left("Level")]);
    let rows = (1..).zip(missions.zip(house.levels));
    let table = rows.fold(table, |table, (score, (mission, level))| {
        table.row([format!("{score}"), mission, name(level)])
    });
    titled("4th edition: a roll for each", "4E-3", table)
}

fn sixth_tables(rules: &HouseRules) -> [Block; 2] {
    let (mysteries, traits) = (&rules.sixth.mysteries, &rules.sixth.traits);
    let columns = ["Command", "Personal", "Strategic", "Objective"].map(Column::left);
    let table = TextTable::new([Column::centre("D6")].into_iter().chain(columns));
    let table = mysteries.iter().enumerate().fold(table, |table, (row, mystery)| {
        let traits = [traits.command, traits.personal, traits.strategic].map(|it| name(it[row]));
        table.row([(row + 1).to_string()].into_iter().chain(traits).chain([name(mystery)]))
    });
    titled("Warlord Traits and Mysterious Objectives", "6E-8, 6E-9", table)
}

fn range(least: usize, most: usize) -> String {
    if least == most { least.to_string() } else { format!("{least}–{most}") }
}
