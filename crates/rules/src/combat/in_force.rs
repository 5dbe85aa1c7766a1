//! The special rules that are in force for a unit: its own, those that it is lent, and those that
//! wait on the players' word or on a test.

use effects::{Ability, Bearing, Circumstance, Gate, Rule, RuleSet};
use engine::{Ask, Fields, Input, Table};

use super::{Change, Combat, Event, GroupId, Status, Umpire, UnitId};
use crate::attack::{Key, Nerve, Occasion, Rank, Side, Stance, Stats};
use crate::{Outcome, Played, words};

impl<'a> Umpire<'a> {
    /// A group as the attack rules see it, with every rule that it has now.
    pub(crate) fn rank(self, id: GroupId) -> Rank {
        self.in_force(id, self.state.rank(id))
    }

    /// Some of a group's models, with the rules that they have from elsewhere and those whose gates
    /// have opened.
    pub(super) fn in_force(self, id: GroupId, rank: Rank) -> Rank {
        self.with_lent(id, rank, self.lent_to(self.state.host(id)))
    }

    /// Each of a unit's living groups, as [`Self::rank`] has it.
    fn ranks(self, unit: UnitId) -> impl Iterator<Item = Rank> + Clone {
        let lent = self.lent_to(unit);
        self.state.living(unit).map(move |id| self.with_lent(id, self.state.rank(id), lent))
    }

    /// What all of a unit's models have from each other, from their army and from its Warlord.
    pub(super) fn lent_to(self, unit: UnitId) -> RuleSet {
        let seat = self.owner(unit);
        let lent = self.charts.special_rules().shared(self.own_rules(unit))
            | self.sixth.of_army(self.battle, seat);
        let of_warlord = self.sixth.of_warlord(self.battle, seat);
        let is_his = || self.warlord(seat).is_some_and(|it| self.state.host(it) == unit);
        if of_warlord != RuleSet::default() && is_his() { lent | of_warlord } else { lent }
    }

    pub(super) fn with_lent(self, id: GroupId, rank: Rank, mut lent: RuleSet) -> Rank {
        let (state, rules, unit) = (self.state, self.charts.special_rules(), self.state.host(id));
        for status in self.statuses(unit) {
            if let Status::Afflicted { rule, group, .. } = status
                && group.is_none_or(|it| it == id)
            {
                lent = lent
                    | rules.as_held(&rule).map(|it| rules.in_force(it).set).unwrap_or_default();
            }
        }
        let combat = state.combat_of(unit).filter(|combat| combat.round.under_way);
        let lent = combat.map_or(lent, |combat| lent | self.aura_on(combat, unit));
        let applied = combat.and_then(|combat| combat.round.applied.get(&unit));
        let is_open = |rule: &Rule| {
            applied.is_some_and(|words| words.contains(&rule.word))
                || self.unanswered(unit, rule).is_some_and(|needs| needs.is_empty())
        };
        Rank { stats: rank.stats.with_rules(rules.open(rank.stats.rules | lent, is_open)), ..rank }
    }

    /// The rules that any of a unit's living models has of its own.
    fn own_rules(self, unit: UnitId) -> RuleSet {
        self.state.living(unit).map(|id| self.state.group(id).stats.rules).collect()
    }

    /// The rules that any of a unit's living models has now.
    pub(super) fn rules_of(self, unit: UnitId) -> RuleSet {
        self.ranks(unit).map(|rank| rank.stats.rules).collect()
    }

    fn aura_on(self, combat: &Combat, unit: UnitId) -> RuleSet {
        let enemies = combat.side_of(unit).into_iter().flat_map(|side| &combat.sides[side.other()]);
        let aura = |enemy: &UnitId| {
            self.charts
                .aura(self.own_rules(*enemy), self.charts.in_a_round(self.stance(combat, *enemy)))
        };
        enemies.map(aura).collect()
    }

    /// How a unit came to a round, and how the sides compared when that began.
    pub(crate) fn stance(self, combat: &Combat, unit: UnitId) -> Stance {
        let models = |side: Option<Side>| {
            let opening = combat.round.opening.iter();
            let own = opening.filter(|(group, _)| combat.side_of(self.state.host(*group)) == side);
            own.map(|(_, health)| u32::from(health.models)).sum::<u32>()
        };
        let side = combat.side_of(unit);
        let (own, enemy) = (models(side), models(side.map(Side::other)));
        Stance {
            outnumbered: own < enemy,
            outnumbering: own > enemy,
            first_turn: self.is_first_turn(),
            ..combat.stance(unit)
        }
    }

