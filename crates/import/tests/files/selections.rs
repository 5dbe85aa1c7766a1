//! How a list builder's selections become cards, units, models and weapons.

use crate::{
    common::{cards, imported, models, roster, weapons},
    picks::{card, force, gun, list, marshal, pick, squad, wardens},
};
use army::{Card, Detachment, Reading, Role, Stat};
use serde_json::json;

#[test]
fn a_force_inside_a_force_keeps_its_units_and_allies_are_marked() {
    let mut outer = force("Primary Detachment", [marshal()]);
    outer["forces"] = json!([force("Allied Detachment", [squad().with(wardens(5).cost(75))])]);
    let roster = roster(list(json!([outer])));
    assert_eq!(cards(&roster), ["Marshal | hq | 100", "Squad | troops | 75"]);
    assert_eq!(roster.cards[0].detachment, Detachment::Primary);
    assert_eq!(roster.cards[1].detachment, Detachment::Allied);
}

#[test]
fn each_cost_counts_once_and_is_never_multiplied_or_mixed_with_other_kinds() {
    let troopers = wardens(5).add("costs", json!({ "name": "PL", "value": 4 })).cost(75);
    let squad = squad().cost(-2.5).with(troopers.with(gun(5, "Rifle").cost(10)));
    assert_eq!(card(squad).points.unwrap().as_f64(), 82.5);
}

#[test]
fn an_unreadable_cost_is_a_question_and_not_a_zero() {
    let read = imported(list(json!([force("Primary", [squad().with(wardens(5).cost("lots"))])])));
    assert_eq!(read.roster.cards[0].points, None);
    assert!(read.warnings[0].message.contains("\"lots\""));
    assert_eq!(read.roster.questions().len(), 1);
}

#[test]
fn weapons_are_found_before_the_models_at_any_depth_and_under_a_custom_name() {
    let sergeant = pick("model", 1, "Sergeant")
        .line("Sergeant")
        .with(pick("upgrade", 1, "Sidearm").with(gun(1, "Pistol").renamed("Old Faithful")));
    let card =
        card(squad().with(gun(1, "Torch")).with(sergeant).with(wardens(4).with(gun(4, "Rifle"))));
    assert_eq!(weapons(&card.units[0]), ["1x Torch", "1x Old Faithful (Pistol)", "4x Rifle"]);
}

#[test]
fn models_listed_apart_for_their_weapons_share_one_stat_line() {
    let armed = |number, weapon| wardens(number).with(gun(number, weapon));
    let card =
        card(squad().with(armed(3, "Rifle")).with(armed(1, "Torch")).with(armed(1, "Rifle")));
    assert_eq!(models(&card.units[0]), ["5x Warden"]);
    assert_eq!(weapons(&card.units[0]), ["4x Rifle", "1x Torch"]);
}

#[test]
fn standard_wargear_is_carried_by_the_whole_squad() {
    let card = card(
        squad().with(wardens(6)).with(pick("upgrade", 1, "Standard Wargear").with(gun(1, "Rifle"))),
    );
    assert_eq!(weapons(&card.units[0]), ["6x Rifle"]);
}

#[test]
fn wargear_and_extra_profiles_are_not_models() {
    let mut gun_typed_as_model = gun(1, "Pistol");
    gun_typed_as_model.0["type"] = "model".into();
    let cloak = pick("upgrade", 1, "Cloak").profile("Cloak", "Description=Warm.");
    let card = card(marshal().line("Marshal (Wounded)").with(gun_typed_as_model).with(cloak));
    assert_eq!(models(&card.units[0]), ["1x Marshal"]);
    assert_eq!(card.units[0].gear, ["Cloak"]);
}

#[test]
fn a_mount_that_carries_a_stat_line_changes_its_rider_and_adds_nobody() {
    let card =
        card(marshal().with(pick("upgrade", 1, "Bike").profile("Marshal on Bike", "WS=4;T=5")));
    assert_eq!(models(&card.units[0]), ["1x Marshal"]);
    assert_eq!(card.units[0].models[0].stats.number(Stat::T), Reading::Value(5));
}

#[test]
fn a_squad_is_counted_whatever_its_selections_are_typed_as() {
    let champion = || pick("model", 1, "Champion").line("Champion");
    let shapes = [
        squad().with(champion()).with(pick("upgrade", 9, "Warden").line("Warden")),
        pick("model", 1, "Wardens").slot("Troops").with(champion()).with(wardens(9)),
        squad().line("Warden").with(champion()).with(pick("model", 9, "Warden")),
        squad().line("Warden").line("Champion").with(champion()).with(pick("upgrade", 9, "Warden")),
        squad().with(champion()).with(pick("model", 9, "Warden")),
        squad().with(champion()).with(pick("upgrade", 1, "9x Warden").line("Warden")),
        squad()
            .with(pick("upgrade", 1, "Upgrade one to a Champion").line("Champion"))
            .with(wardens(10)),
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        assert_eq!(models(&card(shape).units[0]), ["1x Champion", "9x Warden"], "shape {index}");
    }
}

#[test]
fn a_character_that_is_only_a_unit_is_one_model() {
    assert_eq!(models(&card(marshal()).units[0]), ["1x Marshal"]);
}

