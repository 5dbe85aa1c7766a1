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

fn rule(body: &str) -> String {
    format!("[special_rules.ours]\nname = 'Ours'\n{body}")
}

/// KR-13
#[test]
fn a_rule_with_needs_applies_only_if_the_players_say_that_they_are_met() {
    let rules = rule("needs = ['in-ruins']\neffects = [{ to_hit = 1 }]");
    for (is_met, needs) in [(true, "3+"), (false, "4+")] {
        let mut field = under(&rules, pikes().rule("Ours"), mob());
        field.fire(LONG, "open").say(BO, "rules", json!({ "rule-0-ours": is_met }));
        field.rolls(ANN, "to-hit", (4, needs), 0);
        assert_eq!(field.log(None).contains("Pikes has Ours in force."), is_met);
    }
}

/// KR-13
#[test]
fn nobody_is_asked_about_a_need_that_the_app_knows_or_that_cannot_matter() {
    for body in [
        "needs = ['moved']\neffects = [{ to_hit = 1 }]",
        "needs = ['in-ruins']\neffects = [{ ws = 1 }]",
    ] {
        under(&rule(body), pikes().rule("Ours"), mob())
            .fire(LONG, "open")
            .needs(ANN, "to-hit", 4, "4+");
    }
}

/// KR-17
#[test]
fn a_target_s_rule_with_a_test_applies_to_the_volley_for_which_it_is_passed() {
    let rules = rule("test = 'leadership'\neffects = [{ toughness = 1 }]");
    for (faces, needs) in [([3, 4], "5+"), ([4, 4], "4+")] {
        let mut field = under(&rules, pikes(), mob().rule("Ours"));
        field.fire(LONG, "open").roll(BO, "leadership-test", &faces);
        field.rolls(ANN, "to-hit", (4, "4+"), 1).needs(ANN, "to-wound", 1, needs);
    }
}

/// KR-17. Light cover adds nothing to a save.
#[test]
fn an_effect_can_depend_on_the_cover_the_target_and_the_turn() {
    let rules = rule("effects = [{ invulnerable = 4, if = ['in-cover'] }]");
    for (cover, is_warded) in [("light", true), ("open", false)] {
        let mut field = under(&rules, pikes().gun("save_modifier", "-6"), mob().rule("Ours"));
        field.fire(LONG, cover).say(ANN, "to-hit", json!({ "outcome": 1 })).rolls(
            ANN,
            "to-wound",
            (1, "4+"),
            1,
        );
        assert_eq!(field.offers(BO, "invulnerable"), is_warded);
    }
    for (condition, needs) in
        [("against-infantry", "3+"), ("against-vehicle", "4+"), ("first-turn", "3+")]
    {
        let rules = rule(&format!("effects = [{{ bs = 1, if = ['{condition}'] }}]"));
        under(&rules, pikes().special("Ours"), mob())
            .fire(LONG, "open")
            .needs(ANN, "to-hit", 4, needs);
    }
}

/// KR-4
#[test]
fn a_rule_that_bears_on_moving_is_settled_as_each_turn_begins() {
    let rules = rule("test = '4+'\neffects = [{ move = 2 }]");
    for (face, inches) in [(4, "6"), (3, "4")] {
        let mut field =
            Field(game(&[pikes().rule("Ours")], &[mob()]).with("rules", &*rules).start());
        field.on_to(ANN, "first-turn-roll").roll(ANN, "first-turn-roll", &[6]);
        field.roll(BO, "first-turn-roll", &[1]).on_to(ANN, "rule-test").roll(
            ANN,
            "rule-test",
            &[face],
        );
        field.walks(ANN, "Pikes").logs(&format!("Pikes moves up to {inches}\""));
    }
}

/// KR-13
#[test]
fn a_rule_that_is_taught_in_play_is_applied_once_the_opponent_agrees() {
    let rule = json!({ "name": "Keen Eyes", "effects": [{ "to_hit": 1 }] }).to_string();
    for (agrees, needs) in [("yes", "3+"), ("no", "4+")] {
        let mut field = facing(pikes().rule("Keen Eyes"), mob());
        field.say(ANN, "teach", &*rule).say(BO, "agree", agrees);
        field.fire(LONG, "open").needs(ANN, "to-hit", 4, needs);
    }
}
