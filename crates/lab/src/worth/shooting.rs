//! Shooting Orders, and Reactions to shooting.

use army::second::Arm;
use board::Inches;
use dice::{Distribution, Seat};
use rules::{
    house::Kr,
    kr::{
        Blow, Cover, Drill, Exposure, Fire, Hits, Stance, State, Test, Trigger, Watch, partly_hit,
        sustain,
    },
    odds::kr,
};

use super::Measured;
use crate::{
    Figure::{self, Blank, Gain},
    Subject, Table,
    odds::to_fell,
    table::{covers, numbers},
};

/// Two like units within shot of each other.
pub(crate) struct Range<'a> {
    pub(super) rules: &'a Kr,
    pub(super) subject: Subject,
    rifle: Arm,
    /// Default play: standing still, with no Order.
    pub(super) still: Stance,
}

fn across(figure: impl Fn(u8, Cover) -> Figure) -> Table {
    Table::of("BS", numbers("", 1..=10), covers(), figure)
}

impl<'a> Range<'a> {
    pub(crate) fn new(rules: &'a Kr, subject: Subject) -> Self {
        let still = Stance { rapid_fire: subject.rapid_fire, ..Stance::default() };
        Self { rules, subject, rifle: subject.rifle(), still }
    }

    /// How one model fires and how each of its shots fares, if it may fire.
    pub(super) fn fire(
        &self,
        stance: Stance,
        bs: u8,
        cover: Cover,
        target: Exposure,
    ) -> Option<(Fire, Distribution<Hits>)> {
        let fire = stance.fire(bs, &self.rifle)?;
        let modifiers =
            stance.modifiers(self.rules, &self.rifle, Inches::whole(Subject::RANGE), target);
        let (modifier, watch) =
            (modifiers.map(|(_, by)| by).sum(), Watch { sixes: fire.picks, ones: false });
        Some((fire, kr::hits(self.rules, fire.bs, cover, modifier, watch)))
    }

    /// The hits that one model lands in a turn, on average.
    fn hits(&self, stance: Stance, bs: u8, cover: Cover, target: Exposure) -> f64 {
        self.fire(stance, bs, cover, target).map_or(0.0, |(fire, shot)| {
            let each = match fire.sustained {
                0 => 1.0,
                count => {
                    Distribution::of(|dice| sustain(dice, self.rules, Seat::FIRST, count.into()))
                        .mean(|burst| burst.hits.into())
                }
            };
            f64::from(fire.shots) * shot.mean(|shot| shot.hits.into()) * each
        })
    }

    fn usual(&self, bs: u8, cover: Cover) -> f64 {
        self.hits(self.still, bs, cover, Exposure::default())
    }

    fn ordered(&self, order: Drill, bs: u8, cover: Cover) -> f64 {
        self.hits(Stance { order: Some(order), ..self.still }, bs, cover, Exposure::default())
    }

    /// The hits that a target escapes by being in some state.
    fn spared(&self, bs: u8, cover: Cover, target: Exposure) -> f64 {
        self.usual(bs, cover) - self.hits(self.still, bs, cover, target)
    }

    /// The hits that one model lands in the turn after a drill, as it pays for it.
    fn after(&self, drill: Drill, bs: u8, cover: Cover) -> f64 {
        let costs = drill.costs(self.rules);
        if costs.contains(&State::CantFire) {
            return 0.0;
        }
        let moved = costs.contains(&State::CountsAsMoved);
        self.hits(Stance { moved, ..self.still }, bs, cover, Exposure::default())
    }

    /// KR-34 and KR-36: hits escaped, less those lost next turn.
    fn taking_cover(&self, drill: Drill, bs: u8, cover: Cover) -> f64 {
        let next = self.after(drill, bs, Cover::Open);
        let escaped =
            self.spared(bs, cover, Exposure { taking_cover: true, ..Exposure::default() });
        escaped + next - self.usual(bs, Cover::Open)
    }

    /// The chance that some hits fell a model whose armour is better by `bonus`.
    pub(super) fn fells(&self, hits: u16, bonus: u8) -> f64 {
        let blow = Blow::of(&self.rifle, Subject::STRENGTH).against_bonus(bonus);
        to_fell(self.rules, blow, hits, Subject::BODY)
    }

    /// A model's hits with Volley Fire, which is silent in the second turn, and without it.
    pub(crate) fn volley_over_two_turns(&self, bs: u8, cover: Cover) -> [f64; 2] {
        let order = Drill::VolleyFire;
        [self.ordered(order, bs, cover) + self.after(order, bs, cover), 2.0 * self.usual(bs, cover)]
    }

    pub(super) fn measure(&self, drill: Drill) -> Option<Measured> {
        Some(match drill {
            Drill::PickYourTargets => self.pick_your_targets(),
            Drill::SuppressingFire => self.suppressing_fire(),
            Drill::SplitFire => self.split_fire(),
            Drill::Overwatch => self.overwatch(),
            Drill::BlindFire => self.blind_fire(),
            Drill::VolleyFire => self.volley_fire(),
            Drill::TakeCover => self.take_cover(),
            Drill::Disperse => self.disperse(),
            Drill::Incoming => self.incoming(),
            _ => return None,
        })
    }

    fn pick_your_targets(&self) -> Measured {
        let order = Drill::PickYourTargets;
        let picked = |bs, cover| {
            let fire = self.fire(
                Stance { order: Some(order), ..self.still },
                bs,
                cover,
                Exposure::default(),
            );
            Gain(fire.map_or(0.0, |(fire, shot)| {
                f64::from(fire.shots) * shot.mean(|it| it.sixes.into())
            }))
        };
        let gained = |bs, cover| Gain(self.ordered(order, bs, cover) - self.usual(bs, cover));
        let mut tables =
            vec![("Hits on a model of your choice, by the target's cover.", across(picked))];
        if self.subject.rapid_fire {
            tables.push(("Hits gained in all, by the target's cover.", across(gained)));
        }
        Measured {
            method: "Natural 6s to hit in one turn. Its only cost is any rapid fire.",
            uncounted: Some("how much more the chosen model matters than its neighbour."),
            tables,
        }
    }