#[test]
fn a_selection_with_no_profiles_is_kept_and_its_stat_line_is_asked_for() {
    let roster = roster(list(json!([force("Primary", [squad().cost(50)])])));
    assert_eq!(cards(&roster), ["Squad | troops | 50"]);
    assert!(roster.questions()[0].text.contains("stat line"));
}

/// MR-3
#[test]
fn a_commander_and_retinue_or_a_platoon_are_one_card_of_several_units() {
    let section = |name| pick("upgrade", 1, name).with(wardens(5));
    let names = |card: Card| card.units.into_iter().map(|unit| unit.name).collect::<Vec<_>>();
    assert_eq!(names(card(marshal().with(section("Retinue")))), ["Marshal", "Retinue"]);
    assert_eq!(
        names(card(squad().with(section("First")).with(section("Second")))),
        ["First", "Second"]
    );
}

/// MR-3
#[test]
fn a_transport_shares_its_squads_card_and_keeps_its_own_guns_and_rules() {
    for (kind, role) in
        [("Tank, Transport", Role::Transport), ("Open-topped , Transport", Role::OpenTransport)]
    {
        let mule =
            pick("upgrade", 1, "Mule").hull("Mule", kind).rule("Repair").with(gun(1, "Cannon"));
        let card = card(squad().with(mule).with(wardens(5)));
        let [squad, mule] = &card.units[..] else { panic!("{card:?}") };
        assert!(squad.weapons.is_empty() && !squad.has_rule("Repair"));
        assert_eq!((mule.role, weapons(mule)), (role, vec!["1x Cannon".to_owned()]));
    }
}

#[test]
fn a_squadron_of_carriers_is_not_a_dedicated_transport() {
    let mule = || pick("upgrade", 1, "Mule").hull("Mule", "Tank, Transport");
    let card = card(squad().with(mule()).with(mule()));
    assert_eq!(
        (card.units[0].role, models(&card.units[0])),
        (Role::Unit, vec!["2x Mule".to_owned()])
    );
}

/// MR-3
#[test]
fn what_takes_no_slot_rides_on_the_first_hq_with_its_points() {
    let doctrine = pick("upgrade", 1, "Doctrine")
        .slot("Doctrines")
        .cost(15)
        .with(pick("upgrade", 1, "Ambush"));
    let priest = pick("model", 1, "Priest").slot("No Force Org").cost(40).line("Priest");
    let roster = roster(list(json!([force(
        "Primary",
        [doctrine, squad().cost(50), priest, marshal(), marshal()]
    )])));
    assert_eq!(cards(&roster), ["Squad | troops | 50", "Marshal | hq | 155", "Marshal | hq | 100"]);
    let riders: Vec<_> = roster.cards[1]
        .riders
        .iter()
        .map(|rider| (rider.name.as_str(), rider.units.len()))
        .collect();
    assert_eq!(riders, [("Doctrine: Ambush", 0), ("Priest", 1)]);
}

/// MR-4
#[test]
fn the_scouts_mark_comes_from_a_rule_on_any_part_and_never_from_a_name() {
    assert!(card(squad().with(wardens(5).with(pick("upgrade", 1, "Map").rule("Scout")))).scouts);
    assert!(
        !card(
            pick("unit", 1, "Scout Squad").slot("Troops").rule("Scout Sergeant").with(wardens(5))
        )
        .scouts
    );
    assert!(
        !card(squad().add("rules", json!({ "name": "Scouts", "hidden": true })).with(wardens(5)))
            .scouts
    );
}

#[test]
fn columns_are_understood_as_each_edition_heads_them() {
    let stats =
        |columns| card(squad().profile("Squad", columns)).units[0].models[0].stats.to_string();
    assert_eq!(
        stats("BS=3;Front Armor=12;Side Armor=11;Rear Armor=10"),
        "BS3 Front12 Side11 Rear10"
    );
    assert_eq!(stats("WS=4;BS=3;STR=6;F=12;S=11;R=10"), "WS4 BS3 S6 Front12 Side11 Rear10");
    assert_eq!(stats("HA=5;HP=3;F=4;R=6;H=2;I=1;A=3;L=9;S=3+"), "WS5 BS3 S4 T6 W2 I1 A3 Ld9 Sv3+");
}

#[test]
fn a_total_or_limit_that_the_list_breaks_is_reported_with_both_numbers() {
    let costs = |value| json!([{ "name": "pts", "value": value }]);
    let file = json!({ "roster": { "costs": costs(80), "costLimits": costs(90), "forces": [force("Primary", [marshal()])] } });
    let warnings = imported(file.to_string()).warnings;
    assert!(warnings[0].message.contains("80") && warnings[0].message.contains("100"));
    assert!(warnings[1].message.contains("90") && warnings[1].message.contains("100"));
}

#[test]
fn a_cost_with_no_value_is_warned_of_and_not_taken_as_free() {
    let mut file = json!({ "roster": { "forces": [force("Primary", [marshal()])] } });
    assert!(imported(file.to_string()).warnings.is_empty());
    file["roster"]["forces"][0]["selections"][0]["costs"][0]["value"] = json!(null);
    let warnings = imported(file.to_string()).warnings;
    assert!(warnings.iter().any(|it| it.message.contains("is not a number")), "{warnings:?}");
}
