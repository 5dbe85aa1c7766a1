//! Which unit goes where for the mission, and how soon it must set off.

use board::{Point, Table, Zone};
use rules::{Stance, battle::Goal, combat::UnitId};

use super::{apart, best, deployment::inside, inches, length};

/// An enemy this near to a post stands in the way of it.
const GUARDING: f32 = 10.0;
/// An enemy this near to a marker that it wants is about to hold it.
const CLOSING: f32 = 16.0;
/// A demolition counts so many times over, or a unit would be drawn into every fight on its way.
const DEMOLITION: u8 = 4;

/// A spot that the mission wants a unit at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    pub(crate) at: Point,
    /// If any spot in a zone will do, that zone.
    zone: Option<Zone>,
    /// How near the unit's middle must be.
    leeway: f32,
    worth: f32,
    /// Whether it should be there well before the end, as for a deed.
    urgent: bool,
    who: Who,
}

/// Which units can take a post.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Who {
    Scorers,
    OnFoot,
    /// Those on foot who are above half strength.
    Strong,
    Anyone,
}

impl Post {
    /// The post that a search has given a unit, if it has. `duty` is what a victory point is worth.
    pub(crate) fn given(stance: Stance, duty: f32) -> Option<Self> {
        let Stance::MakingFor(at) = stance else { return None };
        Some(Self {
            at,
            zone: None,
            leeway: 2.0,
            worth: duty * 8.0,
            urgent: false,
            who: Who::Anyone,
        })
    }

    /// What it is worth to be at a spot with some turns left. The worth falls slowly while there is
    /// time in hand, so a unit with better things to do sets off only when it must.
    pub(crate) fn worth_from(self, at: Point, drag: f32, speed: f32, turns: f32) -> f32 {
        let way = apart(at, self.at) - self.leeway;
        // Terrain and orders cost a unit some of its pace.
        let needed = (way + drag) / (speed * 0.75);
        let turns = turns.max(0.0) * if self.urgent { 0.6 } else { 1.0 };
        self.worth
            * match needed / turns {
                _ if way <= 0.0 => 1.0,
                late @ ..=1.0 => 0.95 - 0.45 * late * (0.7 + 0.3 * late),
                _ => 0.5 * (turns + 0.2) / (needed + 0.2),
            }
    }

    pub(crate) fn is_reached(self, at: Point) -> bool {
        apart(at, self.at) <= self.leeway + 1.0
    }

    pub(crate) fn is_urgent(self) -> bool {
        self.urgent
    }

    pub(crate) fn worth(self) -> f32 {
        self.worth
    }

    fn suits(self, unit: &Holder) -> bool {
        match self.who {
            Who::Scorers => unit.scores,
            Who::OnFoot => unit.is_on_foot,
            Who::Strong => unit.is_on_foot && unit.is_strong,
            Who::Anyone => true,
        }
    }
}

/// A unit that could take a post.
#[derive(Clone, Copy)]
pub(crate) struct Holder {
    pub(crate) id: UnitId,
    pub(crate) at: Point,
    /// Its inches in a turn, or its transport's.
    pub(crate) speed: f32,
    pub(crate) scores: bool,
    pub(crate) is_on_foot: bool,
    pub(crate) is_strong: bool,
    /// Whether it does more by standing off.
    pub(crate) is_a_gun: bool,
}

/// Hands out the posts on a table.
pub(crate) struct Rota {
    pub(crate) table: Table,
    /// What a victory point is worth.
    pub(crate) duty: f32,
    pub(crate) turns_left: f32,
    pub(crate) enemies: Vec<Point>,
}

pub(crate) fn has_posts(goals: &[Goal]) -> bool {
    goals.iter().any(|it| !matches!(it, Goal::Casualties(_)))
}

impl Rota {
    /// A unit's post. The side's own goals are manned first, the easiest for its worth first. Of those
    /// who are left, some go to spoil `theirs`, and the rest to help where it is hardest.
    pub(crate) fn post(
        &self,
        unit: UnitId,
        mut free: Vec<Holder>,
        goals: &[Goal],
        theirs: &[Goal],
    ) -> Option<Post> {
        let me = *free.iter().find(|it| it.id == unit)?;
        let easiest = |(mut posts, needs): (Vec<Post>, usize)| {
            if posts.len() > needs {
                posts.sort_by_cached_key(|it| (self.effort(it, &free) * 100.0) as u32);
            }
            posts.into_iter().take(needs)
        };
        let mut own: Vec<_> = goals.iter().flat_map(|it| easiest(self.posts(it))).collect();
        own.sort_by_cached_key(|it| ((self.effort(it, &free) + 1.0) * 1e4 / it.worth) as u32);
        let spoiling = Vec::from_iter(theirs.iter().flat_map(|it| easiest(self.spoiling(it))));

        let (hardest, mut manned) = (own.last().copied(), Vec::<(Post, f32)>::new());
        for (nth, post) in own.iter().chain(&spoiling).enumerate() {
            if nth >= own.len() && manned.iter().any(|it| it.0.at == post.at) {
                continue;
            }
            // The quick are kept for the hardest post, and the guns stay near home.
            let fitness = |it: &Holder| {
                let (turns, elsewhere) =
                    (self.turns(post, it), hardest.map_or(0.0, |last| self.turns(&last, it)));
                elsewhere * 0.3 - turns * if it.is_a_gun { 1.3 } else { 1.0 }
            };
            let able = free
                .iter()
                .enumerate()
                .filter(|(_, it)| post.suits(it) && (it.scores || !it.is_a_gun));
            let Some((who, _)) = best(able.map(|(nth, it)| (nth, fitness(it)))) else { continue };
            let holder = free.remove(who);
            if holder.id == unit {
                return Some(self.for_one(post, &me));
            }
            if nth < own.len() {
                manned.push((*post, self.turns(post, &holder) + self.guards(post)));
            }
        }
        self.help(&me, &manned)
    }

