//! Makes cards of a table's entries. A merged cell is saved as its value with blanks below it, so
//! a blank name, slot or force may be that of the row above.

use std::collections::BTreeSet;

use army::{
    Card, Category, Change, Detachment, Force, Guess, Model, Points, SourceLine, SpecialRule, Unit,
};
use itertools::Itertools;

use super::{
    columns::{CATEGORY, DETACHMENT, FORCE, KIND, MODEL, MODELS, NAME, NOTES, TRANSPORT},
    costs::Cost,
    entry::{Entry, is_blank},
    parts::{self, Part},
};
use crate::{
    Problem,
    draft::Draft,
    limits::MAX_PROFILES,
    listing::is_allied,
    sheet::{Column, Row, Sheet, yes_or_no},
    slots, spelling,
};

/// A chart has room for no more of one choice, so a greater quantity is of models.
const MOST_ALIKE: u16 = 3;

/// The slot and force that section headings give to rows that leave them blank.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Section {
    pub(super) category: Category,
    pub(super) force: Force,
}

pub(super) struct Cards<'a> {
    sheet: &'a Sheet,
    /// Whether the table leaves out a slot, or a force, that is the same as the row's above.
    omits_slots: bool,
    omits_forces: bool,
    /// The section of the latest card.
    section: Section,
    pub(super) drafts: Vec<Draft>,
    pub(super) problems: Vec<Problem>,
    pub(super) warnings: Vec<Problem>,
}

