//! Makes one unit of 3rd to 7th edition out of its miniatures and its kit.

mod crew;
mod dealing;
mod guesses;
mod wearing;

use std::collections::BTreeMap;

use army::{Guess, Model, Stat, Unit, Weapon};
pub(super) use crew::crew_skill;
use guesses::GuessWriter;
use itertools::Itertools;

use super::{
    effects::dressed,
    kit::{Kit, likeness},
    library::Library,
};

/// A unit in the making.
#[derive(Default)]
pub(super) struct Squad {
    pub(super) name: String,
    pub(super) members: Vec<Member>,
    pub(super) kit: Kit,
    /// The stat lines in it that no miniature took.
    pub(super) spare_lines: Vec<Model>,
    /// The weapons that the list gives to nobody in particular.
    loose: Vec<Held>,
    doubts: Vec<Doubt>,
}

/// The models of one selection.
#[derive(Clone, Default)]
pub(super) struct Member {
    pub(super) model: Model,
    /// Whether they take the place of ordinary troopers.
    pub(super) is_promoted: bool,
    /// Whether the Independent Character rule is their own.
    pub(super) is_independent: bool,
    /// The member that the kit knows them as, which differs once a member is split.
    origin: usize,
    weapons: Vec<Held>,
    /// Places in [`Kit::worn`].
    worn: Vec<usize>,
    /// The lines that they might have in place of one that was guessed.
    other_lines: Vec<Model>,
}

/// So many of the weapon at a place in [`Kit::weapons`].
#[derive(Clone, Copy)]
struct Held {
    lot: usize,
    count: u16,
}

/// A guess, whose other answers are written out once the models have their final names.
enum Doubt {
    /// The weapon at this place in the kit went to all who might have it.
    ForAll(usize),
    /// It went to one of these many.
    ForOne(usize, u16),
    /// What is worn at this place in the kit went to some of the troopers.
    Wearers(usize),
    /// The member with this origin was added as crew, one to a gun.
    Crew(usize),
}

impl Member {
    pub(super) fn new(model: Model) -> Self {
        Self { model, ..Self::default() }
    }

    /// Takes `count` of its models away, with their share of its weapons.
    fn split_off(&mut self, count: u16) -> Self {
        let all = u32::from(self.model.count.max(1));
        let mut taken = self.clone();
        taken.model.count = count;
        self.model.count = self.model.count.saturating_sub(count);
        for (kept, moved) in self.weapons.iter_mut().zip(&mut taken.weapons) {
            let share = u32::from(kept.count) * u32::from(count) / all;
            moved.count = u16::try_from(share).unwrap_or(u16::MAX).min(kept.count);
            kept.count -= moved.count;
        }
        taken
    }
}

impl Squad {
    /// The most lines that are offered in place of one that was guessed.
    const OTHER_LINES: usize = 3;

    pub(super) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// The unit, and what was guessed about it.
    pub(super) fn into_unit(mut self, library: &Library<'_>, slot: &str) -> (Unit, Vec<Guess>) {
        self.guess_lines(library, slot);
        let crewed = self.add_crew_or_guns();
        self.members.iter_mut().enumerate().for_each(|(at, member)| member.origin = at);
        self.deal_weapons();
        self.man_guns();
        self.hand_out_worn();

        let models = self.final_models();
        let mut unit = Unit { name: self.name.clone(), ..Unit::default() };
        for model in models.iter().filter(|model| model.count > 0) {
            match unit.models.iter_mut().find(|known| known.name == model.name) {
                Some(known) => known.count = known.count.saturating_add(model.count),
                None => unit.models.push(model.clone()),
            }
        }
        unit.weapons = self.weapons(&models, |_| true);
        self.kit.describe(&mut unit);
        let is_in_use =
            |name: &str| crewed.as_ref().is_some_and(|line| name == format!("{line} (stat line)"));
        unit.rules.retain(|rule| !is_in_use(&rule.name));
        (unit, GuessWriter { squad: &self, models: &models }.guesses(library))
    }

