//! Files to save or print.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use dice::Seat;
use game::{Chronicle, Game, WholeGame};
use host::Host;
use itertools::Itertools;
use print::{Pdf, ReportFormat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Fault;

pub(crate) const HTML: &str = "text/html; charset=utf-8";
/// A report has its styles within it, and no script.
const REPORT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox";

/// A file for the browser to save, named after `title` as far as a header safely can.
pub(crate) fn attachment(
    title: &str,
    extension: &str,
    kind: &str,
    body: impl IntoResponse,
) -> Response {
    named("attachment", title, extension, kind, body)
}

pub(crate) fn pdf(title: &str, pdf: Pdf) -> Response {
    named("inline", title, "pdf", "application/pdf", pdf.bytes)
}

pub(crate) fn report(chronicle: &Chronicle, format: &str) -> Result<Response, Fault> {
    let format: ReportFormat = format.parse().map_err(|error| Fault::refused([error]))?;
    // Browsers show plain text, ready to copy, where they would download Markdown.
    let kind = if format == ReportFormat::Html { HTML } else { "text/plain; charset=utf-8" };
    let text = print::report(chronicle, format);
    let report = named("inline", "battle report", format.key(), kind, text);
    Ok(([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], report).into_response())
}

/// What a game file is to hold, from a query.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct Export {
    /// Every secret too, so that the game can be played on. Each seat must have released its own.
    #[serde(default)]
    whole: bool,
}

#[derive(Serialize)]
struct GameFile {
    #[serde(flatten)]
    chronicle: Chronicle,
    #[serde(skip_serializing_if = "Option::is_none")]
    whole: Option<WholeGame>,
}

pub(crate) fn game_file(
    host: &Host,
    id: &str,
    viewer: Option<Seat>,
    is_seated: bool,
    wanted: Export,
) -> Result<Response, Fault> {
    let whole = || {
        is_seated
            .then_some(())
            .ok_or(host::Error::Forbidden("Only its players may save a whole game."))?;
        let reason = "Each player must first agree to save the game with their secrets.";
        host.read(id, Game::whole)?.ok_or_else(|| Fault::new(StatusCode::CONFLICT, reason))
    };
    let file = GameFile {
        chronicle: host.chronicle(id, viewer)?,
        whole: wanted.whole.then(whole).transpose()?,
    };
    let names = file.chronicle.players.iter().map(|player| &player.name).join(" v ");
    Ok(attachment(&names, "sandtable.json", "application/json", axum::Json(&file)))
}

fn named(
    disposition: &str,
    title: &str,
    extension: &str,
    kind: &str,
    body: impl IntoResponse,
) -> Response {
    let mut words =
        title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.join("-").to_lowercase().chars().take(60).collect();
    let stem = if stem.is_empty() { "sandtable" } else { &stem };
    let disposition = format!("{disposition}; filename=\"{stem}.{extension}\"");
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], body)
        .into_response()
}
