//! Reads from the wording of wargear what it does to its wearer's saves and unit type.

use army::{Model, Reading, Stat};

use super::names::{self, covers, has_any};
use crate::spelling;

/// Words before a save that make it depend on something, or give it to someone else.
const CONDITIONS: [&str; 27] = [
    "if", "when", "whenever", "while", "whilst", "once", "until", "during", "unless", "after",
    "against", "within", "phase", "turn", "not", "no", "cannot", "never", "ignores", "loses",
    "reroll", "roll", "enemy", "target", "friendly", "embarked", "maximum",
];
/// Words after a save that do the same.
const LIMITS: [&str; 18] = [
    "if", "when", "whenever", "while", "whilst", "once", "until", "during", "unless", "against",
    "within", "phase", "turn", "from", "only", "versus", "vs", "embarked",
];
/// Each unit type that wargear or a rule can give, after the words that name it.
const TYPES: [(&str, &str); 8] = [
    ("jetbike", "Jetbike"),
    ("bike", "Bike"),
    ("jet pack", "Jet Pack Infantry"),
    ("jump", "Jump Infantry"),
    ("cavalry", "Cavalry"),
    ("beast", "Beast"),
    ("flying monstrous creature", "Flying Monstrous Creature"),
    ("monstrous creature", "Monstrous Creature"),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Effects {
    pub(super) armour: Option<u8>,
    pub(super) invulnerable: Option<u8>,
    /// It makes another invulnerable save one better, but no better than this.
    pub(super) improves_to: Option<u8>,
    /// The best invulnerable save that it gives only at times.
    pub(super) at_times: Option<u8>,
    pub(super) unit_type: Option<&'static str>,
}

impl Effects {
    /// Adds what a name or a description says.
    pub(super) fn read(&mut self, text: &str) {
        let text = text.to_lowercase();
        for sentence in text.split(['.', ';', '\n', '•']) {
            let spaced = sentence.replace(',', " , ").replace('/', " / ");
            let words: Vec<_> =
                spaced.split([' ', '(', ')', ':', '*']).filter(|it| !it.is_empty()).collect();
            self.read_saves(&words);
            self.read_improvement(&words);
            let change =
                names::split_at_first(sentence, &["type to ", "type becomes ", "becomes "]);
            if let Some((before, after)) = change
                && !has_any(before, &CONDITIONS)
            {
                after.split(',').take(1).for_each(|name| self.read_type(name));
            }
        }
    }

    /// Adds the unit type that `name` is, or is the wargear for: "Jump Unit", "Assault Bikes".
    pub(super) fn read_type(&mut self, name: &str) {
        let is_it = |(words, _): &&(&str, &str)| {
            let noun = words.rsplit(' ').next().unwrap_or_default();
            covers(names::head(name), words)
                && names::is_a(name, &[noun, "pack", "unit", "infantry"])
        };
        self.unit_type = self.unit_type.or(TYPES.iter().find(is_it).map(|(_, kind)| *kind));
    }

    fn read_saves(&mut self, words: &[&str]) {
        let (mut start, mut is_conditional) = (0, false);
        let (mut when_shot, mut in_combat) = (None, None);
        for at in 0..words.len() {
            let Some((roll, stat)) = save_at(words, at) else { continue };
            let before = words.get(start..at).unwrap_or_default();
            let after = clause(&words[at + 1..]);
            is_conditional |= has_condition(before, &CONDITIONS);
            start = at + 1 + after.len();
            let is_universal = matches!(after, [.., "against" | "from", "all" | "any", _]);
            match (stat, is_conditional || (has_condition(after, &LIMITS) && !is_universal)) {
                (Stat::Sv, false) => self.armour = better(self.armour, roll),
                (Stat::Sv, true) => {}
                (_, false) => self.invulnerable = better(self.invulnerable, roll),
                (_, true) if before.contains(&"maximum") => {}
                (_, true) => {
                    self.at_times = better(self.at_times, roll);
                    when_shot = when_shot.or(after.contains(&"shooting").then_some(roll));
                    in_combat = in_combat.or(is_of_combat(after).then_some(roll));
                }
            }
            // "6+ invulnerable save, increasing to 5+ in close combat."
            if let [",", verb, "to", rest @ ..] | [verb, "to", rest @ ..] = &words[start..]
                && stat == Stat::Inv
                && is_improving(verb)
            {
                let digit = |word: &&str| roll_of(word).or_else(|| roll_of(&format!("{word}+")));
                self.at_times = self.at_times.or(rest.iter().take(2).find_map(digit));
            }
        }
        // With one save against shooting and another in combat, the worse always holds.
        if let Some((one, other)) = when_shot.zip(in_combat).filter(|_| !is_conditional) {
            self.invulnerable = better(self.invulnerable, one.max(other));
        }
    }

    /// "Adds +1 to its owner's invulnerable save, to a maximum of 3+."
    fn read_improvement(&mut self, words: &[&str]) {
        let limit = words.iter().position(|word| *word == "maximum");
        let claim = &words[..limit.unwrap_or(words.len())];
        if claim.iter().any(|word| is_improving(word) || word.starts_with("add"))
            && claim.iter().any(|word| matches!(*word, "+1" | "1" | "one"))
            && claim.iter().any(|word| is_invulnerable(word))
            && !has_condition(claim, &CONDITIONS)
        {
            let after_limit = words[claim.len()..].iter().find_map(|word| roll_of(word));
            self.improves_to = Some(after_limit.unwrap_or(2));
            // What follows the limit is a claim of its own: "or gives a 6+ invulnerable save".
            if let Some(or) = words.iter().rposition(|word| matches!(*word, "or" | "otherwise")) {
                self.read_saves(&words[or..]);
            }
        }
    }

    /// Whether it does the same to everyone who has it.
    pub(super) fn is_certain(&self) -> bool {
        *self != Self { at_times: self.at_times, ..Self::default() }
    }
}

/// The model with the best saves of its own line and of `worn`, and with the type that they give.
pub(super) fn dressed<'a>(model: &Model, worn: impl Iterator<Item = &'a Effects> + Clone) -> Model {
    let mut model = model.clone();
    if model.stats.is_empty() {
        return model;
    }
    let is_vehicle = model.stats.text(Stat::Front).is_some();
    let own = model.stats.saves();
    let is_better = |own: Reading<u8>, roll: &u8| match own {
        Reading::Value(own) => *roll < own,
        other => !other.is_unclear(),
    };
    let (improving, plain): (Vec<_>, Vec<_>) =
        worn.clone().partition(|it| it.improves_to.is_some());
    let given = plain.iter().filter_map(|it| it.invulnerable).min();
    let improved = improving.iter().fold(given, |roll, it| match roll {
        Some(roll) => Some((roll - 1).max(it.improves_to.unwrap_or(2)).min(roll)),
        None => it.invulnerable,
    });
    let invulnerable = improved.filter(|roll| is_better(own.invulnerable, roll));
    let armour = worn.clone().filter_map(|it| it.armour).min();
    let armour = armour.filter(|roll| is_better(own.armour, roll) && !is_vehicle);

    // A save column that holds both saves is split in two, so that neither is lost or shown twice.
    if armour.is_some() || invulnerable.is_some() {
        let spelt = |roll: u8| format!("{roll}+");
        if let Some(roll) = invulnerable.or(own.invulnerable.value()) {
            model.stats.set(Stat::Inv, spelt(roll));
        }
        if armour.is_some() || (own.invulnerable.value().is_some() && !is_vehicle) {
            model.stats.set(Stat::Sv, armour.or(own.armour.value()).map_or("-".into(), spelt));
        }
    }
    let is_on_foot = !is_vehicle
        && spelling::words(&model.kind)
            .iter()
            .all(|word| word.starts_with("inf") || word.starts_with("ch") || word == "unique");
    if let Some(kind) = worn.filter_map(|it| it.unit_type).next().filter(|_| is_on_foot) {
        model.kind = if model.is_character() { format!("{kind} (Character)") } else { kind.into() };
    }
    model
}

