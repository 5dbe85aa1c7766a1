//! One line of a list, and all that can be told of it without the others.

use army::{Category, Points};

use super::{
    details::{self, Detail, Details},
    label,
    markup::{self, Plain},
    phrase::{Figure, Phrase},
    words::{self, mentions},
};
use crate::spelling;

/// A longer line is prose, and is not searched for units.
pub(super) const LONGEST: usize = 2000;

pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// As it was written.
    pub(super) source: &'a str,
    pub(super) plain: Plain,
    /// Whether a blank line or a rule sets it apart from the line above.
    pub(super) follows_gap: bool,
    pub(super) phrase: Phrase,
    pub(super) detail: Option<Detail>,
    /// The slot that the line gives to its own unit.
    pub(super) own_slot: Option<Category>,
    /// Whether `own_slot` comes first, and so heads the lines below too.
    pub(super) slot_leads: bool,
    /// The slot, if the line names one and no unit.
    pub(super) heading: Option<Category>,
    pub(super) says_transport: bool,
    pub(super) is_chat: bool,
    pub(super) traits: Traits,
    /// The first few words of its name, without plural endings.
    pub(super) stems: Vec<String>,
}

/// What its name suggests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Traits {
    pub(super) is_many: bool,
    pub(super) is_squad: bool,
    pub(super) is_platoon: bool,
    pub(super) is_gear: bool,
    pub(super) is_leader: bool,
    pub(super) is_lower_case: bool,
    /// Whether it has several words in lower case, as a remark in any language has.
    pub(super) is_wordy: bool,
}

/// The lines that have a word or a number, and whether a list builder wrote them.
pub(super) fn lines(text: &str) -> (Vec<Line<'_>>, bool) {
    let plain = |source: &str| markup::plain(&source[..source.floor_char_boundary(LONGEST)]);
    let all: Vec<_> = text.lines().map(|source| (source.trim_end(), plain(source))).collect();
    let is_exported = is_exported(all.iter().map(|(_, plain)| plain));
    let (mut lines, mut details, mut follows_gap) = (Vec::new(), Details::default(), false);
    for (number, (source, plain)) in (1..).zip(all) {
        if plain.text.contains(char::is_alphanumeric) {
            let in_brackets = || details::bracketed_rules(&plain.text).filter(|_| is_exported);
            let detail = details.read(&plain.text).or_else(in_brackets);
            lines.push(Line {
                follows_gap,
                detail,
                ..Line::new(number, source, plain, is_exported)
            });
        }
        follows_gap = lines.last().is_some_and(|last| last.number != number);
    }
    // Some sites put a blank line after every line, and then the gaps say nothing.
    if lines.len() > 3 && lines.iter().skip(1).all(|line| line.follows_gap) {
        lines.iter_mut().for_each(|line| line.follows_gap = false);
    }
    (lines, is_exported)
}

/// Whether the list has a builder's heading, and goes on to give its costs as builders do.
fn is_exported<'a>(lines: impl Iterator<Item = &'a Plain> + Clone) -> bool {
    let is_bracketed = |plain: &&Plain| label::Priced::bracketed(&plain.text).points.is_some();
    let is_typed = |plain: &&Plain| {
        let is_cost = |figure: &Figure| figure.points > Points::whole(20);
        let text = &plain.text;
        text.len() < 80
            && !text.contains(['|', ':'])
            && !is_bracketed(plain)
            && Phrase::typed(text).figures.iter().any(is_cost)
    };
    let body = lines.clone().filter(|plain| plain.pluses == 0);
    lines.filter(is_bracketed).any(|plain| plain.pluses > 1)
        && body.clone().filter(is_typed).count() * 4 <= body.filter(is_bracketed).count()
}

