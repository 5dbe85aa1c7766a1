//! What a spot on the table is worth to a unit.

use crate::posts::Post;
use std::cell::OnceCell;

use board::{Disc, Inches, Point, Segment};
use effects::Ability;
use rules::{
    battle::Goal,
    kr::{Aim, Cover, Sight, State, Trigger, Unit},
};

use super::{
    Mind,
    force::{Firepower, Force, apart, inches, length},
};
use crate::odds::{Mode, Role};

/// Ranges run from base to base, and so are about this much less than from middle to middle.
const RANKS: f32 = 1.2;

/// How much of its fire a unit keeps if it must first find a line of sight.
const UNSIGHTED: f32 = 0.35;

/// The share of a unit that has a clear shot, if its middle has.
const CLEAR_SHOTS: f32 = 0.9;

/// A margin on a bound, in inches or per cent, for what rounding could add.
const ROUNDING: f32 = 0.1;

/// An enemy, against the unit in hand.
pub(super) struct Foe<'a> {
    pub(super) force: Force<'a>,
    /// What a point of harm to it is worth.
    pub(super) weight: f32,
    pub(super) cover: Cover,
    /// Its radius, as the board measures.
    pub(super) spread: Inches,
    /// What charging it would be worth, and what being charged by it would cost.
    pub(super) prize: f32,
    pub(super) menace: f32,
    /// What it is worth to close with it, even if a charge alone would not pay.
    lure: f32,
    /// What the unit's fire would do to it at close range.
    ideal: f32,
    open_to_fire: bool,
    dangerous: bool,
    watching: bool,
    /// The unit's fire at it, and its fire at the unit: standing still, and after a move.
    outgoing: [Firepower<'a>; 2],
    incoming: [Firepower<'a>; 2],
    /// How the unit sees it from where it stands, once that has been measured.
    sight: OnceCell<Option<Sight>>,
}

impl Foe<'_> {
    /// How much the unit could do to it, given the chance.
    pub(super) fn appeal(&self) -> f32 {
        self.lure.max(self.ideal)
    }
}

pub(super) struct Appraisal<'a> {
    pub(super) mind: Mind<'a>,
    pub(super) own: Force<'a>,
    pub(super) foes: Vec<Foe<'a>>,
    pub(super) post: Option<Post>,
    /// The units whose ground is taken, and for a lone character, whether he could join each.
    pub(super) friends: Vec<(Disc, bool)>,
    /// How many turns it has after this one.
    pub(super) turns_after: f32,
    pub(super) enemy_plays_again: bool,
    /// A transport goes where its passengers would.
    pub(super) rider: Option<Box<Self>>,
}

/// A spot's worth, part by part.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rating {
    /// What it can do from there in this turn.
    pub(super) fire: f32,
    /// What it could do in later turns, and for its mission.
    pub(super) promise: f32,
    /// What the enemy's next turn would cost it, with the bot's caution counted.
    pub(super) shot_at: f32,
    pub(super) charged: f32,
}

impl Rating {
    pub(super) fn total(self) -> f32 {
        self.fire + self.promise - self.shot_at - self.charged
    }
}

impl<'a> Mind<'a> {
    pub(super) fn appraise(self, unit: &'a Unit) -> Appraisal<'a> {
        let (view, own, goals) = (self.view, self.force(unit), self.view.goals(self.view.seat));
        let foe = |enemy: &'a Unit| {
            let (force, weight) = (self.force(enemy), self.weight(enemy, &goals));
            let (charge, engaged, hidden) =
                (Role::CHARGING, view.is_engaged(enemy), enemy.is(State::Hidden));
            let dangerous = !engaged && !enemy.is(State::Broken);
            let prize = self.charge(&own, &force, weight);
            let threat = force.blows(&own, charge) - own.blows(&force, charge.reversed());
            let outgoing = [Mode::STILL, Mode::MOVED].map(|mode| own.firepower(&force, mode));
            Foe {
                cover: view.features().at(force.middle).map_or(Cover::Open, |piece| piece.cover),
                prize,
                lure: prize.max(own.blows(&force, charge) * weight * 0.4),
                menace: if dangerous { threat.max(0.0) } else { 0.0 },
                ideal: outgoing[0].at(own.reach / 3.0, Cover::Open) * weight,
                outgoing,
                incoming: [Mode::STILL, Mode::MOVED].map(|mode| force.firepower(&own, mode)),
                open_to_fire: !engaged && !hidden,
                dangerous,
                watching: enemy.is(State::Overwatch),
                sight: OnceCell::new(),
                spread: length(force.radius),
                weight,
                force,
            }
        };
        let is_lone = unit.has(Ability::Independent);
        let friend = |friend: &Unit| {
            (
                view.stand(friend).hull,
                is_lone
                    && friend.is_infantry()
                    && !friend.has(Ability::Independent)
                    && !friend.is(State::Broken),
            )
        };
        let turns_left = view.turns_left();
        let rider = view.passenger(unit).map(|it| Box::new(self.appraise(it)));
        Appraisal {
            mind: self,
            foes: view.enemies().map(foe).collect(),
            post: rider.as_ref().map_or_else(|| self.post(unit, &goals), |it| it.post),
            rider,
            friends: view.friends().filter(|friend| friend.id != unit.id).map(friend).collect(),
            turns_after: turns_left.saturating_sub(1).into(),
            enemy_plays_again: turns_left > 1 || !view.plays_last(),
            own,
        }
    }

