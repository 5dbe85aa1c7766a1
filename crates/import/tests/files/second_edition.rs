//! List builders' files for 2nd edition.

use crate::common::{cards, fixture, imported, models, roster, weapons};
use army::{
    Edition, Role, Unit,
    second::{Armour, Effect, Quality, Reach, Sheet},
};
use effects::Ability;

fn list() -> String {
    String::from_utf8_lossy(&fixture("harbour-2nd.ros")).into_owned()
}

fn unit(card: usize, unit: usize) -> Unit {
    roster(list()).cards[card].units[unit].clone()
}

/// The sheet of a unit whose owner has answered the question of its quality.
#[allow(clippy::unwrap_used)]
fn sheet(unit: Unit) -> Sheet {
    Sheet::read(
        &Unit { quality: Some(Quality::Soldier), ..unit },
        effects::SpecialRules::built_in(effects::Edition::Kr),
    )
    .unwrap()
}

#[test]
fn its_slots_become_characters_squads_and_support() {
    let roster = roster(list());
    let expected = [
        "Tide Marshal | characters | 80",
        "Harbour Conscripts | squads | 175",
        "Dredger | support | 120",
        "Wader | support | 90",
        "Skiff Scouts | squads | 75",
    ];
    assert_eq!(cards(&roster), expected);
    assert_eq!((roster.edition, roster.strategy_rating), (Edition::Second, Some(4)));
}

/// KR-21
#[test]
fn it_is_asked_only_for_the_quality_of_its_infantry_squads() {
    let questions: Vec<_> = roster(list()).questions().into_iter().map(|it| it.text).collect();
    assert_eq!(
        questions,
        ["What is the quality of Harbour Conscripts? 41kR's examples suggest Conscript."]
    );
}

#[test]
fn a_lone_character_is_independent_and_has_his_saves_and_powers() {
    let marshal = sheet(unit(0, 0));
    assert_eq!(
        serde_json::json!(marshal.specials),
        serde_json::json!(["commander", "independent-character"])
    );
    let model = &marshal.models[0];
    assert_eq!(model.armour, Some(Armour { needs: 4, on_two_dice: true }));
    assert_eq!(model.invulnerable, Some(5));
    let psyker = model.psyker.as_ref().unwrap();
    assert_eq!((psyker.level, psyker.powers[0].range), (1, Some(18)));
    assert_eq!(psyker.powers[0].effect, Effect::Text);
    let cutlass = &marshal.weapons[0];
    assert_eq!((cutlass.reach, cutlass.strength), (Reach::HandToHand, None));
    assert_eq!(serde_json::json!(cutlass.marks), serde_json::json!(["parry"]));
}

#[test]
fn troopers_typed_as_upgrades_wear_the_armour_beside_them_and_keep_their_own_weapons() {
    assert_eq!(models(&unit(1, 0)), ["1x Bosun", "8x Deckhand", "1x Gunner"]);
    let squad = sheet(unit(1, 0));
    assert!(squad.models.iter().all(|model| model.armour.is_some_and(|save| save.needs == 5)));
    let held = |at: usize| -> Vec<_> {
        squad.models[at].weapons.iter().map(|arm| squad.weapons[*arm].name.as_str()).collect()
    };
    assert_eq!(held(0), ["Flare pistol"]);
    assert_eq!(held(1), ["Rocket tube (Shot rocket)", "Rocket tube (Keel rocket)"]);
    assert_eq!(held(9), ["Bolt harpoon"]);
}

#[test]
fn to_hit_columns_are_read_through_their_curly_quotes_and_a_launcher_takes_its_rockets() {
    let arms = sheet(unit(1, 0)).weapons;
    let bands = Reach::Bands { short: 10, long: 22, short_modifier: 1, long_modifier: -1 };
    assert_eq!((arms[1].reach, arms[1].is(Ability::RapidFire)), (bands, true));
    assert!(matches!(arms[2].reach, Reach::Bands { long: 50, .. }) && arms[2].is(Ability::Heavy));
    assert_eq!((arms[2].blast, arms[3].blast, arms[3].strength), (Some(15), None, Some(7)));
}

#[test]
fn a_vehicle_has_its_parallel_lists_as_locations_and_its_crews_skill() {
    let dredger = sheet(unit(2, 0));
    assert_eq!((dredger.models.len(), dredger.models[0].stats.bs), (1, 3));
    assert_eq!(dredger.weapons[0].sustained, 2);
    let vehicle = dredger.vehicle.unwrap();
    let armour: Vec<_> =
        vehicle.locations.iter().map(|it| (it.name.as_str(), it.front, it.side)).collect();
    assert_eq!(armour, [("Track", 14, 14), ("Hull", 19, 16), ("Main Turret", 18, 17)]);
    assert_eq!((vehicle.speeds, vehicle.hit_table), (Some([6, 11, 17]), [0, 1, 1, 1, 1, 2]));
    let rolls: Vec<_> = unit(2, 0).hit_table().into_iter().map(|[_, roll, ..]| roll).collect();
    assert_eq!(rolls, ["1", "2-5", "–", "6"]);
}

