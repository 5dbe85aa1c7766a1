//! Lists as players post them.

use army::{Card, Roster, Unit};

use crate::{
    common::{cards, fixture, imported, roster, weapons},
    picks::answer,
};

/// Each list of the fixture: what it shows, what it should give, and its text.
pub(crate) fn lists() -> Vec<[String; 3]> {
    let file = String::from_utf8(fixture("posted-lists.txt")).unwrap();
    let parts = |list: &str| {
        let mut parts = list.splitn(3, '\n').map(str::to_owned);
        [(); 3].map(|()| parts.next().unwrap())
    };
    file.split("\n%%%% ").skip(1).map(parts).collect()
}

/// The cards and the lines with guesses, as the fixture writes them.
fn outcome(roster: &Roster) -> String {
    let card = |card: &Card| {
        let slot = card.category.key().split('_').next().unwrap();
        let points = card.points.map_or("?".into(), |points| points.to_string());
        format!("{slot} {points} {}", card.all_units().map(Unit::model_count).sum::<u32>())
    };
    let mut lines: Vec<_> = roster.guesses.iter().map(|it| it.line.unwrap_or(0)).collect();
    lines.dedup();
    let cards: Vec<_> = roster.cards.iter().map(card).collect();
    lines.iter().fold(cards.join(", ") + " |", |text, line| format!("{text} {line}"))
}

#[test]
fn each_gives_its_cards_and_guesses_only_where_it_is_ambiguous() {
    for [shows, expected, text] in lists() {
        assert_eq!(outcome(&roster(text)), expected, "{shows}");
    }
}

#[test]
fn each_reads_the_same_however_it_was_copied() {
    let ways: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', "  \n"),
        |text| text.replace(' ', "\u{a0}"),
        |text| text.replace(" - ", " – "),
    ];
    for [shows, expected, text] in lists() {
        for (way, copied) in ways.iter().enumerate() {
            assert_eq!(outcome(&roster(copied(&text))), expected, "{shows}, way {way}");
        }
    }
}

#[test]
fn every_line_with_a_word_is_in_the_reading() {
    for [shows, _, text] in lists() {
        let reading = imported(&text).roster.reading;
        let has_words = |(_, line): &(usize, &str)| {
            line.contains(char::is_alphanumeric)
                && !line.ends_with("list]")
                && !line.ends_with("table]")
        };
        for (number, line) in (1..).zip(text.lines()).filter(has_words) {
            // Tags may break one line into several.
            let sources = reading.iter().filter(|source| source.line == Some(number));
            let mut texts: Vec<_> = sources.clone().map(|it| &*it.text).collect();
            texts.dedup();
            assert!(texts.iter().all(|text| line.contains(text)), "{shows}");
            assert_eq!(texts.concat().len(), line.trim_end().len(), "{shows}");
            assert!(sources.clone().all(|it| !it.read_as.is_empty()), "{shows}");
        }
    }
}

#[test]
fn old_battlescribe_text_has_its_gear_in_square_brackets() {
    let roster = roster(fixture("text/text-bs115-brackets.txt"));
    assert_eq!(cards(&roster), ["Reeve | hq | 100", "Warden Squad | troops | 205"]);
    assert_eq!(roster.cards[0].units[0].gear, ["Rifle", "Sabre"]);
    let [squad, mule] = &roster.cards[1].units[..] else { panic!("{roster:?}") };
    assert_eq!((squad.model_count(), &*mule.name), (10, "Mule"));
    assert_eq!(mule.points, Some(army::Points::whole(35)));
}

#[test]
fn profiles_in_the_text_give_stat_lines_and_weapons() {
    let line = "WS5 BS5 S4 T4 W3 I5 A3 Ld10 Sv3+";
    let exported = roster(fixture("text/text-bs115-profiles.txt"));
    assert_eq!(weapons(&exported.cards[0].units[0]), ["1x Rifle", "1x Sabre"]);
    assert!(!exported.cards[0].units[0].weapons[1].has_profile());
    let typed = roster(format!("HQ\nReeve - 100\n{line}"));
    let tabled = roster("HQ\nReeve - 100\nWS BS S T W I A Ld Sv\nReeve 5 5 4 4 3 5 3 10 3+");
    for roster in [exported, typed, tabled] {
        assert_eq!(roster.cards[0].units[0].models[0].stats.to_string(), line);
    }
}

#[test]
fn a_line_of_rules_at_its_units_depth_is_no_card() {
    let roster = roster(fixture("text/text-bs200-rules-line.txt"));
    assert_eq!(cards(&roster), ["Reeve | hq | 100", "Warden Squad | troops | 75 | scouts"]);
}

#[test]
fn a_subtotal_that_does_not_add_up_and_a_squad_of_no_size_are_pointed_out() {
    let doubts = imported("Troops (300)\nWarden Squad - 170\n5 Wardens - 90").doubts().join("\n");
    assert!(doubts.contains("costs 300 points, but its units add up to 260"), "{doubts}");
    assert!(doubts.contains("how many models are in Warden Squad"), "{doubts}");
}

#[test]
fn a_list_with_more_doubts_than_can_be_shown_says_so() {
    let roster = roster(format!("Troops\n{}", "10 Wardens - 170\nMule - 35\n".repeat(300)));
    assert_eq!(roster.cards.len(), 300);
    assert!(roster.guesses.iter().any(|guess| guess.question.starts_with("More of this list")));
}

#[test]
fn a_choice_that_the_list_leaves_open_is_pointed_out() {
    let doubts = imported("HQ\nReeve - 125\nor\nSeer - 100").doubts().join("\n");
    assert!(doubts.starts_with("Line 3: The list offers a choice"), "{doubts}");
}

#[test]
fn the_other_size_of_a_squad_is_one_answer_away() {
    for (list, taken, other) in [
        ("Troops\n10 Wardens + Sergeant - 170", 10, 11),
        ("Troops\n9 Wardens, Sergeant with sabre - 170", 10, 9),
        ("Troops\nWarden Squad (10) - 170\n- 5 additional Wardens", 10, 15),
        ("Troops\nWarden Squad - 170\n  10 Wardens\n  Sergeant", 10, 11),
    ] {
        let mut roster = roster(list);
        assert_eq!(roster.cards[0].units[0].model_count(), taken, "{list}");
        answer(&mut roster, "How many models", &other.to_string());
        assert_eq!(roster.cards[0].units[0].model_count(), other, "{list}");
    }
}
