//! A unit of 4th or 6th edition and its enemies, put into the terms that the bots judge by.

use std::ops::Deref;

use field::Cover;
use rules::{
    battle::Goal,
    combat::{
        UnitId,
        screen::{BANDS, Firepower, InTerrain, Seen, Situation},
    },
};

use super::Effort;
use crate::judgement::{
    self, Appraisal, Body, Charge, Foe, Holder, Post, Rota, Round, Setting, Temper,
};

/// How much more it is worth to harm an enemy whose fire would take its own cost from the unit in a turn.
const SILENCING: f32 = 3.0;

pub(super) struct Enemy {
    pub(super) seen: Seen,
    body: Body,
    /// In points.
    outgoing: Firepower,
    incoming: Firepower,
}

/// What some fire comes to.
pub(super) fn harm(fire: &Firepower, has_moved: bool, range: f32, cover: Cover) -> f32 {
    let band = BANDS.iter().position(|it| range <= f32::from(*it));
    band.map_or(0.0, |band| fire[usize::from(has_moved)][usize::from(cover != Cover::Open)][band])
}

/// What the loss of so many of a unit's models comes to.
pub(super) fn in_points(models: f32, of: &Seen) -> f32 {
    models.min(of.models) * of.points / of.models.max(1.0)
}

impl judgement::Enemy for Enemy {
    fn body(&self) -> &Body {
        &self.body
    }

    fn outgoing(&self, has_moved: bool, range: f32, cover: Cover) -> f32 {
        harm(&self.outgoing, has_moved, range, cover)
    }

    fn incoming(&self, has_moved: bool, range: f32, cover: Cover) -> f32 {
        harm(&self.incoming, has_moved, range, cover)
    }
}

/// The unit in hand.
pub(super) struct Actor<'a> {
    pub(super) view: Situation<'a>,
    pub(super) own: Seen,
    pub(super) effort: Effort,
    appraisal: Appraisal<'a, Enemy>,
}

impl<'a> Deref for Actor<'a> {
    type Target = Appraisal<'a, Enemy>;

    fn deref(&self) -> &Self::Target {
        &self.appraisal
    }
}

/// Weighing an enemy is dear, so a unit weighs so many of the nearest, and any that are its targets.
#[derive(Clone, Copy)]
pub(super) struct Attention<'a> {
    pub(super) nearest: usize,
    pub(super) targets: &'a [UnitId],
}

impl<'a> Actor<'a> {
    pub(super) fn new(
        view: Situation<'a>,
        own: Seen,
        (temper, effort): (Temper, Effort),
        attention: Attention<'_>,
    ) -> Self {
        let setting = Setting {
            table: view.table(),
            features: view.features(),
            temper,
            turns_after: view.turns_left().saturating_sub(1).into(),
            is_answered: view.is_answered(),
        };
        Self { view, own, effort, appraisal: appraisal(view, own, setting, attention) }
    }

    pub(super) fn foe(&self, id: UnitId) -> Option<&Foe<Enemy>> {
        self.foes.iter().find(|it| it.enemy.seen.id == id)
    }
}

pub(super) fn body(view: Situation<'_>, it: &Seen) -> Body {
    let (stride, walk) = (it.stride, if it.is_halted { 0.0 } else { it.stride.inches.into() });
    Body {
        middle: it.middle,
        radius: it.radius,
        models: it.models,
        worth: it.points,
        cost: it.points / it.share.max(0.05),
        share: it.share,
        fullest: it.fullest,
        reach: view.reach(it).into(),
        walk,
        run: (walk + stride.mean_dash()).max(0.5),
        drag: if stride.in_terrain == InTerrain::Unhindered || stride.flies { 0.0 } else { 1.5 },
        charge: match stride.charge {
            0 => Charge::Never,
            _ if it.transport.is_some() && !view.charges_out(it) => Charge::AsItsMove,
            inches if view.is_fourth() => Charge::Fixed(inches.into()),
            _ => Charge::Rolled,
        },
        brittle: (1.0, 0.0),
        is_vehicle: it.is_vehicle,
        scores: it.scores,
        has_bounty: true,
        is_engaged: it.is_engaged,
        is_fleeing: it.is_fleeing,
        is_hidden: false,
        is_watching: false,
    }
}

