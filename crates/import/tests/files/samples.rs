//! The built-in Master Rosters, and what holds of every sample.

use army::{Card, Category, Force, Model, Points, Role, Roster};
use import::{samples, samples_41kr};

fn rosters() -> impl Iterator<Item = &'static Roster> {
    samples().iter().map(|sample| &sample.roster)
}

/// Those that show off Master Roster. The other four are each of one kind, for playtests.
fn varied() -> impl Iterator<Item = &'static Roster> {
    rosters().take(4)
}

fn of_every_edition() -> impl Iterator<Item = &'static Roster> {
    samples().iter().chain(samples_41kr()).map(|sample| &sample.roster)
}

fn costs(roster: &Roster, slot: &Category) -> Vec<Points> {
    let cards = roster.force(Force::Main).filter(|card| card.category == *slot);
    let mut costs: Vec<_> = cards.filter_map(|card| card.points).collect();
    costs.sort();
    costs
}

/// MR-1
fn is_legal(cards: &[&Card]) -> bool {
    let chart = [1..=2, 2..=6, 0..=3, 0..=3, 0..=3];
    let count = |slot| cards.iter().filter(|card| card.category == slot).count();
    cards.iter().filter_map(|card| card.points).sum::<Points>() <= Points::whole(1500)
        && cards.iter().all(|card| Category::STANDARD.contains(&card.category))
        && Category::STANDARD
            .into_iter()
            .zip(chart)
            .all(|(slot, range)| range.contains(&count(slot)))
}

#[test]
fn all_eight_load_with_no_open_questions() {
    assert_eq!(samples().len(), 8);
    for roster in rosters() {
        assert_eq!(roster.questions(), []);
        assert!(roster.strategy_rating.is_some());
    }
}

/// MR-1
#[test]
fn each_main_force_is_legal_and_nearly_1500_points() {
    for roster in rosters() {
        let main: Vec<_> = roster.force(Force::Main).collect();
        assert!(is_legal(&main), "{}", roster.name);
        assert!((6..=12).contains(&main.len()), "{}", roster.name);
        assert!(roster.total(Force::Main) >= Points::whole(1450));
    }
}

/// MR-2
#[test]
fn each_auxiliary_force_is_legal_and_every_card_of_it_can_come_in() {
    for roster in rosters() {
        let main: Vec<_> = roster.force(Force::Main).collect();
        assert!((1..=5).contains(&roster.force(Force::Auxiliary).count()));
        assert!(roster.total(Force::Auxiliary) <= Points::whole(750));
        for incoming in roster.force(Force::Auxiliary) {
            let fits = |leaving: usize| {
                let mut force = main.clone();
                force[leaving] = incoming;
                is_legal(&force)
            };
            assert_ne!(incoming.category, Category::Hq);
            assert!((0..main.len()).any(fits), "{}", incoming.name);
        }
    }
}

#[test]
fn each_can_field_its_compulsory_slots_for_under_400_points() {
    for roster in varied() {
        let (hq, troops) = (costs(roster, &Category::Hq), costs(roster, &Category::Troops));
        assert!(hq[0] + troops[0] + troops[1] < Points::whole(400), "{}", roster.name);
    }
}

#[test]
fn each_shows_scouts_riders_characters_vehicles_and_both_kinds_of_transport() {
    for roster in varied() {
        let main = roster.force(Force::Main);
        let units = main.clone().flat_map(Card::all_units);
        assert!(main.clone().any(|card| card.scouts));
        assert!(main.clone().any(|card| !card.riders.is_empty()));
        assert!(units.clone().any(|unit| unit.role == Role::Transport));
        assert!(units.clone().any(|unit| unit.role == Role::OpenTransport));
        assert!(units.clone().any(|unit| unit.role == Role::Unit && unit.is_vehicle()));
        assert!(
            units
                .clone()
                .any(|unit| unit.model_count() > 1 && unit.models.iter().any(Model::is_character))
        );
    }
}

#[test]
fn every_weapon_has_clear_values() {
    let units = rosters().flat_map(|roster| &roster.cards).flat_map(Card::all_units);
    for weapon in units.flat_map(|unit| &unit.weapons) {
        assert!(
            weapon.range().value().is_some() && weapon.strength().value().is_some(),
            "{weapon:?}"
        );
        assert!(weapon.kind().value().is_some() && !weapon.ap().is_unclear(), "{weapon:?}");
    }
}

#[test]
fn no_card_of_any_sample_mentions_the_name_of_another() {
    let cards: Vec<_> = of_every_edition().flat_map(|roster| &roster.cards).collect();
    let texts: Vec<_> = cards.iter().map(|card| format!("{card:?}").to_lowercase()).collect();
    for card in cards {
        let mentions = texts.iter().filter(|text| text.contains(&card.name.to_lowercase()));
        assert_eq!(mentions.count(), 1, "{}", card.name);
    }
}

#[test]
fn every_sample_reads_back_equal_from_its_toml_and_its_json() {
    for roster in of_every_edition() {
        for text in [import::to_toml(roster), serde_json::to_string(roster).unwrap()] {
            assert_eq!(import::read(text.as_bytes(), None).unwrap().roster, *roster);
        }
    }
}
