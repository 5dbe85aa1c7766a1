//! Studies for someone writing house rules. Internal to Sandtable.
//!
//! [`playtest`] fights whole battles. Every other figure is exact, and comes from enumerating the
//! functions that the referee plays with.
//!
//! [`odds`] and [`worth`] give [`Grid`]s, [`compare`] sets them side by side under two sets of
//! rules, and [`findings`] says what looks wrong.

pub mod appraisal;
pub mod armies;
mod check;
mod edits;
mod export;
pub mod fit;
mod grid;
mod odds;
pub mod playtest;
mod subject;
mod worth;

pub use check::{Finding, Flaw, findings};
pub use edits::{Texts, texts, with_edits};
pub use export::{bbcode, csv};
pub use grid::{Figure, Grid, Row};
pub use odds::odds;
use rules::house::Kr;
pub use subject::Subject;
pub use worth::{Study, study, worth};

/// The tables of [`odds`], then those of [`worth`].
pub fn tables(rules: &Kr, subject: Subject) -> Vec<Grid> {
    let drills = worth(rules, subject).into_iter().flat_map(|study| study.tables);
    odds(rules).into_iter().chain(drills).collect()
}

/// The tables in which some figure differs, with the figures from before beside those from after.
/// A table that only the later rules have is given whole.
pub fn compare(before: &Kr, after: &Kr, subject: Subject) -> Vec<Grid> {
    if before == after {
        return Vec::new();
    }
    let before = tables(before, subject);
    let changed = |after: Grid| match before.iter().find(|it| it.is_like(&after)) {
        Some(before) => Some(after.since(before)).filter(Grid::has_changed),
        None => Some(after),
    };
    tables(after, subject).into_iter().filter_map(changed).collect()
}
