//! The rest of a move: going on past Overwatch, and placing single models.

use board::{Area, Inches, Point};
use engine::{Ask, Input, Preview, Refusal, Table};
use field::{March, Obstruction, Party};

use super::march::Advance;
use super::{Fact, Formation, OnScreen, Step};
use crate::kr::{self, Pace, State, Unit, UnitId, Until, Who};
use crate::{Outcome, Played};

impl<T: Table> OnScreen<'_, T> {
    /// Where a unit stands when its own move's step ends. What is left of the move follows that step.
    pub(super) fn set_off(&mut self, unit: &Unit, advance: Advance) -> Option<Party> {
        let (screen, from) = (self.screen, self.screen.ground.stand(unit.id).middle());
        let is_short = !advance.arrives() && !from.is_within(field::NEAR_ENOUGH, advance.end);
        self.facts.extend(is_short.then_some(Fact::HeldUp(unit.id)));
        let starts =
            || screen.figures(unit).map(|figure| (figure.who, figure.base.centre)).collect();
        let singly =
            screen.board.formation(unit.id) == Formation::Singly && self.shunned.is_empty();
        let singly = singly.then(|| Step::PlaceModels(unit.id, starts(), advance.march));

        let party = advance.party;
        let stop = party.as_ref().and_then(|party| screen.exposure(unit, party.middle()));
        let halfway = stop.and_then(|at| {
            screen.march(unit, at, March { allowance: from.distance(at), ..advance.march })
        });
        let onward = halfway
            .as_ref()
            .and(party.as_ref())
            .map(|party| Step::Pass(unit.id, party.centres(), advance.march));
        self.onward.extend(onward.into_iter().chain(singly));
        halfway.or(party)
    }

    pub(super) fn pass(&mut self, id: UnitId, ends: &[(Who, Point)], march: March) -> Played<T> {
        let screen = self.screen;
        let Some(unit) =
            screen.skirmish.unit(id).filter(|it| !it.is(State::Broken) && !it.is(State::Pinned))
        else {
            return Ok(Outcome::nothing());
        };
        if let Some(answer) = screen.skirmish.offer_answers_to_moves(unit.owner(), self)? {
            return Ok(Outcome::nothing().then(answer).then(Step::Pass(id, ends.to_vec(), march)));
        }
        let party = screen.resume(unit, ends, march);
        self.facts.extend(party.is_none().then_some(Fact::HeldUp(id)));
        self.stand(party);
        Ok(Outcome::nothing())
    }

    /// The spot on which a model already stands ends it.
    pub(super) fn place_models(
        &mut self,
        id: UnitId,
        starts: &[(Who, Point)],
        march: March,
    ) -> Played<T> {
        let screen = self.screen;
        let unit =
            screen.skirmish.unit(id).filter(|it| !it.is(State::Broken) && !it.is(State::Pinned));
        let Some((unit, first)) =
            unit.and_then(|unit| Some((unit, screen.figures(unit).next()?.base.centre)))
        else {
            return Ok(Outcome::nothing());
        };
        let placed = move |spot| match screen.figures(unit).any(|figure| figure.base.centre == spot)
        {
            true => Ok(None),
            false => screen
                .place_model(unit, starts, spot, march)
                .map(Some)
                .map_err(|it| Refusal::new(why(it))),
        };
        let ask =
            Ask::seat(unit.owner(), "place-model", format!("Place a model of {}", unit.name()))
                .help("The nearest model that could have got there takes the spot.")
                .rule("2E-1")
                .unit(id.0);
        let input = Input::spot(Area::new(screen.skirmish.battle.terms.table, Inches::ZERO), first)
            .and_then(placed);
        let preview = |party: Option<Party>| Preview {
            models: party.iter().flat_map(Party::bases).map(|base| base.centre).collect(),
            text: if party.is_some() {
                "A model can stand there."
            } else {
                "Drag to where a model should stand."
            }
            .into(),
        };
        let party = match self.table.ask(ask.with(input).previewed(preview)) {
            Ok(party) => party,
            Err(wait) => {
                let done = Ask::seat(unit.owner(), "placed", "They are all in place").prominent();
                self.table
                    .offer(done.with(Input::confirm("They are all in place")))
                    .ok_or(wait)
                    .map(|()| None)?
            }
        };
        if party.is_none() {
            return Ok(Outcome::nothing());
        }
        self.stand(party);
        // A unit whose middle stayed where it was has now moved all the same.
        let allowed = (march.allowance.hundredths() / 100) as u8;
        let moved = [
            kr::Fact::Moved { unit: id, pace: Pace::Walk, allowed, climb: 0, went: 1 },
            unit.becomes(State::Moved, Until::EndOfTurn),
        ];
        let moved = moved.into_iter().filter(|_| unit.inches_moved == 0);
        Ok(Outcome::nothing().and_all(moved).then(Step::PlaceModels(id, starts.to_vec(), march)))
    }
}

fn why(obstruction: Obstruction) -> &'static str {
    match obstruction {
        Obstruction::TooFar => "That is farther than any of its models could go.",
        Obstruction::Ground => "The way there is over worse ground than the unit moved for.",
        Obstruction::NoRoom => {
            "A model or impassable terrain is in the way, or an enemy is within 1\"."
        }
        Obstruction::Coherency => "That would leave a model more than 2\" from the rest.",
    }
}
