//! The unit that Orders and Reactions are measured on.

use army::{
    Amount,
    second::{Arm, Armour, Quality, Reach},
};
use rules::{
    house::Kr,
    kr::{Body, Discipline, Drill, Test},
};

/// What can be varied of a plain infantry unit. Its enemy is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    pub(crate) quality: Quality,
    pub(crate) leadership: u8,
    pub(crate) initiative: u8,
    pub(crate) attacks: u8,
    pub(crate) rapid_fire: bool,
}

impl Default for Subject {
    fn default() -> Self {
        Self {
            quality: Quality::Soldier,
            leadership: 8,
            initiative: 3,
            attacks: 1,
            rapid_fire: false,
        }
    }
}

impl Subject {
    /// How one is written, with the values that it has unless told otherwise.
    pub const USUAL: &str = "soldier Ld8 I3 A1";
    pub(crate) const STRENGTH: u8 = 3;
    pub(crate) const RANGE: i32 = 18;
    pub(crate) const BODY: Body = Body {
        toughness: 3,
        armour: Some(Armour { needs: 5, on_two_dice: false }),
        invulnerable: None,
        wounds: 1,
    };

    /// Reads words such as `veteran Ld9 I4 A2 rapid-fire`, any of which may be left out.
    pub fn read(text: &str) -> Result<Self, String> {
        text.split([' ', ',']).filter(|word| !word.is_empty()).try_fold(
            Self::default(),
            |unit, word| {
                unit.with(&word.to_lowercase()).ok_or_else(|| {
                    format!(
                        "“{word}”: expected conscript, soldier, veteran or elite, Ld2 to Ld10, \
                     I1 to I10, A1 to A5, or rapid-fire."
                    )
                })
            },
        )
    }

    fn with(self, word: &str) -> Option<Self> {
        let number = |label, least, most| {
            word.strip_prefix(label)?.parse::<u8>().ok().filter(|n| (least..=most).contains(n))
        };
        (Quality::named(word).map(|quality| Self { quality, ..self }))
            .or(number("ld", 2, 10).map(|leadership| Self { leadership, ..self }))
            .or(number("i", 1, 10).map(|initiative| Self { initiative, ..self }))
            .or(number("a", 1, 5).map(|attacks| Self { attacks, ..self }))
            .or((word == "rapid-fire").then_some(Self { rapid_fire: true, ..self }))
    }

    /// All that is assumed, in a paragraph.
    pub fn assumptions(self) -> String {
        let Self { quality, leadership, initiative, attacks, rapid_fire } = self;
        let (strength, toughness, range) = (Self::STRENGTH, Self::BODY.toughness, Self::RANGE);
        let armour = Self::BODY.armour.map(|armour| format!(" Sv{armour}")).unwrap_or_default();
        let rate = if rapid_fire { "rapid-fire" } else { "single-shot" };
        format!(
            "Both sides are unhurt {quality} infantry with no character: S{strength} T{toughness} W1 \
             I{initiative} A{attacks} Ld{leadership}{armour}, standing still {range}\" apart, with \
             {rate} 24\" rifles of their own Strength and no save modifier. Each figure is for one \
             model, less what Default play would give, times the chance of passing the test."
        )
    }

    pub(crate) fn rifle(self) -> Arm {
        Arm {
            name: "Rifle".into(),
            reach: Reach::Bands { short: 12, long: 24, short_modifier: 0, long_modifier: 0 },
            strength: None,
            damage: Amount::Fixed(1),
            save_modifier: Some(0),
            penetration: None,
            sustained: 0,
            blast: None,
            marks: effects::SpecialRules::built_in(rules::Edition::Kr)
                .get("rapid-fire")
                .into_iter()
                .collect(),
            instead_of: None,
        }
    }

    /// Its test for a drill with so many quarters of it lost, or why it may not try.
    pub(crate) fn test(
        self,
        rules: &Kr,
        drill: Drill,
        quarters_lost: u8,
    ) -> Result<Test, &'static str> {
        let Self { quality, leadership, initiative, .. } = self;
        let (led, just_rallied, broken) = (false, false, false);
        Discipline { quality, led, just_rallied, broken, leadership, initiative, quarters_lost }
            .test(rules, drill)
    }
}
