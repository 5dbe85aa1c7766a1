//! A tournament's PDFs and its spreadsheet, for the pages and the API alike.

use axum::response::Response;
use host::Host;
use print::{CardLayout, CardOptions, Paper, RoundDetails};
use schemars::JsonSchema;
use serde::Deserialize;
use tournament::{Role, spreadsheet};

use crate::{Fault, download};

/// Which round to print, and on what, from a query.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct PrintQuery {
    /// Unless given, the latest.
    round: Option<usize>,
    /// `a4` or `letter`.
    #[serde(default)]
    #[schemars(with = "String")]
    paper: Paper,
    /// For cards: `duplex` or `fold-over`.
    #[serde(default)]
    #[schemars(with = "String")]
    layout: CardLayout,
}

/// One file, by its name. It is made from a copy, so that the tournament goes on meanwhile.
pub(crate) fn file(
    host: &Host,
    id: &str,
    role: Role,
    name: &str,
    PrintQuery { round, paper, layout }: PrintQuery,
) -> Result<Response, Fault> {
    if name == "cards.pdf" {
        return cards(host, id, role, CardOptions { paper, layout });
    }
    let (event, ledger, number, brief) = host.tournament(id, role, |view| {
        let number = round.unwrap_or(view.ledger.rounds.len());
        let brief = view.brief(number).map(|it| it.text(&view.terms.house)).unwrap_or_default();
        (view.settings.name.clone(), view.ledger.clone(), number, brief)
    })?;
    let details = || {
        let round = ledger.round(number).ok_or(Fault::refused(["That round has not begun."]))?;
        Ok::<_, Fault>(RoundDetails {
            event: &event,
            ledger: &ledger,
            number,
            round,
            brief: &brief,
        })
    };
    let pdf = |what: &str, pdf| download::pdf(&format!("{what} {event}"), pdf);
    Ok(match name {
        "pairings.pdf" => {
            pdf(&format!("round {number}"), print::pairings_sheet(details()?, paper)?)
        }
        "slips.pdf" => pdf(&format!("slips {number}"), print::result_slips(details()?, paper)?),
        "standings.pdf" => pdf("standings", print::standings_sheet(&event, &ledger, paper)?),
        "results.csv" => {
            let text = spreadsheet::write(&ledger);
            download::attachment("results", "csv", "text/csv; charset=utf-8", text)
        }
        _ => return Err(Fault::not_found()),
    })
}

/// The cards of every list that this person may read.
fn cards(host: &Host, id: &str, role: Role, options: CardOptions) -> Result<Response, Fault> {
    if role == Role::Visitor {
        return Err(
            host::Error::Forbidden("Only its owner and the organiser may see a list.").into()
        );
    }
    let rosters = host.tournament(id, role, |view| {
        view.rosters().iter().map(|it| view.terms.house.with_own_words(it)).collect::<Vec<_>>()
    })?;
    if rosters.is_empty() {
        return Err(Fault::refused(["No list has been handed in and opened yet."]));
    }
    Ok(download::pdf("cards", print::cards(&rosters.iter().collect::<Vec<_>>(), options)?))
}
