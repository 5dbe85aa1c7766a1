//! The rest of a battle as a searching bot may imagine it, from the start of its turn.

use dice::Seat;
use rules::{Bot, Future, Stage, Stance, Step, battle::Face, combat::UnitId};

use super::{Conduct, Position};
use crate::state::State;

/// Both sides are played by the steady bot, and the dice are the bot's own.
pub(crate) struct Imagined {
    start: Position,
    seat: Seat,
}

impl Imagined {
    /// There is none while an enemy card is face down, since playing on would use what is on it.
    pub(crate) fn new(state: &State, seat: Seat) -> Option<Self> {
        let battle = &state.battle;
        let is_open = battle.forces.fielded(seat.opponent()).all(|it| it.face == Face::Front);
        if battle.terms.players.len() != 2 || !is_open {
            return None;
        }
        let mut state = state.clone();
        state.battle.play_with(Bot::Steady);
        let turns =
            battle.turns.order.iter().skip_while(|it| **it != seat).map(|it| Stage::Turn(*it));
        let mut agenda = Vec::from_iter(turns.chain([Stage::EndOfRound]).map(Step::from));
        agenda.reverse();
        Some(Self { start: Position { state, agenda }, seat })
    }
}

impl Future for Imagined {
    fn units(&self) -> Vec<UnitId> {
        let state = &self.start.state;
        match state.umpire() {
            Some(umpire) => umpire.army(self.seat).collect(),
            None => {
                let own = state.parts.kr.units.iter().filter(|it| it.owner() == self.seat);
                own.filter(|it| it.strength() > 0 && it.joined.is_none()).map(|it| it.id).collect()
            }
        }
    }

    fn work(&self) -> u32 {
        let state = &self.start.state;
        let models: usize = state.scene().squads.iter().map(|it| it.models.len() + 4).sum();
        let turns = u32::from(state.battle.turns_left(&state.parts, self.seat));
        // The later editions take more work for each model, and may go on for more turns.
        models as u32 * if state.umpire().is_some() { 20 * turns + 20 } else { 8 * turns }
    }

    fn moment(&self) -> u64 {
        let models = self.start.state.scene().squads.into_iter().flat_map(|it| it.models);
        let round = self.start.state.battle.turns.round.into();
        models
            .fold(round, |digest, at| dice::mix(digest, (at.x + at.y).hundredths().cast_unsigned()))
    }

    /// The result counts most. The margins in VP and in losses say how safe it was, and vary less.
    fn play(&self, stances: Vec<(UnitId, Stance)>, dice: u64) -> f32 {
        let mut position = self.start.clone();
        position.state.battle.stances = stances;
        let Ok(Some(end)) = position.play_unless(dice, self.seat, || false) else { return 0.0 };
        let lost = |army: &Conduct| army.units.iter().map(|it| it.points_lost).sum::<f64>();
        let ([own, theirs], points) = (&end.armies, position.terms().points.as_f64().max(1.0));
        let result = end.winner.map_or(0.0, |it| if it == 0 { 1.0 } else { -1.0 });
        let lead = (own.vp - theirs.vp) / (own.vp + theirs.vp + 4.0);
        (0.5 * result + lead + (lost(theirs) - lost(own)) / points) as f32
    }
}
