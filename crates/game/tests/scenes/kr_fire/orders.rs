//! Who may try for an Order, and the test to get it.

use super::*;

fn soldiers() -> Squad {
    pikes().quality("soldier")
}

fn why_not(field: &mut Field, unit: &str, order: &str) -> String {
    field.pick(ANN, "movement", unit).refusal(ANN, "plan", order)
}

/// KR-20
#[test]
fn only_infantry_take_orders() {
    for unit in [tank("Pikes"), pikes().rule("Monster"), pikes().rule("Bike")] {
        says(&why_not(&mut facing(unit, mob()), "Pikes", "move"), "Only infantry");
    }
}

/// KR-20
#[test]
fn a_unit_that_fails_its_one_try_uses_default_play_and_may_try_again_next_turn() {
    let mut field = facing(soldiers(), mob());
    field.moves(ANN, "Pikes", "move").rolls(ANN, "order-test", (1, "7 or less"), 0);
    assert_eq!(field.options(ANN, "plan"), ["walk", "run", "charge", "back"]);
    field.say(ANN, "plan", "walk").say(ANN, "ground", "open").logs("moves up to 4\"");
    says(&field.readies(ANN, "Pikes").refusal(ANN, "plan", "split-fire"), "one try");
    field.aims(ANN, "Mob").sees(ANN, LONG, "open").rolls(ANN, "to-hit", (4, "4+"), 0);
    assert!(field.next_turn(ANN).pick(ANN, "movement", "Pikes").allows(ANN, "plan", "move"));
}

/// KR-20
#[test]
fn each_order_is_offered_at_its_own_time() {
    let mut field = facing(pikes(), mob());
    let before_moving = ["move", "duck-and-cover", "hide", "overwatch", "volley-fire", "back"];
    assert_eq!(field.pick(ANN, "movement", "Pikes").options(ANN, "plan")[3..], before_moving);
    let before_firing =
        ["shoot-1", "pick-your-targets", "suppressing-fire", "split-fire", "blind-fire", "back"];
    assert_eq!(field.readies(ANN, "Pikes").options(ANN, "plan"), before_firing);
}

/// KR-20, KR-24
#[test]
fn a_unit_locked_in_hand_to_hand_has_no_orders_or_reactions() {
    let harmless = |unit: Squad| unit.stat("S3 T3", "S1 T9");
    let anns = [harmless(pikes()), squad("Bows", 2)];
    let mut field = Field::of(&game(&anns, &[harmless(mob())]));
    field.moves(ANN, "Pikes", "charge").say(ANN, "plan", "charge").say(ANN, "ground", "open");
    field.pick(ANN, "reach", "It reaches").walks(ANN, "Bows");
    assert!(field.reactions(BO).is_empty());
    assert_eq!(field.next_turn(BO).options(BO, "movement"), ["end"]);
}

/// KR-21
#[test]
fn conscripts_get_orders_only_under_an_independent_character_and_then_test_as_soldiers() {
    let anns = [pikes().quality("conscript"), captain().stat("Ld7", "Ld9")];
    let mut field = Field::of(&game(&anns, &[mob()]));
    says(&why_not(&mut field, "Pikes", "move"), "Conscripts need an Independent Character");
    says(&field.request(ANN, "plan").ask.help.concat(), "Conscripts need an Independent");
    field.say(ANN, "plan", "back").moves(ANN, "Captain", "join-0");
    field.moves(ANN, "Pikes", "move").needs(ANN, "order-test", 1, "9 or less");
}

/// KR-21
#[test]
fn soldiers_test_their_best_leadership_or_that_of_a_commander_within_12_inches() {
    let anns = [soldiers().led("Ld7", "Ld8"), captain().rule("Commander").stat("Ld7", "Ld10")];
    for (near, needs) in [("Yes", "10 or less"), ("No", "8 or less")] {
        let mut field = Field::of(&game(&anns, &[mob()]));
        says(&field.moves(ANN, "Pikes", "move").request(ANN, "within").ask.text, "within 12\"");
        field.pick(ANN, "within", near).needs(ANN, "order-test", 1, needs);
    }
}

