//! How often intervals hold the truth, summed exactly over every way that some games can end.

use super::Estimate;

/// The correction only approximates a discrete distribution, so allow it half a point.
const LEAST_COVERAGE: f64 = 0.945;

/// Chances of losing, drawing and winning.
const MATCHES: [[f64; 3]; 10] = [
    [0.5, 0.0, 0.5],
    [0.4, 0.2, 0.4],
    [0.05, 0.9, 0.05],
    [0.27, 0.0, 0.73],
    [0.2, 0.15, 0.65],
    [0.02, 0.05, 0.93],
    [0.0, 0.3, 0.7],
    [0.0, 0.96, 0.04],
    [0.01, 0.0, 0.99],
    [0.85, 0.1, 0.05],
];

fn share(chances: [f64; 3]) -> f64 {
    chances[1] / 2.0 + chances[2]
}

/// Every way to share some games among `N` endings.
fn endings<const N: usize>(games: u64) -> Vec<[u64; N]> {
    let mut all = vec![[0; N]];
    for ending in 0..N {
        let extend = |counts: [u64; N]| {
            let left = games - counts.iter().sum::<u64>();
            (if ending + 1 == N { left } else { 0 }..=left).map(move |count| {
                let mut counts = counts;
                counts[ending] = count;
                counts
            })
        };
        all = all.into_iter().flat_map(extend).collect();
    }
    all
}

fn chance<const N: usize>(counts: [u64; N], chances: [f64; N]) -> f64 {
    let factorial = |n: u64| (1..=n).map(|k| k as f64).product::<f64>();
    let each = counts.iter().zip(chances).map(|(n, p)| p.powi(*n as i32) / factorial(*n));
    factorial(counts.iter().sum()) * each.product::<f64>()
}

/// Checks the coverage under each of some truths, which are chances with their mean.
fn assert_covers<const N: usize>(
    games: u64,
    estimate: impl Fn([u64; N]) -> Estimate,
    truths: impl IntoIterator<Item = ([f64; N], f64)>,
) {
    let estimates: Vec<_> = endings(games).into_iter().map(|it| (it, estimate(it))).collect();
    for (chances, truth) in truths {
        let held = estimates.iter().filter(|(_, estimate)| !estimate.rules_out(truth));
        let coverage: f64 = held.map(|(counts, _)| chance(*counts, chances)).sum();
        assert!(coverage >= LEAST_COVERAGE, "{games} games of {chances:?}: {coverage}");
    }
}

/// The examples of Newcombe's "Two-sided confidence intervals for the single proportion", method 4.
#[test]
fn a_win_rate_has_wilsons_interval_with_a_continuity_correction() {
    let examples = [
        (81, 263, [0.2535, 0.3682]),
        (15, 148, [0.0598, 0.1644]),
        (0, 20, [0.0, 0.2005]),
        (1, 29, [0.0018, 0.1963]),
    ];
    for (wins, games, expected) in examples {
        let interval = Estimate::of_count(wins, games).interval;
        assert!([0, 1].iter().all(|&n| (interval[n] - expected[n]).abs() < 1e-4), "{interval:?}");
    }
}

#[test]
fn a_few_games_that_all_end_alike_prove_nothing() {
    for results in [[0, 0, 3], [3, 0, 0], [0, 0, 5], [0, 3, 0]] {
        let estimate = Estimate::of_results(results);
        assert!(!estimate.rules_out(0.4) || !estimate.rules_out(0.6), "{estimate:?}");
        assert!(!estimate.rules_out(0.5), "{estimate:?}");
    }
}

/// With a fifth of 10,000 games drawn, an even share has a standard error of √0.2 / 100.
#[test]
fn many_games_have_the_normal_interval_and_draws_narrow_it() {
    let [low, high] = Estimate::of_results([4000, 2000, 4000]).interval;
    assert!((low - 0.49123).abs() < 1e-4 && (high - 0.50877).abs() < 1e-4, "{low} to {high}");
}

#[test]
fn a_win_rate_is_covered_at_any_count() {
    for games in (1..=30).chain([50, 100]) {
        let rates = (0..=100).map(|percent| f64::from(percent) / 100.0);
        let truths = rates.map(|rate| ([1.0 - rate, rate], rate));
        assert_covers(games, |[_, won]| Estimate::of_count(won, games), truths);
    }
}

#[test]
fn a_share_is_covered_at_any_count() {
    for games in (1..=12).chain([20, 50]) {
        assert_covers(games, Estimate::of_results, MATCHES.map(|it| (it, share(it))));
    }
}

/// A change that seldom matters is the hard case: the games may never show it.
#[test]
fn a_difference_is_covered_at_any_count() {
    const SHIFTS: [f64; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];
    let changes = [
        [0.0, 0.0, 0.97, 0.0, 0.03],
        [0.0, 0.01, 0.8, 0.04, 0.15],
        [0.1, 0.1, 0.6, 0.1, 0.1],
        [0.5, 0.0, 0.0, 0.0, 0.5],
        [0.6, 0.1, 0.3, 0.0, 0.0],
    ];
    let mean = |chances: [f64; 5]| chances.iter().zip(SHIFTS).map(|(p, shift)| p * shift).sum();
    for games in [1, 2, 3, 4, 5, 6, 8, 12] {
        let estimate = |counts: [u64; 5]| {
            Estimate::of_mean(&SHIFTS.into_iter().zip(counts).collect::<Vec<_>>())
        };
        assert_covers(games, estimate, changes.map(|it| (it, mean(it))));
    }
}

#[test]
fn a_share_within_armies_is_covered_however_unevenly_the_games_fall() {
    for games in [[0, 4], [1, 1], [1, 2], [2, 2], [1, 9], [3, 3], [2, 12], [4, 4], [5, 6], [8, 8]] {
        let [firsts, seconds] = games.map(endings::<3>);
        let pairs = firsts.iter().flat_map(|first| seconds.iter().map(|second| [*first, *second]));
        let estimates: Vec<_> = pairs.map(|it| (it, Estimate::within_armies(it))).collect();
        for (first, second) in MATCHES.into_iter().flat_map(|a| MATCHES.map(|b| (a, b))) {
            let truth = (share(first) + share(second)) / 2.0;
            let held = estimates.iter().filter(|(_, estimate)| !estimate.rules_out(truth));
            let coverage: f64 =
                held.map(|([a, b], _)| chance(*a, first) * chance(*b, second)).sum();
            assert!(coverage >= LEAST_COVERAGE, "{games:?} of {first:?}, {second:?}: {coverage}");
        }
    }
}
