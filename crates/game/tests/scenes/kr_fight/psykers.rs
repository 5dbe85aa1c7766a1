//! Powers, Perils of the Warp, and contests of mind.

use super::*;
use crate::scene::says;

fn change(name: &str, change: &str) -> Value {
    json!({ "name": name, "range": 18, "change": change })
}

fn seer(level: u8) -> Troop {
    troop("Seer", 1, "W3 Ld9").psyker(level, &[bolt()])
}

fn witch(level: u8) -> Troop {
    troop("Witch", 1, "W4").psyker(level, &[bolt()])
}

/// Ann's psyker has just rolled to cast his first power.
#[track_caller]
fn cast(anns: Troop, bos: Troop, faces: &[u8]) -> Scene {
    let mut scene = battle(&[anns], &[bos]);
    scene.wills("cast-0-0").roll(ANN, "cast", faces);
    scene
}

/// Whether the player whose turn has begun gets a Psychic phase in it.
fn may_cast(scene: &mut Scene) -> bool {
    scene.play_while(|scene| !scene.awaits("psychic") && !scene.awaits("turn")).awaits("psychic")
}

/// KR-52
#[test]
fn a_psyker_draws_as_many_powers_as_his_level_and_none_above_it() {
    let mut high = change("Doom", "-1 T");
    high["level"] = 2.into();
    let powers = [bolt(), high, change("Ward", "+1 T"), change("Hex", "-1 WS")];
    let mut scene = battle(&[red("").psyker(1, &powers).with("random_powers", true)], &[blue("")]);
    scene.roll(ANN, "draw-power", &[2]).logs("Red draws Ward.").until("psychic");
    assert_eq!(scene.say(ANN, "psychic", "0").options(ANN, "plan"), ["cast-0-1", "back"]);
}

/// KR-52
#[test]
fn further_powers_cost_10_points_a_level() {
    let seer = seer(1).psyker(1, &[bolt(), change("Ward", "+1 T"), change("Hex", "-1 WS")]);
    says(&game(&[seer.clone().costing(581)], &[blue("")]).refusal(), "601, with 20 for extra");
    game(&[seer.clone().costing(580)], &[blue("")]).start();
    for (listed, vp) in [(80, 1.0), (81, 2.0)] {
        let mut scene = battle(&[seer.clone().costing(listed)], &[blue("")]);
        assert_eq!(scene.say(ANN, "update-0", json!({ "left-0": 0 })).vp(BO), vp);
    }
}

/// KR-53
#[test]
fn he_tries_once_a_level_at_1_less_for_each_try_and_each_wound() {
    let mut scene = battle(&[seer(2)], &[blue("")]);
    scene.say(ANN, "update-0", json!({ "left-0": 2 }));
    assert_eq!(scene.wills("cast-0-0").wants(ANN, "cast"), "1 × 8 or less");
    scene.roll(ANN, "cast", &[4, 5]).logs("Seer fails to cast Bolt on Blue.");
    assert_eq!(scene.wills("cast-0-0").wants(ANN, "cast"), "1 × 7 or less");
    assert!(scene.roll(ANN, "cast", &[4, 4]).awaits("turn"));
    assert_eq!(scene.next_turn().next_turn().wills("cast-0-0").wants(ANN, "cast"), "1 × 8 or less");
}

/// KR-53
#[test]
fn a_change_of_profile_lasts_until_the_casters_next_psychic_phase() {
    let warder = red("").psyker(1, &[change("Ward", "+1 T")]);
    let mut scene = cast(warder, blue("").armed(rifle()), &[2, 3]);
    scene.next_turn().until("shooting").say(BO, "shooting", "1").say(BO, "plan", "shoot-0");
    assert_eq!(scene.until("to-hit").roll(BO, "to-hit", &[5]).wants(BO, "to-wound"), "1 × 5+");
    says(&scene.next_turn().standing(ANN), "+1 T");
    assert!(!scene.until("psychic").standing(ANN).contains("+1 T"));
}

/// KR-54
#[test]
fn ultimate_force_cannot_be_stopped_but_tests_toughness() {
    let mut scene = cast(seer(1), witch(1), &[1, 1]);
    scene.roll(ANN, "to-wound", &[4, 4]);
    says(&scene.clone().roll(ANN, "ultimate-force", &[3]).standing(ANN), "3 of 3 Wounds");
    says(&scene.roll(ANN, "ultimate-force", &[4]).standing(ANN), "2 of 3 Wounds");
    says(&scene.standing(BO), "2 of 4 Wounds");
}

