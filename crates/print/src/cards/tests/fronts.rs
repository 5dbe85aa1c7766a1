use army::{Detachment, Force, Rider, Role};
use proptest::{collection::vec, prelude::*};

use super::*;
use crate::testing::{assert_nothing_dropped, assert_tidy, awkward};

const NOTICE: &str = "Continues on its sheet";

/// MR-4
#[test]
fn a_front_lists_the_troops_numbers_cost_profiles_gear_and_special_rules() {
    let printed = print(Card { notes: "Painted green.".into(), ..squad() });
    assert_says(
        &printed.front,
        &[
            "Fen Patrol",
            "TROOPS",
            "135 PTS",
            "MAIN FORCE",
            "Reed Cutters 9 models",
            "Type: Infantry",
            "Model WS Ld Sv 9× Cutter 3 8 5+",
            "Weapon Range S AP Type 7× Eel gun 18\" x2 6 Assault 2",
            "Gear: Stilts, Lantern",
            "Waders: Water never slows them.",
            "Painted green.",
        ],
    );
    assert!(printed.sheets.is_empty() && !text(&printed.front).contains(NOTICE));
}

/// MR-3
#[test]
fn transports_and_riders_are_on_the_card_that_they_belong_to() {
    let mut card = squad();
    card.units.push(Unit { name: "Punt".into(), role: Role::OpenTransport, ..Unit::default() });
    let dog = Unit { name: "Otterhound".into(), ..Unit::default() };
    card.riders.push(Rider { name: "Kennel".into(), points: Points::whole(15), units: vec![dog] });
    let said = ["Punt open transport", "Kennel takes no slot, 15 pts", "Otterhound"];
    assert_says(&print(card).front, &said);
}

/// MR-3
#[test]
fn army_options_are_listed_with_any_cost() {
    let option =
        |name: &str, cost| Rider { name: name.into(), points: Points::whole(cost), units: vec![] };
    let card = Card { riders: vec![option("Night march", 0), option("Guides", 20)], ..squad() };
    assert_says(&print(card).front, &["Army options Night march Guides 20 pts"]);
}

#[test]
fn a_front_names_its_force_and_does_not_pass_off_an_unknown_cost_as_zero() {
    let card =
        Card { force: Force::Auxiliary, detachment: Detachment::Allied, points: None, ..squad() };
    assert_says(&print(card).front, &["AUXILIARY · ALLIED", "? PTS"]);
}

#[test]
fn a_card_for_41kr_belongs_to_no_main_force() {
    let front = print(import::samples_41kr()[0].roster.cards[0].clone()).front;
    assert!(text(&front).contains("2ND EDITION") && !text(&front).contains("MAIN FORCE"));
}

#[test]
fn models_of_different_types_each_give_theirs() {
    let mut card = squad();
    let chief =
        Model { name: "Reeve".into(), count: 1, kind: "Cavalry".into(), ..Model::default() };
    card.units[0].models.push(chief);
    assert_says(&print(card).front, &["10 models", "Type: Cutter Infantry; Reeve Cavalry"]);
}

#[test]
fn a_rule_that_two_units_share_is_worded_once() {
    let mut card = squad();
    card.units.push(card.units[0].clone());
    assert_eq!(text(&print(card).front).matches("Water never slows").count(), 1);
}

#[test]
fn rule_wording_is_the_first_thing_to_leave_a_long_card() {
    let Printed { front, sheets, .. } = print(wordy_squad());
    assert_says(&front, &["9× Cutter", "Eel gun", "Stilts", "Custom11", NOTICE, "off the table"]);
    assert_says(&sheets[0], &["Fen Patrol", "End11.", "off the table"]);
    let all = text(&[front, sheets.concat()].concat());
    for rule in 0..12 {
        assert_eq!(all.matches(&format!("End{rule}.")).count(), 1);
    }
}

#[test]
fn an_overlong_table_fills_the_card_and_carries_on_under_its_units_name() {
    let mut card = squad();
    card.units[0].weapons = (100..160).map(|n| weapon(&format!("Gaff{n}"))).collect();
    let Printed { front, sheets, .. } = print(card);
    assert_says(&front, &["9× Cutter", "Gaff100", "Gaff120", NOTICE]);
    assert_says(&sheets[0], &["Reed Cutters 9 models Weapon Range"]);
    assert!(!text(&front).contains("Water never slows"));
    assert_eq!(text(&[front, sheets.concat()].concat()).matches("Gaff").count(), 60);
}

#[test]
fn a_name_too_long_for_the_card_is_whole_on_its_sheet() {
    let name = "The Most Ancient and Honourable Company ".repeat(8);
    let Printed { front, sheets, .. } = print(bare(&name, Category::Elites));
    assert_says(&front, &["The Most Ancient", "…", NOTICE]);
    assert_says(&sheets[0], &[name.trim()]);
}

