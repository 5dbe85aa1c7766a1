//! The Duel, the Dog Pile, and what Champions score (CH-14 to CH-20).

use engine::{Ask, Choice, Input, Table};

use super::Matter;
use crate::{
    Outcome, Played,
    attack::{Contest, Side},
    battle::score::{self, Award, Reason, Vp},
    combat::{Champions, Change, Combat, Event, GroupId, Spirit, Umpire, Until, event::Subject},
};

impl Umpire<'_> {
    /// Both are asked at once, and one refusal settles it.
    pub(super) fn agree_duel<T: Table>(self, combat: &Combat, table: &mut T) -> Played<T> {
        let Some(champions) = combat.champions else { return Ok(Outcome::nothing()) };
        let stake = self.battle.terms.house.challenges.duel_vp;
        let votes = Side::BOTH.map(|side| {
            let ask = Ask::seat(self.seat_of(champions.of[side]), "duel", "Make it a Duel?")
                .help(format!(
                    "If you both agree, only the Champions fight, to the death. The winner \
                     scores {stake} VP, and the loser's unit falls back."
                ))
                .rule("CH-14");
            let input = Input::one([
                (false, Choice::new("no", "An ordinary Challenge")),
                (true, Choice::new("yes", "A Duel")),
            ]);
            table.ask(ask.with(input).advised(|| self.advise_duel(combat, side, champions.of)))
        });
        if votes.iter().any(|vote| matches!(vote, Ok(false))) {
            return Ok(Outcome::nothing());
        }
        votes.into_iter().try_for_each(|vote| vote.map(drop))?;
        let duel = Champions { contest: Contest::Duel, ..champions };
        Ok(Outcome::of(combat.id.change(Change::Champions(Some(duel)))).and(Event::DuelAgreed))
    }

    fn has_onlookers(self, champion: GroupId) -> bool {
        self.state.models(self.state.host(champion)) > 1
    }

    /// The player whose turn it is declares first.
    pub(super) fn dog_pile<T: Table>(self, combat: &Combat, table: &mut T) -> Played<T> {
        let late = combat.rounds >= self.battle.terms.house.challenges.dog_pile_round.get().into();
        let Some(champions) =
            combat.champions.filter(|champions| late && champions.contest == Contest::Duel)
        else {
            return Ok(Outcome::nothing());
        };
        let first = self.active_side(combat).unwrap_or(Side::Attackers);
        let has_onlookers = |side: &Side| self.has_onlookers(champions.of[*side]);
        for side in [first, first.other()].into_iter().filter(has_onlookers) {
            let (champion, unit) = (champions.of[side], self.state.host(champions.of[side]));
            let fearless = self.nerve(unit).is_some_and(|nerve| nerve.is_fearless());
            let price = if fearless {
                "Being Fearless, they would not be Demoralized."
            } else {
                "He and they would be Demoralized for the rest of the game."
            };
            let name = &self.state.group(champion).name;
            let ask = Ask::seat(self.seat_of(champion), "dog-pile", "Dog Pile?")
                .help(format!("The onlookers may rush in to save {name}. {price}"))
                .rule("CH-18");
            let input = Input::one([
                (false, Choice::new("no", "Let them duel")),
                (true, Choice::new("yes", "Dog Pile")),
            ]);
            let advice = || self.advise_dog_pile(combat, side, champions.of);
            if table.ask(ask.with(input).advised(advice))? {
                let who = Subject::Unit(unit);
                return Ok(Outcome::of(Event::DogPile(unit))
                    .and_all(self.give_spirit(who, Spirit::Demoralized, Until::GameEnds, "CH-18"))
                    .then(combat.matter(Matter::Counter(side.other()))));
            }
        }
        Ok(Outcome::nothing())
    }

    /// A Champion with no onlookers stands alone, unasked.
    pub(super) fn counter<T: Table>(self, combat: &Combat, side: Side, table: &mut T) -> Played<T> {
        let Some(champions) = combat.champions else { return Ok(Outcome::nothing()) };
        let (hero, stake) = (champions.of[side], self.battle.terms.house.challenges.last_stand_vp);
        let join = Choice::new("join", "My onlookers rush in too")
            .detail("An ordinary combat, at no penalty and for no VP.");
        let alone = Choice::new("alone", format!("{} stands alone", self.state.group(hero).name))
            .detail(format!("{stake} VP if the enemy is destroyed or flees."));
        let ask = Ask::seat(self.seat_of(hero), "answer-dog-pile", "They have piled in. What now?")
            .rule("CH-19");
        let question = ask
            .with(Input::one([(true, join), (false, alone)]))
            .advised(|| self.advise_counter(combat, side, champions.of));
        if self.has_onlookers(hero) && table.ask(question)? {
            return Ok(Outcome::of(combat.id.change(Change::Champions(None)))
                .and(Event::RushedIn(self.state.host(hero))));
        }
        let who = Subject::Character(hero);
        let stand = Champions { contest: Contest::LastStand(side), ..champions };
        Ok(Outcome::of(combat.id.change(Change::Champions(Some(stand))))
            .and(Event::StandsAlone(hero))
            .and_all(self.give_spirit(who, Spirit::Inspired, Until::GameEnds, "CH-20")))
    }

    pub(crate) fn true_champion(self, champion: GroupId, contest: Contest) -> score::Fact {
        let house = &self.battle.terms.house.challenges;
        let (vp, deed, rule) = match contest {
            Contest::LastStand(_) => {
                (house.last_stand_vp, Reason::LastStand as fn(_) -> _, "CH-20")
            }
            Contest::Duel | Contest::Challenge | Contest::Rulebook => {
                (house.duel_vp, Reason::Duel as _, "CH-17")
            }
        };
        let reason = deed(self.state.group(champion).name.clone());
        let vp = Vp::whole(vp.get().into());
        score::Fact::Awarded(Award::new(self.seat_of(champion), vp, reason, rule))
    }

    /// 6E-9: what Warlords with the trait score for this round. With no list to say who the Warlord
    /// is, his player is asked.
    pub(crate) fn legendary_fighters<T: Table>(
        self,
        combat: &Combat,
        table: &mut T,
    ) -> Result<Vec<score::Fact>, T::Wait> {
        let mut facts = Vec::new();
        let is_single_combat = |it: &Champions| !matches!(it.contest, Contest::LastStand(_));
        let Some(champions) = combat.champions.filter(is_single_combat) else { return Ok(facts) };
        for side in Side::BOTH {
            let (killer, victim) =
                (champions.of[side], self.state.group(champions.of[side.other()]));
            let seat = self.seat_of(killer);
            if victim.is_alive()
                || !self.sixth.of_warlord(self.battle, seat).has(effects::Ability::ScoresChallenges)
            {
                continue;
            }
            let text = format!("Is {} your Warlord?", self.state.group(killer).name);
            let ask = Ask::seat(seat, "is-warlord", text).rule("6E-9");
            let is_warlord = match self.sixth.warlord(seat) {
                Some(_) => self.warlord(seat) == Some(killer),
                None => table.ask(ask.with(Input::either("Yes", "No").suggest("no")))?,
            };
            let vp = Vp::whole(self.battle.terms.house.sixth.legendary_fighter_vp.get().into());
            let award = Award::new(seat, vp, Reason::Slew(victim.name.clone()), "6E-9");
            facts.extend(is_warlord.then_some(score::Fact::Awarded(award)));
        }
        Ok(facts)
    }
}
