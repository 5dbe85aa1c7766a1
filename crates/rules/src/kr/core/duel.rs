//! KR-39 to KR-49: one round of hand-to-hand between two models.

use dice::{Dice, Purpose, Roll, Seat};
use effects::Melee;

use crate::house::Kr;

const THROW: Purpose = Purpose::new("attack-dice", "Attack dice").rule("KR-39");
const ONES_AGAIN: Purpose = Purpose::new("attack-dice-again", "Reroll the 1s").rule("KR-45");
const LOW_AGAIN: Purpose = Purpose::new("hatred", "Reroll the 1s, 2s and 3s").rule("2E-5");
const PARRIED: Purpose = Purpose::new("parried", "Parried, roll again").rule("KR-42");

/// A parry is spent only on a die that a reroll would more likely lower than raise.
const WORTH_PARRYING: usize = 4;

/// One of a pair, with every bonus counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fighter {
    pub ws: u8,
    pub initiative: u8,
    /// How many dice it throws, which also caps its hits.
    pub attacks: u8,
    /// Whether it charged this turn.
    pub charging: bool,
    /// Anything else on its score, as for outnumbering or carrying a heavy weapon.
    pub bonus: i8,
    /// Its own Strength, and that of its blows.
    pub strength: u8,
    pub blow_strength: u8,
    pub parries: u8,
    /// What its assault Order or its Reaction does, in the first round.
    pub drill: Melee,
    /// Whether its opponent is a leader or a joined character.
    pub faces_leader: bool,
    /// Whether it rerolls low dice in the first round, and whether this is that round.
    pub hates: bool,
    pub first_round: bool,
}

/// All that matters of a fighter's dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Throw {
    pub best: u8,
    pub ones: u8,
    pub sixes: u8,
}

impl Fighter {
    /// 2E-7: what has no Attacks can't fight back, so nobody rolls, and every attack on it hits.
    fn is_contested(&self, against: &Self) -> bool {
        self.attacks > 0 && against.attacks > 0
    }

    /// Its attack dice, with any that its drill adds or takes. One that can fight keeps at least one.
    pub fn dice(&self) -> u8 {
        if self.attacks > 0 {
            self.attacks.saturating_add_signed(self.drill.attacks).max(1)
        } else {
            0
        }
    }

    /// Throws its dice, with its own rerolls and then its opponent's parries.
    pub fn throw<D: Dice>(&self, dice: &mut D, by: Seat, against: &Self) -> Result<Throw, D::Wait> {
        if !self.is_contested(against) {
            return Ok(Throw::default());
        }
        let mut roll = |purpose, count: u16, faces: &mut [u16; 7]| {
            dice.roll(Roll::d6(purpose, by).times(count))?
                .iter()
                .for_each(|(face, n)| faces[usize::from(face)] += n);
            Ok(())
        };
        // No die is rerolled twice, so those that have been are kept apart.
        let (mut fresh, mut rerolled) = ([0; 7], [0; 7]);
        roll(&THROW, self.dice().into(), &mut fresh)?;
        if self.hates && self.first_round {
            roll(
                &LOW_AGAIN,
                fresh[..WORTH_PARRYING].iter_mut().map(std::mem::take).sum(),
                &mut rerolled,
            )?;
        }
        if self.drill.rerolls_ones || (self.drill.rerolls_ones_against_leader && self.faces_leader)
        {
            roll(&ONES_AGAIN, std::mem::take(&mut fresh[1]), &mut rerolled)?;
        }
        for _ in 0..against.parries_against(self).saturating_sub(self.parries_against(against)) {
            let Some(highest) = (WORTH_PARRYING..=6).rfind(|face| fresh[*face] > 0) else { break };
            fresh[highest] -= 1;
            roll(&PARRIED, 1, &mut rerolled)?;
        }
        let count = |face: u8| (fresh[usize::from(face)] + rerolled[usize::from(face)]) as u8;
        Ok(Throw {
            best: (1..=6).rfind(|face| count(*face) > 0).unwrap_or(0),
            ones: count(1),
            sixes: count(6),
        })
    }

    /// KR-42 and KR-48.
    pub fn parries_against(&self, other: &Self) -> u8 {
        let parries = self.parries.max(self.drill.parries);
        if other.blow_strength >= self.strength.saturating_mul(2) { 0 } else { parries }
    }

    /// KR-39, with KR-44 and KR-49.
    pub fn score(&self, rules: &Kr, own: Throw, other: (&Self, Throw)) -> i16 {
        if !self.is_contested(other.0) {
            return 0;
        }
        let (ones, sixes) = (i16::from(own.ones), i16::from(own.sixes));
        let ws = self.ws.min(self.drill.ws_at_most.unwrap_or(u8::MAX));
        let criticals = match self.drill.sixes {
            _ if self.drill.no_criticals => 0,
            Some(each) => sixes * i16::from(each),
            None if rules.every_six_counts => sixes,
            None => (sixes - 1).max(0),
        };
        let fumbles = if other.0.drill.ones.is_some() { 0 } else { other.1.ones };
        let plain = [own.best, ws, fumbles, self.charging.into()].map(i16::from);
        plain.iter().sum::<i16>()
            + criticals
            + ones * i16::from(self.drill.ones.unwrap_or(0))
            + i16::from(self.bonus)
            + i16::from(self.drill.score)
    }

    /// KR-40: by how much it wins, or 0 if it does not.
    pub fn margin(&self, rules: &Kr, own: Throw, other: (&Self, Throw)) -> u8 {
        let speed = |fighter: &Self| u16::from(fighter.initiative) + u16::from(fighter.charging);
        match self.score(rules, own, other) - other.0.score(rules, other.1, (self, own)) {
            0 => (speed(self) > speed(other.0)).into(),
            lead => lead.clamp(0, u8::MAX.into()) as u8,
        }
    }

    /// KR-41, with KR-48 and KR-49: the hits that it lands.
    pub fn hits(&self, rules: &Kr, own: Throw, other: (&Self, Throw)) -> u8 {
        match self.margin(rules, own, other) {
            _ if self.drill.no_hits => 0,
            _ if !self.is_contested(other.0) => self.dice(),
            0 => 0,
            margin if self.drill.no_criticals => margin.min(self.dice()),
            margin => margin.min(self.dice()).saturating_add(own.sixes),
        }
    }
}