    /// What a charge is worth, less what the unit would lose by being stuck in the fight after it.
    fn charge(self, own: &Force<'_>, foe: &Force<'_>, weight: f32) -> f32 {
        let afterwards = self.round(own, foe, Role::Fighting, weight).min(0.0);
        self.round(own, foe, Role::CHARGING, weight) + afterwards
    }

    /// What one round of hand-to-hand is worth.
    pub(super) fn round(self, own: &Force<'_>, foe: &Force<'_>, role: Role, weight: f32) -> f32 {
        // A foe who is fighting another already has fewer blows to spare.
        let shared = self.view.opponents(foe.unit).any(|other| other.id != own.unit.id);
        let taken = foe.blows(own, role.reversed()) * if shared { 0.5 } else { 1.0 };
        self.temper.zeal * weight * foe.rattled_by(own.blows(foe, role))
            - (self.temper.caution + 0.3) * own.rattled_by(taken)
    }

    /// What a point of harm to an enemy is worth: more as it nears a loss that scores.
    pub(super) fn weight(self, enemy: &'a Unit, goals: &[Goal]) -> f32 {
        let (left, full) = match &enemy.sheet.models[..] {
            [only] => (f32::from(enemy.wounds(0)), f32::from(only.stats.w)),
            all => (enemy.strength() as f32, all.len() as f32),
        };
        let points = self.entry(enemy).points;
        let bonus = |goal: &Goal| match *goal {
            Goal::Casualties => {
                let step = f32::from(self.view.rules().points_per_vp.get());
                let (worth, share) = ((points / step).ceil(), left / full);
                let half = if enemy.sheet.models.len() > 1 { (worth / 2.0).floor() } else { 0.0 };
                let rate = match share > 0.5 {
                    true => (half / (share - 0.5)).max(worth / share),
                    false => (worth - half) / share,
                };
                // Squared, so that the army's fire gathers on one unit until that scores.
                let rate = (rate * step / points / 2.0).min(2.2);
                rate * rate - 0.6
            }
            Goal::Slay { warlord, .. }
                if self.view.company(enemy).any(|it| it.place == warlord) =>
            {
                1.5
            }
            Goal::Cripple { .. } if !enemy.is_vehicle() && left * 2.0 >= full => 1.0,
            Goal::Control { ref markers, .. } if enemy.scores() => {
                let middle = self.view.stand(enemy).middle();
                if markers.iter().any(|marker| apart(*marker, middle) < 10.0) { 0.5 } else { 0.0 }
            }
            _ => 0.0,
        };
        1.0 + goals.iter().map(bonus).sum::<f32>()
    }
}

