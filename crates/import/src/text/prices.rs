//! What the numbers on a line could come to.

use army::Points;

use super::{
    phrase::{Figure, Phrase},
    words,
};

/// The most equal choices that one line is taken to stand for.
const MOST_CHOICES: u16 = 6;

/// One way to read a line's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Price {
    /// The cost of the whole line.
    pub(super) cost: Option<Points>,
    /// The models in each choice.
    pub(super) count: Option<u16>,
    /// How many equal choices the line stands for.
    pub(super) choices: u16,
    /// Whether the costs of the line's items were added to its first, if only habit can tell.
    pub(super) adds_items: Option<bool>,
    /// How unlikely it is, on the scale of `score`.
    pub(super) doubt: i32,
}

impl Price {
    pub(super) const NONE: Self =
        Self { cost: None, count: None, choices: 1, adds_items: None, doubt: 0 };
}

/// There is always at least one.
pub(super) fn prices(phrase: &Phrase) -> Vec<Price> {
    let mut prices = Vec::new();
    let mut as_cost = 0;
    if let [first, rest @ ..] = &phrase.figures[..]
        && first.may_count
        && phrase.counts.len() < 2
    {
        let count = u16::try_from(first.points.floor()).unwrap_or(1);
        let is_proved = is_sum(&phrase.figures) || phrase.counts.first().is_some_and(|n| *n > 3);
        let as_count;
        (as_count, as_cost) = match (words::is_many(&phrase.name), rest.is_empty()) {
            _ if is_proved || words::is_gear(&phrase.name) => (9, 0),
            _ if rest.first().is_some_and(|next| next.item_count.is_none()) => (0, 9),
            (true, false) => (0, 9),
            (true, true) if count <= 20 => (0, 5),
            (true, true) => (2, 0),
            (false, false) if count <= 20 => (0, 6),
            (false, _) => (if count <= 20 { 3 } else { 9 }, 0),
        };
        let counts = [&phrase.counts[..], &[count]].concat();
        prices.extend(counted(phrase, &counts, rest, as_count));
    }
    prices.extend(counted(phrase, &phrase.counts, &phrase.figures, as_cost));
    prices
}

/// The prices of a line that has these counts and costs.
fn counted(phrase: &Phrase, counts: &[u16], figures: &[Figure], doubt: i32) -> Vec<Price> {
    let (choices, count) = match *counts {
        [] => (1, None),
        [one, other, ..] if one == other && one > 3 => (1, Some(one)),
        [one, other, ..] if one.min(other) <= MOST_CHOICES => {
            (one.min(other), Some(one.max(other)))
        }
        [count] if phrase.counts_heads => (1, Some(count)),
        [few @ 2..=3] if words::is_squad(&phrase.name) && phrase.has_times => (few, None),
        [few @ 2..=MOST_CHOICES]
            if words::mentions(&phrase.name, "squads mobs units broods packs teams") =>
        {
            (few, None)
        }
        [count, ..] => (1, Some(count)),
    };
    let times = if choices > 1 { choices } else { count.unwrap_or(1) };
    let mut prices = Vec::new();
    for (cost, adds_items, unlikely) in costs(phrase, figures, times, choices > 1) {
        let price = Price { cost, count, choices, adds_items, doubt: doubt + unlikely };
        prices.push(price);
        // Two or three dear models may be a squadron, or a choice each.
        let is_dear =
            |each: u32| cost.is_some_and(|cost| cost >= Points::whole(each * u32::from(times)));
        let may_be_choices = match times {
            2..=3 => is_dear(if words::is_many(&phrase.name) { 60 } else { 35 }),
            4..=MOST_CHOICES => is_dear(80),
            _ => false,
        };
        if choices == 1 && may_be_choices {
            prices.push(Price { count: None, choices: times, doubt: price.doubt + 1, ..price });
        }
    }
    prices
}

/// Each cost that the figures could come to, with `adds_items` and `doubt` as in a [`Price`].
fn costs(
    phrase: &Phrase,
    figures: &[Figure],
    times: u16,
    are_choices: bool,
) -> Vec<(Option<Points>, Option<bool>, i32)> {
    let Some(largest) = figures.iter().max_by_key(|figure| figure.points) else {
        return vec![(None, None, 0)];
    };
    let (one, all) = (largest.points, largest.points.share(times.into(), 1));
    let is_product = figures.iter().any(|it| times > 1 && it.points.share(times.into(), 1) == one);
    let extended = |figure: &Figure| match figure.is_each {
        true => figure.points.share(figure.item_count.unwrap_or(times).into(), 1),
        false => figure.points,
    };
    let sum: Points = figures.iter().map(extended).sum();
    let is_last = figures.last().is_some_and(|last| last.points == one);
    let has_plus = figures.iter().skip(1).any(|figure| figure.follows_plus);
    let is_result =
        largest.follows_equals && is_last || is_sum(figures) && (figures.len() > 2 || !has_plus);

    // How unlikely it is that the cost is for all of `times`, and that it is for each.
    let (for_all, for_each) = match times {
        1 => (0, None),
        _ if is_product => (0, None),
        _ if largest.is_each
            && (are_choices
                || largest.item_count.is_none_or(|n| n == 1)
                    && (times <= MOST_CHOICES || one < Points::whole(60))) =>
        {
            (9, Some(0))
        }
        _ if largest.follows_at && (times <= 3 || one < Points::whole(45)) => (2, Some(0)),
        _ if are_choices && one < Points::whole(90 * u32::from(times)) => (1, Some(0)),
        _ if are_choices => (0, Some(1)),
        2..=3 if phrase.has_times && !words::is_many(&phrase.name) && one >= Points::whole(50) => {
            (0, Some(3))
        }
        _ => (0, Some(7)),
    };
    let (adds_items, as_whole, as_sum) = match figures.len() {
        1 => (None, 0, None),
        _ if is_product || is_result => (None, 0, None),
        _ if has_plus => (None, 7, Some(0)),
        _ if is_last => (None, 0, Some(if figures[0].item_count.is_none() { 3 } else { 6 })),
        _ => (Some(false), 0, Some(0)),
    };
    let mut costs = vec![(Some(one), adds_items, as_whole + for_all)];
    costs.extend(for_each.map(|doubt| (Some(all), adds_items, as_whole + doubt)));
    if let Some(doubt) = as_sum {
        let adds_items = adds_items.map(|_| true);
        costs.push((Some(sum), adds_items, doubt));
        let for_each = for_each.filter(|_| !largest.is_each && are_choices);
        costs.extend(
            for_each.map(|more| (Some(sum.share(times.into(), 1)), adds_items, doubt + more)),
        );
    }
    costs
}

/// Whether the largest figure is the others added up.
fn is_sum(figures: &[Figure]) -> bool {
    let all: Points = figures.iter().map(|figure| figure.points).sum();
    figures.iter().any(|figure| figure.points + figure.points == all)
}
