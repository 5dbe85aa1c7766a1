//! Whether a fact makes sense.

use engine::Refusal;

use super::{Brief, Denied, Event, Fact, Role, Settings};
use crate::{Ledger, Pairing, Penalty, Player, PlayerId, Round};

/// As in a game.
const LONGEST_NAME: usize = 40;
const LONGEST_NOTE: usize = 300;

impl Event {
    /// Whether this person may add this fact now.
    pub fn check(&self, role: Role, fact: &Fact) -> Result<(), Denied> {
        self.permit(role, fact)?;
        Ok(self.validate(fact)?)
    }

    fn validate(&self, fact: &Fact) -> Result<(), Refusal> {
        match fact {
            Fact::Amended(settings) => self.validate_settings(settings),
            Fact::Entered { player, name, club } => {
                self.validate_one_more()?;
                Refusal::unless(*player == self.next_player(), "That player's number is taken.")?;
                self.validate_name(*player, name, club)
            }
            Fact::Renamed { player, name, club } => {
                self.player(*player)?;
                self.validate_name(*player, name, club)
            }
            Fact::Rated { player, rating } => {
                self.player(*player)?;
                let possible = rating.is_none_or(|rating| (1..=9).contains(&rating));
                Refusal::unless(possible, "A Strategy Rating is from 1 to 9.")
            }
            Fact::Listed { player, roster } => {
                self.player(*player)?;
                Refusal::unless(!roster.cards.is_empty(), "That list has no cards.")?;
                let problems = self.terms.check(roster).problems;
                Refusal::if_any(problems.into_iter().map(|problem| problem.message))
            }
            Fact::Dropped(player)
            | Fact::Returned(player)
            | Fact::Pardoned(player)
            | Fact::Relinked(player) => self.player(*player).map(drop),
            Fact::Opened(player) => {
                Refusal::unless(self.roster(*player).is_some(), "There is no list to open.")
            }
            Fact::Reinstated(id) => {
                let no_such = || Refusal::new("No such entry was removed.");
                let (player, _) = self.removed.get(id).ok_or_else(no_such)?;
                self.validate_one_more()?;
                self.validate_name(*id, &player.name, &player.club)
            }
            Fact::Removed(player) => {
                let name = &self.player(*player)?.name;
                let reason = format!("{name} has been in a round, so can only drop out.");
                Refusal::unless(!self.ledger.has_played(*player), reason)
            }
            Fact::Penalised { player, penalty } => validate_penalty(self.player(*player)?, penalty),
            Fact::Drafted(pairing) => self.validate_pairing(pairing),
            Fact::DraftDiscarded => Ok(()),
            Fact::Published { pairing, brief, games } => {
                self.validate_pairing(pairing)?;
                Refusal::unless(games.len() == pairing.tables.len(), "Each table needs a game.")?;
                self.validate_brief(brief)
            }
            Fact::TakenBack => {
                let round = self.latest_round()?;
                let reason = "This round has results, so it can't be taken back.";
                Refusal::unless(round.awaited() == round.tables.len(), reason)
            }
            Fact::Seated { players, .. } => self.validate_table(*players),
            Fact::Scored { place, score, .. } => {
                Refusal::unless(self.ledger.table(*place).is_some(), "There is no such table.")?;
                let winner = score.and_then(|score| score.winner);
                Refusal::unless(
                    winner.is_none_or(|seat| seat.index() < 2),
                    "There is no such seat.",
                )
            }
            Fact::Disputed { place, .. } => {
                let has_result = self.ledger.table(*place).is_some_and(|it| it.report.is_some());
                Refusal::unless(has_result, "That table has no result to dispute.")
            }
            Fact::Clocked(_) => self.latest_round().map(drop),
        }
    }

    fn player(&self, id: PlayerId) -> Result<&Player, Refusal> {
        self.ledger.players.get(&id).ok_or_else(|| Refusal::new("No such player has entered."))
    }

    fn validate_one_more(&self) -> Result<(), Refusal> {
        let reason =
            format!("The tournament is full: the limit is {} players.", Ledger::MOST_PLAYERS);
        Refusal::unless(self.ledger.players.len() < Ledger::MOST_PLAYERS, reason)
    }

    fn latest_round(&self) -> Result<&Round, Refusal> {
        self.ledger.rounds.last().ok_or_else(|| Refusal::new("No round has begun."))
    }

    fn validate_settings(&self, settings: &Settings) -> Result<(), Refusal> {
        settings.check()?;
        let begun = self.ledger.rounds.len();
        Refusal::unless(settings.rounds >= begun, format!("Round {begun} has begun already."))?;
        let reason = "The rules, the points and the scoring are fixed once round one has begun.";
        Refusal::unless(!self.has_begun() || settings.plays_as(&self.settings), reason)
    }

    fn validate_name(&self, player: PlayerId, name: &str, club: &str) -> Result<(), Refusal> {
        let namesake = self.ledger.find(name).filter(|other| *other != player);
        let taken = |other| {
            let name = self.ledger.name(other);
            format!("{name} has entered already. If this is another {name}, add an initial.")
        };
        let problems = [
            name.trim().is_empty().then(|| "Give a name.".to_owned()),
            wording_problem("A name", name, LONGEST_NAME),
            wording_problem("A club's name", club, LONGEST_NAME),
            namesake.map(taken),
        ];
        Refusal::if_any(problems.into_iter().flatten())
    }

    fn validate_pairing(&self, pairing: &Pairing) -> Result<(), Refusal> {
        let reason = "That was the last round. To play another, raise the number in the settings.";
        Refusal::unless(self.has_rounds_left(), reason)?;
        Refusal::if_any(self.ledger.faults(pairing))?;
        Refusal::unless(pairing.players().next().is_some(), "There is nobody to pair.")
    }

    fn validate_brief(&self, brief: &Brief) -> Result<(), Refusal> {
        let offered = self.terms.scenario.prescriptions(&self.terms);
        let suits = brief.mission.suits(&offered, &self.terms.house);
        Refusal::unless(suits, "That mission belongs to another edition or system.")?;
        Refusal::if_any(wording_problem("The note", &brief.note, LONGEST_NOTE))
    }

    fn validate_table(&self, players: [PlayerId; 2]) -> Result<(), Refusal> {
        let round = self.latest_round()?;
        Refusal::unless(players[0] != players[1], "Pick two different players.")?;
        players.into_iter().try_for_each(|id| {
            let Player { name, dropped, .. } = self.player(id)?;
            Refusal::unless(!dropped, format!("{name} has dropped out."))?;
            Refusal::unless(round.table_of(id).is_none(), format!("{name} has a table already."))
        })
    }
}

fn validate_penalty(player: &Player, Penalty { points, reason }: &Penalty) -> Result<(), Refusal> {
    Refusal::unless(*points > 0, "A penalty is at least 1 point.")?;
    let repeats = player.penalties.iter().any(|it| (it.points, &it.reason) == (*points, reason));
    let name = &player.name;
    Refusal::unless(!repeats, format!("{name} has that penalty. Give a second another reason."))?;
    let fits = player.penalty() + i32::from(*points) <= u8::MAX.into();
    Refusal::unless(fits, format!("A player's penalties come to at most {} points.", u8::MAX))?;
    Refusal::if_any(wording_problem("The reason", reason, LONGEST_NOTE))
}

pub(super) fn wording_problem(what: &str, text: &str, longest: usize) -> Option<String> {
    (text.chars().count() > longest || text.contains(char::is_control))
        .then(|| format!("{what} is one line, of at most {longest} characters."))
}
