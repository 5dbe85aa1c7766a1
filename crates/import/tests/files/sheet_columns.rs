//! Spreadsheets with counts, stat lines, prices for each model, totals and merged cells.

use army::{Points, Roster};

use crate::common::{cards, imported, models, rejection, roster};

fn costs(roster: &Roster) -> Vec<f64> {
    roster.cards.iter().map(|card| card.points.unwrap().as_f64()).collect()
}

/// The costs in a table that raises no doubt.
fn plain_costs(table: &str) -> Vec<f64> {
    let read = imported(table);
    assert_eq!(read.doubts(), [""; 0], "{table}");
    costs(&read.roster)
}

#[test]
fn the_tables_own_arithmetic_says_what_a_price_is_for() {
    for (headings, reeve, wardens) in [
        ("Models,Points", "1,100", "10,150"),
        ("Models,Points,Total", "1,100,100", "10,15,150"),
        ("Models,Points,Total", "1,100,", "10,15,150"),
        ("Models,Points,Total", "1,100,100", "10,150,150"),
        ("Qty,Cost,Subtotal", "1x,100,100", "x10,12,150"),
        ("Models,Points (each)", "1,100", "9+1,15"),
        ("Size,Points,Pts/model", "1,100,100", "10 models,150,15"),
        ("Models,PPM,Upgrades", "1,75,25", "10,14,10"),
        ("Models,Points (total),Points (each)", "1,100,", "10.0,150,15"),
        ("Points,Total", "100,100", "150,250"),
        ("Models,Points,Total", "1,100,100", "10,15,250"),
        ("Points,Total", "100,250", "150,"),
        ("Points,Total", "100,", "150,250"),
        ("Total", "100", "150"),
    ] {
        let table = format!("Unit,Slot,{headings}\nReeve,HQ,{reeve}\nWardens,Troops,{wardens}");
        assert_eq!(plain_costs(&table), [100.0, 150.0], "{table}");
    }
}

#[test]
fn a_total_at_the_foot_chooses_between_readings_and_is_held_against_the_cards() {
    let table = |total| {
        format!("Unit,Slot,Models,Points\nReeve,HQ,1,100\nGuard,Elites,5,40\nTotal,,,{total}")
    };
    assert_eq!(plain_costs(&table(300)), [100.0, 200.0]);
    assert_eq!(plain_costs(&table(140)), [100.0, 40.0]);
    assert_eq!(
        imported(table(150)).doubts(),
        ["Line 4: The total is given as 150, but the cards add up to 140."]
    );
}

#[test]
fn a_price_too_low_for_a_unit_is_guessed_to_be_for_each_model() {
    let mut roster = roster("Unit,Slot,Models,Points\nWardens,Troops,10,15\nGuard,Elites,5,40");
    assert_eq!((costs(&roster), roster.guesses.len()), (vec![150.0, 200.0], 2));
    roster.settle(1, 1).unwrap();
    assert_eq!(costs(&roster), [150.0, 40.0]);
}

#[test]
fn a_total_below_the_price_of_its_models_is_a_guess() {
    let mut roster = roster("Unit,Slot,Models,Each,Total\nGuard,Elites,5,40,150");
    assert_eq!(costs(&roster), [150.0]);
    roster.settle(0, 1).unwrap();
    assert_eq!(costs(&roster), [200.0]);
}

#[test]
fn a_quantity_is_of_units_beside_a_count_of_models_and_a_small_one_alone_is_a_guess() {
    let both = roster(
        "Unit,Slot,Qty,Models,Points\nWardens,Troops,2,10,150\nSpare,HQ,0,1,90\nTotal,,,,300",
    );
    assert_eq!(cards(&both), ["Wardens | troops | 150"; 2]);
    assert_eq!(models(&both.cards[1].units[0]), ["10x Wardens"]);

    let mut alone = roster("Unit,Slot,Qty,Each\nMule,Heavy Support,2,50");
    assert_eq!(cards(&alone), ["Mule | heavy_support | 100"]);
    alone.settle(0, 1).unwrap();
    assert_eq!(cards(&alone), ["Mule | heavy_support | 50"; 2]);
}

#[test]
fn a_column_that_numbers_the_rows_counts_nothing() {
    let roster = roster("#,Unit,Slot,Points\n1,Reeve,HQ,100\n2,Wardens,Troops,150");
    assert!(roster.guesses.is_empty() && roster.cards.iter().all(|card| card.units.is_empty()));
}

#[test]
fn troops_and_vehicles_share_a_table_of_stat_lines() {
    let roster = roster(
        "Unit,Type,Slot,Models,WS,BS,S,T,W,I,A,Ld,Sv,F,S,R,HP,Special rules,Pts\n\
         Wardens,Infantry,Troops,10,4,4,3.0,4,1,4,1,8,3,-,-,-,-,\"Scouts, Hatred (rats, mice)\",170\n\
         Mule,Tank,Heavy,1,-,4,-,-,-,-,-,-,-,12,11,10,3,,90",
    );
    let [wardens, mule] = [0, 1].map(|card| &roster.cards[card].units[0]);
    assert_eq!(wardens.models[0].stats.to_string(), "WS4 BS4 S3 T4 W1 I4 A1 Ld8 Sv3+");
    assert_eq!(mule.models[0].stats.to_string(), "BS4 Front12 Side11 Rear10 HP3");
    assert_eq!((wardens.models[0].count, &*mule.models[0].kind), (10, "Tank"));
    assert!(roster.cards[0].scouts && wardens.rules.len() == 2 && roster.questions().is_empty());
}

