//! A model's saves, some of which hold against only some attacks.

use serde::{Deserialize, Serialize};

use super::{
    Armour, Trooper,
    findings::Findings,
    values::{is_nothing, mentions},
};
use crate::reading::{digits, plain};

/// The kinds of attack that a save can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attack {
    /// A single shot, or anything that is neither of the others.
    Shot,
    /// A blast or a template.
    Blast,
    /// In hand-to-hand.
    Blow,
}

/// A save that a model has against some attacks only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpecialSave {
    pub against: Vec<Attack>,
    pub roll: Armour,
    pub unmodifiable: bool,
}

impl Trooper {
    /// Its armour and its invulnerable save against one kind of attack.
    pub fn saves(&self, attack: Attack) -> (Option<Armour>, Option<u8>) {
        let (mut armour, mut field) = (self.armour, self.invulnerable);
        for save in self.special_saves.iter().filter(|save| save.against.contains(&attack)) {
            match save.unmodifiable {
                true => field = field.into_iter().chain([save.roll.needs]).min(),
                false => armour = Some(save.roll),
            }
        }
        (armour, field)
    }

    /// Of two armour saves, the worse is its usual one.
    pub(super) fn wear(
        &mut self,
        saves: &[Save],
        all_unmodifiable: bool,
        text: &str,
        findings: &mut Findings,
    ) {
        let mut suits = Vec::new();
        for save in saves {
            let (roll, unmodifiable) = (save.roll, all_unmodifiable || save.unmodifiable);
            match save.against() {
                Some(against) => {
                    self.special_saves.push(SpecialSave { against, roll, unmodifiable });
                }
                None if unmodifiable => {
                    self.invulnerable = self.invulnerable.into_iter().chain([roll.needs]).min();
                }
                None => suits.push(save),
            }
        }
        suits.sort_by_key(|save| (!save.roll.on_two_dice, save.roll.needs));
        let Some(usual) = suits.pop().map(|save| save.roll) else { return };
        self.armour = Some(usual);
        let has = format!("{} has a save of {text}", self.name);
        match suits[..] {
            [] => {}
            [Save { roll, remark, .. }] if !remark.contains(char::is_alphabetic) => {
                findings.remind(&format!(
                    "{has}, and the {roll} is taken to be against blasts and templates"
                ));
                let against = vec![Attack::Blast];
                self.special_saves.push(SpecialSave { against, roll: *roll, unmodifiable: false });
            }
            _ => findings.remind(&format!("{has}, and is rolled at {usual}")),
        }
    }
}

/// One of the saves in a column.
pub(super) struct Save {
    roll: Armour,
    unmodifiable: bool,
    /// What it says after its number.
    remark: String,
}

impl Save {
    /// Reads saves such as `4+/5++` or `6+ (5+ against blasts)`, unless any is unreadable.
    pub(super) fn all_in(text: &str) -> Option<Vec<Self>> {
        let mut written = Vec::<String>::new();
        let pieces = text.split(['/', '(', ',', ';']).map(str::trim);
        for piece in pieces.filter(|piece| !is_nothing(text) && !is_nothing(piece)) {
            let is_new =
                piece.starts_with(|c: char| c.is_ascii_digit()) && !plain(piece).starts_with("2d6");
            match written.last_mut().filter(|_| !is_new) {
                Some(last) => last.push_str(&format!(" {piece}")),
                None => written.push(piece.to_owned()),
            }
        }
        let saves: Vec<_> = written.iter().map(|it| Self::read(it)).collect::<Option<_>>()?;
        // "4+(5+)" does not say what the second is for, or even that it is armour.
        let usual = saves.iter().filter(|save| !save.unmodifiable && save.against().is_none());
        (text.contains('/') || usual.count() < 2).then_some(saves)
    }

    fn read(written: &str) -> Option<Self> {
        let text = plain(written);
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let needs = digits(text.strip_suffix(rest)?)?;
        let on_two_dice = rest.contains("2d6");
        let unmodifiable = ["++", "unmod", "inv"].iter().any(|mark| rest.contains(mark));
        let has_other_number = rest.replace("2d6", "").contains(|c: char| c.is_ascii_digit());
        let highest = if on_two_dice && !unmodifiable { 12 } else { 6 };
        let remark = written.trim_start_matches(|c: char| c.is_ascii_digit()).to_owned();
        (!has_other_number && (2..=highest).contains(&needs)).then_some(Self {
            roll: Armour { needs, on_two_dice },
            unmodifiable,
            remark,
        })
    }

    /// The attacks that its remark keeps it for, if that names any.
    fn against(&self) -> Option<Vec<Attack>> {
        const NAMES: [(&[Attack], &[&str]); 3] = [
            (&[Attack::Blast], &["blast", "template", "area"]),
            (&[Attack::Blow], &["hth", "hand to hand", "combat", "melee", "cc"]),
            (&[Attack::Shot, Attack::Blast], &["shooting", "shot", "ranged"]),
        ];
        let named = NAMES.iter().filter(|(_, names)| mentions(&self.remark, names));
        let named: Vec<_> = named.flat_map(|(attacks, _)| *attacks).collect();
        let is_barred = mentions(&self.remark, &["not", "except"]);
        let all = [Attack::Shot, Attack::Blast, Attack::Blow].into_iter();
        (!named.is_empty()).then(|| all.filter(|it| named.contains(&it) != is_barred).collect())
    }
}
