//! Weapons and profiles that are defined once, and costs that add up.

use army::{Points, Roster};

const SHORT: &str = r#"
weapons = [
  { name = "Rifle", points = 1, range = 24, strength = 3, type = "Rapid Fire" },
  { name = "Shot", profile_of = "Launcher", points = 10, range = 48, strength = 4, type = "Heavy 2" },
  { name = "Shell", profile_of = "Launcher", points = 10, range = 48, strength = 8, type = "Heavy 1" },
]
profiles = [{ name = "Private", points = 5.5, stats = "WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+" }]

[[cards]]
name = "Line"
category = "troops"
[[cards.units]]
name = "Line"
models = ["8x Private", { name = "Corporal", profile = "Private", points = 12 }]
weapons = ["7x rifle", { name = "Launcher", count = 2, carried_by = "Private" }]
gear = ["2x Scanner", "Rope"]
gear_points = { Scanner = 3 }
"#;

fn read(file: &str) -> Result<Roster, String> {
    let read = import::read(file.as_bytes(), None);
    read.map(|it| it.roster).map_err(|why| format!("{why:?}"))
}

#[test]
fn a_name_stands_for_its_definition() {
    let roster = read(SHORT).unwrap();
    let unit = &roster.cards[0].units[0];
    let weapons: Vec<_> = unit
        .weapons
        .iter()
        .map(|it| (&*it.name, it.count, &*it.strength, &*it.carried_by))
        .collect();
    assert_eq!(
        weapons,
        [("Rifle", 7, "3", ""), ("Shot", 2, "4", "Private"), ("Shell", 2, "8", "Private")]
    );
    let models: Vec<_> = unit.models.iter().map(|it| (&*it.name, it.count)).collect();
    assert_eq!(models, [("Private", 8), ("Corporal", 1)]);
    assert_eq!(unit.models[1].stats, "WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+".parse().unwrap());
    assert_eq!(read(&import::to_toml(&roster)).unwrap().cards, roster.cards);
}

#[test]
fn costs_add_up_unless_the_card_states_its_own_or_a_model_has_none() {
    let cost = |file: &str| read(file).unwrap().cards[0].points;
    assert_eq!(cost(SHORT), Some(Points::whole(44 + 12 + 7 + 20 + 6)));
    assert_eq!(
        cost(&SHORT.replace("category =", "points = 80\ncategory =")),
        Some(Points::whole(80))
    );
    assert_eq!(cost(&SHORT.replace("points = 5.5,", "")), None);
}

#[test]
fn a_name_that_is_not_defined_or_is_defined_twice_is_refused() {
    for (right, wrong, words) in [
        ("7x rifle", "7x Riffle", ["Riffle", "Did you mean"]),
        ("profile = \"Private\"", "profile = \"Ogre\"", ["Ogre", "defines no profile"]),
        (
            "name = \"Shell\", profile_of = \"Launcher\"",
            "name = \"RIFLE\"",
            ["RIFLE", "more than once"],
        ),
    ] {
        let why = read(&SHORT.replace(right, wrong)).unwrap_err();
        assert!(words.iter().all(|it| why.contains(it)), "{why}");
    }
}

#[test]
fn a_small_file_cannot_grow_past_the_limit() {
    let file = SHORT
        .replace("Rapid Fire", &"x".repeat(100_000))
        .replace("\"7x rifle\",", &"\"Rifle\",".repeat(500));
    assert!(read(&file).unwrap_err().contains("larger than the limit"));
}
