//! The slots of a force organisation chart.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The slot that a selection takes, in the order that charts list them.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(from = "String", into = "String")]
#[schemars(description = "One of the five standard slots, or another slot's name.")]
#[schemars(extend("examples" = Self::STANDARD))]
pub enum Category {
    Hq,
    Troops,
    Elites,
    FastAttack,
    HeavySupport,
    /// Any other slot, by its key: `fortification`, `lord_of_war`.
    Other(String),
    /// The list did not say.
    #[default]
    Unknown,
}

impl Category {
    /// The five slots of the standard chart.
    pub const STANDARD: [Self; 5] =
        [Self::Hq, Self::Troops, Self::Elites, Self::FastAttack, Self::HeavySupport];

    /// The three slots of 2nd edition: Characters, Squads and Support.
    pub fn second_edition() -> [Self; 3] {
        ["characters", "squads", "support"].map(Self::named)
    }

    /// The slot of 2nd edition that this is another name for, or else itself.
    #[must_use]
    pub fn in_second_edition(&self) -> Self {
        let [characters, squads, support] = Self::second_edition();
        match self.key() {
            "hq" | "character" | "individuals" | "individual" | "command" | "heroes" => characters,
            "troops" | "elites" | "fast_attack" | "squad" | "mobs" | "mob" | "broods" | "brood"
            | "battle_line" | "battleline" => squads,
            "heavy_support" | "supports" | "support_allies" | "vehicles" => support,
            _ => self.clone(),
        }
    }

    /// The standard slot that is most like this slot of 2nd edition, or else itself.
    pub fn standard_counterpart(&self) -> &Self {
        match self.key() {
            "characters" => &Self::Hq,
            "squads" => &Self::Troops,
            "support" => &Self::HeavySupport,
            _ => self,
        }
    }

    /// Reads a slot's name however it is spelt.
    ///
    /// ```
    /// # use army::Category;
    /// assert_eq!(Category::named(" heavy support:"), Category::HeavySupport);
    /// assert_eq!(Category::named("Lords of War").key(), "lord_of_war");
    /// ```
    pub fn named(name: &str) -> Self {
        let lower = name.to_lowercase();
        let words: Vec<_> =
            lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        match words.concat().as_str() {
            "" | "unknown" => Self::Unknown,
            "hq" | "hqs" | "headquarters" => Self::Hq,
            "troops" | "troop" | "tr" => Self::Troops,
            "elites" | "elite" | "el" => Self::Elites,
            "fastattack" | "fast" | "fa" => Self::FastAttack,
            "heavysupport" | "heavy" | "hs" => Self::HeavySupport,
            "lordsofwar" | "low" => Self::Other("lord_of_war".into()),
            "fortifications" => Self::Other("fortification".into()),
            _ => Self::Other(words.join("_")),
        }
    }

    /// The name that files and the API use.
    pub fn key(&self) -> &str {
        match self {
            Self::Hq => "hq",
            Self::Troops => "troops",
            Self::Elites => "elites",
            Self::FastAttack => "fast_attack",
            Self::HeavySupport => "heavy_support",
            Self::Other(key) => key,
            Self::Unknown => "unknown",
        }
    }
}

/// The name that players read: "Fast Attack", "Lord of War".
impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let capitalised = |word: &str| match word {
            "hq" => "HQ".to_owned(),
            "of" => word.to_owned(),
            _ => {
                let mut letters = word.chars();
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
            }
        };
        f.pad(&self.key().split('_').map(capitalised).collect::<Vec<_>>().join(" "))
    }
}

impl From<String> for Category {
    fn from(name: String) -> Self {
        Self::named(&name)
    }
}

impl From<Category> for String {
    fn from(category: Category) -> Self {
        category.key().to_owned()
    }
}
