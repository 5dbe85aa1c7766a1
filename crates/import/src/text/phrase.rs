//! The name, counts, items and costs on one line, before it is known what the line is for.

use std::ops::Range;

use army::Points;

use super::{
    label::{self, Priced, split_outside_brackets},
    tokens::{Kind, Token, tokens},
    words::{self, EACH, HEADS, NUMBERED, POINTS, WITH},
};
use crate::{
    listing::{Selection, split_count},
    slots, spelling,
};

/// The most models that a bare number is taken to count.
pub(super) const LARGEST_SQUAD: u16 = 50;

#[derive(Clone, Debug, Default)]
pub(super) struct Phrase {
    pub(super) name: String,
    /// The counts that go with the name, in order: two in "3x 10 Wardens".
    pub(super) counts: Vec<u16>,
    /// Whether a count is written with an x.
    pub(super) has_times: bool,
    pub(super) items: Vec<Item>,
    pub(super) figures: Vec<Figure>,
    /// Whether it also gives Power Levels or Command Points.
    pub(super) has_later_costs: bool,
    /// Whether it starts with a word such as "with", and so carries on from the line above.
    pub(super) carries_on: bool,
    /// Whether its name follows "in", as in "in a Mule".
    pub(super) is_ridden_in: bool,
    /// Whether a count is plainly of models: "10 strong".
    pub(super) counts_heads: bool,
}

/// Something that follows the name.
#[derive(Clone, Debug, Default)]
pub(super) struct Item {
    pub(super) name: String,
    pub(super) count: Option<u16>,
    pub(super) is_transport: bool,
    /// Whether a plus sign joins it to what comes before.
    pub(super) follows_plus: bool,
}

/// A number that may be a cost.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Figure {
    pub(super) points: Points,
    /// Whether "pts" or the like follows it.
    pub(super) has_unit: bool,
    /// Whether it is a small bare number just after the name, as in "Wardens (10)".
    pub(super) may_count: bool,
    /// Whether "each" or the like goes with it.
    pub(super) is_each: bool,
    pub(super) follows_at: bool,
    pub(super) follows_equals: bool,
    /// Whether a plus sign stands between it and the figure before.
    pub(super) follows_plus: bool,
    /// The count of the item that it prices, if that is not the line's own name.
    pub(super) item_count: Option<u16>,
}

impl Phrase {
    /// A list builder's line: "4x Warden [60pts]: Rifle", or "Reeve (100pts) [Rifle, Sabre]".
    pub(super) fn exported(line: &str) -> Self {
        // Early versions run a unit's models and upgrades together, with commas between.
        let line = &match split_outside_brackets(line, ',')[..] {
            [first, _, ..]
                if !line.contains(':')
                    && (split_count(first).0.is_some()
                        || Priced::bracketed(first).points.is_some()) =>
            {
                format!("{first}:{}", &line[first.len() + 1..])
            }
            _ => line.to_owned(),
        };
        let (priced, after_colon) = exported_name(line);
        let in_squares = label::brackets(&priced.text).pop().filter(|(before, _, after)| {
            after.is_empty() && priced.text[before.len()..].starts_with('[')
        });
        let (name, inside) =
            in_squares.map_or((&*priced.text, ""), |(name, inside, _)| (name, inside));
        let (count, name) = split_count(name);
        let items = label::items(inside).into_iter().chain(label::items(&after_colon));
        let item = |Selection { name, number, .. }| Item {
            name,
            count: (number != 1).then_some(number),
            ..Item::default()
        };
        let figure = |points| Figure { points, has_unit: true, ..Figure::default() };
        Self {
            name: spelling::tidy(name),
            counts: count.into_iter().collect(),
            items: items.map(item).collect(),
            figures: priced.points.map(figure).into_iter().collect(),
            has_later_costs: priced.has_later_costs,
            ..Self::default()
        }
    }

