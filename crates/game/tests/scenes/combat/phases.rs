//! The phases of a turn, and what a unit may do in them.

use super::*;
use crate::scene::says;

fn armed(kind: &str) -> Squad {
    squad("Pikes", "", 4).weapon("Gun", 4, "8", "2", kind)
}

/// Ann has two units with guns, and Bo's Mob is eight strong.
fn two_on_one(edition: &str) -> Scene {
    let bows = squad("Bows", "", 4).weapon("Bow", 4, "8", "2", "Assault 1");
    let mob = squad("Mob", "", 8).weapon("Sling", 8, "8", "2", "Assault 1");
    battle(
        &plan(edition, &[])
            .lists(army(&[armed("Assault 1"), bows]), army(&[mob, squad("Brutes", "", 5)])),
    )
}

impl Scene {
    /// A unit with AP2 guns of one kind kills so many.
    fn kills(&mut self, seat: Seat, unit: &str, target: &str, models: u16) -> &mut Self {
        self.shoot(seat, unit, target, json!({}))
            .passes(seat, "to-hit", models)
            .passes(seat, "to-wound", models)
    }

    /// Asserts that the rules forbid what a seat has just declared, and why.
    #[track_caller]
    pub(super) fn is_forbidden(&mut self, seat: Seat, why: &str) -> &mut Self {
        says(&self.request(seat, "against-the-rules").ask.help.join(" "), why);
        self
    }
}

/// 4E-11, 6E-5
#[test]
fn losses_add_up_over_the_shooting_phase_and_the_check_comes_before_any_charge() {
    for edition in ["4th", "6th"] {
        let mut scene = two_on_one(edition);
        assert!(!scene.kills(ANN, "Pikes", "Mob", 1).offers(BO, "rally-2"));
        assert!(scene.kills(ANN, "Bows", "Mob", 1).is_idle());
        scene.pick(ANN, "charge", "Pikes").checks_on(BO, 9);
        assert!(scene.asked("target").is_empty());
        scene.roll(BO, "morale", PASS).pick(ANN, "target", "Mob").logs("a charge by Ann's Pikes");
    }
}

/// 6E-5
#[test]
fn losses_in_different_phases_do_not_add_up() {
    let mut scene = two_on_one("6th");
    scene.pick(BO, "casualties", "Mob").say(
        BO,
        "losses",
        json!({ "lost-1": 1, "phase": "movement" }),
    );
    assert!(!scene.kills(ANN, "Pikes", "Mob", 1).offers(BO, "rally-1"));
    assert!(scene.say(ANN, "turn", true).asked("morale").is_empty());
}

/// 4E-11, 6E-5
#[test]
fn losses_in_its_own_movement_phase_call_for_a_check_only_in_6th_edition() {
    for (edition, checks) in [("4th", vec![]), ("6th", vec![ANN])] {
        let mut scene = two_on_one(edition);
        scene.pick(ANN, "casualties", "Pikes").say(ANN, "losses", json!({ "lost-1": 1 }));
        assert_eq!(scene.pick(ANN, "shoot", "Bows").asked("morale"), checks);
    }
}

/// 6E-5
#[test]
fn a_check_that_is_owed_is_taken_before_the_turn_ends_and_only_once() {
    let mut scene = two_on_one("6th");
    scene.kills(ANN, "Pikes", "Mob", 2);
    let mut early = scene.clone();
    assert!(scene.say(ANN, "turn", true).checks_on(BO, 9).asked("turn").is_empty());
    assert_eq!(scene.roll(BO, "morale", PASS).prompts(), [(BO, "turn".to_owned())]);

    early.say(BO, "rally-2", true).roll(BO, "morale", PASS).kills(ANN, "Bows", "Mob", 3);
    assert!(early.say(ANN, "turn", true).asked("morale").is_empty());
}

/// 6E-4, 6E-5
#[test]
fn overwatch_is_snap_shots_once_a_turn_and_calls_for_no_check() {
    let mut scene = two_on_one("6th");
    scene.shoot(BO, "Mob", "Pikes", json!({})).needs(BO, "to-hit", 8, "6+");
    scene.passes(BO, "to-hit", 2).passes(BO, "to-wound", 2);
    scene
        .clone()
        .pick(BO, "shoot", "Mob")
        .pick(BO, "target", "Bows")
        .is_forbidden(BO, "already shot");
    assert!(scene.say(ANN, "turn", true).asked("morale").is_empty());
}

