//! How a list was read, and the answers to its guesses that `--settle` gives.

use std::str::FromStr;

use army::{Guess, Roster, SourceLine};

use crate::terminal::{self, Failure};

/// An answer to a guess, as `roster show` labels them: "2b". "all" keeps every other guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// Both count from zero.
    One {
        guess: usize,
        answer: usize,
    },
    KeepAll,
}

impl FromStr for Answer {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let one = || {
            let (number, letter) = text.split_at_checked(text.len().checked_sub(1)?)?;
            let answer = ('a'..='z').position(|known| letter.starts_with(known))?;
            Some(Self::One { guess: number.parse::<usize>().ok()?.checked_sub(1)?, answer })
        };
        let all = (text == "all").then_some(Self::KeepAll);
        all.or_else(one).ok_or_else(|| {
            "write a guess's number and an answer's letter, such as 2b, or all".into()
        })
    }
}

pub(crate) fn settle(roster: &mut Roster, answers: &[Answer]) -> Result<(), Failure> {
    let mut chosen: Vec<(usize, Guess, usize)> = Vec::new();
    for given in answers {
        if let Answer::One { guess, answer } = *given {
            let fault = |text| Failure::new(format!("--settle: guess {}: {text}", guess + 1));
            let open =
                roster.guesses.get(guess).ok_or_else(|| fault("the list has no such guess."))?;
            if chosen.iter().any(|(number, ..)| *number == guess) {
                return Err(fault("it is answered twice."));
            }
            chosen.push((guess, open.clone(), answer));
        }
    }
    // Settling a guess moves only those after it, and may do away with some that are before it.
    chosen.sort_by_key(|(number, ..)| std::cmp::Reverse(*number));
    for (number, guess, answer) in chosen {
        let is_it = |open: &Guess| (open.line, &open.question) == (guess.line, &guess.question);
        let place = roster.guesses.iter().take(number + 1).rposition(is_it).unwrap_or(usize::MAX);
        let settled = roster.settle(place, answer);
        settled
            .map_err(|error| Failure::new(format!("--settle: guess {}: {error}", number + 1)))?;
    }
    if answers.contains(&Answer::KeepAll) {
        roster.keep_guesses();
    }
    Ok(())
}

/// Prints each line of the source beside what was made of it.
pub(crate) fn say_source(roster: &Roster) {
    let mut rows = Vec::new();
    for run in roster.reading.chunk_by(|one, next| one.card.is_some() && one.card == next.card) {
        let mut made = made_of(roster, &run[0]).into_iter();
        let first = rows.len();
        for source in run {
            let is_here = |guess: &Guess| {
                guess.card == source.card
                    && (guess.line.is_some() && guess.line == source.line
                        || guess.line.is_none() && rows.len() == first)
            };
            let marks = (1..).zip(&roster.guesses).filter(|(_, guess)| is_here(guess));
            let marks: Vec<_> = marks.map(|(number, _)| format!("guess {number}")).collect();
            let read_as = made.next().unwrap_or_else(|| source.read_as.clone());
            let line = source.line.map(|line| line.to_string()).unwrap_or_default();
            rows.push(vec![line, shortened(&source.text), shortened(&read_as), marks.join(", ")]);
        }
        rows.extend(
            made.map(|rest| vec![String::new(), String::new(), shortened(&rest), String::new()]),
        );
    }
    if !rows.is_empty() {
        terminal::say(terminal::table(["Line", "The list says", "It was read as", ""], rows));
    }
}

/// The card's heading, models and weapons, for lines that do not say what they were taken for.
fn made_of(roster: &Roster, first: &SourceLine) -> Vec<String> {
    let card =
        first.card.filter(|_| first.read_as.is_empty()).and_then(|place| roster.cards.get(place));
    let Some(card) = card else { return Vec::new() };
    let cost = card.points.map_or("no cost".into(), |points| format!("{points} points"));
    let mut lines = vec![format!("{}: {}, {cost}", card.name, card.category)];
    for unit in card.all_units() {
        lines.extend(
            unit.models.iter().map(|it| format!("  {}x {} {}", it.count, it.name, it.stats)),
        );
        lines.extend(unit.weapons.iter().map(|it| format!("    {}x {}", it.count, it.name)));
    }
    lines
}

fn shortened(text: &str) -> String {
    let text = text.replace('\t', "  ");
    text.char_indices().nth(72).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

/// Prints each guess with its answers, labelled as `--settle` takes them.
pub(crate) fn say_guesses(roster: &Roster) {
    for (number, guess) in (1..).zip(&roster.guesses) {
        terminal::say(format!("Guess {number}. {}", guess.question.replace('\n', " ")));
        for (letter, answer) in ('a'..='z').zip(guess.answers()) {
            let taken = if letter == 'a' { " (taken)" } else { "" };
            terminal::say(format!("  {number}{letter}  {}{taken}", answer.replace('\n', " ")));
        }
    }
    if !roster.guesses.is_empty() {
        terminal::say(
            "To answer, add a flag such as --settle 1a, or --settle all to keep every guess.",
        );
    }
}
