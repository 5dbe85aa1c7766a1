//! Words each guess that was made about a unit, with what its other answers would change.

use std::collections::BTreeMap;

use army::{Change, Guess, Model, Points, Profile, Stat, Weapon};
use itertools::Itertools;

use super::{Doubt, Member, Squad};
use crate::listing::{
    armoury::sounds_like_gear,
    effects::dressed,
    kit::{Lot, add_weapon},
    library::Library,
    names::{covers, head},
};

/// A finished squad, and each member's model as it goes on the card.
pub(super) struct GuessWriter<'a> {
    pub(super) squad: &'a Squad,
    pub(super) models: &'a [Model],
}

impl GuessWriter<'_> {
    pub(super) fn guesses(&self, library: &Library<'_>) -> Vec<Guess> {
        let doubts = self.squad.doubts.iter().filter_map(|doubt| match *doubt {
            Doubt::ForAll(lot) => Some(self.about_number(lot, "One each", "Only one", 1)),
            Doubt::ForOne(lot, all) => Some(self.about_number(lot, "Only one", "One each", all)),
            Doubt::Wearers(lot) => self.about_wearers(lot),
            Doubt::Crew(origin) => self.models.get(origin).map(|crew| self.about_crew(crew)),
        });
        let lines = self.members().filter_map(|(member, model)| self.about_line(member, model));
        lines
            .chain((0..self.squad.kit.weapons.len()).filter_map(|lot| self.about_profile(lot)))
            .chain(doubts)
            .chain(self.about_spare_lines())
            .chain(self.about_changing_saves())
            .chain(self.about_unexplained_saves(library))
            .chain(self.about_unexplained_guns())
            .collect()
    }

    fn members(&self) -> impl Iterator<Item = (&Member, &Model)> {
        self.squad.members.iter().zip(self.models).filter(|(_, model)| model.count > 0)
    }

    fn unit(&self) -> String {
        self.squad.name.clone()
    }

    /// The name of the model that a lot is listed under, or nothing.
    fn carrier<T>(&self, lot: &Lot<T>) -> String {
        let carrier = lot.holder.and_then(|holder| self.models.get(holder));
        carrier.map(|model| model.name.clone()).unwrap_or_default()
    }

    fn set(&self, model: &Model, stat: Stat, value: &str) -> Change {
        Change::Stat { unit: self.unit(), model: model.name.clone(), stat, value: value.to_owned() }
    }

    fn about_line(&self, member: &Member, model: &Model) -> Option<Guess> {
        let from = Some(&model.guessed_from).filter(|from| !from.is_empty())?;
        let change =
            |stats| [Change::Stats { unit: self.unit(), model: model.name.clone(), stats }];
        let question = format!("Whose stat line does {} have? The list gives none.", model.name);
        let guess = member.other_lines.iter().fold(Guess::new(question, from), |guess, line| {
            guess.or(&line.name, change(self.squad.dressed(member, line).stats))
        });
        Some(guess.or("None of these", change(Profile::default())))
    }

    /// Asks about a stat line that is named for none of the models, whose troopers may be missing.
    fn about_spare_lines(&self) -> impl Iterator<Item = Guess> {
        let is_unused = |line: &&Model| {
            let is_like = |it: &Model| it.stats == line.stats || covers(&line.name, head(&it.name));
            !line.is_character() && !self.squad.members.iter().any(|member| is_like(&member.model))
        };
        self.squad.spare_lines.iter().filter(is_unused).map(|line| {
            let question = format!(
                "How many in {} are {}? The list gives the stat line, and no such model.",
                self.unit(),
                line.name
            );
            Guess::new(question, "None")
        })
    }

    fn about_crew(&self, crew: &Model) -> Guess {
        let question =
            format!("How many crew has each gun of {}? The list does not say.", self.unit());
        [2, 3].into_iter().fold(Guess::new(question, "1"), |guess, each: u16| {
            let (model, count) = (crew.name.clone(), crew.count.saturating_mul(each));
            guess.or(each.to_string(), [Change::Models { unit: self.unit(), model, count }])
        })
    }

    /// The change that leaves the unit with `instead` in place of the weapon at `at`.
    fn rearmed(&self, at: usize, instead: impl Iterator<Item = Weapon>) -> [Change; 1] {
        let own = &self.squad.kit.weapons[at].thing.profiles;
        let old: Vec<_> = own.iter().map(|weapon| weapon.name.clone()).collect();
        let is_namesake = |lot: usize| {
            let mut profiles = self.squad.kit.weapons[lot].thing.profiles.iter();
            lot != at
                && profiles.any(|it| old.iter().any(|name| name.eq_ignore_ascii_case(&it.name)))
        };
        let mut new = self.squad.weapons(self.models, is_namesake);
        new.retain(|weapon| old.iter().any(|name| name.eq_ignore_ascii_case(&weapon.name)));
        instead.for_each(|weapon| add_weapon(&mut new, weapon));
        [Change::Rearm { unit: self.unit(), old, new }]
    }

    /// Asks how many have a weapon that is listed once. The `other` answer makes them `count`.
    fn about_number(&self, at: usize, taken: &str, other: &str, count: u16) -> Guess {
        let lot = &self.squad.kit.weapons[at];
        let counted = |it: &Weapon| Weapon { count, carried_by: self.carrier(lot), ..it.clone() };
        let question =
            format!("How many in {} have {}? The list gives no number.", self.unit(), lot.name);
        Guess::new(question, taken)
            .or(other, self.rearmed(at, lot.thing.profiles.iter().map(counted)))
    }

    /// The guess that was made in reading a weapon's profile, if there was one.
    fn about_profile(&self, at: usize) -> Option<Guess> {
        let doubt = self.squad.kit.weapons[at].thing.doubt.clone()?;
        let (answer, other) = doubt.other;
        let held = self.squad.weapons(self.models, |lot| lot == at).into_iter();
        let instead =
            held.map(|it| Weapon { count: it.count, carried_by: it.carried_by, ..other.clone() });
        Some(doubt.guess.or(answer, self.rearmed(at, instead)))
    }

    /// Asks whether the right models were given what the list names no wearer for.
    fn about_wearers(&self, at: usize) -> Option<Guess> {
        let Self { squad, models } = *self;
        let lot = &squad.kit.worn[at];
        let pool = squad.pool(lot.holder);
        let changes = |wears: &dyn Fn(usize) -> bool| -> Vec<_> {
            let change = |member: &usize| {
                let Member { model: line, worn, .. } = &squad.members[*member];
                let worn =
                    worn.iter().filter(|lot| **lot != at).chain(wears(*member).then_some(&at));
                let stats = dressed(line, worn.map(|lot| &squad.kit.worn[*lot].thing)).stats;
                let model = &models[*member];
                [Stat::Sv, Stat::Inv].into_iter().filter_map(move |stat| {
                    let value = stats.text(stat);
                    (value != model.stats.text(stat))
                        .then(|| self.set(model, stat, value.unwrap_or("-")))
                })
            };
            pool.iter().unique_by(|it| &models[**it].name).flat_map(change).collect()
        };
        let wears_it = |member: &usize| squad.members[*member].worn.contains(&at);
        let wearers: Vec<_> = pool.iter().copied().filter(wears_it).collect();
        let taken = match squad.size(&wearers) {
            _ if wearers.len() == pool.len() => "All of them".to_owned(),
            size => format!("{size} × {}", squad.members[*wearers.first()?].model.name),
        };
        let leader = pool.iter().copied().find(|it| models[*it].is_character() && lot.count == 1);
        let others = [
            leader.map(|leader| (models[leader].name.clone(), changes(&|member| member == leader))),
            Some(("All of them".to_owned(), changes(&|_| true))),
            Some(("Nobody".to_owned(), changes(&|_| false))),
        ];
        let question = format!("Who in {} has {}? The list does not say.", self.unit(), lot.name);
        let others = others.into_iter().flatten().filter(|(_, changes)| !changes.is_empty());
        let guess =
            others.fold(Guess::new(question, taken), |guess, (answer, it)| guess.or(answer, it));
        Some(guess).filter(|guess| !guess.others.is_empty())
    }

    /// Asks which save to keep where wargear gives a better one against only some attacks.
    fn about_changing_saves(&self) -> impl Iterator<Item = Guess> {
        let mut wearers = BTreeMap::<_, Vec<_>>::new();
        for (member, model) in self.members() {
            let worn = member.worn.iter().map(|lot| &self.squad.kit.worn[*lot]);
            let always = model.stats.number(Stat::Inv).value();
            let best = worn.filter_map(|lot| Some((lot.thing.at_times?, &lot.name))).min();
            if let Some((roll, name)) = best.filter(|(roll, _)| always.is_none_or(|it| *roll < it))
            {
                let changes = wearers.entry((name, roll, always)).or_default();
                let change = self.set(model, Stat::Inv, &format!("{roll}+"));
                changes.extend(Some(change).filter(|change| !changes.contains(change)));
            }
        }
        wearers.into_iter().map(|((name, roll, always), changes)| {
            let question = format!(
                "Which invulnerable save is rolled for {name} in {}? It gives {roll}+ only against \
                 some attacks.",
                self.unit()
            );
            let taken = always.map_or("None".to_owned(), |roll| format!("{roll}+"));
            Guess::new(question, taken).or(format!("{roll}+"), changes)
        })
    }

    /// Asks about wargear with no wording, for which another model's line shows a better save.
    fn about_unexplained_saves(&self, library: &Library<'_>) -> impl Iterator<Item = Guess> {
        self.squad.kit.unexplained.iter().filter_map(|lot| {
            let (model, line) = (self.models.get(lot.holder?)?, library.line_with(&lot.name)?);
            let [own, other] = [model, line].map(|it| it.stats.number(Stat::Sv).value());
            let (own, other) = own.zip(other).filter(|(own, other)| other < own)?;
            let question = format!(
                "What is the save of {}? The list does not say what {} does, and gives {} {other}+.",
                model.name, lot.name, line.name
            );
            let better = format!("{other}+");
            let change = self.set(model, Stat::Sv, &better);
            Some(Guess::new(question, format!("{own}+")).or(better, [change]))
        })
    }

    /// Asks whether something that an unarmed unit has is a weapon.
    fn about_unexplained_guns(&self) -> impl Iterator<Item = Guess> {
        let kit = &self.squad.kit;
        let has_lines = self.members().any(|(member, _)| !member.model.stats.is_empty());
        let is_machine = self.members().any(|(_, it)| it.stats.number(Stat::Ld).value().is_none());
        let is_unarmed = has_lines && kit.weapons.is_empty();
        let candidates = kit.unexplained.iter().filter(move |lot| {
            is_unarmed && (is_machine || lot.cost > Points::ZERO) && !sounds_like_gear(&lot.name)
        });
        candidates.map(|lot| {
            let (name, carried_by) = (lot.name.clone(), self.carrier(lot));
            let weapon = Weapon { name, count: lot.count, carried_by, ..Weapon::default() };
            let question = format!(
                "Is {} a weapon? The list gives it no profile, and {} has no other.",
                lot.name,
                self.unit()
            );
            let change = Change::Rearm { unit: self.unit(), old: Vec::new(), new: vec![weapon] };
            Guess::new(question, "No").or("Yes", [change])
        })
    }
}
