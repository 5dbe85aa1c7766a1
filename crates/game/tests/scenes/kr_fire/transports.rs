//! Transports, ramming and explosions, at the table.

use super::*;

/// It holds six, of whom two may fire.
fn wagon() -> Squad {
    tank("Wagon").unit("gear", json!(["Capacity: 6", "Fire Points: 2"]))
}

fn rammer() -> Squad {
    tank("Ram").unit("rules", json!([{ "name": "Ram", "text": "S7, Damage D12, save -5" }]))
}

/// Ann's four Pikes are in her Wagon, and it is her first Movement phase.
fn mounted(bos: Squad) -> Field {
    let mut field = Field(game(&[pikes(), wagon()], &[bos]).start());
    field.on_to(ANN, "first-turn-roll").roll(ANN, "first-turn-roll", &[6]).roll(
        BO,
        "first-turn-roll",
        &[1],
    );
    field.on_to(ANN, "mount").pick(ANN, "mount", "Board Wagon").on_to(ANN, "movement");
    field
}

/// Bo's gun has gone through the Wagon's hull, with a roll on its table.
fn holed(damage: u8) -> Field {
    let mut field = mounted(squad("Mob", 1).gun("strength", 10));
    field.on_to(BO, "movement").readies(BO, "Mob").aims(BO, "Wagon").sees(BO, SHORT, "open");
    field.pick(BO, "facing", "The front").roll(BO, "to-hit", &[6]).roll(BO, "location", &[3]);
    field.roll(BO, "penetrate", &[6]).roll(BO, "vehicle-damage", &[damage]);
    field
}

/// 2E-9
#[test]
fn a_unit_boards_only_if_there_is_room_and_is_then_no_target() {
    let mut field = Field::of(&game(&[pikes(), squad("Spears", 3), wagon()], &[mob()]));
    field
        .moves(ANN, "Pikes", "board-2")
        .logs("Pikes boards Wagon.")
        .shows("Wagon", "Carrying Pikes");
    assert!(!field.pick(ANN, "movement", "Spears").allows(ANN, "plan", "board-2"));
    field.on_to(BO, "movement").readies(BO, "Mob");
    assert!(field.allows(BO, "plan", "shoot-2") && !field.allows(BO, "plan", "shoot-0"));
}

/// 2E-9
#[test]
fn a_unit_that_gets_out_first_may_charge_and_one_that_gets_out_after_the_drive_moves_no_more() {
    let mut field = mounted(mob());
    let mut early = field.clone();
    assert!(
        early
            .moves(ANN, "Pikes", "get-out")
            .pick(ANN, "movement", "Pikes")
            .allows(ANN, "plan", "charge")
    );
    field.moves(ANN, "Wagon", "slow").say(ANN, "ground", "open").moves(ANN, "Pikes", "get-out");
    assert_eq!(field.logs("Pikes gets out of Wagon.").options(ANN, "movement"), ["end"]);
}

/// 2E-9
#[test]
fn to_leave_a_vehicle_that_went_over_ten_inches_is_like_dangerous_ground() {
    let mut field = mounted(mob());
    field.moves(ANN, "Wagon", "combat").say(ANN, "ground", "open").say(ANN, "distance", "12");
    assert_eq!(field.moves(ANN, "Pikes", "get-out").dice(ANN, "terrain-test").times, 4);
}

/// 2E-9
#[test]
fn as_many_passengers_fire_as_there_are_fire_points() {
    mounted(mob()).fire(LONG, "open").needs(ANN, "to-hit", 2, "4+");
}

/// 2E-9
#[test]
fn each_passenger_of_a_wreck_dies_on_a_4_and_the_rest_get_out() {
    let mut field = holed(4);
    field.needs(ANN, "passengers", 4, "4+").roll(ANN, "passengers", &[4, 3, 1, 2]);
    field.logs("Pikes loses 1 model, and has 3 left.").logs("Pikes gets out of Wagon.");
    assert!(field.offers(ANN, "break-test"));
}

