use tournament::{Ledger, spreadsheet};

use super::{RoundDetails, pairings, slips, standings};
use crate::{Fit, Paper, Sheet, sheet, testing, text::Fonts};

const LONG: &str = "Wolfgang Maximilian von Wittelsbach-Wamm";

/// Five tables and a bye.
fn ledger() -> Ledger {
    let rows = format!("1,Zed,{LONG},7,2\n1,Cy,Di,3,3\n1,Ed,Flo\n1,Gus,Hal\n1,Ida,Jo\n1,Ann");
    spreadsheet::read(rows.as_bytes()).unwrap().ledger
}

fn details(ledger: &Ledger) -> RoundDetails<'_> {
    RoundDetails {
        event: "Winter Cup",
        ledger,
        number: 1,
        round: &ledger.rounds[0],
        brief: "Recon, Gamma",
    }
}

fn text(sheet: &Sheet) -> String {
    testing::text(
        &sheet::lay_out(&Fonts::load().unwrap(), sheet, Paper::A4, Fit::Flow).pages.concat(),
    )
}

#[test]
fn pairings_are_given_by_table_and_by_name() {
    let text = text(&pairings(details(&ledger())));
    for words in ["Recon, Gamma", "2 Cy Di 3 Ed Flo", "Bye Ann", "Ann Bye Cy 2 Di 2 Ed 3"] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
}

#[test]
fn standings_say_how_far_play_has_got_and_how_they_are_made() {
    let text = text(&standings("Winter Cup", &ledger()));
    for words in [
        "during round 1",
        "1 Zed 1-0-0 3 0.00 +5 2 Ann bye 1-0-0 3",
        "3 for a win",
        "Sandtable's own",
    ] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
}

#[test]
fn each_table_has_a_slip_with_its_names_in_full() {
    let ledger = ledger();
    for paper in Paper::ALL {
        let pages = slips::lay_out(&Fonts::load().unwrap(), details(&ledger), paper);
        let texts: Vec<_> = pages.iter().map(|page| testing::text(page)).collect();
        assert_eq!(
            texts.iter().map(|text| text.matches("Signed").count()).collect::<Vec<_>>(),
            [4, 1]
        );
        assert!(texts[0].replace("- ", "-").contains(LONG), "{}", texts[0]);
        assert!(texts[1].contains("Round 1, table 5") && texts[1].contains("Ida Jo"));
    }
}
