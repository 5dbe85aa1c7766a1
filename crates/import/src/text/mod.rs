//! Lists as plain text: list builders' exports, forum posts, and lists typed by hand.
//!
//! No layout is known by name. Each line (`line`) has a few possible `readings`: a heading, a unit,
//! gear, a transport, a cost, chat. `score` says how unlikely each is after the lines above it,
//! going by the stated totals and the list's `habits`, and `search` finds the likeliest reading of
//! the whole. Where another comes close, the difference is put to the owner as one of `guesses`.

mod chat;
mod checks;
mod details;
mod entries;
mod guesses;
mod habits;
pub(crate) mod heading;
pub(crate) mod label;
mod line;
mod lines;
mod markup;
mod phrase;
mod prices;
mod readings;
mod score;
mod search;
mod selection;
mod size;
mod tags;
mod tally;
mod tokens;
mod transports;
pub(crate) mod words;

use std::collections::BTreeMap;

use army::{Change, Force, Guess, Points, SourceLine};
use entries::{Entry, Read, entry_at};
use habits::Habits;
use label::Priced;
use readings::Role;
pub(crate) use tags::starts_with_tag;

use crate::{
    Problem, Rejected,
    limits::{self, MAX_CARDS, MAX_DETACHMENTS, MAX_ENTRIES},
    listing::{Group, Listing, Selection},
};

/// How much of a line is kept to show beside its reading.
const SHOWN: usize = 300;

pub(crate) fn read(text: &str) -> Result<Listing, Rejected> {
    let written = text.lines().filter(|line| line.contains(char::is_alphanumeric)).count();
    limits::at_most(MAX_ENTRIES, "entries", written + text.matches([',', ';']).count())?;
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    limits::at_most(limits::MAX_TEXT_WORDS, "words", words.count())?;
    let (lines, is_exported) = lines::of(text);
    limits::at_most(MAX_ENTRIES, "entries", lines.len())?;
    let found = search::search(&lines, &Habits::of(&lines, is_exported));
    let read = |readings| Read { lines: &lines, readings, is_exported };
    let best = read(&found.best);
    let entries = best.entries();
    if !looks_like_a_list(best, &entries) {
        return Err(Rejected::because(
            "This does not look like an army list. To type one, put each unit on a line of its \
             own, such as \"HQ: Captain, 135 pts\". A spreadsheet needs the headings name, \
             category and points.",
        ));
    }
    limits::at_most(2 * MAX_CARDS, "units", entries.len())?;
    let rivals: Vec<_> = found.rivals.iter().map(|rival| read(rival)).collect();
    let mut listing = listing(best, &entries, guesses::guesses(best, &entries, &rivals))?;
    if found.is_cut_short {
        let guess = Guess::new(
            "More of this list is in doubt than can be shown. Are its cards right?",
            "They are right",
        );
        checks::doubt_first(&mut listing, |_| {
            guess.or("I will check the first card's cost", [Change::ForgetCost])
        });
    }
    Ok(listing)
}

/// Any cost, count or slot will do. Without one, every line must read as a name.
fn looks_like_a_list(read: Read<'_>, entries: &[Entry]) -> bool {
    let is_heading = |(line, reading): (&line::Line<'_>, &readings::Reading)| match reading.role {
        Role::Slot => line.heading.is_some() || read.is_exported,
        role => role == Role::Detachment,
    };
    let is_telling = |(line, reading): &(&line::Line<'_>, &readings::Reading)| {
        let has_numbers = reading.price.cost.is_some() || reading.price.count.is_some();
        !line.is_chat && reading.role != Role::Note && (has_numbers || line.own_slot.is_some())
    };
    let is_name = |line: &line::Line<'_>| {
        let text = &line.plain.text;
        text.starts_with(char::is_uppercase)
            && !line.is_chat
            && text.split(' ').count() <= 5
            && !text.ends_with(['.', '!', '?'])
            && !text.contains([';', '\t', '=', ',', ':'])
    };
    let telling = read.lines.iter().zip(read.readings).filter(is_telling).count();
    read.lines.iter().zip(read.readings).any(is_heading)
        || !entries.is_empty() && telling * 4 >= entries.len() && telling * 12 >= read.lines.len()
        || read.lines.len() > 1 && read.lines.iter().all(is_name)
}

