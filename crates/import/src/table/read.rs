//! Reads a table as a roster: which rows are titles, sections, totals and notes, and which are cards.

use army::{Category, Edition, Force, Points, SourceLine, Stat};

use super::{
    cards::{Cards, Section, source_line},
    columns::{self, CATEGORY, EACH, MODEL, NAME, NOTES, POINTS, TOTAL},
    costs,
    entry::Entry,
};
use crate::{
    Imported, Problem, Rejected,
    draft::{self, Leftovers},
    limits::{self, MAX_CARDS, MAX_ENTRIES},
    sheet::{Row, Sheet, Source, yes_or_no},
    slots, spelling,
    text::words::{is_in, mentions},
};

/// Words for points that a list may spend, or has left.
const NOT_SPENT: &str = "remaining left spare unspent limit allowed budget max maximum";

/// The roster in a spreadsheet's text, or nothing if the text is not one.
pub(crate) fn read(text: &str) -> Option<Result<Imported, Rejected>> {
    columns::find(&Source::text(text)).map(|sheet| roster_in(&sheet))
}

pub(super) fn roster_in(sheet: &Sheet) -> Result<Imported, Rejected> {
    limits::at_most(MAX_ENTRIES, "rows", sheet.titles.len() + 1 + sheet.rows.len())?;
    Rejected::if_any(sheet.unclosed_quotes())?;
    let mut rows = Rows { extras: columns::extras(sheet), ..Rows::default() };
    rows.sort_out(sheet);
    let has_sections = rows.sections.iter().any(|section| section.category != Category::Unknown);
    rows.warnings.extend(columns::check(sheet, has_sections)?);
    let Rows { entries, sections, stated, leftovers, mut problems, mut warnings, .. } = rows;
    let copies = entries.iter().map(|entry| usize::from(entry.copies.saturating_sub(1))).sum();
    limits::at_most(MAX_CARDS, "cards", copies)?;

    let numbers: Vec<_> = stated.iter().map(|(_, total)| *total).collect();
    let costs = costs::of(&entries, sheet.has(EACH), &numbers);
    let mut cards = Cards::new(sheet, &entries);
    for (at, ((entry, cost), section)) in entries.iter().zip(costs).zip(&sections).enumerate() {
        cards.add(entry, entries.get(at + 1), cost, section);
    }
    warnings.extend(disagreement(&cards, &stated));
    problems.append(&mut cards.problems);
    warnings.append(&mut cards.warnings);
    warnings.sort_by_key(|warning| warning.line);

    let (slotless, mut cards): (Vec<_>, Vec<_>) =
        cards.drafts.into_iter().partition(|draft| slots::is_slotless(&draft.card.category));
    problems.extend(cards.iter().filter_map(|draft| {
        Some(Problem::at(draft.source.first()?.line, limits::impossible_cost(&draft.card)?))
    }));
    Rejected::if_any(problems)?;
    warnings.extend(slots::mount(&mut cards, slotless));
    let mut roster = draft::roster(cards, Leftovers { source: leftovers, guesses: Vec::new() });
    // Of the editions that we read, only 2nd has a Movement characteristic and those slots.
    let moves = entries.iter().any(|entry| entry.stats.text(Stat::M).is_some());
    if moves && roster.cards.iter().any(|it| Category::second_edition().contains(&it.category)) {
        roster.edition = Edition::Second;
    }
    Ok(Imported { roster, warnings })
}