impl Appraisal<'_> {
    /// Its best fire from where it stands, as the board would measure it.
    pub(super) fn fire_from_here(&self, mode: Mode) -> f32 {
        let (view, own) = (self.mind.view, &self.own);
        let worth = |foe: &Foe<'_>, harm| foe.force.rattled_by(harm) * foe.weight;
        let is_target = |foe: &&Foe<'_>| {
            foe.open_to_fire
                && apart(own.middle, foe.force.middle) < own.reach + own.radius + foe.force.radius
                && view.sees(own.unit, foe.force.unit)
        };
        let at_best = |foe: &Foe<'_>| {
            let spread = inches(view.spread(own.unit) + view.spread(foe.force.unit));
            let nearest = apart(own.middle, foe.force.middle) - spread - ROUNDING;
            let cover = view.cover(own.unit, foe.force.unit);
            worth(foe, own.firepower(&foe.force, mode).at_best(nearest, cover))
                * (1.0 + ROUNDING / 100.0)
        };
        // Sight is dear to measure, so the likeliest come first, and those that can't win are left.
        let mut targets: Vec<_> =
            self.foes.iter().filter(is_target).map(|foe| (foe, at_best(foe))).collect();
        targets.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        let mut best = 0.0_f32;
        for (foe, at_best) in targets {
            if at_best <= best {
                break;
            }
            let aim = Aim {
                shooter: own.unit,
                target: foe.force.unit,
                trigger: Trigger::Turn,
                held: &[],
            };
            if let Some(sight) = foe.sight.get_or_init(|| view.sight(aim)) {
                best = best.max(worth(foe, own.volley(&foe.force, mode, sight)));
            }
        }
        best
    }

    /// A spot's worth, with the unit firing in some mode, or not at all.
    pub(super) fn rate(&self, at: Point, mode: Option<Mode>) -> Rating {
        self.rate_against(at, mode, Mode::STILL)
    }

    /// `incoming` is how an enemy who stands still would fire at it.
    pub(super) fn rate_against(&self, at: Point, mode: Option<Mode>, incoming: Mode) -> Rating {
        let (features, own, temper) = (self.mind.view.features(), &self.own, self.mind.temper);
        let cover = features.at(at).map_or(Cover::Open, |piece| piece.cover);
        let (mut rating, mut prospect) = (Rating::default(), 0.0_f32);
        for foe in &self.foes {
            let (enemy, range) = (&foe.force, (apart(at, foe.force.middle) - RANKS).max(0.0));
            let near = range < (own.reach + own.run).max(enemy.reach + enemy.walk);
            let sees = near && features.is_clear(Segment::new(at, enemy.middle));
            if let Some(mode) = mode.filter(|_| sees && foe.open_to_fire && range < own.reach) {
                let cover = features.cover(Segment::new(at, enemy.middle));
                let harm = match mode {
                    Mode::MOVED => foe.outgoing[1].at(range, cover),
                    _ => own.fire(enemy, mode, range, cover),
                };
                rating.fire = rating.fire.max(enemy.rattled_by(harm * CLEAR_SHOTS) * foe.weight);
            }
            prospect = prospect.max(self.prospect(foe, range, sees));
            if foe.dangerous && near {
                let ([still, moved], nearer) = (&foe.incoming, (range - enemy.walk).max(0.0));
                let standing = match incoming {
                    _ if !sees => 0.0,
                    Mode::STILL => still.at(range, cover),
                    _ => enemy.fire(own, incoming, range, cover),
                };
                let mut walking = moved.at(nearer, cover);
                if incoming != Mode::STILL && walking > 0.0 {
                    walking *= enemy.fire(own, incoming, nearer, cover)
                        / still.at(nearer, cover).max(f32::EPSILON);
                }
                let usual = standing.max(walking * if sees { 1.0 } else { UNSIGHTED });
                let overwatch = if foe.watching && at != own.middle { standing } else { 0.0 };
                rating.shot_at += usual * temper.attention + overwatch;
            }
            if range <= enemy.run + 1.0 {
                rating.charged += foe.menace * 0.7;
            }
        }
        let caution = if self.enemy_plays_again { temper.caution } else { 0.0 };
        Rating {
            fire: rating.fire,
            promise: prospect * temper.foresight * self.turns_after.min(2.0)
                + self.duty(at)
                + self.company(at)
                + self.rider.as_ref().map_or(0.0, |it| it.rate(at, None).promise),
            shot_at: rating.shot_at.min(own.worth) * caution,
            charged: rating.charged.min(own.worth) * caution,
        }
    }

    /// What it can hope to do to a foe in one of its later turns.
    fn prospect(&self, foe: &Foe<'_>, range: f32, sees: bool) -> f32 {
        let own = &self.own;
        let delayed = |worth: f32, inches: f32| {
            let turns = inches.max(0.0) / own.run;
            worth / (1.0 + turns) * if turns > self.turns_after { 0.5 } else { 1.0 }
        };
        // With no line of sight it keeps closing, which takes it round or through what is in the way.
        let closing = delayed(foe.ideal * if sees { 0.9 } else { 0.8 }, range - own.reach / 5.0);
        let mut prospect = closing.max(delayed(foe.lure, range - own.run * 0.6));
        if range < own.reach + own.walk {
            let standing = if sees { foe.outgoing[0].at(range, foe.cover) } else { 0.0 };
            let walking = foe.outgoing[1].at((range - own.walk).max(0.0), foe.cover);
            prospect = prospect
                .max(standing.max(walking * if sees { 1.0 } else { UNSIGHTED }) * foe.weight);
        }
        prospect
    }

    fn duty(&self, at: Point) -> f32 {
        self.post.map_or(0.0, |post| post.worth_from(at, self.own.run, self.turns_after))
    }

    /// A lone character wants a unit to join. Anyone else wants ground of its own.
    fn company(&self, at: Point) -> f32 {
        let (mut worth, own) = (0.0_f32, Disc::new(at, length(self.own.radius * 0.5)));
        for &(hull, joinable) in &self.friends {
            if joinable && hull.overlaps(own) {
                return self.own.worth * 0.25;
            } else if Disc::new(hull.centre, hull.radius.half()).overlaps(own) {
                worth = -self.own.worth * 0.04;
            }
        }
        worth
    }
}
