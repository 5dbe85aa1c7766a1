//! Orders, special rules and powers that a club has written.

use super::*;
use crate::scene::says;

fn under(rules: &str, anns: Squad, bos: Squad) -> Field {
    Field::of(&game(&[anns], &[bos]).with("rules", rules))
}

fn order(more: &str) -> String {
    format!("[41kr.orders.ours]\nname = 'Ours'\nwhen = 'before-firing'\n{more}")
}

/// KR-17, KR-20
#[test]
fn an_order_changes_what_its_hits_do() {
    let effects = "effects = [{ strength = 1 }, { reroll = 'wounds' }, { save_modifier = -1 }, { ignore = 'cover' }]";
    let mut field = under(&order(effects), pikes(), mob());
    field.readies(ANN, "Pikes").say(ANN, "plan", "ours").aims(ANN, "Mob").sees(ANN, LONG, "medium");
    field.rolls(ANN, "to-hit", (4, "5+"), 3).rolls(ANN, "to-wound", (3, "3+"), 1);
    field.rolls(ANN, "to-wound-again", (2, "3+"), 1).needs(BO, "save", 2, "6+");
}

/// KR-21
#[test]
fn an_order_s_own_test_is_taken_whatever_the_unit_s_quality() {
    let mut field =
        under(&order("test = 'initiative'\neffects = [{ to_hit = 1 }]"), pikes(), mob());
    field.readies(ANN, "Pikes").say(ANN, "plan", "ours").roll(ANN, "order-test", &[4]);
    field.aims(ANN, "Mob").sees(ANN, LONG, "open").needs(ANN, "to-hit", 4, "4+");
}

/// KR-31
#[test]
fn the_finished_suppressing_fire_pins_a_target_that_fails_its_test() {
    for (faces, is_pinned) in [([4, 4], true), ([4, 3], false)] {
        let mut field = under("examples", pikes(), mob());
        field.readies(ANN, "Pikes").say(ANN, "plan", "suppressing-fire").pick(
            ANN,
            "plan",
            "Suppress Mob",
        );
        field.say(ANN, "within", "yes").roll(BO, "pinning", &faces);
        assert_eq!(field.log(None).contains("Mob is Pinned"), is_pinned);
    }
}

/// KR-13
#[test]
fn the_targeter_is_gear_that_adds_1_to_hit() {
    let mut field = under("examples", pikes().unit("gear", json!(["Targeter"])), mob());
    field.fire(LONG, "open").needs(ANN, "to-hit", 4, "3+");
}

/// 2E-4
#[test]
fn linked_guns_hit_twice_needles_always_wound_and_a_dodge_is_never_modified() {
    let guns = pikes().special("Linked, Needle").gun("save_modifier", "-3");
    let mut field = facing(guns, mob().rule("Dodge (3+)"));
    field.fire(LONG, "open").rolls(ANN, "to-hit", (4, "4+"), 1).needs(BO, "invulnerable", 2, "3+");
}

/// KR-17
#[test]
fn a_rule_s_toughness_and_save_are_in_the_profile_once_however_often_the_game_is_loaded() {
    let rules = "[special_rules.hardy]\nname = 'Hardy'\neffects = [{ toughness = 1 }]";
    let mut field = under(rules, pikes(), mob().rule("Hardy").rule("Cavalry"));
    field.fire(LONG, "open").rolls(ANN, "to-hit", (4, "4+"), 1).rolls(
        ANN,
        "to-wound",
        (1, "5+"),
        1,
    );
    field.needs(BO, "save", 1, "4+");
}

/// Ann's psyker has cast a club's power, which her list only names.
fn cast(definition: &str, before: impl FnOnce(&mut Field)) -> Field {
    let seer = json!([{ "name": "Seer", "stats": TROOPER.replace("W1", "W3"), "mastery": 1 }]);
    let seer = squad("Pikes", 1).unit("models", seer).unit("powers", json!([{ "name": "Gift" }]));
    let mut field = under(&format!("[41kr.powers.gift]\nname = 'Gift'\n{definition}"), seer, mob());
    before(&mut field);
    field.on_to(ANN, "psychic").say(ANN, "psychic", "0").say(ANN, "plan", "cast-0-0").roll(
        ANN,
        "cast",
        &[1, 2],
    );
    field
}

/// KR-57
#[test]
fn a_club_s_power_attacks_moves_heals_hides_or_pins() {
    let mut field = cast("range = 12\neffects = [{ hits = 2 }, { hit_strength = 5 }]", |_| ());
    field.say(BO, "resist", json!({ "outcome": 0 })).needs(ANN, "to-wound", 2, "2+");
    says(&cast("effects = [{ move = 6 }]", |_| ()).log(None), "Pikes is moved up to 6\"");
    says(&cast("effects = [{ does = 'hide' }]", |_| ()).log(None), "Pikes is hidden");
    let mut field = cast("range = 12\neffects = [{ does = 'pin' }]", |_| ());
    says(&field.roll(BO, "resist", &[5]).log(None), "Mob is Pinned");
    let hurt = |field: &mut Field| _ = field.say(ANN, "update-0", json!({ "left-0": 1 }));
    says(&cast("effects = [{ heal = 1 }]", hurt).log(None), "Pikes regains 1 Wound.");
}

#[test]
fn a_rule_that_is_left_to_the_players_is_a_reminder_on_the_roll_that_it_bears_on() {
    let veiled = json!([{ "name": "Veiled", "text": "It is harder to see when it is shot at." }]);
    let mut field = facing(pikes().special("Corrosive"), mob().unit("rules", veiled));
    field.readies(ANN, "Pikes").aims(ANN, "Mob");
    let reminders = field.request(ANN, "range").ask.reminders;
    assert!(reminders.iter().map(|it| it.rule.as_str()).eq(["Corrosive", "Veiled"]));
}
