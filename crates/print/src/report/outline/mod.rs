//! What a report says, in no format yet.
//!
//! Every string in an outline is one line of bounded length, and is still to be escaped.

mod figure;
mod panels;
mod story;
mod teams;

use army::Points;
use dice::Seat;
use game::Chronicle;
use itertools::Itertools;
use rules::Item;

pub(super) use self::figure::{Figure, KeyEntry};
use self::teams::Teams;

pub(super) struct Outline {
    /// Who played.
    pub(super) title: String,
    /// What they played.
    pub(super) subtitle: String,
    /// The result, or how far the game has got.
    pub(super) summary: String,
    pub(super) score: Vec<SideScore>,
    pub(super) parts: Vec<Part>,
    /// Whose knowledge the report holds.
    pub(super) footer: String,
}

/// A side's victory points.
pub(super) struct SideScore {
    pub(super) seat: Seat,
    pub(super) name: String,
    pub(super) vp: Points,
    pub(super) won: bool,
}

pub(super) struct Part {
    pub(super) title: &'static str,
    pub(super) pieces: Vec<Piece>,
}

pub(super) enum Piece {
    /// The title of a chapter.
    Heading(String),
    Passage(Passage),
    /// An aside from the report itself.
    Note(String),
    Verdict(String),
    Map(Box<Figure>),
    Score(Vec<SideScore>),
    /// Side by side, where there is room.
    Panels(Vec<Panel>),
}

/// A paragraph of the story.
pub(super) struct Passage {
    /// Words that open it, with the seat whose turn it is.
    pub(super) lead: Option<(Seat, String)>,
    pub(super) text: String,
}

/// A mission, a force or a side's points.
pub(super) struct Panel {
    pub(super) seat: Option<Seat>,
    pub(super) title: String,
    /// A line under the title. It may be empty.
    pub(super) subtitle: String,
    pub(super) body: Body,
}

pub(super) enum Body {
    Items(Vec<Item>),
    Amounts(Amounts),
}

/// Things with an amount each.
pub(super) struct Amounts {
    /// The headings of the things, their remarks and their amounts.
    pub(super) headings: [&'static str; 3],
    pub(super) entries: Vec<Entry>,
    /// What the sum is called, and the sum.
    pub(super) total: Option<(&'static str, Points)>,
}

/// Its remark and its amount may be empty.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) remark: String,
    pub(super) amount: String,
}

impl Outline {
    pub(super) fn of(chronicle: &Chronicle) -> Self {
        let teams = Teams::of(chronicle);
        let result = if chronicle.result.is_some() { "The result" } else { "The score so far" };
        let parts = [
            ("The briefing", panels::briefing(chronicle, &teams)),
            ("The forces", panels::forces(chronicle, &teams)),
            ("The battle", story::tell(chronicle, &teams)),
            (result, panels::result(chronicle, &teams)),
        ];
        let parts = parts.into_iter().filter(|(_, pieces)| !pieces.is_empty());
        let witness = chronicle.viewer.map_or("a spectator", |seat| teams.name(seat));
        let winners = chronicle.result.as_ref().filter(|verdict| !verdict.draw);
        let side_score = |side| SideScore {
            won: winners.is_some_and(|verdict| verdict.winners.contains(&side)),
            ..teams.side_score(side, teams.awards(chronicle, side).map(|award| award.vp).sum())
        };
        Self {
            title: teams.matchup(),
            subtitle: subtitle(chronicle),
            summary: summary(chronicle),
            score: teams.sides().map(side_score).collect(),
            parts: parts.map(|(title, pieces)| Part { title, pieces }).collect(),
            footer: format!("The battle as {witness} saw it. Refereed with Sandtable."),
        }
    }
}

impl SideScore {
    /// "Ann 5, Bo 4".
    pub(super) fn sentence(scores: &[Self]) -> String {
        scores.iter().map(|side| format!("{} {}", side.name, side.vp)).join(", ")
    }
}

fn subtitle(chronicle: &Chronicle) -> String {
    let mut facts = vec![phrase(&chronicle.title), chronicle.edition.to_string()];
    facts.dedup();
    facts.push(format!("{} points", chronicle.points));
    joined(facts)
}

fn summary(chronicle: &Chronicle) -> String {
    match (&chronicle.result, chronicle.frames.last().and_then(|frame| frame.turn)) {
        (Some(verdict), _) => sentence(&verdict.text),
        (None, Some(turn)) => format!("Unfinished: the battle stands at turn {}.", turn.number),
        (None, None) => "Unfinished: the first turn is still to come.".into(),
    }
}

/// Those of `facts` that are not empty, with dots between.
fn joined(facts: impl IntoIterator<Item = String>) -> String {
    facts.into_iter().filter(|fact| !fact.is_empty()).join(" · ")
}

/// A name or a title, made safe to lay out.
fn phrase(text: &str) -> String {
    one_line(text, 120)
}

/// A sentence or a few, made safe to lay out.
fn sentence(text: &str) -> String {
    one_line(text, 600)
}

/// At most `most` characters on one line, with none that would reorder the text around them.
fn one_line(text: &str, most: usize) -> String {
    let mut letters = text.chars();
    let spaced = |letter: char| if letter.is_control() { ' ' } else { letter };
    let kept = army::plain(&letters.by_ref().take(most).map(spaced).collect::<String>());
    let cut = if letters.next().is_some() { "…" } else { "" };
    kept.split_whitespace().join(" ") + cut
}

/// Says that there were too many of something, if there were.
fn left_out(too_many: bool, what: &str) -> Option<Piece> {
    too_many.then(|| Piece::Note(format!("There are more {what} than a report can hold.")))
}
