//! One entry of the vocabulary: how an effect is written, and how it is said.
//!
//! Sentences, the workshop's menus and the JSON Schema are all made from these.

use serde_json::{Map, Value, json};

/// The nouns that follow a number in what a term says.
const PLURALS: [(&str, &str); 7] = [
    ("hits", "hit"),
    ("shots", "shot"),
    ("Attacks", "Attack"),
    ("places", "place"),
    ("Wounds", "Wound"),
    ("parries", "parry"),
    ("attack dice", "attack die"),
];

/// What follows an effect's verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// This word, as in `{ reroll = "misses" }`.
    Word(&'static str),
    /// A number from the first to the second, as in `{ strength = 1 }`.
    Number(i8, i8),
    /// The id of a special rule.
    Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub verb: &'static str,
    pub takes: Takes,
    /// What follows "It". Its number or its rule goes in place of `{}`, and a number with its sign
    /// in place of `{+}`.
    pub says: &'static str,
}

impl Term {
    /// What tells it from every other in a menu: `strength`, or `reroll:misses`.
    pub fn key(self) -> String {
        match self.takes {
            Takes::Word(word) => format!("{}:{word}", self.verb),
            Takes::Number(..) | Takes::Rule => self.verb.into(),
        }
    }

    /// "has +1 to hit".
    pub fn said(self, number: i8) -> String {
        let signed = format!("{number:+}").replace('-', "−");
        let said = self.says.replace("{+}", &signed).replace("{}", &number.to_string());
        let singular = |said: String, (many, one): &(&str, &str)| {
            said.replace(&format!("1 {many}"), &format!("1 {one}"))
                .replace(&format!("1 more {many}"), &format!("1 more {one}"))
        };
        if number.abs() == 1 { PLURALS.iter().fold(said, singular) } else { said }
    }

    /// "has ±N to hit", with something in place of the number or the rule.
    pub fn said_of(self, what: &str) -> String {
        self.says.replace("{+}", &format!("±{what}")).replace("{}", what)
    }

    /// The effect as a rules file has it. A word needs no `value`.
    pub fn written(self, value: Value) -> Map<String, Value> {
        let value = if let Takes::Word(word) = self.takes { json!(word) } else { value };
        Map::from_iter([(self.verb.to_owned(), value)])
    }

    /// Which of some terms is written so, and its number, which is 0 if it takes none. A fault
    /// names the nearest right word.
    pub(crate) fn find<T>(
        terms: impl Iterator<Item = (T, Self)> + Clone,
        verb: &str,
        value: &Value,
    ) -> Result<(T, i8), String> {
        let mut words = Vec::new();
        for (found, term) in terms.clone().filter(|(_, term)| term.verb == verb) {
            match term.takes {
                Takes::Word(word) if value == word => return Ok((found, 0)),
                Takes::Word(word) => words.push(word),
                Takes::Rule if value.is_string() => return Ok((found, 0)),
                Takes::Rule => return Err(format!("{verb} takes the id of one rule")),
                Takes::Number(least, most) => {
                    let number = value.as_i64().and_then(|it| i8::try_from(it).ok());
                    match number.filter(|it| (least..=most).contains(it)) {
                        Some(number) => return Ok((found, number)),
                        None => return Err(format!("{verb} is from {least} to {most}")),
                    }
                }
            }
        }
        Err(match nearest(value.as_str().unwrap_or_default(), words) {
            Some(word) => format!("there is no {verb} = {value}; the nearest is \"{word}\""),
            None => {
                let near = nearest(verb, terms.map(|(_, term)| term.verb)).unwrap_or_default();
                format!("there is no effect {verb}; the nearest is {near}")
            }
        })
    }
}

/// Of some words, the one that is most like what was typed.
pub fn nearest<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(40).flat_map(char::to_lowercase).collect();
    words.into_iter().min_by_key(|word| strsim::osa_distance(&typed, word))
}

/// "Ann", "Ann and Bo", "Ann, Bo and Cy".
pub fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => "nothing".into(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}

/// "on Overwatch" as "On Overwatch".
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
