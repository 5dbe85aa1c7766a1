//! Results as other tools lay them out.

use tournament::{
    Ledger, Penalty, PlayerId, Scoring, TieBreak,
    spreadsheet::{read, write},
};

use crate::ledger;

fn clean(file: impl AsRef<[u8]>) -> Ledger {
    let read = read(file.as_ref()).unwrap();
    assert_eq!(read.warnings, [], "{}", String::from_utf8_lossy(file.as_ref()));
    read.ledger
}

/// Our own rows for every game and bye. Players are numbered as they are met, so theirs are left out.
fn games(ledger: &Ledger) -> Vec<String> {
    write(ledger).lines().filter(|row| !row.starts_with('0')).map(String::from).collect()
}

fn refusal(file: &str) -> String {
    read(file.as_bytes()).unwrap_err().to_string()
}

#[test]
fn every_layout_with_scores_gives_the_same_ledger() {
    let plain = ledger("1,Ann,Bo,12,8 1,Cy 2,Cy,Ann,5,5 2,Bo");
    for file in [
        "Round,Table,Player 1,P1 Faction,P1 Score,Player 2,P2 Faction,P2 Score\n\
         1,1,Ann,Owls,12,Bo,Rats,8\n1,2,Cy,Owls,,BYE,,\n2,1,Cy,Owls,5,Ann,Owls,5\n2,2,Bo,Rats,,,,",
        "Round #,Player A Name,Player A Points,Player A VP,Player B Name,Player B Points,Player B VP\n\
         1,Ann,3,12,Bo,0,8\n1,Cy\n2,Cy,1,5,Ann,1,5\n2,Bo",
        "Rd,Home,Away,Home score,Away score\n1,Ann,Bo,12,8\n1,Cy\n2,Cy,Ann,5,5\n2,Bo",
        "Round,Player,Score,Player,Score\n1,Ann,12,Bo,8\n1,Cy\n2,Cy,5,Ann,5\n2,Bo",
        "Round,Player 1,,Player 2,\n,Name,Score,Name,Score\n1,Ann,12,Bo,8\n1,Cy\n2,Cy,5,Ann,5\n2,Bo",
        "Round,Player 1,Player 2,Score\n1,Ann,Bo,12-8\n1,Cy\n2,Cy,Ann,5 : 5\n2,Bo",
        "Round,Player 1,Player 2,Result\n1,Ann,Bo,12–8\n1,Cy,,bye\n2,Cy,Ann,5-5\n2,Bo",
        "Round 1\nPlayer 1,Player 2,VP 1,VP 2\nAnn,Bo,12,8\nCy,bye\nRound 2: Cleanse\nCy,Ann,5,5\nBo,bye",
        "Round,Player,Score,Opponent,Opponent Score\n\
         1,Ann,12,Bo,8\n1,Bo,8,Ann,12\n1,Cy\n2,Cy,5,Ann,5\n2,Bo\n2,Ann,5,Cy,5",
        "Player,Round,Opponent,Result,VP\n\
         Ann,1,Bo,W,12\nCy,1,Bye,W,\nCy,2,Ann,D,5\nAnn,2,Cy,D,5\nBo,1,Ann,L,8\nBo,2,-,,",
        "Round,Table,Player,Score\n1,1,Ann,12\n,,Bo,8\n,bye,Cy,\n2,Table 1,Cy,5\n2,2,Bo,\n2,1,Ann,5",
    ] {
        assert_eq!(games(&clean(file)), games(&plain), "{file}");
    }
}

#[test]
fn a_winner_alone_is_a_result() {
    let plain = ledger("1,Ann,Bo,,,Bo 1,Cy,Di,,,Cy 1,Ed,Flo,,,draw 1,Gus,Hal");
    for (heading, [second, first, drawn]) in [
        ("Winner", ["bo", "Cy", "Tie"]),
        ("Winner", ["2", "Player 1", "draw"]),
        ("Result", ["Loss", "W", "D"]),
        ("Result", ["0-1", "1-0", "½-½"]),
        ("Outcome", ["Bo wins", "Cy", "Draw"]),
    ] {
        let rows = format!("1,Ann,Bo,{second}\n1,Cy,Di,{first}\n1,Ed,Flo,{drawn}\n1,Gus,Hal,");
        assert_eq!(clean(format!("Round,Player 1,Player 2,{heading}\n{rows}")), plain, "{rows}");
    }
    assert_eq!(clean("Round,Winner,Loser\n1,Ann,Bo"), ledger("1,Ann,Bo,,,Ann"));
    assert_eq!(clean(write(&plain)), plain);
    assert!(refusal("Round,P1,P2,Result\n1,Ann,Bo,1").starts_with("Line 2: The result is \"1\"."));
    assert!(refusal("Round,P1,P2\n1,Ann,Bo").contains("with vp1 and vp2 or a winner"));
}

#[test]
fn a_name_may_be_in_two_columns_and_a_players_own_row_may_drop_them() {
    let read = clean(
        "Round,Table,First name,Last name,VP,Club,Dropped\n1,1,Ann,Lee,3,Owls,\n1,1,Ann,Roe,1,,yes",
    );
    let players = read.players.values().map(|it| (&*it.name, &*it.club, it.dropped));
    assert_eq!(players.collect::<Vec<_>>(), [("Ann Lee", "Owls", false), ("Ann Roe", "", true)]);
}

