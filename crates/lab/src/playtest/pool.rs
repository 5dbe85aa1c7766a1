//! Playing a playtest's games: sharing them among threads, counting them, stopping, and going on.
//!
//! A playtest is some stints of games, which are always the same for the same design. Each adds its
//! games to a total. A stint's bookmark is that total, with the number of games that are in it.

use std::{
    ops::Range,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering},
    },
};

use bots::Simulation;
use game::{Stalled, Summary};
use rayon::{ThreadPool, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

/// How far a playtest has got, and the way to stop it.
#[derive(Default)]
pub struct Progress {
    games: AtomicU32,
    stints: AtomicUsize,
    stop: AtomicBool,
    watcher: Option<Watcher>,
}

/// Follows a playtest where there is one thread, and where that may be ended at any moment.
pub struct Watcher {
    /// Each stint's latest bookmark from an earlier run of the same playtest, to go on from.
    pub bookmarks: Vec<String>,
    pub tell: Box<Tell>,
}

/// After each game, it takes the count of games, the stint's number and its bookmark. It says whether to stop.
type Tell = dyn Fn(u32, usize, &str) -> bool + Send + Sync;

impl Progress {
    pub fn watched(watcher: Watcher) -> Self {
        Self { watcher: Some(watcher), ..Self::default() }
    }

    pub fn games(&self) -> u32 {
        self.games.load(Ordering::Relaxed)
    }

    /// The games that are under way are dropped at their next step, and no more are begun.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn count(&self, games: u32) {
        self.games.fetch_add(games, Ordering::Relaxed);
    }
}

/// The seeds of the games with some numbers.
pub(super) struct Seeds {
    /// That of game 0.
    pub(super) first: u64,
    pub(super) numbers: Range<u32>,
}

/// Where games are played, and who is watching.
#[derive(Clone, Copy)]
pub(super) struct Pool<'a> {
    pub(super) threads: &'a ThreadPool,
    pub(super) progress: &'a Progress,
}

impl Pool<'_> {
    /// One stint. It plays each seed in every one of some simulations, and adds them to `total` in
    /// any order. A seed counts only if all of its games were finished.
    pub(super) fn play<T: Serialize + DeserializeOwned + Send>(
        self,
        simulations: &[&Simulation],
        Seeds { first, numbers }: Seeds,
        total: &mut T,
        add: fn(&mut T, u64, &[Summary]),
    ) -> Result<(), Stalled> {
        let (progress, seed) = (self.progress, |number: u32| first.wrapping_add(number.into()));
        let Some(watcher) = &progress.watcher else {
            let total = Mutex::new(total);
            return self.in_any_order(numbers, &|number| {
                if let Some(games) = self.games(simulations, seed(number))? {
                    let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
                    add(&mut total, seed(number), &games);
                }
                Ok(())
            });
        };
        let (stint, mut played) = (progress.stints.fetch_add(1, Ordering::Relaxed), 0u32);
        if let Some(Ok(earlier)) = watcher.bookmarks.get(stint).map(|it| serde_json::from_str(it)) {
            (played, *total) = earlier;
            progress.count(played);
        }
        for number in numbers.skip(played as usize) {
            let Some(games) = self.games(simulations, seed(number))? else { break };
            add(total, seed(number), &games);
            played += 1;
            let bookmark = serde_json::to_string(&(played, &*total)).unwrap_or_default();
            if (watcher.tell)(progress.games(), stint, &bookmark) {
                progress.stop();
            }
        }
        Ok(())
    }

    fn in_any_order(
        self,
        numbers: Range<u32>,
        play: &(dyn Fn(u32) -> Result<(), Stalled> + Sync),
    ) -> Result<(), Stalled> {
        let numbers = numbers.into_par_iter().with_max_len(16);
        let numbers = numbers.take_any_while(|_| !self.progress.is_stopped());
        self.threads.install(|| numbers.try_for_each(play))
    }

    /// One seed's game in each simulation, unless the playtest is stopped before they have ended.
    fn games(
        self,
        simulations: &[&Simulation],
        seed: u64,
    ) -> Result<Option<Vec<Summary>>, Stalled> {
        let games =
            simulations.iter().map(|it| it.play_unless(seed, || self.progress.is_stopped()));
        Ok(games.collect::<Result<Option<_>, _>>()?.inspect(|_| self.progress.count(1)))
    }
}