fn listing(
    read: Read<'_>,
    entries: &[Entry],
    mut guesses: BTreeMap<usize, Guess>,
) -> Result<Listing, Rejected> {
    let mut listing = Listing { groups: vec![Group::default()], ..Listing::default() };
    let source = |place: usize| {
        let line = &read.lines[place];
        let read_as = guesses::describe(read, entries, place);
        SourceLine::new(line.number, &shortened(line.source, SHOWN), &read_as)
    };
    let is_in_card = |place: &usize| {
        read.readings[*place].role != Role::Note && entry_at(entries, *place).is_some()
    };
    for (place, (line, reading)) in read.lines.iter().zip(read.readings).enumerate() {
        listing.has_later_costs |= line.phrase.has_later_costs && reading.role != Role::Note;
        let heading = || Priced::bracketed(&line.plain.text);
        match reading.role {
            Role::Title if listing.name.is_empty() => {
                heading::read_title(&mut listing, &title(line));
            }
            Role::Detachment => {
                let force = heading().text.parse().unwrap_or(Force::Main);
                listing.groups.push(Group { force, ..heading::detachment(&heading().text) });
            }
            Role::Force(force) => listing.groups.push(Group { force, ..Group::default() }),
            Role::Total => listing.total = reading.price.cost,
            Role::Note
                if line.is_priced()
                    && is_unexplained(line, reading)
                    && !guesses.contains_key(&place)
                    || line.source.len() > line::LONGEST =>
            {
                let text = shortened(&line.plain.text, 40);
                let warning = format!("“{text}” was not understood, and was left out.");
                listing.warnings.push(Problem::at(line.number, warning));
            }
            _ => {}
        }
        if !is_in_card(&place) {
            listing.leftovers.source.push(source(place));
            listing.leftovers.guesses.extend(guesses.remove(&place));
        }
    }
    limits::at_most(MAX_DETACHMENTS, "detachments", listing.groups.len() - 1)?;
    for entry in entries {
        let places = entry.places.clone().filter(is_in_card);
        let unpriced = checks::guess_free(read, entry);
        let selection = read.selection(entry)?;
        let line = read.lines[entry.head()].number;
        let of_size: Vec<_> = selection.guesses.iter().map(|it| it.clone().at(line)).collect();
        let selection = Selection {
            source: places.clone().map(source).collect(),
            guesses: places
                .filter_map(|place| guesses.remove(&place))
                .chain(unpriced)
                .chain(of_size)
                .collect(),
            ..selection
        };
        listing.groups[entry.group].selections.extend(vec![selection; entry.choices.into()]);
    }
    listing.groups.iter_mut().for_each(|group| transports::assign(&mut group.selections));
    listing.warnings.extend(checks::unsized_squads(&listing));
    listing.warnings.extend(checks::wrong_subtotals(read, entries));
    listing.warnings.extend(checks::undecided_choices(read));
    checks::doubt_short_total(&mut listing, entries);
    Ok(listing)
}

/// Whether a line that was left out has a cost that a unit could have, and is no sentence.
fn is_unexplained(line: &line::Line<'_>, reading: &readings::Reading) -> bool {
    let has_unit = line.phrase.figures.iter().any(|figure| figure.has_unit);
    !line.is_chat
        && (has_unit || line.phrase.name.is_empty())
        && reading.price.cost < Some(Points::whole(500))
}

/// A title without the size of game that it gives.
fn title(line: &line::Line<'_>) -> Priced {
    let mut title = Priced::bracketed(&line.plain.text);
    if title.points.is_none() && line.is_priced() && !line.phrase.name.is_empty() {
        let items = line.phrase.items.iter().map(|item| &*item.name);
        title.text = [&*line.phrase.name].into_iter().chain(items).collect::<Vec<_>>().join(" ");
    }
    title
}

fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
