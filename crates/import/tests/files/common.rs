//! Helpers that several test files share.

use std::{
    io::{Cursor, Write},
    path::Path,
};

use army::{Roster, Unit};
use import::Imported;

pub(crate) fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

pub(crate) fn imported(file: impl AsRef<[u8]>) -> Imported {
    import::read(file.as_ref(), None).unwrap()
}

pub(crate) fn roster(file: impl AsRef<[u8]>) -> Roster {
    Roster { reading: Vec::new(), ..imported(file).roster }
}

/// Every problem with a file, one to a line.
pub(crate) fn rejection(file: impl AsRef<[u8]>) -> String {
    import::read(file.as_ref(), None).unwrap_err().to_string()
}

/// Each card as "name | slot | points", with its force and Scouts mark where they are notable.
pub(crate) fn cards(roster: &Roster) -> Vec<String> {
    let summary = |card: &army::Card| {
        let points = card.points.map_or("?".to_owned(), |points| points.to_string());
        let force = if card.force == army::Force::Auxiliary { " | aux" } else { "" };
        let scouts = if card.scouts { " | scouts" } else { "" };
        format!("{} | {} | {points}{force}{scouts}", card.name, card.category.key())
    };
    roster.cards.iter().map(summary).collect()
}

pub(crate) fn models(unit: &Unit) -> Vec<String> {
    unit.models.iter().map(|model| format!("{}x {}", model.count, model.name)).collect()
}

pub(crate) fn weapons(unit: &Unit) -> Vec<String> {
    unit.weapons.iter().map(|weapon| format!("{}x {}", weapon.count, weapon.name)).collect()
}

pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