/// KR-55
#[test]
fn a_double_6_ends_his_casting_and_each_peril_has_its_effect() {
    let scene = cast(seer(2), blue(""), &[6, 6]);
    let after = |face| {
        let mut scene = scene.clone();
        assert!(scene.roll(ANN, "perils", &[face]).awaits("turn"));
        scene.next_turn().next_turn();
        scene
    };
    says(&after(2).standing(ANN), "2 of 3 Wounds");
    let mut stunned = after(3);
    assert!(!may_cast(&mut stunned));
    assert!(may_cast(stunned.next_turn().next_turn()));
    assert_eq!(after(4).wills("cast-0-0").wants(ANN, "unlock"), "1 × 5+");
    let mut shaken = after(5);
    assert_eq!(shaken.wills("cast-0-0").wants(ANN, "cast"), "1 × 8 or less");
    shaken.roll(ANN, "cast", &[6, 6]).roll(ANN, "perils", &[5]).next_turn().next_turn();
    assert_eq!(shaken.wills("cast-0-0").wants(ANN, "cast"), "1 × 7 or less");
}

/// KR-55
#[test]
fn a_dulled_psyker_nullifies_one_worse() {
    let mut scene = cast(seer(1), witch(1), &[6, 6]);
    scene.roll(ANN, "perils", &[6]).next_turn().until("psychic");
    scene.say(BO, "psychic", "1").say(BO, "plan", "cast-0-0").roll(BO, "cast", &[2, 2]);
    assert_eq!(scene.wants(ANN, "nullify"), "1 × 5+");
}

/// KR-55
#[test]
fn he_is_eaten_unless_at_level_2_he_takes_a_wound_to_roll_again_once() {
    cast(seer(1), blue(""), &[6, 6]).roll(ANN, "perils", &[1]).logs("Seer is wiped out.");
    let mut scene = cast(seer(2), blue(""), &[6, 6]);
    scene.roll(ANN, "perils", &[1]).say(ANN, "defy", "yes").logs("Seer loses 1 Wound.");
    assert!(!scene.log(None).contains("is eaten"));
    scene.roll(ANN, "perils", &[1]).logs("Seer is eaten").logs("Seer is wiped out.");
}

/// KR-56
#[test]
fn a_rival_nullifies_on_4_and_one_worse_a_wound_but_never_worse_than_6() {
    for (left, needs) in [(4, 4), (3, 5), (1, 6)] {
        let mut scene = battle(&[seer(1)], &[witch(1)]);
        scene.say(BO, "update-1", json!({ "left-0": left }));
        scene.wills("cast-0-0").roll(ANN, "cast", &[2, 2]);
        assert!(scene.clone().roll(BO, "nullify", &[needs - 1]).awaits("resist"));
        assert!(scene.roll(BO, "nullify", &[needs]).logs("it is nullified").awaits("turn"));
    }
}

/// KR-56
#[test]
fn a_hood_rerolls_and_the_rival_with_the_best_chance_is_the_one_who_tries() {
    let bos = [witch(1).rule("Psychic Hood"), troop("Crone", 1, "").psyker(1, &[bolt()])];
    for (left, needs, again) in [(3, "1 × 5+", true), (2, "1 × 4+", false)] {
        let mut scene = battle(&[seer(1)], &bos);
        scene.say(BO, "update-1", json!({ "left-0": left }));
        scene.wills("cast-0-0").say(ANN, "power-target", "1").roll(ANN, "cast", &[2, 2]);
        assert_eq!(scene.wants(BO, "nullify"), needs);
        assert_eq!(scene.roll(BO, "nullify", &[1]).awaits("nullify-again"), again);
    }
}

/// KR-57
#[test]
fn each_infantry_model_resists_once_but_daemons_and_monsters_do_not() {
    let blues = || troop("Blues", 9, "");
    let mut scene = cast(seer(1), blues(), &[2, 2]);
    assert_eq!(scene.roll(BO, "resist", &[5, 6]).wants(ANN, "to-wound"), "1 × 4+");
    let warded = cast(seer(1), blues().rule("Psychic Resistance (4+)"), &[2, 2]);
    assert_eq!(warded.wants(BO, "resist"), "2 × 4+");
    let mut lone = cast(seer(1), blue(""), &[2, 2]);
    assert_eq!(lone.roll(BO, "resist", &[5]).wants(ANN, "to-wound"), "2 × 4+");
    for rule in ["Daemon", "Monster"] {
        assert_eq!(cast(seer(1), blues().rule(rule), &[2, 2]).wants(ANN, "to-wound"), "2 × 4+");
    }
}

/// KR-57
#[test]
fn a_joined_psyker_helps_a_unit_to_resist_a_change_model_by_model() {
    let hexer = red("").psyker(1, &[change("Hex", "-1 WS")]);
    let bos = [troop("Blues", 3, ""), witch(1).rule("Independent Character")];
    let mut scene = battle(&[hexer], &bos);
    scene.say(BO, "attach", "join-1");
    scene.wills("cast-0-0").roll(ANN, "cast", &[2, 2]).roll(BO, "nullify", &[1]);
    scene.clone().roll(BO, "resist", &[5, 5, 6]).roll(BO, "resist", &[5]).logs("Blues resists.");
    scene.roll(BO, "resist", &[4, 5, 1]).roll(BO, "resist", &[4]);
    scene.logs("2 models of Blues have -1 WS.").logs("1 model of Witch has -1 WS.");
}

