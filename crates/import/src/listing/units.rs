//! Sorts the miniatures of one top-level selection into squads and transports.

use army::{Model, Points, Role, Unit};

use super::{Kind, Selection, bodies::Part, kit::Kit, names};
use crate::spelling;

/// The units of a selection, transports last. It has none if nothing in it is a miniature.
pub(super) fn of(selection: &Selection) -> Vec<Unit> {
    let root = Part::of(selection);
    if root.bodies().is_empty() {
        return Vec::new();
    }
    let mut units = if root.is_filed_as_transport() {
        vehicles(&root)
    } else {
        split(&root, root.has_passengers())
    };
    units.sort_by_key(|unit| unit.role != Role::Unit);
    // The first has whatever is left of its card's cost, even if the owner changes that.
    units.iter_mut().take(1).for_each(|first| first.points = None);
    units
}

/// A selection with a slot and no miniature in it, as one whose stat line is missing.
pub(super) fn presumed(selection: &Selection) -> Vec<Unit> {
    let mut root = Part::of(selection);
    root.body =
        Some(Model { name: selection.name.clone(), count: selection.number, ..Model::default() });
    split(&root, true).into_iter().map(|unit| Unit { points: None, ..unit }).collect()
}

/// The unit that `part` heads, then those nested in it. Vehicles are split from `passengers`.
fn split(part: &Part<'_>, passengers: bool) -> Vec<Unit> {
    let mut squad = Squad { passengers, ..Squad::default() };
    squad.gather(part, false);
    let Squad { mut models, promoted, kit, mut nested, .. } = squad;

    if let Some(rank_and_file) =
        models.iter_mut().max_by_key(|model| model.count).filter(|model| model.count > promoted)
    {
        rank_and_file.count -= promoted;
    }
    if models.is_empty() && !nested.is_empty() {
        kit.share_among(&mut nested);
        return nested;
    }
    let others: Option<Points> = nested.iter().map(|unit| unit.points).sum();
    let points = part.selection.total().zip(others).map(|(all, others)| all - others);
    let mut unit = Unit { name: part.selection.name.clone(), points, models, ..Unit::default() };
    kit.issue_to(&mut unit);
    nested.insert(0, unit);
    nested
}

/// Vehicles nested in a squad: its transport, unless their profiles say otherwise.
fn vehicles(part: &Part<'_>) -> Vec<Unit> {
    let selections = part.selection.tree();
    let mentions = |text: &str, word| spelling::key(text).contains(word);
    let carries = part.is_filed_as_transport()
        || selections.iter().any(|s| {
            mentions(&s.name, "transport")
                || s.profiles.iter().any(|profile| profile.capacity().is_some())
        })
        || part.bodies().iter().any(|body| body.kind.is_empty() || mentions(&body.kind, "ansport"));

    let mut units = split(part, false);
    for unit in &mut units {
        if let (None, Some(first)) = (&part.body, unit.models.first()) {
            unit.name = first.name.clone();
        }
        let is_open = unit.has_rule("Open-topped")
            || unit
                .models
                .iter()
                .map(|model| &model.kind)
                .chain(&unit.gear)
                .any(|text| mentions(text, "opentop"));
        unit.role = match (carries, is_open) {
            (false, _) => Role::Unit,
            (true, false) => Role::Transport,
            (true, true) => Role::OpenTransport,
        };
    }
    units
}

/// A unit in the making.
#[derive(Default)]
struct Squad {
    passengers: bool,
    models: Vec<Model>,
    /// How many of its models took the place of an ordinary trooper.
    promoted: u16,
    kit: Kit,
    nested: Vec<Unit>,
}

impl Squad {
    /// `personal` says that `part` is beneath one of the squad's miniatures.
    fn gather(&mut self, part: &Part<'_>, personal: bool) {
        if let Some(body) = &part.body {
            self.enlist(body);
            if names::is_promotion(&part.selection.name) {
                self.promoted = self.promoted.saturating_add(body.count);
            }
        }
        self.kit.take(part, personal);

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
                self.nested.extend(split(child, true));
            } else if self.passengers && !child.has_passengers() && !child.bodies().is_empty() {
                self.nested.extend(vehicles(child));
            } else {
                self.gather(child, personal || part.body.is_some());
            }
        }
    }

    fn enlist(&mut self, body: &Model) {
        let is_same = |model: &&mut Model| {
            (&model.name, &model.kind, &model.stats) == (&body.name, &body.kind, &body.stats)
        };
        match self.models.iter_mut().find(is_same) {
            Some(model) => model.count = model.count.saturating_add(body.count),
            None => self.models.push(body.clone()),
        }
    }
}