    pub(super) fn typed(text: &str) -> Self {
        let tokens = tokens(text);
        let mut reader = Reader { text, tokens: &tokens, ..Reader::default() };
        let mut at = 0;
        while at < tokens.len() {
            at += reader.take(at);
        }
        reader.end_piece();
        let mut phrase = reader.phrase;
        // In "(Warlord) Reeve", the name comes second.
        let is_remark = |(before, inside, _): &(&str, &str, &str)| {
            before.is_empty() && inside.trim() == phrase.name
        };
        if label::brackets(text).first().is_some_and(is_remark)
            && let Some(first) = phrase.items.first_mut()
        {
            std::mem::swap(&mut phrase.name, &mut first.name);
            phrase.counts.extend(first.count.take());
        }
        phrase
    }

    /// The largest of its figures.
    pub(super) fn largest(&self) -> Option<Points> {
        self.figures.iter().map(|figure| figure.points).max()
    }
}

/// The name with its cost, and the items. A name may itself hold colons if a cost follows it.
fn exported_name(line: &str) -> (Priced, String) {
    let pieces = split_outside_brackets(line, ':');
    let ends_name = |piece: &&str| {
        let priced = Priced::bracketed(piece);
        (priced.points.is_some() || priced.has_later_costs)
            && split_outside_brackets(piece, ',').len() == 1
    };
    let name_ends = pieces[..pieces.len() - 1].iter().position(ends_name);
    let is_all_name = pieces.len() > 1
        && name_ends.is_none()
        && pieces.last().is_some_and(ends_name)
        && Priced::bracketed(pieces[0]).points.is_none();
    let (name, items) =
        pieces.split_at(if is_all_name { pieces.len() } else { name_ends.unwrap_or(0) + 1 });
    (Priced::bracketed(&name.join(":")), items.join(":"))
}

/// Goes along a typed line. Marks, costs and words such as "with" cut it into pieces, of which the
/// first is the name and the rest are items.
#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    tokens: &'a [Token],
    phrase: Phrase,
    /// The words of the piece so far, and its counts.
    span: Option<Range<usize>>,
    counts: Vec<u16>,
    is_transport: bool,
    /// What has been seen since the last figure, and so describes the next.
    next: Figure,
}