impl<'a> Cards<'a> {
    pub(super) fn new(sheet: &'a Sheet, entries: &[Entry<'_>]) -> Self {
        let never_repeats = |column| {
            let cells: Vec<_> = entries.iter().map(|it| sheet.cell(it.row, column)).collect();
            !cells.windows(2).any(|two| !two[0].is_empty() && two[0].eq_ignore_ascii_case(two[1]))
        };
        // Where "main" is never written, a blank means it.
        let writes_main = entries.first().is_some_and(|entry| entry.force == Some(Force::Main));
        let (section, drafts, problems, warnings) = Default::default();
        Self {
            omits_slots: sheet.has(CATEGORY) && never_repeats(CATEGORY),
            omits_forces: writes_main && never_repeats(FORCE),
            sheet,
            section,
            drafts,
            problems,
            warnings,
        }
    }

    pub(super) fn add(
        &mut self,
        entry: &Entry<'_>,
        next: Option<&Entry<'_>>,
        cost: Cost,
        section: &Section,
    ) {
        let above = self.drafts.last().filter(|_| *section == self.section).map(|it| &it.card);
        let (slot, has_models) = (self.sheet.cell(entry.row, CATEGORY), !entry.stats.is_empty());
        let is_more_models = above.is_some_and(|above| {
            let is_new_model = |model: &Model| model.name != entry.model;
            let mut models = above.all_units().flat_map(|unit| &unit.models);
            let is_same_unit =
                entry.name.is_empty() || (entry.name == above.name && models.all(is_new_model));
            (is_same_unit && !entry.model.is_empty()) || self.sheet.is_merged(entry.row, NAME)
        });
        let may_be_models = above
            .is_some_and(|above| above.points.is_some() && !above.units.is_empty())
            && slot.is_empty()
            && !entry.has_cost()
            && has_models
            && !self.sheet.has(MODEL);
        let part = above.and_then(|above| Part::of(self.sheet, entry, next, cost.points, above));
        let has_models_for_above = is_more_models || (may_be_models && !entry.name.is_empty());
        let is_full = self.drafts.last().is_some_and(|draft| draft.source.len() >= MAX_PROFILES);
        if is_full && (has_models_for_above || part.is_some()) {
            let problem = format!("A unit has at most {MAX_PROFILES} rows.");
            self.problems.push(Problem::at(entry.row.line, problem));
        } else if has_models_for_above {
            self.extend(entry, cost, !is_more_models);
        } else if let (Some(part), Some(draft)) = (part, self.drafts.last_mut()) {
            let unit = unit(self.sheet, entry);
            part.add_to(draft, self.sheet, entry, unit, cost);
        } else {
            let draft = self.draft(entry, cost, section);
            self.section = section.clone();
            self.drafts.extend(self.copies(entry, draft));
        }
    }

    /// Adds a row's models and cost to the card above.
    fn extend(&mut self, entry: &Entry<'_>, cost: Cost, is_a_guess: bool) {
        let (more, notes) = (unit(self.sheet, entry), self.sheet.cell(entry.row, NOTES));
        let Some(Draft { card, source, guesses }) = self.drafts.last_mut() else { return };
        if is_a_guess {
            let name = entry.name.clone();
            let own =
                Card { name: name.clone(), units: Vec::from_iter(more.clone()), ..Card::default() };
            let guess = Guess::new(format!("Is {name} part of {}?", card.name), "Part of it");
            let apart = [Change::Drop { name }, Change::Add { card: own.into() }];
            guesses.push(guess.or("A choice of its own", apart).at(entry.row.line));
        }
        match (card.units.first_mut(), more) {
            (Some(unit), Some(more)) => {
                unit.models.extend(more.models);
                let known: BTreeSet<_> = unit.rules.iter().map(|rule| &rule.name).collect();
                let is_new = |rule: &SpecialRule| !known.contains(&rule.name);
                unit.rules.extend(more.rules.into_iter().filter(is_new).collect::<Vec<_>>());
            }
            (_, more) => card.units.extend(more.map(|it| Unit { name: card.name.clone(), ..it })),
        }
        card.points = card.points.into_iter().chain(cost.points).reduce(|sum, more| sum + more);
        card.scouts |= entry.scouts || card.has_scouts_rule();
        if !notes.is_empty() {
            parts::add_note(card, notes);
        }
        guesses.extend(cost.guess.map(|guess| guess.at(entry.row.line)));
        let read_as = [Some(format!("Part of {}", card.name)), cost.working];
        source.push(source_line(entry.row, read_as));
    }

    fn draft(&mut self, entry: &Entry<'_>, cost: Cost, section: &Section) -> Draft {
        let (sheet, row) = (self.sheet, entry.row);
        let name = if entry.name.is_empty() { &entry.model } else { &entry.name };
        if name.is_empty() {
            self.problems.push(Problem::at(row.line, "This row: it has no name."));
        }
        let written_slot = self.written_slot(row);
        let above = self.drafts.last().filter(|_| *section == self.section).map(|it| &it.card);
        let carried = |column: Column, is_habit: bool| {
            let is_omitted = is_habit && sheet.cell(row, column).is_empty();
            above.filter(|_| is_omitted || sheet.is_merged(row, column))
        };
        let force = entry.force.or(carried(FORCE, self.omits_forces).map(|above| above.force));
        let force = force.unwrap_or(section.force);
        let slot_above =
            carried(CATEGORY, self.omits_slots && section.category == Category::Unknown)
                .filter(|above| {
                    above.category != Category::Unknown && !slots::is_slotless(&above.category)
                })
                .map(|above| above.category.clone());
        let detachment = match is_allied(sheet.cell(row, DETACHMENT)) {
            true => Detachment::Allied,
            false => carried(DETACHMENT, false).map(|above| above.detachment).unwrap_or_default(),
        };
        let mut card = Card {
            name: name.clone(),
            category: written_slot.or(slot_above.clone()).unwrap_or(section.category.clone()),
            points: cost.points,
            units: Vec::from_iter(unit(self.sheet, entry)),
            notes: sheet.cell(row, NOTES).to_owned(),
            force,
            detachment,
            ..Card::default()
        };
        let transport = sheet.cell(row, TRANSPORT);
        if !is_blank(transport)
            && yes_or_no(transport).is_none()
            && transport.contains(char::is_alphabetic)
        {
            parts::board(&mut card, parts::lone(&spelling::tidy(transport)), entry.transport_cost);
        }
        card.scouts = entry.scouts || card.has_scouts_rule();

        // People merge the slots that stand before the names. A later blank may just be forgotten.
        let is_sure = sheet.is_merged(row, CATEGORY) || sheet.place(CATEGORY) < sheet.place(NAME);
        let slot_guess = slot_above.as_ref().filter(|_| !is_sure).map(|_| doubt_slot(&card));
        let guesses = [cost.guess, slot_guess, self.doubt_quantity(entry, &card)];
        let read_as = [
            slot_above.map(|slot| format!("{slot}, as the row above")),
            (entry.force.is_none() && force != section.force)
                .then(|| "Auxiliary, as the row above".into()),
            cost.working,
        ];
        Draft {
            guesses: guesses.into_iter().flatten().map(|guess| guess.at(row.line)).collect(),
            source: vec![source_line(row, read_as)],
            card,
        }
    }

    /// A card for each of the units that a row counts. The first has any points that don't divide.
    fn copies(&self, entry: &Entry<'_>, mut first: Draft) -> Vec<Draft> {
        let more = u32::from(entry.copies.saturating_sub(1));
        let each = first.card.points.map(|all| all.share(1, more + 1));
        first.card.points =
            first.card.points.zip(each).map(|(all, each)| all - each.share(more, 1));
        let copy = Draft {
            card: Card { points: each, ..first.card.clone() },
            source: vec![source_line(entry.row, [Some("Another of the same".into())])],
            guesses: Vec::new(),
        };
        [first].into_iter().chain(std::iter::repeat_n(copy, more as usize)).collect()
    }

    fn doubt_quantity(&self, entry: &Entry<'_>, card: &Card) -> Option<Guess> {
        let may_be_units = !self.sheet.has(MODELS) && !self.sheet.has(MODEL);
        let count =
            entry.models.filter(|count| may_be_units && (2..=MOST_ALIKE).contains(count))?;
        let question = format!("Are the {count} of {} one choice?", card.name);
        let guess = Guess::new(question, format!("One, of {count} models"));
        Some(guess.or(format!("{count} choices"), [Change::Split { cards: count as u8 }]))
    }

    fn written_slot(&mut self, row: &Row) -> Option<Category> {
        let text = Some(self.sheet.cell(row, CATEGORY)).filter(|text| !text.is_empty())?;
        let category = Category::named(text);
        let meant = spelling::misspelt_slot(&category);
        let category =
            slots::named(text).filter(|_| !slots::is_slotless(&category)).unwrap_or(category);
        let is_familiar = slots::is_known_slot(&category)
            || slots::is_slotless(&category)
            || category == Category::Unknown;
        let doubt = match &meant {
            Some(meant) => Some(format!("\"{text}\" was read as {meant}.")),
            None => {
                (!is_familiar).then(|| format!("\"{text}\" is not a slot of the standard chart."))
            }
        };
        self.warnings.extend(doubt.map(|doubt| Problem::at(row.line, doubt)));
        Some(meant.unwrap_or(category))
    }

    /// The sum of the cards' costs.
    pub(super) fn total(&self, force: Option<Force>) -> Points {
        let cards = self.drafts.iter().map(|draft| &draft.card);
        cards
            .filter(|card| force.is_none_or(|it| it == card.force))
            .filter_map(|card| card.points)
            .sum()
    }
}

