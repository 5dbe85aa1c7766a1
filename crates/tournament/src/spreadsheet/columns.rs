//! The columns of the results, and finding them.

use import::{
    Problem, Rejected,
    sheet::{self, Column, Row, Sheet},
};

pub(super) const ROUND: Column = Column(&["round", "round no", "round number", "rnd", "rd"]);
pub(super) const PLAYERS: [Column; 2] = [
    Column(&["player1", "player one", "player a", "p1", "name 1", "player"]),
    Column(&["player2", "player two", "player b", "p2", "name 2", "opponent"]),
];
pub(super) const VP: [Column; 2] = [
    Column(&["vp1", "vp a", "p1 vp", "player 1 vp", "victory points 1", "score 1", "score a"]),
    Column(&["vp2", "vp b", "p2 vp", "player 2 vp", "victory points 2", "score 2", "score b"]),
];
pub(super) const WINNER: Column = Column(&["winner"]);
pub(super) const TABLE: Column = Column(&["table", "table no", "table number"]);
pub(super) const CLUB: Column = Column(&["club", "team"]);
pub(super) const PENALTY: Column = Column(&["penalty", "penalties"]);
pub(super) const DROPPED: Column = Column(&["dropped", "dropped out", "drop"]);

pub(super) const NEEDED: [Column; 5] = [ROUND, PLAYERS[0], PLAYERS[1], VP[0], VP[1]];
const OPTIONAL: [Column; 5] = [WINNER, TABLE, CLUB, PENALTY, DROPPED];

/// What a column is headed when we write it.
pub(super) fn heading(column: Column) -> &'static str {
    column.0[0]
}

pub(super) fn find(text: &str) -> Result<Sheet, Rejected> {
    let advice = "The results need the headings round, player1, player2, vp1 and vp2.";
    let sheet = Sheet::find(text, &[NEEDED, OPTIONAL].concat())
        .or_else(|| sheet::splittings(text).find_map(without_headings))
        .ok_or_else(|| Rejected::because(advice))?;
    let Some(header) = &sheet.header else { return Ok(sheet) };
    let faults = NEEDED.into_iter().filter_map(|column| {
        let Some(place) = sheet.place(column) else {
            return Some(format!("No column is headed \"{}\". {advice}", heading(column)));
        };
        let twins = header.filled().filter(|cell| cell.eq_ignore_ascii_case(&header.cells[place]));
        (twins.count() > 1)
            .then(|| format!("Two columns are headed \"{}\". Keep one.", header.cells[place]))
    });
    Rejected::if_any(faults.map(|fault| Problem::at(header.line, fault)).collect())?;
    Ok(sheet)
}

/// The five columns in their usual order, if every row starts with a number and then a name.
fn without_headings(rows: Vec<Row>) -> Option<Sheet> {
    let is_number = |cell: &String| cell.parse::<f64>().is_ok();
    let fits = |row: &Row| matches!(&row.cells[..], [round, name, ..] if is_number(round) && !is_number(name));
    let places = NEEDED.into_iter().zip(0..).collect();
    (!rows.is_empty() && rows.iter().all(fits)).then(|| Sheet::headless(rows, places))
}
