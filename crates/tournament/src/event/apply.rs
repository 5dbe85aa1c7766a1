//! What each fact changes.

use engine::Refusal;

use super::{Brief, Draft, Entry, Event, Fact, view::Audience};
use crate::{PairedTable, Pairing, Player, PlayerId, Report, Round};

impl Event {
    /// Takes a fact that was [checked](Self::check) when it was new. It fails only on settings
    /// that no longer make a game.
    pub fn apply(&mut self, fact: Fact) -> Result<(), Refusal> {
        self.audiences.push(Audience::of(&fact));
        if let (Some(draft), Fact::Scored { .. } | Fact::Penalised { .. } | Fact::Pardoned(_)) =
            (&mut self.draft, &fact)
        {
            draft.outdated = true;
        }
        match fact {
            Fact::Amended(settings) => {
                self.terms = settings.terms()?;
                self.ledger.scoring = settings.scoring;
                self.settings = settings;
            }
            Fact::Entered { player, name, club } => {
                self.last_player = player.0;
                self.ledger.players.insert(player, Player { club, ..Player::named(name) });
                self.entries.insert(player, Entry::default());
            }
            Fact::Renamed { player, name, club } => {
                self.change(player, |player| (player.name, player.club) = (name, club));
            }
            Fact::Rated { player, rating } => {
                self.entries.entry(player).or_default().rating = rating;
            }
            Fact::Listed { player, roster } => {
                let entry = self.entries.entry(player).or_default();
                (entry.roster, entry.is_open) = (Some(roster), false);
            }
            Fact::Opened(player) => {
                let entry = self.entries.entry(player).or_default();
                (entry.is_open, entry.was_opened) = (true, true);
            }
            Fact::Relinked(player) => self.entries.entry(player).or_default().new_links += 1,
            Fact::Dropped(player) => self.change(player, |player| player.dropped = true),
            Fact::Returned(player) => self.change(player, |player| player.dropped = false),
            Fact::Removed(player) => {
                let gone = self.ledger.players.remove(&player).zip(self.entries.remove(&player));
                self.removed.extend(gone.map(|gone| (player, gone)));
                if let Some(draft) = &mut self.draft {
                    draft.pairing.leave_out(player);
                }
            }
            Fact::Reinstated(id) => {
                if let Some((player, entry)) = self.removed.remove(&id) {
                    self.ledger.players.insert(id, player);
                    self.entries.insert(id, entry);
                }
            }
            Fact::Penalised { player, penalty } => {
                self.change(player, |player| player.penalties.push(penalty));
            }
            Fact::Pardoned(player) => self.change(player, |player| player.penalties.clear()),
            Fact::Drafted(pairing) => self.draft = Some(Draft { pairing, outdated: false }),
            Fact::DraftDiscarded => self.draft = None,
            Fact::Published { pairing, brief, games } => self.begin_round(pairing, brief, games),
            Fact::TakenBack => self.take_back_round(),
            Fact::Seated { players, game } => {
                if let Some(round) = self.ledger.rounds.last_mut() {
                    round.byes.retain(|player| !players.contains(player));
                    round
                        .tables
                        .push(PairedTable { game: Some(game), ..PairedTable::new(players) });
                }
            }
            Fact::Scored { place, score, by } => {
                if let Some(table) = self.ledger.table_mut(place) {
                    table.report = score.map(|score| Report { score, by });
                }
                self.disputes.remove(&place);
            }
            Fact::Disputed { place, by } => {
                self.disputes.insert(place, by);
            }
            Fact::Clocked(clock) => self.clock = Some(clock),
        }
        Ok(())
    }

    fn change(&mut self, player: PlayerId, change: impl FnOnce(&mut Player)) {
        if let Some(player) = self.ledger.players.get_mut(&player) {
            change(player);
        }
    }

    fn begin_round(&mut self, pairing: Pairing, brief: Brief, games: Vec<String>) {
        let mut round = Round::from(pairing);
        for (table, game) in round.tables.iter_mut().zip(games) {
            table.game = Some(game).filter(|game| !game.is_empty());
        }
        self.taken_back = None;
        self.ledger.rounds.push(round);
        self.briefs.push(brief);
        self.draft = None;
        self.clock = None;
    }

    fn take_back_round(&mut self) {
        let Some(Round { tables, byes }) = self.ledger.rounds.pop() else { return };
        let pairing = Pairing { tables: tables.iter().map(|table| table.players).collect(), byes };
        self.draft = Some(Draft { pairing, outdated: false });
        self.taken_back = Some(self.ledger.rounds.len() + 1);
        self.briefs.pop();
        self.clock = None;
    }
}
