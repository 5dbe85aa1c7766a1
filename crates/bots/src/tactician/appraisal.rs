//! A 41kR unit and its enemies, put into the terms that the bots judge by.

use std::{cell::OnceCell, ops::Deref};

use board::{Disc, Point};
use effects::Ability;
use rules::{
    battle::Goal,
    kr::{Aim, Cover, Sight, State, Trigger, Unit},
};

use super::{
    Mind,
    force::{Firepower, Force},
};
use crate::{
    judgement::{
        self, Appraisal, Body, Foe, Holder, Post, Rating, Rota, Round, Setting, apart, inches,
        length,
    },
    odds::{Mode, Role},
};

/// How many of the nearest enemies a unit takes into account when it moves.
const MOST_FOES: usize = 7;
/// A margin on a bound, in inches or per cent, for what rounding could add.
const ROUNDING: f32 = 0.1;

pub(super) struct Enemy<'a> {
    pub(super) force: Force<'a>,
    /// The unit's fire at it, and its fire at the unit: standing still, and after a move.
    outgoing: [Firepower<'a>; 2],
    incoming: [Firepower<'a>; 2],
    /// How the unit sees it from where it stands, once that has been measured.
    sight: OnceCell<Option<Sight>>,
}

impl judgement::Enemy for Enemy<'_> {
    fn body(&self) -> &Body {
        &self.force
    }

    #[inline]
    fn outgoing(&self, has_moved: bool, range: f32, cover: Cover) -> f32 {
        self.outgoing[usize::from(has_moved)].at(range, cover)
    }

    #[inline]
    fn incoming(&self, has_moved: bool, range: f32, cover: Cover) -> f32 {
        self.incoming[usize::from(has_moved)].at(range, cover)
    }
}

/// The unit in hand.
pub(super) struct Actor<'a> {
    pub(super) mind: Mind<'a>,
    pub(super) own: Force<'a>,
    appraisal: Appraisal<'a, Enemy<'a>>,
    /// The units nearby whose ground is taken, and for a lone character, whether he could join each.
    pub(super) friends: Vec<(Disc, bool)>,
}

impl<'a> Deref for Actor<'a> {
    type Target = Appraisal<'a, Enemy<'a>>;

    fn deref(&self) -> &Self::Target {
        &self.appraisal
    }
}

impl<'a> Mind<'a> {
    pub(super) fn appraise(self, unit: &'a Unit) -> Actor<'a> {
        self.appraise_at(self.force(unit))
    }

    /// The same, for a force that may have been put somewhere in thought.
    pub(super) fn appraise_at(self, own: Force<'a>) -> Actor<'a> {
        let (view, unit) = (self.view, own.unit);
        let is_lone = unit.has(Ability::Independent);
        let is_near = |it: &&Unit| {
            it.id != unit.id && apart(view.stand(it).middle(), own.middle) < own.run + 12.0
        };
        let friend = |it: &Unit| {
            let is_a_host =
                || it.is_infantry() && !it.has(Ability::Independent) && !it.is(State::Broken);
            (view.stand(it).hull, is_lone && is_a_host())
        };
        let friends = view.friends().filter(is_near).map(friend).collect();
        Actor { mind: self, appraisal: self.appraisal(&own, &view.goals(view.seat)), friends, own }
    }

    fn appraisal(self, own: &Force<'a>, goals: &[Goal]) -> Appraisal<'a, Enemy<'a>> {
        let view = self.view;
        let setting = Setting {
            table: view.table(),
            features: view.features(),
            temper: self.temper,
            turns_after: view.turns_left().saturating_sub(1).into(),
            is_answered: view.is_answered(),
        };

        let foe = |enemy: &'a Unit| {
            let (force, modes) = (self.force(enemy), [Mode::STILL, Mode::MOVED]);
            let (outgoing, incoming) = (
                modes.map(|it| own.firepower(&force, it)),
                modes.map(|it| force.firepower(own, it)),
            );
            let weight = self.weight(&force, goals);
            let enemy = Enemy { force, outgoing, incoming, sight: OnceCell::new() };
            Foe::new(enemy, weight, (own, &setting), |enemy, round| {
                let role = match round {
                    Round::Charging => Role::CHARGING,
                    Round::Charged => Role::CHARGING.reversed(),
                    Round::Later => Role::Fighting,
                };
                self.blows(own, &enemy.force, role)
            })
        };
        let enemies = self.nearest(view.enemies(), own.middle, MOST_FOES);
        let rider =
            view.passenger(own.unit).map(|it| Box::new(self.appraisal(&self.force(it), goals)));
        let theirs = view.goals(view.seat.opponent());
        let post = if rider.is_some() { None } else { self.post(own.unit, goals, &theirs) };
        Appraisal::new(
            setting,
            (**own, self.weight(own, &theirs)),
            enemies.into_iter().map(foe).collect(),
            post,
            rider,
        )
    }

    /// So many of some units: those nearest to a spot.
    pub(super) fn nearest(
        self,
        units: impl Iterator<Item = &'a Unit>,
        to: Point,
        most: usize,
    ) -> Vec<&'a Unit> {
        let mut units = Vec::from_iter(units);
        if units.len() > most {
            units.select_nth_unstable_by_key(most, |it| {
                (self.view.stand(it).middle().distance_squared(to), it.id)
            });
            units.truncate(most);
            units.sort_unstable_by_key(|it| it.id);
        }
        units
    }

