//! A weapon's Special column: "Move or fire, Sustained fire - 2 dice".

use effects::{Held, Holder, Rule, SpecialRules};

use super::values::{is_nothing, words};
use crate::{reading::digits, rule_named};

const MOST_SUSTAINED_DICE: u8 = 6;
/// In tenths of an inch.
const WIDEST_BLAST: u8 = 60;

/// What a Special column says.
#[derive(Default)]
pub(super) struct Specials {
    pub(super) marks: Held,
    pub(super) sustained: u8,
    pub(super) blast: Option<u8>,
    pub(super) template: bool,
    /// The phrases that mean none of those, as written.
    pub(super) unknown: Vec<String>,
}

impl Specials {
    pub(super) fn read(text: &str, rules: &SpecialRules) -> Self {
        let mut specials = Self::default();
        let phrases = text.split([',', ';', '\n']).flat_map(|phrase| phrase.split(". "));
        for phrase in phrases.map(str::trim).filter(|phrase| !is_nothing(phrase)) {
            let named = rule_named(rules, &[Holder::Gun, Holder::MeleeWeapon], phrase);
            // Numbers are passed over in comparing names, so a phrase with one must be exact.
            let is_exact =
                |rule: &Rule| rule.names().iter().any(|it| it.eq_ignore_ascii_case(phrase));
            let has_number = phrase.contains(|c: char| c.is_ascii_digit());
            if let Some(rule) = named
                .filter(|rule| !has_number || is_exact(rule) || rule.full_name() != rule.name())
            {
                specials.marks.extend([rule]);
                specials.unknown.extend((!rule.reminders.is_empty()).then(|| phrase.to_owned()));
            } else if let Some(dice) = sustained_dice(phrase) {
                specials.sustained = dice;
            } else if let Some((radius, says_more)) = blast(phrase) {
                specials.blast = Some(radius);
                specials.unknown.extend(says_more.then(|| phrase.to_owned()));
            } else if words(phrase).ends_with(" template ") {
                specials.template = true;
            } else {
                specials.unknown.push(phrase.to_owned());
            }
        }
        specials
    }
}

/// Whether the phrase has no words but these.
fn says_only(phrase: &str, allowed: &[&str]) -> bool {
    words(phrase).split_whitespace().all(|word| allowed.contains(&word))
}

/// Reads "Sustained fire - 2 dice", "2 Sustain Fire" or "SF2".
fn sustained_dice(phrase: &str) -> Option<u8> {
    let is_sustained = [" sustain", " sf "].iter().any(|start| words(phrase).contains(start))
        && says_only(phrase, &["sustained", "sustain", "sf", "fire", "dice", "die", "d"]);
    let dice = match phrase.trim_matches(|c: char| !c.is_ascii_digit()) {
        "" => 1,
        dice => digits(dice)?,
    };
    (is_sustained && (1..=MOST_SUSTAINED_DICE).contains(&dice)).then_some(dice)
}

/// Reads the radius in `1 1/2" radius` or `Blast 2"`, and whether the phrase has other words too.
fn blast(phrase: &str) -> Option<(u8, bool)> {
    let lower = phrase.to_lowercase().replace(" 1/2", ".5").replace("1/2", ".5").replace('½', ".5");
    let is_number = |c: char| c.is_ascii_digit() || c == '.';
    let before = &lower[..lower.find(is_number)?];
    let is_blast = (lower.contains("radius") || lower.contains("blast")) && !before.ends_with('d');
    let number = lower[before.len()..].trim_end_matches(|c: char| !c.is_ascii_digit());
    let (whole, tenths) = number.split_once('.').unwrap_or((number, "0"));
    let radius = digits(&format!("{whole}{tenths}")).filter(|_| is_blast && tenths.len() == 1)?;
    let says_more = !says_only(phrase, &["radius", "blast", "marker", "area", "inch", "inches"]);
    (1..=WIDEST_BLAST).contains(&radius).then_some((radius, says_more))
}
