//! The `odds` commands that only 41kR has.

use clap::Subcommand;
use rules::odds::kr::{self, Aim, Attempt, Bout, Rival};
use serde_json::json;

use super::show;
use crate::{house_rules::QueryFlags, terminal::Failure};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// One round of 41kR hand-to-hand between two models
    Melee {
        /// A stat line, such as "WS4 I4 A2", or "WS4 S4 I4 A2 Parry1"
        first: String,
        /// Its opponent's
        second: String,
        /// The first has just charged
        #[arg(long)]
        charging: bool,
        #[command(flatten)]
        flags: QueryFlags,
    },
    /// One try at a 41kR psychic power
    Cast {
        /// A stat line, such as "Ld10"
        psyker: String,
        /// His earlier tries this turn, plus the Wounds that he has lost
        #[arg(long, value_name = "N", default_value_t = 0)]
        penalty: u8,
        /// An enemy psyker, who has lost this many Wounds, tries to nullify it
        #[arg(long, value_name = "WOUNDS_LOST", num_args = 0..=1, default_missing_value = "0")]
        rival: Option<u8>,
        /// The rival may reroll
        #[arg(long, requires = "rival")]
        reroll: bool,
        /// Psykers joined to the unit that it is cast at
        #[arg(long, value_name = "N", default_value_t = 0)]
        joined: u8,
        #[command(flatten)]
        flags: QueryFlags,
    },
    /// A 41kR Deep Strike
    DeepStrike {
        /// The point aimed for, in inches from a corner, such as 6,24 [default: the centre]
        #[arg(long, value_name = "ALONG,ACROSS")]
        at: Option<String>,
        /// The table, in inches
        #[arg(long, default_value = "72x48")]
        table: String,
        #[command(flatten)]
        flags: QueryFlags,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Melee { first, second, charging, flags } => {
                let rules = flags.rules.load()?.kr;
                let odds = kr::melee(&rules, &Bout::read(&rules, &first, &second, charging)?);
                flags.say(json!(odds), || show::melee(&odds));
            }
            Self::Cast { psyker, penalty, rival, reroll, joined, flags } => {
                let rival = rival.map(|wounds_lost| Rival { wounds_lost, rerolls: reroll });
                let attempt = Attempt { penalty, rival, joined, ..Attempt::read(&psyker)? };
                let odds = kr::cast(&flags.rules.load()?.kr, attempt);
                flags.say(json!(odds), || show::chances(odds.rows()));
            }
            Self::DeepStrike { at, table, flags } => {
                let aim = Aim::read(&table, &at.unwrap_or_default())?;
                let odds = kr::deep_strike(&flags.rules.load()?.kr, aim);
                flags.say(json!(odds), || show::chances(odds.rows()));
            }
        }
        Ok(())
    }
}
