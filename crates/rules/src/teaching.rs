//! Teaching a game in play a special rule that its lists name. Everyone must agree to it.

use std::sync::Arc;

use army::{Reminder, rule_named};
use dice::Seat;
use effects::{Holder, RuleId};
use engine::{Ask, Input, Line, Refusal, Table};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::battle::{Battle, Face};
use crate::house::Sort;
use crate::{HouseRules, Outcome, Parts, Played, combat, kr};

/// The key of the action, whose answer is the rule's definition as JSON.
pub const TEACH: &str = "teach";
const LONGEST: usize = 4000;

/// An action: a player proposes a rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step(Seat);

/// The house rules now have this special rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    id: RuleId,
    /// As JSON.
    definition: String,
}

/// The rules that are left to the players, on the cards that anyone may see.
fn reminders<'a>(battle: &'a Battle, parts: &'a Parts) -> impl Iterator<Item = &'a Reminder> {
    let is_open =
        |unit: &&kr::Unit| battle.forces.card(unit.place).is_some_and(|it| it.face == Face::Front);
    let in_41kr = parts.kr.units.iter().filter(is_open).flat_map(|unit| &unit.sheet.unplayed);
    parts.fighting.reminders().chain(in_41kr)
}

pub fn action(battle: &Battle, parts: &Parts, seat: Seat) -> Option<Step> {
    (battle.takes_turns(seat) && reminders(battle, parts).next().is_some()).then_some(Step(seat))
}

impl Fact {
    fn read(definition: &str) -> Result<Self, Refusal> {
        let read: Value = serde_json::from_str(definition)
            .map_err(|_| Refusal::new("Give the rule's definition as JSON."))?;
        let id = read["name"].as_str().and_then(RuleId::from_name);
        Ok(Self {
            id: id.ok_or_else(|| Refusal::new("The rule needs a name."))?,
            definition: read.to_string(),
        })
    }

    fn added_to(&self, house: &HouseRules) -> Result<HouseRules, Refusal> {
        let definition = serde_json::from_str(&self.definition).ok();
        house.with_definition(Sort::SpecialRule, self.id, definition).map_err(Refusal::new)
    }

    /// "Venom. It wounds on 4+ at worst."
    fn words(&self, battle: &Battle, house: &HouseRules) -> Option<String> {
        let rules = house.special_rules_of(battle.terms.edition);
        let rule = rules.as_held(&self.id)?;
        Some(format!("{}. {}", rule.name(), rules.sentences(rule)))
    }

    pub fn tell(&self, battle: &Battle) -> Option<Line> {
        let words = self.words(battle, &self.added_to(&battle.terms.house).ok()?)?;
        Some(Line::new(format!("By agreement, a new rule: {words}")))
    }

    pub fn apply(&self, battle: &mut Battle, parts: &mut Parts) {
        let Ok(house) = self.added_to(&battle.terms.house) else { return };
        let [old, new] =
            [&battle.terms.house, &house].map(|it| it.special_rules_of(battle.terms.edition));
        parts.fighting.reread(old, new);
        Arc::make_mut(&mut battle.terms).house = house;
    }
}

pub fn run<T: Table>(
    battle: &Battle,
    parts: &Parts,
    &Step(seat): &Step,
    table: &mut T,
) -> Played<T> {
    let ask = Ask::seat(seat, TEACH, "Teach Sandtable a rule")
        .help("Give a special rule's definition, as JSON. A blank changes nothing.");
    let input = Input::text(LONGEST).and_then(|text| {
        if text.trim().is_empty() {
            return Ok(None);
        }
        let fact = Fact::read(&text)?;
        let house = fact.added_to(&battle.terms.house)?;
        let rules = house.special_rules_of(battle.terms.edition);
        let means_it = |name: &str| {
            rule_named(rules, &Holder::ALL, name).filter(|it| it.id.starts_with(&*fact.id))
        };
        let mut named: Vec<_> = reminders(battle, parts)
            .filter_map(|it| Some((it.rule.clone(), means_it(&it.rule)?.word.clone())))
            .collect();
        named.sort();
        named.dedup();
        Refusal::unless(
            !named.is_empty(),
            "No rule that is left to the players in this game has that name.",
        )?;
        Ok(Some((fact, house, named)))
    });
    let Some((fact, house, named)) = table.ask(ask.with(input))? else {
        return Ok(Outcome::nothing());
    };
    let words = fact.words(battle, &house).unwrap_or_default();
    if !table
        .agree(battle.others(seat), &format!("{} asks to add a rule: {words}", battle.name(seat)))?
    {
        return Ok(Outcome::nothing());
    }
    let learnt = named.into_iter().map(|(named, word)| combat::Fact::Learnt { named, word });
    let skirmish = kr::Skirmish { battle, kr: &parts.kr };
    Ok(Outcome::of(fact).and_all(learnt).and_all(skirmish.reread(&house.kr.special_rules)))
}
