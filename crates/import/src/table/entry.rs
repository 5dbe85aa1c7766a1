//! What one row of a list says, taken by itself.

use army::{Force, Points, Profile, SpecialRule, Stat, second::Quality};

use super::columns::{
    AUXILIARY, EACH, FORCE, MODEL, MODELS, NAME, POINTS, QUALITY, QUANTITY, RULES, SCOUTS,
    STAT_LINE, STATS, TAKEN, TOTAL,
};
use crate::{
    Problem,
    listing::split_count,
    sheet::{Column, Row, Sheet, yes_or_no},
    spelling,
    text::words,
};

/// A row that names a unit or some of its models.
pub(super) struct Entry<'a> {
    pub(super) row: &'a Row,
    /// The unit's name, which is blank for more models of the unit above.
    pub(super) name: String,
    pub(super) model: String,
    pub(super) models: Option<u16>,
    /// How many of the whole unit, if the table counts models as well.
    pub(super) copies: u16,
    /// The price that stands beside the count, whether of one model or of all.
    pub(super) price: Option<Points>,
    pub(super) extras: Points,
    /// What a column of its own says that its transport costs.
    pub(super) transport_cost: Option<Points>,
    pub(super) total: Option<Points>,
    pub(super) stats: Profile,
    pub(super) rules: Vec<SpecialRule>,
    pub(super) quality: Option<Quality>,
    pub(super) force: Option<Force>,
    pub(super) scouts: bool,
}

impl<'a> Entry<'a> {
    /// A bad cost, force or tick is a problem. Any other cell that can't be read is a warning.
    pub(super) fn read(
        sheet: &Sheet,
        row: &'a Row,
        extras: &[(usize, &str)],
        problems: &mut Vec<Problem>,
        warnings: &mut Vec<Problem>,
    ) -> Self {
        let cell = |column| sheet.cell(row, column);
        let (name, model) = (spelling::tidy(cell(NAME)), spelling::tidy(cell(MODEL)));
        let (mut faults, mut doubts) = (Vec::new(), Vec::new());
        if sheet.overflows(row) {
            let advice = "put quotes round a value that holds a separator";
            faults.push(format!("it has more cells than there are headings; {advice}"));
        }
        let tick = |column, heading| {
            yes_or_no(cell(column))
                .ok_or_else(|| format!("\"{}\" under {heading} should be yes or no", cell(column)))
        };
        let force = match cell(FORCE) {
            "" | "-" => tick(AUXILIARY, "auxiliary").map(|it| it.then_some(Force::Auxiliary)),
            text => text.parse().map(Some).map_err(|error| format!("{error}")),
        };
        let count = |column| match cell(column) {
            text if is_blank(text) => Ok(None),
            text => count_in(text).map(Some).ok_or(format!("\"{text}\" is not a count")),
        };
        let quality = match cell(QUALITY) {
            text if is_blank(text) => Ok(None),
            text => Quality::try_from(text.to_owned()).map(Some),
        };
        let (price, total) = price_columns(sheet);
        let quantity = noting(count(QUANTITY), &mut doubts);
        let models = if sheet.has(MODELS) { noting(count(MODELS), &mut doubts) } else { quantity };
        let is_taken = !sheet.has(TAKEN) || yes_or_no(cell(TAKEN)) == Some(true);
        let extra = |(place, heading): &(usize, &str)| {
            let points = noting(points_in(row.cells.get(*place)?), &mut faults)?;
            Some((points, words::mentions(heading, "transport transports")))
        };
        let extras: Vec<_> = extras.iter().filter_map(extra).collect();
        let entry = Self {
            row,
            models: models.or_else(|| count_in_name(&name)),
            copies: if is_taken { quantity.filter(|_| sheet.has(MODELS)).unwrap_or(1) } else { 0 },
            price: noting(points_in(cell(price)), &mut faults),
            extras: extras.iter().map(|(points, _)| *points).sum(),
            transport_cost: extras.iter().find(|(_, is_its)| *is_its).map(|(points, _)| *points),
            total: noting(points_in(cell(total)), &mut faults),
            force: noting(force, &mut faults),
            scouts: noting(tick(SCOUTS, "scouts"), &mut faults),
            stats: noting(stats(sheet, row), &mut doubts),
            rules: rules_in(cell(RULES)),
            quality: noting(quality, &mut doubts),
            name,
            model,
        };
        let at = |text| Problem::at(row.line, format!("{}: {text}.", entry.subject()));
        problems.extend(faults.into_iter().map(at));
        warnings.extend(doubts.into_iter().map(|doubt| at(doubt + ", so it was left out")));
        entry
    }

