//! Assault Orders, and Reactions to a charge.

use dice::Distribution;
use effects::{Drill, Mechanism, Melee};
use rules::{
    kr::{Cover, Exposure, Fighter, Stance, Test, Throw, Trigger},
    odds::kr::{self, Pair},
};

use super::{Encounter, Measured};
use crate::{
    Figure::{self, Chance, Gain},
    Grid, Subject,
    grid::numbers,
};

const NET: &str = "Models slain less models lost, by each side's WS.";

/// The first round between one model and its like, at any Weapon Skills.
struct Bout<'a> {
    encounter: &'a Encounter<'a>,
    pair: Pair,
    throws: [Distribution<Throw>; 2],
}

impl<'a> Bout<'a> {
    fn new(encounter: &'a Encounter<'a>, drill: Option<Drill>, charging: bool) -> Self {
        let Subject { initiative, attacks, .. } = encounter.subject;
        let (strength, blow_strength) = (Subject::STRENGTH, Subject::STRENGTH);
        let either = Fighter { initiative, attacks, strength, blow_strength, ..Fighter::default() };
        let drill = drill.map(|drill| drill.effects.melee).unwrap_or_default();
        let own = Fighter { drill, charging, faces_leader: true, ..either };
        let pair = Pair([own, Fighter { charging: !charging, ..either }]);
        Self { encounter, pair, throws: kr::throws(&pair) }
    }

    /// The chance that the model slays its enemy, and that it is slain.
    fn deaths(&self, own_ws: u8, enemy_ws: u8) -> [f64; 2] {
        let Pair([own, enemy]) = self.pair;
        let pair = Pair([Fighter { ws: own_ws, ..own }, Fighter { ws: enemy_ws, ..enemy }]);
        let hits = kr::exchange(self.encounter.rules, &pair, &self.throws);
        [(0, own, enemy), (1, enemy, own)].map(|(side, striker, struck)| {
            hits.mean(|hits| {
                self.encounter.fells_with(
                    striker.drill.wounding,
                    hits[side].into(),
                    struck.drill.save,
                )
            })
        })
    }

    fn net(&self, own_ws: u8, enemy_ws: u8) -> f64 {
        let [slays, slain] = self.deaths(own_ws, enemy_ws);
        slays - slain
    }
}

/// Cover has no part in hand-to-hand, so the columns are the enemy's WS.
fn across(corner: &'static str, figure: impl Fn(u8, u8) -> Figure) -> Grid {
    Grid::of(corner, numbers("", 1..=10), numbers("v WS", 2..=5), figure)
}

pub(super) fn measure(encounter: &Encounter<'_>, drill: Drill) -> Measured {
    let bout = |with| Bout::new(encounter, with, !drill.is_reaction());
    let net = || {
        let (with, without) = (bout(Some(drill)), bout(None));
        (NET, across("WS", |own, enemy| Gain(with.net(own, enemy) - without.net(own, enemy))))
    };
    let changes_blows = drill.effects.melee != Melee::default();
    let (method, uncounted, table) = match drill.effects.mechanism {
        _ if drill.effects.melee.rerolls_ones_against_leader => (
            "The first round of a charge, for a model that touches a leader with the same profile.",
            Some("what the leader's death does to his unit."),
            net(),
        ),
        Some(Mechanism::PushBack) if !changes_blows => {
            let bout = bout(Some(drill));
            let pushes = across("WS", |own, enemy| Chance(bout.deaths(own, enemy)[0]));
            (
                "It changes no blow. One pair fights, and its result stands for the unit's.",
                Some("what 2\" of ground is worth."),
                ("The chance of pushing the enemy back, by each side's WS.", pushes),
            )
        }
        None if drill.effects.fearless && !changes_blows => {
            let (bout, breaks) =
                (bout(Some(drill)), 1.0 - Test::Leadership(encounter.subject.leadership).chance());
            let stays = across("WS", |own, enemy| Chance(bout.deaths(own, enemy)[1] * breaks));
            (
                "It changes no blow. One pair fights, and a death calls for the unit's Break test.",
                Some("fear tests, and what staying is worth."),
                ("The chance that it stays when it would have broken, by each side's WS.", stays),
            )
        }
        Some(Mechanism::FireAtCharger) => (
            "It fires at a charger in the open, with a BS equal to its WS, and fights him if he lives.",
            None,
            (NET, shoot_then_fight(encounter, &bout(Some(drill)), &bout(None))),
        ),
        _ if drill.is_reaction() => (
            "The first round against a charger, one against one.",
            drill.effects.melee.no_hits.then_some("the time that it buys for help to come."),
            net(),
        ),
        _ => ("The first round of a charge, one against one.", None, net()),
    };
    Measured { method, uncounted, tables: vec![table] }
}

fn shoot_then_fight(encounter: &Encounter<'_>, with: &Bout<'_>, without: &Bout<'_>) -> Grid {
    let charged = Stance { trigger: Trigger::Charged, ..encounter.still };
    across("BS, WS", |own, enemy| {
        let lives = encounter.fire(charged, own, Cover::Open, Exposure::default()).map_or(
            1.0,
            |(fire, shot)| {
                let survives = 1.0 - shot.mean(|shot| encounter.fells(shot.hits, 0));
                survives.powi(fire.shots.into())
            },
        );
        Gain(1.0 - lives + lives * with.net(own, enemy) - without.net(own, enemy))
    })
}