/// 6E-4
#[test]
fn a_template_in_overwatch_hits_d3_times() {
    let burners = squad("Mob", "", 2).carried("", "Burner", 2, ["Template", "4", "5", "Assault 1"]);
    let mut scene = facing("6th", pikes(), burners);
    scene.pick(BO, "shoot", "Mob").pick(BO, "target", "Pikes").accept(BO, "aim");
    scene.roll(BO, "how-many", &[3, 2]).needs(BO, "to-wound", 5, "3+");
}

#[test]
fn neither_a_charge_nor_the_end_of_the_turn_drops_a_shot_that_is_half_rolled() {
    let mut scene = two_on_one("6th");
    scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 2);
    assert!(!scene.offers(ANN, "charge") && !scene.offers(ANN, "shoot"));
    assert_eq!(scene.say(ANN, "turn", true).prompts(), [(ANN, "to-wound".to_owned())]);
    scene.passes(ANN, "to-wound", 2).logs("2 × Mob removed").checks_on(BO, 9);

    // The charge is declared, and its target overwatches before it is named.
    let mut scene = two_on_one("6th");
    scene.pick(ANN, "charge", "Pikes").shoot(BO, "Mob", "Pikes", json!({})).passes(BO, "to-hit", 1);
    scene.pick(ANN, "target", "Mob").passes(BO, "to-wound", 1);
    assert_eq!(scene.state_of("Pikes"), "3 of 4 models. Locked in Combat 1.");
}

/// 4E-9, 6E-3
#[test]
fn a_unit_shoots_twice_only_if_everyone_agrees() {
    let mut scene = two_on_one("6th");
    scene.kills(ANN, "Pikes", "Mob", 1).pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    scene.is_forbidden(ANN, "already shot");
    assert!(scene.clone().accept(ANN, "against-the-rules").is_idle());
    scene.say(ANN, "against-the-rules", "anyway");
    assert!(scene.clone().say(BO, "agree", "no").is_idle());
    scene.say(BO, "agree", "yes").logs("By agreement, Ann's Pikes may shoot").accept(ANN, "aim");
    scene.passes(ANN, "to-hit", 0).next_round().shoot(ANN, "Pikes", "Mob", json!({}));
}

/// 4E-11, 6E-3
#[test]
fn there_is_no_charge_after_rapid_fire_or_a_heavy_weapon_unless_it_is_relentless() {
    let kinds = [
        ("Rapid Fire", false),
        ("Heavy 1", false),
        ("Salvo 1/2", false),
        ("Assault 1", true),
        ("Pistol", true),
    ];
    for ((kind, usually), relentless) in
        kinds.into_iter().flat_map(|kind| [(kind, false), (kind, true)])
    {
        let unit = if relentless { armed(kind).rule("Relentless") } else { armed(kind) };
        let mut scene = facing("6th", unit, squad("Mob", "", 8));
        scene
            .shoot(ANN, "Pikes", "Mob", json!({}))
            .passes(ANN, "to-hit", 0)
            .charge(ANN, "Pikes", "Mob");
        assert_eq!(scene.offers(ANN, "fight-1"), usually || relentless, "{kind}");
        if !usually && !relentless {
            scene.is_forbidden(ANN, "It fired Gun");
        }
    }
}

/// 4E-11, 6E-4
#[test]
fn a_unit_that_shot_may_charge_only_its_target_and_then_shooting_is_over() {
    let mut scene = two_on_one("4th");
    scene.kills(ANN, "Pikes", "Mob", 1).charge(ANN, "Pikes", "Brutes");
    scene.is_forbidden(ANN, "It shot at Mob").accept(ANN, "against-the-rules");
    scene.pick(ANN, "shoot", "Bows").pick(ANN, "target", "Mob").is_forbidden(ANN, "phase is over");
}

#[test]
fn an_attack_can_be_dropped_before_its_dice_and_a_phase_gone_back_to_by_agreement() {
    let mut scene = two_on_one("6th");
    assert!(scene.pick(ANN, "charge", "Pikes").say(ANN, "never-mind", true).is_idle());
    scene.say(ANN, "phase", "shooting").say(BO, "agree", "yes");
    assert_eq!(scene.state_of("Phase"), "Ann's Shooting phase.");
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob").say(ANN, "never-mind", true);
    scene.kills(ANN, "Pikes", "Mob", 1);
}
