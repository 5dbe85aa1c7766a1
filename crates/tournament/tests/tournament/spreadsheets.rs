//! Results as spreadsheets save them.

use army::Points;
use dice::Seat;
use proptest::prelude::*;
use tournament::{
    Ledger, Pairing, Player, PlayerId, Report, Round, Score, Source, name,
    spreadsheet::{read, write},
};

use crate::ledger;

const HEADER: &str = "round,player1,player2,vp1,vp2\n";

fn refusal(rows: &str) -> String {
    read(format!("{HEADER}{rows}").as_bytes()).unwrap_err().to_string()
}

#[test]
fn every_way_of_saving_gives_the_same_ledger() {
    let plain = ledger("1,Zoë,Bo,1200,7.5 1,Cy,Di,3,3 1,Ed");
    let utf16 = "\u{feff}round\tplayer1\tplayer2\tvp1\tvp2\r\n1\tZoë\tBo\t1200\t7.5\r\n1\tCy\tDi\t3\t3\r\n1\tEd\r\n";
    let files: [&[u8]; 5] = [
        b"Club night;;;;\r\n\r\nRound;Player 1;VP 1;Player 2;VP 2\r\n1;Zo\xeb;1.200;Bo;7,5\r\n1;Cy;3;Di;3\r\n1;Ed;;;\r\n;;;;\r\n",
        "round,player1,player2,vp1,vp2\nRound 1, Zoe\u{308} ,Bo,\"1,200\",7.5\n,Cy,Di,3.0,3\nR1,Ed,BYE,0,0\n".as_bytes(),
        "1,Zoë,Bo,1200,7.5\n1,Cy,Di,3,3\n1,Ed,,,\n".as_bytes(),
        "vp2,vp1,player2,player1,round,notes\n7.5,1200,Bo,Zoë,1,close\n3,3,Di,Cy,1\n-,-,-,Ed,1\n".as_bytes(),
        &utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    ];
    for file in files {
        assert_eq!(read(file).unwrap().ledger, plain, "{}", String::from_utf8_lossy(file));
    }
}

#[test]
fn two_players_with_one_name_are_refused() {
    assert_eq!(
        refusal("0,Ann\n0,Bo\n0,ANN"),
        "Line 4: ANN is entered on line 2 too. Two players can't have one name: add an initial."
    );
}

#[test]
fn a_name_in_full_width_letters_is_the_same_name() {
    assert_eq!(ledger("1,Ann,Bo,1,0 2,Ａｎｎ,Bo,1,0").players.len(), 2);
}

#[test]
fn a_player_twice_in_a_round_is_refused() {
    assert!(
        refusal("1,Ann,Bo,1,0\n1,Cy,ann,1,0")
            .starts_with("Line 3: Ann is in round 1 twice, here and on line 2.")
    );
    assert!(
        refusal("1,Ann,Ann,1,0").starts_with("Line 2: Ann is in round 1 twice, on both sides.")
    );
}

#[test]
fn a_result_for_someone_who_is_not_on_the_roll_is_refused() {
    assert_eq!(
        refusal("0,Ann\n0,Boris\n1,Ann,Borsi,1,0"),
        "Line 4: Nobody called Borsi has entered. Did you mean Boris? A new player needs a row in round 0."
    );
}

#[test]
fn without_a_roll_a_new_name_is_a_late_entry_with_a_warning() {
    let rows = "1,Ann,Boris,1,0\n0,Cy\n2,Cy,Borsi,1,0";
    let warnings = read(format!("{HEADER}{rows}").as_bytes()).unwrap().warnings;
    assert_eq!(
        warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["Line 4: Borsi is new in round 2, and was taken for a late entry. Did you mean Boris?"]
    );
}

#[test]
fn every_faulty_row_is_named_at_once() {
    let said = refusal(
        "one,Ann,Bo,1,0\n1,Cy,Di,lots,0\n1,Ed,Flo,4,\n1,Gus,,4,2\n0,Hal,Ida\n500,Jo\n1,Kit, Jr,Lu,1,0",
    );
    let wanted = [
        "Line 2: \"one\" is not a round",
        "Line 3: Under vp1, \"lots\" is not a number",
        "Line 4: Give both players' VP",
        "Line 5: Gus's opponent has 2 VP and no name",
        "Line 6: Round 0 only enters",
        "Line 7: An event has at most 99 rounds",
        "Line 8: This row has more cells",
    ];
    assert_eq!(said.lines().count(), wanted.len(), "{said}");
    assert!(said.lines().zip(wanted).all(|(line, start)| line.starts_with(start)), "{said}");
}

#[test]
fn a_missing_column_is_named() {
    let said = read(b"round,player1,player2,vp1\n1,Ann,Bo,3").unwrap_err().to_string();
    assert!(said.starts_with("Line 1: No column is headed \"vp2\"."), "{said}");
}

#[test]
fn a_name_that_starts_like_a_formula_is_written_as_text() {
    let played = ledger("1,=SUM(A1),+Bo,3,1 1,-Cy,@Di,1,3");
    let entries = "0,'=SUM(A1),,,\n0,'+Bo,,,\n0,'-Cy,,,\n0,'@Di,,,\n";
    assert_eq!(write(&played), format!("{HEADER}{entries}1,'=SUM(A1),'+Bo,3,1\n1,'-Cy,'@Di,1,3\n"));
    assert_eq!(read(write(&played).as_bytes()).unwrap().ledger, played);
}

#[test]
fn clubs_penalties_drops_and_open_games_are_written_and_read_back() {
    let played = ledger("0,Ann,,,,,Owls,2 0,Bo,,,,,,,yes 0,Cy 1,Ann,Bo,9,2,Bo 1,Cy 2,Ann,Cy");
    assert_eq!(read(write(&played).as_bytes()).unwrap().ledger, played);
}

fn awkward_name() -> impl Strategy<Value = String> {
    let name =
        prop_oneof!["[-=+@'\" ,;|aé日1]{1,6}", "bye|BYE|-|draw|n/a|sep=;|player1", "\\PC{1,8}"];
    name.prop_map(|name| name::tidy(&name)).prop_filter("blank", |name| !name.is_empty())
}

proptest! {
    #[test]
    fn any_names_read_back_unchanged(names in [awkward_name(), awkward_name(), awkward_name()], winner in 0..3_u8) {
        let mut played = Ledger::default();
        for (id, name) in (1..).map(PlayerId).zip(names) {
            prop_assume!(played.find(&name).is_none());
            played.players.insert(id, Player::named(name));
        }
        let mut round = Round::from(Pairing { tables: vec![[1, 2].map(PlayerId)], byes: vec![PlayerId(3)] });
        let score = Score { vp: [Points::whole(5), Points::ZERO], winner: (winner < 2).then_some(Seat(winner)), conceded: false };
        round.tables[0].report = Some(Report { score, by: Source::Organiser });
        played.rounds.push(round);
        prop_assert_eq!(read(write(&played).as_bytes()).map(|read| read.ledger), Ok(played));
    }

    #[test]
    fn whatever_is_read_can_be_paired(rows in "([0-3]?,[A-Ea-]?,[A-E]?,[-0-9.]{0,2},[0-9]?\n){0,6}") {
        if let Ok(read) = read(format!("{HEADER}{rows}").as_bytes()) {
            let pairing = read.ledger.pair(&mut dice::Seeded::new(1));
            prop_assert_eq!(read.ledger.faults(&pairing), Vec::<String>::new());
        }
    }
}
