//! Guesses, and what their other answers do.

use army::{Card, Points, Role, Roster, SettleError};

use crate::{
    common::{cards, imported, roster},
    posted,
};

/// The list after the answer that starts with these words.
fn answered(list: &str, answer: &str) -> Roster {
    let mut roster = imported(list).roster;
    let place = |guess: &army::Guess| guess.answers().position(|it| it.starts_with(answer));
    let found = roster.guesses.iter().enumerate().find_map(|(n, it)| Some((n, place(it)?)));
    let (guess, answer) = found.unwrap_or_else(|| panic!("{answer}: {:#?}", roster.guesses));
    roster.settle(guess, answer).unwrap();
    roster
}

/// MR-3
#[test]
fn a_transport_becomes_a_choice_of_its_own_and_takes_its_line_along() {
    let roster = answered("Troops\n10 Wardens - 170\nMule - 35\n5 Wardens - 90", "One Troops");
    assert_eq!(
        cards(&roster),
        ["Wardens | troops | 170", "Mule | troops | 35", "Wardens | troops | 90"]
    );
    assert_eq!(roster.cards[1].units[0].role, Role::Unit);
    let places: Vec<_> = roster.reading.iter().map(|source| source.card).collect();
    assert_eq!(places, [None, Some(0), Some(1), Some(2)]);
    assert_eq!(roster.guesses, []);
}

/// MR-3
#[test]
fn a_choice_becomes_the_transport_of_the_squad_above() {
    let roster = answered("Elites\n5 Ironsides - 200\nMule - 55", "Transport of Ironsides");
    assert_eq!(cards(&roster), ["Ironsides | elites | 255"]);
    let mule = &roster.cards[0].units[1];
    assert_eq!((mule.role, mule.points), (Role::Transport, Some(Points::whole(55))));
}

/// MR-3
#[test]
fn a_transport_under_its_own_heading_moves_to_another_squad() {
    let list = "Elites\n5 Ironsides - 200\nTroops\n10 Wardens - 170\nTransports\nMule - 35";
    assert_eq!(cards(&roster(list)), ["Ironsides | elites | 200", "Wardens | troops | 205"]);
    let moved = answered(list, "Ironsides");
    assert_eq!(cards(&moved), ["Ironsides | elites | 235", "Wardens | troops | 170"]);
}

#[test]
fn two_tanks_become_two_choices_at_either_cost() {
    let list = "Heavy Support\n2x Ballista - 120";
    for each in [60, 120] {
        let roster = answered(list, &format!("2 Heavy Support choices, {each} points"));
        assert_eq!(cards(&roster), vec![format!("Ballista | heavy_support | {each}"); 2]);
        assert!(roster.cards.iter().all(|card| card.units[0].model_count() == 1));
    }
}

#[test]
fn gear_becomes_a_unit_whose_cost_is_asked_for() {
    let roster = answered("Heavy Support\nBallista - 120\nRam", "One Heavy Support");
    assert_eq!(cards(&roster), ["Ballista | heavy_support | 120", "Ram | heavy_support | ?"]);
    assert_eq!(roster.cards[0].units[0].gear, [""; 0]);
}

#[test]
fn a_line_that_was_left_out_becomes_a_card() {
    let roster = answered("HQ\nReeve - 100\nTotal: 100\nMarshal - 150", "One HQ");
    assert_eq!(cards(&roster), ["Reeve | hq | 100", "Marshal | hq | 150"]);
}

#[test]
fn a_total_that_is_more_than_the_units_cost_is_a_guess() {
    let roster = answered("HQ\nReeve - 100\nTroops\n10 Wardens - 170\nTotal: 300", "300");
    assert_eq!(cards(&roster), ["Reeve | hq | 130", "Wardens | troops | 170"]);
}

#[test]
fn every_answer_to_every_guess_fits_its_list_and_changes_it() {
    for [shows, _, text] in posted::lists() {
        let read = imported(text).roster;
        for (number, guess) in read.guesses.iter().enumerate() {
            for answer in 0..=guess.others.len() {
                let mut roster = read.clone();
                assert_eq!(roster.settle(number, answer), Ok(()), "{shows}");
                assert_eq!(roster.cards == read.cards, answer == 0, "{shows}");
            }
            let beyond = read.clone().settle(number, guess.others.len() + 1);
            assert_eq!(beyond, Err(SettleError::NoSuchAnswer));
        }
    }
}

#[test]
fn correcting_a_card_settles_only_the_guesses_about_what_was_changed() {
    let mut roster = roster("HQ\nReeve 100\n  maul 25\nTroops\n10 Wardens 170\nMule 35");
    let lines =
        |roster: &Roster| roster.guesses.iter().map(|it| (it.line, it.card)).collect::<Vec<_>>();
    for (place, card) in roster.cards.clone().into_iter().enumerate() {
        roster.correct_card(place, Card { notes: "Painted".into(), ..card });
    }
    assert_eq!(lines(&roster), [(Some(3), Some(0)), (Some(6), Some(1))]);
    roster.correct_card(0, Card { points: Some(Points::whole(110)), ..roster.cards[0].clone() });
    assert_eq!(lines(&roster), [(Some(6), Some(1))]);
    roster.remove_card(0);
    assert_eq!(lines(&roster), [(Some(6), Some(0))]);
}

#[test]
fn the_guesses_of_a_second_file_stay_with_its_cards() {
    let mut both = roster("HQ\nReeve - 100");
    both.add_auxiliaries(roster("Troops\n10 Wardens - 170\nMule - 35"));
    both.settle(0, 1).unwrap();
    assert_eq!(
        cards(&both),
        ["Reeve | hq | 100", "Wardens | troops | 170 | aux", "Mule | troops | 35 | aux"]
    );
}
