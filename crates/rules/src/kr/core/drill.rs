//! KR-20 to KR-24: the Orders and Reactions, and the test to get one.

use army::second::Quality;
use dice::{Dice, Distribution, Pool, Purpose, Roll, Seat};
use serde::{Deserialize, Serialize};

use crate::{house::Kr, kr::State};

/// An Order or a Reaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Drill {
    Move,
    DuckAndCover,
    Hide,
    StayBack,
    GetDown,
    PickYourTargets,
    SuppressingFire,
    SplitFire,
    Overwatch,
    BlindFire,
    VolleyFire,
    TakeCover,
    Disperse,
    Incoming,
    NoMercy,
    KillTheirLeader,
    PushThemBack,
    StandYourGround,
    HoldThemBack,
    ShootShootShoot,
}

/// When a drill is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    BeforeMoving,
    BeforeFiring,
    WithTheCharge,
    EnemyMoves,
    EnemyShoots,
    EnemyCharges,
}

/// KR-26.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DuckLasts {
    GameTurn,
    UntilOwnTurn,
}

impl Drill {
    pub const ALL: [Self; 20] = {
        use Drill::*;
        [
            Move,
            DuckAndCover,
            Hide,
            StayBack,
            GetDown,
            PickYourTargets,
            SuppressingFire,
            SplitFire,
            Overwatch,
            BlindFire,
            VolleyFire,
            TakeCover,
            Disperse,
            Incoming,
            NoMercy,
            KillTheirLeader,
            PushThemBack,
            StandYourGround,
            HoldThemBack,
            ShootShootShoot,
        ]
    };

    pub fn name(self) -> &'static str {
        self.entry().0
    }

    pub fn rule(self) -> &'static str {
        self.entry().1
    }

    pub fn occasion(self) -> Occasion {
        self.entry().2
    }

    /// What it does, in a line.
    pub fn effect(self) -> &'static str {
        self.entry().3
    }

    /// Its name in a rules file.
    pub fn key(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    pub fn is_reaction(self) -> bool {
        matches!(
            self.occasion(),
            Occasion::EnemyMoves | Occasion::EnemyShoots | Occasion::EnemyCharges
        )
    }

    /// Its price: the states that a unit is in until the end of its next turn.
    pub fn costs(self, rules: &Kr) -> &'static [State] {
        match self {
            Self::GetDown => &[State::CantRun, State::CountsAsMoved],
            Self::BlindFire | Self::TakeCover => &[State::CountsAsMoved],
            Self::VolleyFire => &[State::CantFire],
            Self::Incoming if rules.incoming_pins => &[State::Pinned],
            _ => &[],
        }
    }

    /// KR-38 and KR-48: what it adds to an armour save.
    pub fn save_bonus(self) -> u8 {
        matches!(self, Self::Incoming | Self::HoldThemBack).into()
    }

    #[rustfmt::skip]
    fn entry(self) -> (&'static str, &'static str, Occasion, &'static str) {
        use Occasion::*;
        match self {
            Self::Move => ("Move!", "KR-25", BeforeMoving, "A die of extra inches. If it walks, it may shoot at half BS."),
            Self::DuckAndCover => ("Duck & Cover", "KR-26", BeforeMoving, "Moves 1\" less, shoots at half BS, and is harder to hit."),
            Self::Hide => ("Hide!", "KR-27", BeforeMoving, "Ends a walk in cover, and can't be shot or charged until spotted."),
            Self::StayBack => ("Stay Back!", "KR-28", EnemyMoves, "In area terrain: shifts up to D3\" within it."),
            Self::GetDown => ("Get Down!", "KR-29", EnemyMoves, "The enemy tests Initiative or can't target it. It counts as moved next turn."),
            Self::PickYourTargets => ("Pick Your Targets", "KR-30", BeforeFiring, "Each 6 to hit goes on a model of your choice. No rapid fire."),
            Self::SuppressingFire => ("Suppressing Fire", "KR-31", BeforeFiring, "A draft. No damage, but the target must test to advance on it."),
            Self::SplitFire => ("Split Fire", "KR-32", BeforeFiring, "Its weapons may take different targets."),
            Self::Overwatch => ("Overwatch", "KR-33", BeforeMoving, "Neither moves nor shoots, but fires once as the enemy moves."),
            Self::BlindFire => ("Blind Fire", "KR-34", BeforeFiring, "From cover, at BS1. It counts as taking cover."),
            Self::VolleyFire => ("Volley Fire", "KR-35", BeforeMoving, "Stands still and fires twice, less surely. No fire next turn."),
            Self::TakeCover => ("Take Cover!", "KR-36", EnemyShoots, "Harder to hit. It counts as moved next turn."),
            Self::Disperse => ("Disperse!", "KR-37", EnemyShoots, "In the open: spreads to 4\" apart, and is harder to hit."),
            Self::Incoming => ("Incoming!", "KR-38", EnemyShoots, "Shifts D3\" at random, +1 save, and blasts catch fewer."),
            Self::NoMercy => ("No Mercy!", "KR-44", WithTheCharge, "Its 6s are +2 and its 1s are -2."),
            Self::KillTheirLeader => ("Kill Their Leader!", "KR-45", WithTheCharge, "Those fighting a leader or character reroll 1s."),
            Self::PushThemBack => ("Push Them Back!", "KR-46", WithTheCharge, "If it kills more, the enemy is pushed back 2\"."),
            Self::StandYourGround => ("Stand Your Ground!", "KR-47", EnemyCharges, "Fearless for this round."),
            Self::HoldThemBack => ("Hold Them Back!", "KR-48", EnemyCharges, "A parry each and +1 save, but it lands no hits."),
            Self::ShootShootShoot => ("Shoot! Shoot! Shoot!", "KR-49", EnemyCharges, "Fires twice at half BS, then fights at WS1."),
        }
    }
}

