//! Reading a unit as 2nd edition and 41kR play it.
use army::{
    Amount, Profile, Stat, Unit,
    second::{Arm, Armour, Effect, Part, Quality, Reach, Sheet, unmodelled},
};
use effects::Ability;
use proptest::prelude::*;
use serde_json::{Value, json};

const LINE: &str = "M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7";

/// One Soldier, with `fields` put in place of his own.
fn unit(fields: Value) -> Unit {
    let mut unit = json!({ "name": "Watch", "quality": "Soldiers", "models": [{ "name": "Guard", "stats": LINE }] });
    fields.as_object().unwrap().iter().for_each(|(key, value)| unit[key] = value.clone());
    serde_json::from_value(unit).unwrap()
}

fn sheet(fields: Value) -> Sheet {
    Sheet::read(&unit(fields), effects::SpecialRules::built_in(effects::Edition::Kr)).unwrap()
}

fn reasons(fields: Value) -> Vec<String> {
    Sheet::read(&unit(fields), effects::SpecialRules::built_in(effects::Edition::Kr)).unwrap_err()
}

fn gun(key: &str, text: &str) -> Value {
    let mut gun = json!({ "name": "Gun", "range": "12/24", "strength": 4 });
    gun[key] = text.into();
    json!({ "weapons": [gun] })
}

fn arm(key: &str, text: &str) -> Arm {
    sheet(gun(key, text)).weapons.remove(0)
}

/// What each model of a sergeant's squad of five carries, by the weapons' initials.
fn loads(weapons: Value) -> Vec<String> {
    let models = json!([
        { "name": "Guard", "count": 4, "stats": LINE },
        { "name": "Sergeant", "stats": LINE.replace("Ld7", "Ld8") },
    ]);
    let Sheet { models, weapons, .. } = sheet(json!({ "models": models, "weapons": weapons }));
    assert_eq!(models[0].name, "Sergeant");
    models
        .iter()
        .map(|model| model.weapons.iter().map(|at| &weapons[*at].name[..1]).collect())
        .collect()
}

fn weapon(name: &str, count: u16, range: &str) -> Value {
    json!({ "name": name, "count": count, "range": range, "strength": 4 })
}

#[test]
fn every_reason_why_a_unit_cannot_fight_comes_at_once() {
    let models =
        json!([{ "name": "Dog" }, { "name": "Guard", "stats": LINE.replace("T3", "T=D6") }]);
    let expected = [
        "Dog has no stat line.",
        "The Toughness of Guard is \"D6\". It needs one number from 1 to 10.",
        "Gun has no Strength. It needs a number from 1 to 10, or user.",
        "Watch has no quality. Choose Conscript, Soldier, Veteran or Elite.",
    ];
    let weapons = json!([{ "name": "Gun", "range": 24 }]);
    assert_eq!(reasons(json!({ "models": models, "quality": null, "weapons": weapons })), expected);
}

#[test]
fn a_unit_has_at_most_100_models_and_a_model_8_weapons() {
    let squad = |count| json!({ "models": [{ "name": "Guard", "count": count, "stats": LINE }] });
    assert_eq!(sheet(squad(100)).models.len(), 100);
    assert_eq!(reasons(squad(101)), ["Watch has 101 models; the limit is 100."]);
    assert_eq!(reasons(squad(0)), ["Watch has no models."]);
    let armed = |count| json!({ "weapons": [weapon("Gun", count, "24")] });
    assert_eq!(sheet(armed(8)).models[0].weapons.len(), 8);
    assert!(reasons(armed(9))[0].contains("more than 8 weapons"));
}

/// KR-21
#[test]
fn an_independent_character_is_elite_and_a_monster_needs_no_quality() {
    assert_eq!(sheet(json!({ "rules": ["Independent Characters"] })).quality, Quality::Elite);
    assert!(
        sheet(json!({ "quality": null, "rules": ["Monstrous Creature"] })).has(Ability::Monstrous)
    );
}

/// KR-21
#[test]
fn the_quality_suggested_follows_the_examples_of_each_grade() {
    let suggested =
        |name, faction| Quality::suggested(&unit(json!({ "name": name })), Some(faction));
    assert_eq!(suggested("Boyz Mob", "Orks"), Quality::Conscript);
    assert_eq!(suggested("Chaos Cultists", "Chaos"), Quality::Conscript);
    assert_eq!(suggested("Nobz", "Orks"), Quality::Soldier);
    assert_eq!(suggested("Scouts", "Space Marines"), Quality::Soldier);
    assert_eq!(suggested("Marines", "Chaos"), Quality::Soldier);
    assert_eq!(suggested("Line Squad", "Space Marines"), Quality::Veteran);
    assert_eq!(suggested("Veterans", "Imperial Guard"), Quality::Veteran);
    assert_eq!(suggested("Veterans", "Space Marines"), Quality::Elite);
    assert_eq!(suggested("Daemons", "Chaos"), Quality::Elite);
}

