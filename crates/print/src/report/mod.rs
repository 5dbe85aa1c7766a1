//! Battle reports: one outline of a game, written out three ways.

mod bbcode;
pub(crate) mod html;
mod markdown;
mod outline;
mod text_map;

use std::str::FromStr;

use game::Chronicle;

use self::outline::Outline;
use crate::UnknownChoice;

/// The story of a game, finished or not, as the chronicle's viewer saw it.
///
/// Nothing in the chronicle is trusted. Its words never become markup, and the report's size is
/// bounded: it says so wherever it leaves out part of a file that is longer than any real game.
pub fn report(chronicle: &Chronicle, format: ReportFormat) -> String {
    let outline = Outline::of(chronicle);
    match format {
        ReportFormat::Html => html::write(&outline),
        ReportFormat::Markdown => markdown::write(&outline),
        ReportFormat::BbCode => bbcode::write(&outline),
    }
}

effects::choices! {
    /// What a report is written in. Its key is also what its files' names end in.
    #[derive(Default)]
    pub enum ReportFormat {
        /// One page, with its styles and maps inline. It runs no script and fetches nothing.
        #[default]
        Html = "html", "Web page";
        /// With tables, and maps as images in `data:` addresses.
        Markdown = "md", "Markdown";
        /// For forums, with maps drawn in characters.
        BbCode = "bbcode", "Forum BBCode";
    }
}

/// Reads a [key](ReportFormat::key) or `markdown`, in any case.
impl FromStr for ReportFormat {
    type Err = UnknownChoice;

    fn from_str(name: &str) -> Result<Self, UnknownChoice> {
        if name.trim().eq_ignore_ascii_case("markdown") {
            return Ok(Self::Markdown);
        }
        UnknownChoice::pick("report format", name, &Self::ALL, Self::key)
    }
}