fn appraisal<'a>(
    view: Situation<'a>,
    own: Seen,
    setting: Setting<'a>,
    attention: Attention<'_>,
) -> Appraisal<'a, Enemy> {
    let [goals, theirs] = [view.seat, view.seat.opponent()].map(|it| view.goals(it));
    let (body, mut enemies) = (body(view, &own), Vec::from_iter(view.enemies()));
    enemies.sort_by_key(|it| (it.middle.distance_squared(own.middle), it.number));

    let fire = |by: &Seen, at: &Seen| {
        let mut fire = view.firepower(by, at);
        fire.as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .for_each(|it| *it = in_points(*it, at));
        fire
    };
    let foe = |seen: &Seen| {
        let enemy = Enemy {
            seen: *seen,
            body: self::body(view, seen),
            outgoing: fire(&own, seen),
            incoming: fire(seen, &own),
        };
        let weight =
            judgement::weight(&enemy.body, view.stance(seen.id), &goals, |card| card == seen.place);
        let threat = harm(&enemy.incoming, false, 12.0, Cover::Open) / seen.points.max(1.0);
        let weight = weight + SILENCING * threat.min(1.0);
        Foe::new(enemy, weight, (&body, &setting), |_, round| {
            let dealt = view.blows(&own, seen, matches!(round, Round::Charging));
            let taken = view.blows(seen, &own, matches!(round, Round::Charged));
            [
                in_points(dealt, seen),
                in_points(taken, &own) * if seen.is_engaged { 0.4 } else { 1.0 },
            ]
        })
    };
    let weighed = enemies
        .iter()
        .enumerate()
        .filter(|(nth, it)| *nth < attention.nearest || attention.targets.contains(&it.id));
    let rider = own.passenger.and_then(|it| view.unit(it));
    let rider = rider
        .map(|it| Box::new(appraisal(view, it, setting, Attention { targets: &[], ..attention })));
    let post = post(view, &own, &enemies, [&goals, &theirs], setting.temper);
    let dearness = judgement::weight(&body, view.stance(own.id), &theirs, |card| card == own.place);
    Appraisal::new(setting, (body, dearness), weighed.map(|it| foe(it.1)).collect(), post, rider)
}

/// Passengers take posts, and their transports don't.
pub(super) fn post(
    view: Situation<'_>,
    own: &Seen,
    enemies: &[Seen],
    [goals, theirs]: [&[Goal]; 2],
    temper: Temper,
) -> Option<Post> {
    let given = Post::given(view.stance(own.id), temper.duty);
    if given.is_some() || !judgement::has_posts(goals) || own.passenger.is_some() {
        return given;
    }
    let home = view.zone(view.seat).map_or(view.table().centre(), |it| it.heart(view.table()));
    let army = Vec::from_iter(view.friends());
    let is_able = |it: &&Seen| {
        !it.is_fleeing && !it.is_halted && it.passenger.is_none() && it.stride.inches > 0
    };
    let holder = |it: &Seen| {
        let transport =
            army.iter().find(|other| Some(other.id) == it.transport && !other.is_halted);
        let stride = transport.unwrap_or(it).stride;
        Holder {
            id: it.id,
            at: if it.is_down { it.middle } else { home },
            speed: f32::from(stride.inches) + stride.mean_dash(),
            scores: it.scores,
            is_on_foot: !it.is_vehicle,
            is_strong: it.share > 0.5,
            is_a_gun: it.is_vehicle || view.usual_reach(it) > 30,
        }
    };
    let rota = Rota {
        table: view.table(),
        duty: temper.duty,
        turns_left: view.turns_left().into(),
        enemies: enemies.iter().map(|it| it.middle).collect(),
    };
    rota.post(own.id, army.iter().filter(is_able).map(holder).collect(), goals, theirs)
}
