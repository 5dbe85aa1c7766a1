//! Writes a ledger as a spreadsheet.

use import::sheet::{self, Column, as_text};

use super::{
    columns::{CLUB, DROPPED, PENALTY, REASON, SCORING, USUAL, WINNER, heading},
    outcome::DRAW,
    scoring,
};
use crate::{Ledger, PairedTable, Player, Score, Scoring};

/// A cell for each of [`USUAL`], and then of [`OPTIONAL`].
type Row = [String; 11];

const OPTIONAL: [Column; 6] = [WINNER, CLUB, PENALTY, DROPPED, REASON, SCORING];

/// A row for each player in round 0, and then for each table and bye. An optional column is there
/// only if something is in it, so the usual scoring is left out. A name that starts like a formula stays text in a spreadsheet.
pub fn write(ledger: &Ledger) -> String {
    let mut rows: Vec<_> = ledger.players.values().map(entry).collect();
    for (number, round) in (1..).zip(&ledger.rounds) {
        rows.extend(round.tables.iter().map(|table| game(ledger, number, table)));
        rows.extend(round.byes.iter().map(|player| alone(number, ledger.name(*player))));
    }
    if let Some([.., cell]) = rows.first_mut().filter(|_| ledger.scoring != Scoring::default()) {
        *cell = scoring::write(ledger.scoring);
    }
    let is_used = |at: usize| at < USUAL.len() || rows.iter().any(|row| !row[at].is_empty());
    let columns = USUAL.into_iter().chain(OPTIONAL).enumerate();
    let (used, header): (Vec<_>, Vec<_>) = columns
        .filter(|(at, _)| is_used(*at))
        .map(|(at, column)| (at, heading(column).to_owned()))
        .unzip();
    let rows = rows.iter().map(|row| used.iter().map(|at| row[*at].clone()).collect());
    sheet::write([header].into_iter().chain(rows))
}

fn alone(round: usize, name: &str) -> Row {
    let mut row = Row::default();
    [row[0], row[1]] = [round.to_string(), as_text(name)];
    row
}

fn entry(player: &Player) -> Row {
    let mut row = alone(0, &player.name);
    let [.., club, penalty, dropped, reason, _] = &mut row;
    let reasons = player.penalties.iter().map(|it| it.reason.as_str()).filter(|it| !it.is_empty());
    *reason = as_text(&reasons.collect::<Vec<_>>().join("; "));
    *club = as_text(&player.club);
    penalty.extend((player.penalty() > 0).then(|| player.penalty().to_string()));
    dropped.extend(player.dropped.then_some("yes"));
    row
}

fn game(ledger: &Ledger, round: usize, table: &PairedTable) -> Row {
    let names = table.players.map(|player| ledger.name(player));
    let mut row = alone(round, names[0]);
    let [_, _, opponent, vp1, vp2, winner, ..] = &mut row;
    *opponent = as_text(names[1]);
    let Some(score) = table.score() else { return row };
    [*vp1, *vp2] = score.vp.map(|vp| vp.to_string());
    *winner = match score.winner {
        _ if score == Score::by_vp(score.vp) => String::new(),
        Some(seat) => as_text(names[seat.index()]),
        None if names.iter().any(|name| name.eq_ignore_ascii_case(DRAW)) => format!("({DRAW})"),
        None => DRAW.to_owned(),
    };
    row
}