#[test]
fn a_walker_moves_by_its_m_and_a_nested_vehicle_is_a_transport() {
    let wader = sheet(unit(3, 0));
    assert_eq!((wader.models[0].stats.m, wader.models[0].weapons.len()), (7, 2));
    assert_eq!(wader.vehicle.unwrap().speeds, None);
    let lighter = unit(1, 1);
    assert_eq!((lighter.role, models(&lighter)), (Role::Transport, vec!["1x Lighter".into()]));
}

#[test]
fn bikes_stay_with_their_riders_who_each_have_the_free_weapon_listed_once() {
    let scouts = unit(4, 0);
    assert_eq!([models(&scouts), weapons(&scouts)], [["3x Skiff rider"], ["3x Line thrower"]]);
    assert!(sheet(scouts).has(Ability::Bike));
}

#[test]
fn weapons_and_powers_that_are_not_fully_modelled_are_flagged_on_import() {
    let warnings: Vec<_> = imported(list()).warnings.into_iter().map(|it| it.message).collect();
    let flagged = |start: &str, detail: &str| {
        warnings.iter().any(|warning| warning.starts_with(start) && warning.contains(detail))
    };
    assert!(flagged("Undertow", "Drags one model"), "{warnings:#?}");
    assert!(flagged("Flare pistol", "Dazzle") && flagged("Fog grenade", "Smoke"));
    assert!(!flagged("Bolt harpoon", "") && !flagged("Rocket tube", "") && !flagged("Cutlass", ""));
}

#[test]
fn it_reads_back_equal_from_its_toml() {
    let roster = roster(list());
    assert_eq!(crate::common::roster(import::to_toml(&roster)), roster);
}

#[test]
fn its_weapon_columns_tell_it_from_sister_games_when_its_id_does_not() {
    let unnamed =
        list().replace("9ea8-c89d-9104-ed03", "1").replace("40k 2nd Edition", "40k Retro");
    assert_eq!(roster(&unnamed).edition, Edition::Second);
    let fantasy = unnamed.replace("Warhammer 40k Retro", "Pike and Laser");
    let gangs = unnamed.replace("Armour Penetration", "Ammo Roll");
    for other in [fantasy, gangs].map(imported) {
        assert!(other.warnings[0].message.contains("another game"));
        assert!(other.roster.cards.iter().all(|card| card.units.is_empty()));
    }
}

#[test]
fn an_html_export_keeps_its_locations_apart() {
    let page = r#"<body class="battlescribe"><h1>Watch (Warhammer 40k 2nd Edition) [90pts]</h1><ul>
        <li class="force"><h2>Army (Guilds) [90pts]</h2><ul><li class="category"><h3>Support</h3><ul>
        <li class="rootselection"><h4>Dredger [90pts]</h4><table>
        <tr><th>Vehicle</th><th>Slow Speed</th><th>Combat Speed</th><th>Fast Speed</th>
        <th>Armour Location</th><th>Front Armour</th><th>Side/Rear Armour</th></tr>
        <tr><td>Dredger</td><td>6</td><td>11</td><td>17</td>
        <td>Track<br>Main Hull</td><td>14<br>19</td><td>14<br>16</td></tr>
        </table></li></ul></li></ul></li></ul></body>"#;
    let vehicle = sheet(roster(page).cards[0].units[0].clone()).vehicle.unwrap();
    assert_eq!((vehicle.locations[1].name.as_str(), vehicle.locations[1].side), ("Main Hull", 16));
}

#[test]
fn a_mistake_in_a_second_edition_field_is_refused_with_its_line() {
    let file = "[[cards]]\nname = 'A'\n[[cards.units]]\nname = 'A'\nquality = 'crack'\n\
                powers = [{ name = 'B', strenght = 4 }]";
    let problems = crate::common::rejection(file);
    assert!(problems.contains("Line 5") && problems.contains("veteran or elite"), "{problems}");
    assert!(problems.contains("Line 6") && problems.contains("Did you mean \"strength\""));
}

#[test]
fn a_mount_lends_its_rider_its_speed_and_is_no_model_of_its_own() {
    let body = |name: &str, m: u8| {
        let stats = ["WS", "BS", "S", "T", "W", "I", "A", "Ld"].map(|stat| (stat, 3));
        let cell = |(stat, n)| format!("<characteristic name='{stat}'>{n}</characteristic>");
        let cells: String = [("M", m)].into_iter().chain(stats).map(cell).collect();
        format!(
            "<selection name='{name}' type='model' number='4'><profiles>\
             <profile name='{name}' typeName='Unit'><characteristics>{cells}</characteristics>\
             </profile></profiles></selection>"
        )
    };
    let lancers = |companion| {
        let card = format!(
            "<selection name='Shore Lancers' type='unit' number='1'>\
             <categories><category name='Squads' primary='true'/></categories>\
             <selections>{}{}</selections></selection></selections></force>",
            body("Lancer", 4),
            body(companion, 9),
        );
        roster(list().replace("</selections></force>", &card)).cards[5].units[0].clone()
    };
    let riders = lancers("Marsh horse");
    assert_eq!(models(&riders), ["4x Lancer"]);
    assert!(riders.rules.iter().any(|rule| rule.name == "Marsh horse (stat line)"));
    assert!(sheet(riders).models.iter().all(|rider| rider.stats.m == 9));
    assert_eq!(models(&lancers("Marsh hound")), ["4x Lancer", "4x Marsh hound"]);
}