    fn suppressing_fire(&self) -> Measured {
        let advances = Test::Leadership(self.subject.leadership).chance();
        let snap = Stance { trigger: Trigger::Snap, ..self.still };
        let gained = |bs, cover| {
            Gain(advances * self.hits(snap, bs, cover, Exposure::default()) - self.usual(bs, cover))
        };
        Measured {
            method: "It gives up this turn's fire. The target tries to advance next turn, and draws fire at half BS if it passes its test.",
            uncounted: Some(
                "the advance that it stops, which is its purpose. The table is its price.",
            ),
            tables: vec![("Hits gained over two turns, by the target's cover.", across(gained))],
        }
    }

    fn split_fire(&self) -> Measured {
        let gained = |bs, cover| Gain(self.ordered(Drill::SplitFire, bs, cover));
        Measured {
            method: "The unit's heavy weapon fires at a tank that rifles can't hurt. Without the Order a rifleman's fire is wasted; with it he fires at infantry. It costs nothing next turn.",
            uncounted: Some(
                "how often a unit has two such targets. With just one, it gains nothing.",
            ),
            tables: vec![("Hits gained on the infantry, by their cover.", across(gained))],
        }
    }

    fn overwatch(&self) -> Measured {
        let waiting = Stance { trigger: Trigger::Overwatch, ..self.still };
        let fleeting = Exposure { fleeting: true, ..Exposure::default() };
        let gained =
            |bs, cover| Gain(self.hits(waiting, bs, Cover::Open, fleeting) - self.usual(bs, cover));
        Measured {
            method: "It holds its fire at a target in cover, and catches it as it dashes or charges across the open.",
            uncounted: Some(
                "whether the enemy moves at all, and the ground that the threat denies.",
            ),
            tables: vec![("Hits gained, by the cover that the target leaves.", across(gained))],
        }
    }

    fn blind_fire(&self) -> Measured {
        let gained = |bs, cover| {
            let own = self.ordered(Drill::BlindFire, bs, Cover::Open) - self.usual(bs, Cover::Open);
            if cover == Cover::Open {
                Blank
            } else {
                Gain(own + self.taking_cover(Drill::BlindFire, bs, cover))
            }
        };
        Measured {
            method: "It trades fire with an enemy of the same BS in the open, and counts as moved next turn.",
            uncounted: None,
            tables: vec![(
                "Hits escaped less hits given up, by the unit's own cover.",
                across(gained),
            )],
        }
    }

    fn volley_fire(&self) -> Measured {
        let both = |bs, cover| {
            let [with, without] = self.volley_over_two_turns(bs, cover);
            Gain(with - without)
        };
        let now =
            |bs, cover| Gain(self.ordered(Drill::VolleyFire, bs, cover) - self.usual(bs, cover));
        Measured {
            method: "One volley and a silent turn, against two turns of fire. A sustained fire die counts as its average.",
            uncounted: Some("that hits now are worth more than hits later, and any jams."),
            tables: vec![
                ("Hits gained over two turns, by the target's cover.", across(both)),
                ("Hits gained if there is no next turn, by the target's cover.", across(now)),
            ],
        }
    }

    fn take_cover(&self) -> Measured {
        let gained = |bs, cover| Gain(self.taking_cover(Drill::TakeCover, bs, cover));
        Measured {
            method: "One attack by an enemy of the same BS in the open. Next turn the unit fires back, having lost any rapid fire.",
            uncounted: Some("heavy weapons and Overwatch, which it also loses next turn."),
            tables: vec![(
                "Hits escaped less hits given up, by the unit's own cover.",
                across(gained),
            )],
        }
    }

    fn disperse(&self) -> Measured {
        let dispersed = Exposure { dispersed: true, ..Exposure::default() };
        let gained = |bs, cover| {
            if cover == Cover::Open { Gain(self.spared(bs, cover, dispersed)) } else { Blank }
        };
        Measured {
            method: "One attack, on open ground. It costs nothing next turn.",
            uncounted: Some("the models that a blast no longer covers, and the lost formation."),
            tables: vec![("Hits escaped, by the enemy's BS.", across(gained))],
        }
    }

    fn incoming(&self) -> Measured {
        let (rules, drill) = (self.rules, Drill::Incoming);
        let [upright, prone] = [None, Some(drill)].map(|reaction| {
            Distribution::of(|dice| partly_hit(dice, rules, Seat::FIRST, 1, reaction))
                .chance(|hits| *hits == 1)
        });
        let pinned = drill.costs(rules).contains(&State::Pinned);
        let next_turn = Exposure { pinned, ..Exposure::default() };
        let saved = |bs, cover: Cover| {
            let bonus = cover.bonus(rules);
            let by_blast =
                upright * self.fells(1, bonus) - prone * self.fells(1, bonus + drill.save_bonus());
            let by_rifle = self.spared(bs, cover, next_turn) * self.fells(1, bonus);
            Gain(crate::odds::to_hit(rules, bs, cover, 0) * by_blast + by_rifle)
        };
        Measured {
            method: "One blast of a rifle's Strength that would partly cover the model, then one rifle's fire at it while it is Pinned.",
            uncounted: Some(
                "the random shift, blasts that scatter onto it, and the advance lost while Pinned.",
            ),
            tables: vec![(
                "Wounds escaped, by the enemy's BS and the unit's own cover.",
                across(saved),
            )],
        }
    }
}
