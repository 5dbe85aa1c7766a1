//! Checks a list once it has been read, and warns or asks where its costs or sizes look wrong.

use army::{Category, Change, Guess, Points};
use itertools::Itertools;

use super::{
    entries::{Entry, Read},
    line::Line,
    readings::Role,
    words,
};
use crate::{
    Problem,
    listing::{Kind, Listing, Selection},
    spelling,
};

/// List builders give no cost for what is free, but a unit that fills a slot hardly ever is.
pub(super) fn guess_free(read: Read<'_>, entry: &Entry) -> Option<Guess> {
    let line = &read.lines[entry.head()];
    let is_presumed = entry.cost == Some(Points::ZERO) && line.phrase.figures.is_empty();
    (is_presumed && Category::STANDARD.contains(&entry.slot)).then(|| {
        let question = format!("Is {} free? The list gives no cost.", line.phrase.name);
        let guess = Guess::new(question, "It is free").at(line.number);
        guess.or("Its cost is missing", [Change::ForgetCost])
    })
}

pub(super) fn unsized_squads(listing: &Listing) -> Option<Problem> {
    let is_unsized = |it: &&Selection| {
        let is_sized = |part: &Selection| {
            part.kind != Kind::Upgrade
                && part.slot.is_empty()
                && (part.number > 1 || part.name != it.name)
        };
        words::is_squad(&it.name) && it.number == 1 && !it.children.iter().any(is_sized)
    };
    let squads = listing.top_selections().filter(is_unsized);
    let names = squads.map(|squad| &squad.name).dedup().join(", or in ");
    (!names.is_empty()).then(|| {
        Problem::new(format!(
            "The list does not say how many models are in {names}. Give the number on the card."
        ))
    })
}

/// A warning for each heading or subtotal whose cost is not that of its units.
pub(super) fn wrong_subtotals(read: Read<'_>, entries: &[Entry]) -> Vec<Problem> {
    let roles = read.readings.iter().map(|reading| reading.role).enumerate();
    let ends_section = |(_, role): &(usize, Role)| {
        matches!(
            role,
            Role::Slot | Role::Subtotal | Role::Total | Role::Detachment | Role::Force(_)
        )
    };
    let ends = roles.filter(ends_section).map(|(place, _)| place);
    let bounds = [0].into_iter().chain(ends).chain([read.lines.len()]);
    let mut warnings = Vec::new();
    for (start, end) in bounds.dedup().tuple_windows() {
        let [first, last] =
            [start, end].map(|place| entries.partition_point(|it| it.head() < place));
        let Some(sum) = entries[first..last].iter().map(|it| it.cost).sum::<Option<Points>>()
        else {
            continue;
        };
        for (place, role) in [(start, Role::Slot), (end, Role::Subtotal)] {
            let stated =
                read.readings.get(place).filter(|it| it.role == role).and_then(|it| it.price.cost);
            let has_inner_slots =
                entries[first..last].iter().any(|it| read.lines[it.head()].slot_leads);
            // A summary at the foot of a list repeats its headings, with nothing under them.
            let is_summary = first == last && last == entries.len();
            if let Some(stated) =
                stated.filter(|stated| *stated != sum && !has_inner_slots && !is_summary)
            {
                let message = format!(
                    "This part of the list says that it costs {stated} points, but its units add up to {sum}."
                );
                warnings.push(Problem::at(read.lines[place].number, message));
            }
        }
    }
    warnings
}

/// A warning for each "or" between two units.
pub(super) fn undecided_choices(read: Read<'_>) -> Vec<Problem> {
    let is_between_units = |(place, line): &(usize, &Line<'_>)| {
        let words = spelling::words(&line.plain.text);
        let unit = read.readings.get(place + usize::from(words.len() == 1));
        words.first().is_some_and(|first| words::is_in("or oder ou", first))
            && unit.is_some_and(|reading| reading.role == Role::Unit)
    };
    let message = "The list offers a choice here, and both are on cards. Take one out.";
    let lines = read.lines.iter().enumerate().filter(is_between_units);
    lines.map(|(_, line)| Problem::at(line.number, message)).collect()
}

/// A list whose total is more than its units come to may have lost something in the reading, and
/// must not be legal on that account.
pub(super) fn doubt_short_total(listing: &mut Listing, entries: &[Entry]) {
    let sum = entries.iter().map(|entry| entry.cost).sum::<Option<Points>>();
    let Some((total, sum)) = listing.total.zip(sum).filter(|(total, sum)| total > sum) else {
        return;
    };
    let question =
        format!("Does the list cost {sum} points, as its units do, or {total}, as it says?");
    doubt_first(listing, |first| {
        let points = total - sum;
        Guess::new(question, format!("{sum} points"))
            .or(format!("{total}, with {points} more on {first}"), [Change::AddPoints { points }])
    });
}

/// Hangs a guess about the whole list on its first card, whose name `guess` is given.
pub(super) fn doubt_first(listing: &mut Listing, guess: impl FnOnce(&str) -> Guess) {
    let mut selections = listing.groups.iter_mut().flat_map(|group| &mut group.selections);
    if let Some(first) =
        selections.find(|it| !crate::slots::is_slotless(&Category::named(&it.slot)))
    {
        first.guesses.push(guess(&first.name));
    }
}