/// KR-21
#[test]
fn when_the_best_commander_is_too_far_away_the_next_best_may_be_near() {
    let commander =
        |name, ld| squad(name, 1).rule("Independent Character").rule("Commander").stat("Ld7", ld);
    let anns = [soldiers(), commander("Major", "Ld9"), commander("General", "Ld10")];
    let mut field = Field::of(&game(&anns, &[mob()]));
    says(&field.moves(ANN, "Pikes", "move").request(ANN, "within").ask.text, "General");
    says(&field.pick(ANN, "within", "No").request(ANN, "within").ask.text, "Major");
    field.pick(ANN, "within", "Yes").needs(ANN, "order-test", 1, "9 or less");
}

/// KR-21
#[test]
fn each_full_quarter_lost_is_minus_1_unless_the_club_drops_the_penalty() {
    for (penalty, left, needs) in [(true, 7, 7), (true, 6, 6), (true, 3, 5), (false, 3, 7)] {
        let unit = squad("Pikes", 8).quality("soldier");
        let mut field = with_rule("41kr.casualty_penalty", penalty, unit, mob());
        field.say(ANN, "update-0", json!({ "left-0": left })).moves(ANN, "Pikes", "move");
        field.needs(ANN, "order-test", 1, &format!("{needs} or less"));
    }
}

/// KR-21
#[test]
fn only_elites_and_characters_take_orders_while_broken() {
    let hero = squad("Pikes", 1).quality("conscript").rule("Independent Character");
    for (unit, may) in [(pikes(), false), (pikes().quality("elite"), true), (hero, true)] {
        let mut field = facing(unit, mob());
        field.next_turn(BO).say(ANN, "update-0", json!({ "states": ["broken"] }));
        assert_eq!(field.next_turn(ANN).allows(ANN, "movement", "0"), may);
        if may {
            field.moves(ANN, "Pikes", "hide").shows("Pikes", "Hidden");
        }
    }
}

/// KR-21
#[test]
fn quality_can_depend_on_the_moment() {
    let unit = pikes().unit("other_quality", json!({ "quality": "conscript", "when": "alone" }));
    let mut field = facing(unit, mob());
    field.clone().moves(ANN, "Pikes", "hide").shows("Pikes", "Hidden");
    field.say(ANN, "update-0", json!({ "states": ["other_quality"] }));
    says(&why_not(&mut field, "Pikes", "hide"), "Conscripts");
}

/// KR-22
#[test]
fn a_unit_that_has_rallied_is_one_grade_lower_in_its_next_turn_only() {
    let rallied = |unit| {
        let mut field = facing(unit, mob());
        field.say(ANN, "update-0", json!({ "states": ["broken"] })).on_to(ANN, "fit-to-rally");
        field.pick(ANN, "fit-to-rally", "Yes").roll(ANN, "rally", &[1, 1]).next_turn(ANN);
        field
    };
    says(&why_not(&mut rallied(soldiers()), "Pikes", "move"), "Conscripts");
    let mut field = rallied(pikes());
    field.moves(ANN, "Pikes", "move").rolls(ANN, "order-test", (1, "7 or less"), 0);
    field.next_turn(ANN).moves(ANN, "Pikes", "hide").shows("Pikes", "Hidden");
}

/// KR-23
#[test]
fn a_club_can_switch_off_any_order_or_reaction() {
    let mut field = with_rule("41kr.banned", json!(["overwatch", "take-cover"]), pikes(), mob());
    says(&why_not(&mut field, "Pikes", "overwatch"), "switch it off");
    assert_eq!(field.fire(LONG, "open").reactions(BO), ["disperse-1"]);
}

/// KR-20
#[test]
fn an_order_that_a_club_defines_is_offered_when_its_needs_are_met_and_has_its_effect() {
    let order = json!({
        "name": "Aimed Fire",
        "when": "before-firing",
        "needs": ["stationary"],
        "effects": [{ "to_hit": 1 }],
    });
    let field = || with_rule("41kr.orders.aimed-fire", order.clone(), pikes(), mob());
    let mut still = field();
    still.readies(ANN, "Pikes").say(ANN, "plan", "aimed-fire").logs("takes the Order Aimed Fire");
    still.aims(ANN, "Mob").sees(ANN, LONG, "open").rolls(ANN, "to-hit", (4, "3+"), 0);
    let mut moved = field();
    moved.moves(ANN, "Pikes", "walk").say(ANN, "ground", "open");
    says(&moved.readies(ANN, "Pikes").refusal(ANN, "plan", "aimed-fire"), "having moved");
}

