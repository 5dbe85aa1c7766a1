//! The columns of the results, and finding them.

use import::{
    Problem, Rejected,
    sheet::{Column, Row, Sheet, Source},
};
use itertools::Itertools;

use crate::Outcome;

/// Our own headings for one side's column, and then those of other tools: each name for the side
/// with each name for the thing, in either order.
macro_rules! of_side {
    ([$($own:literal),*], $sides:tt, [$($thing:literal),*]) => {
        of_side!(@ [$($own,)*] $sides $($thing)*)
    };
    (@ [$($done:expr,)*] [$($side:literal),*] $thing:literal $($rest:literal)*) => {
        of_side!(@ [$($done,)* $(concat!($side, $thing), concat!($thing, $side),)*] [$($side),*] $($rest)*)
    };
    (@ [$($done:expr,)*] $sides:tt) => {
        Column(&[$($done),*])
    };
}

/// The same column for the first player and for the second.
macro_rules! of_both {
    ($first:tt, $second:tt, $things:tt) => {
        [
            of_side!(
                $first,
                [
                    "player 1",
                    "player one",
                    "player a",
                    "p1",
                    "1",
                    "a",
                    "home",
                    "first player",
                    "spieler 1",
                    "joueur 1",
                    "jugador 1"
                ],
                $things
            ),
            of_side!(
                $second,
                [
                    "player 2",
                    "player two",
                    "player b",
                    "p2",
                    "2",
                    "b",
                    "away",
                    "second player",
                    "opponent",
                    "opponent's",
                    "opp",
                    "spieler 2",
                    "joueur 2",
                    "jugador 2"
                ],
                $things
            ),
        ]
    };
}

pub(super) const ROUND: Column =
    Column(&["round", "round no", "round number", "rnd", "rd", "runde", "ronde", "ronda"]);
/// The round, or else a number that each game has to itself.
const GAME: Column = Column(&["game", "game no", "game number", "battle"]);
pub(super) const PLAYERS: [Column; 2] = of_both!(
    [
        "player1",
        "player one",
        "player a",
        "p1",
        "home",
        "first player",
        "player",
        "player name",
        "name",
        "first name",
        "spieler 1",
        "joueur 1",
        "jugador 1",
        "spieler",
        "joueur",
        "jugador"
    ],
    [
        "player2",
        "player two",
        "player b",
        "p2",
        "away",
        "second player",
        "opponent",
        "opp",
        "versus",
        "against",
        "spieler 2",
        "joueur 2",
        "jugador 2",
        "gegner"
    ],
    ["name", "first name"]
);
pub(super) const SURNAMES: [Column; 2] =
    of_both!(["last name", "surname"], [], ["last name", "surname"]);
pub(super) const VP: [Column; 2] = of_both!(
    ["vp1", "winner vp", "winner score", "vp for", "score for", "points for"],
    [
        "vp2",
        "loser vp",
        "loser score",
        "vp against",
        "score against",
        "points against",
        "vp conceded"
    ],
    ["vp", "vps", "victory points", "score", "siegpunkte"]
);
/// What a game earned each player. They stand in for VP in a table that has none.
pub(super) const POINTS: [Column; 2] = of_both!(
    ["winner points"],
    ["loser points"],
    ["battle points", "game points", "bp", "points", "pts", "punkte", "puntos"]
);
/// VP that don't say whose they are.
pub(super) const SCORE: Column = Column(&[
    "vp",
    "vps",
    "victory points",
    "battle points",
    "game points",
    "bp",
    "score",
    "player vp",
    "player score",
    "points",
    "pts",
    "punkte",
    "puntos",
]);
pub(super) const WINNER: Column =
    Column(&["winner", "won by", "winning player", "victor", "sieger", "vainqueur", "ganador"]);
pub(super) const LOSER: Column = Column(&["loser"]);
/// A tick for each way that it may have gone for the first player.
pub(super) const TICKS: [(Outcome, Column); 3] = [
    (Outcome::Draw, Column(&["draw", "drawn", "tie"])),
    (Outcome::Win, Column(&["win", "won"])),
    (Outcome::Loss, Column(&["loss", "lost"])),
];
/// How it went for the first player.
pub(super) const RESULT: Column = Column(&[
    "result",
    "outcome",
    "player 1 result",
    "p1 result",
    "result 1",
    "w/l",
    "w/l/d",
    "w/d/l",
    "win/loss",
]);
pub(super) const TABLE: Column =
    Column(&["table", "table no", "table number", "board", "match", "pairing", "tisch", "mesa"]);
pub(super) const CLUB: Column = Column(&["club", "team"]);
pub(super) const PENALTY: Column = Column(&["penalty", "penalties"]);
pub(super) const REASON: Column = Column(&["reason", "penalty reason"]);
pub(super) const DROPPED: Column = Column(&["dropped", "dropped out", "drop"]);
pub(super) const SCORING: Column = Column(&["scoring"]);

