//! Putting cards on the table, and keeping track of them there.

use dice::{Purpose, Roll, Seat};
use engine::{Ask, Choice, Fields, Input, Table};

use super::{Battle, Face, Place, Placed, Status, forces::Fact};
use crate::{Module, Outcome, Played, words};

const RESERVES: Purpose = Purpose::new("reserves", "Reserves").verdicts("arrives", "waits");
const RESERVES_AGAIN: Purpose =
    Purpose::new("reserves-again", "Reserves, rerolled").rule("6E-9").verdicts("arrives", "waits");

impl Placed<'_> {
    /// The facts of its taking a status. Turning it face up is a fact apart, for undo to see.
    pub(crate) fn becomes(&self, status: Status) -> impl Iterator<Item = Fact> + use<> {
        self.opened_by(status).into_iter().chain([Fact::Marked { place: self.place, status }])
    }

    fn opened_by(&self, status: Status) -> Option<Fact> {
        (status.shows() == Face::Front && self.face != Face::Front)
            .then(|| Fact::Shown(vec![self.place]))
    }

    /// Where it goes when it comes on, unless its owner says otherwise.
    pub(crate) fn on_arrival(&self) -> Status {
        let hides = self.face != Face::Front && self.card.transport_only().is_some();
        if hides { Status::Embarked } else { Status::Deployed }
    }

    /// Those of some statuses that it could have, as options.
    pub(crate) fn statuses<'a>(&self, statuses: &[Status]) -> Input<'a, Status> {
        let possible =
            |s: &&Status| **s != Status::Embarked || self.card.transport_only().is_some();
        let input = Input::one(statuses.iter().filter(possible).map(|status| {
            (*status, Choice::new(format!("{status:?}").to_lowercase(), status.label()))
        }));
        match self.status.filter(|status| statuses.contains(status)) {
            Some(status) => input.suggest(format!("{status:?}").to_lowercase()),
            None => input,
        }
    }
}

/// Every status that a card can have in battle.
pub(crate) const IN_BATTLE: [Status; 5] =
    [Status::Deployed, Status::Embarked, Status::Reserve, Status::Weakened, Status::Destroyed];

pub(super) fn deploy<T: Table>(
    battle: &Battle,
    seats: &[Seat],
    reserves: bool,
    advice: &[String],
    table: &mut T,
) -> Played<T> {
    let statuses = &IN_BATTLE[..if reserves { 3 } else { 2 }];
    let answers: Vec<_> = seats
        .iter()
        .map(|&seat| {
            let mut ask = Ask::seat(seat, "deploy", "Deploy your army")
                .help_all(battle.field.zone_advice(battle, seat))
                .help_all(advice)
                .private_if(battle.forces.has_secrets(seat), "Deploying");
            if battle.terms.has(Module::MasterRoster) {
                ask = ask.help("Cards on the table open to your opponent. Reserves and passengers stay hidden.");
                ask = ask.rule("MR-19");
            }
            let cards = battle.forces.fielded(seat).map(|placed| {
                if !reserves && placed.card.transport_only().is_none() {
                    return Fields::known((placed, Status::Deployed));
                }
                let field = placed.statuses(statuses).field(placed.place.to_string(), &placed.card.name);
                field.map(move |status| (placed, status))
            });
            Ok((seat, table.ask(ask.with(Fields::all(cards).submit("My army is deployed")))?))
        })
        .collect();
    answers.into_iter().try_fold(Outcome::nothing(), |outcome, answer| {
        let (seat, cards) = answer?;
        let opened = cards.iter().filter_map(|(placed, status)| placed.opened_by(*status));
        let statuses = cards.iter().map(|(placed, status)| (placed.place, *status)).collect();
        Ok(outcome.and_all(opened).and(Fact::Deployed { seat, cards: statuses }))
    })
}

pub(super) fn reserves<T: Table>(
    battle: &Battle,
    seat: Seat,
    needs: u8,
    may_reroll: bool,
    table: &mut T,
) -> Played<T> {
    let mut outcome = Outcome::nothing();
    for placed in
        battle.forces.fielded(seat).filter(|placed| placed.status == Some(Status::Reserve))
    {
        let name = placed.public_name();
        table.about(placed.place.1.into(), || name.clone());
        let mut arrives = table.roll(Roll::d6(&RESERVES, seat).at_least(needs))?.passed();
        if may_reroll && (2..=6).contains(&needs) {
            let text = format!("{name} {}. Reroll?", if arrives { "arrives" } else { "waits" });
            let ask = Ask::seat(seat, "reroll-reserves", text).rule("6E-9");
            if table.ask(
                ask.with(Input::one([words::named(false, "Keep"), words::named(true, "Reroll")])),
            )? {
                arrives = table.roll(Roll::d6(&RESERVES_AGAIN, seat).at_least(needs))?.passed();
            }
        }
        if arrives {
            outcome = outcome.and_all(placed.becomes(placed.on_arrival()));
        }
    }
    Ok(outcome)
}

pub(super) fn mark<T: Table>(battle: &Battle, place: Place, table: &mut T) -> Played<T> {
    let Some(placed) = battle.forces.card(place) else { return Ok(Outcome::nothing()) };
    let others: Vec<_> =
        IN_BATTLE.into_iter().filter(|status| Some(*status) != placed.status).collect();
    let ask = Ask::seat(
        place.0,
        format!("mark-{place}"),
        format!("How is {} faring?", placed.public_name()),
    )
    .help("Weakened is below half strength, immobilised, or a wounded character.")
    .card(place)
    .private_if(placed.face == Face::Back, "Marking a card");
    let status = table.ask(ask.with(placed.statuses(&others)))?;
    Ok(Outcome::nothing().and_all(placed.becomes(status)))
}
