//! Reads the rows of a spreadsheet as cards.

use army::{Card, Category, Detachment, Force, Points, SourceLine};

use super::columns::{self, AUXILIARY, CATEGORY, DETACHMENT, FORCE, NAME, NOTES, POINTS, SCOUTS};
use crate::{
    Imported, Problem, Rejected,
    draft::{self, Draft, Leftovers},
    limits::{self, MAX_ENTRIES},
    listing::is_allied,
    sheet::{Row, Sheet, yes_or_no},
    slots, spelling,
};

/// The roster in a spreadsheet, or nothing if the text is not one.
pub(crate) fn read(text: &str) -> Option<Result<Imported, Rejected>> {
    let sheet = columns::find(text)?;
    Some(
        Reader {
            sheet: &sheet,
            section: Card::default(),
            problems: Vec::new(),
            warnings: Vec::new(),
        }
        .roster(),
    )
}

struct Reader<'a> {
    sheet: &'a Sheet,
    /// The slot and force that the latest section headings give to rows that leave them blank.
    section: Card,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Reader<'_> {
    fn roster(mut self) -> Result<Imported, Rejected> {
        let sheet = self.sheet;
        limits::at_most(MAX_ENTRIES, "rows", sheet.titles.len() + 1 + sheet.rows.len())?;
        self.check_headings()?;
        sheet.titles.iter().for_each(|row| _ = self.begins_section(row));

        let mut cards = Vec::new();
        let last_full_row = sheet.rows.iter().rposition(|row| row.filled().count() > 1);
        for (index, row) in sheet.rows.iter().enumerate() {
            let is_footnote = row.filled().count() == 1
                && (last_full_row.is_some_and(|last| index > last)
                    || row.cells[0].starts_with('#'));
            if self.is_total(row) || self.begins_section(row) {
                continue;
            }
            if is_footnote {
                let text: String = row.filled().collect();
                self.warnings.push(Problem::at(
                    row.line,
                    format!("\"{text}\" has no slot or points, so it was left out as a note."),
                ));
            } else {
                let text = row.filled().collect::<Vec<_>>().join(" | ");
                let source = vec![SourceLine::new(row.line, &text, "")];
                cards.push(Draft { card: self.card(row), source, guesses: Vec::new() });
            }
        }
        Rejected::if_any(self.problems)?;

        let (slotless, mut cards) =
            cards.into_iter().partition(|draft| slots::is_slotless(&draft.card.category));
        self.warnings.extend(slots::mount(&mut cards, slotless));
        Ok(Imported { roster: draft::roster(cards, Leftovers::default()), warnings: self.warnings })
    }

    /// Rejects a table without names, or with a needed heading misspelt or doubled.
    fn check_headings(&mut self) -> Result<(), Rejected> {
        let sheet = self.sheet;
        let Some(header) = &sheet.header else { return Ok(()) };
        let is_used = |place| columns::ALL.iter().any(|column| sheet.place(*column) == Some(place));
        let unused: Vec<_> = header
            .cells
            .iter()
            .enumerate()
            .filter(|(place, _)| !is_used(*place))
            .map(|(_, cell)| cell)
            .collect();
        let mut faults = Vec::new();
        for column in [NAME, CATEGORY, POINTS, FORCE, SCOUTS] {
            let wanted = if column == POINTS { "points" } else { column.0[0] };
            let lookalike = unused.iter().find(|heading| {
                strsim::osa_distance(&spelling::key(heading), wanted) <= wanted.len() / 4
            });
            match (sheet.place(column), lookalike) {
                (Some(place), Some(twin)) if header.cells[place].eq_ignore_ascii_case(twin) => {
                    faults.push(format!("Two columns are headed \"{twin}\". Keep one."));
                }
                (None, Some(heading)) => faults
                    .push(format!("A column is headed \"{heading}\". Did you mean \"{wanted}\"?")),
                (None, None) if column == NAME => {
                    faults.push("No column is headed \"name\".".to_owned());
                }
                (None, None) if column == CATEGORY || column == POINTS => self
                    .warnings
                    .push(Problem::at(header.line, format!("No column is headed \"{wanted}\"."))),
                _ => {}
            }
        }
        Rejected::if_any(faults.into_iter().map(|fault| Problem::at(header.line, fault)).collect())
    }

    /// Whether the row adds others up: it says so, or holds nothing but a number.
    fn is_total(&self, row: &Row) -> bool {
        let says_total = |cell: &str| {
            spelling::words(cell).iter().any(|word| {
                matches!(
                    word.as_str(),
                    "total" | "totals" | "subtotal" | "sum" | "summe" | "gesamt" | "remaining"
                )
            })
        };
        let (name, slot) = (self.sheet.cell(row, NAME), self.sheet.cell(row, CATEGORY));
        let is_only_total = matches!(spelling::key(name).as_str(), "subtotal" | "grandtotal");
        // A unit's notes may well say "10 models in total".
        let notes = self.sheet.place(NOTES).filter(|_| !name.is_empty());
        let mut cells = row.cells.iter().enumerate().filter(|(place, _)| Some(*place) != notes);
        is_only_total
            || ((slot.is_empty() || says_total(slot) || name.is_empty())
                && cells.any(|(_, cell)| says_total(cell)))
            || (name.is_empty()
                && row
                    .filled()
                    .all(|cell| cell.parse::<Points>().is_ok() || yes_or_no(cell) == Some(false)))
    }

    /// Takes note of a row that only names a slot or a force.
    fn begins_section(&mut self, row: &Row) -> bool {
        let [heading] = row.filled().collect::<Vec<_>>()[..] else { return false };
        let category = Category::named(heading);
        match heading.trim_end_matches(':').parse() {
            Ok(force) => self.section = Card { force, ..Card::default() },
            Err(_) if slots::is_known_slot(&category) => self.section.category = category,
            Err(_) => return false,
        }
        true
    }

    fn card(&mut self, row: &Row) -> Card {
        let sheet = self.sheet;
        let cell = |column| sheet.cell(row, column);
        let name = spelling::tidy(cell(NAME));
        let mut faults = Vec::new();
        if name.is_empty() {
            faults.push("it has no name".to_owned());
        }
        if sheet.header.as_ref().is_some_and(|header| {
            row.cells.iter().skip(header.cells.len()).any(|cell| !cell.is_empty())
        }) {
            let advice = "put quotes round a value that holds a separator";
            faults.push(format!("it has more cells than there are headings; {advice}"));
        }
        let tick = |column, heading| {
            yes_or_no(cell(column))
                .ok_or_else(|| format!("\"{}\" under {heading} should be yes or no", cell(column)))
        };
        let points = match cell(POINTS) {
            "" | "?" | "-" => Ok(None),
            text => text.parse().map(Some).map_err(|error| format!("{error}")),
        };
        let force = match (cell(FORCE), tick(AUXILIARY, "auxiliary")) {
            ("" | "-", ticked) => {
                ticked.map(|ticked| if ticked { Force::Auxiliary } else { self.section.force })
            }
            (text, _) => text.parse().map_err(|error| format!("{error}")),
        };
        let card = Card {
            category: self.category(row),
            points: noting(points, &mut faults),
            force: noting(force, &mut faults),
            scouts: noting(tick(SCOUTS, "scouts"), &mut faults),
            detachment: if is_allied(cell(DETACHMENT)) {
                Detachment::Allied
            } else {
                Detachment::Primary
            },
            notes: cell(NOTES).to_owned(),
            name,
            ..Card::default()
        };
        let subject = if card.name.is_empty() { "This row" } else { &card.name };
        let impossible =
            limits::impossible_cost(&card).filter(|_| !slots::is_slotless(&card.category));
        let messages = faults.iter().map(|fault| format!("{subject}: {fault}.")).chain(impossible);
        self.problems.extend(messages.map(|message| Problem::at(row.line, message)));
        card
    }

    fn category(&mut self, row: &Row) -> Category {
        let text = self.sheet.cell(row, CATEGORY);
        let category = Category::named(text);
        if text.is_empty() {
            return self.section.category.clone();
        }
        let meant = spelling::misspelt_slot(&category);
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
        meant.unwrap_or(category)
    }
}

/// The value, or a stand-in for it once its fault has been noted.
fn noting<T: Default>(value: Result<T, String>, faults: &mut Vec<String>) -> T {
    value.map_err(|fault| faults.push(fault)).unwrap_or_default()
}
