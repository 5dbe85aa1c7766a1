//! What must be so, or be rolled, before a special rule does anything.

use crate::choices;

choices! {
    /// What a special rule's `needs` can name. The players say whether each holds, and are asked
    /// only when the answer would change a roll.
    pub enum Circumstance {
        Chosen = "chosen", "its player chooses to use it";
        Foe = "foe", "the enemy is of the kind that it names";
        Moved = "moved", "it moved in its last turn";
        FlatOut = "flat-out", "it went flat out or boosted in its last turn";
        Used = "used", "it used this in its last turn";
        Embarked = "embarked", "it is in a transport";
        InRuins = "in-ruins", "it is in ruins";
        OwnZone = "own-zone", "it is in its own deployment zone";
        EnemyZone = "enemy-zone", "it is in the enemy's deployment zone";
        NearEnemy = "near-enemy", "the enemy is within 8\"";
        NearWarlord = "near-warlord", "it is within 12\" of its Warlord";
        NearEnemyWarlord = "near-enemy-warlord", "it is within 12\" of the enemy Warlord";
        NearMarker = "near-marker", "it is within 3\" of a marker";
        TargetNearMarker = "target-near-marker", "the target is within 3\" of a marker";
        HoldsMarker = "holds-marker", "it holds that marker";
    }

    /// What a special rule's `test` can be. It is taken for each volley or round in which the rule
    /// would make a difference.
    pub enum Trial {
        Leadership = "leadership", "it passes a Leadership test";
        Initiative = "initiative", "it passes an Initiative test";
        FailedLeadership = "failed-leadership", "it fails a Leadership test";
        FailedInitiative = "failed-initiative", "it fails an Initiative test";
        FailedFear = "failed-fear", "it fails a test against fear";
        Two = "2+", "a D6 shows 2+";
        Three = "3+", "a D6 shows 3+";
        Four = "4+", "a D6 shows 4+";
        Five = "5+", "a D6 shows 5+";
        Six = "6+", "a D6 shows 6";
    }

    /// How long a rule that is inflicted lasts.
    pub enum Duration {
        Round = "round", "for the round";
        NextAssault = "next-assault", "until the next Assault phase is over";
        NextTurn = "next-turn", "until the next player's turn is over";
        OwnNextTurn = "own-next-turn", "until its own next turn is over";
    }
}

/// What stands between having a rule and its effects.
#[derive(Clone, Debug, PartialEq)]
pub enum Gate {
    Needs(Vec<Circumstance>),
    Test(Trial),
}
