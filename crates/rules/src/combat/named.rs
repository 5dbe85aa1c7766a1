//! Which of the special rules that a list names are worked out, and which are reminders.

use army::{Reminder, SpecialRule, rule_named};
use effects::{Holder, Rule, RuleSet};
use itertools::Itertools;

use crate::attack::Charts;

/// What becomes of one rule that a list names.
#[derive(Clone, Debug)]
pub(super) struct Named<'a> {
    /// What is worked out of it.
    pub(super) rule: Option<&'a Rule>,
    /// What is left to the players.
    pub(super) reminder: Option<Reminder>,
}

impl<'a> Named<'a> {
    pub(super) fn of_weapon(charts: Charts<'a>, name: &str, holder: Holder) -> Self {
        let rule = rule_named(charts.special_rules(), &[holder], name);
        Self { rule, reminder: Reminder::of(&SpecialRule::named(name), holder, rule) }
    }

    /// Gear that is not for a whole unit is worked out only if every model has it.
    pub(super) fn of_unit(charts: Charts<'a>, unit: &army::Unit, listed: &SpecialRule) -> Self {
        let rules = charts.special_rules();
        let is_on_all = |gear: &&Rule| {
            let is_it =
                |name| rule_named(rules, &[Holder::Gear], name).is_some_and(|it| it.id == gear.id);
            let items = unit.gear.iter().map(|item| army::Unit::counted_gear(item));
            let count: u32 = items
                .filter(|(_, name)| is_it(name))
                .map(|(count, _)| u32::from(count.unwrap_or(1)))
                .sum();
            count.max(1) >= unit.model_count()
        };
        let rule = rule_named(rules, &[Holder::Unit], &listed.name)
            .or_else(|| rule_named(rules, &[Holder::Gear], &listed.name).filter(is_on_all));
        Self { rule, reminder: Reminder::of(listed, Holder::Unit, rule) }
    }

    /// Those items of a unit's gear that are rules, and that it does not also name among its rules.
    pub(super) fn of_gear(charts: Charts<'a>, unit: &army::Unit) -> Vec<Self> {
        let items = unit.gear.iter().map(|item| army::Unit::counted_gear(item));
        let names =
            items.flat_map(|(count, item)| item.split(" and ").map(move |name| (count, name)));
        let named = names.filter(|(_, name)| !unit.has_rule(name)).filter_map(|(count, name)| {
            let rule = rule_named(charts.special_rules(), &[Holder::Gear], name)?;
            let listed = SpecialRule::named(name);
            let is_on_some = count.is_some_and(|count| u32::from(count) < unit.model_count());
            Some(match is_on_some && !charts.special_rules().is_idle(rule) {
                true => Self { rule: None, reminder: Reminder::of(&listed, Holder::Unit, None) },
                false => Self::of_unit(charts, unit, &listed),
            })
        });
        named.collect()
    }

    /// The rules that some of these come to, and their reminders.
    pub(super) fn sort_out(named: impl IntoIterator<Item = Self>) -> (RuleSet, Vec<Reminder>) {
        let (rules, reminders): (Vec<_>, Vec<_>) =
            named.into_iter().map(|it| (it.rule, it.reminder)).unzip();
        let reminders = reminders.into_iter().flatten().unique_by(|it| it.rule.clone());
        (rules.into_iter().flatten().map(|rule| rule.set).collect(), reminders.collect())
    }
}