/// KR-23
#[test]
fn half_bs_rounds_down_before_the_table_and_bs_0_cannot_shoot() {
    let mut field = facing(pikes().stat("BS3", "BS7"), mob());
    field.moves(ANN, "Pikes", "duck-and-cover").fire(LONG, "open");
    field.rolls(ANN, "to-hit", (4, "4+"), 1).needs(ANN, "to-wound", 1, "4+");
    let mut field = facing(pikes().stat("BS3", "BS1"), mob());
    assert!(field.can_shoot(ANN) && !field.moves(ANN, "Pikes", "duck-and-cover").can_shoot(ANN));
    let mut field = facing(pikes().stat("BS3", "BS0"), mob());
    says(&why_not(&mut field, "Pikes", "overwatch"), "nothing to fire");
}

/// Ann's Elites are Broken as her second Movement phase begins.
fn broken_elites(in_cover: &str) -> Field {
    let mut field = facing(pikes().quality("elite"), mob());
    field.next_turn(BO).say(ANN, "update-0", json!({ "states": ["broken"] }));
    field.on_to(ANN, "in-cover").say(ANN, "in-cover", in_cover).on_to(ANN, "movement");
    field
}

/// KR-21
#[test]
fn broken_elites_are_offered_every_movement_and_shooting_order_but_no_default_play() {
    let mut field = broken_elites("yes");
    assert_eq!(
        field.pick(ANN, "movement", "Pikes").options(ANN, "plan"),
        ["move", "duck-and-cover", "hide", "overwatch", "volley-fire", "back"]
    );
    assert_eq!(
        field.readies(ANN, "Pikes").options(ANN, "plan"),
        ["pick-your-targets", "suppressing-fire", "split-fire", "blind-fire", "back"]
    );
    field.say(ANN, "plan", "split-fire").aims(ANN, "Mob").sees(ANN, LONG, "open");
    field.needs(ANN, "to-hit", 4, "4+");
}

/// KR-21, KR-25, KR-33, KR-35
#[test]
fn broken_elites_do_what_their_order_says() {
    let start = broken_elites("yes");
    let mut field = start.clone();
    field.moves(ANN, "Pikes", "volley-fire").fire(LONG, "open").needs(ANN, "to-hit", 8, "5+");
    let mut field = start.clone();
    field.moves(ANN, "Pikes", "move").say(ANN, "plan", "walk").roll(ANN, "extra-move", &[3]);
    field.say(ANN, "ground", "open").logs("moves up to 7\"");
    field.fire(LONG, "open").needs(ANN, "to-hit", 4, "6+");
    let mut field = start.clone();
    field.moves(ANN, "Pikes", "overwatch").on_to(ANN, "fit-to-rally").say(
        ANN,
        "fit-to-rally",
        "no",
    );
    assert_eq!(field.next_turn(BO).walks(BO, "Mob").reactions(ANN), ["overwatch-0"]);
}

/// KR-21, KR-25
#[test]
fn broken_elites_that_have_fled_count_as_moved_and_move_adds_to_their_flight() {
    let mut field = broken_elites("no");
    says(&why_not(&mut field.clone(), "Pikes", "overwatch"), "having moved");
    field.moves(ANN, "Pikes", "move").roll(ANN, "extra-move", &[1]).logs("flees 1\"");
}

/// KR-2, KR-21
#[test]
fn a_veteran_sergeant_lends_his_leadership_while_he_lives_and_leads_the_army() {
    let veterans = squad("Guard", 3).led("Ld7", "Ld9").rule("Veteran Sergeant");
    let mut field = Field::of(&game(&[soldiers(), veterans.clone()], &[mob()]));
    let mut bereft = field.clone();
    field.moves(ANN, "Pikes", "move");
    says(&field.request(ANN, "within").ask.text, "12\" of Boss of Guard");
    field.say(ANN, "within", "yes").needs(ANN, "order-test", 1, "9 or less");
    bereft.say(ANN, "update-1", json!({ "left-0": 0 })).moves(ANN, "Pikes", "move");
    bereft.needs(ANN, "order-test", 1, "7 or less");
    let mut field =
        Field::of(&game(&[soldiers(), veterans, captain().rule("Commander")], &[mob()]));
    field.moves(ANN, "Pikes", "move").needs(ANN, "order-test", 1, "7 or less");
}
