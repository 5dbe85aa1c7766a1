//! Pairing, standings, spreadsheets and events, through what the crate offers.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod events;
mod generated;
mod layouts;
mod pairing;
mod spreadsheets;
mod standings;

use tournament::{Ledger, Pairing, spreadsheet};

/// A ledger from rows of `round,player1,player2,vp1,vp2,winner,club,penalty,dropped`, each ended by
/// a space.
fn ledger(rows: &str) -> Ledger {
    let rows = rows.split_whitespace().collect::<Vec<_>>().join("\n");
    let text = format!("round,player1,player2,vp1,vp2,winner,club,penalty,dropped\n{rows}");
    spreadsheet::read(text.as_bytes()).unwrap().ledger
}

/// "Ann-Bo Cy-Di Ed", in order of name, with any bye last.
fn told(ledger: &Ledger, pairing: &Pairing) -> String {
    let table = |players: &[_; 2]| {
        let [one, other] = players.map(|player| ledger.name(player));
        format!("{}-{}", one.min(other), one.max(other))
    };
    let mut parts: Vec<_> = pairing.tables.iter().map(table).collect();
    parts.sort();
    parts.extend(pairing.byes.iter().map(|player| ledger.name(*player).to_owned()));
    parts.join(" ")
}
