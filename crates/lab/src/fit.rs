//! Fitting the steady bot's weights by self-play.
//!
//! Each weight in turn is tried higher and lower, in mirror games against the weights so far, and a
//! change is kept only if it wins clearly. The armies are generated ones of every kind.

use bots::{Simulation, Temper, Tuning};
use rayon::{ThreadPool, prelude::*};
use rules::{Bot, Edition, Module};

use crate::{
    armies::{Kind, generate},
    playtest::{Design, Estimate, Progress},
};

/// The seeds of the armies that weights are fitted on. Bots are measured on later ones.
const TUNING_SEEDS: std::ops::Range<u64> = 0..4;
/// What a weight is multiplied or divided by.
const STEP: f32 = 1.8;

/// One change that was kept.
pub struct Gain {
    pub weight: &'static str,
    pub value: f32,
    /// Its share against the weights before it.
    pub share: Estimate,
}

/// The weights after so many passes, of about so many games for each try. `kept` hears of each change.
pub fn fit(
    edition: Edition,
    (passes, games): (u32, u32),
    threads: &ThreadPool,
    progress: &Progress,
    mut kept: impl FnMut(Gain),
) -> Temper {
    let (mirrors, mut tries) = (mirrors(edition), 0);
    let mut best = if edition == Edition::Kr { Temper::STEADY_IN_41KR } else { Temper::STEADY };
    let each = u64::from(games).div_ceil(mirrors.len().max(1) as u64);
    for weight in (0..passes).flat_map(|_| 0..Temper::WEIGHTS.len()) {
        for factor in [STEP, STEP.recip()] {
            let mut rival = best;
            *rival.weights()[weight] *= factor;
            tries += 1;
            let tuning = Tuning { tempers: Some([best, rival]), ..Tuning::PLAYTEST };
            let play = |(nth, mirror): (usize, &Simulation)| {
                let (mirror, mut results) = (mirror.clone().tuned(tuning), [0; 3]);
                let first = (tries * mirrors.len() + nth) as u64 * each;
                for game in (first..first + each)
                    .filter_map(|seed| mirror.play_unless(seed, || progress.is_stopped()).ok()?)
                {
                    results[game.winner.map_or(1, |army| if army == 0 { 2 } else { 0 })] += 1;
                }
                results
            };
            let sum = |a: [u64; 3], b: [u64; 3]| [0, 1, 2].map(|at| a[at] + b[at]);
            let share = Estimate::of_results(
                threads.install(|| mirrors.par_iter().enumerate().map(play).reduce(|| [0; 3], sum)),
            );
            if share.interval[0] > 0.5 {
                kept(Gain {
                    weight: Temper::WEIGHTS[weight],
                    value: *rival.weights()[weight],
                    share,
                });
                best = rival;
                break;
            }
        }
    }
    best
}

/// The rival plays as the bold bot, and is the first army.
fn mirrors(edition: Edition) -> Vec<Simulation> {
    let scenarios = [None, Some(Module::Engagement), None, Some(Module::FogBank)];
    let mirror = |kind, seed: u64| {
        let army = generate(kind, seed, edition)?;
        let scenario = scenarios[seed as usize % 4]
            .filter(|it| edition != Edition::Fourth || *it != Module::Engagement);
        let design = Design {
            edition,
            scenario,
            bots: [Bot::Bold, Bot::Steady],
            ..Design::new([army.clone(), army])
        };
        design.simulation().ok()
    };
    Kind::ALL
        .into_iter()
        .flat_map(|kind| TUNING_SEEDS.filter_map(move |seed| mirror(kind, seed)))
        .collect()
}
