//! One weapon's profile.

use serde::Serialize;

use super::{
    Notes, add_once,
    listed::Weapon,
    text::{Amount, digits, inches, is_nothing, look_up, mentions, modifier, plain, words},
};

const MARKS: [(&str, &str); 11] = [
    ("close-combat", "closecombat pistol handtohand melee"),
    ("gets-hot", "getshot overheat"),
    ("move-or-fire", "moveorfire heavy moveorshoot moeorfire"),
    ("ignores-cover", "ignorescover ignorecover"),
    ("own-short-range", "ownshortrange keepsitsshortrange"),
    ("ordnance", "ordnance ordinance"),
    ("parry", "parry parrie"),
    ("rapid-fire", "rapidfire"),
    ("recharges", "recharge recharging mustrecharge"),
    ("sets-alight", "setsalight setsonfire ignite"),
    ("turret", "turret turretmounted"),
];

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Arm {
    name: String,
    pub(super) reach: Reach,
    strength: Option<u8>,
    damage: Amount,
    save_modifier: Option<i8>,
    penetration: Option<Vec<Amount>>,
    sustained: u8,
    blast: Option<u8>,
    pub(super) marks: Vec<&'static str>,
    pub(super) instead_of: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reach {
    HandToHand,
    Template,
    Bands { short: u8, long: u8, short_modifier: i8, long_modifier: i8 },
}

impl Arm {
    /// The weapon in the hands of a model of Strength `wielder`, unless it was left to the players.
    pub(super) fn read(weapon: &Weapon, wielder: u8, notes: &mut Notes) -> Option<Self> {
        let Specials { mut marks, sustained, blast, template, mut unknown } =
            Specials::read(&format!("{}, {}", weapon.special, weapon.kind));
        let to_hit = to_hit(&weapon.to_hit).unwrap_or_else(|| {
            unknown.push(format!("to hit \"{}\"", weapon.to_hit));
            (0, 0)
        });
        let reach = match reach(&weapon.range, wielder, to_hit) {
            _ if template => Some(Reach::Template),
            Some((reach, guessed)) => {
                unknown.extend(guessed.then(|| weapon.range.clone()));
                Some(reach)
            }
            None if is_nothing(&weapon.range) && marks.contains(&"close-combat") => {
                Some(Reach::HandToHand)
            }
            None => None,
        };
        let damage = match weapon.damage.trim() {
            "" => Some(Amount::Fixed(1)),
            damage => Amount::usable(damage),
        };
        let strength = strength(&weapon.strength, wielder);
        let (Some(reach), Some(strength), Some(damage)) = (reach, strength, damage) else {
            let usable = [reach.is_some(), strength.is_some(), damage.is_some()];
            set_aside(weapon, usable, &unknown, notes);
            return None;
        };
        let save_modifier = save_modifier(&weapon.save_modifier).unwrap_or_else(|| {
            unknown.push(format!("save modifier \"{}\"", weapon.save_modifier));
            Some(0)
        });
        let penetration = penetration(&weapon.penetration, strength.unwrap_or(wielder))
            .unwrap_or_else(|| {
                unknown.push(format!("penetration \"{}\"", weapon.penetration));
                None
            });
        if !is_nothing(&weapon.ap) {
            unknown.push(format!("AP {}", weapon.ap));
        }
        if reach == Reach::HandToHand {
            marks.retain(|mark| *mark != "close-combat");
        } else if mentions(&weapon.name, &["pistol"]) {
            add_once(&mut marks, "close-combat");
        }
        if reach == Reach::Template && mentions(&weapon.name, &["flame", "flamer", "flamers"]) {
            add_once(&mut marks, "sets-alight");
        }
        let (name, instead_of) = (weapon.name.clone(), None);
        if !unknown.is_empty() {
            notes.flag(&format!("{name} is rolled without this: {}", unknown.join("; ")));
        }
        Some(Self {
            name,
            reach,
            strength,
            damage,
            save_modifier,
            penetration,
            sustained,
            blast,
            marks,
            instead_of,
        })
    }
}

/// What a range column says, and whether it is a range to be guessed.
fn reach(text: &str, wielder: u8, to_hit: (i8, i8)) -> Option<(Reach, bool)> {
    let bands = |short: Option<u8>, long: u8, guessed| {
        let (short, (short_modifier, long_modifier)) = (short.unwrap_or(long / 2), to_hit);
        let reach = Reach::Bands { short, long, short_modifier, long_modifier };
        (long > 0 && short <= long).then_some((reach, guessed))
    };
    if mentions(text, &["template", "flame"]) {
        return Some((Reach::Template, false));
    } else if mentions(text, &["cc", "combat", "melee", "hth", "hand to hand"]) {
        return Some((Reach::HandToHand, false));
    } else if is_thrown(text) {
        return bands(None, wielder.saturating_mul(2).saturating_add(2), false);
    }
    let upper = |band: &str| inches(band.rsplit('-').next()?);
    let text = plain(text);
    match (text.strip_prefix("guess"), text.split_once('/')) {
        (Some(band), _) => bands(None, upper(band)?, true),
        (None, Some((short, long))) if is_nothing(short) => bands(None, upper(long)?, false),
        (None, Some((short, long))) => bands(Some(upper(short)?), upper(long)?, false),
        (None, None) => bands(None, upper(&text)?, text.contains('-') && !text.starts_with('0')),
    }
}

pub(super) fn is_thrown(range: &str) -> bool {
    mentions(range, &["thrown", "grenade"]) && !mentions(range, &["as"])
}

fn to_hit(text: &str) -> Option<(i8, i8)> {
    let (short, long) = text.split_once('/').filter(|_| !is_nothing(text)).unwrap_or((text, ""));
    Some((modifier(short)?, modifier(long)?))
}

/// The inner value is none for the wielder's own.
fn strength(text: &str, wielder: u8) -> Option<Option<u8>> {
    let text = plain(text);
    let user = ["asuser", "asmodel", "user", "s"].iter().find_map(|word| text.strip_prefix(word));
    let change = user.unwrap_or(&text);
    let strength = match change.chars().next() {
        None => return user.map(|_| None),
        Some('+' | '-') => wielder.saturating_add_signed(change.parse().ok()?),
        Some('x') => wielder.saturating_mul(digits(&change[1..])?),
        _ if change.ends_with('x') => wielder.saturating_mul(digits(change.trim_end_matches('x'))?),
        _ => Amount::parse(change)?.fixed().filter(|fixed| (1..=10).contains(fixed))?,
    };
    Some(Some(strength.clamp(1, 10)))
}

/// The inner value is none if no armour save is allowed.
fn save_modifier(text: &str) -> Option<Option<i8>> {
    match plain(text).as_str() {
        "nosave" | "nosaves" | "noarmoursave" => Some(None),
        "user" | "asuser" | "asstr" | "asstrength" => Some(Some(0)),
        _ => modifier(text).filter(|modifier| *modifier <= 0).map(Some),
    }
}

/// The inner value is none for the usual sum.
fn penetration(text: &str, strength: u8) -> Option<Option<Vec<Amount>>> {
    let sum = plain(text);
    if is_nothing(text) || matches!(sum.as_str(), "s+d6" | "d6+s") {
        return Some(None);
    }
    let term =
        |term| if term == "s" { Some(Amount::Fixed(strength)) } else { Amount::usable(term) };
    let terms: Vec<_> = sum.split('+').map(term).collect::<Option<_>>()?;
    (terms.len() <= 6).then_some(Some(terms))
}

fn set_aside(weapon: &Weapon, usable: [bool; 3], unknown: &[String], notes: &mut Notes) {
    let columns =
        [("range", &weapon.range), ("Strength", &weapon.strength), ("Damage", &weapon.damage)];
    let tells =
        |text: &str| if unknown.is_empty() { !text.trim().is_empty() } else { !is_nothing(text) };
    let written = columns.iter().zip(usable).filter(|((_, text), usable)| !usable && tells(text));
    let mut reasons: Vec<_> =
        written.map(|((column, text), _)| format!("{column} \"{text}\"")).collect();
    reasons.extend_from_slice(unknown);
    notes.flag(&format!("{} is left to the players: {}", weapon.name, reasons.join("; ")));
}

/// What a Special column says.
#[derive(Default)]
struct Specials {
    marks: Vec<&'static str>,
    sustained: u8,
    blast: Option<u8>,
    template: bool,
    unknown: Vec<String>,
}

impl Specials {
    fn read(text: &str) -> Self {
        let mut specials = Self::default();
        let phrases = text.split([',', ';', '\n']).flat_map(|phrase| phrase.split(". "));
        for phrase in phrases.map(str::trim).filter(|phrase| !is_nothing(phrase)) {
            let has_number = phrase.contains(|c: char| c.is_ascii_digit());
            if let Some(mark) = look_up(&MARKS, phrase).filter(|_| !has_number) {
                add_once(&mut specials.marks, mark);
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

fn says_only(phrase: &str, allowed: &[&str]) -> bool {
    words(phrase).split_whitespace().all(|word| allowed.contains(&word))
}

fn sustained_dice(phrase: &str) -> Option<u8> {
    let is_sustained = [" sustain", " sf "].iter().any(|start| words(phrase).contains(start))
        && says_only(phrase, &["sustained", "sustain", "sf", "fire", "dice", "die", "d"]);
    let dice = match phrase.trim_matches(|c: char| !c.is_ascii_digit()) {
        "" => 1,
        dice => digits(dice)?,
    };
    (is_sustained && (1..=6).contains(&dice)).then_some(dice)
}

/// The radius in tenths of an inch, and whether the phrase has other words too.
fn blast(phrase: &str) -> Option<(u8, bool)> {
    let lower = phrase.to_lowercase().replace(" 1/2", ".5").replace("1/2", ".5").replace('½', ".5");
    let before = &lower[..lower.find(|c: char| c.is_ascii_digit() || c == '.')?];
    let is_blast = (lower.contains("radius") || lower.contains("blast")) && !before.ends_with('d');
    let number = lower[before.len()..].trim_end_matches(|c: char| !c.is_ascii_digit());
    let (whole, tenths) = number.split_once('.').unwrap_or((number, "0"));
    let radius = digits(&format!("{whole}{tenths}")).filter(|_| is_blast && tenths.len() == 1)?;
    let says_more = !says_only(phrase, &["radius", "blast", "marker", "area", "inch", "inches"]);
    (1..=60).contains(&radius).then_some((radius, says_more))
}
