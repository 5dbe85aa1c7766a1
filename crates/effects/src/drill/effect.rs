//! All that an Order or a Reaction can do, and what it can cost.

use super::Occasion::{
    self, BeforeFiring, BeforeMoving, EnemyCharges, EnemyMoves, EnemyShoots, WithTheCharge,
};
use super::vocabulary::{FIGHTING, FIRING};
use super::{Cost, Effects, Mechanism, Status};
use crate::Takes::{self, Number, Word};
use crate::Term;

/// One thing that a drill can do. Two may be written alike, for different occasions.
#[derive(Clone, Copy, Debug)]
pub struct DrillEffect {
    pub term: Term,
    pub occasions: &'static [Occasion],
    /// The status that it puts its unit in.
    pub(super) status: Option<Status>,
    /// Adds it, with its number.
    pub(super) add: Add,
}

type Add = fn(&mut Effects, i8);

impl DrillEffect {
    pub const ALL: &[Self] = ALL;

    /// Whether it can be given an `until`.
    pub fn can_last(&self) -> bool {
        matches!(self.status, Some(Status::Ducking | Status::TakingCover | Status::Overwatch))
    }
}

const fn effect(
    verb: &'static str,
    takes: Takes,
    occasions: &'static [Occasion],
    says: &'static str,
    add: Add,
) -> DrillEffect {
    DrillEffect { term: Term { verb, takes, says }, occasions, status: None, add }
}

const fn status(
    status: Status,
    verb: &'static str,
    takes: Takes,
    occasions: &'static [Occasion],
    says: &'static str,
    add: Add,
) -> DrillEffect {
    DrillEffect { status: Some(status), ..effect(verb, takes, occasions, says, add) }
}

const SHELTERING: &[Occasion] = &[BeforeMoving, BeforeFiring, EnemyShoots];

