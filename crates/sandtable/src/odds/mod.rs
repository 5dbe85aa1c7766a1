//! The `odds` commands.

mod kr;
mod show;

use army::Force;
use clap::{Args, Subcommand};
use rules::{
    Edition, HouseRules,
    attack::{BadLine, Charts, Circumstances, Facing, Method},
    odds::{self, Band, RoundOdds, ShootOdds, Unanswerable, Volley},
};
use serde_json::json;

use crate::{house_rules::QueryFlags, roster::List, terminal::Failure};

/// The most targets that are compared at once.
const MOST_TARGETS: usize = 8;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// The chance of each number of casualties from one volley
    Shoot(Shoot),
    #[command(flatten)]
    Kr(kr::Command),
    /// A 6th-edition Duel, to the death
    Duel {
        #[command(flatten)]
        champions: Champions,
        /// Models cheering the first Champion
        #[arg(long, value_name = "N", default_value_t = 0)]
        first_onlookers: u16,
        /// Models cheering the second
        #[arg(long, value_name = "N", default_value_t = 0)]
        second_onlookers: u16,
        #[command(flatten)]
        flags: QueryFlags,
    },
    /// One round of a 6th-edition Challenge, with the squads, checks and pursuit
    Challenge {
        #[command(flatten)]
        champions: Champions,
        /// The rest of the first Champion's unit, such as "9x WS4 S4 T4 I4 A1 Ld8 Sv3+"
        #[arg(long, value_name = "LINE")]
        first_squad: Option<String>,
        /// The rest of the second's
        #[arg(long, value_name = "LINE")]
        second_squad: Option<String>,
        /// The second Champion refuses
        #[arg(long, requires = "second_squad")]
        refused: bool,
        /// Whose rules: brink, or rulebook for 6th edition's own
        #[arg(long, default_value = "brink")]
        method: Method,
        #[command(flatten)]
        flags: QueryFlags,
    },
    /// Each card's chance of being turned over by an opponent's intelligence roll
    Intel {
        #[command(flatten)]
        list: List,
        /// The Scouts cards in the opponent's Main Force
        #[arg(long, value_name = "N", default_value_t = 0)]
        scouts: usize,
        #[command(flatten)]
        flags: QueryFlags,
    },
}

#[derive(Args)]
pub(crate) struct Champions {
    /// A stat line, such as "WS6 S4 T4 W3 I5 A3 Ld10 Sv3+ Inv4+ AP3"
    first: String,
    /// His opponent's
    second: String,
    /// The first has just charged
    #[arg(long)]
    charging: bool,
}

#[derive(Args)]
pub(crate) struct Shoot {
    /// A stat line, such as "10x BS4"
    firers: String,
    /// Such as "5x T4 W2 Sv3+", with semicolons between kinds of model; give several to compare them
    #[arg(required = true, num_args = 1..=MOST_TARGETS)]
    targets: Vec<String>,
    /// Such as "S8 AP3 Shots2" or "S4 Mod-1 DamD6 Sustained2"; may be repeated, each with its own count
    #[arg(long, required = true, value_name = "LINE")]
    weapon: Vec<String>,
    /// 4th, 6th or 41kr
    #[arg(long, default_value = "6th")]
    edition: Edition,
    /// A save such as 4+; in 41kR, open, light, medium or heavy
    #[arg(long, default_value = "open")]
    cover: String,
    /// The sum of the modifiers to hit, which only 41kR has
    #[arg(long, default_value_t = 0, allow_negative_numbers = true)]
    modifier: i8,
    /// The target is within half range, for rapid-fire and melta
    #[arg(long)]
    close: bool,
    /// The firers moved
    #[arg(long)]
    moved: bool,
    /// The side of a vehicle: front, side or rear
    #[arg(long, default_value = "front")]
    facing: Facing,
    /// The range in 41kR: a blast drifts half of it at most, and each full 24" takes 1 off penetration
    #[arg(long, value_name = "INCHES", default_value_t = 0)]
    range: u8,
    #[command(flatten)]
    flags: QueryFlags,
}

