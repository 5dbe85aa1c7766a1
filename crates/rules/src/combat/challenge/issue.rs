//! Issuing, refusing and taking over a challenge (6E-6, CH-4, CH-5, CH-21).

use dice::{Purpose, Roll};
use engine::{Ask, Choice, Input, Table};

use super::Matter;
use crate::{
    Outcome, Played,
    attack::{Check, Contest, Side},
    combat::{Champions, Change, Combat, Event, GroupId, Spirit, Umpire, Until, event::Subject},
};

impl Umpire<'_> {
    /// An option for each character: `verb-1`, `verb-2` and so on.
    fn each<A>(
        self,
        characters: &[GroupId],
        id: &str,
        verb: &str,
        value: impl Fn(GroupId) -> A,
    ) -> Vec<(A, Choice)> {
        let option = |(n, &character): (u16, &GroupId)| {
            let name = &self.state.group(character).name;
            let unit = &self.state.unit(self.state.host(character)).name;
            let choice = Choice::new(format!("{id}-{n}"), format!("{name} {verb}"));
            (value(character), if name.starts_with(unit) { choice } else { choice.detail(unit) })
        };
        (1..).zip(characters).map(option).collect()
    }

    pub(super) fn issue<T: Table>(self, combat: &Combat, side: Side, table: &mut T) -> Played<T> {
        let (own, enemy) = (self.characters(combat, side), self.characters(combat, side.other()));
        let (Some(&first), false) = (own.first(), enemy.is_empty()) else {
            return Ok(Outcome::nothing());
        };
        let mut options = self.each(&own, "challenge", "challenges", Some);
        options.push((None, Choice::new("no", "No challenge")));
        let ask = Ask::seat(self.seat_of(first), "challenge", "Issue a challenge?")
            .help_all(self.is_brink().then_some("It can be done only now, as the Combat begins."))
            .rule(self.cite("CH-4"));
        Ok(match table.ask(ask.with(Input::one(options)))? {
            Some(challenger) => Outcome::of(Event::Challenged(challenger))
                .then(combat.matter(Matter::Answer(side.other(), challenger))),
            None => Outcome::nothing().then_all(
                (side == self.first_to_challenge(combat))
                    .then(|| combat.matter(Matter::Issue(side.other()))),
            ),
        })
    }

    pub(super) fn answer<T: Table>(
        self,
        combat: &Combat,
        side: Side,
        challenger: GroupId,
        table: &mut T,
    ) -> Played<T> {
        let own = self.characters(combat, side);
        let (Some(&first), true) = (own.first(), self.state.group(challenger).is_alive()) else {
            return Ok(Outcome::nothing());
        };
        let pair = |character| {
            if side == Side::Attackers { [character, challenger] } else { [challenger, character] }
        };
        let mut may_refuse = own.clone();
        may_refuse.retain(|character| self.state.models(self.state.host(*character)) > 1);
        let refusal = |him: &GroupId| ((*him, false), Choice::new("refuse-1", "Refuse"));
        let (refusals, price) = match self.is_brink() {
            true => (
                self.each(&may_refuse, "refuse", "refuses", |him| (him, false)),
                "Refusing takes a Morale check at half his Leadership. If he fails it, \
                 he and his unit are Demoralized.",
            ),
            false => (
                may_refuse.iter().take(1).map(refusal).collect(),
                "If you refuse, the challenger names one of your characters, who makes no \
                 attacks and lends no Leadership in this round.",
            ),
        };
        let options = [self.each(&own, "accept", "accepts", |him| (him, true)), refusals].concat();
        let (character, accepts) = match options[..] {
            [(only, _)] => only,
            _ => {
                let text = format!("{} challenges you", self.name_of(challenger));
                let ask = Ask::seat(self.seat_of(first), "answer-challenge", text)
                    .help(price)
                    .rule(self.cite("CH-5"));
                let answers =
                    options.iter().map(|((him, accepts), it)| (&*it.label, pair(*him), *accepts));
                let advice = || self.advise_answer(combat, side, answers.clone());
                table.ask(ask.with(Input::one(options.clone())).advised(advice))?
            }
        };
        if !accepts {
            let next = if self.is_brink() {
                Matter::Refusal(character)
            } else {
                Matter::SitOut(side, challenger)
            };
            return Ok(Outcome::of(Event::Refused(character)).then(combat.matter(next)));
        }
        let champions =
            Champions { contest: self.method().unwrap_or_default().contest(), of: pair(character) };
        Ok(Outcome::of(combat.id.change(Change::Champions(Some(champions))))
            .and(Event::Accepted { character, had_to: options.len() == 1 })
            .then_all(self.is_brink().then(|| combat.matter(Matter::Duel))))
    }

    /// 6E-6: the challenger's player names one of those who could have accepted.
    pub(super) fn sit_out<T: Table>(
        self,
        combat: &Combat,
        side: Side,
        challenger: GroupId,
        table: &mut T,
    ) -> Played<T> {
        let character = match self.characters(combat, side)[..] {
            [] => return Ok(Outcome::nothing()),
            [only] => only,
            ref several => {
                let ask =
                    Ask::seat(self.seat_of(challenger), "sit-out", "Who sits out this round?")
                        .help("He makes no attacks, and lends no Leadership.")
                        .rule("6E-6");
                let options = self.each(several, "sit-out", "sits out", |him| him);
                table.ask(ask.with(Input::one(options)))?
            }
        };
        Ok(Outcome::of(combat.id.change(Change::Refused(character))).and(Event::SitsOut(character)))
    }

    /// A character checks at half his Leadership. If he fails, he is Demoralized, and if he had
    /// `refused`, his unit is too.
    pub(super) fn check_at_half<T: Table>(
        self,
        combat: &Combat,
        character: GroupId,
        refused: bool,
        table: &mut T,
    ) -> Played<T> {
        let (group, unit) = (self.state.group(character), self.state.host(character));
        let Some(nerve) = self.nerve(unit).filter(|_| group.is_alive()) else {
            return Ok(Outcome::nothing());
        };
        let (rule, until) = (if refused { "CH-5" } else { "CH-21" }, Until::CombatEnds(combat.id));
        table.about(0, || format!("{} on half Leadership", group.name));
        let his_own = nerve.on_his_own(self.charts.nerve_of(&self.rank(character).stats));
        if self.charts.holds(table, self.seat_of(character), his_own, Check::Half)? {
            let fearless = nerve.is_fearless();
            return Ok(Outcome::of(Event::KeptFace { character, fearless, refused }));
        }
        let who = if refused { Subject::Unit(unit) } else { Subject::Character(character) };
        Ok(Outcome::nothing().and_all(self.give_spirit(who, Spirit::Demoralized, until, rule)))
    }

    /// 6E-6: in his own turn, and once in a Combat.
    pub(super) fn intervene<T: Table>(self, combat: &Combat, table: &mut T) -> Played<T> {
        let Some((side, champions)) = self.active_side(combat).zip(combat.champions) else {
            return Ok(Outcome::nothing());
        };
        let champion = champions.of[side];
        let mut others = self.characters(combat, side);
        others.retain(|character| *character != champion);
        if others.is_empty()
            || combat.intervened[side]
            || champions.contest == Contest::LastStand(side.other())
        {
            return Ok(Outcome::nothing());
        }
        let name = &self.state.group(champion).name;
        let mut options = vec![(None, Choice::new("no", format!("{name} fights on")))];
        options.extend(self.each(&others, "step-in", "steps in", Some));
        let ask = Ask::seat(self.seat_of(champion), "intervene", "Make a Glorious Intervention?")
            .help("It takes an Initiative test, and can be tried once.")
            .help_all(
                self.is_brink()
                    .then(|| format!("{name} then checks at half Leadership, or is Demoralized.")),
            )
            .rule(self.cite("CH-21"));
        let newcomer = table.ask(ask.with(Input::one(options)))?;
        Ok(Outcome::nothing()
            .then_all(newcomer.map(|newcomer| combat.matter(Matter::StepIn(side, newcomer)))))
    }

    pub(super) fn step_in<T: Table>(
        self,
        combat: &Combat,
        side: Side,
        newcomer: GroupId,
        table: &mut T,
    ) -> Played<T> {
        const TEST: Purpose = Purpose::new("initiative-test", "Initiative test").rule("6E-6");
        let group = self.state.group(newcomer);
        let Some(mut champions) = combat.champions.filter(|_| group.is_alive()) else {
            return Ok(Outcome::nothing());
        };
        let tried = Outcome::of(combat.id.change(Change::Intervened(side)));
        table.about(0, || group.name.clone());
        let needs = self.charts.nerve_of(&self.rank(newcomer).stats).initiative.min(5);
        if !table.roll(Roll::d6(&TEST, self.seat_of(newcomer)).at_most(needs))?.passed() {
            return Ok(tried.and(Event::TooSlow(newcomer)));
        }
        let replaced = std::mem::replace(&mut champions.of[side], newcomer);
        Ok(tried
            .and(combat.id.change(Change::Champions(Some(champions))))
            .and(Event::SteppedIn { newcomer, replaced })
            .then_all(self.is_brink().then(|| combat.matter(Matter::Replaced(replaced)))))
    }
}
