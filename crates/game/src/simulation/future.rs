//! The rest of a battle as a searching bot may imagine it, from the start of its turn.

use dice::Seat;
use rules::{Bot, Ending, Future, Outset, Stage, Stance, Step, battle::Face, combat::UnitId};

use super::{Conduct, Position};
use crate::state::State;

/// Both sides are played by the steady bot, and the dice are the bot's own.
pub(crate) struct Imagined {
    start: Position,
    seat: Seat,
    outset: Outset,
}

impl Imagined {
    /// There is none while an enemy card is face down, since playing on would use what is on it.
    pub(crate) fn new(state: &State, seat: Seat) -> Option<Self> {
        let battle = &state.battle;
        let is_open = battle.forces.fielded(seat.opponent()).all(|it| it.face == Face::Front);
        if battle.terms.players.len() != 2 || !is_open {
            return None;
        }
        let (outset, mut state) = (outset(state, seat), state.clone());
        state.battle.play_with(Bot::Steady);
        let turns =
            battle.turns.order.iter().skip_while(|it| **it != seat).map(|it| Stage::Turn(*it));
        let mut agenda = Vec::from_iter(turns.chain([Stage::EndOfRound]).map(Step::from));
        agenda.reverse();
        Some(Self { start: Position { state, agenda }, seat, outset })
    }
}

fn outset(state: &State, seat: Seat) -> Outset {
    let units: Vec<_> = match state.umpire() {
        Some(umpire) => Seat::BOTH.into_iter().flat_map(|seat| umpire.army(seat)).collect(),
        None => {
            let all = state.parts.kr.units.iter();
            all.filter(|it| it.strength() > 0 && it.joined.is_none()).map(|it| it.id).collect()
        }
    };
    Outset::new(&state.battle, &state.parts, seat, &units)
}

impl Future for Imagined {
    fn outset(&self) -> &Outset {
        &self.outset
    }

    fn work(&self) -> u32 {
        let state = &self.start.state;
        let models: usize = state.scene().squads.iter().map(|it| it.models.len() + 4).sum();
        let turns = u32::from(self.outset.turns_left);
        // The later editions take more work for each model.
        models as u32 * turns * if state.umpire().is_some() { 24 } else { 8 }
    }

    fn moment(&self) -> u64 {
        let models = self.start.state.scene().squads.into_iter().flat_map(|it| it.models);
        let round = self.start.state.battle.turns.round.into();
        models
            .fold(round, |digest, at| dice::mix(digest, (at.x + at.y).hundredths().cast_unsigned()))
    }

    fn play(&self, stances: Vec<(UnitId, Stance)>, dice: u64) -> Ending {
        let mut position = self.start.clone();
        position.state.battle.take_stances(self.seat, stances);
        let Ok(Some(end)) = position.play_unless(dice, self.seat, || false) else {
            return Ending::default();
        };
        let lost = |army: &Conduct| army.units.iter().map(|it| it.points_lost).sum::<f64>();
        let ([own, theirs], points) = (&end.armies, position.terms().points.as_f64().max(1.0));
        Ending {
            result: end.winner.map_or(0.0, |it| if it == 0 { 1.0 } else { -1.0 }),
            lead: ((own.vp - theirs.vp) / (own.vp + theirs.vp + 4.0)) as f32,
            exchange: ((lost(theirs) - lost(own)) / points) as f32,
        }
    }
}
