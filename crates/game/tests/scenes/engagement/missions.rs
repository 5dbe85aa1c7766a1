//! Ann's score in each mission, with RE-20's switch at `4`, `8` and `4-per-marker`.

use serde_json::{Value, json};

use super::*;
use crate::{lists::patrol, scene::says};

/// One game for each value of the switch, waiting for the final answer.
struct Endings([Scene; 3]);

impl Endings {
    fn of(mission: u8) -> Self {
        Self::after(mission, |_| {})
    }

    /// Bo has Firebase, so that every marker is asked about.
    fn after(mission: u8, play: impl Fn(&mut Scene)) -> Self {
        Self(["4", "8", "4-per-marker"].map(|switch| {
            let plan = game().set("engagement.single_objective", switch);
            let mut scene = ordered(&plan, mission, FIREBASE);
            play(&mut scene);
            scene.say(ANN, "time", true).until("reckon");
            scene
        }))
    }

    /// With Ann holding some markers, and these other findings.
    fn vp(&self, held: &[u8], mut findings: Value) -> [u8; 3] {
        held.iter().for_each(|marker| findings[format!("marker-{marker}")] = json!("0"));
        self.0
            .clone()
            .map(|mut scene| scene.say(BO, "reckon", findings.clone()).finish().vp(ANN) as u8)
    }

    fn holding(&self, held: &[u8]) -> [u8; 3] {
        self.vp(held, json!({}))
    }

    /// Checks an objective that asks for any one of two markers, and not the other two.
    #[track_caller]
    fn gives_4_for_one_of(&self, [first, second]: [u8; 2], others: [u8; 2]) {
        assert_eq!(self.holding(&others), [0; 3]);
        assert_eq!(self.holding(&[first]), [4; 3]);
        assert_eq!(self.holding(&[second]), [4; 3]);
        assert_eq!(self.holding(&[first, second]), [4; 3]);
    }

    /// Checks a lone objective that asks for both of two markers.
    #[track_caller]
    fn needs_both(&self, [first, second]: [u8; 2], [third, fourth]: [u8; 2]) {
        assert_eq!(self.holding(&[third, fourth]), [0; 3]);
        assert_eq!(self.holding(&[first, third, fourth]), [0, 0, 4]);
        assert_eq!(self.holding(&[second]), [0, 0, 4]);
        assert_eq!(self.holding(&[first, second]), [4, 8, 8]);
        assert_eq!(self.holding(&[1, 2, 3, 4]), [4, 8, 8]);
    }
}

const OWN: [u8; 2] = [1, 3];
const ENEMY: [u8; 2] = [2, 4];

/// Ann records some deeds in the first turn.
fn deeds(keys: &[&str]) -> impl Fn(&mut Scene) {
    move |scene| keys.iter().for_each(|key| _ = scene.until("turn").say(ANN, key, true))
}

/// RE-9
#[test]
fn assassinate_earns_4_for_the_warlord_and_not_5() {
    let alive = Endings::of(ASSASSINATE);
    alive.gives_4_for_one_of(ENEMY, OWN);
    assert_eq!(alive.vp(&[], json!({ "warlord-0": true })), [4; 3]);
    let slain = Endings::after(ASSASSINATE, deeds(&["slay-warlord"]));
    assert_eq!(slain.holding(&[]), [4; 3]);
    assert_eq!(slain.holding(&[2]), [8; 3]);
}

/// RE-10
#[test]
fn sabotage_needs_both_enemy_markers_destroyed() {
    assert_eq!(Endings::of(SABOTAGE).holding(&ENEMY), [0; 3]);
    assert_eq!(Endings::after(SABOTAGE, deeds(&["demolish-4"])).holding(&[2]), [0, 0, 4]);
    let both = Endings::after(SABOTAGE, deeds(&["demolish-2", "demolish-4"]));
    assert_eq!(both.holding(&[]), [4, 8, 8]);
    assert_eq!(both.holding(&OWN), [4, 8, 8]);
}

/// RE-10
#[test]
fn a_destroyed_marker_is_nobodys_and_a_mission_that_it_spoils_stands() {
    let mut scene = ordered(&game(), SABOTAGE, HOLD_OUT);
    scene.until("turn").say(BO, "survey", json!({ "marker-2": "1", "marker-4": "1" }));
    assert_eq!(scene.vp(BO), 4.0);
    assert!(!scene.offers(ANN, "demolish-1") && !scene.offers(BO, "demolish-1"));
    scene.say(ANN, "demolish-2", true).logs("For Bo, “Control both own markers” is now impossible");
    says(&orders(&scene, BO), "Hold Out");
    assert_eq!(scene.finish().vp(BO), 0.0);
}

/// RE-11
#[test]
fn lightning_raid_needs_two_units_or_two_vehicles_and_not_one_of_each() {
    let raid = Endings::of(LIGHTNING_RAID);
    raid.gives_4_for_one_of(ENEMY, OWN);
    for (units, vehicles, vp) in [(1, 0, 0), (0, 1, 0), (1, 1, 0), (2, 0, 4), (0, 2, 4), (3, 3, 4)]
    {
        let findings = json!({ "raiders-0": units, "vehicles-0": vehicles });
        assert_eq!(raid.vp(&[], findings.clone()), [vp; 3]);
        assert_eq!(raid.vp(&[4], findings), [vp + 4; 3]);
    }
}