impl From<Unanswerable> for Failure {
    fn from(why: Unanswerable) -> Self {
        let Unanswerable::Line(fault @ BadLine { line, span, .. }) = &why else {
            return Self::new(why);
        };
        let width = |text: Option<&str>| text.map_or(0, |text| text.chars().count());
        let (indent, marks) = (
            " ".repeat(width(line.get(..span.start))),
            "^".repeat(width(Some(fault.word())).max(1)),
        );
        Self::new(format!("{fault}\n  {}\n  {indent}{marks}", line.replace('\n', ";")))
    }
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Shoot(shoot) => shoot.run(&shoot.flags.rules.load()?)?,
            Self::Kr(command) => command.run()?,
            Self::Duel { champions, first_onlookers, second_onlookers, flags } => {
                let house = flags.rules.load()?;
                let charts = Charts::sixth(&house);
                let first =
                    Band::duellist(charts, &champions.first, first_onlookers, champions.charging)?;
                let second = Band::duellist(charts, &champions.second, second_onlookers, false)?;
                let odds = odds::duel(&house, &[first, second])?;
                flags.say(json!(odds), || show::chances(odds.rows()));
            }
            Self::Challenge { champions, first_squad, second_squad, refused, method, flags } => {
                let house = flags.rules.load()?;
                let charts = Charts::sixth(&house);
                let [first_squad, second_squad] =
                    [first_squad, second_squad].map(Option::unwrap_or_default);
                let first = Band::read(charts, &champions.first, &first_squad, champions.charging)?;
                let second = Band::read(charts, &champions.second, &second_squad, false)?;
                let bands = [first, second];
                let odds = RoundOdds::of(&odds::challenge(&house, &bands, method, refused)?);
                flags.say(json!(odds), || show::round(&odds));
            }
            Self::Intel { list, scouts, flags } => {
                let (roster, _) = list.load()?;
                let force: Vec<_> = roster.force(Force::Main).collect();
                let odds = odds::intelligence(&flags.rules.load()?, &force, scouts)?;
                flags.say(json!(odds), || show::intelligence(&odds));
            }
        }
        Ok(())
    }
}

impl Shoot {
    fn run(&self, house: &HouseRules) -> Result<(), Failure> {
        let shoot = |target: &String| match Charts::of(self.edition, house) {
            Some(charts) => self.by_charts(charts, target),
            None => self.in_41kr(house, target),
        };
        let odds: Vec<_> = self.targets.iter().map(shoot).collect::<Result<_, _>>()?;
        let json = if let [only] = &odds[..] { json!(only) } else { json!({ "targets": odds }) };
        self.flags.say(json, || show::volleys(&self.targets, &odds));
        Ok(())
    }

    fn by_charts(&self, charts: Charts<'_>, target: &str) -> Result<ShootOdds, Failure> {
        if self.modifier != 0 {
            let edition = self.edition;
            return Err(Failure::new(format!("There are no modifiers to hit in {edition}.")));
        }
        if self.range != 0 {
            return Err(Failure::new("Only 41kR takes --range. For half range, give --close."));
        }
        let (close, moved, facing) = (self.close, self.moved, self.facing);
        let sight = Circumstances {
            close,
            moved,
            facing,
            cover: Volley::cover(&self.cover)?,
            ..Circumstances::default()
        };
        let volley = Volley::read(charts, &self.firers, &self.weapon.join("; "), target, sight)?;
        Ok(odds::shoot(charts, &volley)?)
    }

    fn in_41kr(&self, house: &HouseRules, target: &str) -> Result<ShootOdds, Failure> {
        if self.close || self.moved {
            return Err(Failure::new("In 41kR, count range and movement in --modifier and Shots."));
        }
        let shot = odds::kr::Shot {
            cover: self.cover.parse().map_err(Failure::new)?,
            modifier: self.modifier,
            flank: self.facing != Facing::Front,
            inches: self.range,
        };
        let volley =
            odds::kr::Volley::read(&house.kr, &self.firers, &self.weapon.join("; "), target, shot)?;
        Ok(odds::kr::shoot(&house.kr, &volley)?)
    }
}