#[test]
fn saves_may_be_on_two_dice_or_unmodifiable() {
    let saves = |text: &str| {
        let model = json!({ "name": "Guard", "stats": format!("{LINE} {text}") });
        let model = sheet(json!({ "models": [model] })).models.remove(0);
        (model.armour, model.invulnerable)
    };
    let armour = |needs, on_two_dice| Some(Armour { needs, on_two_dice });
    assert_eq!(saves("Sv3+ on 2D6 Inv5+"), (armour(3, true), Some(5)));
    assert_eq!(saves("Sv=\"3+ save, using 2D6.\""), (armour(3, true), None));
    assert_eq!(saves("Sv2+ (unmodified)"), (None, Some(2)));
    assert_eq!(saves("Sv4+/5++"), (armour(4, false), Some(5)));
    assert_eq!(saves("Sv6+/5+"), (armour(6, false), None));
    assert_eq!(saves("Sv-"), (None, None));
    assert_eq!("sv3+ on 2D6 m4".parse::<Profile>().unwrap().to_string(), "M4 Sv3+ on 2D6");
}

#[test]
fn ranges_and_dice_are_read_as_lists_spell_them() {
    let bands = |short, long| Reach::Bands { short, long, short_modifier: 0, long_modifier: 0 };
    let ranges = ["8/16", "0-8\" / 8-16\"", "16", "Thrown", "CC Only", "Flame Template"];
    let expected =
        [bands(8, 16), bands(8, 16), bands(8, 16), bands(4, 8), Reach::HandToHand, Reach::Template];
    assert_eq!(ranges.map(|range| arm("range", range).reach), expected);
    let die = |sides, plus| Amount::Rolled { dice: 1, sides, plus };
    assert_eq!(arm("damage", "5+D10").damage, die(10, 5));
    assert_eq!(
        arm("penetration", "D6+D4+5").penetration.unwrap(),
        [die(6, 0), die(4, 0), Amount::Fixed(5)]
    );
    assert_eq!(
        ["-", "−3", "No Save"].map(|it| arm("save_modifier", it).save_modifier),
        [Some(0), Some(-3), None]
    );
    assert_eq!(["As user", "+2"].map(|it| arm("strength", it).strength), [None, Some(5)]);
}

#[test]
fn a_weapons_special_column_gives_marks_blasts_and_sustained_fire() {
    let special = |text| arm("special", text);
    let sustained = ["Sustained fire - 2 dice", "2 Sustain Fire", "Sustained Fire 2D", "SF2"];
    assert_eq!(sustained.map(|text| special(text).sustained), [2; 4]);
    let blasts = ["1 1/2\" radius", "1½\" Radius", "Blast 1.5\"", "1.5\" Blast Marker"];
    assert_eq!(blasts.map(|text| special(text).blast), [Some(15); 4]);
    assert_eq!(special("D3\" Blast").blast, None);
    let hot = special("Move or Fire, gets hot");
    assert!(hot.is(Ability::Heavy) && hot.is(Ability::Overheats) && hot.marks.ids().len() == 2);
    assert_eq!(special("Cannot parry").marks.ids(), []);
    for rule in effects::SpecialRules::built_in(effects::Edition::Kr)
        .all()
        .filter(|rule| rule.is_for(effects::Holder::Gun))
    {
        assert!(arm("special", rule.name()).marks.ids().contains(&rule.id), "{}", rule.id);
    }
}

#[test]
fn what_is_not_modelled_becomes_a_reminder() {
    let partly = sheet(gun("special", "Knockback"));
    assert_eq!(
        (partly.weapons.len(), &partly.reminders[0][..]),
        (1, "Gun is rolled without this: Knockback.")
    );
    let wholly = sheet(gun("damage", "D7"));
    assert_eq!(
        (wholly.weapons.len(), &wholly.reminders[0][..]),
        (0, "Gun is left to the players: Damage \"D7\".")
    );
    let fields = json!({ "rules": ["Frenzy", "Fleet of Foot"], "gear": ["Rope", "5x Jump packs"] });
    assert_eq!(sheet(fields.clone()).reminders, ["It has the rule Frenzy.", "It carries Rope."]);
    assert!(unmodelled(&unit(fields)).is_empty());
}

/// KR-51, KR-57
#[test]
fn special_rules_are_known_by_name_and_some_take_a_bracket() {
    for rule in effects::SpecialRules::built_in(effects::Edition::Kr)
        .all()
        .filter(|rule| rule.is_for(effects::Holder::Unit))
    {
        for name in rule.names() {
            assert_eq!(sheet(json!({ "rules": [name] })).specials.ids(), [rule.id], "{name}");
        }
    }
    let rules =
        ["Ambush (woods)", "slow and purposeful", "Causes Terror", "Psychic resistance (4+)"];
    let sheet = sheet(json!({ "rules": rules }));
    assert_eq!(json!(sheet.specials), json!(["ambush", "slow-and-purposeful", "terror"]));
    assert!(sheet.has(Ability::Fear));
    assert_eq!((sheet.ambush_in.as_deref(), sheet.resists_on), (Some("woods"), Some(4)));
}

