//! Shooting Orders, and Reactions to shooting.

use army::second::Arm;
use board::Inches;
use dice::{Distribution, Seat};
use effects::Wounding;
use effects::{Cost, Defence, Drill, Firing, Mechanism, Need, Occasion, Status};
use rules::{
    house::Kr,
    kr::{Blow, Cover, Exposure, Fire, Hits, Stance, Test, Trigger, Watch, partly_hit, sustain},
    odds::kr,
};

use super::Measured;
use crate::{
    Figure::{self, Blank, Gain},
    Grid, Subject,
    grid::{covers, numbers},
    odds::to_fell,
};

/// Two identical units that face each other within range.
pub(crate) struct Encounter<'a> {
    pub(super) rules: &'a Kr,
    pub(super) subject: Subject,
    rifle: Arm,
    /// Default play: standing still, with no Order.
    pub(super) still: Stance,
}

fn across(figure: impl Fn(u8, Cover) -> Figure) -> Grid {
    Grid::of("BS", numbers("", 1..=10), covers(), figure)
}

impl<'a> Encounter<'a> {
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

    fn costs(&self, drill: Drill, cost: Cost) -> bool {
        self.rules.drills[drill].next_turn.contains(&cost)
    }

    /// The hits that one model lands in the turn after a drill, as it pays for it.
    fn after(&self, drill: Drill, bs: u8, cover: Cover) -> f64 {
        if self.costs(drill, Cost::CantFire) {
            return 0.0;
        }
        let moved = self.costs(drill, Cost::CountsAsMoved);
        self.hits(Stance { moved, ..self.still }, bs, cover, Exposure::default())
    }

    /// KR-34 and KR-36: hits escaped, less those lost next turn.
    fn taking_cover(&self, drill: Drill, bs: u8, cover: Cover) -> f64 {
        let next = self.after(drill, bs, Cover::Open);
        let escaped = self.spared(bs, cover, Exposure::default().defended(drill.effects.defence));
        escaped + next - self.usual(bs, Cover::Open)
    }

    /// The chance that some hits fell a model whose armour is better by `bonus`.
    pub(super) fn fells(&self, hits: u16, bonus: u8) -> f64 {
        self.fells_with(Wounding::default(), hits, bonus)
    }

    pub(super) fn fells_with(&self, wounding: Wounding, hits: u16, bonus: u8) -> f64 {
        let blow = Blow::of(&self.rifle, Subject::STRENGTH).with(wounding).against_bonus(bonus);
        to_fell(self.rules, blow, hits, Subject::BODY)
    }

    /// A model's hits with an Order and in the turn that pays for it, and its hits without it.
    pub(crate) fn over_two_turns(&self, order: Drill, bs: u8, cover: Cover) -> [f64; 2] {
        [self.ordered(order, bs, cover) + self.after(order, bs, cover), 2.0 * self.usual(bs, cover)]
    }

    /// The study that suits a drill's effects. A drill whose worth is in a move has none.
    pub(super) fn measure(&self, drill: Drill) -> Option<Measured> {
        let mut measured = self.measure_fire(drill)?;
        if drill.effects.firing.pins {
            let fails = 1.0 - Test::Leadership(self.subject.leadership).chance();
            let ordered = Stance { order: Some(drill), ..self.still };
            let hits = |bs, cover| match self.fire(ordered, bs, cover, Exposure::default()) {
                _ if drill.does(Mechanism::Suppress) => 1.0,
                Some((fire, shot)) => 1.0 - shot.chance(|it| it.hits == 0).powi(fire.shots.into()),
                None => 0.0,
            };
            let pins = across(|bs, cover| Figure::Chance(fails * hits(bs, cover)));
            measured.tables.push((
                "The chance that one model's fire pins an enemy of the same Leadership.",
                pins,
            ));
        }
        Some(measured)
    }

