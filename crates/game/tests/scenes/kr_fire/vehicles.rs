//! Vehicles: their speed, their guns and their armour.

use super::*;

fn gunner() -> Squad {
    squad("Pikes", 1).gun("strength", 8)
}

/// Three tanks, each with a rifle.
fn squadron() -> Field {
    let models = json!([{ "name": "Tank", "count": 3, "type": "Tank", "stats": "BS3 Ld7" }]);
    with_rule(
        "41kr.armies.vehicles",
        3,
        gunner(),
        tank("Mob").unit("models", models).gun("count", 3),
    )
}

impl Field {
    /// Ann's gun goes through the hull of one of a squadron, with a roll on its table.
    fn holes(&mut self, vehicle: u8, damage: u8) -> &mut Self {
        self.fire(SHORT, "open").pick(ANN, "facing", "The front").roll(ANN, "to-hit", &[6]);
        self.roll(ANN, "which-vehicle", &[vehicle]).roll(ANN, "location", &[3]);
        self.roll(ANN, "penetrate", &[6]).roll(ANN, "vehicle-damage", &[damage])
    }
}

/// A Strength 8 gun has hit Bo's tank.
fn hitting_a_tank(range: &str, cover: &str, side: &str, location: u8) -> Field {
    let mut field = facing(gunner(), tank("Mob"));
    field.fire(range, cover).pick(ANN, "facing", side).roll(ANN, "to-hit", &[6]);
    field.roll(ANN, "location", &[location]);
    field
}

/// 2E-7, KR-17
#[test]
fn a_hit_penetrates_if_it_equals_the_armour_of_its_location_and_facing_with_cover() {
    let cases = [
        ("open", "The front", 3, 6),
        ("open", "Side or rear", 3, 3),
        ("open", "The front", 1, 2),
        ("medium", "The front", 1, 3),
        ("heavy", "The front", 6, 6),
    ];
    for (cover, side, location, least) in cases {
        let mut field = hitting_a_tank(SHORT, cover, side, location);
        field.clone().roll(ANN, "penetrate", &[least - 1]).logs("it holds");
        assert!(field.roll(ANN, "penetrate", &[least]).offers(ANN, "vehicle-damage"));
    }
}

/// 2E-7
#[test]
fn penetration_falls_by_1_only_at_a_full_24_inches() {
    for (range, penetrates) in [("under-24", true), ("to-24", false)] {
        let mut field = hitting_a_tank(range, "open", "The front", 3);
        assert_eq!(field.roll(ANN, "penetrate", &[6]).offers(ANN, "vehicle-damage"), penetrates);
    }
}

/// 2E-7
#[test]
fn each_location_has_its_own_damage_table() {
    let damaged = |location, face| {
        let mut field = hitting_a_tank(SHORT, "open", "Side or rear", location);
        field.roll(ANN, "penetrate", &[6]).roll(ANN, "vehicle-damage", &[face]);
        field
    };
    assert_eq!(
        damaged(1, 4).next_turn(BO).pick(BO, "movement", "Mob").options(BO, "plan"),
        ["overwatch", "back"]
    );
    damaged(3, 4).shows("Mob", "Destroyed");
    for (face, shots) in [(1, [false, true]), (4, [false, false])] {
        let mut field = damaged(6, face);
        assert_eq!([(); 2].map(|()| field.next_turn(BO).can_shoot(BO)), shots);
    }
}

/// 2E-7
#[test]
fn a_wreck_that_is_put_back_by_hand_is_not_immobilised() {
    let mut field = hitting_a_tank(SHORT, "open", "Side or rear", 3);
    field.roll(ANN, "penetrate", &[6]).roll(ANN, "vehicle-damage", &[4]).shows("Mob", "Destroyed");
    assert_eq!(field.say(BO, "update-1", json!({ "left-0": 1 })).standing("Mob"), "1 model");
}