/// RE-12
#[test]
fn foothold_needs_both_enemy_markers() {
    Endings::of(FOOTHOLD).needs_both(ENEMY, OWN);
}

/// RE-13
#[test]
fn hold_out_needs_both_own_markers() {
    Endings::of(HOLD_OUT).needs_both(OWN, ENEMY);
}

/// RE-14
#[test]
fn firebase_needs_any_two_markers() {
    let firebase = Endings::of(FIREBASE);
    assert_eq!(firebase.holding(&[]), [0; 3]);
    assert_eq!(firebase.vp(&[4], json!({ "marker-1": "1" })), [0, 0, 4]);
    for held in [&OWN[..], &ENEMY, &[1, 4], &[1, 2, 3], &[1, 2, 3, 4]] {
        assert_eq!(firebase.holding(held), [4, 8, 8]);
    }
}

/// RE-15
#[test]
fn bridgehead_needs_one_marker_of_each_player() {
    let bridgehead = Endings::of(BRIDGEHEAD);
    let cases = [(&[][..], 0), (&[1], 4), (&[4], 4), (&OWN, 4), (&ENEMY, 4), (&[3, 2], 8)];
    for (held, vp) in cases.into_iter().chain([(&[1, 2, 3, 4][..], 8)]) {
        assert_eq!(bridgehead.holding(held), [vp; 3], "{held:?}");
    }
}

/// RE-16
#[test]
fn a_rescue_stays_done_and_leaves_its_marker_in_play() {
    Endings::of(RESCUE).gives_4_for_one_of(OWN, ENEMY);
    let rescued = Endings::after(RESCUE, deeds(&["rescue"]));
    assert_eq!(rescued.vp(&[], json!({ "marker-2": "1", "marker-4": "1" })), [4; 3]);
    assert_eq!(rescued.holding(&[3]), [8; 3]);
    assert!(!rescued.0[0].offers(ANN, "rescue") && !rescued.0[0].offers(BO, "rescue"));
}

/// RE-16
#[test]
fn a_rescue_in_the_last_turn_can_still_be_recorded_at_the_reckoning() {
    let [mut scene, ..] = Endings::of(RESCUE).0;
    assert_eq!(scene.say(ANN, "rescue", true).finish().vp(ANN), 4.0);
}

/// RE-17
#[test]
fn unconventional_warfare_needs_the_two_markers_rolled_and_a_repeat_is_rolled_again() {
    let endings = Endings::after(UNCONVENTIONAL_WARFARE, |scene| {
        [4, 4, 1].iter().for_each(|face| _ = scene.roll(ANN, "target-roll", &[*face]));
    });
    endings.needs_both([1, 4], [2, 3]);
}

/// RE-17
#[test]
fn a_5_or_6_is_a_public_choice_made_after_the_other_die() {
    let mut scene = ordered(&game(), UNCONVENTIONAL_WARFARE, FIREBASE);
    let mut free = scene.clone();
    scene.roll(ANN, "target-roll", &[5]).roll(ANN, "target-roll", &[2]);
    assert_eq!(scene.options(ANN, "target"), ["1", "3", "4"]);
    scene.say(ANN, "target", "3").logs("Ann must control markers 2 and 3.");
    free.roll(ANN, "target-roll", &[6]).roll(ANN, "target-roll", &[6]);
    free.say(ANN, "target", "4").say(ANN, "target", "1").logs("markers 1 and 4.");
}

/// RE-18
#[test]
fn hold_the_line_needs_more_friends_than_enemies_at_home() {
    let line = Endings::of(HOLD_THE_LINE);
    line.gives_4_for_one_of(OWN, ENEMY);
    for (friends, enemies, vp) in [(0, 0, 0), (1, 0, 4), (2, 3, 0), (3, 3, 0), (4, 3, 4)] {
        let findings = json!({ "defenders-0": friends, "attackers-0": enemies });
        assert_eq!(line.vp(&[], findings.clone()), [vp; 3]);
        assert_eq!(line.vp(&[1], findings), [vp + 4; 3]);
    }
}

/// RE-19
#[test]
fn bombardment_needs_every_enemy_unit_under_half_strength() {
    let mut endings = Endings::of(BOMBARDMENT);
    endings.gives_4_for_one_of(OWN, ENEMY);
    endings.0.iter_mut().for_each(|scene| _ = scene.say(BO, "crippled", "no"));
    assert_eq!(endings.holding(&[]), [4; 3]);
    assert_eq!(endings.holding(&[1]), [8; 3]);
}

/// RE-19
#[test]
fn half_strength_counts_models_or_a_lone_models_wounds_and_no_vehicle() {
    let bos = patrol(&[
        "Odd: elites 9 x5",
        "Even: elites 9 x6",
        "Ogre: fast 9 W3",
        "Tank: heavy 9 vehicle",
    ]);
    let mut scene = ordered(&game().player(BO, "roster", bos), BOMBARDMENT, FIREBASE);
    let help = scene.say(ANN, "time", true).until("crippled").request(BO, "crippled").ask.help;
    says(&help.join(" "), "is 3 models for Odd, 3 models for Even and 2 Wounds for Ogre.");
}