pub(super) const USUAL: [Column; 5] = [ROUND, PLAYERS[0], PLAYERS[1], VP[0], VP[1]];
const OTHERS: [Column; 10] =
    [SCORE, WINNER, LOSER, RESULT, TABLE, CLUB, PENALTY, REASON, DROPPED, SCORING];

pub(super) const ADVICE: &str =
    "The results need the headings round, player1 and player2, with vp1 and vp2 or a winner.";

/// What a column is headed when we write it.
pub(super) fn heading(column: Column) -> &'static str {
    column.0[0]
}

/// The table of games, if there is one.
pub(super) fn find(source: &Source) -> Option<Sheet> {
    let all = [&USUAL[..], &[GAME], &POINTS, &TICKS.map(|it| it.1), &SURNAMES, &OTHERS].concat();
    let headed = Sheet::find(source, &all).map(with_sides_named);
    headed.or_else(|| source.splittings().find_map(without_headings))
}

/// The table, with each heading that does not name its side given one.
fn with_sides_named(mut sheet: Sheet) -> Sheet {
    if !sheet.has(PLAYERS[0]) && sheet.has(WINNER) && sheet.has(LOSER) {
        sheet.put(PLAYERS[0], sheet.place(WINNER));
        sheet.put(PLAYERS[1], sheet.place(LOSER));
    }
    if !sheet.has(PLAYERS[1]) && !sheet.heading(PLAYERS[0]).contains('1') {
        sheet.put(PLAYERS[1], sheet.twin_of(PLAYERS[0]));
    }
    let is_shared = !sheet.rows.iter().map(|row| sheet.cell(row, GAME)).all_unique();
    if !sheet.has(ROUND) && is_shared && sheet.has(PLAYERS[1]) && !is_by_player(&sheet) {
        sheet.put(ROUND, sheet.place(GAME));
    }
    if !sheet.has(VP[0]) && !sheet.has(VP[1]) {
        for (vp, points) in VP.into_iter().zip(POINTS) {
            sheet.put(vp, sheet.place(points));
            sheet.put(points, None);
        }
    }
    if !sheet.has(VP[0]) {
        sheet.put(VP[0], sheet.place(SCORE));
        sheet.put(VP[1], sheet.place(VP[1]).or(sheet.twin_of(SCORE)));
    }
    sheet
}

/// Whether each player has a row of their own, so that a game takes two.
pub(super) fn is_by_player(sheet: &Sheet) -> bool {
    let second = sheet.heading(PLAYERS[1]).to_lowercase();
    !sheet.has(PLAYERS[1])
        || ["opp", "versus", "against", "gegner"].iter().any(|it| second.starts_with(it))
}

/// Rejects a table that lacks a column that it needs, or has one twice.
pub(super) fn check(sheet: &Sheet, has_rounds: bool) -> Result<(), Rejected> {
    let Some(header) = &sheet.header else { return Ok(()) };
    let has_outcome = sheet.has(WINNER) || sheet.has(RESULT) || sheet.has(TICKS[1].1);
    // A lone score may be both, as in "12-8", or the player's own.
    let is_lone_score = sheet.place(VP[0]) == sheet.place(SCORE) || is_by_player(sheet);
    let may_lack = [
        has_rounds,
        false,
        sheet.has(TABLE) && !sheet.heading(PLAYERS[0]).contains('1'),
        has_outcome && !sheet.has(VP[1]),
        if sheet.has(VP[0]) { is_lone_score } else { has_outcome },
    ];
    let faults = USUAL.into_iter().zip(may_lack).filter_map(|(column, may_lack)| {
        let is_stray = |twin| USUAL.iter().all(|other| sheet.place(*other) != Some(twin));
        if sheet.twin_of(column).is_some_and(is_stray) {
            Some(format!("Two columns are headed \"{}\". Keep one.", sheet.heading(column)))
        } else {
            (!sheet.has(column) && !may_lack)
                .then(|| format!("No column is headed \"{}\". {ADVICE}", heading(column)))
        }
    });
    Rejected::if_any(faults.map(|fault| Problem::at(header.line, fault)).collect())
}

/// The five columns in their usual order, if every row starts with a number and then a name.
fn without_headings(rows: &[Row]) -> Option<Sheet> {
    let is_number = |cell: &String| cell.parse::<f64>().is_ok();
    let fits = |row: &Row| matches!(&row.cells[..], [round, name, ..] if is_number(round) && !is_number(name));
    let places = USUAL.into_iter().zip(0..).collect();
    (!rows.is_empty() && rows.iter().all(fits)).then(|| Sheet::headless(rows, places))
}
