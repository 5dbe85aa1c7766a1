//! The files and the sample armies that a game takes as lists.

use army::Roster;
use dice::Seat;
use rules::{Edition, battle::ListSource};

/// The built-in armies of an edition.
pub fn samples(edition: Edition) -> &'static [import::Sample] {
    if edition == Edition::Kr { import::samples_41kr() } else { import::samples() }
}

#[derive(Debug)]
pub(crate) struct Imported;

impl ListSource for Imported {
    fn read(&self, text: &str) -> Result<Roster, Vec<String>> {
        let read = import::read(text.as_bytes(), None).map(|read| read.roster);
        read.map_err(|error| error.problems.iter().map(ToString::to_string).collect())
    }

    fn sample(&self, edition: Edition, seat: Seat) -> Option<&'static Roster> {
        Some(&samples(edition).iter().cycle().nth(seat.index())?.roster)
    }
}
