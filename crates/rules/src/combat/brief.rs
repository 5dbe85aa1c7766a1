//! What anyone may read of the Combats, and of each unit that has fought.

use super::{Status, sheet::Origin};
use itertools::Itertools;

use super::{Combat, Spirit, TurnPhase, Umpire, UnitId};
use crate::{
    Item, Section,
    attack::{Ability, Contest},
    battle::Place,
    words,
};

impl Umpire<'_> {
    pub fn brief(self) -> Vec<Section> {
        let state = self.state;
        let forces = self.battle.seats().map(|seat| {
            let own = |id: &UnitId| {
                state.unit(*id).owner() == seat
                    && state.unit(*id).joined.is_none()
                    && self.is_public(*id)
            };
            let item =
                |id| Item::new(&state.unit(id).name, format!("{}.", self.states(id).join(". ")));
            let items = state.unit_ids().filter(own).map(item).collect();
            Section { title: "Units".into(), seat: Some(seat), rule: None, items }
        });
        let combats = state.combats().map(|combat| self.brief_combat(combat));
        self.brief_phase()
            .into_iter()
            .chain(combats)
            .chain(forces.filter(|section| !section.items.is_empty()))
            .collect()
    }

    /// The phase, who has yet to shoot, and the tests and rounds that are owed. Without lists it is
    /// there only once the app has been told of something in this turn.
    fn brief_phase(self) -> Option<Section> {
        let (state, seat) =
            (self.state, self.battle.turns.active.filter(|_| self.battle.turns.is_fighting())?);
        let is_listed = self.battle.forces.fielded(seat).any(|it| it.shown().is_some());
        if !is_listed && state.phase.is_none_or(|(turn, _)| turn != self.turn()) {
            return None;
        }
        let shooters = if self.phase() < TurnPhase::Assault && !self.is_on_screen() {
            self.yet_to_shoot(seat)
        } else {
            Vec::new()
        };
        let tests = state
            .unit_ids()
            .filter(|id| self.is_public(*id))
            .filter_map(|id| Some(format!("{}: {}", self.name(id), self.owed_test(id)?)));
        let rounds =
            state.combats().filter(|it| self.is_due(it)).map(|it| format!("A round of {}", it.id));
        let owed = tests.chain(rounds).map(|it| format!("{it}.")).join(" ");
        let section =
            Section { title: "This turn".into(), seat: None, rule: None, items: Vec::new() }
                .item("Phase", format!("{}'s {} phase.", self.battle.name(seat), self.phase()))
                .items(
                    (!shooters.is_empty())
                        .then(|| Item::new("Yet to shoot", format!("{}.", words::list(shooters)))),
                )
                .items((!owed.is_empty()).then(|| Item::new("Owed", owed)));
        Some(section)
    }

    /// How each unit on a card is faring, of those that have fought.
    pub fn card_states(self, place: Place) -> Vec<String> {
        let state = self.state;
        let units = state.unit_ids().filter(|id| {
            state.unit(*id).origin.is_some_and(|origin| origin.place == place)
                && self.is_public(*id)
        });
        let line = |id| {
            let host = state.unit(id).joined;
            let with = host.map(|host| format!("With {}", state.unit(host).name));
            let states: Vec<_> = with.into_iter().chain(self.states(host.unwrap_or(id))).collect();
            format!("{}: {}.", state.unit(id).name, states.join(". "))
        };
        let card = self.battle.forces.card(place).and_then(|it| it.shown());
        let is_numbered = |(origin, name): &(Origin, String)| {
            origin.place == place
                && !self.is_on_screen()
                && state.unit_from(*origin).is_none()
                && card.as_ref().is_some_and(|card| {
                    card.name != *name && card.all_units().all(|unit| unit.name != *name)
                })
        };
        let numbered = self.listed_names(place.0).into_iter().filter(is_numbered);
        units.map(line).chain(numbered.map(|(_, name)| format!("Called {name}."))).collect()
    }

    fn brief_combat(self, combat: &Combat) -> Section {
        let [attackers, defenders] =
            combat.sides.each_ref().map(|it| words::list(it.iter().map(|id| self.name(*id))));
        let progress = match combat.rounds {
            round if combat.round.under_way => format!("Round {round} is being fought."),
            round if self.is_due(combat) => {
                format!("Round {} is due in this Assault phase.", round.saturating_add(1))
            }
            round => format!("Round {} waits for the next Assault phase.", round.saturating_add(1)),
        };
        Section::new(combat.id, self.rule_of(combat))
            .item("Locked", format!("{attackers} against {defenders}."))
            .items(self.terms_of(combat).map(|terms| Item::new("Champions", terms)))
            .item("Next", progress)
    }

    /// The number of the rule that a Combat is fought by.
    pub(super) fn rule_of(self, combat: &Combat) -> &'static str {
        combat.contest().map_or(self.charts.rolls().cites.assault, Contest::rule)
    }

    /// The terms on which a Combat's Champions fight.
    pub(super) fn terms_of(self, combat: &Combat) -> Option<String> {
        let champions = combat.champions?;
        let names = champions.of.map(|champion| self.name_of(champion));
        Some(match champions.contest {
            Contest::Challenge | Contest::Rulebook => {
                format!("{} and {} strike only each other.", names[0], names[1])
            }
            Contest::Duel => {
                format!("{} and {} duel to the death. The rest look on.", names[0], names[1])
            }
            Contest::LastStand(hero) => format!("{} stands alone against them all.", names[hero]),
        })
    }

    /// A unit's strength, and all that is the matter with it.
    fn states(self, id: UnitId) -> Vec<String> {
        let state = self.state;
        let (condition, models, size) =
            (&state.unit(id).condition, state.models(id), state.size(id));
        if models == 0 {
            return vec!["Destroyed".into()];
        }
        let mut states =
            vec![if size == 1 { "1 model".into() } else { format!("{models} of {size} models") }];
        let wounded =
            state.living(id).map(|group| state.group(group)).filter(|group| group.health.hurt > 0);
        states.extend(wounded.map(|group| {
            let (name, all) = (&group.name, group.stats.wounds());
            let wounds = if group.stats.has(Ability::Vehicle) { "Hull Points" } else { "wounds" };
            format!("{name} on {} of {all} {wounds}", all - group.health.hurt)
        }));
        let lost = condition.crippled.weapons_lost;
        states.extend(condition.crippled.immobilised.then(|| "Immobilised".into()));
        states.extend((lost > 0).then(|| format!("{} lost", words::count(lost, "weapon"))));
        states.extend(state.combat_of(id).map(|combat| format!("Locked in {}", combat.id)));
        states.extend(
            state.units.transport_of(id).map(|it| format!("Aboard {}", state.unit(it).name)),
        );
        states.extend(self.is_falling_back(id).then(|| "Falling back".into()));
        states.extend(self.statuses(id).filter_map(Self::describe_status).map(Into::into));
        states.extend(self.statuses(id).filter_map(|status| match status {
            Status::Afflicted { rule, group: None, .. } => Some(self.rule_name(rule)),
            Status::Afflicted { rule, group: Some(group), .. } => {
                Some(format!("{}: {}", state.group(group).name, self.rule_name(rule)))
            }
            _ => None,
        }));
        states.extend(self.owed_test(id).map(Into::into));
        states.extend(self.spirits(id));
        states
    }

    /// A unit's states of morale, each with when it ends, and with who has it unless all do.
    pub(super) fn spirits(self, id: UnitId) -> Vec<String> {
        let living: Vec<_> = self.state.living(id).map(|group| self.state.group(group)).collect();
        let mut states = Vec::new();
        for spirit in Spirit::ALL {
            for until in living.iter().filter_map(|group| group.until(spirit)).sorted().dedup() {
                let those = living.iter().filter(|group| group.until(spirit) == Some(until));
                let names: Vec<_> = those.map(|group| &group.name).collect();
                states.push(match names.len() == living.len() {
                    true => spirit.describe(until),
                    false => format!("{} only: {}", words::list(names), spirit.describe(until)),
                });
            }
        }
        states
    }
}
