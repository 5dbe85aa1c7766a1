//! Dice for comparing two sets of rules: the same roll gets the same faces in both games.

use std::convert::Infallible;

use crate::{Dice, Roll, Seeded, Tally};

/// Stirs a number into a digest (SplitMix64's finaliser).
#[inline]
pub fn mix(digest: u64, number: u64) -> u64 {
    let mut bits = digest.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ number;
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Gives each roll a stream of its own, by its turn, whose it is and what it is for. So a roll
/// that one game makes and the other does not leaves all the rest as they were.
#[derive(Clone, Debug)]
pub struct Streams {
    seed: u64,
    turn: u64,
    actor: u64,
    /// How often each kind of roll has been made in this turn.
    uses: Vec<(u64, u64)>,
}

impl Streams {
    pub fn new(seed: u64) -> Self {
        Self { seed, turn: 0, actor: 0, uses: Vec::with_capacity(64) }
    }

    /// Says which turn the next rolls are in, and who makes them. No turn may come twice.
    #[inline]
    pub fn enter(&mut self, turn: u64, actor: u64) {
        if turn != self.turn {
            self.uses.clear();
        }
        (self.turn, self.actor) = (turn, actor);
    }

    /// The stream of the roll that is about to be made.
    pub fn stream(&mut self, roll: Roll) -> Seeded {
        let purpose = roll
            .purpose
            .key
            .bytes()
            .fold(0_u64, |hash, byte| hash.wrapping_mul(257).wrapping_add(byte.into()));
        let kind = mix(mix(purpose, self.actor), roll.by.0.into());
        let position = self.uses.iter().rposition(|(used, _)| *used == kind).unwrap_or_else(|| {
            self.uses.push((kind, 0));
            self.uses.len() - 1
        });
        self.uses[position].1 += 1;
        let mut key = [0; 32];
        for (bytes, part) in
            key.chunks_mut(8).zip([self.seed, self.turn, kind, self.uses[position].1])
        {
            bytes.copy_from_slice(&part.to_le_bytes());
        }
        Seeded::from_key(key)
    }
}

impl Dice for Streams {
    type Wait = Infallible;

    fn throw(&mut self, roll: Roll) -> Result<Tally, Infallible> {
        self.stream(roll).throw(roll)
    }
}

#[cfg(test)]
mod tests {
    use super::Streams;
    use crate::{Purpose, Roll, Seat};

    #[test]
    fn a_roll_that_only_one_game_makes_leaves_the_others_alike() {
        const HIT: Purpose = Purpose::new("hit", "To hit");
        const TEST: Purpose = Purpose::new("test", "A test");
        let faces = |dice: &mut Streams, purpose, times| {
            let roll = Roll::d6(purpose, Seat::FIRST).times(times);
            dice.stream(roll).faces(roll)
        };
        let (mut one, mut other) = (Streams::new(3), Streams::new(3));
        faces(&mut other, &TEST, 1);
        let first = faces(&mut one, &HIT, 12);
        assert_eq!(first, faces(&mut other, &HIT, 20)[..12]);
        assert_ne!(first, faces(&mut one, &HIT, 12));
        one.enter(1, 0);
        assert_ne!(first, faces(&mut one, &HIT, 12));
    }
}
