//! One line of a list, and all that can be told of it without the others.

use army::{Category, Points};

use super::{
    chat,
    details::Detail,
    label,
    markup::Plain,
    phrase::Phrase,
    words::{self, mentions},
};
use crate::{slots, spelling};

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
    /// Whether it is worded as a sentence, though it may be a unit all the same.
    pub(super) is_sentence: bool,
    /// Whether it was cut from the end of the line above, as what may be a second unit.
    pub(super) shares_line: bool,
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
    pub(super) is_list: bool,
    pub(super) is_lower_case: bool,
    /// Whether it has several words in lower case, as a remark in any language has.
    pub(super) is_wordy: bool,
}

impl Traits {
    fn of(Phrase { name, counts, .. }: &Phrase, text: &str) -> Self {
        let (is_squad, is_lower_case) =
            (words::is_squad(name), name.starts_with(char::is_lowercase));
        let in_lower_case = name.split(' ').filter(|word| word.starts_with(char::is_lowercase));
        let in_lower_case = in_lower_case.filter(|word| !words::is_in("of the on", word)).count();
        let is_short_title = !is_lower_case && name.split(' ').count() < 4;
        Self {
            is_many: words::is_many(name),
            is_squad,
            is_platoon: mentions(name, words::PLATOON) && !is_squad && !mentions(name, "command"),
            is_gear: words::is_gear(name),
            is_leader: words::is_leader(name),
            is_list: mentions(text, "list roster liste lista") && counts.is_empty(),
            is_lower_case,
            is_wordy: in_lower_case > 1 + usize::from(is_short_title),
        }
    }
}

impl<'a> Line<'a> {
    pub(super) fn new(number: usize, source: &'a str, plain: Plain, is_exported: bool) -> Self {
        let whole = Phrase::typed(&plain.text);
        let is_bare = whole
            .items
            .iter()
            .all(|item| item.name.starts_with(char::is_lowercase) && item.count.is_none());
        let heading = slots::named(&whole.name)
            .filter(|_| whole.items.is_empty() || is_bare && plain.text.ends_with(')'));
        let slotted = take_slot(&plain.text).filter(|_| heading.is_none() && !is_exported);
        let (own_slot, slot_leads, rest) = match slotted {
            Some((slot, leads, rest)) => (Some(slot), leads, rest),
            None => (None, false, plain.text.clone()),
        };
        const LABELS: &str = "selections wargear equipment upgrades options gear weapons";
        let is_label = |label| words::is_in(LABELS, &spelling::key(label));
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
        let says_transport = own_slot.as_ref().is_some_and(slots::is_transport)
            || heading.is_none() && mentions(name, words::TRANSPORT)
            || phrase.is_ridden_in;
        let stem = |word: &String| word.trim_end_matches('s').to_owned();
        Self {
            number,
            source,
            follows_gap: false,
            detail: None,
            own_slot: own_slot.filter(|_| !says_transport),
            slot_leads: slot_leads && !says_transport,
            heading,
            says_transport,
            is_chat: source.len() > LONGEST || chat::is_chat(&rest, &phrase),
            is_sentence: chat::is_sentence(&rest, &phrase),
            shares_line: false,
            traits: Traits::of(&phrase, &plain.text),
            stems: spelling::words(name).iter().take(4).map(stem).collect(),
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

/// The slot of "T" or "F2". "H" may be either of two.
fn slot_by_initial(label: &str) -> Option<Category> {
    match label.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ') {
        "T" => Some(Category::Troops),
        "E" => Some(Category::Elites),
        "F" => Some(Category::FastAttack),
        "H" => Some(Category::Unknown),
        _ => None,
    }
}

/// Takes the slot out of "HQ: Captain", "Troop2 - Wardens", "HQ #1 Captain", "HQ Captain",
/// "Captain (HQ)" or "Captain - HQ - 135", and says whether it came first.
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
            let slot = slots::named(label::with_remark(prefix).0)
                .or_else(|| {
                    slot_by_initial(prefix).filter(|_| line[prefix.len()..].starts_with(':'))
                })
                .filter(|_| !is_hyphenated && !prefix.contains('('))?;
            Some((slot, true, rest.trim().to_owned()))
        });
    let bracketed = || {
        label::brackets(line).into_iter().find_map(|(before, inside, after)| {
            let slot = slots::named(inside).filter(|_| !mentions(inside, "standard"))?;
            Some((slot, false, format!("{}{after}", before.trim_end())))
        })
    };
    let numbered = || {
        let (prefix, rest) = line.split_once('#')?;
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim();
        Some((slots::named(prefix)?, true, rest.to_owned()))
    };
    let set_off = || {
        let mut pieces: Vec<_> = line.split(['-', '–', '—', '|', '\t']).collect();
        let (at, slot) = pieces.iter().enumerate().skip(1).find_map(|(at, piece)| {
            let slot = Category::named(piece);
            Category::STANDARD.contains(&slot).then_some((at, slot))
        })?;
        pieces.remove(at);
        Some((slot, false, pieces.join("-")))
    };
    // Without a mark, only words that begin no unit's name will do.
    let unmarked = || {
        let (first, rest) = line.split_once(' ')?;
        let unnumbered = first.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_plain =
            unnumbered != first || words::is_in("hq troops elites fa hs", &first.to_lowercase());
        let slot = slots::named(first).filter(|_| is_plain && !mentions(rest, words::TOTAL))?;
        Some((slot, true, rest.to_owned()))
    };
    marked.or_else(numbered).or_else(bracketed).or_else(unmarked).or_else(set_off)
}
