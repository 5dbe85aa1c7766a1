//! Putting cards on the table, and keeping track of them there.

use dice::{Purpose, Roll, Seat};
use engine::{Ask, Choice, Fields, Input, Refusal, Table};

use super::{Battle, Fate, Place, Placed, Status, forces::Fact};
use crate::{Edition, Outcome, Parts, Played, words};

const RESERVES: Purpose = Purpose::new("reserves", "Reserves").verdicts("arrives", "waits");
const RESERVES_AGAIN: Purpose =
    Purpose::new("reserves-again", "Reserves, rerolled").rule("6E-9").verdicts("arrives", "waits");

/// 6E-10. It is advice, since a list does not say which units must wait.
const HALF_IN_RESERVE: &str = "Up to half your units may be in reserve, rounding up. Leave out those that must be, and count a unit and its transport as one.";

impl Placed<'_> {
    /// The facts of its taking a status. Turning it face up is a separate fact, so that undo
    /// can tell that something was revealed.
    pub(crate) fn becomes(&self, status: Status) -> impl Iterator<Item = Fact> + use<> {
        self.opened_by(status).into_iter().chain([Fact::Marked { place: self.place, status }])
    }

    fn opened_by(&self, status: Status) -> Option<Fact> {
        (self.is_hidden() && !self.with(status).is_hidden()).then(|| Fact::Shown(vec![self.place]))
    }

    /// Where it goes when it comes on, unless its owner says otherwise.
    fn on_arrival(&self) -> Status {
        let hides = self.is_hidden() && self.card.transport_only().is_some();
        if hides { Status::Embarked } else { Status::Deployed }
    }

    /// Whether it has a closed transport, or has a secret to keep by riding in another card's.
    fn may_embark(&self) -> bool {
        let mut units = self.card.all_units().peekable();
        let walks = units.peek().is_none() || units.any(|unit| !unit.is_vehicle());
        self.card.transport_only().is_some()
            || self.status == Some(Status::Embarked)
            || (self.is_hidden() && walks)
    }

    /// Those of some statuses that it could have, as options.
    fn options(&self, statuses: &[Status]) -> Vec<(Status, Choice)> {
        let possible = statuses.iter().filter(|s| **s != Status::Embarked || self.may_embark());
        possible.map(|&status| (status, Choice::new(status.key(), status.name()))).collect()
    }

    /// A choice of statuses. Passengers are suggested to stay in.
    pub(crate) fn statuses<'a>(&self, statuses: &[Status]) -> Input<'a, Status> {
        let input = Input::one(self.options(statuses));
        let usual = self.status.unwrap_or_else(|| self.on_arrival());
        if statuses.contains(&usual) { input.suggest(usual.key()) } else { input }
    }

    /// A field for where it starts the battle, unless it can only be on the table.
    pub(crate) fn start<'a>(&self, reserves: bool) -> Fields<'a, Status> {
        if !reserves && !self.may_embark() {
            return Fields::known(Status::Deployed);
        }
        let statuses = &IN_BATTLE[..if reserves { 3 } else { 2 }];
        self.statuses(statuses).field(self.place.to_string(), &self.card.name)
    }
}

/// Every status that a card can have in battle.
pub(crate) const IN_BATTLE: [Status; 5] =
    [Status::Deployed, Status::Embarked, Status::Reserve, Status::Weakened, Status::Destroyed];

/// KR-11: how many cards a seat may keep in reserve, and that as a sentence.
pub(crate) fn most_in_reserve(battle: &Battle, seat: Seat) -> (usize, String) {
    let most = battle.forces.fielded(seat).count().div_ceil(2);
    (most, format!("Up to half the army may be in reserve: {}.", words::count(most, "card")))
}

pub(super) fn deploy<T: Table>(
    battle: &Battle,
    seats: &[Seat],
    reserves: bool,
    advice: &[String],
    table: &mut T,
) -> Played<T> {
    let secrecy = battle.terms.secrecy();
    let secrets = "Cards on the table open to your opponent. Reserves and passengers stay hidden.";
    let ask_of = |&seat: &Seat| {
        let (most, limit) = (reserves && battle.terms.edition == Edition::Kr)
            .then(|| most_in_reserve(battle, seat))
            .unzip();
        let ask = Ask::seat(seat, "deploy", "Deploy your army")
            .help_all(battle.field.zone_advice(battle, seat))
            .help_all(advice)
            .help_all(&limit)
            .help_all(
                (reserves && battle.terms.edition == Edition::Sixth).then_some(HALF_IN_RESERVE),
            )
            .help_all(secrecy.map(|_| secrets))
            .rule(secrecy.map(|secrecy| secrecy.opening_rule))
            .private_if(battle.forces.has_secrets(seat), "Deploying");
        let cards = battle.forces.fielded(seat);
        let fields = cards.map(|placed| placed.start(reserves).map(move |status| (placed, status)));
        let form = Fields::all(fields).submit("My army is deployed").and_then(move |cards| {
            let held = cards.iter().filter(|(_, status)| *status == Status::Reserve).count();
            Refusal::if_any(limit.iter().filter(|_| Some(held) > most)).map(|()| cards)
        });
        Ok((seat, table.ask(ask.with(form))?))
    };
    let answers: Vec<_> = seats.iter().map(ask_of).collect();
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
        if arrives(&placed, needs, may_reroll, table)? {
            outcome = outcome.and_all(placed.becomes(placed.on_arrival()));
        }
    }
    Ok(outcome)
}

/// Rolls for a card that is in reserve.
pub(crate) fn arrives<T: Table>(
    placed: &Placed<'_>,
    needs: u8,
    may_reroll: bool,
    table: &mut T,
) -> Result<bool, T::Wait> {
    let (name, seat) = (placed.public_name(), placed.place.0);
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
    Ok(arrives)
}

pub(super) fn mark<T: Table>(
    battle: &Battle,
    parts: &Parts,
    place: Place,
    table: &mut T,
) -> Played<T> {
    let Some(placed) = battle.forces.card(place) else { return Ok(Outcome::nothing()) };
    let no_reserves = !battle.conventions().reserves;
    let mut others = IN_BATTLE.to_vec();
    others.retain(|s| Some(*s) != placed.status && !(no_reserves && *s == Status::Reserve));
    let opens = "Anything but a reserve or a passenger opens the whole card to your opponent.";
    let ask = Ask::seat(
        place.0,
        format!("mark-{place}"),
        format!("How is {} faring?", placed.public_name()),
    )
    .help("Weakened is below half strength, immobilised, or a wounded character.")
    .help_all(placed.is_hidden().then_some(opens))
    .card(place)
    .private_if(placed.is_hidden(), "Marking a card");
    let one_unit = placed.unit_marks();
    let whole = placed.options(&others).into_iter().map(|(status, choice)| {
        let choice = if one_unit.is_empty() { choice } else { choice.group("The whole card") };
        (placed.becomes(status).collect(), choice)
    });
    let facts: Vec<_> = table.ask(ask.with(Input::one(whole.chain(one_unit.clone()))))?;
    let is_a_loss = |fact: &Fact| match fact {
        Fact::Marked { status, .. } => *status == Status::Destroyed,
        Fact::UnitsFared { fates, .. } => fates.contains(&Fate::Destroyed),
        _ => false,
    };
    let follows = facts
        .iter()
        .any(is_a_loss)
        .then(|| battle.terms.scenario.unit_lost(battle, parts, place.0));
    Ok(Outcome::nothing().and_all(facts).and_all(follows.into_iter().flatten()))
}
