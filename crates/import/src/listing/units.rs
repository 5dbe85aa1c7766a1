//! Sorts the miniatures of one top-level selection into squads and transports.

use army::{Category, Guess, Model, Points, Role, Stat, Unit};

use super::{
    Kind, Selection,
    bodies::Part,
    library::Library,
    names,
    squad::{Member, Squad, crew_skill},
    tidy::tidied,
};
use crate::spelling;

static NO_LIBRARY: Library<'static> = Library::EMPTY;

/// Makes the units of one top-level selection, and keeps what it guessed about them.
pub(super) struct UnitMaker<'a> {
    library: &'a Library<'a>,
    selection: &'a Selection,
    pub(super) guesses: Vec<Guess>,
}

impl<'a> UnitMaker<'a> {
    pub(super) fn new(selection: &'a Selection, library: &'a Library<'a>) -> Self {
        Self { library, selection, guesses: Vec::new() }
    }

    /// Its units, transports last. It has none if nothing in it is a miniature.
    pub(super) fn units(&mut self) -> Vec<Unit> {
        let selection = tidied(self.selection, self.library);
        let root = Part::of(&selection);
        if root.bodies().is_empty() {
            return Vec::new();
        }
        let mut units = if root.is_filed_as_transport() {
            self.vehicles(&root)
        } else {
            self.split(&root, root.has_passengers())
        };
        units.sort_by_key(|unit| unit.role != Role::Unit);
        // The first has whatever is left of its card's cost, even if the owner changes that.
        units.iter_mut().take(1).for_each(|first| first.points = None);
        lend_skill(&mut units);
        units
    }

    /// A selection with a slot and no miniature in it, as one whose stat line is missing.
    pub(super) fn presumed(&mut self) -> Vec<Unit> {
        let selection = tidied(self.selection, self.library);
        let mut root = Part::of(&selection);
        // A formation or a piece of terrain is no model, so it is offered nobody's stat line.
        let slot = Category::named(&selection.slot);
        if selection.kind == Kind::Upgrade || !Category::STANDARD.contains(&slot) {
            self.library = &NO_LIBRARY;
        }
        let (name, count) = (selection.name.clone(), selection.number);
        root.body = Some(Model { name, count, ..Model::default() });
        self.split(&root, true).into_iter().map(|unit| Unit { points: None, ..unit }).collect()
    }

    /// The unit that `part` heads, then those nested in it. Vehicles are split from `passengers`.
    fn split(&mut self, part: &Part<'_>, passengers: bool) -> Vec<Unit> {
        // A heading over vehicles, such as "Dedicated Transport", is not their name.
        let is_heading = !passengers && part.body.is_none() && !self.is_top(part);
        let first = part.bodies().first().map(|body| body.name.clone()).filter(|_| is_heading);
        let mut squad = Squad::named(first.as_deref().unwrap_or(&part.selection.name));
        let mut nested = Vec::new();
        self.gather(part, None, passengers, &mut squad, &mut nested);
        if squad.members.is_empty() && !nested.is_empty() {
            squad.kit.share_among(&mut nested);
            return nested;
        }
        let (unit, guesses) = squad.into_unit(self.library, &self.selection.slot);
        for guess in guesses {
            if self.guesses.iter().all(|known| known.question != guess.question) {
                self.guesses.push(guess);
            }
        }
        let others: Option<Points> = nested.iter().map(|unit| unit.points).sum();
        let points = part.selection.total().zip(others).map(|(all, others)| all - others);
        nested.insert(0, Unit { points, ..unit });
        nested
    }

    fn is_top(&self, part: &Part<'_>) -> bool {
        part.selection.name == self.selection.name && !part.is_filed_as_transport()
    }

    /// `holder` is the member of the squad that `part` is beneath.
    fn gather(
        &mut self,
        part: &Part<'_>,
        mut holder: Option<usize>,
        passengers: bool,
        squad: &mut Squad,
        nested: &mut Vec<Unit>,
    ) {
        if let Some(body) = &part.body {
            let mut member = Member::new(body.clone());
            member.is_promoted = names::is_promotion(&part.selection.name);
            holder = Some(squad.members.len());
            squad.members.push(member);
        }
        let is_independent =
            |name: &String| army::SpecialRule::named(name).is("Independent Character");
        let Selection { name, rules, keywords, .. } = part.selection;
        let mut names = rules.iter().map(|rule| &rule.name).chain(keywords).chain([name]);
        if let Some(holder) = holder.filter(|_| names.any(is_independent)) {
            squad.members[holder].is_independent = true;
        }
        squad.kit.take(part, holder);
        squad.spare_lines.extend(part.spare_lines.iter().cloned());

        let has_own_troops =
            part.parts.iter().any(|child| child.body.is_some() && child.has_passengers());
        for child in &part.parts {
            let is_squad = child.body.is_none()
                && child.has_passengers()
                && match child.selection.kind {
                    Kind::Unit => true,
                    Kind::Upgrade => !has_own_troops,
                    Kind::Model => false,
                };
            if is_squad {
                nested.extend(self.split(child, true));
            } else if passengers && !child.has_passengers() && !child.bodies().is_empty() {
                nested.extend(self.vehicles(child));
            } else {
                self.gather(child, holder, passengers, squad, nested);
            }
        }
    }

    /// Vehicles nested in a squad: its transport, unless their profiles say otherwise.
    fn vehicles(&mut self, part: &Part<'_>) -> Vec<Unit> {
        let selections = part.selection.tree();
        let mentions = |text: &str, word| spelling::key(text).contains(word);
        let may_carry = |body: &&Model| {
            (body.kind.is_empty() && !is_unmanned(body)) || mentions(&body.kind, "ansport")
        };
        let carries = part.is_filed_as_transport()
            || selections.iter().any(|s| {
                mentions(&s.name, "transport")
                    || s.profiles.iter().any(|profile| profile.capacity().is_some())
            })
            || part.bodies().iter().any(may_carry);

        let mut units = self.split(part, false);
        for unit in &mut units {
            let mut texts = unit.models.iter().map(|model| &model.kind).chain(&unit.gear);
            let is_open = unit.has_rule("Open-topped") || texts.any(|it| mentions(it, "opentop"));
            unit.role = match (carries, is_open) {
                (false, _) => Role::Unit,
                (true, false) => Role::Transport,
                (true, true) => Role::OpenTransport,
            };
        }
        units
    }
}

/// Whether it has armour facings and no Ballistic Skill, as artillery has in 4th edition.
fn is_unmanned(model: &Model) -> bool {
    model.stats.text(Stat::Front).is_some() && model.stats.number(Stat::BS).value().is_none()
}

/// Gives armed guns that are a unit beside their crew the crew's Ballistic Skill.
fn lend_skill(units: &mut [Unit]) {
    let people = units.iter().filter(|unit| !unit.is_vehicle()).flat_map(|unit| &unit.models);
    let Some(skill) = crew_skill(people) else { return };
    let armed = units.iter_mut().filter(|unit| unit.role == Role::Unit && !unit.weapons.is_empty());
    for gun in armed.flat_map(|unit| &mut unit.models).filter(|model| is_unmanned(model)) {
        gun.stats.set(Stat::BS, &skill);
    }
}