    /// Of some posts, each with how hard it is for its holder, the one where a spare unit helps most.
    fn help(&self, unit: &Holder, manned: &[(Post, f32)]) -> Option<Post> {
        let need = |&(post, trouble): &(Post, f32)| (post, trouble - self.turns(&post, unit) * 0.3);
        let in_time = manned
            .iter()
            .filter(|it| it.1 > 0.5 && self.turns(&it.0, unit) <= self.turns_left + 1.0);
        let (post, _) = best(in_time.map(need)).filter(|_| unit.scores || !unit.is_a_gun)?;
        let leeway = post.leeway + if post.suits(unit) { 0.0 } else { 4.0 };
        Some(Post { worth: post.worth * 0.8, leeway, ..self.for_one(&post, unit) })
    }

    /// A post as one unit would take it.
    fn for_one(&self, post: &Post, unit: &Holder) -> Post {
        Post {
            at: post.zone.map_or(post.at, |it| inside(it, self.table, unit.at, length(4.0))),
            ..*post
        }
    }

    /// How long a unit would take to get to a post.
    fn turns(&self, post: &Post, unit: &Holder) -> f32 {
        (apart(unit.at, self.for_one(post, unit).at) - post.leeway).max(0.0) / unit.speed.max(1.0)
    }

    /// The turns that it would take to clear the enemy from a post.
    fn guards(&self, post: &Post) -> f32 {
        let near =
            self.enemies.iter().filter(|it| post.zone.is_none() && apart(**it, post.at) < GUARDING);
        near.count() as f32 * 0.7
    }

    fn effort(&self, post: &Post, free: &[Holder]) -> f32 {
        let turns = free.iter().filter(|it| post.suits(it)).map(|it| self.turns(post, it));
        turns.fold(100.0, f32::min) + self.guards(post)
    }

    /// The markers of an enemy's goal that it is about to hold. To contest one of them is enough.
    fn spoiling(&self, goal: &Goal) -> (Vec<Post>, usize) {
        let Goal::Control { .. } = goal else { return (Vec::new(), 0) };
        let mut posts = self.posts(goal).0;
        posts.retain(|post| self.enemies.iter().any(|it| apart(*it, post.at) < CLOSING));
        posts.iter_mut().for_each(|it| (it.worth, it.who) = (it.worth * 0.6, Who::Anyone));
        (posts, 1)
    }

    /// Where a goal could be met, and how many of those posts it takes.
    fn posts(&self, goal: &Goal) -> (Vec<Post>, usize) {
        let post = |at, leeway, vp: u8, who| Post {
            at,
            zone: None,
            leeway,
            worth: f32::from(vp) * self.duty,
            urgent: false,
            who,
        };
        let deeds = |markers: &[Point], vp, who| {
            markers.iter().map(|at| Post { urgent: true, ..post(*at, 1.5, vp, who) }).collect()
        };
        let within = |zone: Zone, needs: usize, vp, who| {
            (
                vec![
                    Post { zone: Some(zone), ..post(zone.heart(self.table), 1.0, vp, who) };
                    needs
                ],
                needs,
            )
        };
        match *goal {
            Goal::Control { ref markers, reach, needs, vp } => {
                let leeway = inches(reach);
                (
                    markers.iter().map(|at| post(*at, leeway, vp, Who::Scorers)).collect(),
                    needs.into(),
                )
            }
            Goal::Demolish { ref markers, needs, vp } => {
                (deeds(markers, vp.saturating_mul(DEMOLITION), Who::OnFoot), needs.into())
            }
            Goal::Rescue { ref markers, vp } => (deeds(markers, vp, Who::OnFoot), 1),
            Goal::Fetch { ref markers, vp } => (deeds(markers, vp, Who::Scorers), 1),
            Goal::Occupy { zone, needs, vp } => within(zone, needs.into(), vp, Who::Scorers),
            Goal::Raid { zone, vp } => within(zone, 2, vp, Who::Strong),
            Goal::Defend { zone, vp } => within(zone, 2, vp / 2, Who::Anyone),
            Goal::Slay { .. } | Goal::Cripple { .. } | Goal::Casualties(_) => (Vec::new(), 0),
        }
    }
}
