//! What several targets check.

use army::{Card, Points, second::Sheet};
use rules::{Edition, HouseRules};

/// A list is refused with a reason, or else can be checked, and saved and read back unchanged.
pub fn check_list(file: &[u8]) {
    let roster = match import::read(file, None) {
        Ok(imported) => imported.roster,
        Err(rejected) => return assert!(!rejected.problems.is_empty()),
    };
    let (house, points) = (HouseRules::default(), Points::whole(1500));
    roster.questions();
    rules::master_roster::check(&roster, Edition::Sixth, points, &house);
    rules::kr::check(&roster, points, &house);
    let units = roster.cards.iter().flat_map(Card::all_units);
    units.for_each(|unit| drop(Sheet::read(unit, &house.kr.special_rules)));
    import::to_csv(&roster);
    let read = |saved: String| import::read(saved.as_bytes(), None).unwrap().roster;
    assert_eq!(read(serde_json::to_string(&roster).unwrap()), roster);
    let cards_and_guesses = army::Roster { reading: Vec::new(), ..roster };
    assert_eq!(read(import::to_toml(&cards_and_guesses)), cards_and_guesses);
}
