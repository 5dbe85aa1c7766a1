//! The rows of a rule's form that each stand for one effect, and the menus that they offer.

use effects::{
    Action, Condition, DrillEffect, Duration, Lasts, MOST_EFFECTS, Occasion, Power, Takes, Term,
    Word,
};
use itertools::Itertools;
use maud::{Markup, html};
use rules::words::capitalised;
use rules::{Edition, HouseRules};
use serde_json::{Map, Value, json};

use super::form::menu;
use crate::guard::Posted;

const AGAINST_LEADER: Word =
    Word { key: effects::AGAINST_LEADER, name: "it fights a leader or a character", text: "" };

/// One effect that a row can have, with what can go with it.
#[derive(Clone)]
struct Offer {
    term: Term,
    heading: &'static str,
    conditions: Vec<Word>,
    /// Those of them that can be in an `unless`.
    exceptions: Vec<Word>,
    durations: &'static [Word],
}

/// The effects that one rule can have.
pub(super) struct Menu {
    offers: Vec<Offer>,
    /// The ids and names of the special rules that an effect can name.
    rules: Vec<(String, String)>,
}

/// One effect, as far as what was chosen for it fits.
pub(super) struct Row {
    offer: Offer,
    /// Its number, or its rule.
    value: String,
    when: Vec<Word>,
    unless: Vec<Word>,
    until: Option<Word>,
}

impl Offer {
    fn plain(term: Term) -> Self {
        Self { term, heading: "", conditions: Vec::new(), exceptions: Vec::new(), durations: &[] }
    }
}

impl Menu {
    pub(super) fn of_drills(when: Occasion) -> Self {
        let offer = |effect: &DrillEffect| Offer {
            conditions: Vec::from_iter(
                (effect.term.key() == "reroll:ones").then_some(AGAINST_LEADER),
            ),
            durations: if effect.can_last() { Lasts::WORDS } else { &[] },
            ..Offer::plain(effect.term)
        };
        let offers = DrillEffect::ALL.iter().filter(|it| it.occasions.contains(&when)).map(offer);
        Self { offers: offers.collect(), rules: Vec::new() }
    }

    pub(super) fn of_powers() -> Self {
        Self { offers: Power::terms().map(Offer::plain).collect(), rules: Vec::new() }
    }

    /// With no edition, it has all that any edition plays.
    pub(super) fn of_special_rules(house: &HouseRules, edition: Option<Edition>) -> Self {
        let richest = edition.unwrap_or(Edition::Sixth);
        let offer = |action: Action| {
            let words = |wanted: fn(&Condition) -> bool| {
                action
                    .conditions(richest)
                    .iter()
                    .filter(wanted)
                    .map(|it| Condition::WORDS[it as usize])
                    .collect()
            };
            Offer {
                term: action.term(),
                heading: action.topic().name(),
                conditions: words(|_| true),
                exceptions: words(|it| !it.is_a_moment()),
                durations: if action == Action::Inflict { &Duration::WORDS[1..] } else { &[] },
            }
        };
        let played = Action::all()
            .filter(|it| edition.is_none_or(|edition| it.editions().contains(&edition)));
        let rules = house
            .special_rules_of(richest)
            .all()
            .map(|rule| (rule.id.to_string(), rule.name().to_owned()));
        Self {
            offers: played.sorted_by_key(|it| it.topic()).map(offer).collect(),
            rules: rules.sorted_by_key(|(_, name)| name.clone()).collect(),
        }
    }

    /// The numbers or the rules that a term can take, each with its label. A rule's own number
    /// stays on offer where it has been chosen.
    fn values(&self, term: Term, chosen: &str) -> Vec<(String, String)> {
        match term.takes {
            Takes::Word(_) => Vec::new(),
            Takes::Rule => self.rules.clone(),
            Takes::Number(least, most) => {
                let is_signed = term.says.contains("{+}");
                let label = |it: i8| if is_signed { format!("{it:+}") } else { it.to_string() };
                let numbers = (least..=most)
                    .filter(|it| *it != 0 || !is_signed)
                    .map(|it| (it.to_string(), label(it)));
                numbers
                    .chain((chosen == "N").then(|| ("N".into(), "The number in its name".into())))
                    .collect()
            }
        }
    }

    /// The rows that a form has filled in.
    pub(super) fn rows(&self, posted: &Posted) -> Vec<Row> {
        let row = |nth: usize| {
            let field = |name: &str| format!("{name}-{nth}");
            let offer = self
                .offers
                .iter()
                .find(|it| it.term.key() == posted.text(&field("effect")))?
                .clone();
            let chosen = posted.text(&field("value"));
            let values = self.values(offer.term, chosen);
            let usual = if offer.term.says.contains("{}+") { "4" } else { "1" };
            let value = [chosen, usual]
                .iter()
                .find_map(|it| values.iter().find(|(value, _)| value == it))
                .or(values.first());
            let picked = |name: &str, words: &[Word]| {
                let field = field(name);
                words
                    .iter()
                    .copied()
                    .filter(|word| posted.all(&field).any(|it| it == word.key))
                    .collect_vec()
            };
            Some(Row {
                value: value.map(|(value, _)| value.clone()).unwrap_or_default(),
                when: picked("if", &offer.conditions),
                unless: picked("unless", &offer.exceptions),
                until: picked("until", offer.durations).pop(),
                offer,
            })
        };
        (1..=MOST_EFFECTS).filter_map(row).collect()
    }