/// The save that the word at `at` is the roll of, and whether it is armour or invulnerable.
fn save_at(words: &[&str], at: usize) -> Option<(u8, Stat)> {
    let word = words[at];
    let roll = roll_of(word)?;
    let is_save = |word: &str| word.starts_with("sav") || word == "sv";
    let is_armour = |word: &str| matches!(word, "armour" | "armor");
    let next = |n: usize| words.get(at + n).copied().unwrap_or_default();
    if word.ends_with("++") || is_invulnerable(next(1)) {
        return Some((roll, Stat::Inv));
    }
    if is_save(next(1))
        || (is_armour(next(1)) && is_save(next(2)))
        || (next(1) == "/" && next(2).ends_with("++"))
    {
        return Some((roll, Stat::Sv));
    }
    let is_filler = |word: &&&str| {
        matches!(**word, "of" | "a" | "an" | "is" | "to" | "becomes" | "throw")
            || is_improving(word)
    };
    let mut before = words[..at].iter().rev().skip_while(is_filler).copied();
    let (last, kind) = (before.next()?, before.next().unwrap_or_default());
    match word.ends_with('+') {
        true if is_invulnerable(last) || (is_save(last) && is_invulnerable(kind)) => {
            Some((roll, Stat::Inv))
        }
        true if is_save(last) && !matches!(kind, "cover" | "pain" | "jink") => {
            Some((roll, Stat::Sv))
        }
        _ => None,
    }
}

/// "4+", "4++", or "+4" as some catalogues have it.
fn roll_of(word: &str) -> Option<u8> {
    let roll = word.trim_matches('+').parse().ok().filter(|roll| (2..=6).contains(roll));
    roll.filter(|_| word.contains('+'))
}

fn is_invulnerable(word: &str) -> bool {
    word.starts_with("invu") || matches!(word, "inv" | "ward")
}

fn is_improving(word: &str) -> bool {
    ["improv", "increas", "rising"].iter().any(|start| word.starts_with(start))
}

/// The words up to the start of another claim.
fn clause<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    const LONGEST: usize = 40;
    let starts_claim = |at: usize| match &words[at..] {
        ["but", "only", ..] | [",", "but", "only", ..] => false,
        [",", next, ..] => !LIMITS.contains(next) && *next != "in",
        [word, ..] => matches!(*word, "and" | "but" | "or" | "/") || is_improving(word),
        [] => true,
    };
    let end = words.len().min(LONGEST);
    &words[..(0..end).find(|at| starts_claim(*at)).unwrap_or(end)]
}

fn has_condition(words: &[&str], conditions: &[&str]) -> bool {
    words.iter().any(|word| conditions.contains(&word.replace('-', "").as_str()))
        || is_of_combat(words)
}

fn is_of_combat(words: &[&str]) -> bool {
    words
        .windows(2)
        .any(|pair| matches!(pair, ["in", "close" | "combat" | "melee" | "assault" | "cc"]))
}

fn better(known: Option<u8>, roll: u8) -> Option<u8> {
    Some(known.map_or(roll, |known| known.min(roll)))
}