#[rustfmt::skip]
const ALL: &[DrillEffect] = &[
    effect("to_hit", Number(-6, 6), FIRING,
        "has {+} to hit",
        |it, n| it.firing.to_hit += n),
    effect("shots", Word("x2"), FIRING,
        "fires twice",
        |it, _| it.firing.twice = true),
    effect("strength", Number(-6, 6), FIRING,
        "has {+} Strength on its shots",
        |it, n| it.firing.wounding.strength += n),
    effect("to_wound", Number(-6, 6), FIRING,
        "has {+} to wound with its shots",
        |it, n| it.firing.wounding.to_wound += n),
    effect("save_modifier", Number(-6, 6), FIRING,
        "puts {+} on saves against its shots",
        |it, n| it.firing.wounding.save_modifier += n),
    effect("reroll", Word("wounds"), FIRING,
        "rerolls failed rolls to wound with its shots",
        |it, _| it.firing.wounding.rerolls = true),
    effect("ignore", Word("cover"), FIRING,
        "ignores what cover adds to its target's save",
        |it, _| it.firing.ignores_cover = true),
    effect("cause", Word("pinning"), FIRING,
        "makes a unit that it hits or suppresses pass a Leadership test or be Pinned",
        |it, _| it.firing.pins = true),
    effect("bs", Word("half"), FIRING,
        "shoots at half BS",
        |it, _| it.firing.half_bs = true),
    effect("bs_at_most", Number(0, 10), FIRING,
        "shoots at BS{} at most",
        |it, n| it.firing.bs_at_most = Some(n.unsigned_abs())),
    effect("forbid", Word("rapid-fire"), FIRING,
        "can't rapid fire",
        |it, _| it.firing.no_rapid_fire = true),
    effect("forbid", Word("heavy-weapons"), FIRING,
        "can't fire heavy weapons",
        |it, _| it.firing.no_heavy_weapons = true),
    effect("does", Word("pick-on-sixes"), &[BeforeFiring],
        "puts each 6 to hit on a model of its choice",
        |it, _| (it.mechanism, it.firing.picks) = (Some(Mechanism::PickOnSixes), true)),
    effect("does", Word("suppress"), &[BeforeFiring],
        "does no damage, but makes its target test to advance on it",
        |it, _| it.mechanism = Some(Mechanism::Suppress)),
    effect("does", Word("split-fire"), &[BeforeFiring],
        "may fire its weapons at different targets",
        |it, _| it.mechanism = Some(Mechanism::SplitFire)),
    effect("move", Number(-6, 6), &[BeforeMoving],
        "moves {+}\"",
        |it, n| it.moving.inches += n),
    effect("extra_move", Word("die"), &[BeforeMoving],
        "moves a die of extra inches",
        |it, _| it.moving.extra_die = true),
    effect("forbid", Word("move"), &[BeforeMoving],
        "can't move",
        |it, _| it.moving.no_move = true),
    effect("forbid", Word("run"), &[BeforeMoving],
        "can't run",
        |it, _| it.moving.no_run = true),
    effect("forbid", Word("leap"), &[BeforeMoving],
        "can't use a jump pack",
        |it, _| it.moving.no_leap = true),
    effect("forbid", Word("shoot"), &[BeforeMoving],
        "can't shoot",
        |it, _| it.firing.no_fire = true),
    status(Status::Overwatch, "status", Word("overwatch"), &[BeforeMoving],
        "goes on Overwatch",
        |_, _| ()),
    effect("does", Word("hide"), &[BeforeMoving],
        "is hidden if it ends its move in cover",
        |it, _| it.mechanism = Some(Mechanism::Hide)),
    status(Status::Ducking, "status", Word("ducking"), SHELTERING,
        "ducks, and so is harder to hit",
        |it, _| it.defence.ducking = true),
    status(Status::TakingCover, "status", Word("taking-cover"), SHELTERING,
        "takes cover, and so is harder to hit",
        |it, _| it.defence.taking_cover = true),
    status(Status::Dispersed, "status", Word("dispersed"), &[EnemyShoots],
        "counts as Dispersed",
        |it, _| it.defence.dispersed = true),
    effect("save", Number(0, 6), &[EnemyShoots],
        "has {+} to its armour save",
        |it, n| it.defence.save += n.unsigned_abs()),
    effect("partly_covered", Number(1, 7), &[EnemyShoots],
        "is hit on {}+ where a blast partly covers it",
        |it, n| it.defence.partly_covered = Some(n.unsigned_abs())),
    effect("does", Word("disperse"), &[EnemyShoots],
        "spreads to 4\" apart",
        |it, _| it.mechanism = Some(Mechanism::Disperse)),
    effect("does", Word("scramble"), &[EnemyShoots],
        "shifts D3\" at random, while blasts land where it was",
        |it, _| it.mechanism = Some(Mechanism::Scramble)),
    effect("does", Word("stay-back"), &[EnemyMoves],
        "shifts up to D3\" within its terrain",
        |it, _| it.mechanism = Some(Mechanism::StayBack)),
    effect("does", Word("get-down"), &[EnemyMoves],
        "makes the enemy pass an Initiative test to target it",
        |it, _| it.mechanism = Some(Mechanism::GetDown)),
    effect("score", Number(-6, 6), FIGHTING,
        "has {+} to its score",
        |it, n| it.melee.score += n),
    effect("attacks", Number(-3, 3), FIGHTING,
        "throws {+} attack dice",
        |it, n| it.melee.attacks += n),
    effect("strength", Number(-6, 6), FIGHTING,
        "has {+} Strength on its blows",
        |it, n| it.melee.wounding.strength += n),
    effect("to_wound", Number(-6, 6), FIGHTING,
        "has {+} to wound with its blows",
        |it, n| it.melee.wounding.to_wound += n),
    effect("save_modifier", Number(-6, 6), FIGHTING,
        "puts {+} on saves against its blows",
        |it, n| it.melee.wounding.save_modifier += n),
    effect("reroll", Word("wounds"), FIGHTING,
        "rerolls failed rolls to wound with its blows",
        |it, _| it.melee.wounding.rerolls = true),
    effect("save", Number(0, 6), FIGHTING,
        "has {+} to its armour save",
        |it, n| it.melee.save += n.unsigned_abs()),
    effect("ws_at_most", Number(0, 10), FIGHTING,
        "fights at WS{} at most",
        |it, n| it.melee.ws_at_most = Some(n.unsigned_abs())),
    effect("sixes", Number(-6, 6), FIGHTING,
        "scores {+} for each 6",
        |it, n| it.melee.sixes = Some(n)),
    effect("ones", Number(-6, 6), FIGHTING,
        "scores {+} for each 1, which then adds nothing to the enemy's score",
        |it, n| it.melee.ones = Some(n)),
    effect("reroll", Word("ones"), FIGHTING,
        "rerolls attack dice of 1",
        |it, _| it.melee.rerolls_ones = true),
    effect("parries", Number(0, 6), FIGHTING,
        "has at least {} parries for each model",
        |it, n| it.melee.parries = n.unsigned_abs()),
    effect("forbid", Word("hits"), FIGHTING,
        "lands no hits",
        |it, _| it.melee.no_hits = true),
    effect("forbid", Word("criticals"), FIGHTING,
        "gets nothing extra for its 6s",
        |it, _| it.melee.no_criticals = true),
    effect("does", Word("push-back"), &[WithTheCharge],
        "pushes the enemy back 2\" if it kills more",
        |it, _| it.mechanism = Some(Mechanism::PushBack)),
    status(Status::Fearless, "status", Word("fearless"), &[EnemyCharges],
        "is Fearless",
        |it, _| it.fearless = true),
    effect("does", Word("fire-at-charger"), &[EnemyCharges],
        "fires twice at the charger, at half BS",
        |it, _| it.mechanism = Some(Mechanism::FireAtCharger)),
];

impl Cost {
    pub const ALL: [Self; 4] = [Self::CantRun, Self::CantFire, Self::CountsAsMoved, Self::Pinned];

    /// How it is written in a drill's `next_turn`.
    pub fn term(self) -> Term {
        let (verb, word, says) = match self {
            Self::CantRun => ("forbid", "run", "can't run"),
            Self::CantFire => ("forbid", "shoot", "can't shoot"),
            Self::CountsAsMoved => ("status", "counts-as-moved", "counts as having moved"),
            Self::Pinned => ("status", "pinned", "is Pinned"),
        };
        Term { verb, takes: Word(word), says }
    }
}