/// 2E-9, 2E-10
#[test]
fn an_explosion_kills_all_aboard_and_puts_a_die_of_strength_10_hits_on_each_model_near() {
    let mut field = holed(6);
    field.say(BO, "models-by", json!({ "2": 1 })).logs("Pikes is wiped out.");
    field.roll(BO, "explosion", &[3]).needs(BO, "to-wound", 3, "2+");
}

/// 2E-10
#[test]
fn troops_in_the_path_of_a_ram_jump_clear_on_their_initiative_or_are_hit() {
    let mut field = facing(rammer(), mob());
    field
        .moves(ANN, "Ram", "ram-1")
        .say(ANN, "ground", "open")
        .say(ANN, "reach", "yes")
        .say(ANN, "distance", "0");
    field.logs("Ram rams Mob.").say(ANN, "models-by", json!({ "1": 3 }));
    field.roll(BO, "jump-clear", &[3, 4, 6]).needs(ANN, "to-wound", 2, "2+");
    assert!(
        !facing(tank("Tank"), mob()).pick(ANN, "movement", "Tank").allows(ANN, "plan", "ram-1")
    );
}

/// 2E-10
#[test]
fn in_a_collision_each_vehicle_takes_the_other_s_ram() {
    let mut field = facing(rammer(), rammer().card("name", "Rig").unit("name", "Rig"));
    field
        .moves(ANN, "Ram", "ram-1")
        .say(ANN, "ground", "open")
        .say(ANN, "reach", "yes")
        .say(ANN, "distance", "0");
    // Strength 7, a D6 and the D12 of its Damage are 11 against the side, and 13 against the front.
    field.say(BO, "faces", "no").roll(ANN, "location", &[3]).roll(ANN, "penetrate", &[2]).roll(
        ANN,
        "penetrate",
        &[2],
    );
    field
        .roll(ANN, "vehicle-damage", &[3])
        .roll(BO, "location", &[3])
        .roll(BO, "penetrate", &[3])
        .roll(BO, "penetrate", &[3]);
    field
        .logs("Rig is hit on the hull: it is immobilised.")
        .logs("Ram is hit on the hull: it holds.");
}

/// 2E-3
#[test]
fn a_vehicle_that_stands_still_sets_overwatch_with_no_test() {
    let mut field = facing(tank("Tank"), mob());
    field.moves(ANN, "Tank", "overwatch").shows("Tank", "On Overwatch");
    assert!(!field.can_shoot(ANN));
    assert_eq!(field.on_to(BO, "movement").reactions(ANN), ["overwatch-0"]);
}

/// 2E-7
#[test]
fn a_location_may_have_its_own_damage_table() {
    let table = "explodes, Weapon lost, shaken, shaken, shaken, immobilized";
    let locations = json!([{ "name": "Hull", "roll": "1-6", "front": 9, "damage": table }]);
    let mut field =
        facing(squad("Pikes", 1).gun("strength", 8), tank("Mob").unit("locations", locations));
    field.fire(SHORT, "open").roll(ANN, "to-hit", &[6]);
    field.roll(ANN, "penetrate", &[6]);
    for (roll, result) in [(2, "it loses a weapon"), (6, "it is immobilised")] {
        field.clone().roll(ANN, "vehicle-damage", &[roll]).logs(result);
    }
}

/// KR-21
#[test]
fn a_quality_that_depends_on_a_nearby_unit_is_measured_as_each_turn_begins() {
    let other = json!({ "quality": "conscript", "when": "over 12\" from the Captain" });
    let mut field =
        Field(game(&[pikes().unit("other_quality", other), captain()], &[mob()]).start());
    field.on_to(ANN, "near").say(ANN, "near", json!([])).shows("Pikes", "Conscript");
    field
        .on_to(BO, "movement")
        .on_to(ANN, "near")
        .say(ANN, "near", json!(["0"]))
        .shows("Pikes", "Veteran");
}
