//! Whether a finding can be trusted: the reasons to doubt it, and whether it holds with other bots.

use game::{Refused, Stalled};
use rules::{Bot, house::Sort, words};
use serde::{Deserialize, Serialize};

use super::{Design, Estimate, Figures, Playtest, Pool, Progress, Report, tally::Tallies};

/// The deep bot checks a tenth of the games, and no more than this.
const MOST_DEEP_GAMES: u32 = 300;
/// With fewer games than this, nothing can be said to be rare.
const ENOUGH: u64 = 40;
/// Something is rare if it comes up in fewer than one game in this many.
const RARE: u64 = 20;

/// Only so many of a club's special rules are tried for whether they come up.
const MOST_RULES: usize = 8;

/// A finding, as another bot has it on both sides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub bot: Bot,
    pub games: u64,
    /// The shift in a comparison, or else the first army's lead over an even share.
    pub finding: Estimate,
    /// Whether it has the same sign. There is none unless both intervals leave out zero.
    pub holds: Option<bool>,
}

impl Check {
    pub fn sentence(&self) -> String {
        let [by, low, high] =
            [self.finding.rate, self.finding.interval[0], self.finding.interval[1]]
                .map(|it| it * 100.0);
        let verdict = match self.holds {
            Some(true) => "so its sign holds",
            Some(false) => "so its sign is reversed",
            None => "which neither confirms nor refutes it",
        };
        format!(
            "With the {} bot, {} games give {by:+.1} points ({low:+.1} to {high:+.1}), {verdict}.",
            self.bot.key(),
            self.games
        )
    }
}

/// One for each bot that checks a design, unless it plays both sides already.
pub(super) fn playtests(design: &Design) -> Result<Vec<Playtest>, Refused> {
    let others =
        Bot::ALL.into_iter().filter(|bot| design.check.contains(bot) && design.bots != [*bot; 2]);
    let games = |bot| {
        if bot == Bot::Deep { design.games.div_ceil(10).min(MOST_DEEP_GAMES) } else { design.games }
    };
    others
        .map(|bot| Playtest::new(Design { bots: [bot; 2], games: games(bot), ..design.plain() }))
        .collect()
}

impl Playtest {
    pub(super) fn check(&self, tallies: &Tallies, pool: Pool<'_>) -> Result<Vec<Check>, Stalled> {
        let own = self.finding(tallies);
        let check = |other: &Self| {
            let mut tallies = other.tallies();
            other.play(0..other.design.games, &mut tallies, pool)?;
            let finding = other.finding(&tallies);
            let holds = (own.rules_out(0.0) && finding.rules_out(0.0))
                .then_some(own.rate * finding.rate > 0.0);
            Ok(Check { bot: other.design.bots[0], games: tallies.usual.games(), finding, holds })
        };
        self.checks.iter().map(check).collect()
    }
}

impl Playtest {
    /// A warning for each of the club's special rules that hardly ever comes up: with it as written,
    /// or gone, nearly every game goes just the same way.
    pub(super) fn idle_rules(&self, pool: Pool<'_>) -> Result<Vec<String>, Stalled> {
        if pool.progress.is_stopped() {
            return Ok(Vec::new());
        }
        let design = self.changed.as_ref().map_or(&self.design, |it| &it.0);
        let rules =
            design.rules.own_definitions().into_iter().filter(|it| it.sort == Sort::SpecialRule);
        let bots = design.bots.map(|it| if it == Bot::Deep { Bot::Steady } else { it });
        let playable = |rules| Design { rules, bots, ..design.alone() }.simulation().ok();
        let mut warnings = Vec::new();
        // These games are no part of the count.
        let pool = Pool { progress: &Progress::default(), ..pool };
        for rule in rules.take(MOST_RULES).filter(|_| u64::from(design.games) >= ENOUGH) {
            let without =
                design.rules.with_definition(rule.sort, rule.id, None).ok().and_then(playable);
            let Some((with, without)) = playable(design.rules.clone()).zip(without) else {
                continue;
            };
            let mut changed = 0;
            pool.play(
                &[&with, &without],
                self.seeds(0..ENOUGH as u32),
                &mut changed,
                |changed, _, games| {
                    *changed += u64::from(games[0] != games[1]);
                },
            )?;
            warnings.extend((changed * RARE < ENOUGH).then(|| {
                format!("{} made a difference in {changed} of {ENOUGH} games, so they say little about it.", rule.name)
            }));
        }
        Ok(warnings)
    }
}

/// The other reasons to doubt a report, a sentence each.
pub(super) fn warnings(report: &Report, design: &Design) -> Vec<String> {
    let figures = report.change.as_ref().map_or(&report.figures, |it| &it.after);
    let left_out = report.unmodelled();
    let left_out = (!left_out.is_empty()).then(|| {
        format!(
            "{} in these armies was left out or assumed, and could matter. See Not modelled.",
            if left_out.len() == 1 { "One thing" } else { "Some of what is" }
        )
    });
    let reversed = report.checks.iter().filter(|it| it.holds == Some(false));
    let reversed = reversed.map(|it| {
        format!(
            "The {} bot finds the opposite, so the finding may be about the bots.",
            it.bot.key()
        )
    });
    reversed
        .chain(rare_missions(figures))
        .chain(rare_drills(figures, design))
        .chain(left_out)
        .collect()
}

fn rare_missions(figures: &Figures) -> Option<String> {
    let missions = figures.missions.iter().flat_map(|it| &it.each);
    let rare: Vec<_> = missions
        .filter(|it| it.games >= ENOUGH && it.achieved * RARE < it.games)
        .map(|it| it.title())
        .collect();
    (!rare.is_empty()).then(|| {
        format!("Hardly ever achieved: {}. That may say more about the bots or these armies than about the mission.", words::list(rare))
    })
}

/// Only of the Orders and Reactions that the rules add or change, or that the playtest is about.
fn rare_drills<'a>(figures: &'a Figures, design: &Design) -> impl Iterator<Item = String> + 'a {
    let changed = [Some(&design.rules), design.compare_rules.as_ref()].into_iter().flatten();
    let settings = changed.flat_map(|it| it.changes()).map(|(key, value)| format!("{key} {value}"));
    let about =
        settings.chain(design.compare.clone()).chain(design.sweep.iter().map(|it| it.key.clone()));
    let about = Vec::from_iter(about).join(" ").replace('_', "-");
    let is_banned = move |id: &str| about.contains(&format!("\"{id}\"")) || !about.contains(id);
    let drills =
        figures.drills.iter().filter(move |it| figures.games >= ENOUGH && !is_banned(&it.drill));
    drills.filter_map(|drill| {
        let (tried, name) = (drill.tried.iter().sum::<u64>(), &drill.name);
        match () {
            () if tried * RARE < figures.games => {
                Some(format!("{name} was tried {} in {} games, so they say little about it.", words::count(tried, "time"), figures.games))
            }
            () if drill.in_last_turn * 10 >= tried * 9 => {
                Some(format!("{name} was hardly tried but in the last turn, when a price in the next is never paid."))
            }
            () => None,
        }
    })
}