    /// Fills in a form's rows from a definition's `effects`. One that is switched off is left out.
    pub(super) fn fill(&self, posted: &mut Posted, effects: &Value) {
        let words =
            |value: &Value| value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]);
        let is_on = |it: &&Value| {
            !words(&it["if"]).contains(&json!(false))
                && !words(&it["unless"]).contains(&json!(true))
        };
        for (nth, effect) in (1..).zip(effects.as_array().into_iter().flatten().filter(is_on)) {
            let is_it = |offer: &&Offer| match (offer.term.takes, effect.get(offer.term.verb)) {
                (Takes::Word(word), Some(value)) => value == word,
                (_, value) => value.is_some(),
            };
            let Some(Offer { term, .. }) = self.offers.iter().find(is_it) else { continue };
            let value = &effect[term.verb];
            posted.set(format!("effect-{nth}"), term.key());
            posted.set(
                format!("value-{nth}"),
                value.as_str().map_or(value.to_string(), str::to_owned),
            );
            for name in ["if", "unless", "until"] {
                for word in words(&effect[name]).iter().filter_map(Value::as_str) {
                    posted.add(format!("{name}-{nth}"), word.into());
                }
            }
        }
    }

    /// The controls of some rows, and of one more that is blank.
    pub(super) fn controls(&self, rows: &[Row]) -> Markup {
        html! {
            @for (nth, row) in (1..).zip(rows) {
                fieldset.effect { (self.choice(nth, Some(row))) (self.details(nth, row)) }
            }
            @if rows.len() < MOST_EFFECTS { fieldset.effect { (self.choice(rows.len() + 1, None)) } }
        }
    }

    fn choice(&self, nth: usize, row: Option<&Row>) -> Markup {
        let options = |offers: &[Offer]| {
            html! {
                @for Offer { term, .. } in offers {
                    option value=(term.key()) selected[row.is_some_and(|it| it.offer.term == *term)] {
                        "It " (term.said_of(if term.takes == Takes::Rule { "…" } else { "N" }))
                    }
                }
            }
        };
        html! {
            label.field {
                span { @if nth == 1 { "Effect" } @else if row.is_some() { "And" } @else { "Another effect" } }
                select name={ "effect-" (nth) } data-fills {
                    option value="" { @if row.is_some() { "Take this one out" } @else { "Choose one" } }
                    @for offers in self.offers.chunk_by(|a, b| a.heading == b.heading) {
                        @if offers[0].heading.is_empty() { (options(offers)) }
                        @else { optgroup label=(offers[0].heading) { (options(offers)) } }
                    }
                }
            }
        }
    }

    fn details(&self, nth: usize, row: &Row) -> Markup {
        let (offer, values) = (&row.offer, self.values(row.offer.term, &row.value));
        let words = |name: &str, label: &str, none: &str, words: &[Word], chosen: Option<&Word>| {
            let options = words.iter().map(|word| (word.key.into(), capitalised(word.name)));
            let options = [(String::new(), none.into())].into_iter().chain(options);
            menu(&format!("{name}-{nth}"), label, options, chosen.map_or("", |word| word.key))
        };
        html! {
            @if !values.is_empty() {
                (menu(&format!("value-{nth}"), if offer.term.takes == Takes::Rule { "Which rule" } else { "N" }, values, &row.value))
            }
            @for word in &row.when { (words("if", "If", "Always", &offer.conditions, Some(word))) }
            @if row.when.len() < offer.conditions.len() {
                @if row.when.is_empty() { (words("if", "If", "Always", &offer.conditions, None)) }
                @else { (words("if", "And if", "Nothing more", &offer.conditions, None)) }
            }
            @for word in &row.unless { (words("unless", "Unless", "No exception", &offer.exceptions, Some(word))) }
            @if !offer.exceptions.is_empty() { (words("unless", "Unless", "No exception", &offer.exceptions, None)) }
            @if !offer.durations.is_empty() { (words("until", "How long", "As usual", offer.durations, row.until.as_ref())) }
        }
    }
}

impl Row {
    /// As a rules file has it.
    pub(super) fn written(&self) -> Map<String, Value> {
        let value = self.value.parse::<i8>().map_or(json!(self.value), Value::from);
        let mut effect = self.offer.term.written(value);
        for (name, words) in
            [("if", &self.when), ("unless", &self.unless)].into_iter().filter(|it| !it.1.is_empty())
        {
            effect.insert(name.into(), words.iter().map(|word| word.key).collect());
        }
        effect.extend(self.until.map(|word| ("until".into(), json!(word.key))));
        effect
    }
}
