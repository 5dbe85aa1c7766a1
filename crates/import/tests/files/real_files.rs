//! Lists that players saved. They hold publishers' text, so they are kept outside the repository,
//! in `../shared/rosters`, and these tests are skipped where that is missing.

use std::{fs, io::Write, path::Path};

use army::{Card, Category, Force, Role, Stat, Unit};
use import::{Imported, Rejected};

/// A file, and its row of `expected.tsv`.
struct Case {
    file: String,
    /// Its points, then its HQ, Troops, Elites, Fast Attack and Heavy Support.
    numbers: Vec<String>,
    read: Result<Imported, Rejected>,
}

#[allow(clippy::unwrap_used)]
fn cases(prefixes: &[&str]) -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/rosters");
    let Ok(table) = fs::read_to_string(folder.join("expected.tsv")) else {
        // Written directly, since the test runner hides what `eprintln!` prints.
        let mut stderr = std::io::stderr();
        _ = writeln!(stderr, "SKIPPED the real {prefixes:?} lists: ../shared/rosters is not there");
        return Vec::new();
    };
    let case = |row: &str| {
        let mut cells = row.split('\t').map(str::to_owned);
        let file = cells.next().unwrap();
        let read = import::read(&fs::read(folder.join("files").join(&file)).unwrap(), Some(&file));
        Case { file, numbers: cells.take(6).collect(), read }
    };
    let cases: Vec<_> = table
        .lines()
        .filter(|row| prefixes.iter().any(|prefix| row.starts_with(prefix)))
        .map(case)
        .collect();
    assert!(!cases.is_empty());
    cases
}

#[test]
fn every_list_gives_its_expected_points_and_slots() {
    for Case { file, numbers, read } in cases(&["w40k7-", "hh1-", "schema-"]) {
        let roster = read.unwrap().roster;
        let count =
            |slot| roster.cards.iter().filter(|card| card.category == slot).count().to_string();
        let found: Vec<_> = [roster.total(Force::Main).to_string()]
            .into_iter()
            .chain(Category::STANDARD.map(count))
            .collect();
        assert_eq!(found, numbers, "{file}");
    }
}

#[test]
fn every_list_for_our_editions_has_stat_lines_few_questions_and_saves_without_loss() {
    for Case { file, read, .. } in cases(&["w40k7-", "hh1-"]) {
        let roster = read.unwrap().roster;
        let has_stats = |unit: &Unit| unit.models.iter().any(|model| !model.stats.is_empty());
        assert!(roster.cards.iter().all(|card| card.units.iter().any(has_stats)), "{file}");
        let mut questions = roster.questions();
        questions.retain(|question| !question.text.starts_with("What is the profile of"));
        assert!(questions.len() <= 1, "{file}");
        let read = |text: String| import::read(text.as_bytes(), None).unwrap().roster;
        assert_eq!(read(serde_json::to_string(&roster).unwrap()), roster, "{file}");
        let cards_and_guesses = army::Roster { reading: Vec::new(), ..roster };
        assert_eq!(read(import::to_toml(&cards_and_guesses)), cards_and_guesses, "{file}");
    }
}

#[test]
fn every_list_for_another_game_is_named_as_such_and_keeps_its_points() {
    for Case { file, numbers, read } in cases(&["other-"]) {
        match read {
            Err(rejected) => assert!(rejected.to_string().contains("another game"), "{file}"),
            Ok(Imported { roster, warnings }) => {
                assert!(warnings[0].message.contains("another game"), "{file}");
                assert_eq!(roster.total(Force::Main).to_string(), numbers[0], "{file}");
                assert!(
                    roster.cards.iter().all(|card| card.all_units().next().is_none()),
                    "{file}"
                );
            }
        }
    }
}

#[test]
fn troopers_typed_as_upgrades_are_counted() {
    for case in cases(&["w40k7-bsdata-necron-1845"]) {
        let cards = case.read.unwrap().roster.cards;
        assert_eq!(
            cards.iter().flat_map(|card| &card.units).map(Unit::model_count).sum::<u32>(),
            74
        );
    }
}

#[test]
fn every_weapon_has_a_class_and_a_range_and_every_answer_to_a_guess_fits() {
    for Case { file, read, .. } in cases(&["w40k7-", "hh1-"]) {
        let roster = read.unwrap().roster;
        let weapons = roster.cards.iter().flat_map(Card::all_units).flat_map(|unit| &unit.weapons);
        for weapon in weapons.filter(|weapon| weapon.has_profile()) {
            assert!(weapon.kind().value().is_some(), "{file}: {weapon:?}");
            assert!(weapon.range().value().is_some(), "{file}: {weapon:?}");
        }
        for (at, guess) in roster.guesses.iter().enumerate() {
            for answer in 1..guess.answers().count() {
                let mut settled = roster.clone();
                settled.settle(at, answer).unwrap();
                assert_ne!(settled.cards, roster.cards, "{file}: {guess}");
            }
        }
    }
}

#[test]
fn a_squad_has_its_guns_its_leader_his_own_weapons_and_a_hero_his_save() {
    for case in cases(&["hh1-bsdata-ravenguard"]) {
        let cards = case.read.unwrap().roster.cards;
        let unit = |name| {
            cards.iter().flat_map(Card::all_units).find(|it| it.name.starts_with(name)).unwrap()
        };
        let carriers = |name| -> Vec<_> {
            let weapons =
                unit("Tactical").weapons.iter().filter(|weapon| weapon.name.ends_with(name));
            weapons.map(|weapon| (weapon.count, weapon.carried_by.contains("Sergeant"))).collect()
        };
        assert_eq!(carriers("Boltgun"), [(9, false), (1, true)]);
        assert_eq!(carriers("Claw"), [(1, true)]);
        assert_eq!(unit("Praetor").models[0].stats.number(Stat::Inv).value(), Some(4));
        let (guessed, ordinary) = (&unit("Breacher").models[0], &unit("Tactical").models[0]);
        assert_eq!(guessed.guessed_from, ordinary.name);
    }
}

#[test]
fn a_nested_transport_is_split_from_its_squad() {
    for case in cases(&["hh1-dataslate-land-raider-phobos-dt", "hh1-dataslate-tac-squad-with-dt"]) {
        let roles: Vec<_> =
            case.read.unwrap().roster.cards[0].units.iter().map(|unit| unit.role).collect();
        assert_eq!(roles, [Role::Unit, Role::Transport], "{}", case.file);
    }
}