/// KR-55
#[test]
fn a_double_6_silences_the_psyker_who_rolled_it_and_not_his_fellow() {
    let mut scene = battle(&[troop("Coven", 2, "").psyker(1, &[bolt()])], &[blue("")]);
    scene.wills("cast-0-0").roll(ANN, "cast", &[6, 6]).roll(ANN, "perils", &[3]);
    for casters in
        [["cast-1-0", "back"].as_slice(), &["cast-1-0", "back"], &["cast-0-0", "cast-1-0", "back"]]
    {
        assert_eq!(scene.until("psychic").say(ANN, "psychic", "0").options(ANN, "plan"), casters);
        scene.next_turn().next_turn();
    }
}

/// KR-58
#[test]
fn a_mind_war_takes_all_his_casting_and_the_loser_misses_one_turn() {
    let mut scene = battle(&[seer(2)], &[witch(2)]);
    scene.wills("mind-war-0");
    assert!(may_cast(scene.clone().throws(&[3], &[3]).logs("draws the Mind War").next_turn()));
    assert!(scene.throws(&[4], &[3]).logs("Witch loses the Mind War.").awaits("turn"));
    assert!(!may_cast(scene.next_turn()));
    assert!(may_cast(scene.next_turn().next_turn()));
    battle(&[seer(1)], &[witch(2)]).wills("mind-war-0").throws(&[4], &[3]).logs("Seer loses");
}

/// KR-58
#[test]
fn destroy_power_locks_a_power_and_backfires_on_a_1() {
    let mut scene = battle(&[seer(4)], &[witch(1)]);
    scene.wills("destroy-power-0").clone().throws(&[1], &[1]).logs("Seer has Bolt locked.");
    scene.throws(&[2], &[2]).logs("Witch has Bolt locked.").next_turn().until("psychic");
    scene.say(BO, "psychic", "1").say(BO, "plan", "cast-0-0");
    assert!(scene.clone().roll(BO, "unlock", &[5]).awaits("cast"));
    assert!(scene.roll(BO, "unlock", &[4]).awaits("turn"));
}

/// KR-58
#[test]
fn a_psyker_in_hand_to_hand_cannot_be_attacked_by_mind() {
    let mut scene = battle(&[seer(1), red("")], &[witch(1)]);
    scene.declare(1, "charge").arrive().round().throws(&[2], &[2]).until("psychic");
    assert_eq!(scene.say(ANN, "psychic", "0").options(ANN, "plan"), ["cast-0-0", "back"]);
}

/// KR-57
#[test]
fn a_power_is_spread_evenly_over_models_of_several_wounds() {
    let storm = |hits| {
        let power = json!({ "name": "Storm", "range": 18, "hits": hits, "strength": 3 });
        cast(red("").psyker(1, &[power]), troop("Blues", 3, "W3"), &[2, 2])
    };
    let mut scene = storm("3");
    scene.roll(BO, "resist", &[1, 1, 1]).roll(ANN, "to-wound", &[6, 6, 6]);
    says(&scene.logs("Blues loses 3 Wounds").standing(BO), "3 of 3");
    // Of seven hits, one model has three and resists them, and the others have two each.
    let mut scene = storm("7");
    scene.roll(BO, "resist", &[6]).roll(BO, "resist", &[1, 1]);
    scene.roll(ANN, "to-wound", &[6, 6]).roll(ANN, "to-wound", &[6, 6]);
    says(&scene.logs("Blues loses 4 Wounds").standing(BO), "3 of 3");
}

/// KR-54, KR-57
#[test]
fn a_power_that_is_only_text_is_resisted_by_the_enemy_models_that_it_affects() {
    let sleep = json!({ "name": "Sleep", "range": 18, "text": "They doze off." });
    let cast_on = |target, faces: [u8; 2]| {
        let mut scene =
            battle(&[red("").psyker(1, std::slice::from_ref(&sleep))], &[troop("Blues", 5, "")]);
        scene.wills("cast-0-0").say(ANN, "power-target", target).roll(ANN, "cast", &faces);
        scene
    };
    let mut scene = cast_on("1", [2, 2]);
    assert_eq!(scene.say(ANN, "affected", 3).wants(BO, "resist"), "3 × 6+");
    scene.roll(BO, "resist", &[6, 5, 1]).logs("affects 2 and is resisted by 1");
    assert!(cast_on("0", [2, 2]).awaits("turn"));
    assert!(cast_on("1", [1, 1]).awaits("ultimate-force"));
}

/// KR-57
#[test]
fn a_joined_character_resists_on_his_own_roll_and_a_daemon_not_at_all() {
    let hexer = red("").psyker(1, &[change("Hex", "-1 WS")]);
    let prince = blue("").rule("Independent Character").rule("Daemon");
    let mut scene = battle(&[hexer], &[troop("Blues", 2, ""), prince]);
    scene.say(BO, "attach", "join-1").wills("cast-0-0").roll(ANN, "cast", &[2, 2]);
    scene.roll(BO, "resist", &[6, 6]).logs("Blues resists.").logs("1 model of Blue has -1 WS.");
}
