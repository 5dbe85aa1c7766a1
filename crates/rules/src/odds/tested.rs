//! The ways that a unit's tests can go, for the special rules that take one.

use dice::{Distribution, Seat};
use effects::{Gate, RuleSet};

use super::Unanswerable;
use crate::attack::{Charts, Occasion, Rank, Stats, tested};

/// The most rules with a test that one unit can have in a question.
const MOST_TESTS: usize = 4;

/// The words of the rules whose gates open, for some models who also have the rules of `more`.
pub(super) fn tests(
    charts: Charts<'_>,
    models: &[Stats],
    more: RuleSet,
    occasion: Occasion<'_>,
) -> Result<Distribution<Vec<String>>, Unanswerable> {
    let rules = models.iter().map(|model| model.rules).collect::<RuleSet>() | more;
    let is_a_test = |rule: &effects::Rule| matches!(rule.gate, Some(Gate::Test(_)));
    let within_reach = charts.special_rules().open(rules, is_a_test);
    let mut gates = charts.gates(rules, occasion);
    gates.retain(|rule| is_a_test(rule) && within_reach | rule.set == within_reach);
    Unanswerable::unless_within(gates.len(), MOST_TESTS, "rules with a test")?;
    let nerve = charts.nerve(models.iter().copied()).unwrap_or_default();
    for rule in gates {
        let Some(Gate::Test(trial)) = rule.gate else { continue };
        let is_spared = trial == effects::Trial::FailedFear && nerve.is_fearless();
        let is_unknown =
            |key: &_| !is_spared && models.iter().all(|model| model.known(*key).is_none());
        if let Some(key) = tested(trial).filter(is_unknown) {
            let (name, example) = (rule.name(), format!("{}{}", key.label(), key.usual()));
            let missing =
                format!("{name} takes a test on {}; add it, as in {example}.", key.name());
            return Err(Unanswerable::Unknown(missing));
        }
    }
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
