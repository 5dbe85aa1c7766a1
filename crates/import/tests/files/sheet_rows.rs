//! Spreadsheets whose rows are not all cards, and whose costs are in several places.

use army::Role;

use crate::{
    common::{cards, imported, models, roster},
    picks::answer,
};

const WANTED: [&str; 2] = ["Reeve | hq | 125", "Wardens | troops | 185"];

#[test]
fn every_layout_gives_the_same_cards_with_no_doubt() {
    for table in [
        "Slot,Unit,Qty,Cost,Total\nHQ,Reeve,1,100,100\n,Power maul,1,25,25\nTroops,Wardens,10,17,170\n,- Torch,3,5,15",
        "Slot,Unit,Upgrade,Points\nHQ,Reeve,,100\n,,Maul,25\nTroops,Wardens,,170\n,,Torch,15",
        "Unit,Models,Points\nHQ,,125\nReeve,1,125\nTroops,,185\nWardens,10,185\nTotal,,310",
        "Unit,Slot,Points,Transport,Transport points\nReeve,HQ,125,,\nWardens,Troops,150,Mule,35",
        "Unit,Slot,Points\nReeve,HQ,125\nWardens,Troops,150\nMule,Transport,35",
        "Unit,Slot,Base,Weapons cost,Wargear pts\nReeve,HQ,100,20,5\nWardens,Troops,170,15,",
        "Unit,Slot,Points\nReeve,HQ,100+25\nWardens,Troops,170 + 10 + 5",
        "Auswahl;Einheit;Anzahl;Punkte\nHQ;Vogt;1;125\nStandard;Wardens;10;185\nSumme;;;310",
        "FOC,Name,Pts\nHQ1,Reeve,125\nTroop 1,Wardens,185",
        "Take?,Unit,Slot,Points\nTRUE,Reeve,HQ,125\nFALSE,Seer,HQ,100\nTRUE,Wardens,Troops,185",
        "Unit,Slot,Points\nReeve,HQ,125\nWardens,Troops,185\nSpent,,310\nPoints limit,,500\nLeft,,190",
        "HQ\tReeve\t1\t125\t125\nTroops\tWardens\t5\t37\t185",
    ] {
        let read = imported(table.replace("Vogt", "Reeve"));
        assert_eq!(cards(&read.roster), WANTED, "{table}");
        assert_eq!(read.doubts(), [""; 0], "{table}");
    }
}

#[test]
fn a_cheap_row_without_a_slot_is_guessed_to_be_gear() {
    let mut roster = roster("Slot,Unit,Models,Points\nHQ,Reeve,1,110\n,Hound,1,15");
    assert_eq!(cards(&roster), ["Reeve | hq | 125"]);
    assert_eq!(roster.cards[0].units[0].gear, ["Hound"]);
    answer(&mut roster, "Hound", "A choice of its own");
    assert_eq!(cards(&roster), ["Reeve | hq | 110", "Hound | hq | 15"]);
}

#[test]
fn one_model_beneath_a_squad_of_troops_is_guessed_to_be_its_transport() {
    let mut roster = roster("Slot,Unit,Models,Points\nTroops,Wardens,10,150\n,Mule,1,35");
    assert_eq!(cards(&roster), ["Wardens | troops | 185"]);
    assert_eq!(roster.cards[0].units[1].role, Role::Transport);
    answer(&mut roster, "Mule", "A choice of its own");
    assert_eq!(cards(&roster), ["Wardens | troops | 150", "Mule | troops | 35"]);
}

#[test]
fn a_count_is_read_wherever_and_however_it_is_written() {
    for table in [
        "Slot,Unit,Points\nTroops,10x Wardens,170",
        "Slot,Unit,Points\nTroops,10 Wardens,170",
        "Slot,Unit,Points\nTroops,Wardens (10),170",
        "Slot,Unit,Models,Points\nTroops,Wardens,1.00E+01,170",
        "Troops,Wardens,10,170",
    ] {
        assert!(models(&roster(table).cards[0].units[0])[0].starts_with("10x "), "{table}");
    }
}

#[test]
fn a_price_too_low_for_a_small_squad_is_guessed_to_be_for_one_model() {
    let roster = roster("Unit,Slot,Models,Points\nWardens,Troops,5,16");
    assert_eq!(cards(&roster), ["Wardens | troops | 80"]);
    assert_eq!(roster.guesses.len(), 1);
}