impl<'a> Line<'a> {
    fn new(number: usize, source: &'a str, plain: Plain, is_exported: bool) -> Self {
        let whole = Phrase::typed(&plain.text);
        let is_bare = whole
            .items
            .iter()
            .all(|item| item.name.starts_with(char::is_lowercase) && item.count.is_none());
        let heading = words::slot(&whole.name)
            .filter(|_| whole.items.is_empty() || is_bare && plain.text.ends_with(')'));
        let slotted = take_slot(&plain.text).filter(|_| heading.is_none() && !is_exported);
        let (own_slot, slot_leads, rest) = match slotted {
            Some((slot, leads, rest)) => (Some(slot), leads, rest),
            None => (None, false, plain.text.clone()),
        };
        let is_label = |label| {
            words::is_in(
                "selections wargear equipment upgrades options gear weapons",
                &spelling::key(label),
            )
        };
        let listed =
            rest.split_once(':').filter(|(label, _)| is_label(label)).map(|(_, list)| list);
        let phrase = match listed {
            Some(list) => Phrase { carries_on: true, ..Phrase::typed(list) },
            None if is_exported && plain.pluses == 0 && plain.hashes == 0 => {
                Phrase::exported(&rest)
            }
            None => Phrase::typed(&rest),
        };
        let name = &phrase.name;
        let says_transport = own_slot.as_ref().is_some_and(words::is_transport_slot)
            || heading.is_none() && mentions(name, words::TRANSPORT)
            || phrase.is_ridden_in;
        Self {
            number,
            source,
            follows_gap: false,
            detail: None,
            own_slot: own_slot.filter(|_| !says_transport),
            slot_leads: slot_leads && !says_transport,
            heading,
            says_transport,
            is_chat: source.len() > LONGEST || is_chat(&rest, &phrase),
            traits: Traits {
                is_many: words::is_many(name),
                is_squad: words::is_squad(name),
                is_platoon: mentions(name, words::PLATOON)
                    && !words::is_squad(name)
                    && !mentions(name, "command"),
                is_gear: words::is_gear(name),
                is_leader: words::is_leader(name),
                is_lower_case: name.starts_with(char::is_lowercase),
                is_wordy: name
                    .split(' ')
                    .filter(|it| {
                        it.starts_with(char::is_lowercase) && !words::is_in("of the on", it)
                    })
                    .count()
                    > 1 + usize::from(
                        !name.starts_with(char::is_lowercase) && name.split(' ').count() < 4,
                    ),
            },
            stems: spelling::words(name)
                .iter()
                .take(4)
                .map(|it| it.trim_end_matches('s').to_owned())
                .collect(),
            phrase,
            plain,
        }
    }

    /// The slot that it names, if it is a heading, whether or not we know of such a slot.
    pub(super) fn slot_named(&self) -> Category {
        let known = self.heading.as_ref().or(self.own_slot.as_ref());
        known.cloned().unwrap_or_else(|| Category::named(&self.phrase.name))
    }

    /// Whether it has a number that can only be a cost.
    pub(super) fn is_priced(&self) -> bool {
        self.phrase.figures.iter().any(|it| !it.may_count || it.points > Points::whole(20))
    }

    /// Whether it could name a unit or a part of one.
    pub(super) fn is_selection(&self) -> bool {
        self.heading.is_none()
            && self.detail.is_none()
            && !self.is_chat
            && !self.phrase.name.is_empty()
            && !mentions(&self.phrase.name, words::TOTAL)
    }
}

/// Whether it reads as a sentence. A remark after a unit's name and cost does not make it one.
fn is_chat(text: &str, phrase: &Phrase) -> bool {
    let name = &phrase.name;
    let (length, in_name) = (name.split(' ').count(), words::chat_words(name));
    let is_titled = length > 1
        && name.split(' ').all(|word| !word.starts_with(char::is_lowercase))
        && name.contains(char::is_lowercase);
    let is_unpriced = phrase.figures.is_empty() && phrase.counts.is_empty();
    let before_numbers = text.split(|c: char| c.is_ascii_digit()).next().unwrap_or(text);
    text.starts_with("Created with")
        || text.contains("://")
        || text.starts_with("Models in Army")
        || in_name > usize::from(is_titled && !is_unpriced)
        || words::chat_words(before_numbers) > 1 && phrase.counts.is_empty() && !text.contains('(')
        || length > 9
        || is_unpriced
            && (words::chat_words(text) > 1
                || text.ends_with('?')
                || length > 4 && text.ends_with(['.', '!']))
        || name.is_empty() && words::chat_words(text) > 0
}

/// Takes the slot out of "HQ: Captain", "Troop2 - Wardens", "HQ Captain" or "Captain (HQ)", and
/// says whether it came first.
fn take_slot(line: &str) -> Option<(Category, bool, String)> {
    let marked =
        line.split_once([':', '-', '–', '—', '|', '\t', ')', '/']).and_then(|(prefix, rest)| {
            let is_hyphenated = line[prefix.len()..].starts_with('-')
                && !prefix.ends_with(' ')
                && rest.starts_with(char::is_alphabetic)
                && (rest.starts_with(char::is_lowercase)
                    || prefix.starts_with(|c: char| c.is_ascii_digit())
                    || words::is_in(
                        "sturm standard elite heavy fast command support",
                        &prefix.to_lowercase(),
                    ));
            let slot = words::slot(label::with_remark(prefix).0)
                .filter(|_| !is_hyphenated && !prefix.contains('('))?;
            Some((slot, true, rest.trim().to_owned()))
        });
    let bracketed = || {
        label::brackets(line).into_iter().find_map(|(before, inside, after)| {
            let slot = words::slot(inside).filter(|_| !mentions(inside, "standard"))?;
            Some((slot, false, format!("{}{after}", before.trim_end())))
        })
    };
    // Without a mark, only words that begin no unit's name will do.
    let unmarked = || {
        let (first, rest) = line.split_once(' ')?;
        let is_plain = words::is_in(
            "hq troops elites fa hs",
            first.to_lowercase().trim_end_matches(|c: char| c.is_ascii_digit()),
        );
        Some((
            words::slot(first).filter(|_| is_plain && !mentions(rest, words::TOTAL))?,
            true,
            rest.to_owned(),
        ))
    };
    marked.or_else(bracketed).or_else(unmarked)
}
