//! Taking up an event from a results file.

use std::collections::BTreeMap;

use engine::Refusal;
use rules::Prescribed;

use super::{Brief, Event, Fact, Settings};
use crate::{Ledger, Pairing, Player, PlayerId, Scoring, Source};

impl Event {
    /// The facts that give this event a ledger's players, rounds and results. A name that has
    /// entered already is that player. The tables have no games yet.
    pub fn carrying_on(&self, ledger: &Ledger) -> Result<Vec<Fact>, Refusal> {
        Refusal::unless(!self.has_begun(), "Results can be brought in only before round 1.")?;
        let states_scoring = ledger.scoring != Scoring::default();
        let mut facts = vec![Fact::Amended(Settings {
            rounds: self.settings.rounds.max(ledger.rounds.len()),
            scoring: if states_scoring { ledger.scoring } else { self.settings.scoring },
            ..self.settings.clone()
        })];

        let (mut ids, mut last) = (BTreeMap::new(), self.last_player);
        for (in_file, Player { name, club, dropped, penalties }) in &ledger.players {
            let player = self.ledger.find(name).unwrap_or_else(|| {
                last += 1;
                let player = PlayerId(last);
                facts.push(Fact::Entered { player, name: name.clone(), club: club.clone() });
                player
            });
            ids.insert(*in_file, player);
            facts
                .extend(penalties.iter().map(|it| Fact::Penalised { player, penalty: it.clone() }));
            facts.extend(dropped.then_some(Fact::Dropped(player)));
        }

        let here = |player: PlayerId| ids.get(&player).copied().unwrap_or(player);
        for round in &ledger.rounds {
            let tables = round.tables.iter().map(|table| table.players.map(here)).collect();
            let pairing = Pairing { tables, byes: round.byes.iter().copied().map(here).collect() };
            let mut mission = Prescribed::default();
            if round.awaited() > 0 {
                mission = self.terms.scenario.on_one_scale(mission);
            }
            let (brief, games) =
                (Brief { mission, note: String::new() }, vec![String::new(); round.tables.len()]);
            facts.push(Fact::Published { pairing, brief, games });
        }
        let (tables, by) = (ledger.tables(), Source::Organiser);
        let results =
            tables.map(|(place, table)| (place, table.score())).filter(|it| it.1.is_some());
        facts.extend(results.map(|(place, score)| Fact::Scored { place, score, by }));
        Ok(facts)
    }
}