#[test]
fn a_unit_may_have_a_row_for_each_kind_of_model() {
    for name in ["", "Wardens"] {
        let roster = roster(format!(
            "Unit,Slot,Model,Models,Each\nWardens,Troops,Sergeant,1,25\n{name},,Warden,9,15\n\
             Wardens,Troops,Sergeant,1,25"
        ));
        assert_eq!(cards(&roster), ["Wardens | troops | 160", "Wardens | troops | 25"]);
        assert_eq!(models(&roster.cards[0].units[0]), ["1x Sergeant", "9x Warden"]);
    }
}

#[test]
fn a_stat_line_with_no_slot_or_cost_is_guessed_to_be_part_of_the_unit_above() {
    let mut roster = roster("Unit,Slot,WS,BS,S,Pts\nWardens,Troops,4,4,4,170\nSergeant,,5,4,4,");
    assert_eq!(models(&roster.cards[0].units[0]), ["1x Wardens", "1x Sergeant"]);
    roster.settle(0, 1).unwrap();
    assert_eq!(cards(&roster), ["Wardens | troops | 170", "Sergeant | unknown | ?"]);
    assert_eq!(models(&roster.cards[0].units[0]), ["1x Wardens"]);
}

#[test]
fn a_table_with_movement_and_the_slots_of_2nd_edition_is_of_that_edition() {
    let table = "Unit,Slot,Quality,Models,M,WS,BS,S,T,W,I,A,Ld,Pts\nLevy,Squads,Soldier,5,4,3,3,3,3,1,3,1,7,50";
    let roster = roster(table);
    assert!(roster.is_second_edition() && roster.questions().is_empty());
}

#[test]
fn blanks_below_a_merged_slot_or_force_take_its_value_and_say_so() {
    let read = imported(
        "Force,Slot,Unit,Points\nMain,HQ,Reeve,125\n,Troops,Wardens,170\n,,Pickets,80\n\
         Aux,Heavy Support,Ballista,120\n,,Mule,50",
    );
    let wanted = [
        "Reeve | hq | 125",
        "Wardens | troops | 170",
        "Pickets | troops | 80",
        "Ballista | heavy_support | 120 | aux",
        "Mule | heavy_support | 50 | aux",
    ];
    assert_eq!((cards(&read.roster), read.doubts()), (wanted.map(String::from).into(), vec![]));
    assert_eq!(read.roster.reading[3].read_as, "Troops, as the row above");
}

#[test]
fn a_blank_slot_after_the_name_is_a_guess_and_a_blank_force_is_main() {
    let mut roster = roster("Unit,Slot,Points,Force\nWardens,Troops,170,aux\nPickets,,80,");
    assert_eq!(cards(&roster)[1], "Pickets | troops | 80");
    roster.settle(0, 1).unwrap();
    assert_eq!(cards(&roster)[1], "Pickets | hq | 80");
}

#[test]
fn every_row_is_shown_with_what_was_made_of_it() {
    let read = imported(
        "My army\nUnit,Models,Each,Painted\nTroops,,,\nWardens,10,15,yes\nGuards,many,20,\nTotal,,,\nBring dice",
    );
    let reading = read.roster.reading.iter().map(|it| (it.line.unwrap(), &*it.read_as, it.card));
    let wanted = [
        (1, "Title", None),
        (2, "Headings. Left out: Painted", None),
        (3, "Heading", None),
        (4, "10 × 15", Some(0)),
        (5, "", Some(1)),
        (6, "Total", None),
        (7, "Left out", None),
    ];
    assert_eq!(reading.collect::<Vec<_>>(), wanted);
    assert!(
        read.doubts()
            .contains(&"Line 5: Guards: \"many\" is not a count, so it was left out.".into())
    );
}

#[test]
fn an_unclosed_quote_is_an_error_with_its_line() {
    let head = "name,category,points,notes\nReeve,HQ,90,\n";
    for rest in [
        "Orlo,HQ,135,\"Old Faithful\nWardens,Troops,150,\n",
        "Orlo,HQ,135,\"Old Faithful\nWardens,Troops,150,\"Rifles, bombs\"\n",
        "Orlo,HQ,135,\"Old Faithful\nWardens,Troops,150,range 24\"\n",
        "\"Lucky Orlo,HQ,135,",
    ] {
        let said = rejection(format!("{head}{rest}"));
        assert!(said.starts_with("Line 3: A quote") && said.lines().count() == 1, "{rest}: {said}");
    }
    assert!(rejection(format!("\"My army\n{head}")).starts_with("Line 1: A quote"));

    let closed = roster(format!(
        "{head}\"Lucky\" Orlo,HQ,135,\"A sabre,\nand a \"\"big\"\" hat\"\nMule,HS,5,12\" gun"
    ));
    assert_eq!(closed.cards[1].notes, "A sabre,\nand a \"big\" hat");
    assert_eq!(closed.cards[2].points, Some(Points::whole(5)));
}
