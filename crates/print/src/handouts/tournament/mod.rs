//! A tournament on paper: pairings and standings for the wall, and slips for the tables.

mod slips;
#[cfg(test)]
mod tests;

pub use slips::result_slips;
use tournament::{Ledger, Round, Standing};

use crate::{Block, Column, Fit, Paper, Pdf, PrintError, Prose, Sheet, sheet};

/// One round of an event, and what to head it with.
#[derive(Clone, Copy, Debug)]
pub struct RoundDetails<'a> {
    pub event: &'a str,
    pub ledger: &'a Ledger,
    /// From 1.
    pub number: usize,
    pub round: &'a Round,
    /// The mission and any note.
    pub brief: &'a str,
}

/// The tables in order, and then each player by name, to find their own.
pub fn pairings_sheet(details: RoundDetails<'_>, paper: Paper) -> Result<Pdf, PrintError> {
    sheet(&pairings(details), paper, Fit::Flow)
}

/// The standings, with how they are worked out.
pub fn standings_sheet(event: &str, ledger: &Ledger, paper: Paper) -> Result<Pdf, PrintError> {
    sheet(&standings(event, ledger), paper, Fit::Flow)
}

fn pairings(RoundDetails { event, ledger, number, round, brief }: RoundDetails<'_>) -> Sheet {
    let name = |player| ledger.name(player);
    let columns = [Column::centre("Table"), Column::left("Player"), Column::left("Opponent")];
    let (mut rows, mut places) = (Vec::new(), Vec::new());
    for (number, table) in (1..).zip(&round.tables) {
        let [first, second] = table.players.map(name);
        rows.push([Prose::default().bold(format!("{number}")), first.into(), second.into()]);
        places.extend([first, second].map(|player| (player, format!("{number}"))));
    }
    for player in round.byes.iter().copied().map(name) {
        rows.push(["Bye", player, ""].map(Prose::from));
        places.push((player, "Bye".into()));
    }

    places.sort_by_cached_key(|(player, _)| player.to_lowercase());
    let index = places.chunks(places.len().div_ceil(3).max(1)).map(|places| {
        let rows = places.iter().map(|(player, at)| [*player, at]);
        vec![Block::table([Column::left("Player"), Column::right("Table")], rows)]
    });
    Sheet {
        title: format!("Round {number}"),
        subtitle: event.to_owned(),
        blocks: vec![
            Block::paragraph(Prose::default().bold(brief)),
            Block::table(columns, rows),
            Block::heading("Find your table"),
            Block::Columns(index.collect()),
        ],
        footer: format!("{event} · Round {number}"),
    }
}

fn standings(event: &str, ledger: &Ledger) -> Sheet {
    let (rows, [first, second]) = (ledger.standings(), ledger.scoring.tie_breaks());
    let cells = |row: &Standing<'_>| -> Vec<Prose> {
        vec![
            row.rank.to_string().into(),
            Prose::default().bold(row.name).plain(" ").italic(row.about()),
            row.record().into(),
            Prose::default().bold(row.points.to_string()),
            row.tie_break(first).into(),
            row.tie_break(second).into(),
        ]
    };
    let figures = ["W-D-L", "Points", first.name(), second.name()].map(Column::right);
    let columns = [Column::right("Rank"), Column::left("Player")].into_iter().chain(figures);
    Sheet {
        title: "Standings".into(),
        subtitle: format!("{event}, {}", ledger.progress().to_lowercase()),
        blocks: vec![
            Block::table(columns, rows.iter().map(cells)),
            Block::heading("Players are ranked by"),
            Block::pairs(ledger.scoring.explained()),
        ],
        footer: tournament::SCORING_DISCLAIMER.into(),
    }
}
