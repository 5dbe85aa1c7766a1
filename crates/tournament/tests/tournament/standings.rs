//! Ranking.

use tournament::{Ledger, Scoring, TieBreak};

use crate::ledger;

/// Rank, name, points, opponents' strength and VP difference.
fn rows(ledger: &Ledger) -> Vec<String> {
    let row = |it: &tournament::Standing<'_>| {
        format!(
            "{} {} {} {} {}",
            it.rank,
            it.name,
            it.points,
            it.strength,
            it.vp_difference.signed()
        )
    };
    ledger.standings().iter().map(row).collect()
}

#[test]
fn a_win_or_a_bye_is_three_and_a_draw_is_one() {
    let played = ledger("1,Ann,Bo,5,2 1,Cy,Di,4,4 1,Ed");
    assert_eq!(
        rows(&played),
        ["1 Ann 3 0.00 +3", "2 Ed 3 0.00 0", "3 Cy 1 1.00 0", "3 Di 1 1.00 0", "5 Bo 0 3.00 -3"]
    );
}

/// Bo and Cy each win once. Bo met Ann (3 a round) and Di (0); Cy met Ed (1.5) and Flo (3).
const TWO_ROUNDS: &str =
    "1,Ann,Bo,2,1 1,Cy,Ed,2,1 1,Flo,Di,2,1 2,Bo,Di,20,0 2,Flo,Cy,2,1 2,Ed 2,Ann";

#[test]
fn opponents_strength_outranks_vp_difference() {
    let rows = rows(&ledger(TWO_ROUNDS));
    assert_eq!(rows[2..5], ["3 Cy 3 2.25 0", "4 Bo 3 1.50 +19", "5 Ed 3 1.50 -1"]);
}

#[test]
fn the_organiser_may_score_another_way() {
    let scoring = Scoring { win: 2, draw: 1, bye: 1, first_tie_break: TieBreak::Vp };
    let rows = rows(&Ledger { scoring, ..ledger(TWO_ROUNDS) });
    assert_eq!(rows[2..5], ["3 Bo 2 0.75 +19", "4 Cy 2 1.25 0", "5 Ed 1 1.00 -1"]);
}

#[test]
fn an_opponent_who_drops_out_counts_as_strong_as_they_were() {
    let played = ledger("1,Ann,Bo,2,1 1,Cy,Di,2,1 2,Cy,Bo,2,1 2,Di");
    // Ann won her only round and Cy both of his.
    assert!(rows(&played).contains(&"4 Bo 0 3.00 -2".to_owned()));
}

#[test]
fn a_penalty_costs_its_player_and_not_their_opponents() {
    let played = ledger("0,Ann,,,,,,4 0,Bo 1,Ann,Bo,5,2");
    assert_eq!(rows(&played), ["1 Bo 0 3.00 -3", "2 Ann -1 0.00 +3"]);
}

#[test]
fn a_concession_or_a_narrow_draw_outranks_the_vp_and_an_open_game_counts_for_nothing() {
    let played = ledger("1,Ann,Bo,9,2,Bo 1,Cy,Di,700,650,draw 1,Ed,Flo");
    let points: Vec<_> = played.standings().iter().map(|row| (row.name, row.points)).collect();
    assert_eq!(points, [("Bo", 3), ("Cy", 1), ("Di", 1), ("Ann", 0), ("Ed", 0), ("Flo", 0)]);
}
