//! The columns of a roster's spreadsheet, and finding them.

use army::{Points, Stat};

use super::headless;
use crate::{
    Problem, Rejected,
    sheet::{Column, Sheet, Source, yes_or_no},
    spelling,
    text::words::mentions,
};

pub(super) const NAME: Column = Column(&[
    "name",
    "unit name",
    "card name",
    "unit",
    "units",
    "card",
    "selection",
    "squad",
    "entry",
    "item",
    "choice",
    "einheit",
    "unité",
    "unidad",
    "unità",
    "nom",
]);
pub(super) const CATEGORY: Column = Column(&[
    "category",
    "slot",
    "force org",
    "force org slot",
    "force organisation",
    "force organization",
    "foc",
    "foc slot",
    "battlefield role",
    "role",
    "cat",
    "auswahl",
    "kategorie",
    "catégorie",
    "categoría",
    "categoria",
    "type",
    "typ",
    "tipo",
]);
/// The cost of a row, or beside a total, perhaps of one model.
pub(super) const POINTS: Column = Column(&[
    "points",
    "pts",
    "points cost",
    "point cost",
    "cost",
    "point",
    "points value",
    "price",
    "base cost",
    "base points",
    "unit cost",
    "unit price",
    "base",
    "punkte",
    "kosten",
    "coût",
    "puntos",
    "coste",
    "punti",
    "costo",
]);
pub(super) const EACH: Column = Column(&[
    "points each",
    "pts each",
    "cost each",
    "price each",
    "points per model",
    "pts per model",
    "cost per model",
    "price per model",
    "points/model",
    "pts/model",
    "cost/model",
    "model cost",
    "model points",
    "per model",
    "ppm",
    "each",
    "points ea",
    "pts ea",
    "cost ea",
    "points per",
    "pts per",
    "cost per",
]);
/// Points on top of the models' own.
pub(super) const EXTRAS: Column = Column(&[
    "upgrade points",
    "upgrade cost",
    "upgrades cost",
    "upgrade pts",
    "wargear points",
    "wargear cost",
    "wargear pts",
    "options cost",
    "option points",
    "extra points",
    "upgrades",
    "extras",
    "options",
]);
pub(super) const TOTAL: Column = Column(&[
    "total points",
    "total cost",
    "total pts",
    "total price",
    "points total",
    "pts total",
    "cost total",
    "unit total",
    "squad total",
    "line total",
    "total",
    "subtotal",
    "sum",
    "gesamt",
    "summe",
    "totale",
]);
pub(super) const MODELS: Column = Column(&[
    "models",
    "model count",
    "number of models",
    "no of models",
    "no models",
    "num models",
    "unit size",
    "squad size",
    "size",
    "figures",
    "minis",
    "modelle",
    "figurines",
    "miniaturas",
    "modelli",
]);
/// A count that may be of models or of whole units.
pub(super) const QUANTITY: Column = Column(&[
    "count",
    "quantity",
    "qty",
    "amount",
    "number",
    "num",
    "no",
    "anzahl",
    "nombre",
    "cantidad",
    "quantità",
]);
/// The name of one kind of model in a unit.
pub(super) const MODEL: Column = Column(&["model", "model name", "profile", "trooper"]);
pub(super) const KIND: Column = Column(&["unit type", "model type", "troop type"]);
/// All of the characteristics in one cell.
pub(super) const STAT_LINE: Column = Column(&["stats", "stat line", "characteristics"]);
pub(super) const RULES: Column = Column(&["special rules", "rules", "abilities"]);
pub(super) const QUALITY: Column = Column(&["quality"]);
pub(super) const FORCE: Column =
    Column(&["force", "main/aux", "main/auxiliary", "main or aux", "main or auxiliary"]);
