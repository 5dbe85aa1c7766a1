//! Cuts a text into the lines of a list, and fills in what each takes from those above it.

use army::Points;

use super::{
    details::{self, Detail, Details},
    label,
    line::{LONGEST, Line},
    markup::{self, Plain},
    phrase::{Figure, Phrase},
    tags, words,
};
use crate::{listing::split_count, spelling};

/// How many lines back a line such as "Same again" looks for its unit.
const LOOK_BACK: usize = 20;

/// The lines that have a word or a number, and whether a list builder wrote them.
pub(super) fn of(text: &str) -> (Vec<Line<'_>>, bool) {
    let all: Vec<_> = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| {
            let shown = tags::shown_lines(line.trim_end());
            shown.into_iter().map(move |source| (number, source, plain(source)))
        })
        .collect();
    let is_exported = is_exported(all.iter().map(|(.., plain)| plain));
    let (mut lines, mut details) = (Vec::<Line<'_>>::new(), Details::default());
    for (number, source, plain) in all {
        let follows_gap = lines.last().is_some_and(|last| last.number + 1 < number);
        if plain.text.contains(char::is_alphanumeric) {
            let in_brackets = || details::bracketed_rules(&plain.text).filter(|_| is_exported);
            let detail = details.read(&plain.text).or_else(in_brackets);
            let line =
                Line { follows_gap, detail, ..Line::new(number, source, plain, is_exported) };
            lines.extend(if is_exported { vec![line] } else { one_for_each_unit(line) });
        } else if source.len() <= LONGEST && tags::without_struck_text(source) != source {
            let struck_out = Line::new(number, source, plain, false);
            lines.push(Line { follows_gap, is_chat: true, ..struck_out });
        }
    }
    // Some sites put a blank line after every line, and then the gaps say nothing.
    if lines.len() > 3 && lines.iter().skip(1).all(|line| line.follows_gap || line.shares_line) {
        lines.iter_mut().for_each(|line| line.follows_gap = false);
    }
    if !is_exported {
        drop_running_totals(&mut lines);
        refer_to_units_above(&mut lines);
    }
    (lines, is_exported)
}

fn plain(source: &str) -> Plain {
    markup::plain(&source[..source.floor_char_boundary(LONGEST)])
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

/// Cuts up "Troops: 10 Wardens (170), 5 Wardens (90)". Gear stays with the unit before it.
fn one_for_each_unit(line: Line<'_>) -> Vec<Line<'_>> {
    let (text, figures) = (&line.plain.text, &line.phrase.figures);
    let all: Points = figures.iter().map(|figure| figure.points).sum();
    let states_its_sum = text.contains(['=', '+'])
        || figures.len() > 2 && figures.iter().any(|it| it.points + it.points == all);
    if figures.len() < 2 || states_its_sum || !line.is_selection() {
        return vec![line];
    }
    let costs = |phrase: &Phrase, least| phrase.largest() >= Some(Points::whole(least));
    let starts_unit = |piece: &str| {
        let phrase = Phrase::typed(piece);
        let is_squad = phrase.counts.first().is_some_and(|count| *count > 2);
        phrase.name.starts_with(char::is_uppercase)
            && costs(&phrase, if is_squad { 30 } else { 60 })
            && !(phrase.carries_on
                || words::is_gear(&phrase.name)
                || words::is_leader(&phrase.name)
                || words::mentions(&phrase.name, words::TOTAL))
    };
    let (mut units, mut is_priced) = (Vec::<String>::new(), false);
    let pieces = label::split_outside_brackets(text, ';').into_iter();
    for piece in pieces.flat_map(|piece| label::split_outside_brackets(piece, ',')) {
        match units.last_mut().filter(|_| !(is_priced && starts_unit(piece))) {
            Some(unit) => *unit = format!("{unit},{piece}"),
            None => units.push(piece.trim().to_owned()),
        }
        is_priced |= costs(&Phrase::typed(piece), 30);
    }
    if units.len() < 2 {
        return vec![line];
    }
    let piece = |(at, text)| Line {
        follows_gap: line.follows_gap && at == 0,
        shares_line: at > 0,
        ..Line::new(line.number, line.source, Plain { text, ..line.plain.clone() }, false)
    };
    units.into_iter().enumerate().map(piece).collect()
}

/// Takes the last figure off each line if those count up the list's cost: "170 (295)", "90 (385)".
fn drop_running_totals(lines: &mut [Line<'_>]) {
    let has_two = |line: &&mut Line<'_>| line.is_selection() && line.phrase.figures.len() > 1;
    let mut lines: Vec<_> = lines.iter_mut().filter(has_two).collect();
    let runs_on = |pair: &[&mut Line<'_>]| {
        let above = pair[0].phrase.figures.last()?.points;
        let (total, costs) = pair[1].phrase.figures.split_last()?;
        let costs = costs.iter().map(|figure| figure.points);
        let own = total.points - above;
        (own == costs.clone().sum() || Some(own) == costs.max()).then_some(())
    };
    let steps = lines.windows(2).filter_map(runs_on).count();
    if steps > 1 && steps * 2 >= lines.len() {
        lines.iter_mut().for_each(|line| _ = line.phrase.figures.pop());
    }
}

/// The count on a line that says only "10 men" or "Models: 10".
fn lone_size(text: &str) -> Option<u16> {
    let [one, other] = &spelling::words(text)[..] else { return None };
    let number =
        |word: &str, number: &str| number.parse().ok().filter(|_| words::is_in(words::HEADS, word));
    number(one, other).or(number(other, one)).filter(|count| *count > 0)
}

/// Gives "Same again" the words of the unit above, and gives that unit the count of a lone "x2" or
/// "10 men".
fn refer_to_units_above(lines: &mut [Line<'_>]) {
    for place in 0..lines.len() {
        let (above, [line, ..]) = lines.split_at_mut(place) else { return };
        let is_unit = |it: &&mut Line<'_>| {
            it.is_selection()
                && it.plain.look.indent <= line.plain.look.indent
                && it.phrase.largest() >= Some(Points::whole(30))
        };
        let mut section =
            above.iter_mut().rev().take(LOOK_BACK).take_while(|it| it.heading.is_none());
        let Some(unit) = section.find(is_unit) else { continue };
        let counted = format!("unit {}", line.plain.text);
        if let (Some(times @ 2..=6), "unit") = split_count(&counted) {
            unit.phrase.counts.push(times);
            unit.phrase.has_times = true;
            line.detail = Some(Detail::Label);
        } else if let Some(size) = lone_size(&line.plain.text) {
            // At the foot of a list, it counts the whole army.
            if !line.follows_gap
                && unit.phrase.counts.is_empty()
                && !unit.phrase.figures.iter().any(|it| it.may_count)
            {
                unit.phrase.counts.push(size);
                unit.phrase.counts_heads = true;
                line.detail = Some(Detail::Label);
            } else {
                line.is_chat = true;
            }
        } else if words::is_in(words::DITTO, &spelling::key(&line.phrase.name)) {
            let own = std::mem::replace(&mut line.phrase, unit.phrase.clone());
            if !own.figures.is_empty() {
                let sizes = line.phrase.figures.iter().take(1).filter(|it| it.may_count);
                line.phrase.figures = sizes.copied().chain(own.figures).collect();
            }
            line.phrase.counts.extend(own.counts);
            line.phrase.items.extend(own.items);
            (line.traits, line.stems, line.is_chat) = (unit.traits, unit.stems.clone(), false);
        }
    }
}
