//! Finding the fairest value of a setting.
//!
//! The values race on the same seeds, and one that is plainly worse than another drops out. The
//! winner of a race looks better than it is, so it is then measured afresh, beside the least fair.

use game::{Refused, Stalled};
use serde::{Deserialize, Serialize};

use super::{Design, Estimate, Figures, Playtest, Pool, Sheet, tally::Tallies};

/// The most values in a sweep.
const MOST_VALUES: usize = 20;
/// A race has this many laps, after each of which values may drop out.
const LAPS: u32 = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sweep {
    pub key: String,
    pub values: Vec<String>,
    pub fair: Fair,
}

effects::choices! {
    /// What it means for a value to be fair.
    #[derive(Default)]
    pub enum Fair {
        #[default]
        Armies = "armies", "Even armies";
        Missions = "missions", "Even missions";
        FirstTurn = "first-turn", "No first-turn advantage";
    }
}

/// What a sweep found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swept {
    pub key: String,
    pub fair: Fair,
    pub sweep: Vec<Tried>,
    pub fairest: String,
    /// The fairest and then the least fair, on fresh seeds.
    pub confirmed: [Tried; 2],
}

/// The games under one value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tried {
    pub value: String,
    /// It has fewer than the rest if it dropped out.
    pub games: u64,
    /// The first army's.
    pub share: Estimate,
    /// How far from even it leaves whatever is to be fair.
    pub gap: Estimate,
}

impl Sweep {
    /// Reads `KEY=VALUE,VALUE`. A comma within brackets or quotes is part of its value.
    pub fn read(text: &str, fair: Fair) -> Result<Self, String> {
        let (key, list) = text.split_once('=').ok_or("Give a sweep as KEY=VALUE,VALUE.")?;
        let (mut depth, mut is_quoted) = (0, false);
        let parts = list.split(|c| {
            is_quoted ^= c == '"';
            depth += i32::from("[{".contains(c)) - i32::from("]}".contains(c));
            c == ',' && depth == 0 && !is_quoted
        });
        let values = parts.map(str::trim).filter(|it| !it.is_empty()).map(String::from).collect();
        Ok(Self { key: key.trim().into(), values, fair })
    }

    pub(super) fn playtests(&self, design: &Design) -> Result<Vec<Playtest>, Refused> {
        let fault = match () {
            () if !(2..=MOST_VALUES).contains(&self.values.len()) => format!("A sweep is of 2 to {MOST_VALUES} values."),
            () if self.fair == Fair::Missions && !design.is_engagement() => {
                "Only in Rules of Engagement does each army have a mission of its own, to be made even.".into()
            }
            () => {
                let under = |value| design.alone().with_settings(&[format!("{}={value}", self.key)]);
                return self.values.iter().map(|value| Playtest::new(under(value)?)).collect();
            }
        };
        Err(Refused(vec![fault]))
    }

    pub(super) fn run(&self, playtests: &[Playtest], pool: Pool<'_>) -> Result<Swept, Stalled> {
        let games = playtests[0].design.games;
        let mut tallies: Vec<_> = playtests.iter().map(Playtest::tallies).collect();
        let (mut running, mut sweep) = (Vec::from_iter(0..playtests.len()), Vec::new());
        for lap in 0..LAPS {
            for &nth in &running {
                playtests[nth].play(
                    games * lap / LAPS..games * (lap + 1) / LAPS,
                    &mut tallies[nth],
                    pool,
                )?;
            }
            sweep = Vec::from_iter(
                (0..playtests.len()).map(|nth| self.tried(nth, &playtests[nth], &tallies[nth])),
            );
            let best = running.iter().map(|it| sweep[*it].gap.interval[1]).fold(f64::MAX, f64::min);
            running.retain(|it| sweep[*it].gap.interval[0] <= best);
        }
        let by_gap = |a: &usize, b: &usize| sweep[*a].gap.rate.total_cmp(&sweep[*b].gap.rate);
        let fairest = running.iter().copied().min_by(by_gap).unwrap_or(0);
        let worst = (0..sweep.len()).filter(|it| *it != fairest).max_by(by_gap).unwrap_or(0);
        let afresh = |nth: usize| {
            let mut tallies = playtests[nth].tallies();
            playtests[nth].play(games..games * 2, &mut tallies, pool)?;
            Ok(self.tried(nth, &playtests[nth], &tallies))
        };
        let confirmed = [afresh(fairest)?, afresh(worst)?];
        Ok(Swept {
            key: self.key.clone(),
            fair: self.fair,
            fairest: self.values[fairest].clone(),
            sweep,
            confirmed,
        })
    }

    fn tried(&self, nth: usize, playtest: &Playtest, tallies: &Tallies) -> Tried {
        let figures = Figures::new(&playtest.design, &playtest.usual, &tallies.usual);
        let from_even = |share: Estimate| {
            let [low, high] = share.interval.map(|it| (it - 0.5).abs());
            let least = if share.rules_out(0.5) { low.min(high) } else { 0.0 };
            Estimate { rate: (share.rate - 0.5).abs(), interval: [least, low.max(high)] }
        };
        let gap = match (self.fair, &figures.missions) {
            (Fair::FirstTurn, _) => from_even(figures.first_turn),
            // Luck adds to a mean gap, by `mean_gap_by_chance` at most, and varies it by about a quarter of that.
            (Fair::Missions, Some(it)) if it.mean_gap_by_chance > 0.0 => {
                let (rate, luck) = (it.mean_gap, it.mean_gap_by_chance);
                Estimate { rate, interval: [(rate - 1.5 * luck).max(0.0), rate + 0.75 * luck] }
            }
            (Fair::Missions, _) => Estimate { rate: 0.0, interval: [0.0, 0.5] },
            (Fair::Armies, _) => from_even(figures.armies[0].share),
        };
        Tried {
            value: self.values[nth].clone(),
            games: figures.games,
            share: figures.armies[0].share,
            gap,
        }
    }
}

impl Swept {
    /// Whether the fresh seeds show the fairest to be fairer than the least fair.
    pub fn is_confirmed(&self) -> bool {
        self.confirmed[0].gap.interval[1] < self.confirmed[1].gap.interval[0]
    }

    /// The answer, fit to be posted.
    pub fn sentence(&self) -> String {
        let ([best, worst], key) = (&self.confirmed, &self.key);
        let what = match self.fair {
            Fair::Armies => "the two armies",
            Fair::Missions => "the mean mission",
            Fair::FirstTurn => "the first turn",
        };
        let [near, far] = [best, worst].map(|it| format!("{:.1}", it.gap.rate * 100.0));
        match self.is_confirmed() {
            true => format!(
                "Of {} values of {key}, {} is the fairest: in {} fresh games it left {what} {near} points from even, against {far} for {}.",
                self.sweep.len(),
                best.value,
                best.games,
                worst.value
            ),
            false => format!(
                "No value of {key} is shown to be fairer than another. The best, {}, left {what} {near} points from even in {} fresh games, against {far} for the worst, {}.",
                best.value, best.games, worst.value
            ),
        }
    }

    pub fn sheet(&self) -> Sheet {
        let row = |it: &Tried| {
            [it.value.clone(), it.games.to_string(), it.share.to_string(), it.gap.to_string()]
        };
        let note = "A value with fewer games was dropped early, as plainly worse than another.";
        Sheet::new(
            &format!("Values of {}", self.key),
            note,
            ["Value", "Games", "First army's share", "From even"],
            self.sweep.iter().map(row),
        )
    }
}