/// The row's models, if it says anything of them.
fn unit(sheet: &Sheet, entry: &Entry<'_>) -> Option<Unit> {
    let model = Model {
        name: entry.subject().to_owned(),
        count: entry.models.unwrap_or(1),
        kind: spelling::tidy(sheet.cell(entry.row, KIND)),
        stats: entry.stats.clone(),
        ..Model::default()
    };
    let says = entry.models.is_some()
        || !entry.stats.is_empty()
        || !entry.model.is_empty()
        || !entry.rules.is_empty();
    let name = if entry.name.is_empty() { &entry.model } else { &entry.name };
    (says && !name.is_empty()).then(|| Unit {
        name: name.clone(),
        models: vec![model],
        rules: entry.rules.clone(),
        quality: entry.quality,
        ..Unit::default()
    })
}

fn doubt_slot(card: &Card) -> Guess {
    let question = format!("{} has no slot. Is it the same as the row above?", card.name);
    let others = Category::STANDARD.into_iter().filter(|slot| *slot != card.category);
    others.fold(Guess::new(question, card.category.to_string()), |guess, category| {
        guess.or(category.to_string(), [Change::Slot { category }])
    })
}

/// A row, with whatever there is to say of how it was read.
pub(super) fn source_line<const N: usize>(row: &Row, read_as: [Option<String>; N]) -> SourceLine {
    SourceLine::new(row.line, &row.filled().join(" | "), &read_as.iter().flatten().join(". "))
}
