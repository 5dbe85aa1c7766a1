//! Before deployment: who joins whom, who rides in what, and who waits in reserve (4E-5, 6E-10).

use dice::Seat;
use engine::{Ask, Choice, Fields, Input, Refusal, Table};

use super::{Fact, Seats, Step};
use crate::{
    Outcome, Played,
    attack::Ability,
    battle::{Place, Status, forces},
    combat::{self, Umpire, UnitId},
    words,
};

/// How an army starts the battle.
#[derive(Clone, Debug, Default)]
struct Dispositions {
    /// Each character with the unit that he joins.
    joins: Vec<(UnitId, UnitId)>,
    /// Each unit with its transport.
    rides: Vec<(UnitId, UnitId)>,
    /// The cards that wait in reserve. Whoever is with another card's unit goes with that.
    held: Vec<Place>,
}

impl Dispositions {
    /// The unit that stands on the table for one.
    fn outermost(&self, unit: UnitId) -> UnitId {
        let with = |pairs: &[(UnitId, UnitId)], unit| {
            pairs.iter().find(|it| it.0 == unit).map_or(unit, |it| it.1)
        };
        with(&self.rides, with(&self.joins, unit))
    }

    fn characters_of(&self, host: UnitId) -> impl Iterator<Item = UnitId> {
        self.joins.iter().filter(move |it| it.1 == host).map(|it| it.0)
    }
}

