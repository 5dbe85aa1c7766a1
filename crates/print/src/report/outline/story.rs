//! The log, retold in chapters and paragraphs.

use dice::Seat;
use engine::Line;
use game::{Chapter, Chronicle};
use rules::battle::score::{Verdict, Vp};

use super::{Passage, Piece, Teams, figure::Maps, left_out, phrase, sentence};

/// A game can't pass turn 255.
const MOST_CHAPTERS: usize = 260;
const MOST_LINES: usize = 5000;
/// The length in bytes past which a paragraph ends when the subject changes.
const SHORT_PARAGRAPH: usize = 140;
/// The length past which it ends anyway.
const LONG_PARAGRAPH: usize = 420;

/// Each chapter with its passages, its map if that has changed, and the score once there is one.
pub(super) fn tell(chronicle: &Chronicle, teams: &Teams) -> Vec<Piece> {
    let mut chapters = chronicle.chapters();
    let mut too_many = chapters.len() > MOST_CHAPTERS;
    chapters.truncate(MOST_CHAPTERS);
    if let Some(verdict) = &chronicle.result {
        drop_result(&mut chapters, verdict);
    }

    let mut maps = Maps::new(chronicle.seen_from);
    let (mut pieces, mut room, mut fighting) = (Vec::new(), MOST_LINES, false);
    for Chapter { title, mut lines, vp, map } in chapters {
        lines.retain(|line| line.dice.is_none());
        too_many |= lines.len() > room;
        lines.truncate(room);
        room -= lines.len();
        fighting |= lines.iter().any(|line| turn_begun(line, teams).is_some());

        let title = phrase(title);
        let map = map.and_then(|scene| maps.figure(scene, &title, teams));
        let passages = passages(&lines, map.is_some(), teams);
        let quiet = passages.is_empty() && map.is_none();
        pieces.push(Piece::Heading(title));
        pieces.extend(quiet.then(|| Piece::Note("Nothing was recorded.".into())));
        pieces.extend(passages.into_iter().map(Piece::Passage));
        pieces.extend(map.map(|figure| Piece::Map(figure.into())));
        if fighting || vp.iter().any(|vp| *vp != Vp::ZERO) {
            let side_score = |side: Seat| Some(teams.side_score(side, *vp.get(side.index())?));
            pieces.push(Piece::Score(teams.sides().filter_map(side_score).collect()));
        }
    }
    pieces.extend(left_out(too_many, "events"));
    pieces.extend(left_out(maps.is_incomplete(), "maps, or things on them,"));
    pieces
}

/// Drops the verdict and the awards before it, which have a part of their own, and the last
/// chapter if that leaves it empty.
fn drop_result(chapters: &mut Vec<Chapter<'_>>, verdict: &Verdict) {
    let Some(Chapter { lines, map, .. }) = chapters.last_mut() else { return };
    let Some(end) = lines.iter().rposition(|line| line.text == verdict.text) else { return };
    let awards = lines[..end].iter().rev().zip(verdict.awards.iter().rev());
    let told = awards.take_while(|(line, award)| line.text.contains(&award.reason)).count();
    lines.drain(end - told..=end);
    if map.is_none() && lines.iter().all(|line| line.dice.is_some()) {
        chapters.pop();
    }
}

/// Whose turn begins, if that is all that a line says.
fn turn_begun(line: &Line, teams: &Teams) -> Option<Seat> {
    let name = phrase(line.text.strip_suffix("'s turn begins.")?);
    teams.seats().find(|seat| teams.name(*seat) == name)
}

/// A line without the distances from two edges that end it, for a chapter whose map shows them.
fn without_location(text: &str) -> String {
    let is_location = |words: &str| {
        words.starts_with(|letter: char| letter.is_ascii_digit())
            && words.ends_with("o'clock edge.")
            && words.matches("\" from the ").count() == 2
    };
    let mut splits = [". It is ", ", "].into_iter().filter_map(|joint| text.rsplit_once(joint));
    let told = splits.find(|(_, rest)| is_location(rest));
    told.map_or_else(|| text.to_owned(), |(told, _)| format!("{told}."))
}

/// Runs lines together. A player's turn opens a paragraph, unless nothing happened in it.
fn passages(lines: &[&Line], mapped: bool, teams: &Teams) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let (mut lead, mut subject) = (None, None);
    for line in lines {
        if let Some(seat) = turn_begun(line, teams) {
            lead = Some((seat, format!("{}'s turn.", teams.name(seat))));
            continue;
        }
        let longest = if subject == Some(&line.rule) { LONG_PARAGRAPH } else { SHORT_PARAGRAPH };
        let text = sentence(&line.text);
        let text = if mapped { without_location(&text) } else { text };
        match passages.last_mut().filter(|last| lead.is_none() && last.text.len() < longest) {
            Some(last) => last.text.extend([" ", &text]),
            None => passages.push(Passage { lead: lead.take(), text }),
        }
        subject = Some(&line.rule);
    }
    passages
}
