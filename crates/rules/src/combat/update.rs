//! What players say has become of a unit, besides its casualties.

use engine::{Ask, Choice, Fields, Input, Refusal, Table};

use super::{
    Change, Event, Fact, Intent, Spirit, Status, Step, Umpire, UnitId, Until, learn::Holder,
    unit::Footing,
};
use crate::{
    Outcome, Played,
    attack::{Ability, StatLine, Stats},
};

#[derive(Clone, Copy)]
enum Update {
    Numbers,
    Join,
    Board,
    GetOut,
    /// This character leaves it.
    Part(UnitId),
    Spirit(Spirit, Option<Until>),
    /// It leaves its Combat.
    Withdraw,
    Flee,
    Steady,
    Gone,
    Pin,
    /// It is no longer pinned, shaken or stunned.
    Recover(Status),
    /// A vehicle is shaken or stunned.
    Suffer(Status),
}

impl Umpire<'_> {
    pub(super) fn update<T: Table>(self, id: UnitId, table: &mut T) -> Played<T> {
        let state = self.state;
        let unit = state.unit(id);
        let ask = Ask::seat(unit.owner(), "change", format!("What has changed for {}?", unit.name));
        Ok(match table.ask(ask.with(Input::one(self.updates(id))))? {
            Update::Numbers => self.restate(id, table)?,
            Update::Join => Outcome::nothing().then(Step::Choose(unit.owner(), Intent::Host(id))),
            Update::Board => Outcome::nothing().then(Step::Choose(unit.owner(), Intent::Carry(id))),
            Update::GetOut => Outcome::nothing().and_all(self.get_out(id)),
            Update::Part(character) => Outcome::of(Fact::Attached(character, None))
                .and(Event::Parted { character, unit: id }),
            Update::Spirit(spirit, until) => {
                let (player, now) = (self.battle.name(unit.owner()), spirit.describe_change(until));
                let text = format!("{player} asks to count {} as {now}.", unit.name);
                if !table.agree(self.battle.others(unit.owner()), &text)? {
                    return Ok(Outcome::nothing());
                }
                Outcome::of(Fact::Spirit { groups: state.living(id).collect(), spirit, until })
                    .and(Event::SpiritAgreed(id, spirit, until))
            }
            Update::Withdraw => {
                let left = state
                    .combat_of(id)
                    .map(|combat| combat.id.change(Change::Left { unit: id, escaped: true }));
                Outcome::of(Event::Withdrew(id)).and_all(left).then(Step::CountDead)
            }
            Update::Flee => Outcome::of(Event::Fled(id))
                .and(Fact::Footing(id, Footing::FallingBack(self.turn()))),
            Update::Steady => {
                Outcome::of(Event::StoodFirm(id)).and(Fact::Footing(id, Footing::Steady))
            }
            Update::Pin => Outcome::nothing().and_all(self.pin(id)),
            Update::Suffer(status) => {
                Outcome::of(Event::Suffered(id, status)).and(self.impose(id, status))
            }
            Update::Recover(status) => {
                Outcome::of(Event::Recovered(id, status)).and_all(self.lift(id, status))
            }
            Update::Gone => {
                Outcome::of(Event::Gone(id)).and_all(self.destroy(id)).then(Step::CountDead)
            }
        })
    }

    fn updates(self, id: UnitId) -> Vec<(Update, Choice)> {
        let (state, combat) = (self.state, self.state.combat_of(id));
        let (unit, free) = (state.unit(id), combat.is_none());
        let between_rounds = combat.is_some_and(|combat| !combat.round.under_way);
        let steady = unit.condition.footing == Footing::Steady;
        let (pinned, aboard) =
            (self.is(id, Status::Pinned), state.units.transport_of(id).is_some());
        let may_be_pinned = self.nerve(id).is_some_and(|nerve| self.charts.can_be_pinned(nerve))
            && !self.is_falling_back(id);
        let pin = if self.charts.is_fourth() {
            "It is pinned"
        } else {
            "It goes to ground, or is pinned"
        };
        let vehicle = state.living(id).any(|group| state.group(group).stats.has(Ability::Vehicle));
        let [shaken, stunned] = [Status::Shaken, Status::Stunned].map(|status| self.is(id, status));
        let always = [
            (true, Update::Numbers, "numbers", "Its numbers or rules"),
            (self.is_free_character(id), Update::Join, "join", "It joins a unit"),
            (self.may_board(id), Update::Board, "board", "It boards a transport"),
            (aboard, Update::GetOut, "get-out", "It gets out of its transport"),
            (between_rounds, Update::Withdraw, "withdraw", "It leaves its Combat"),
            (free && steady, Update::Flee, "flee", "It is falling back"),
            (!steady, Update::Steady, "steady", "It is standing firm"),
            (free && may_be_pinned && !pinned, Update::Pin, "pin", pin),
            (pinned, Update::Recover(Status::Pinned), "not-pinned", "It is no longer pinned"),
            (vehicle && !shaken, Update::Suffer(Status::Shaken), "shaken", "It is shaken"),
            (vehicle && !stunned, Update::Suffer(Status::Stunned), "stunned", "It is stunned"),
            (shaken, Update::Recover(Status::Shaken), "not-shaken", "It is no longer shaken"),
            (stunned, Update::Recover(Status::Stunned), "not-stunned", "It is no longer stunned"),
            (free, Update::Gone, "gone", "It fled off the table"),
        ];
        let mut updates: Vec<_> = always
            .into_iter()
            .filter(|(open, ..)| *open)
            .map(|(_, update, id, label)| (update, Choice::new(id, label)))
            .collect();
        for other in state.party(id).filter(|other| *other != id && free && !aboard) {
            let label = format!("{} leaves it", state.unit(other).name);
            updates
                .push((Update::Part(other), Choice::new(format!("part-{}", other.0 + 1), label)));
        }
        let moved = self.is_brink() && self.nerve(id).is_some_and(|nerve| !nerve.is_fearless());
        for spirit in Spirit::ALL.into_iter().filter(|_| moved) {
            let (key, name) = (spirit.key(), spirit.name());
            let option = |until: Option<Until>, id: String, label: String| {
                (Update::Spirit(spirit, until), Choice::new(id, label).group("If everyone agrees"))
            };
            if state.living(id).any(|group| state.group(group).until(spirit).is_some()) {
                updates.push(option(None, format!("not-{key}"), format!("No longer {name}")));
                continue;
            }
            let ends = combat.map(|combat| (Until::CombatEnds(combat.id), key.to_owned()));
            let ends = ends.into_iter().chain([(Until::GameEnds, format!("{key}-for-good"))]);
            updates.extend(ends.map(|(until, id)| option(Some(until), id, spirit.describe(until))));
        }
        updates
    }

    /// Shows each stat line as text to be corrected.
    fn restate<T: Table>(self, id: UnitId, table: &mut T) -> Played<T> {
        let state = self.state;
        let field = |(key, holder): (String, Holder)| {
            let (name, was) = holder.name_and_stats(state);
            let text = Input::text(StatLine::LONGEST).suggest(self.line(was));
            let read = text.and_then(move |text| {
                Stats::read(self.charts.special_rules(), &text).map_err(Refusal::new)
            });
            read.field(key, name).map(move |stats| {
                let told = Event::Restated { unit: id, name: name.into(), stats: self.line(stats) };
                (stats != was).then(|| [holder.becomes(self.line(stats)), Fact::Happened(told)])
            })
        };
        let groups =
            (1..).zip(state.living(id)).map(|(n, it)| (format!("model-{n}"), Holder::Group(it)));
        let guns = (1..).zip(state.guns(id)).map(|(n, it)| (format!("gun-{n}"), Holder::Gun(it)));
        let text = format!("The stat lines of {}", state.unit(id).name);
        let ask = Ask::seat(self.owner(id), "stat-lines", text).help(
            "A model's S and AP are those that it strikes with. Rules are words, such as \
             FNP5+, fearless, eternal-warrior, unwieldy, two-weapons, shred or twin-linked.",
        );
        let changes =
            table.ask(ask.with(Fields::all(groups.chain(guns).map(field)).submit("Save")))?;
        Ok(Outcome::nothing().and_all(changes.into_iter().flatten().flatten()))
    }

    fn is_free_character(self, id: UnitId) -> bool {
        let state = self.state;
        let alone = state.party(id).eq([id])
            && state.combat_of(id).is_none()
            && state.units.transport_of(id).is_none();
        alone
            && state.models(id) == 1
            && state.living(id).all(|group| state.group(group).is_character())
    }

    pub(super) fn may_join(self, character: UnitId, unit: UnitId) -> bool {
        character != unit
            && self.is_free_character(character)
            && self.state.models(unit) > 0
            && self.state.combat_of(unit).is_none()
    }

    pub(super) fn join(self, character: UnitId, unit: UnitId) -> Outcome {
        if !self.may_join(character, unit) {
            return Outcome::nothing();
        }
        Outcome::of(Fact::Attached(character, Some(unit))).and(Event::Joined { character, unit })
    }
}
