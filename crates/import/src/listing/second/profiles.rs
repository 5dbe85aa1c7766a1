//! The small profiles that say something about a trooper: saves, Mastery Levels and powers.

use army::PsychicPower;
use itertools::Itertools;

use crate::{
    listing::{RawProfile, profiles::is_blank},
    spelling,
};

/// A saving throw, from armour or a field.
#[derive(Clone)]
pub(super) struct Save {
    /// As a stat line has it: "4+", "3+ on 2D6".
    pub(super) roll: String,
    pub(super) unmodifiable: bool,
    /// Whatever else its profile says.
    pub(super) remark: String,
}

impl Save {
    pub(super) fn read(profile: &RawProfile) -> Option<Self> {
        let throw = profile.value(&["savingthrow"])?;
        let remark = profile.value(&["special"]).filter(|text| !is_blank(text)).unwrap_or_default();
        let all = spelling::key(&format!("{throw} {remark}"));
        let unmodifiable =
            ["unmodifi", "notmodified", "notbemodified", "nomodifier", "notaffectedbymodifier"]
                .iter()
                .any(|phrase| all.contains(phrase));
        let needs = throw.split_whitespace().next().unwrap_or_default();
        let roll = if all.contains("2d6") { format!("{needs} on 2D6") } else { needs.to_owned() };
        Some(Self { roll, unmodifiable, remark: remark.to_owned() })
    }

    /// Orders saves from the best to the worst.
    pub(super) fn rank(&self) -> (bool, u8) {
        (!self.roll.ends_with("2D6"), numbers(&self.roll).next().unwrap_or(u8::MAX))
    }
}

pub(super) fn mastery(profile: &RawProfile) -> Option<u8> {
    numbers(profile.value(&["psychiclevel"])?).next()
}

/// A power, as text: no list gives one as data.
pub(super) fn power(profile: &RawProfile) -> Option<PsychicPower> {
    if !spelling::key(&profile.kind).contains("psychicpower")
        || profile.value(&["force", "caston"]).is_none()
    {
        return None;
    }
    let tells = |(heading, value): &&(String, String)| {
        !is_blank(value) && !matches!(spelling::key(heading).as_str(), "name" | "range")
    };
    let mut said =
        profile.columns.iter().filter(tells).map(|(heading, value)| format!("{heading}: {value}"));
    let name = profile.value(&["name"]).filter(|name| !is_blank(name));
    Some(PsychicPower {
        name: name.unwrap_or(&profile.name).to_owned(),
        level: 1,
        range: profile.value(&["range"]).unwrap_or_default().to_owned(),
        text: said.join("; "),
        ..PsychicPower::default()
    })
}

/// The Strategy Rating column, which only a commander's profile has. It may be blank.
pub(super) fn strategy_rating(profile: &RawProfile) -> Option<&str> {
    profile.value(&["strategyrating"])
}

/// Whether the profile is one of those that this module reads.
pub(super) fn is_known(profile: &RawProfile) -> bool {
    power(profile).is_some()
        || Save::read(profile).is_some()
        || mastery(profile).is_some()
        || strategy_rating(profile).is_some()
}

/// The small whole numbers in some text.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = u8> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok())
}
