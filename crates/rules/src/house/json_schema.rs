//! A JSON Schema of rules files, for editors. It is made from the settings and the vocabulary.

use effects::{
    Action, Bearing, Circumstance, Condition, Cost, DrillEffect, DrillTest, Duration, Edition,
    Holder, Lasts, MOST_EFFECTS, Need, Occasion, Power, Takes, Term, Trial, Word,
};
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::{HouseRules, Kind, Setting, Sort};

impl HouseRules {
    pub fn schema() -> Value {
        let mut schema = table("");
        schema["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
        schema["title"] = json!("Sandtable house rules");
        schema["$defs"] = json!({ "special_effects": special_effects() });
        schema
    }
}

fn object(properties: Value) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn list(each: Value) -> Value {
    json!({ "type": "array", "items": each })
}

fn number(least: impl Into<i64>, most: impl Into<i64>) -> Value {
    json!({ "type": "integer", "minimum": least.into(), "maximum": most.into() })
}

fn word(words: &[Word]) -> Value {
    let each = |word: &Word| json!({ "const": word.key, "description": word.name });
    json!({ "anyOf": Value::from_iter(words.iter().map(each)) })
}

fn id() -> Value {
    json!({ "type": "string", "pattern": "^[a-z][a-z0-9]*(-[a-z][a-z0-9]*)*\\+?$" })
}

/// A dotted key, which stands for the value of that setting.
fn a_setting() -> Value {
    json!({ "type": "string", "pattern": "\\." })
}

/// The table of settings whose keys begin with `prefix`.
fn table(prefix: &str) -> Value {
    let property = |setting: &Setting| {
        let name = setting.key.strip_prefix(prefix).filter(|rest| !rest.contains('.'))?;
        let mut schema = of_kind(setting.kind, &setting.key);
        let notes =
            [&setting.label, setting.rule, setting.help].into_iter().filter(|it| !it.is_empty());
        schema["description"] = json!(notes.collect_vec().join(". "));
        Some((name.to_owned(), schema))
    };
    object(Value::Object(Setting::all().iter().filter_map(property).collect()))
}

fn of_kind(kind: Kind, key: &str) -> Value {
    match kind {
        Kind::Switch => json!({ "type": "boolean" }),
        Kind::Text => json!({ "type": ["string", "integer"] }),
        Kind::Number(least, most, _) => number(least, most),
        Kind::Word(words) => {
            let numbers =
                words.iter().filter_map(|word| word.key.parse::<u8>().ok()).map(Value::from);
            json!({ "enum": Value::from_iter(words.iter().map(|word| json!(word.key)).chain(numbers)) })
        }
        // One entry may be given alone, under its number.
        Kind::List(each, length) => {
            let each = of_kind(*each, key);
            let mut whole = list(each.clone());
            length
                .into_iter()
                .for_each(|it| (whole["minItems"], whole["maxItems"]) = (json!(it), json!(it)));
            json!({ "anyOf": [whole, { "type": "object", "additionalProperties": each }] })
        }
        Kind::Section => table(&format!("{key}.")),
        Kind::Chart => chart(),
        Kind::Definitions => {
            let each = Sort::ALL.into_iter().find(|sort| sort.text() == key).map(definition);
            json!({ "type": "object", "propertyNames": id(), "additionalProperties": each })
        }
    }
}

fn chart() -> Value {
    let span = json!({ "type": "array", "items": number(0, 20), "minItems": 2, "maxItems": 2 });
    json!({ "type": "object", "additionalProperties": span })
}

/// A list of effects, each of which is one of some terms, with any of some `more` keys.
fn effects(terms: impl Iterator<Item = Term>, more: Value) -> Value {
    let mut verbs = Map::new();
    for term in terms.unique_by(|term| term.key()) {
        let mut value = match term.takes {
            Takes::Word(word) => json!({ "const": word }),
            Takes::Number(least, most) => {
                json!({ "anyOf": [number(least, most), { "const": "N" }, a_setting()] })
            }
            Takes::Rule => id(),
        };
        value["description"] = json!(format!("It {}.", term.said_of("N")));
        let choices = verbs.entry(term.verb).or_insert_with(|| json!({ "anyOf": [] }));
        choices["anyOf"].as_array_mut().into_iter().for_each(|all| all.push(value.clone()));
    }
    let one_verb = Value::from_iter(verbs.keys().map(|verb| json!({ "required": [verb] })));
    verbs.extend(more.as_object().cloned().unwrap_or_default());
    let mut each = object(Value::Object(verbs));
    each["oneOf"] = one_verb;
    json!({ "type": "array", "items": each, "maxItems": MOST_EFFECTS })
}

/// One condition or a list of them. A switch among the settings is a condition too.
fn conditions(tested: Value) -> Value {
    let one = json!({ "anyOf": [tested, a_setting()] });
    json!({ "anyOf": [one, list(one.clone())] })
}

fn special_effects() -> Value {
    let when = conditions(word(Condition::WORDS));
    effects(
        Action::all().map(Action::term),
        json!({ "if": when, "unless": when, "until": word(Duration::WORDS) }),
    )
}

fn definition(sort: Sort) -> Value {
    let text = json!({ "type": "string" });
    let editions = list(word(Edition::WORDS));
    object(match sort {
        Sort::Order | Sort::Reaction => {
            let occasions =
                Occasion::ALL.into_iter().filter(|it| it.is_reaction() == (sort == Sort::Reaction));
            let when = conditions(json!({ "const": effects::AGAINST_LEADER }));
            let until = json!({ "anyOf": [word(Lasts::WORDS), a_setting()] });
            json!({
                "name": text, "rule": text, "text": text,
                "when": { "enum": occasions.map(Occasion::key).collect_vec() },
                "needs": list(word(Need::WORDS)),
                "test": word(DrillTest::WORDS),
                "effects": effects(DrillEffect::ALL.iter().map(|it| it.term), json!({ "if": when, "until": until })),
                "next_turn": effects(Cost::ALL.into_iter().map(Cost::term), json!({ "if": when })),
            })
        }
        Sort::Power => json!({
            "name": text, "text": text, "level": number(1, 4), "range": number(0, 72),
            "effects": effects(Power::terms(), json!({})),
        }),
        Sort::SpecialRule => {
            let workings = json!({
                "needs": list(word(Circumstance::WORDS)),
                "test": word(Trial::WORDS),
                "effects": { "$ref": "#/$defs/special_effects" },
                "remind": list(word(Bearing::WORDS)),
            });
            let mut all = json!({
                "name": text, "text": text, "also": list(text.clone()), "of": list(word(Holder::WORDS)),
                "editions": editions, "shared": { "type": "boolean" }, "number": number(1, 14),
            });
            Edition::ALL.iter().for_each(|edition| all[edition.key()] = object(workings.clone()));
            workings
                .as_object()
                .into_iter()
                .flatten()
                .for_each(|(key, schema)| all[key] = schema.clone());
            all
        }
        Sort::Mission => {
            let amount = |least, most| json!({ "anyOf": [number(least, most), a_setting()] });
            let objective = object(json!({
                "control": amount(1, 4), "of": { "enum": ["own", "enemy", "any", "targets"] },
                "demolish": amount(1, 2), "vp": amount(1, 40),
                "achieve": { "enum": effects::Feat::ALL },
            }));
            json!({ "name": text, "rule": text, "objectives": list(objective), "barrage": { "type": "boolean" } })
        }
        Sort::Limit => json!({
            "name": text, "editions": editions, "points": number(1, army::Points::LIMIT), "slots": chart(),
            "most_wounds": number(1, 30), "most_models": number(1, 200), "most_armour": number(1, 99),
            "best_save": number(2, 7), "best_invulnerable": number(2, 7), "ban": list(text.clone()),
        }),
    })
}