/// A table's rows, by what they are.
#[derive(Default)]
struct Rows<'a> {
    /// The columns of upgrades' costs.
    extras: Vec<(usize, &'a str)>,
    entries: Vec<Entry<'a>>,
    /// The section that each entry is in.
    sections: Vec<Section>,
    /// Each total that a row states, with its line.
    stated: Vec<(usize, Points)>,
    leftovers: Vec<SourceLine>,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl<'a> Rows<'a> {
    fn sort_out(&mut self, sheet: &'a Sheet) {
        let mut section = Section::default();
        for row in &sheet.titles {
            let is_section = begins_section(row, &mut section);
            self.leave(row, if is_section { "Heading" } else { "Title" });
        }
        if let Some(header) = &sheet.header {
            match sheet.unused_headings().collect::<Vec<_>>().join(", ").as_str() {
                "" => self.leave(header, "Headings"),
                unused => self.leave(header, &format!("Headings. Left out: {unused}")),
            }
        }
        let last_full_row = sheet.rows.iter().rposition(|row| row.filled().count() > 1);
        for (index, row) in sheet.rows.iter().enumerate() {
            let is_footnote = row.filled().count() == 1
                && (last_full_row.is_some_and(|last| index > last)
                    || row.cells[0].starts_with('#'));
            if sheet.is_beside(row) {
                self.leave(row, "Left out: beside the table");
            } else if sheet.is_merged(row, NAME) {
                self.enter(sheet, row, &section);
            } else if is_total(sheet, row) {
                self.stated.extend(stated_total(sheet, row).map(|total| (row.line, total)));
                self.leave(row, "Total");
            } else if begins_section(row, &mut section) {
                self.leave(row, "Heading");
            } else if let Some(category) = slot_with_subtotal(sheet, row) {
                section.category = category;
                self.leave(row, "Heading");
            } else if is_footnote {
                let text: String = row.filled().collect();
                let warning =
                    format!("\"{text}\" has no slot or points, so it was left out as a note.");
                self.warnings.push(Problem::at(row.line, warning));
                self.leave(row, "Left out");
            } else {
                self.enter(sheet, row, &section);
            }
        }
    }

    fn enter(&mut self, sheet: &Sheet, row: &'a Row, section: &Section) {
        let entry = Entry::read(sheet, row, &self.extras, &mut self.problems, &mut self.warnings);
        // A sheet of all that an army could take has none of what it doesn't.
        if entry.models == Some(0) || entry.copies == 0 {
            return self.leave(row, "Left out: there are none");
        }
        self.entries.push(entry);
        self.sections.push(section.clone());
    }

    fn leave(&mut self, row: &Row, read_as: &str) {
        self.leftovers.push(source_line(row, [Some(read_as.into())]));
    }
}

/// Whether the row adds others up: it says so, or holds nothing but a number.
fn is_total(sheet: &Sheet, row: &Row) -> bool {
    let says_total =
        |cell: &str| mentions(cell, "total totals subtotal sum summe gesamt remaining");
    let (name, slot) = (sheet.cell(row, NAME), sheet.cell(row, CATEGORY));
    let name = if name.is_empty() { sheet.cell(row, MODEL) } else { name };
    let is_budget = |word: &String| {
        is_in("points pts army spent used to spend", word) || is_in(NOT_SPENT, word)
    };
    let is_only_total = matches!(spelling::key(name).as_str(), "subtotal" | "grandtotal")
        || slot.is_empty()
            && name.contains(char::is_alphabetic)
            && spelling::words(name).iter().all(is_budget);
    // A unit's notes may well say "10 models in total".
    let notes = sheet.place(NOTES).filter(|_| !name.is_empty());
    let mut cells = row.cells.iter().enumerate().filter(|(place, _)| Some(*place) != notes);
    is_only_total
        || ((slot.is_empty() || says_total(slot) || name.is_empty())
            && cells.any(|(_, cell)| says_total(cell)))
        || (name.is_empty()
            && row
                .filled()
                .all(|cell| cell.parse::<Points>().is_ok() || yes_or_no(cell) == Some(false)))
}

/// The points in a row of totals, unless they are what is left to spend.
fn stated_total(sheet: &Sheet, row: &Row) -> Option<Points> {
    let column = [TOTAL, POINTS].into_iter().find(|column| sheet.has(*column))?;
    let total = sheet.cell(row, column).parse().ok();
    total.filter(|_| !row.filled().any(|cell| mentions(cell, NOT_SPENT)))
}

/// A warning if the total at the foot of a table is not what its cards, or either force, add up to.
/// Where there are several totals the last may be a subtotal, so it says nothing.
fn disagreement(cards: &Cards<'_>, stated: &[(usize, Points)]) -> Option<Problem> {
    let [(line, total)] = *stated else { return None };
    let last = cards.drafts.last()?.source.first()?.line?;
    let sums = [None, Some(Force::Main), Some(Force::Auxiliary)].map(|force| cards.total(force));
    let message = format!("The total is given as {total}, but the cards add up to {}.", sums[0]);
    (line > last && !sums.contains(&total)).then(|| Problem::at(line, message))
}

/// The slot of a row that has one for its name, beside what its units come to.
fn slot_with_subtotal(sheet: &Sheet, row: &Row) -> Option<Category> {
    let category = Category::named(sheet.cell(row, NAME));
    let is_number = |cell: &&str| cell.trim_end_matches('%').parse::<Points>().is_ok();
    let is_alone = row.filled().filter(|cell| !is_number(cell)).count() == 1;
    (is_alone && Category::STANDARD.contains(&category)).then_some(category)
}

/// Takes note of a row that only names a slot or a force.
fn begins_section(row: &Row, section: &mut Section) -> bool {
    let [heading] = row.filled().collect::<Vec<_>>()[..] else { return false };
    let category = Category::named(heading);
    match heading.trim_end_matches(':').parse() {
        Ok(force) => *section = Section { force, ..Section::default() },
        Err(_) if slots::is_known_slot(&category) => section.category = category,
        Err(_) => return false,
    }
    true
}