    /// The harm that is dealt and taken in a round of hand-to-hand.
    fn blows(self, own: &Force<'_>, foe: &Force<'_>, role: Role) -> [f32; 2] {
        // A foe who is fighting another already has fewer blows to spare.
        let is_shared =
            foe.is_engaged && self.view.opponents(foe.unit).any(|other| other.id != own.unit.id);
        [own.blows(foe, role), foe.blows(own, role.reversed()) * if is_shared { 0.5 } else { 1.0 }]
    }

    /// What one round of hand-to-hand is worth.
    pub(super) fn round(self, own: &Force<'_>, foe: &Force<'_>, role: Role, weight: f32) -> f32 {
        judgement::round(own, foe, self.blows(own, foe, role), weight, self.temper)
    }

    pub(super) fn weight(self, unit: &Force<'a>, goals: &[Goal]) -> f32 {
        judgement::weight(unit, self.view.stance(unit.unit), goals, |card| {
            self.view.company(unit.unit).any(|it| it.place == card)
        })
    }

    pub(super) fn post(self, unit: &Unit, goals: &[Goal], theirs: &[Goal]) -> Option<Post> {
        let (view, given) = (self.view, Post::given(self.view.stance(unit), self.temper.duty));
        if given.is_some() || !judgement::has_posts(goals) {
            return given;
        }
        let is_able = |it: &&Unit| {
            !it.is(State::Broken) && !it.is(State::Immobilised) && view.passenger(it).is_none()
        };
        let holder = |it: &'a Unit| Holder {
            id: it.id,
            at: if view.stand(it).is_down() { view.stand(it).middle() } else { view.home(it) },
            speed: self.paces(view.outside(it))[1],
            scores: it.scores(),
            is_on_foot: !it.is_vehicle(),
            is_strong: it.strength() * 2 > it.models().len(),
            is_a_gun: self.entry(it).reach > 30,
        };
        let rota = Rota {
            table: view.table(),
            duty: self.temper.duty,
            turns_left: view.turns_left().into(),
            enemies: view.enemies().map(|it| view.stand(it).middle()).collect(),
        };
        rota.post(unit.id, view.army().filter(is_able).map(holder).collect(), goals, theirs)
    }
}

impl Actor<'_> {
    /// Its best fire from where it stands, as the board would measure it.
    pub(super) fn fire_from_here(&self, mode: Mode) -> f32 {
        let (view, own) = (self.mind.view, &self.own);
        let worth = |foe: &Foe<Enemy<'_>>, harm| foe.enemy.force.rattled_by(harm) * foe.weight;
        let is_target = |Foe { enemy: Enemy { force, .. }, .. }: &&Foe<Enemy<'_>>| {
            force.is_open_to_fire()
                && apart(own.middle, force.middle) < own.reach + own.radius + force.radius
                && view.sees(own.unit, force.unit)
        };
        let at_best = |foe: &Foe<Enemy<'_>>| {
            let force = &foe.enemy.force;
            let spread = inches(view.spread(own.unit) + view.spread(force.unit));
            let nearest = apart(own.middle, force.middle) - spread - ROUNDING;
            let cover = view.cover(own.unit, force.unit);
            worth(foe, own.firepower(force, mode).at_best(nearest, cover))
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
            let Enemy { force, sight, .. } = &foe.enemy;
            let aim =
                Aim { shooter: own.unit, target: force.unit, trigger: Trigger::Turn, held: &[] };
            if let Some(sight) = sight.get_or_init(|| view.sight(aim)) {
                best = best.max(worth(foe, own.volley(force, mode, sight)));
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
        let own = &self.own;
        let fire = mode.map(|mode| {
            move |enemy: &Enemy<'_>, range, cover| match mode {
                Mode::MOVED => enemy.outgoing[1].at(range, cover),
                _ => own.fire(&enemy.force, mode, range, cover),
            }
        });
        let exposure = |enemy: &Enemy<'_>, range: f32, cover| match incoming {
            Mode::STILL => 1.0,
            _ => {
                let range = range.min(enemy.force.reach - 1.0);
                enemy.force.fire(own, incoming, range, cover)
                    / enemy.incoming[0].at(range, cover).max(f32::EPSILON)
            }
        };
        let rating = self.rate_with(at, fire, exposure);
        Rating { promise: rating.promise + self.company(at), ..rating }
    }

    /// A lone character wants a unit to join. Anyone else wants ground of its own.
    fn company(&self, at: Point) -> f32 {
        let (mut worth, own) = (0.0_f32, Disc::new(at, length(self.own.radius * 0.5)));
        for &(hull, joinable) in &self.friends {
            if joinable && hull.overlaps(own) {
                return self.own.worth * 0.25;
            } else if Disc::new(hull.centre, hull.radius.half()).overlaps(own) {
                worth = -self.own.worth * 0.06;
            }
        }
        worth
    }
}