impl Umpire<'_> {
    pub(super) fn place_of(self, unit: UnitId) -> Place {
        self.state.unit(unit).origin.map_or(Place(self.owner(unit), 0), |it| it.place)
    }

    pub(super) fn is_a_lone_character(self, unit: UnitId) -> bool {
        let listed = &self.record(unit).listed;
        listed.models() == 1 && listed.has(Ability::Independent) && !listed.has(Ability::Vehicle)
    }

    /// 6E-2: a character may join any unit but a vehicle or one that is always a single model.
    pub(super) fn takes_characters(self, unit: UnitId) -> bool {
        let listed = &self.record(unit).listed;
        listed.models() > 1 && !listed.has(Ability::Vehicle)
    }

    /// 4E-5, 6E-10: whether a unit can't start on the table.
    fn must_wait(self, unit: UnitId, rides: &Dispositions) -> bool {
        let (listed, traits) = (&self.record(unit).listed, self.traits(unit));
        let is_plain_infantry = traits.stride.inches <= 6
            && !traits.stride.flies
            && !listed.has(Ability::Vehicle)
            && !listed.has(Ability::Monstrous);
        let is_held_back =
            self.staging().is_omega && !is_plain_infantry && !listed.has(Ability::Scouts);
        rides.outermost(unit) == unit && (traits.is_pod || traits.drops_early || is_held_back)
    }

    /// What is wrong with some dispositions.
    fn faults(self, seat: Seat, given: &Dispositions) -> Vec<String> {
        let mut faults = Vec::new();
        let name = |unit: UnitId| &self.state.unit(unit).name;
        for &(unit, transport) in &given.rides {
            let party = given.characters_of(unit).chain([unit]);
            let is_twice = given.rides.iter().any(|it| it.0 == unit && it.1 < transport);
            faults.extend(
                is_twice.then(|| format!("{} can ride in only one transport.", name(unit))),
            );
            let has_joined = given.joins.iter().any(|it| it.0 == unit);
            faults.extend(
                has_joined.then(|| format!("{} rides with the unit that he joins.", name(unit))),
            );
            faults.extend((!self.has_room(transport, party)).then(|| {
                format!("{} has no room for {} and all who join it.", name(transport), name(unit))
            }));
        }
        let free: Vec<_> = self.free_to_wait(seat, given).collect();
        let (held, most) =
            (free.iter().filter(|it| given.held.contains(it)).count(), free.len().div_ceil(2));
        let is_limited = !self.charts.is_fourth() && held > most;
        faults.extend(is_limited.then(|| {
            format!("Up to half the army may wait in reserve: {}.", words::count(most, "card"))
        }));
        faults
    }

    /// The cards that have a unit of their own on the table, and need not wait.
    fn free_to_wait(self, seat: Seat, given: &Dispositions) -> impl Iterator<Item = Place> {
        let units = move |place| self.army(seat).filter(move |it| self.place_of(*it) == place);
        let is_free = move |place: &Place| {
            units(*place).any(|it| given.outermost(it) == it)
                && !units(*place).any(|it| self.must_wait(it, given))
        };
        self.battle.forces.fielded(seat).map(|it| it.place).filter(is_free)
    }

    /// Units ride in their own transports, and the dearest of the rest in any others. A character
    /// joins the dearest unit that keeps his pace and has room. If every transport is full, the unit
    /// with the cheapest walks with him, since alone he would be shot down.
    fn usual_dispositions(self, seat: Seat) -> Dispositions {
        let mut usual = Dispositions::default();
        let mut units: Vec<_> = self.army(seat).collect();
        units.sort_by_key(|it| std::cmp::Reverse(self.traits(*it).points));
        let mut transports: Vec<_> =
            units.iter().copied().filter(|it| self.traits(*it).seats > 0).collect();
        transports.sort_by_key(|it| (!self.traits(*it).is_dedicated, *it));
        for transport in transports {
            let is_free = |unit: &UnitId| {
                usual.outermost(*unit) == *unit && self.may_start_in(*unit, transport)
            };
            let unit = units.iter().copied().filter(is_free).min_by_key(|it| {
                (self.is_a_lone_character(*it), self.traits(transport).is_dedicated.then_some(*it))
            });
            usual.rides.extend(unit.map(|unit| (unit, transport)));
        }
        for &character in units.iter().filter(|it| self.is_a_lone_character(**it)) {
            let pace = |unit: UnitId| self.traits(unit).stride.inches;
            // The transport that a unit would have to leave, to take him.
            let forgone = |host: UnitId| {
                let party = usual.characters_of(host).chain([host, character]);
                Some(usual.outermost(host)).filter(|it| *it != host && !self.has_room(*it, party))
            };
            let suits = |host: &UnitId| {
                usual.outermost(character) == character
                    && self.takes_characters(*host)
                    && pace(*host) <= pace(character)
                    && forgone(*host).is_none_or(|it| !self.traits(it).is_pod)
            };
            let rank = |host: &UnitId| {
                let waste = forgone(*host).map(|it| self.traits(it).points);
                (waste, pace(*host) != pace(character), usual.characters_of(*host).count() > 0)
            };
            let Some(host) = units.iter().copied().filter(suits).min_by_key(rank) else { continue };
            if forgone(host).is_some() {
                usual.rides.retain(|it| it.0 != host);
            }
            usual.joins.push((character, host));
        }
        usual
    }

    /// The same, with up to half of the cards in reserve: those whose every unit `waits`. That is
    /// told whether the unit could Deep Strike. In 4th edition no other may wait.
    fn with_reserves(
        self,
        seat: Seat,
        given: Dispositions,
        mut waits: impl FnMut(UnitId, bool) -> bool,
    ) -> Dispositions {
        let free = Vec::from_iter(self.free_to_wait(seat, &given));
        let is_held = |place: &Place| {
            self.army(seat).filter(|it| self.place_of(*it) == *place).all(|unit| {
                let drops = self.may_deep_strike(unit, given.characters_of(unit));
                given.outermost(unit) == unit
                    && (drops || !self.charts.is_fourth())
                    && waits(unit, drops)
            })
        };
        Dispositions {
            held: free.iter().copied().filter(is_held).take(free.len() / 2).collect(),
            ..given
        }
    }

    /// 4E-8, 6E-7: a dedicated transport starts with its own unit or none.
    fn may_start_in(self, unit: UnitId, transport: UnitId) -> bool {
        self.has_room(transport, [unit])
            && (!self.traits(transport).is_dedicated
                || self.place_of(unit) == self.place_of(transport))
    }

    fn dispose(self, seat: Seat, given: &Dispositions, may_wait: bool) -> Outcome {
        let waits = |unit: UnitId| {
            let outermost = given.outermost(unit);
            let mut card =
                self.army(seat).filter(|it| self.place_of(*it) == self.place_of(outermost));
            may_wait
                && (given.held.contains(&self.place_of(outermost))
                    || card.any(|it| self.must_wait(it, given)))
        };
        let status = |place: Place| match self
            .army(seat)
            .filter(|it| self.place_of(*it) == place)
            .all(waits)
        {
            true => Status::Reserve,
            false if self.battle.terms.hides_lists() => Status::Embarked,
            false => Status::Deployed,
        };
        let cards =
            self.battle.forces.fielded(seat).map(|it| (it.place, status(it.place))).collect();
        let due = self.army(seat).filter(|it| given.outermost(*it) == *it && !waits(*it));
        Outcome::of(forces::Fact::Deployed { seat, cards })
            .and_all(
                given.joins.iter().map(|&(unit, host)| combat::Fact::Attached(unit, Some(host))),
            )
            .and_all(
                given
                    .rides
                    .iter()
                    .map(|&(unit, transport)| combat::Fact::Carried(unit, Some(transport))),
            )
            .and_all(due.map(Fact::Due))
    }

    /// A whole army at a time, with its largest first. In 4th edition's missions the players take
    /// turns, slot by slot (4E-4).
    pub(super) fn line_up(self, seats: &[Seat]) -> Outcome {
        let (first, ranking) =
            (self.staging().alternating, &self.battle.terms.house.master_roster.ranking);
        let of_seat = |&seat: &Seat| {
            let mut units: Vec<_> = self.army(seat).filter(|it| self.record(*it).is_due).collect();
            let slot = |unit: UnitId| {
                ranking
                    .iter()
                    .position(|it| *it == self.traits(unit).slot)
                    .filter(|_| first.is_some())
            };
            units.sort_by_key(|it| (slot(*it), std::cmp::Reverse(self.traits(*it).base_mm)));
            units
                .into_iter()
                .enumerate()
                .map(move |(nth, unit)| (first.map(|first| (nth, seat != first)), unit))
        };
        let mut all: Vec<_> = seats.iter().flat_map(of_seat).collect();
        all.sort_by_key(|it| it.0);
        Outcome::nothing()
            .then_all(all.into_iter().map(|it| Step::SetDown(it.1)))
            .then(Step::Upkeep)
    }
}

