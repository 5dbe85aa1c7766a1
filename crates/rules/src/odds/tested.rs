//! The ways that a unit's tests can go, for the special rules that take one.

use dice::{Distribution, Seat};
use effects::{Gate, Rule, RuleSet, SpecialRules, Trial};

use super::Unanswerable;
use crate::attack::{Charts, Key, Occasion, Rank, Stats, tested};

/// The most rules with a test that one unit can have in a question.
const MOST_TESTS: usize = 4;

/// Refuses a question with too many tests among some `gates`, or without a number that one is taken on.
pub(super) fn check(
    rules: &SpecialRules,
    set: RuleSet,
    mut gates: Vec<&Rule>,
    feels_no_fear: bool,
    is_known: impl Fn(Key) -> bool,
) -> Result<(), Unanswerable> {
    let is_a_test = |rule: &Rule| matches!(rule.gate, Some(Gate::Test(_)));
    let within_reach = rules.open(set, is_a_test);
    gates.retain(|rule| is_a_test(rule) && within_reach | rule.set == within_reach);
    Unanswerable::unless_within(gates.len(), MOST_TESTS, "rules with a test")?;
    for rule in gates {
        let Some(Gate::Test(trial)) = rule.gate else { continue };
        let is_spared = trial == Trial::FailedFear && feels_no_fear;
        if let Some(key) = tested(trial).filter(|key| !is_spared && !is_known(*key)) {
            let (name, example) = (rule.name(), format!("{}{}", key.label(), key.usual()));
            let missing =
                format!("{name} takes a test on {}; add it, as in {example}.", key.name());
            return Err(Unanswerable::Unknown(missing));
        }
    }
    Ok(())
}

/// The words of the rules whose gates open, for some models who also have the rules of `more`.
pub(super) fn tests(
    charts: Charts<'_>,
    models: &[Stats],
    more: RuleSet,
    occasion: Occasion<'_>,
) -> Result<Distribution<Vec<String>>, Unanswerable> {
    let rules = models.iter().map(|model| model.rules).collect::<RuleSet>() | more;
    let nerve = charts.nerve(models.iter().copied()).unwrap_or_default();
    let is_known = |key| models.iter().any(|model| model.known(key).is_some());
    check(
        charts.special_rules(),
        rules,
        charts.gates(rules, occasion),
        nerve.is_fearless(),
        is_known,
    )?;
    Ok(Distribution::of(|dice| {
        charts.take_tests(dice, (Seat::FIRST, nerve), rules, occasion, |_, _| ())
    }))
}

/// The ways that a unit can stand once it has taken its tests. Every model has the rules that a
/// whole unit shares, and those that are `lent`.
pub(super) fn ranks(
    charts: Charts<'_>,
    ranks: &[Rank],
    lent: RuleSet,
    occasion: Occasion<'_>,
) -> Result<Vec<(Vec<Rank>, f64)>, Unanswerable> {
    let living = || ranks.iter().filter(|rank| rank.health.models > 0).map(|rank| rank.stats);
    let lent = lent | charts.special_rules().shared(living().map(|it| it.rules).collect());
    let ways = tests(charts, &Vec::from_iter(living()), lent, occasion)?;
    let after = |words| {
        let open = |rank: &Rank| Rank {
            stats: charts.with_open(rank.stats.with_rules(lent), words),
            ..*rank
        };
        ranks.iter().map(open).collect()
    };
    Ok(ways.iter().map(|(words, chance)| (after(words), chance)).collect())
}

/// Some distributions as one, each with its own chance.
pub(super) fn mixed<T: Ord + Clone>(
    parts: impl IntoIterator<Item = Result<(Distribution<T>, f64), Unanswerable>>,
) -> Result<Distribution<T>, Unanswerable> {
    let mut all = Vec::new();
    for part in parts {
        let (ends, chance) = part?;
        all.extend(ends.iter().map(|(end, given)| (end.clone(), chance * given)));
    }
    Ok(all.into_iter().collect())
}