    /// The models that one rifleman kills in a turn, if there is no end to them.
    fn kills(&self, stance: Stance, bs: u8, cover: Cover, defence: Defence) -> f64 {
        let bonus = stance.shelter(self.rules, &self.rifle, cover) + defence.save;
        let blow = Blow::plain(&self.rifle, Subject::STRENGTH).with(stance.wounding(&self.rifle));
        self.hits(stance, bs, cover, Exposure::default().defended(defence))
            * to_fell(self.rules, blow.against_bonus(bonus), 1, Subject::BODY)
    }

    /// What a drill's price takes from the next turn's kills.
    fn kills_forgone(&self, drill: Drill, bs: u8, cover: Cover) -> f64 {
        let (usual, kills) =
            (self.usual(bs, cover), self.kills(self.still, bs, cover, Defence::default()));
        if usual > 0.0 { kills * (1.0 - self.after(drill, bs, cover) / usual) } else { 0.0 }
    }

    fn killing(&self, order: Drill) -> Measured {
        let gained = |bs, cover| {
            let [with, without] = [Some(order), None].map(|order| {
                self.kills(Stance { order, ..self.still }, bs, cover, Defence::default())
            });
            Gain(with - without - self.kills_forgone(order, bs, cover))
        };
        Measured {
            method: "One turn under the Order and the turn after it, against two turns of Default play.",
            uncounted: (order.effects.defence != Defence::default())
                .then_some("the fire that the unit itself escapes."),
            tables: vec![("Kills gained over two turns, by the target's cover.", across(gained))],
        }
    }

    fn bracing(&self, reaction: Drill) -> Measured {
        let gained = |bs, cover| {
            let [with, without] = [reaction.effects.defence, Defence::default()]
                .map(|it| self.kills(self.still, bs, cover, it));
            Gain(without - with - self.kills_forgone(reaction, bs, Cover::Open))
        };
        Measured {
            method: "One attack by an enemy of the same BS in the open. Next turn the unit fires back, and pays any price.",
            uncounted: None,
            tables: vec![(
                "Deaths escaped less kills given up, by the unit's own cover.",
                across(gained),
            )],
        }
    }

    fn on_the_move(&self, order: Drill) -> Measured {
        let walking = Stance { moved: true, ..self.still };
        let gained = |bs, cover| {
            let [with, without] = [Some(order), None].map(|order| {
                self.kills(Stance { order, ..walking }, bs, cover, Defence::default())
            });
            let [hidden, seen] = [order.effects.defence, Defence::default()]
                .map(|it| self.kills(self.still, bs, cover, it));
            Gain(with - without + seen - hidden - self.kills_forgone(order, bs, cover))
        };
        Measured {
            method: "It walks and trades fire with an enemy of the same BS in like cover, and pays any price next turn.",
            uncounted: Some("any ground that it gains or gives up."),
            tables: vec![(
                "Kills gained and deaths escaped, by the cover of both.",
                across(gained),
            )],
        }
    }

    fn measure_fire(&self, drill: Drill) -> Option<Measured> {
        let Defence { save, partly_covered, .. } = drill.effects.defence;
        let firing = drill.effects.firing;
        let mut statuses = self.rules.drills[drill].lasting.iter();
        Some(match drill.effects.mechanism {
            _ if drill.when == Occasion::EnemyMoves || drill.does(Mechanism::Hide) => return None,
            _ if drill.goes_with_a_move() => self.on_the_move(drill),
            _ if statuses.any(|(status, _)| *status == Status::Overwatch) => self.overwatch(),
            Some(Mechanism::PickOnSixes) => self.picking(drill),
            Some(Mechanism::Suppress) => self.suppressing(),
            Some(Mechanism::SplitFire) => self.splitting(drill),
            Some(Mechanism::Disperse) => self.dispersing(drill),
            _ if partly_covered.is_some() => self.against_blasts(drill),
            _ if save > 0 => self.bracing(drill),
            _ if firing.wounding != Wounding::default() || firing.ignores_cover => {
                self.killing(drill)
            }
            _ if drill.is_reaction() => self.against_rifles(drill),
            _ if drill.effects.defence != Defence::default() => self.trading_fire(drill),
            _ if drill.effects.firing != Firing::default() => self.firing(drill),
            _ => return None,
        })
    }