impl<T: Table> Seats<'_, T> {
    pub(super) fn muster(&mut self, seat: Seat, may_wait: bool) -> Played<T> {
        let (umpire, usual) = (self.umpire, self.umpire.usual_dispositions(seat));
        if let Some((leader, view)) = self.leader(seat) {
            let given = umpire.with_reserves(seat, usual, |unit, drops| {
                may_wait && leader.waits(view, unit, drops)
            });
            return Ok(umpire.dispose(seat, &given, may_wait));
        }
        // Slow Deep Strikers are suggested.
        let usual = umpire.with_reserves(seat, usual, |unit, drops| {
            may_wait && drops && umpire.traits(unit).stride.inches <= 6
        });
        let (units, name) = (umpire.army(seat), |unit: UnitId| &umpire.state.unit(unit).name);
        let pick =
            |key: &str, of: UnitId, label: String, others: Vec<UnitId>, usual: Option<UnitId>| {
                let id = |unit: Option<UnitId>| {
                    unit.map_or("none".into(), |it| umpire.number(it).to_string())
                };
                let options =
                    others.iter().map(|it| (Some(*it), Choice::new(id(Some(*it)), name(*it))));
                let input =
                    Input::one([(None, Choice::new("none", "Nobody"))].into_iter().chain(options));
                (!others.is_empty()).then(|| {
                    input.suggest(id(usual)).field(format!("{key}-{}", umpire.number(of)), label)
                })
            };
        let joins = units.clone().filter(|it| umpire.is_a_lone_character(*it)).filter_map(|him| {
            let hosts = units.clone().filter(|it| umpire.takes_characters(*it)).collect();
            let field = pick(
                "joins",
                him,
                format!("{} joins", name(him)),
                hosts,
                usual.joins.iter().find(|it| it.0 == him).map(|it| it.1),
            )?;
            Some(field.map(move |host| Some((him, host?))))
        });
        let rides = units.clone().filter_map(|transport| {
            let riders = units.clone().filter(|it| umpire.may_start_in(*it, transport)).collect();
            let field = pick(
                "carries",
                transport,
                format!("{} carries", name(transport)),
                riders,
                usual.rides.iter().find(|it| it.1 == transport).map(|it| it.0),
            )?;
            Some(field.map(move |unit| Some((unit?, transport))))
        });
        // In 4th edition only those who Deep Strike may choose to wait.
        let may_choose =
            |place: &Place| may_wait && (!umpire.charts.is_fourth() || usual.held.contains(place));
        let held =
            umpire.battle.forces.fielded(seat).filter(|it| may_choose(&it.place)).map(|placed| {
                let field = Input::toggle(usual.held.contains(&placed.place))
                    .field(format!("waits-{}", placed.place), &placed.card.name);
                field.map(move |waits| waits.then_some(placed.place))
            });
        let form = Fields::all(joins)
            .and(Fields::all(rides))
            .and(Fields::all(held).under("Waits in reserve"))
            .and_then(move |((joins, rides), held)| {
                let [joins, rides] = [joins, rides].map(|it| it.into_iter().flatten().collect());
                let given =
                    Dispositions { joins, rides, held: held.into_iter().flatten().collect() };
                Refusal::if_any(umpire.faults(seat, &given)).map(|()| given)
            });
        let ask = Ask::seat(seat, "dispositions", "Who goes with whom?")
            .rule(if umpire.charts.is_fourth() { "4E-5" } else { "6E-10" });
        let given = form.fill_in(
            self,
            ask.private_if(umpire.battle.forces.has_secrets(seat), "Deploying"),
            "Deploy",
        )?;
        Ok(umpire.dispose(seat, &given, may_wait))
    }
}
