//! How much is wrong with pairing two players, or with giving one the bye.

use crate::Ledger;

pub(super) enum Cost {
    Game {
        meetings: u32,
        /// Between their points.
        gap: u32,
        club_mates: bool,
    },
    Bye {
        had: u32,
        rank: usize,
    },
}

const PLAYERS: i128 = Ledger::MOST_PLAYERS as i128;
const TABLES: i128 = PLAYERS / 2;
const ROUNDS: i128 = Ledger::MOST_ROUNDS as i128;
/// A wider gap counts as this.
const WIDEST_GAP: i128 = 1000;

// Each fault outweighs the most that a whole round can have of all those above it here.
const CLUB_MATES: i128 = 1;
const GAP_SQUARED: i128 = CLUB_MATES * (TABLES + 1);
const MEETING: i128 = GAP_SQUARED * (TABLES * WIDEST_GAP * WIDEST_GAP + 1);
const BYE_A_RANK_HIGHER: i128 = MEETING * (TABLES * ROUNDS + 1);
const BYE_AGAIN: i128 = BYE_A_RANK_HIGHER * (PLAYERS + 1);
const REMATCH: i128 = BYE_AGAIN * (ROUNDS + 1);

const _: () = assert!(2 * REMATCH < super::matching::MAX_COST);

impl Cost {
    /// As a number that can be summed over a round. The gap is squared, so that two near misses
    /// are better than one mismatch.
    pub(super) fn weigh(self) -> i128 {
        match self {
            Self::Game { meetings, gap, club_mates } => {
                REMATCH * i128::from(meetings > 0)
                    + MEETING * i128::from(meetings)
                    + GAP_SQUARED * i128::from(gap).min(WIDEST_GAP).pow(2)
                    + CLUB_MATES * i128::from(club_mates)
            }
            Self::Bye { had, rank } => {
                BYE_AGAIN * i128::from(had) + BYE_A_RANK_HIGHER * (PLAYERS - rank as i128)
            }
        }
    }
}