/// 2E-7
#[test]
fn a_vehicle_changes_speed_by_one_band_a_turn_and_starts_again_from_a_halt() {
    let speeds = |field: &Field| field.clone().pick(ANN, "movement", "Pikes").options(ANN, "plan");
    let mut field = facing(tank("Pikes"), mob());
    assert_eq!(speeds(&field), ["slow", "combat", "overwatch", "back"]);
    field.moves(ANN, "Pikes", "combat").pick(ANN, "ground", "Open: 14\"").next_turn(ANN);
    assert_eq!(speeds(&field), ["slow", "combat", "fast", "overwatch", "back"]);
    field.moves(ANN, "Pikes", "fast").pick(ANN, "ground", "Open: 26\"").next_turn(ANN);
    assert_eq!(speeds(&field), ["combat", "fast", "overwatch", "back"]);
    assert_eq!(speeds(field.next_turn(ANN)), ["slow", "combat", "overwatch", "back"]);
}

/// 2E-7
#[test]
fn a_hit_on_a_squadron_falls_on_one_vehicle_at_random_and_harms_only_that_one() {
    let mut field = squadron();
    field.holes(1, 1).logs("Vehicle 1 of Mob is hit").shows("Mob", "1 unable to fire");
    field.next_turn(BO).fire_back().rolls(BO, "to-hit", (2, "4+"), 0);
    field.next_turn(ANN).holes(2, 4).shows("Mob", "2 of 3");
    field.next_turn(BO).fire_back().needs(BO, "to-hit", 2, "4+");
}

/// 2E-7
#[test]
fn a_squadron_drives_on_until_every_vehicle_is_immobilised() {
    let mut field = squadron();
    for (vehicle, drives) in [(1, true), (2, true), (3, false)] {
        let mut menu = field.holes(vehicle, 3).next_turn(BO).clone();
        assert_eq!(menu.pick(BO, "movement", "Mob").allows(BO, "plan", "slow"), drives);
        field.next_turn(ANN);
    }
}

/// 2E-4, 2E-7
#[test]
fn a_vehicle_fires_every_weapon_but_only_one_profile_of_each() {
    let weapons = json!([
        { "name": "Shot", "range": "12/24", "strength": 8 },
        { "name": "Shell", "count": 0, "range": "12/24", "strength": 4 },
        { "name": "Rifle", "range": "12/24", "strength": 3 },
    ]);
    for (chosen, fired) in
        [(json!(["0", "1", "2"]), ["Shot", "Rifle"]), (json!(["1", "2"]), ["Shell", "Rifle"])]
    {
        let mut field = facing(tank("Pikes").unit("weapons", weapons.clone()), mob());
        field
            .readies(ANN, "Pikes")
            .aims(ANN, "Mob")
            .say(ANN, "weapons", chosen)
            .sees(ANN, LONG, "open");
        for weapon in fired {
            says(&field.request(ANN, "to-hit").ask.text, weapon);
            field.rolls(ANN, "to-hit", (1, "4+"), 0);
        }
        assert!(field.offers(ANN, "turn"));
    }
}

/// 2E-7
#[test]
fn a_lost_weapon_is_one_of_a_pair_with_all_of_its_profiles() {
    let weapons = json!([
        { "name": "Shot", "count": 2, "range": "12/24", "strength": 8 },
        { "name": "Shell", "count": 0, "range": "12/24", "strength": 4 },
    ]);
    let mut field = facing(gunner(), tank("Mob").unit("weapons", weapons));
    field.fire(SHORT, "open").pick(ANN, "facing", "The front").roll(ANN, "to-hit", &[6]);
    field.roll(ANN, "location", &[6]).roll(ANN, "penetrate", &[6]).roll(
        ANN,
        "vehicle-damage",
        &[3],
    );
    field.next_turn(BO).readies(BO, "Mob").aims(BO, "Pikes");
    for profile in ["0", "1"] {
        field
            .clone()
            .say(BO, "weapons", json!([profile]))
            .sees(BO, LONG, "open")
            .needs(BO, "to-hit", 1, "4+");
    }
}

/// KR-60, 2E-8
#[test]
fn a_disabled_vehicle_is_worth_half_its_vp_rounded_down() {
    for (damage, vp) in [(1, 0.0), (3, 1.0), (4, 3.0)] {
        let mut field = facing(gunner(), tank("Mob").card("points", 250));
        field.fire(SHORT, "open").pick(ANN, "facing", "The front").roll(ANN, "to-hit", &[6]);
        field.roll(ANN, "location", &[3]).roll(ANN, "penetrate", &[6]);
        assert_eq!(field.roll(ANN, "vehicle-damage", &[damage]).vp(ANN), vp);
    }
}