#[test]
fn the_two_rows_of_a_game_must_agree() {
    let mirrored = "Round,Player,Score,Opponent,Opponent Score\n1,Ann,12,Bo,8\n";
    assert_eq!(
        refusal(&format!("{mirrored}1,Bo,9,Ann,12")),
        "Line 3: This row and line 2 give different results for Ann against Bo."
    );
    assert!(refusal(&format!("{mirrored}1,Bo,8,Cy,12")).contains("Bo is in round 1 twice"));
    assert!(refusal("Round,Player,Opponent,Result\n1,Ann,Bo,W\n1,Bo,Ann,W").contains("different"));
    assert!(refusal("Round,Player,Opponent,VP\n1,Ann,Bo,3").starts_with("Line 2: Give both"));
    assert!(
        refusal("Round,Table,Player,VP\n1,1,Ann,3\n1,1,Bo,2\n1,1,Cy,1")
            .starts_with("Line 4: Cy is a third player")
    );
}

/// The fixture was written by XlsxWriter.
#[test]
fn a_workbook_may_have_a_sheet_for_each_round() {
    let read = read(include_bytes!("../fixtures/league.xlsx")).unwrap();
    assert_eq!(read.ledger, ledger("1,Ann,Bo,12,8 1,Cy,Di,3,17 2,Ann,Di,9,6 2,Bo,Cy,7.5,7.5"));
    assert!(read.warnings[0].message.ends_with("left out: Standings."));
}

#[test]
fn an_unclosed_quote_is_an_error_and_drops_no_rows() {
    let file =
        "round,player1,player2,vp1,vp2,notes\n1,A,B,3,2,\n2,A,D,5,1,\"late start\n2,B,C,9,2,\n";
    assert!(refusal(file).starts_with("Line 3: A quote"));
}

#[test]
fn those_who_missed_the_last_round_are_named_unless_they_have_dropped_out() {
    let played = ledger("0,Flo,,,,,,,yes 1,Ann,Bo,1,0 1,Cy,Di,1,0 1,Ed,Flo,1,0 2,Ann,Cy 2,Ed");
    assert!(
        played.absences().unwrap().starts_with("Missed round 2, and paired all the same: Bo, Di.")
    );
    assert_eq!(ledger("1,Ann,Bo,1,0 1,Cy").absences(), None);
    assert_eq!(ledger("0,Ann 0,Bo").absences(), None);
}

#[test]
fn our_own_file_keeps_the_scoring_and_every_penalty() {
    let mut played = ledger("0,Ann 0,Bo 0,Cy 1,Ann,Bo,4,4 1,Cy");
    played.scoring = Scoring { win: 5, draw: 2, bye: 4, first_tie_break: TieBreak::Vp };
    let penalty = |points, reason: &str| Penalty { points, reason: reason.into() };
    played.players.get_mut(&PlayerId(2)).unwrap().penalties =
        vec![penalty(200, "Late"), penalty(100, "=Later")];
    let again = clean(write(&played));
    assert_eq!((again.scoring, again.standings()), (played.scoring, played.standings()));
    assert_eq!(again.players[&PlayerId(2)].penalties[0].reason, "Late; =Later");

    let file = |scoring| format!("round,player1,player2,vp1,vp2,scoring\n0,Ann,,,,{scoring}");
    assert_eq!(clean(file("Win: 2")).scoring, Scoring { win: 2, ..Scoring::default() });
    assert!(refusal(&file("win lots")).starts_with("Line 2: The scoring is"));
    assert!(refusal(&file("win 1")).contains("more than a draw"));
}

#[test]
fn a_penalty_on_the_row_of_a_game_is_not_left_out_in_silence() {
    let read = read(b"round,player1,player2,vp1,vp2,penalty\n1,Ann,Bo,3,1,2").unwrap();
    assert!(read.warnings[0].to_string().starts_with("Line 2: A penalty"));
}

#[test]
fn a_draw_is_one_however_the_table_marks_it() {
    let plain = ledger("1,Ann,Bo,700,650,draw 1,Cy,Di,900,100");
    for file in [
        "Round,Player 1,Player 2,P1 Points,P2 Points,P1 VP,P2 VP\n1,Ann,Bo,1,1,700,650\n1,Cy,Di,3,0,900,100",
        "Round,Winner,VP,Loser,VP,Draw\n1,Ann,700,Bo,650,yes\n1,Cy,900,Di,100,",
        "Round,Player,Opponent,Win,Loss,Draw,VP\n\
         1,Ann,Bo,0,0,1,700\n1,Bo,Ann,0,0,1,650\n1,Cy,Di,1,0,0,900\n1,Di,Cy,0,1,0,100",
        "Game,Player,VP,Player,VP,Result\n1,Ann,700,Bo,650,Draw\n1,Cy,900,Di,100,Major Victory",
        "Runde;Spieler 1;Spieler 2;Punkte 1;Punkte 2;Sieger\n1;Ann;Bo;700;650;draw\n1;Cy;Di;900;100;Cy won easily",
    ] {
        assert_eq!(games(&clean(file)), games(&plain), "{file}");
    }
}

#[test]
fn a_result_that_may_not_be_what_was_meant_draws_a_warning() {
    for (file, warning) in [
        ("Round,Winner,Score,Loser,Score\n1,Cy,10,Di,10", "Cy was taken as the winner"),
        ("Round,Table,Player,Score\n1,2,Cy,3\n1,3,Di,17", "each alone at a table"),
        ("Round,P1,P2,VP1,VP2\n1,Ann,Bo,0,0\n1,Cy,Di,0,0", "Every game of round 1 is 0-0"),
    ] {
        let warnings = read(file.as_bytes()).unwrap().warnings;
        assert!(warnings.iter().any(|it| it.to_string().contains(warning)), "{warnings:?}");
    }
}
