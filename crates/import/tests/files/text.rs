//! Text exports and typed lists.

use crate::common::{cards, imported, models, roster};
use army::{Detachment, Role};

#[test]
fn a_battlescribe_export_gives_slots_counts_and_costs_that_include_the_lines_beneath() {
    let read = imported(
        "+++ Night Watch (Warhammer 40,000 7th Edition) [1,275pts] +++

++ Standard Mission (Wardens) [1,175pts] ++
+ HQ [1,100pts] +
Marshal, First: the Bold [1,100pts]: Sword [10pts], Cloak
+ Troops +
Warden Squad [75pts]: Grenades
. Rules: Scouts, Stubborn
. 4x Warden [60pts]: 4x Rifle
. . Scope
. Sergeant [15pts]
++ Allied Detachment (Bargees) [100pts] ++
+ Troops +
3x Bargee [100pts]
++ Total: [1,275pts] ++

Created with BattleScribe",
    );
    let roster = read.roster;
    assert_eq!(read.warnings, []);
    assert_eq!((roster.name.as_str(), roster.faction.as_deref()), ("Night Watch", Some("Wardens")));
    assert_eq!(
        cards(&roster),
        [
            "Marshal, First: the Bold | hq | 1100",
            "Warden Squad | troops | 75 | scouts",
            "Bargee | troops | 100"
        ]
    );
    assert_eq!(models(&roster.cards[1].units[0]), ["4x Warden", "1x Sergeant"]);
    assert_eq!(roster.cards[1].units[0].gear, ["Grenades", "4x Rifle", "Scope"]);
    assert_eq!(models(&roster.cards[2].units[0]), ["3x Bargee"]);
    assert_eq!(roster.cards[2].detachment, Detachment::Allied);
}

#[test]
fn a_new_recruit_export_reads_alike() {
    let roster = roster(
        "Wardens - Night Watch - [1500 pts]

# ++ Standard Mission ++ [175 pts]
## Configuration
Doctrine: Ambush
## HQ [100 pts]
Marshal [100 pts]: Sword [10 pts]
## Troops [75 pts]
Warden Squad [75 pts]:
• 5x Warden: Rifle",
    );
    assert_eq!(cards(&roster), ["Marshal | hq | 100", "Warden Squad | troops | 75"]);
    assert_eq!(roster.cards[0].riders[0].name, "Doctrine: Ambush");
    assert_eq!(models(&roster.cards[1].units[0]), ["5x Warden"]);
}

#[test]
fn power_levels_mark_an_export_as_a_later_edition() {
    let read =
        imported("++ Patrol (Wardens) [6 PL, 2CP, 100pts] ++\n+ HQ +\nMarshal [6 PL, 100pts]");
    assert!(read.warnings[0].message.contains("8th or 9th"));
    assert_eq!(cards(&read.roster), ["Marshal | hq | 100"]);
}

#[test]
fn a_typed_cost_and_slot_may_be_written_in_many_ways() {
    for line in [
        "HQ: Marshal, 135 pts",
        "HQ\nMarshal 135",
        "HQ:\n- Marshal (135)",
        "**HQ**\n1. Marshal - 135 points",
        "--- HQ ---\nMarshal [135pts]: Sword [10pts]",
        "## HQ (135 pts)\n135 - Marshal",
        "HQ 1 - Marshal, Sword, Cloak = 135",
        "Marshal (HQ) 135pts",
        "HQ\nMarshal 135: Sword",
        "HQ\nMarshal 135 pts, Sword 10 pts",
        "HQ\nMarshal (135pts), Sword (10pts)",
        "HQ\nMarshal: Sword (10 pts), Cloak - 135 pts",
    ] {
        assert_eq!(cards(&roster(line)), ["Marshal | hq | 135"], "{line}");
    }
}

#[test]
fn a_typed_list_without_costs_or_slots_raises_questions() {
    let roster = roster("-Warden Squad x10, Torch\n---Mule\n-5x Bargees: Hook, Lamp");
    assert_eq!(cards(&roster), ["Warden Squad | unknown | ?", "Bargees | unknown | ?"]);
    assert_eq!(models(&roster.cards[0].units[0]), ["10x Warden Squad"]);
    assert_eq!(roster.cards[0].units[0].gear, ["Torch", "Mule"]);
    let asks =
        |about| roster.questions().iter().filter(|question| question.text.contains(about)).count();
    assert_eq!((asks("points"), asks("slot")), (2, 2));
}

#[test]
fn names_alone_are_a_list() {
    assert_eq!(
        cards(&roster("Marshal\nWarden Squad")),
        ["Marshal | unknown | ?", "Warden Squad | unknown | ?"]
    );
}

#[test]
fn a_typed_list_may_have_a_title_a_total_transports_and_auxiliaries() {
    let roster = roster(
        "Night Watch 1500 pts

HQ
Marshal 100
Troops
10 Wardens 150
  Transport: Mule 35
Total: 285

Auxiliaries
Fast Attack
Outriders (3) 90 pts
  Rules: Scouts",
    );
    assert_eq!(roster.name, "Night Watch");
    assert_eq!(
        cards(&roster),
        [
            "Marshal | hq | 100",
            "Wardens | troops | 185",
            "Outriders | fast_attack | 90 | aux | scouts"
        ]
    );
    let mule = &roster.cards[1].units[1];
    assert_eq!((mule.name.as_str(), mule.role), ("Mule", Role::Transport));
}

#[test]
fn typed_costs_beneath_a_unit_are_added_as_a_guess_unless_the_total_says_otherwise() {
    let list = "Troops\nWardens 185\n  Mule 35\n";
    assert_eq!(cards(&roster(list)), ["Wardens | troops | 220"]);
    let mut guessed = roster(list);
    assert_eq!(guessed.guesses[0].line, Some(3));
    let within = guessed.guesses[0].answers().position(|it| it.ends_with("within its cost"));
    guessed.settle(0, within.unwrap()).unwrap();
    assert_eq!(cards(&guessed), ["Wardens | troops | 185"]);
    assert_eq!(cards(&roster(format!("{list}Total 185"))), ["Wardens | troops | 185"]);
}

#[test]
fn a_subtotal_shows_that_a_line_which_says_total_is_a_unit() {
    let read = imported("Troops\nBargees 60\nWardens 150 pts total\nTroops total: 210");
    assert_eq!(cards(&read.roster), ["Bargees | troops | 60", "Wardens | troops | 150"]);
    assert_eq!(read.doubts(), [""; 0]);
}