/// The force again, as a column of yes and no.
pub(super) const AUXILIARY: Column = Column(&["auxiliary", "aux"]);
pub(super) const SCOUTS: Column = Column(&["scouts", "scout", "has scouts"]);
pub(super) const DETACHMENT: Column = Column(&["detachment"]);
pub(super) const NOTES: Column = Column(&[
    "notes",
    "note",
    "comments",
    "comment",
    "wargear",
    "equipment",
    "weapons",
    "upgrade",
    "option",
    "gear",
]);
pub(super) const TRANSPORT: Column = Column(&["transport", "dedicated transport"]);
/// Ticks, in a table of all that an army could take.
pub(super) const TAKEN: Column =
    Column(&["taken", "take", "include", "included", "selected", "use", "in list", "in army"]);

const STRENGTH: Column = Column(&["s", "str", "strength"]);
const FRONT: Column = Column(&["front", "front armour", "av front", "fa", "f"]);
const SIDE: Column = Column(&["side", "side armour", "av side", "sa"]);
const REAR: Column = Column(&["rear", "rear armour", "av rear", "ra", "r"]);
pub(super) const STATS: [(Stat, Column); 15] = [
    (Stat::M, Column(&["m", "move", "movement"])),
    (Stat::WS, Column(&["ws", "weapon skill"])),
    (Stat::BS, Column(&["bs", "ballistic skill"])),
    (Stat::S, STRENGTH),
    (Stat::T, Column(&["t", "toughness"])),
    (Stat::W, Column(&["w", "wounds"])),
    (Stat::Front, FRONT),
    (Stat::Side, SIDE),
    (Stat::Rear, REAR),
    (Stat::I, Column(&["i", "init", "initiative"])),
    (Stat::A, Column(&["a", "attacks"])),
    (Stat::HP, Column(&["hp", "hull points"])),
    (Stat::Ld, Column(&["ld", "leadership"])),
    (Stat::Sv, Column(&["sv", "save", "armour save", "armor save"])),
    (Stat::Inv, Column(&["inv", "invuln", "invulnerable", "inv save", "invulnerable save"])),
];

const OTHERS: [Column; 20] = [
    NAME, CATEGORY, POINTS, EACH, EXTRAS, TOTAL, MODELS, QUANTITY, MODEL, KIND, STAT_LINE, RULES,
    QUALITY, FORCE, AUXILIARY, SCOUTS, DETACHMENT, NOTES, TRANSPORT, TAKEN,
];
/// Fewer columns of characteristics than this are more likely something else.
const FEWEST_STATS: usize = 3;
const MOST_EXTRAS: usize = 20;

/// The roster's table, if there is one.
pub(super) fn find(source: &Source) -> Option<Sheet> {
    let is_roster = |sheet: &Sheet| {
        [CATEGORY, POINTS, EACH, TOTAL, FORCE].into_iter().any(|column| sheet.has(column))
    };
    let all = [&OTHERS[..], &STATS.map(|(_, column)| column)].concat();
    let headed = Sheet::find(source, &all).filter(is_roster);
    headed.or_else(|| source.splittings().find_map(headless::table)).map(settled)
}

