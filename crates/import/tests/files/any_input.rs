//! No input makes the reader panic, and whatever it accepts can be saved and read back.

use crate::common::fixture;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

const FILES: [&str; 5] =
    ["wardens-1.14b.ros", "wardens-2.03.ros", "wardens.json", "wardens.html", "wardens.toml"];

/// Pieces that mean something to at least one format.
const PIECES: [&str; 48] = [
    "\n",
    "\n",
    "\nHQ\n",
    "\n++ A [5pts] ++\n",
    "name,category,points\n",
    ",",
    ";",
    "\t",
    ":",
    " ",
    ". ",
    "•",
    "-",
    " - ",
    "+",
    "#",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "'",
    "=",
    "<",
    ">",
    "/",
    "x",
    "×",
    "4x ",
    " x9",
    "65535",
    "1e99",
    "0",
    "1,200",
    "75",
    "pts",
    " pts",
    "PL",
    "Troops",
    "Total",
    "Aux",
    "Rules",
    "Transport",
    "Warden",
    "é",
    "İ",
    "\u{a0}",
    "’",
];

fn pieces(most: usize) -> impl Strategy<Value = String> {
    vec(select(&PIECES[..]), 0..most).prop_map(|pieces| pieces.concat())
}

fn survives(file: &[u8]) -> Result<(), TestCaseError> {
    match import::read(file, None) {
        Err(rejected) => prop_assert!(!rejected.problems.is_empty()),
        Ok(import::Imported { roster, .. }) => {
            roster.questions();
            let read = |text: String| import::read(text.as_bytes(), None).map(|it| it.roster);
            prop_assert_eq!(&read(serde_json::to_string(&roster)?)?, &roster);
            let cards_and_guesses = army::Roster { reading: Vec::new(), ..roster };
            prop_assert_eq!(read(import::to_toml(&cards_and_guesses))?, cards_and_guesses);
        }
    }
    Ok(())
}

proptest! {
    #[test]
    fn any_bytes_are_survived(start in select(&["", "PK\x03\x04", "<", "{"][..]), rest in vec(any::<u8>(), 0..200)) {
        survives(&[start.as_bytes(), &rest].concat())?;
    }

    #[test]
    fn any_jumble_of_list_words_is_survived(text in pieces(40)) {
        survives(text.as_bytes())?;
    }

    #[test]
    fn any_damage_to_a_good_file_is_survived(
        name in select(&FILES[..]),
        zip in prop::bool::weighted(0.1),
        edits in vec((any::<Index>(), 0..8_usize, pieces(3)), 1..3),
    ) {
        let mut file = if zip { crate::common::zipped(&[(name, &fixture(name))]) } else { fixture(name) };
        for (at, removed, inserted) in edits {
            let at = at.index(file.len());
            file.splice(at..file.len().min(at + removed), inserted.bytes());
        }
        survives(&file)?;
    }
}