/// A roll that a unit must pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Automatic,
    /// 2D6 at or under it.
    Leadership(u8),
    /// A D6 at or under it, on which a 6 always fails.
    Characteristic(u8),
}

impl Test {
    pub fn take<D: Dice>(
        self,
        dice: &mut D,
        purpose: &'static Purpose,
        by: Seat,
    ) -> Result<bool, D::Wait> {
        Ok(self.passes(dice, purpose, by, 1)? == 1)
    }

    /// How many of some models pass.
    pub fn passes<D: Dice>(
        self,
        dice: &mut D,
        purpose: &'static Purpose,
        by: Seat,
        models: u16,
    ) -> Result<u16, D::Wait> {
        let roll = match self {
            Self::Automatic => return Ok(models),
            Self::Leadership(value) => Roll::of(Pool::TWO_D6, purpose, by).at_most(value),
            Self::Characteristic(value) => Roll::d6(purpose, by).at_most(value.min(5)),
        };
        Ok(dice.roll(roll.times(models))?.passes())
    }

    pub fn chance(self) -> f64 {
        const ANY: Purpose = Purpose::new("test", "Test");
        Distribution::of(|dice| self.take(dice, &ANY, Seat::FIRST)).chance(|passed| *passed)
    }
}

/// All that decides a unit's test for a drill.
#[derive(Clone, Copy, Debug)]
pub struct Discipline {
    pub quality: Quality,
    /// Whether an Independent Character leads it.
    pub led: bool,
    pub just_rallied: bool,
    pub broken: bool,
    /// Its best, or a Commander's.
    pub leadership: u8,
    /// The Initiative that it would test for this drill.
    pub initiative: u8,
    /// How many full quarters of it have been lost.
    pub quarters_lost: u8,
}

impl Discipline {
    /// The test for a drill, or why the unit may not try.
    pub fn test(self, rules: &Kr, drill: Drill) -> Result<Test, &'static str> {
        if rules.banned.contains(&drill) {
            return Err("The house rules switch it off.");
        }
        let grade = self.grade();
        if self.broken && (drill.is_reaction() || grade != Quality::Elite) {
            return Err(if drill.is_reaction() {
                "A Broken unit can't react."
            } else {
                "Only Elites take Orders while Broken."
            });
        }
        let penalty = if rules.casualty_penalty { self.quarters_lost } else { 0 };
        let initiative = Test::Characteristic(self.initiative);
        match grade {
            _ if drill.is_reaction() && !rules.reactions_are_orders => Ok(initiative),
            Quality::Conscript if !self.led => Err("Conscripts need an Independent Character."),
            Quality::Veteran | Quality::Elite => Ok(Test::Automatic),
            _ if drill.is_reaction() => Ok(initiative),
            _ => Ok(Test::Leadership(self.leadership.saturating_sub(penalty))),
        }
    }

    /// KR-22.
    fn grade(self) -> Quality {
        match (self.just_rallied, self.quality) {
            (false, quality) => quality,
            (true, Quality::Elite) => Quality::Veteran,
            (true, Quality::Veteran) => Quality::Soldier,
            (true, Quality::Soldier | Quality::Conscript) => Quality::Conscript,
        }
    }
}