#[test]
fn a_stat_line_with_every_column_stays_on_its_card() {
    use Stat::*;
    let mut card = squad();
    let all = [M, WS, BS, S, T, W, Front, Side, Rear, I, A, HP, Ld, Sv, Inv];
    card.units[0].models[0].stats = all.into_iter().map(|stat| (stat, "10")).collect();
    let front = print(card).front;
    assert_tidy(&front, FACE);
    assert_eq!(text(&front).matches("10").count(), all.len());
}

/// Everything that a card's owner wrote.
fn written(card: &Card) -> Vec<&str> {
    let mut all = vec![card.name.as_str(), &card.notes];
    all.extend(card.riders.iter().map(|rider| rider.name.as_str()));
    for unit in card.all_units() {
        all.push(&unit.name);
        for model in &unit.models {
            all.extend([model.name.as_str(), &model.kind]);
            all.extend(model.stats.columns().map(|(_, value)| value));
        }
        for Weapon { name, range, strength, ap, kind, .. } in &unit.weapons {
            all.extend([name, range, strength, ap, kind].map(String::as_str));
        }
        all.extend(unit.gear.iter().map(String::as_str));
        all.extend(unit.rules.iter().flat_map(|rule| [rule.name.as_str(), &rule.text]));
    }
    all
}

/// MR-4
#[test]
fn every_word_of_the_sample_armies_is_placed_inside_its_card_or_on_its_sheet() {
    assert!(!import::samples().is_empty());
    for card in import::samples().iter().flat_map(|sample| &sample.roster.cards) {
        let Printed { front, sheets, .. } = print(card.clone());
        assert_tidy(&front, FACE.inset(-6.0));
        let words = written(card).into_iter().flat_map(|text| text.split([' ', '\n', '-', '/']));
        assert_says(&[front, sheets.concat()].concat(), &words.collect::<Vec<_>>());
    }
}

prop_compose! {
    fn awkward_unit()(
        name in awkward(),
        models in vec((awkward(), awkward(), awkward(), awkward()), 0..3),
        weapons in vec([awkward(), awkward(), awkward(), awkward(), awkward()], 0..3),
        gear in vec(awkward(), 0..3),
        rules in vec((awkward(), awkward()), 0..3),
    ) -> Unit {
        let model = |(name, kind, ws, save): (_, _, String, String)| {
            let stats = [(Stat::WS, ws), (Stat::Sv, save)].into_iter().collect();
            Model { name, kind, count: u16::MAX, stats, ..Model::default() }
        };
        let weapon = |[name, range, strength, ap, kind]: [String; 5]| {
            Weapon { name, count: 0, range, strength, ap, kind, ..Weapon::default() }
        };
        let models = models.into_iter().map(model).collect();
        let weapons = weapons.into_iter().map(weapon).collect();
        let rules = rules.into_iter().map(|(name, text)| SpecialRule { name, text }).collect();
        Unit { name, models, weapons, gear, rules, ..Unit::default() }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn awkward_text_is_all_placed_and_stays_inside_its_card_or_page(
        name in awkward(),
        slot in awkward(),
        notes in awkward(),
        units in vec(awkward_unit(), 0..3),
    ) {
        let card = Card { name, notes, units, scouts: true, ..Card::default() };
        let given = written(&card).concat();
        let card = Card { category: Category::named(&slot), ..card };
        prop_assert!(crate::cards(&[&roster([card.clone()])], DUPLEX).is_ok());

        let Printed { front, back, sheets } = print(card);
        assert_tidy(&front, FACE.inset(-6.0));
        assert_tidy(&back, FACE.inset(-2.0));
        for sheet in &sheets {
            assert_tidy(sheet, Paper::A4.size().to_rect().inset(-36.0));
        }
        prop_assert_eq!(text(&front).contains(NOTICE), !sheets.is_empty());
        assert_nothing_dropped(&given, &text(&[front, sheets.concat()].concat()));
    }
}

#[test]
fn a_second_edition_front_has_its_quality_weapon_lines_locations_and_powers() {
    let mut card = squad();
    let unit = &mut card.units[0];
    unit.quality = Some(army::second::Quality::Veteran);
    unit.models[0].mastery = 1;
    unit.weapons[0] =
        Weapon { damage: "D8".into(), special: "Move or fire".into(), ..weapon("Eel gun") };
    unit.speeds = "5/9/14".into();
    unit.locations =
        vec![army::HitLocation { name: "Keel".into(), front: "17".into(), ..Default::default() }];
    unit.powers = vec![army::PsychicPower {
        name: "Mist".into(),
        change: "-1 BS".into(),
        ..Default::default()
    }];
    let expected = [
        "Veteran",
        "D8",
        "Move or fire",
        "5/9/14",
        "Keel",
        "17",
        "Mastery Level 1",
        "Mist",
        "-1 BS",
    ];
    assert_says(&print(card).front, &expected);
}
