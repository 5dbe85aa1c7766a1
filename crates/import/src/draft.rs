//! Cards on their way into a roster, each with where it came from and what was guessed about it.

use army::{Card, Guess, Roster, SourceLine};

/// A card that has no place in a roster yet, so its lines and guesses leave `card` unset.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub(crate) card: Card,
    pub(crate) source: Vec<SourceLine>,
    pub(crate) guesses: Vec<Guess>,
}

/// The lines that went into no card, such as headings and totals, and any guesses about those.
#[derive(Clone, Debug, Default)]
pub(crate) struct Leftovers {
    pub(crate) source: Vec<SourceLine>,
    pub(crate) guesses: Vec<Guess>,
}

/// A nameless roster of these cards, whose reading and guesses are in the order of their lines.
pub(crate) fn roster(drafts: Vec<Draft>, leftovers: Leftovers) -> Roster {
    let mut roster =
        Roster { reading: leftovers.source, guesses: leftovers.guesses, ..Roster::default() };
    for (place, draft) in drafts.into_iter().enumerate() {
        let card = Some(place);
        roster.cards.push(draft.card);
        roster.reading.extend(draft.source.into_iter().map(|line| SourceLine { card, ..line }));
        roster.guesses.extend(draft.guesses.into_iter().map(|guess| Guess { card, ..guess }));
    }
    roster.reading.sort_by_key(|source| source.line);
    roster.guesses.sort_by_key(|guess| guess.line);
    roster
}