    pub(super) fn is_first_turn(self) -> bool {
        self.battle.turns.round == 1 && !self.battle.terms.one_combat
    }

    /// What the players would have to say for a rule's needs to be met. There is none if it has no
    /// needs, or if one is known not to hold.
    fn unanswered(self, unit: UnitId, rule: &Rule) -> Option<Vec<Circumstance>> {
        let Some(Gate::Needs(needs)) = &rule.gate else { return None };
        if self.is_on_screen() {
            return needs.iter().all(|need| self.is_so(unit, *need, rule)).then(Vec::new);
        }
        let is_aboard = self.state.units.transport_of(unit).is_some();
        let asked = needs.iter().copied().filter(|need| *need != Circumstance::Embarked);
        (is_aboard || !needs.contains(&Circumstance::Embarked)).then(|| asked.collect())
    }

    /// Those of some gates that wait on the players' word.
    pub(super) fn awaiting_a_word(self, unit: UnitId, mut gates: Vec<&'a Rule>) -> Vec<&'a Rule> {
        gates.retain(|rule| self.unanswered(unit, rule).is_some_and(|needs| !needs.is_empty()));
        gates
    }

    /// Asks whether each of some rules' needs are met. It gives the words of those that are.
    pub(super) fn needs_fields(
        self,
        unit: UnitId,
        gates: Vec<&'a Rule>,
    ) -> Fields<'a, Vec<String>> {
        let (rules, gates) = (self.charts.special_rules(), self.awaiting_a_word(unit, gates));
        let field = |&rule: &&'a Rule| {
            let needs = self.unanswered(unit, rule).unwrap_or_default();
            let label =
                format!("{}: {}", rule.full_name(), words::list(needs.iter().map(|it| it.name())));
            let key = format!("rule-{}-{}", unit.0 + 1, rule.id);
            Input::toggle(false).field(key, label).map(move |is_met| is_met.then_some(rule))
        };
        let fields = Fields::all(gates.iter().map(field)).under(&self.state.unit(unit).name);
        // To tick a rule is also to tick any that it lies behind.
        fields.map(move |ticked| {
            let is_ticked = |rule: &Rule| ticked.iter().flatten().any(|it| it.word == rule.word);
            let met = gates.iter().filter(|gate| rules.reach(gate.set).any(is_ticked));
            met.map(|rule| rule.word.clone()).collect()
        })
    }

    /// Takes the tests of a unit's rules, and adds the words of those that then apply to `open`.
    pub(super) fn take_tests<T: Table>(
        self,
        unit: UnitId,
        set: RuleSet,
        occasion: Occasion<'_>,
        open: &mut Vec<String>,
        table: &mut T,
    ) -> Result<Vec<crate::Fact>, T::Wait> {
        let (rules, name) = (self.charts.special_rules(), &self.state.unit(unit).name);
        if open.is_empty() && !rules.reach(set).any(|rule| matches!(rule.gate, Some(Gate::Test(_))))
        {
            return Ok(Vec::new());
        }
        let set = rules.open(set, |rule| open.contains(&rule.word));
        let by = (self.owner(unit), self.nerve(unit).unwrap_or_default());
        let about = |table: &mut T, rule: &Rule| {
            table.about(unit.0.into(), || format!("{name}, for {}", rule.name()));
        };
        open.extend(self.charts.take_tests(table, by, set, occasion, about)?);
        let in_force = open
            .iter()
            .filter_map(|word| rules.opened(rules.get(word)?))
            .filter(|it| it.gate.is_none());
        Ok(in_force.map(|rule| Event::Applies(unit, rule.id).into()).collect())
    }

    /// The numbers that some gates' tests are taken on.
    pub(super) fn tested_keys(gates: &[&Rule]) -> Vec<Key> {
        let key = |rule: &&Rule| match rule.gate {
            Some(Gate::Test(trial)) => crate::attack::tested(trial),
            _ => None,
        };
        gates.iter().filter_map(key).collect()
    }

    fn in_a_round(self, combat: &Combat, unit: UnitId) -> (RuleSet, Occasion<'static>) {
        let fighters = self.state.living(unit).map(|id| self.fighter(combat, id).stats.rules);
        let round = Occasion::round(self.charts.in_a_round(self.stance(combat, unit)));
        (fighters.collect(), Occasion { bearings: &[Bearing::Melee], ..round })
    }

    /// The gates of a unit's rules that could matter to the blows of a round.
    pub(super) fn gates_in(self, combat: &Combat, unit: UnitId) -> Vec<&'a Rule> {
        let (set, occasion) = self.in_a_round(combat, unit);
        self.charts.gates(set, occasion)
    }

    /// Settles which rules apply in a round, before its first blow.
    pub(super) fn apply_rules<T: Table>(self, combat: &Combat, table: &mut T) -> Played<T> {
        let units: Vec<_> = combat.units().collect();
        let is_asked =
            |unit: &UnitId| !self.awaiting_a_word(*unit, self.gates_in(combat, *unit)).is_empty();
        let mut open = vec![Vec::new(); units.len()];
        if units.iter().any(is_asked) {
            let fields =
                units.iter().map(|unit| self.needs_fields(*unit, self.gates_in(combat, *unit)));
            let ask = Ask::anyone("rules", "Which of these rules apply in this round?");
            open = table.ask(ask.with(Fields::all(fields).submit("Fight")))?;
        }
        let mut outcome = Outcome::nothing();
        for (unit, mut words) in units.into_iter().zip(open) {
            let (set, occasion) = self.in_a_round(combat, unit);
            outcome = outcome.and_all(self.take_tests(unit, set, occasion, &mut words, table)?);
            outcome = outcome.and_all(
                (!words.is_empty()).then(|| combat.id.change(Change::Applied(unit, words))),
            );
        }
        Ok(outcome.then(combat.step(self.first_blows())))
    }

    /// What a unit brings to a check. There is none once it is wiped out.
    pub(crate) fn nerve(self, unit: UnitId) -> Option<Nerve> {
        self.nerve_with(unit, &[])
    }

    fn nerve_with(self, unit: UnitId, open: &[String]) -> Option<Nerve> {
        let models = self.ranks(unit).map(|rank| self.charts.with_open(rank.stats, open));
        let nerve = self.charts.nerve(models)?;
        let lent =
            nerve.has(Ability::UsesWarlordsLeadership).then(|| self.warlords_leadership(unit));
        Some(lent.flatten().map_or(nerve, |leadership| nerve.led_by(leadership)))
    }

    fn warlords_leadership(self, unit: UnitId) -> Option<u8> {
        let seat = self.owner(unit);
        let tracked = self.warlord(seat).map(|id| self.state.group(id).stats);
        let card = self.sixth.warlord(seat).and_then(|place| self.battle.forces.card(place));
        let listed = card
            .filter(|it| !it.is_hidden())
            .and_then(|it| it.card.units.iter().filter_map(crate::sixth::best_leadership).max());
        tracked.as_ref().and_then(|stats: &Stats| stats.known(Key::Ld)).or(listed)
    }

    /// What a unit brings to a test that it is about to take. The players are first asked about any
    /// rule that would change that, and reminded of any that is theirs to apply.
    pub(super) fn nerve_for_a_test<T: Table>(
        self,
        unit: UnitId,
        table: &mut T,
    ) -> Result<Option<Nerve>, T::Wait> {
        let (set, mut open) = (self.rules_of(unit), Vec::new());
        let outlook = |open: &[String]| self.nerve_with(unit, open).map(|it| it.outlook());
        let mut gates = self.awaiting_a_word(unit, self.charts.gates(set, Occasion::MORALE));
        gates.retain(|gate| {
            let behind: Vec<_> =
                self.charts.special_rules().reach(gate.set).map(|it| it.word.clone()).collect();
            outlook(&behind) != outlook(&[])
        });
        if !gates.is_empty() {
            let ask = Ask::anyone(
                "rules",
                format!("Which rules apply to this test by {}?", self.name(unit)),
            );
            let ask = ask.reminding(self.reminders(unit, Bearing::Morale));
            open = table.ask(ask.with(self.needs_fields(unit, gates).submit("Take the test")))?;
        }
        self.take_tests(unit, set, Occasion::MORALE, &mut open, table)?;
        Ok(self.nerve_with(unit, &open))
    }
}
