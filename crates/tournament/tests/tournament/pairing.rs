//! Pairing, in cases small enough to work out by hand.

use std::collections::BTreeSet;

use dice::Seeded;
use tournament::{Ledger, Player, PlayerId};

use crate::{ledger, told};

/// Every round that fifty seeds give.
fn rounds(ledger: &Ledger) -> Vec<String> {
    let rounds = (0..50).map(|seed| told(ledger, &ledger.pair(&mut Seeded::new(seed))));
    rounds.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn winners_meet_winners() {
    assert_eq!(rounds(&ledger("1,Ann,Bo,2,1 1,Cy,Di,2,1")), ["Ann-Cy Bo-Di"]);
}

#[test]
fn round_one_is_by_lot_with_club_mates_apart() {
    let entered = ledger("0,Ann,,,,,Owls 0,Bo,,,,,OWLS 0,Cy 0,Di");
    assert_eq!(rounds(&entered), ["Ann-Cy Bo-Di", "Ann-Di Bo-Cy"]);
}

#[test]
fn in_a_field_of_two_clubs_only_the_larger_s_surplus_meet() {
    for (owls, bats) in [(20, 20), (24, 16), (21, 20), (40, 0)] {
        let rows = (0..owls + bats)
            .map(|n| format!("0,P{n},,,,,{} ", if n < owls { "Owls" } else { "Bats" }));
        let entered = ledger(&rows.collect::<String>());
        let warnings = entered.warnings(&entered.pair(&mut Seeded::new(3)));
        assert_eq!(warnings.len(), (owls - bats) / 2, "{warnings:?}");
    }
}

#[test]
fn club_mates_meet_after_round_one_if_their_scores_say_so() {
    let played = ledger("0,Ann,,,,,Owls 0,Cy,,,,,Owls 0,Bo 0,Di 1,Ann,Bo,2,1 1,Cy,Di,2,1");
    assert_eq!(rounds(&played), ["Ann-Cy Bo-Di"]);
}

#[test]
fn the_bye_goes_to_the_lowest_who_has_not_had_one() {
    // Ed's penalty puts him last, and Di lost by more than Bo.
    let played = ledger("0,Ed,,,,,,9 1,Ann,Bo,2,1 1,Cy,Di,9,1 1,Ed");
    assert_eq!(rounds(&played), ["Ann-Cy Bo-Ed Di"]);
}

#[test]
fn avoiding_a_rematch_outranks_giving_the_bye_to_the_lowest() {
    // Cy came late and is last, but his bye would leave Ann and Bo to meet again.
    let played = ledger("0,Cy 1,Ann,Bo,2,1");
    assert_eq!(rounds(&played), ["Ann-Cy Bo"]);
}

#[test]
fn a_rematch_that_cannot_be_avoided_is_paired_with_a_warning() {
    let played = ledger("1,Ann,Bo,2,1");
    let pairing = played.pair(&mut Seeded::new(1));
    assert_eq!(told(&played, &pairing), "Ann-Bo");
    assert_eq!(played.warnings(&pairing), ["A rematch: Ann and Bo met in round 1."]);
}

#[test]
fn more_rounds_than_opponents_gets_a_warning() {
    let (four, five) = (ledger("0,A 0,B 0,C 0,D"), ledger("0,A 0,B 0,C 0,D 0,E"));
    assert_eq!((four.too_many_rounds(3), five.too_many_rounds(5)), (None, None));
    assert!(four.too_many_rounds(4).unwrap().contains("only 3 of 4 rounds"));
    assert!(five.too_many_rounds(6).is_some());
}

#[test]
fn one_player_has_the_bye_and_none_have_nothing() {
    assert_eq!(rounds(&ledger("0,Ann 0,Bo,,,,,,,yes")), ["Ann"]);
    assert_eq!(rounds(&Ledger::default()), [""]);
}

#[test]
fn nobody_returns_to_a_table_while_another_is_free() {
    let played = ledger("1,A,B,2,1 1,C,D,2,1 1,E,F,2,1 1,G,H,2,1");
    for seed in 0..20 {
        for (table, players) in played.pair(&mut Seeded::new(seed)).tables.iter().enumerate() {
            let before = played.rounds[0].tables[table].players;
            assert!(players.iter().all(|player| !before.contains(player)));
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_round_though_every_player_is_level() {
    let players = (1..=61).map(|n| (PlayerId(n), Player::named(n.to_string()))).collect();
    let entered = Ledger { players, ..Ledger::default() };
    let pair = |seed| entered.pair(&mut Seeded::new(seed));
    assert!((0..5).all(|_| pair(7) == pair(7)));
    assert_ne!(pair(7), pair(8));
}

#[test]
fn a_pairing_by_hand_must_have_known_players_once_each() {
    let entered = ledger("0,Ann 0,Boris 0,Cy 0,Di,,,,,,,yes");
    let unknown = entered.read_pairing([["ann", "Borsi"]]).unwrap_err();
    assert_eq!(unknown.0, ["Nobody called Borsi has entered. Did you mean Boris?"]);
    let pairing = entered.read_pairing([["Ann", "Boris"], ["", ""], ["ANN", "Di"]]).unwrap();
    assert_eq!(
        entered.faults(&pairing),
        [
            "Ann is in the round twice.",
            "Di has dropped out, and is in the round.",
            "Cy has neither a table nor a bye."
        ]
    );
}
