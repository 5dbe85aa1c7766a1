//! What a mission can ask for, and what that pays.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::clause::with_settings;

const MOST_VP: u8 = 40;
const NUMBERS: [&str; 5] = ["no", "one", "two", "three", "four"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Objective {
    pub aim: Aim,
    pub pay: Pay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    /// Control so many of some markers when the game ends.
    Control(Markers, u8),
    /// RE-10: destroy so many enemy markers.
    Demolish(u8),
    Achieve(Feat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Markers {
    Own,
    Enemy,
    Any,
    /// RE-17: those that the player rolls for before deployment.
    Targets,
}

/// An aim that is either done or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feat {
    SlayWarlord,
    Raid,
    Rescue,
    Outnumber,
    Cripple,
}

/// VP, and what they are paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pay {
    ForAll(u8),
    ForEachPart(u8),
}

/// One entry of a mission's `objectives`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    control: Option<u8>,
    of: Option<Markers>,
    demolish: Option<u8>,
    achieve: Option<Feat>,
    vp: Option<u8>,
}

impl Objective {
    /// It pays the `usual` unless it has its own `vp`. `settings` is the JSON of all the rules.
    pub(crate) fn read(
        written: &Map<String, Value>,
        usual: Pay,
        settings: &Value,
    ) -> Result<Self, String> {
        let written = with_settings(&Value::Object(written.clone()), settings)?;
        let Written { control, of, demolish, achieve, vp } =
            Written::deserialize(written).map_err(|it| it.to_string())?;
        let within = |word: &str, number: u8, most: u8| match (1..=most).contains(&number) {
            true => Ok(number),
            false => Err(format!("{word} is from 1 to {most}")),
        };
        let aim = match (control, of, demolish, achieve) {
            (Some(count), Some(of), None, None) => {
                Aim::Control(of, within("control", count, of.most())?)
            }
            (None, None, Some(count), None) => {
                Aim::Demolish(within("demolish", count, Markers::Enemy.most())?)
            }
            (None, None, None, Some(feat)) => Aim::Achieve(feat),
            _ => return Err("each has a control with its of, a demolish or an achieve".into()),
        };
        let vp = vp.map(|vp| within("vp", vp, MOST_VP)).transpose()?;
        Ok(Self { aim, pay: vp.map_or(usual, Pay::ForAll) })
    }

    /// What it earns with so many of its parts done.
    pub fn worth(self, done: u8) -> u8 {
        match self.pay {
            Pay::ForEachPart(vp) => vp * done.min(self.aim.parts()),
            Pay::ForAll(vp) => vp * u8::from(done >= self.aim.parts()),
        }
    }
}

impl Feat {
    pub const ALL: [Self; 5] =
        [Self::SlayWarlord, Self::Raid, Self::Rescue, Self::Outnumber, Self::Cripple];
}

impl Aim {
    /// Every aim that a mission can have.
    pub fn all() -> impl Iterator<Item = Self> {
        let markers = [Markers::Any, Markers::Own, Markers::Enemy, Markers::Targets];
        let control = markers
            .into_iter()
            .flat_map(|of| (1..=of.most()).map(move |count| Self::Control(of, count)));
        control
            .chain((1..=Markers::Enemy.most()).map(Self::Demolish))
            .chain(Feat::ALL.map(Self::Achieve))
    }

    /// As an entry of a mission's `objectives` has it.
    pub fn written(self) -> Value {
        match self {
            Self::Control(of, count) => serde_json::json!({ "control": count, "of": of }),
            Self::Demolish(count) => serde_json::json!({ "demolish": count }),
            Self::Achieve(feat) => serde_json::json!({ "achieve": feat }),
        }
    }

    /// How many things must be done for it.
    pub fn parts(self) -> u8 {
        match self {
            Self::Control(_, markers) | Self::Demolish(markers) => markers,
            Self::Achieve(_) => 1,
        }
    }

    /// "Control both enemy markers".
    pub fn name(self) -> String {
        match self {
            Self::Control(which, count) => format!("Control {}", which.counted(count)),
            Self::Demolish(count) => format!("Destroy {}", Markers::Enemy.counted(count)),
            Self::Achieve(Feat::SlayWarlord) => "Destroy the enemy Warlord".into(),
            Self::Achieve(Feat::Raid) => "Raid the enemy zone".into(),
            Self::Achieve(Feat::Rescue) => "Make the rescue".into(),
            Self::Achieve(Feat::Outnumber) => "Outnumber the enemy in the home zone".into(),
            Self::Achieve(Feat::Cripple) => "Bring every enemy unit under half strength".into(),
        }
    }

    /// Its name, and how much of it is done if that is not all: "… (one of two)".
    pub fn name_with(self, done: u8) -> String {
        let (name, [done, all]) = (self.name(), [done, self.parts()].map(usize::from));
        if done < all {
            format!("{name} ({} of {})", NUMBERS[done.min(4)], NUMBERS[all.min(4)])
        } else {
            name
        }
    }
}

impl Markers {
    /// So many of them, in words.
    fn counted(self, count: u8) -> String {
        let kind = ["own", "enemy", "any", "target"][self as usize];
        match (self, count, NUMBERS[usize::from(count).min(4)]) {
            (Self::Any, 1, _) => "any marker".into(),
            (Self::Any, _, number) => format!("any {number} markers"),
            (Self::Targets, 1, _) => "a target marker".into(),
            (_, 1, _) => format!("an {kind} marker"),
            (_, 2, _) => format!("both {kind} markers"),
            (.., number) => format!("{number} {kind} markers"),
        }
    }

    /// RE-5: each of the two players places two.
    pub(crate) fn most(self) -> u8 {
        match self {
            Self::Own | Self::Enemy => 2,
            Self::Any | Self::Targets => 4,
        }
    }
}
