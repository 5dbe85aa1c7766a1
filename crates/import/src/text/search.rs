//! Finds the likeliest reading of a whole list, and those that come close to it.

use std::collections::BTreeSet;

use super::{
    habits::{Habits, Pricing},
    line::Line,
    readings::{Reading, readings},
    score::{Scorer, State},
};

/// A reading whose doubt is within this of the best is a rival, and where they differ is a guess.
const CLOSE: i32 = 4;
/// The most unfinished readings that are carried from one line to the next.
const WIDEST_BEAM: usize = 64;
/// An unfinished reading that is this far behind the best is given up.
const HOPELESS: i32 = 30;
/// About how many readings of a line are weighed in finding the best, and again in finding rivals.
const STEPS: usize = 2_000_000;
const MOST_RIVALS: usize = 200;

pub(super) struct Found {
    /// A reading for each line.
    pub(super) best: Vec<Reading>,
    /// The likeliest first.
    pub(super) rivals: Vec<Vec<Reading>>,
    /// Whether there was too much in doubt to look at it all.
    pub(super) is_cut_short: bool,
}

struct Whole {
    doubt: i32,
    pricing: Pricing,
    /// For each line, which of its readings.
    picks: Vec<usize>,
}

pub(super) fn search(lines: &[Line<'_>], habits: &Habits) -> Found {
    let of_line = |(place, line)| {
        readings(line, habits.is_exported, !habits.is_exported && habits.last_cost == Some(place))
    };
    let options: Vec<_> = lines.iter().enumerate().map(of_line).collect();
    let work = options.iter().map(Vec::len).sum::<usize>() * Pricing::possible(habits).count();
    let width = (STEPS / work.max(1)).clamp(1, WIDEST_BEAM);
    let scorer = |pricing| Scorer { lines, habits, pricing };

    let mut wholes: Vec<_> =
        Pricing::possible(habits).flat_map(|it| beam(scorer(it), &options, width)).collect();
    wholes.sort_by_key(|whole| whole.doubt);
    let best = wholes.remove(0);
    let (changed, mut is_cut_short) = with_one_change(scorer(best.pricing), &options, &best);
    wholes.extend(changed);
    wholes.sort_by_key(|whole| whole.doubt);
    let mut seen = BTreeSet::from([best.picks.clone()]);
    wholes.retain(|it| it.doubt <= best.doubt + CLOSE && seen.insert(it.picks.clone()));

    // Most rivals only combine the changes of likelier ones, and have nothing new to ask.
    let mut asked = BTreeSet::new();
    wholes.retain(|rival| {
        let changes =
            rival.picks.iter().enumerate().filter(|(place, pick)| best.picks[*place] != **pick);
        changes.filter(|(place, pick)| asked.insert((*place, **pick))).count() > 0
    });
    is_cut_short |= wholes.len() > MOST_RIVALS;
    let read =
        |whole: &Whole| whole.picks.iter().zip(&options).map(|(pick, all)| all[*pick]).collect();
    Found {
        best: read(&best),
        rivals: wholes.iter().take(MOST_RIVALS).map(read).collect(),
        is_cut_short,
    }
}

/// The best readings of the list on one view of its costs. There is at least one.
fn beam(scorer: Scorer<'_>, options: &[Vec<Reading>], width: usize) -> Vec<Whole> {
    let mut beam = vec![(0, State::default())];
    // For each line and each reading kept there: the one that it came from, and its pick.
    let mut trail: Vec<Vec<(usize, usize)>> = Vec::new();
    for (place, readings) in options.iter().enumerate() {
        let mut next = Vec::new();
        for (from, (doubt, state)) in beam.iter().enumerate() {
            for (pick, reading) in readings.iter().enumerate() {
                let mut state = *state;
                next.push((doubt + scorer.step(&mut state, place, reading), from, pick, state));
            }
        }
        let least = next.iter().map(|(doubt, ..)| *doubt).min().unwrap_or_default();
        next.retain(|(doubt, ..)| *doubt < least + HOPELESS);
        next.sort_by_key(|(doubt, ..)| *doubt);
        let mut seen = BTreeSet::new();
        let kept: Vec<_> =
            next.iter().filter(|(.., state)| seen.insert(state)).take(width).collect();
        trail.push(kept.iter().map(|(_, from, pick, _)| (*from, *pick)).collect());
        beam = kept.iter().map(|(doubt, .., state)| (*doubt, *state)).collect();
    }
    let whole = |(mut at, (doubt, state)): (usize, (i32, State))| {
        let mut picks = vec![0; trail.len()];
        for (place, kept) in trail.iter().enumerate().rev() {
            (at, picks[place]) = kept[at];
        }
        Whole { doubt: doubt + scorer.finish(state), pricing: scorer.pricing, picks }
    };
    beam.into_iter().enumerate().map(whole).collect()
}

/// The close readings that differ from the best in one line, which a beam may have lost among
/// their combinations, and whether the steps ran out.
fn with_one_change(
    scorer: Scorer<'_>,
    options: &[Vec<Reading>],
    best: &Whole,
) -> (Vec<Whole>, bool) {
    let (mut found, mut steps) = (Vec::new(), 0);
    let (mut so_far, mut before) = (0, State::default());
    for (place, readings) in options.iter().enumerate() {
        let mut after = before;
        let own = scorer.step(&mut after, place, &readings[best.picks[place]]);
        for (pick, reading) in
            readings.iter().enumerate().filter(|(pick, _)| *pick != best.picks[place])
        {
            let mut state = before;
            let mut doubt = scorer.step(&mut state, place, reading);
            if doubt > own + 3 * CLOSE {
                continue;
            }
            steps += options.len() - place;
            if steps > STEPS || found.len() > MOST_RIVALS {
                return (found, true);
            }
            for (later, readings) in options.iter().enumerate().skip(place + 1) {
                doubt += scorer.step(&mut state, later, &readings[best.picks[later]]);
            }
            doubt += so_far + scorer.finish(state);
            if doubt <= best.doubt + CLOSE {
                let mut picks = best.picks.clone();
                picks[place] = pick;
                found.push(Whole { doubt, pricing: best.pricing, picks });
            }
        }
        (so_far, before) = (so_far + own, after);
    }
    (found, false)
}