#[test]
fn the_leader_gets_the_rare_sidearms_and_the_rank_and_file_come_last() {
    let (rifles, flamer) = (weapon("Rifle", 3, "24"), weapon("Flamer", 1, "template"));
    let (pistol, sword) = (weapon("Pistol", 1, "12"), weapon("Sword", 1, "close combat"));
    assert_eq!(loads(json!([flamer, rifles, pistol, sword])), ["PS", "F", "R", "R", "R"]);
    let extra = json!([weapon("Rifle", 5, "24"), weapon("Cannon", 1, "48")]);
    assert_eq!(loads(extra), ["R", "RC", "R", "R", "R"]);
}

#[test]
fn a_weapon_goes_to_the_models_that_it_names_along_with_its_other_profiles() {
    let mut tube = weapon("Tube", 1, "48");
    tube["carried_by"] = "sergeants".into();
    assert_eq!(loads(json!([tube, weapon("Shell", 0, "48")])), ["TS", "", "", "", ""]);
    assert!(reasons(gun("carried_by", "Cook"))[0].contains("carrier of Gun is \"Cook\""));
}

#[test]
fn a_vehicles_locations_must_cover_each_roll_once() {
    let tank = |hull: &str| {
        let locations = json!([
            { "name": "Hull", "roll": hull, "front": 18, "side": 15 },
            { "name": "Tracks", "roll": 1, "front": 12 },
        ]);
        json!({ "quality": null, "models": [{ "name": "Tank" }], "speeds": "6/12/18", "locations": locations })
    };
    let Sheet { vehicle, models, .. } = sheet(tank("2-6"));
    let vehicle = vehicle.unwrap();
    assert_eq!((vehicle.hit_table, models[0].stats.w), ([1, 0, 0, 0, 0, 0], 1));
    assert_eq!((vehicle.locations[1].part, vehicle.locations[1].side), (Part::Drive, 12));
    for rolls in ["2-5", "1-6", "2-7", ""] {
        assert!(reasons(tank(rolls))[0].contains("each roll from 1 to 6 once"), "{rolls}");
    }
}

/// KR-52
#[test]
fn a_power_is_an_attack_a_change_or_text_and_never_above_its_psykers_level() {
    let powers = json!([
        { "name": "Bolt", "range": 18, "hits": "D3", "strength": 5 },
        { "name": "Haze", "range": 18, "change": "BS -1" },
        { "name": "Omen", "text": "Peek." },
        { "name": "Storm", "level": 2, "change": "+1 T" },
    ]);
    let seer = json!([{ "name": "Seer", "stats": LINE, "mastery": 1 }]);
    let mut sheet = sheet(json!({ "models": seer, "powers": powers }));
    let effects: Vec<_> =
        sheet.models.remove(0).psyker.unwrap().powers.into_iter().map(|it| it.effect).collect();
    assert!(matches!(&effects[0], Effect::Attack { arm, .. } if arm.strength == Some(5)));
    assert_eq!(effects[1..], [Effect::Change { stat: Stat::BS, by: -1 }, Effect::Text]);
    assert!(sheet.reminders[0].starts_with("Omen") && sheet.reminders[1].starts_with("Storm"));
}

proptest! {
    #[test]
    fn any_text_gives_a_sound_sheet_or_a_reason(
        text in proptest::collection::vec("([0-9]{1,3}|[dD/+\\-. \"½é]|radius|blast|sf|guess|T){0,6}", 8),
    ) {
        let weapon = json!({
            "name": "Gun", "range": text[0], "to_hit": text[1], "strength": text[2],
            "damage": text[3], "save_modifier": text[4], "penetration": text[5], "special": text[6],
        });
        let power = json!({ "name": "Omen", "range": text[0], "change": text[1], "hits": text[7] });
        let model = json!({ "name": "Seer", "mastery": 1, "stats": format!("{LINE} Sv=\"{}\"", text[7].replace('"', "")) });
        let living = json!({ "models": [model], "weapons": [weapon], "powers": [power] });
        let tank = json!({ "speeds": text[0], "locations": [{ "name": "Hull", "roll": text[1], "front": text[2] }] });
        for fields in [living, tank] {
            match Sheet::read(&unit(fields), effects::SpecialRules::built_in(effects::Edition::Kr)) {
                Ok(sheet) => prop_assert!(sheet.models[0].weapons.iter().all(|at| *at < sheet.weapons.len())),
                Err(reasons) => prop_assert!(!reasons.is_empty()),
            }
        }
    }
}