    fn picking(&self, order: Drill) -> Measured {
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

    fn suppressing(&self) -> Measured {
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

    fn splitting(&self, order: Drill) -> Measured {
        let gained = |bs, cover| Gain(self.ordered(order, bs, cover));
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

    fn trading_fire(&self, order: Drill) -> Measured {
        let gained = |bs, cover| {
            let own = self.ordered(order, bs, Cover::Open) - self.usual(bs, Cover::Open);
            if cover == Cover::Open && order.needs(Need::InCover) {
                Blank
            } else {
                Gain(own + self.taking_cover(order, bs, cover))
            }
        };
        Measured {
            method: "It trades fire with an enemy of the same BS in the open, and pays any price next turn.",
            uncounted: None,
            tables: vec![(
                "Hits escaped less hits given up, by the unit's own cover.",
                across(gained),
            )],
        }
    }

    fn firing(&self, order: Drill) -> Measured {
        let both = |bs, cover| {
            let [with, without] = self.over_two_turns(order, bs, cover);
            Gain(with - without)
        };
        let now = |bs, cover| Gain(self.ordered(order, bs, cover) - self.usual(bs, cover));
        Measured {
            method: match self.costs(order, Cost::CantFire) {
                true => {
                    "One volley and a silent turn, against two turns of fire. A sustained fire die counts as its average."
                }
                false => {
                    "One turn under the Order and the turn after it, against two turns of Default play."
                }
            },
            uncounted: Some("that hits now are worth more than hits later, and any jams."),
            tables: vec![
                ("Hits gained over two turns, by the target's cover.", across(both)),
                ("Hits gained if there is no next turn, by the target's cover.", across(now)),
            ],
        }
    }

    fn against_rifles(&self, reaction: Drill) -> Measured {
        let gained = |bs, cover| Gain(self.taking_cover(reaction, bs, cover));
        Measured {
            method: "One attack by an enemy of the same BS in the open. Next turn the unit fires back, and pays any price.",
            uncounted: (self.costs(reaction, Cost::CountsAsMoved)).then_some(
                "heavy weapons and Overwatch, which it loses next turn by counting as moved.",
            ),
            tables: vec![(
                "Hits escaped less hits given up, by the unit's own cover.",
                across(gained),
            )],
        }
    }

    fn dispersing(&self, reaction: Drill) -> Measured {
        let dispersed = Exposure::default().defended(reaction.effects.defence);
        let gained = |bs, cover| {
            if cover == Cover::Open { Gain(self.spared(bs, cover, dispersed)) } else { Blank }
        };
        Measured {
            method: "One attack, on open ground. It costs nothing next turn.",
            uncounted: Some("the models that a blast no longer covers, and the lost formation."),
            tables: vec![("Hits escaped, by the enemy's BS.", across(gained))],
        }
    }

    fn against_blasts(&self, drill: Drill) -> Measured {
        let (rules, defence) = (self.rules, drill.effects.defence);
        let [upright, prone] = [Defence::default(), defence].map(|reaction| {
            Distribution::of(|dice| partly_hit(dice, rules, Seat::FIRST, 1, reaction))
                .chance(|hits| *hits == 1)
        });
        let pinned = self.costs(drill, Cost::Pinned);
        let next_turn = Exposure { pinned, ..Exposure::default() };
        let saved = |bs, cover: Cover| {
            let bonus = rules.cover_bonus(cover);
            let by_blast =
                upright * self.fells(1, bonus) - prone * self.fells(1, bonus + defence.save);
            let by_rifle = self.spared(bs, cover, next_turn) * self.fells(1, bonus);
            Gain(crate::odds::to_hit(rules, bs, cover, 0) * by_blast + by_rifle)
        };
        Measured {
            method: "One blast of a rifle's Strength that would partly cover the model, then one rifle's fire at it in the next turn, Pinned if that is its price.",
            uncounted: Some(
                "any random shift, blasts that scatter onto it, and any advance lost while Pinned.",
            ),
            tables: vec![(
                "Wounds escaped, by the enemy's BS and the unit's own cover.",
                across(saved),
            )],
        }
    }
}
