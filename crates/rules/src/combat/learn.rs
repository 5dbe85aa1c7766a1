//! Numbers that no list gave: each is asked for when a rule first needs it, and then remembered.

use super::Orders;
use crate::attack::{Charts, Occasion};
use effects::{Condition, Rule};
use engine::{Ask, Choice, Fields, Input, Table};
use itertools::Itertools;

use super::{Combat, Fact, Fighting, GroupId, Gun, Matter, Phase, Step, Umpire, UnitId};
use crate::{
    Outcome,
    attack::{Ability, Facing, Key, Side, Stats},
};

/// What a rule is about to do with some models.
#[derive(Clone, Copy)]
pub(crate) enum Need {
    /// Count their wounds.
    Wounds,
    Check,
    /// Sweep with them, or test their Initiative.
    Initiative,
    Shoot,
    /// Attack them, and a vehicle from this side.
    Defend(Facing),
    Fight,
}

impl Need {
    pub(super) fn keys(self, charts: Charts<'_>, model: &Stats) -> Vec<Key> {
        use Key::{A, Ap, Bs, Front, I, Inv, Ld, S, Sv, T, W, Ws};
        let vehicle = model.has(Ability::Vehicle);
        match self {
            Self::Wounds => vec![W],
            Self::Check if vehicle || charts.nerve_of(model).is_fearless() => vec![],
            Self::Check => vec![Ld],
            Self::Initiative if model.is_tank() => vec![],
            Self::Initiative => vec![I],
            Self::Shoot => vec![Bs],
            Self::Defend(facing) if vehicle => vec![facing.armour(), W],
            Self::Defend(_) => vec![T, W, Sv, Inv],
            Self::Fight if model.is_tank() => vec![W],
            Self::Fight if vehicle => vec![Ws, S, Front, W, I, A, Ap],
            Self::Fight => vec![Ws, S, T, W, I, A, Sv, Inv, Ap],
        }
    }
}

/// Something that has a stat line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder {
    Group(GroupId),
    Gun(Gun),
}

/// The numbers that some models or guns lack.
pub(crate) struct Gap {
    holder: Holder,
    keys: Vec<Key>,
}

impl Holder {
    fn unit(self) -> UnitId {
        let (Self::Group(GroupId(unit, _)) | Self::Gun(Gun(unit, _))) = self;
        unit
    }

    pub(super) fn name_and_stats(self, state: &Fighting) -> (&str, Stats) {
        match self {
            Self::Group(id) => (&state.group(id).name, state.group(id).stats),
            Self::Gun(id) => (&state.gun(id).name, state.gun(id).stats),
        }
    }

    /// The fact of its having another stat line.
    pub(super) fn becomes(self, line: String) -> Fact {
        match self {
            Self::Group(id) => Fact::Stats(id, line),
            Self::Gun(id) => Fact::GunStats(id, line),
        }
    }
}

/// An input for any number of a stat line. A save or an AP that is lacking is 0.
pub(super) fn number<'a>(key: Key) -> Input<'a, u8> {
    if !key.may_lack() {
        return Input::number(key.range(), key.usual());
    }
    let plus = if key.is_save() { "+" } else { "" };
    let values = key.range().map(|value| (value, Choice::new(value, format!("{value}{plus}"))));
    Input::one([(0, Choice::new("none", "–"))].into_iter().chain(values))
}

impl<'a> Umpire<'a> {
    pub(crate) fn gaps(
        self,
        groups: impl IntoIterator<Item = GroupId>,
        needs: &[Need],
    ) -> Vec<Gap> {
        let gap = |id| {
            let stats = &self.state.group(id).stats;
            let needed: Vec<_> =
                needs.iter().flat_map(|need| need.keys(self.charts, stats)).collect();
            self.gap_in(Holder::Group(id), &needed)
        };
        groups.into_iter().filter_map(gap).collect()
    }

    fn gap_in(self, holder: Holder, needed: &[Key]) -> Option<Gap> {
        let (_, stats) = holder.name_and_stats(self.state);
        let lacking = |key: &Key| needed.contains(key) && stats.known(*key).is_none();
        let keys: Vec<_> = Key::ALL.iter().copied().filter(lacking).collect();
        (!keys.is_empty()).then_some(Gap { holder, keys })
    }

    /// All that is lacking for the blows of a Combat to be worked out.
    pub(super) fn unknown_in(self, combat: &Combat) -> Vec<Gap> {
        self.gaps(self.living_in(combat), &[Need::Fight, Need::Check])
    }

