//! The log that players read.

use dice::{Roll, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{RollShape, record::Manner};

/// One sentence of the log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Line {
    pub text: String,
    /// The rule that it follows from, such as `MR-14`.
    pub rule: Option<String>,
    /// Whether it opens a chapter of the game, such as a turn.
    pub heading: bool,
    /// The dice, if it reports a roll.
    pub dice: Option<Thrown>,
    /// Whether it was later undone or overruled.
    pub struck: bool,
    #[serde(skip)]
    pub audience: Audience,
}

/// The dice behind a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Thrown {
    pub die: dice::Die,
    /// None are known if only the outcome was given.
    pub faces: Vec<u8>,
    pub manner: Manner,
    /// How the line reads to players, if the die is specially marked.
    #[serde(skip)]
    pub marked: Option<Box<Marked>>,
}

/// A roll of a specially marked die, as the people who hold it see it. Programs number its faces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marked {
    /// What each face says, from the first.
    pub faces: Vec<String>,
    /// It takes the place of the sentence that speaks of faces by number.
    pub text: String,
}

impl Marked {
    /// A result with so many of each face, as in "Sustained fire: 1, 3, Jam."
    pub(crate) fn result(faces: Vec<String>, title: &str, counts: &[u16]) -> Box<Self> {
        let each = faces.iter().zip(counts).flat_map(|(face, n)| vec![&**face; usize::from(*n)]);
        let text = format!("{title}: {}.", each.collect::<Vec<_>>().join(", "));
        Box::new(Self { faces, text })
    }

    /// The instruction to roll so many of the die.
    pub(crate) fn call(faces: Vec<String>, times: u16) -> Box<Self> {
        let dice = if times == 1 { "a die".into() } else { format!("{times} dice") };
        let text =
            format!("Roll {dice} marked {}. A plain D6 counts in that order.", faces.join(", "));
        Box::new(Self { faces, text })
    }
}

/// Who may read a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Everyone,
    Only(Seat),
    /// The other seats, and spectators.
    AllBut(Seat),
}

impl Audience {
    /// Whether it includes a seat, or a spectator, who has none.
    pub fn includes(self, viewer: Option<Seat>) -> bool {
        match self {
            Self::Everyone => true,
            Self::Only(seat) => viewer == Some(seat),
            Self::AllBut(seat) => viewer != Some(seat),
        }
    }
}

impl Line {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn heading(text: impl Into<String>) -> Self {
        Self { heading: true, ..Self::new(text) }
    }

    pub(crate) fn of_roll(
        by: &str,
        title: &str,
        roll: &RollShape,
        counts: &[u16],
        dice: Thrown,
    ) -> Self {
        let needs = roll.needs().map(|needs| format!(" ({needs})")).unwrap_or_default();
        Self {
            dice: Some(dice),
            ..Self::new(format!("{by} · {title}{needs}: {}.", roll.describe(counts)))
        }
    }

    /// The line for a roll that the app has made with no referee.
    pub fn of_throw(by: &str, roll: Roll, caption: &str, faces: Vec<u8>) -> Self {
        let shape = RollShape::of(roll);
        let counts = shape.count_faces(&faces).unwrap_or_default();
        let dice = Thrown { die: roll.pool.die(), faces, manner: Manner::App, marked: None };
        let line = Self::of_roll(by, &title(roll, caption), &shape, &counts, dice);
        Self { rule: roll.purpose.rule.map(str::to_owned), ..line }
    }

    pub fn rule(self, rule: &str) -> Self {
        Self { rule: Some(rule.to_owned()), ..self }
    }

    pub fn to(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }
}

/// What a roll is called, with whatever it is about.
pub(crate) fn title(roll: Roll, caption: &str) -> String {
    match caption {
        "" => roll.purpose.title.to_owned(),
        caption => format!("{}, {caption}", roll.purpose.title),
    }
}