    /// Gives each model that has no stat line the nearest in the list.
    fn guess_lines(&mut self, library: &Library<'_>, slot: &str) {
        let models = self.members.iter().map(|member| &member.model);
        let fellow = models.filter(|it| !it.stats.is_empty()).max_by_key(|it| it.count).cloned();
        let mut nearest = BTreeMap::new();
        for member in self.members.iter_mut().filter(|member| member.model.stats.is_empty()) {
            let lines = nearest
                .entry(member.model.name.clone())
                .or_insert_with(|| library.nearest(&member.model, fellow.as_ref(), slot));
            let Some((line, others)) = lines.split_first() else { continue };
            let model = &mut member.model;
            (model.stats, model.guessed_from) = (line.stats.clone(), line.name.clone());
            model.kind = match model.count > 1 || fellow.is_some() {
                true => without_rank(line),
                false => line.kind.clone(),
            };
            let is_alike = |other: &&&Model| {
                other.stats.text(Stat::T).is_some() == line.stats.text(Stat::T).is_some()
            };
            let others = others.iter().filter(is_alike).take(Self::OTHER_LINES);
            member.other_lines = others.map(|line| (*line).clone()).collect();
        }
    }

    /// Each member's model as it goes on the card. Those that differ have different names.
    fn final_models(&self) -> Vec<Model> {
        let is_alone = self.members.iter().map(|it| u32::from(it.model.count)).sum::<u32>() == 1;
        let mut models = vec![Model::default(); self.members.len()];
        let mut named: Vec<(&str, Model)> = Vec::new();
        // Those with the least wargear keep the plain name.
        let members = self.members.iter().enumerate();
        let order = members.sorted_by_key(|(_, it)| (it.model.count == 0, it.worn.len()));
        for (at, member) in order {
            let mut model = self.dressed(member, &member.model);
            if member.is_independent && !(is_alone && model.is_character()) {
                let rank = if is_alone { "Character" } else { "Independent Character" };
                model.kind = format!("{} ({rank})", without_rank(&model)).trim().to_owned();
            }
            let name = member.model.name.as_str();
            let is_same = |it: &&(&str, Model)| {
                (it.0, &it.1.kind, &it.1.stats) == (name, &model.kind, &model.stats)
            };
            if let Some((_, known)) = named.iter().find(is_same) {
                model.name.clone_from(&known.name);
            } else {
                let marks = member.worn.iter().rev().map(|lot| self.kit.worn[*lot].name.clone());
                let marks = marks.take(1).chain((2..).map(|number: usize| number.to_string()));
                let mut names =
                    [name.to_owned()].into_iter().chain(marks.map(|it| format!("{name} ({it})")));
                model.name = names
                    .find(|it| named.iter().all(|known| known.1.name != *it))
                    .unwrap_or_default();
                named.push((name, model.clone()));
            }
            models[at] = model;
        }
        models
    }

    fn dressed(&self, member: &Member, line: &Model) -> Model {
        dressed(line, member.worn.iter().map(|lot| &self.kit.worn[*lot].thing))
    }

    /// An entry for each profile and carrier of the lots that `keep` accepts, in the list's order.
    fn weapons(&self, models: &[Model], keep: impl Fn(usize) -> bool) -> Vec<Weapon> {
        let carried = self.members.iter().zip(models).flat_map(|(member, model)| {
            member.weapons.iter().map(|held| (*held, model.name.as_str()))
        });
        let mut all: Vec<_> = carried.chain(self.loose.iter().map(|held| (*held, ""))).collect();
        all.retain(|(held, _)| held.count > 0 && keep(held.lot));
        all.sort_by_key(|(held, _)| held.lot);
        let (mut weapons, mut places) = (Vec::<Weapon>::new(), BTreeMap::new());
        for (Held { lot, count }, carrier) in all {
            for profile in &self.kit.weapons[lot].thing.profiles {
                let place = *places.entry((likeness(profile), carrier)).or_insert_with(|| {
                    let carried_by = carrier.to_owned();
                    weapons.push(Weapon { count: 0, carried_by, ..profile.clone() });
                    weapons.len() - 1
                });
                weapons[place].count = weapons[place].count.saturating_add(count);
            }
        }
        weapons
    }
}

/// A model's type without its being a character: "Infantry" of "Infantry (Character)".
fn without_rank(model: &Model) -> String {
    let parts = model.kind.split(['(', ')', ',']).map(str::trim).filter(|part| {
        !part.is_empty() && !Model { kind: (*part).to_owned(), ..Model::default() }.is_character()
    });
    if model.is_character() { parts.collect::<Vec<_>>().join(", ") } else { model.kind.clone() }
}