    pub(super) fn wanted_for(self, step: &Step) -> Vec<Gap> {
        let state = self.state;
        match step {
            Step::Fire(orders) | Step::Fired(orders, _) => {
                let firings = self.firings(orders);
                let fires = |id: &GroupId| firings.iter().any(|it| it.group == *id);
                let mut gaps = self.gaps(state.living(orders.firer).filter(fires), &[Need::Shoot]);
                gaps.extend(orders.guns.iter().filter_map(|&(gun, _)| {
                    let has_strength = self.charts.gives_strength(&state.gun(gun).stats);
                    self.gap_in(
                        Holder::Gun(gun),
                        &[Key::S, Key::Ap, Key::Shots][has_strength.into()..],
                    )
                }));
                let defend = Need::Defend(orders.sight.facing);
                gaps.extend(self.gaps(state.living(orders.target), &[defend]));
                if gaps.is_empty() { self.wanted_for_tests(orders) } else { gaps }
            }
            Step::Casualties(unit) | Step::Bombarded(unit) => {
                self.gaps(state.living(*unit), &[Need::Wounds])
            }
            Step::Pinning(unit)
            | Step::Morale(unit, _)
            | Step::Regroup(unit)
            | Step::Cornered { target: unit, .. } => self.gaps(state.living(*unit), &[Need::Check]),
            Step::Round(combat, phase) => state
                .combat(*combat)
                .map(|combat| self.wanted_in(combat, phase))
                .unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    /// The numbers that are lacking for the tests that a volley's rules could call for.
    fn wanted_for_tests(self, orders: &Orders) -> Vec<Gap> {
        let [firers, target] = self.rules_in(orders);
        let queue = self.under_the_guns(orders);
        let attacks = self
            .firings(orders)
            .into_iter()
            .map(|firing| self.shots(firing, orders, queue.target()));
        let triggers = [Condition::Hit, Condition::Wound, Condition::UnsavedWound];
        let inflicted = attacks
            .flat_map(|attack| triggers.map(|it| self.charts.inflicted(&attack, it)))
            .flatten();
        let gates = [
            (orders.firer, self.charts.gates(firers, Occasion::SHOOTING)),
            (
                orders.target,
                self.charts
                    .gates(target, Occasion::BEING_SHOT)
                    .into_iter()
                    .chain(inflicted.map(|it| it.0))
                    .collect(),
            ),
        ];
        let lacking = |(unit, gates): (UnitId, Vec<&Rule>)| {
            let on_foot =
                self.state.living(unit).filter(|id| !self.state.group(*id).stats.is_tank());
            let keys = Self::tested_keys(&gates);
            on_foot.filter_map(move |id| self.gap_in(Holder::Group(id), &keys))
        };
        gates.into_iter().flat_map(lacking).collect()
    }

    fn wanted_in(self, combat: &Combat, phase: &Phase) -> Vec<Gap> {
        let living = |unit| self.state.living(unit);
        let everyone = self.living_in(combat);
        match phase {
            Phase::Open | Phase::Enter | Phase::Result | Phase::Check { .. } => {
                self.gaps(everyone, &[Need::Wounds, Need::Check])
            }
            Phase::Rules | Phase::Card(_) | Phase::Strike(_) => {
                let of_side = |side: Side| {
                    let groups = combat.sides[side].iter().flat_map(|unit| living(*unit));
                    groups.filter(move |group| combat.fights(side, *group))
                };
                let gap = |id: GroupId| {
                    let posture = self.posture(combat, self.state.host(id));
                    let facing = self.charts.facing_struck(&self.state.group(id).stats, posture);
                    self.gaps([id], &[Need::Fight, Need::Defend(facing)])
                };
                Side::BOTH.into_iter().flat_map(of_side).flat_map(gap).collect()
            }
            Phase::Challenge(Matter::Refusal(character) | Matter::Replaced(character)) => {
                self.gaps([*character], &[Need::Check])
            }
            Phase::Challenge(Matter::StepIn(_, character)) => {
                self.gaps([*character], &[Need::Initiative])
            }
            Phase::NoRetreat(unit) => self.gaps(living(*unit), &[Need::Defend(Facing::Front)]),
            Phase::Numbers => self.unknown_in(combat),
            Phase::Pursuit { .. }
                if Side::BOTH.iter().any(|side| !self.chasers(combat, *side).is_empty()) =>
            {
                self.gaps(everyone, &[Need::Initiative])
            }
            _ => Vec::new(),
        }
    }

    /// Asks each owner for their units' numbers, all at once. It gives nothing if none is lacking.
    pub(super) fn learn<T: Table>(
        self,
        gaps: &[Gap],
        table: &mut T,
    ) -> Result<Option<Outcome>, T::Wait> {
        let units = gaps.iter().map(|gap| gap.holder.unit()).sorted().dedup();
        let mut ask = |id: UnitId| {
            let unit = self.state.unit(id);
            let fields =
                gaps.iter().filter(|gap| gap.holder.unit() == id).map(|gap| self.fields(gap));
            let in_melee = gaps.iter().any(|gap| {
                matches!(gap.holder, Holder::Group(group) if group.0 == id)
                    && gap.keys.contains(&Key::S)
            });
            let ask = Ask::seat(unit.owner(), "numbers", format!("The numbers for {}", unit.name))
                .help("They are asked for once, and remembered.")
                .help_all(in_melee.then_some("S and AP are those that a model strikes with."));
            table.about(id.0.into(), String::new);
            table.ask(ask.with(Fields::all(fields).submit("Use these numbers")))
        };
        let answers: Vec<_> = units.map(&mut ask).collect();
        let facts = answers.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
        Ok((!facts.is_empty()).then(|| Outcome::nothing().and_all(facts)))
    }

    fn fields(self, &Gap { holder, ref keys }: &Gap) -> Fields<'a, Fact> {
        let (name, stats) = holder.name_and_stats(self.state);
        let prefix = match holder {
            Holder::Group(id) => id.1.to_string(),
            Holder::Gun(id) => format!("gun-{}", id.1),
        };
        let field = |&key: &Key| {
            let label =
                if key == Key::W && stats.has(Ability::Vehicle) { "HP" } else { key.label() };
            number(key)
                .field(format!("{prefix}-{}", key.label().to_lowercase()), label)
                .map(move |value| (key, value))
        };
        Fields::all(keys.iter().map(field)).under(name).map(move |numbers| {
            let stats =
                numbers.into_iter().fold(stats, |stats, (key, value)| stats.with(key, value));
            holder.becomes(self.line(stats))
        })
    }
}
