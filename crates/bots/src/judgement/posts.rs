//! Which unit goes where for the mission.

use board::{Inches, Point, Table, Zone};
use rules::{battle::Goal, combat::UnitId};

use crate::tactician::apart;

/// A spot that the mission wants a unit at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    pub(crate) at: Point,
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
    Squads,
    OnFoot,
    Anyone,
}

impl Post {
    /// The share of its worth that is in sight from a spot, with some turns of running left.
    pub(crate) fn worth_from(self, at: Point, run: f32, turns: f32) -> f32 {
        // Terrain and orders cost a unit about a quarter of its pace.
        let needed = (apart(at, self.at) - self.leeway).max(0.0) / (run * 0.75);
        let turns = if self.urgent { turns * 0.6 } else { turns };
        self.worth
            * match needed {
                ..=0.0 => 1.0,
                _ if needed <= turns => 0.95 - 0.45 * needed / turns,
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

    fn suits(self, unit: Holder) -> bool {
        unit.is_able
            && match self.who {
                Who::Squads => unit.scores,
                Who::OnFoot => unit.is_on_foot,
                Who::Anyone => true,
            }
    }
}

/// A unit that could take a post.
#[derive(Clone, Copy)]
pub(crate) struct Holder {
    pub(crate) id: UnitId,
    pub(crate) at: Point,
    pub(crate) is_able: bool,
    pub(crate) scores: bool,
    pub(crate) is_on_foot: bool,
}

/// Hands out the posts on a table. `duty` is what a victory point is worth.
#[derive(Clone, Copy)]
pub(crate) struct Rota {
    pub(crate) table: Table,
    pub(crate) duty: f32,
}

impl Rota {
    /// A unit's post. Each of its side's goals takes the units that are nearest, the easiest for its
    /// worth first, and any left go to spoil `theirs`.
    pub(crate) fn post(
        self,
        unit: Holder,
        mut free: Vec<Holder>,
        goals: &[Goal],
        theirs: &[Goal],
    ) -> Option<Post> {
        free.retain(|it| it.id != unit.id);
        free.push(unit);
        free.sort_by_key(|unit| unit.id);
        let mut wants: Vec<_> = goals.iter().map(|goal| self.posts(goal, unit.at)).collect();
        let effort = |post: &Post| {
            let able = free.iter().filter(|it| post.suits(**it));
            able.map(|it| ((apart(it.at, post.at) + 6.0) * 100.0 / post.worth) as u32).min()
        };
        if wants.len() > 1 {
            wants.sort_by_cached_key(|(posts, _)| posts.iter().filter_map(effort).min());
        }
        let spoiling = theirs.iter().map(|goal| {
            let (mut posts, needs) = self.posts(goal, unit.at);
            posts.retain(|_| matches!(goal, Goal::Control { .. }));
            posts
                .iter_mut()
                .for_each(|post| (post.worth, post.who) = (post.worth * 0.6, Who::Anyone));
            (posts, needs.min(1))
        });
        for (mut posts, needs) in wants.into_iter().chain(spoiling) {
            for _ in 0..needs {
                let pairs =
                    (0..posts.len()).flat_map(|post| (0..free.len()).map(move |who| (post, who)));
                let fit = pairs.filter(|&(post, who)| posts[post].suits(free[who]));
                let Some((post, who)) =
                    fit.min_by_key(|&(post, who)| posts[post].at.distance_squared(free[who].at))
                else {
                    break;
                };
                let post = posts.remove(post);
                if free.remove(who).id == unit.id {
                    return Some(post);
                }
            }
        }
        None
    }

    /// Where a goal could be met, and how many of those posts it takes.
    fn posts(self, goal: &Goal, from: Point) -> (Vec<Post>, usize) {
        let post = |at, leeway, vp: u8, who| Post {
            at,
            leeway,
            worth: f32::from(vp) * self.duty,
            urgent: false,
            who,
        };
        let deeds = |markers: &[Point], vp| {
            markers
                .iter()
                .map(|at| Post { urgent: true, ..post(*at, 0.7, vp, Who::OnFoot) })
                .collect()
        };
        let pair_in =
            |zone: Zone, vp, who| (vec![post(self.foothold(zone, from), 1.5, vp, who); 2], 2);
        match *goal {
            Goal::Control { ref markers, needs, vp } => {
                (markers.iter().map(|at| post(*at, 2.5, vp, Who::Squads)).collect(), needs.into())
            }
            Goal::Demolish { ref markers, needs, vp } => (deeds(markers, vp), needs.into()),
            Goal::Rescue { ref markers, vp } => (deeds(markers, vp), 1),
            Goal::Fetch { ref markers, vp } => (
                markers
                    .iter()
                    .map(|at| Post { urgent: true, ..post(*at, 0.7, vp, Who::Squads) })
                    .collect(),
                1,
            ),
            Goal::Raid { zone, vp } => pair_in(zone, vp, Who::OnFoot),
            Goal::Defend { zone, vp } => pair_in(zone, vp / 2, Who::Anyone),
            Goal::Slay { .. } | Goal::Cripple { .. } | Goal::Casualties => (Vec::new(), 0),
        }
    }

    /// The spot well inside a zone that is nearest to another.
    fn foothold(self, zone: Zone, from: Point) -> Point {
        let (table, step) = (self.table, Inches::whole(2));
        let bounds = zone.bounds(table);
        let inwards = std::iter::successors(Some(bounds.grown(-step).nearest(from)), |at| {
            Some(at.step_towards(bounds.centre(), step))
        });
        inwards.take(20).find(|at| zone.contains(table, *at)).unwrap_or(bounds.centre())
    }
}