/// The table, with each heading that has several meanings given the one that fits.
fn settled(mut sheet: Sheet) -> Sheet {
    if !sheet.has(NAME) {
        sheet.put(NAME, sheet.place(MODEL));
        sheet.put(MODEL, None);
    }
    // Beside a slot, "Type" is what kind of unit it is.
    let mut headings = sheet.header.iter().flat_map(|header| &header.cells);
    let kind = headings.position(|heading| heading.eq_ignore_ascii_case("type"));
    if !sheet.has(KIND) && kind != sheet.place(CATEGORY) {
        sheet.put(KIND, kind);
    }
    // In "F, S, R" the S is not Strength.
    let between = sheet.place(FRONT).map(|front| front + 1);
    if !sheet.has(SIDE) && between.is_some_and(|side| sheet.place(REAR) == Some(side + 1)) {
        sheet.put(SIDE, between);
        if sheet.place(STRENGTH) == between {
            sheet.put(STRENGTH, sheet.twin_of(STRENGTH));
        }
    }
    if STATS.iter().filter(|(_, column)| sheet.has(*column)).count() < FEWEST_STATS {
        STATS.iter().for_each(|(_, column)| sheet.put(*column, None));
    }
    // "Upgrades" may name them and not price them, and "No." may number the rows.
    if !filled(&sheet, EXTRAS).all(|cell| cell == "-" || cell.parse::<Points>().is_ok()) {
        sheet.put(NOTES, sheet.place(NOTES).or(sheet.place(EXTRAS)));
        sheet.put(EXTRAS, None);
    }
    let ticks: Option<Vec<_>> = filled(&sheet, TAKEN).map(yes_or_no).collect();
    if !ticks.is_some_and(|ticks| ticks.contains(&true)) {
        sheet.put(TAKEN, None);
    }
    let numbers: Vec<_> = filled(&sheet, QUANTITY).map(|cell| cell.trim_end_matches('.')).collect();
    let counts_up = (1..).zip(&numbers).all(|(number, cell)| cell.parse() == Ok(number));
    let may_number =
        matches!(&*spelling::key(sheet.heading(QUANTITY)), "" | "no" | "num" | "number");
    if counts_up && may_number && (numbers.len() > 1 || sheet.place(QUANTITY) == Some(0)) {
        sheet.put(QUANTITY, None);
    }
    sheet
}

fn filled(sheet: &Sheet, column: Column) -> impl Iterator<Item = &str> {
    sheet.rows.iter().map(move |row| sheet.cell(row, column)).filter(|cell| !cell.is_empty())
}

/// The places of the columns whose points come on top of the price, with their headings.
pub(super) fn extras(sheet: &Sheet) -> Vec<(usize, &str)> {
    const COSTS: &str = "points point pts cost costs price";
    const THINGS: &str = "upgrade upgrades weapon weapons wargear gear equipment option options \
        extra extras transport transports leader sergeant";
    let is_extra = |(place, heading): &(usize, &str)| {
        sheet.place(EXTRAS) == Some(*place) || mentions(heading, COSTS) && mentions(heading, THINGS)
    };
    let headings = sheet.header.iter().flat_map(|header| &header.cells).map(String::as_str);
    headings.enumerate().filter(is_extra).take(MOST_EXTRAS).collect()
}

/// Rejects a table without names, or with a needed heading misspelt or doubled. It gives a warning
/// for points that are missing, and for slots unless rows such as "Troops" head its sections.
pub(super) fn check(sheet: &Sheet, has_sections: bool) -> Result<Vec<Problem>, Rejected> {
    let Some(header) = &sheet.header else { return Ok(Vec::new()) };
    let (mut faults, mut warnings) = (Vec::new(), Vec::new());
    for column in [NAME, CATEGORY, POINTS, FORCE, SCOUTS] {
        let wanted = column.0[0];
        let is_there =
            sheet.has(column) || (column == POINTS && (sheet.has(TOTAL) || sheet.has(EACH)));
        let lookalike = sheet.unused_headings().find(|heading| {
            strsim::osa_distance(&spelling::key(heading), wanted) <= wanted.len() / 4
        });
        match (is_there, lookalike) {
            (true, _) if sheet.twin_of(column).is_some() => {
                faults.push(format!(
                    "Two columns are headed \"{}\". Keep one.",
                    sheet.heading(column)
                ));
            }
            (false, Some(heading)) => {
                faults
                    .push(format!("A column is headed \"{heading}\". Did you mean \"{wanted}\"?"));
            }
            (false, None) if column == NAME => faults.push("No column is headed \"name\".".into()),
            (false, None) if column == CATEGORY && !has_sections || column == POINTS => {
                warnings
                    .push(Problem::at(header.line, format!("No column is headed \"{wanted}\".")));
            }
            _ => {}
        }
    }
    Rejected::if_any(faults.into_iter().map(|fault| Problem::at(header.line, fault)).collect())?;
    Ok(warnings)
}