    /// What a message calls it.
    pub(super) fn subject(&self) -> &str {
        [&self.model, &self.name]
            .into_iter()
            .find(|name| !name.is_empty())
            .map_or("This row", |it| it)
    }

    pub(super) fn has_cost(&self) -> bool {
        self.price.is_some() || self.total.is_some()
    }
}

/// The columns of the price and of the total. Beside a price for each, "Points" is the total.
fn price_columns(sheet: &Sheet) -> (Column, Column) {
    match (sheet.has(EACH), sheet.has(TOTAL)) {
        (true, false) => (EACH, POINTS),
        (true, true) => (EACH, TOTAL),
        (false, _) => (POINTS, TOTAL),
    }
}

/// Reads "135", "135 pts" or "100 + 35".
fn points_in(cell: &str) -> Result<Option<Points>, String> {
    if is_blank(cell) {
        return Ok(None);
    }
    let sum = || cell.split('+').map(|term| term.parse::<Points>().ok()).sum();
    cell.parse().or_else(|error| Option::ok_or(sum(), format!("{error}"))).map(Some)
}

/// The number of models in "10x Wardens", "10 Wardens" or "Wardens (10)".
fn count_in_name(name: &str) -> Option<u16> {
    let leading = || name.split_once(' ');
    let bracketed = || name.strip_suffix(')')?.rsplit_once('(').map(|(name, count)| (count, name));
    let bare = [leading(), bracketed()].into_iter().flatten().find_map(|(count, name)| {
        // "Warden Squad (2)" may be the second of them.
        count.parse().ok().filter(|count| *count > 3 && words::is_many(name))
    });
    split_count(name).0.or(bare).filter(|count| (2..=50).contains(count))
}

pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell.to_lowercase().as_str(), "" | "?" | "-" | "–" | "—" | "n/a")
}

/// Reads "10", "10x", "x10", "10 models" or "9+1".
fn count_in(text: &str) -> Option<u16> {
    let term = |term: &str| {
        let number =
            term.trim_matches(|c: char| c.is_alphabetic() || c.is_whitespace() || c == '×');
        let number: Points = number.parse().ok()?;
        u16::try_from(number.floor()).ok().filter(|whole| Points::whole((*whole).into()) == number)
    };
    term(text).or_else(|| text.split('+').try_fold(0_u16, |sum, text| sum.checked_add(term(text)?)))
}

/// A table of both troops and vehicles has a dash or a blank in the columns of the other kind.
fn stats(sheet: &Sheet, row: &Row) -> Result<Profile, String> {
    let mut profile: Profile = sheet.cell(row, STAT_LINE).parse().map_err(|it| format!("{it}"))?;
    let cells = STATS.map(|(stat, column)| (stat, sheet.cell(row, column)));
    let is_vehicle = cells.iter().any(|(stat, cell)| *stat == Stat::Front && !is_blank(cell));
    if cells.iter().all(|(_, cell)| is_blank(cell)) {
        return Ok(profile);
    }
    for (stat, cell) in cells.into_iter().filter(|(_, cell)| !cell.is_empty()) {
        let is_optional = is_vehicle
            || matches!(stat, Stat::Front | Stat::Side | Stat::Rear | Stat::HP | Stat::Inv);
        // A spreadsheet may write 4 as 4.0, and people leave the plus off a save.
        let whole =
            cell.split_once(['.', ',']).filter(|(_, rest)| rest.bytes().all(|it| it == b'0'));
        let cell = whole.map_or(cell, |(whole, _)| whole);
        match stat {
            _ if is_optional && is_blank(cell) => {}
            Stat::Sv | Stat::Inv if cell.parse::<u8>().is_ok() => {
                profile.set(stat, format!("{cell}+"));
            }
            _ => profile.set(stat, spelling::tidy(cell)),
        }
    }
    Ok(profile)
}

/// The names between commas, though not commas within brackets.
fn rules_in(cell: &str) -> Vec<SpecialRule> {
    let mut depth = 0_usize;
    let names = cell.split(|c| {
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        depth == 0 && matches!(c, ',' | ';' | '\n')
    });
    names.map(spelling::tidy).filter(|name| !is_blank(name)).map(SpecialRule::named).collect()
}

/// The value, or a stand-in for it once its fault has been noted.
fn noting<T: Default>(value: Result<T, String>, faults: &mut Vec<String>) -> T {
    value.map_err(|fault| faults.push(fault)).unwrap_or_default()
}