impl Reader<'_> {
    /// Reads what starts at a token, and gives how many tokens that was.
    fn take(&mut self, at: usize) -> usize {
        let token = &self.tokens[at];
        let is =
            |ahead: usize, list| self.tokens.get(at + ahead).is_some_and(|it| it.is_word_in(list));
        match token.kind {
            Kind::Number(points) => return self.number(at, points),
            Kind::Times => {}
            Kind::Mark(mark) => {
                self.next.follows_plus |= mark == '+';
                self.next.follows_equals |= mark == '=';
                self.next.follows_at |= mark == '@';
                let ends_sentence = mark == '.' && self.text[token.span.end..].starts_with('.');
                if ",;:()[]{}|+=@-–—…\t>".contains(mark) || ends_sentence {
                    self.end_piece();
                }
            }
            Kind::Word(_) if is(0, WITH) => {
                self.phrase.carries_on |= at == 0;
                self.next.follows_plus |= is(0, "plus");
                self.end_piece();
            }
            Kind::Word(_) if is(0, "and und") && (at == 0 || !self.phrase.name.is_empty()) => {
                self.phrase.carries_on |= at == 0;
                self.end_piece();
            }
            Kind::Word(_) if is(0, "in") && (is(1, "a an") || self.is_proper_name(at + 1)) => {
                self.end_piece();
                self.phrase.carries_on |= at == 0;
                self.is_transport = true;
                return if is(1, "a an") { 2 } else { 1 };
            }
            // "2 squads of 10 Wardens" has two counts and one name.
            Kind::Word(_)
                if self.span.is_none()
                    && is(1, "of")
                    && is(0, "squad squads unit units mob mobs brood broods pack packs") =>
            {
                return 2;
            }
            Kind::Word(_) if is(0, EACH) && self.span.is_none() => {
                if let Some(last) = self.phrase.figures.last_mut().filter(|_| !is(1, WITH)) {
                    last.is_each = true;
                }
                return if is(1, "model squad unit") { 2 } else { 1 };
            }
            Kind::Word(_) if is(0, words::TOTAL) && !self.phrase.name.is_empty() => {
                self.next.follows_equals = true;
            }
            Kind::Word(_) => match self.number_in_words(at) {
                Some(count) => self.counts.push(count),
                None => self.extend(token),
            },
        }
        1
    }

    /// Whether a token is a capital letter and then small ones.
    fn is_proper_name(&self, at: usize) -> bool {
        let Some(token) = self.tokens.get(at).filter(|it| !it.is_word_in("reserve reserves total"))
        else {
            return false;
        };
        let mut letters = self.text[token.span.clone()].chars();
        letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
    }

    fn number_in_words(&self, at: usize) -> Option<u16> {
        let numbers = "two three four five six seven eight nine ten".split(' ');
        let (count, _) = (2..).zip(numbers).find(|(_, word)| self.tokens[at].is_word_in(word))?;
        let heads_a_name = matches!(self.tokens.get(at + 1)?.kind, Kind::Word(_));
        (self.span.is_none() && heads_a_name).then_some(count)
    }

    fn number(&mut self, at: usize, points: Points) -> usize {
        let token = &self.tokens[at];
        let before = |back: usize| at.checked_sub(back).map(|at| &self.tokens[at]);
        let after = |ahead: usize| self.tokens.get(at + ahead);
        let is_next = |ahead, list| after(ahead).is_some_and(|it| it.is_word_in(list));
        let is_times = |token: Option<&Token>| token.is_some_and(|it| it.kind == Kind::Times);
        let is_number =
            |token: Option<&Token>| token.is_some_and(|it| matches!(it.kind, Kind::Number(_)));
        let whole =
            u16::try_from(points.floor()).ok().filter(|n| Points::whole((*n).into()) == points);
        let multiplies_a_name =
            is_times(after(1)) && after(2).is_some_and(|it| matches!(it.kind, Kind::Word(_)));
        let count = whole.filter(|count| (1..=LARGEST_SQUAD).contains(count) || multiplies_a_name);

        if is_next(1, "pl cp") {
            self.phrase.has_later_costs = true;
            return 2;
        }
        let has_unit = is_next(1, POINTS);
        let touching = after(1).filter(|next| next.span.start == token.span.end);
        if touching.is_some_and(|next| next.is_mark_in("%")) {
            return 2;
        }
        let is_refund = before(1)
            .is_some_and(|it| it.is_mark_in("-−") && it.span.end == token.span.start)
            && before(2).is_some_and(|it| it.is_mark_in("(["))
            && count.is_some();
        let (points, count) =
            if is_refund { (Points::ZERO - points, None) } else { (points, count) };
        let is_in_name = touching.is_some_and(|next| {
            next.is_mark_in("\"”")
                || next.is_mark_in("+") && count.is_some_and(|n| n <= 6) && !is_number(after(2))
        }) || count.is_some_and(|n| n < 10)
            && before(1).is_some_and(|it| it.is_word_in(NUMBERED) || it.is_mark_in("#"));
        // "Squad 2: 10 Wardens", but not "Warden Squad 5".
        let numbers_a_squad = before(1).is_some_and(|it| it.is_word_in("squad unit team mob pack"))
            && count
                .is_some_and(|n| n <= 3 || n < 10 && after(1).is_some_and(|it| it.is_mark_in(":")))
            && !is_times(after(1));
        if (is_in_name || numbers_a_squad) && !has_unit {
            self.extend(token);
            return touching.filter(|it| it.is_mark_in("\"”+")).map_or(1, |mark| {
                self.extend(mark);
                2
            });
        }

        // In "10 x 17 = 170" and "10 x 17 pts" the second number is a price, not a count.
        let is_price = is_times(before(1))
            && is_number(before(2))
            && (has_unit || count.is_none() || after(1).is_some_and(|it| it.is_mark_in("=")));
        let hyphen = usize::from(after(1).is_some_and(|it| it.is_mark_in("-")));
        if let Some(count) = count.filter(|_| !has_unit && !is_price && !is_next(1, EACH)) {
            let heads_a_name =
                after(1).is_some_and(|it| matches!(it.kind, Kind::Word(_)) && !it.is_word_in(WITH));
            let taken = if is_next(1 + hyphen, HEADS) {
                self.phrase.counts_heads = true;
                Some(2 + hyphen)
            } else if touching.is_some_and(|it| it.is_mark_in("#")) {
                Some(2)
            } else {
                (is_times(before(1))
                    || is_times(after(1))
                    || heads_a_name
                    || self.is_size_after_cost(at)
                    || at == 0 && is_number(after(1)))
                .then_some(1)
            };
            if let Some(taken) = taken {
                if taken == 1
                    && (heads_a_name || multiplies_a_name)
                    && !is_times(before(1))
                    && self.span.is_some()
                {
                    self.end_piece();
                }
                self.phrase.has_times |=
                    self.phrase.items.is_empty() && (is_times(before(1)) || is_times(after(1)));
                self.counts.push(count);
                return taken;
            }
        }

        self.end_piece();
        let is_set_off = before(1).is_some_and(|it| it.is_mark_in("=@+"));
        let is_first = self.phrase.figures.is_empty() && self.phrase.items.is_empty();
        let next = std::mem::take(&mut self.next);
        self.phrase.figures.push(Figure {
            points,
            has_unit,
            may_count: count.is_some() && is_first && !has_unit && !is_set_off && !is_price,
            is_each: is_price || is_times(after(1 + usize::from(has_unit))),
            item_count: self.phrase.items.last().map(|item| item.count.unwrap_or(1)),
            ..next
        });
        1 + usize::from(has_unit)
    }

    /// Whether the number is the 10 of "170 pts Wardens (10)".
    fn is_size_after_cost(&self, at: usize) -> bool {
        let Phrase { name, figures, items, counts, .. } = &self.phrase;
        let starts_with_cost =
            self.tokens.iter().take(2).any(|it| matches!(it.kind, Kind::Number(_)));
        starts_with_cost
            && matches!(figures[..], [cost] if !cost.may_count)
            && words::is_many(name)
            && items.is_empty()
            && counts.is_empty()
            && self.span.is_none()
            && self.tokens[..at].last().is_some_and(|it| it.is_mark_in("([{"))
    }

    fn extend(&mut self, token: &Token) {
        self.span.get_or_insert(token.span.clone()).end = token.span.end;
    }

    fn end_piece(&mut self) {
        let Some(span) = self.span.take() else {
            // A count that stands alone, as in "Wardens, torch, 10 strong", is the name's.
            if !self.phrase.name.is_empty() {
                self.phrase.counts.append(&mut self.counts);
            }
            return;
        };
        let before = self.text[..span.start].trim_end_matches([' ', '1', 'x']);
        let follows_plus = before.ends_with('+');
        let name = spelling::tidy(&self.text[span]);
        let is_transport = std::mem::take(&mut self.is_transport);
        if self.phrase.name.is_empty() {
            self.phrase.is_ridden_in = is_transport && !words::is_gear(&name);
            self.phrase.name = name;
            self.phrase.counts.append(&mut self.counts);
        } else if slots::named(&name).is_some_and(|slot| slots::is_transport(&slot)) {
            self.is_transport = true;
        } else {
            let is_transport =
                is_transport && !words::is_gear(&name) || words::mentions(&name, "transport");
            let count = self.counts.drain(..).next();
            self.phrase.items.push(Item { name, count, follows_plus, is_transport });
        }
    }
}
