//! CSV, as spreadsheets save it and as we write it.

use crate::common::{cards, imported, rejection, roster};
use army::{Card, Category, Points, Roster};

const CLEAN: &str = "name,category,points,force,scouts
Capitán Orlo,HQ,135,main,
Siege Train,Heavy Support,1200,main,
Pathfinders,Fast Attack,96,auxiliary,yes
";

const CARDS: [&str; 3] = [
    "Capitán Orlo | hq | 135",
    "Siege Train | heavy_support | 1200",
    "Pathfinders | fast_attack | 96 | aux | scouts",
];

#[test]
fn any_separator_will_do() {
    for separator in [",", ";", "\t", "|", ", "] {
        assert_eq!(cards(&roster(CLEAN.replace(',', separator))), CARDS);
    }
    assert_eq!(cards(&roster(format!("sep=;\n{}", CLEAN.replace(',', ";")))), CARDS);
}

#[test]
fn unicode_is_read_without_a_word() {
    let marked = format!("\u{feff}{CLEAN}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let old_mac = CLEAN.replace('\n', "\r").into_bytes();
    for file in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into(), old_mac] {
        let read = imported(file);
        assert_eq!((cards(&read.roster), read.warnings), (CARDS.map(String::from).into(), vec![]));
    }
    let unmarked: Vec<_> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(rejection(unmarked).contains("UTF-8"));
}

#[test]
fn a_code_page_is_guessed_and_the_player_is_told() {
    let western = imported(encoding_rs::WINDOWS_1252.encode(CLEAN).0);
    assert_eq!(cards(&western.roster), CARDS);
    let said = western.warnings[0].to_string();
    assert!(
        said.starts_with("Line 2: ") && said.contains("guessed") && said.contains("\"Capitán\"")
    );
    let russian = encoding_rs::WINDOWS_1251.encode("name;category;points\nКапитан Орлов;HQ;135").0;
    assert_eq!(cards(&roster(russian)), ["Капитан Орлов | hq | 135"]);
}

#[test]
fn titles_totals_blank_rows_and_loose_spellings_read_as_a_clean_file_does() {
    let read = imported(
        "My army,,,,\n,,,,\nScouts?,Pts,Slot,Force,Unit Name\nFALSE,135 pts,hq,Main,Capitán Orlo\n\n\
         ,\"1,200\",HS,,  Siege Train\n,\"1,335\",,,Main total\nTRUE,96.0,fast attack,Aux,Pathfinders\n,1431,,,\n",
    );
    assert_eq!(cards(&read.roster), CARDS);
    assert_eq!(read.warnings, []);
}

#[test]
fn the_headings_may_be_left_out() {
    assert_eq!(cards(&roster(CLEAN.split_once('\n').unwrap().1)), CARDS);
}

#[test]
fn a_row_that_only_names_a_slot_or_force_heads_the_rows_below() {
    let roster = roster("Unit,Cost\nHQ,\nMarshal,100\nAuxiliaries,\nTroops,\nWardens,75");
    assert_eq!(cards(&roster), ["Marshal | hq | 100", "Wardens | troops | 75 | aux"]);
}

#[test]
fn a_unit_whose_notes_mention_a_total_is_still_a_card() {
    let roster = roster("Unit,Cost,Notes\nTroops,,\nWardens,75,10 models in total\n,75,total");
    assert_eq!(cards(&roster), ["Wardens | troops | 75"]);
}

#[test]
fn a_blank_cost_or_slot_is_a_question_and_stats_are_not() {
    let roster = roster(
        "name,category,points\nMarshal,HQ,\nReeve,HQ,90\nWardens,,75\nTotal Recall,Elites,50",
    );
    assert_eq!(
        cards(&roster),
        [
            "Marshal | hq | ?",
            "Reeve | hq | 90",
            "Wardens | unknown | 75",
            "Total Recall | elites | 50"
        ]
    );
    assert_eq!(roster.questions().len(), 2);
}

#[test]
fn every_bad_cell_is_reported_at_once_with_its_line() {
    let problems = rejection(
        "name,category,points,force,scouts\nA,HQ,lots,main,\n\nB,Troops,-5,side,maybe\n,Troops,5,,\nC,Troops,1,200,main,yes",
    );
    let lines: Vec<_> = problems.lines().collect();
    let expected = [
        ("Line 2", "lots"),
        ("Line 4", "side"),
        ("Line 4", "maybe"),
        ("Line 4", "-5"),
        ("Line 5", "no name"),
        ("Line 6", "more cells"),
    ];
    for (problem, (line, cause)) in lines.iter().zip(expected) {
        assert!(problem.starts_with(line) && problem.contains(cause), "{problems}");
    }
    assert!(lines.len() >= expected.len());
}

#[test]
fn a_misspelt_heading_is_refused_and_a_misspelt_slot_is_mended_with_a_warning() {
    assert!(rejection("name,category,pionts\nA,HQ,5").contains("Did you mean \"points\"?"));
    let read = imported("name,category,points\nGuns,Heavy Suport,90");
    assert_eq!(read.roster.cards[0].category, Category::HeavySupport);
    assert_eq!(read.warnings[0].line, Some(2));
}

#[test]
fn a_name_like_a_formula_is_written_as_text_and_reads_back_unchanged() {
    let card = |name: &str| Card {
        name: name.into(),
        category: Category::Troops,
        points: Some(Points::whole(5)),
        ..Card::default()
    };
    let names = [
        "=1+1",
        "+Elan",
        "-Ghosts",
        "@Home",
        "'=quoted",
        "'Ard Lads",
        "=\"x\"",
        "Smith, \"Jo\"; Zoë",
        "Total",
    ];
    let ours = Roster { cards: names.map(card).into(), ..Roster::default() };
    let csv = import::to_csv(&ours);
    assert!(
        csv.lines().all(|line| !line.trim_start_matches('"').starts_with(['=', '+', '-', '@']))
    );
    assert_eq!(roster(csv), ours);
}

#[test]
fn a_sample_keeps_its_cards_through_csv() {
    for sample in import::samples() {
        assert_eq!(cards(&roster(import::to_csv(&sample.roster))), cards(&sample.roster));
    }
}

#[test]
fn a_list_that_is_named_after_its_file_loses_only_the_extensions() {
    for file in ["St.Ives.csv", "St.Ives.CSV.txt", "St.Ives.dat"] {
        assert_eq!(import::read(CLEAN.as_bytes(), Some(file)).unwrap().roster.name, "St.Ives");
    }
}
