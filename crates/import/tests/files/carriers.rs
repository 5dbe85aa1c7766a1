//! How many of each weapon a list builder's unit has, and who carries them.

use army::{Roster, Stat, Unit, WeaponClass};

use crate::{
    common::{models, rejection, roster, weapons},
    picks::{
        Pick, answer, army, blade, elder, force, gun, list, marshal, option, pick, squad, tank,
        wardens,
    },
};

/// Each weapon as "9x Rifle: Warden".
fn held(unit: &Unit) -> Vec<String> {
    let carriers = weapons(unit).into_iter().zip(&unit.weapons);
    carriers.map(|(weapon, it)| format!("{weapon}: {}", it.carried_by)).collect()
}

fn first(roster: &Roster) -> &Unit {
    &roster.cards[0].units[0]
}

fn armed(pick: Pick) -> Vec<String> {
    held(first(&army([pick])))
}

fn ten() -> Pick {
    squad().with(wardens(9)).with(elder())
}

#[test]
fn a_weapon_under_a_model_is_carried_by_that_model() {
    let squad = squad()
        .with(elder().with(blade(1, "Knife")))
        .with(wardens(3).with(blade(3, "Knife")))
        .with(wardens(1).with(blade(1, "Great Maul")));
    assert_eq!(armed(squad), ["1x Knife: Elder", "3x Knife: Warden", "1x Great Maul: Warden"]);
}

#[test]
fn a_free_plural_on_the_squad_is_one_each_whatever_its_profile_is_called() {
    let heading = |name| pick("upgrade", 1, name);
    for issue in [
        option("Rifles", &["Longarm"]),
        option("Longarms (issued)", &["Longarm"]),
        heading("Wargear").with(option("Rifles", &["Longarm"])),
        heading("Entire squad takes").with(option("Rifle", &["Longarm"])),
        gun(10, "Longarm"),
    ] {
        let roster = army([ten().with(issue)]);
        assert_eq!(held(first(&roster)), ["9x Longarm: Warden", "1x Longarm: Elder"]);
        assert_eq!(roster.guesses, []);
    }
}

#[test]
fn a_plural_that_is_paid_for_is_a_guess_which_its_price_decides() {
    let mut roster = army([ten().with(blade(1, "Fuse Bombs").cost(50))]);
    assert_eq!(held(first(&roster)), ["9x Fuse Bombs: Warden", "1x Fuse Bombs: Elder"]);
    answer(&mut roster, "Fuse Bombs", "Only one");
    assert_eq!(held(first(&roster)), ["1x Fuse Bombs: "]);

    let mut roster = army([ten().with(blade(1, "Fuse Bombs").cost(5))]);
    assert_eq!(held(first(&roster)), ["1x Fuse Bombs: "]);
    answer(&mut roster, "Fuse Bombs", "One each");
    assert_eq!(held(first(&roster)), ["10x Fuse Bombs: "]);
}

#[test]
fn one_free_gun_is_for_all_only_if_they_would_have_none() {
    let roster = army([squad().with(wardens(5)).with(gun(1, "Rifle"))]);
    assert_eq!(held(first(&roster)), ["5x Rifle: Warden"]);
    assert_eq!(roster.guesses.len(), 1);
    let special = squad().with(wardens(5).with(gun(5, "Rifle"))).with(gun(1, "Torch"));
    assert_eq!(armed(special), ["5x Rifle: Warden", "1x Torch: Warden"]);
}

#[test]
fn a_count_on_the_squad_goes_to_the_models_that_are_as_many_or_else_to_nobody_named() {
    assert_eq!(armed(ten().with(gun(9, "Rifle"))), ["9x Rifle: Warden"]);
    assert_eq!(armed(ten().with(gun(2, "Torch").cost(10))), ["2x Torch: "]);
    let one_by_one = (0..9).fold(ten(), |squad, _| squad.with(blade(1, "Knives")));
    assert_eq!(armed(one_by_one), ["9x Knives: Warden"]);
}

#[test]
fn a_model_that_lists_its_own_gun_does_not_get_the_squads_as_well() {
    let with =
        |own| squad().with(wardens(9)).with(elder().with(own)).with(option("Rifles", &["Rifle"]));
    assert_eq!(armed(with(option("Rifle", &["Rifle"]))), ["1x Rifle: Elder", "9x Rifle: Warden"]);
    assert_eq!(armed(with(gun(1, "Torch"))), ["1x Torch: Elder", "9x Rifle: Warden"]);
    assert_eq!(
        armed(with(blade(1, "Sabre"))),
        ["1x Sabre: Elder", "9x Rifle: Warden", "1x Rifle: Elder"]
    );
}

#[test]
fn an_option_that_says_what_it_replaces_takes_that_away() {
    for exchange in [
        option("Replace Rifle with Torch", &["Torch"]),
        option("Torch (instead of rifle)", &["Torch"]),
        pick("upgrade", 1, "Exchange one Rifle for:").with(gun(1, "Torch")),
    ] {
        let squad = squad().with(wardens(9).with(gun(9, "Rifle"))).with(elder()).with(exchange);
        assert_eq!(armed(squad), ["8x Rifle: Warden", "1x Torch: Warden"]);
    }
}

#[test]
fn a_promoted_trooper_keeps_his_gun() {
    let champion = pick("upgrade", 1, "Upgrade one to a Champion").line("Champion");
    let squad = squad().with(wardens(5).with(gun(5, "Rifle"))).with(champion);
    assert_eq!(armed(squad), ["4x Rifle: Warden", "1x Rifle: Champion"]);
}

#[test]
fn a_count_is_found_in_a_name_or_on_a_parent_and_is_taken_once() {
    let over = |number, name, pods| pick("upgrade", number, name).with(gun(pods, "Rocket pod"));
    for mount in [
        over(1, "Two wing mounted", 1),
        over(1, "Two wing mounted", 2),
        over(1, "2x Wing mount", 1),
        over(2, "Wing mount", 1),
        over(2, "Wing mount", 2),
        over(1, "Pair of side mounts", 1),
        over(1, "Sponsons", 1),
        option("Two Rocket pods", &["Rocket pod"]),
        option("Rocket pod x2", &["Rocket pod"]),
        option("Rocket pods (2)", &["Rocket pod"]),
        option("Rocket pod Sponsons", &["Rocket pod"]),
    ] {
        assert_eq!(armed(tank().with(mount.clone())), ["2x Rocket pod: Mule"], "{}", mount.0);
    }
    let mixed = over(1, "Two sponsons", 1).with(gun(1, "Torch"));
    assert_eq!(armed(tank().with(mixed)), ["1x Rocket pod: Mule", "1x Torch: Mule"]);
    let great = pick("upgrade", 1, "Two Handed Weapons").with(blade(1, "Maul"));
    assert_eq!(armed(marshal().with(great)), ["1x Maul: Marshal"]);
}

#[test]
fn upgrades_named_for_the_troopers_are_troopers() {
    let count = |squad: Pick| first(&army([squad])).model_count();
    for name in [
        "Warden w/ rifle",
        "Wardens with rifles",
        "Warden (Rifle)",
        "Additional Wardens",
        "Rifle Warden",
        "Warden Gunner",
    ] {
        let troopers = || pick("upgrade", 9, name).with(gun(9, "Rifle"));
        assert_eq!(count(squad().line("Warden").with(elder()).with(troopers())), 10, "{name}");
        assert_eq!(count(squad().with(wardens(1)).with(troopers())), 10, "{name}");
        let grouped = pick("upgrade", 1, "Squad Options").with(troopers());
        assert_eq!(count(squad().line("Warden").with(elder()).with(grouped)), 10, "{name}");
    }
    let riflemen = pick("upgrade", 9, "Rifleman").with(gun(9, "Rifle"));
    assert_eq!(count(squad().line("Warden").with(elder()).with(riflemen)), 10);
    for gear in [
        pick("upgrade", 1, "Warden Banner"),
        pick("upgrade", 5, "Veteran Wardens"),
        blade(5, "Warden Blade"),
    ] {
        assert_eq!(count(squad().with(wardens(5)).with(gear)), 5);
    }
}

#[test]
fn a_stat_line_that_no_model_takes_is_asked_about() {
    let hound = "WS=3;BS=0;S=3;T=3;W=1;I=5;A=2;LD=5;Save=-";
    let roster =
        army([squad().line("Warden").profile("Hound", hound).with(pick("model", 5, "Warden"))]);
    assert!(roster.guesses[0].question.starts_with("How many in Squad are Hound?"));
}

#[test]
fn a_card_of_too_many_selections_is_refused() {
    let mut squad = squad();
    squad.0["selections"] = vec![gun(1, "Rifle").0; import::limits::MAX_SELECTIONS].into();
    let refusal = rejection(list(serde_json::json!([force("Primary", [squad])])));
    assert!(refusal.contains("more than 1000 selections on one card"), "{refusal}");
}

#[test]
fn the_profiles_of_one_weapon_name_it_and_two_weapons_do_not() {
    let of = |choice: Pick| -> Vec<_> {
        let roster = army([marshal().with(choice)]);
        first(&roster).weapons.iter().map(|it| (it.count, it.profile_of.clone())).collect()
    };
    let one = |name: &str, profiles| vec![(1, name.to_owned()); profiles];
    let launcher = || option("Launcher", &["Frag missile", "Krak missile"]);
    assert_eq!(of(launcher()), one("Launcher", 2));
    assert_eq!(of(launcher().with(option("Sky missiles", &["Sky missile"]))), one("Launcher", 3));
    assert_eq!(of(option("Combi-torch", &["Rifle", "Torch"])), one("Combi-torch", 2));
    let mortar = pick("upgrade", 1, "Mortar")
        .with(option("Smoke shells", &["Smoke"]))
        .with(option("Mortar (Heavy)", &["Heavy shell"]));
    assert_eq!(of(mortar), one("Mortar", 2));
    let spear = option("Spear", &["Spear gun"]).profile("Tip", "Range=-;S=+1;AP=3;Type=Melee");
    assert_eq!(of(spear), one("Spear", 2));
    assert_eq!(of(option("Rifle and Torch", &["Rifle", "Torch"])), one("", 2));
    assert_eq!(of(option("Grenades", &["Frag grenade", "Krak grenade"])), one("", 2));
}

#[test]
fn a_weapon_without_a_profile_takes_its_namesakes_or_is_asked_about() {
    let bare = |name| pick("upgrade", 1, name);
    let roster =
        army([marshal().with(bare("Single Storm Claw")), marshal().with(blade(1, "Storm Claw"))]);
    assert_eq!(first(&roster).weapons, roster.cards[1].units[0].weapons);

    let on_the_unit = squad().profile("Torch", "Range=8;S=4;AP=5;Type=Assault 1");
    assert_eq!(
        armed(on_the_unit.with(wardens(5)).with(bare("Torch").cost(5))),
        ["1x Torch: Warden"]
    );

    let roster = army([tank()
        .with(bare("Siege Cannon"))
        .with(bare("Dozer blade"))
        .with(bare("Smoke launchers"))]);
    assert_eq!(held(first(&roster)), ["1x Siege Cannon: Mule"]);
    assert_eq!(
        roster.questions()[0].text,
        "What is the profile of Siege Cannon? The list gives none."
    );
    assert_eq!(first(&roster).gear, ["Dozer blade", "Smoke launchers"]);

    let mut roster = army([tank().with(bare("Old Thunderer"))]);
    answer(&mut roster, "Is Old Thunderer a weapon?", "Yes");
    assert!(roster.questions()[0].text.contains("profile of Old Thunderer"));
}

#[test]
fn values_that_catalogues_leave_out_are_made_usable() {
    let weapon = |name, columns| {
        let choice = pick("upgrade", 1, name).profile("Arm", columns);
        first(&army([marshal().with(choice)])).weapons[0].clone()
    };
    let bomb =
        weapon("Arm", "Range=-;Strength=8;AP=1;Type=Armourbane, Unwieldy").kind().value().unwrap();
    assert!(bomb.class == WeaponClass::Melee && bomb.has_rule("Armourbane"));
    let linked = weapon("Twin-linked Arm", "Range=24;Strength=4;AP=5;Type=Heavy 1");
    assert_eq!(linked.kind, "Heavy 1, Twin-linked");
    assert_eq!(weapon("Arm", "Range=-;Strength=1;AP=3;Type=Melee").strength, "+1");
}

const GUN: &str = "Unit Type=Artillery;WS=-;BS=-;S=-;T=7;W=2;I=-;A=-;LD=-;Save=3+";

fn thrower(number: u16) -> Pick {
    pick("upgrade", number, "Thrower").profile("Thrower", "Range=48;S=6;AP=4;Type=Heavy 1")
}

#[test]
fn a_gun_is_fired_on_its_crews_skill_however_the_two_are_listed() {
    let both = || squad().line("Loader").profile("Ballista", GUN);
    let crew = || pick("model", 2, "Loader");
    let batteries = [
        both().with(pick("model", 2, "Ballista").with(thrower(2))),
        both().with(crew()).with(thrower(2)),
        squad()
            .with(crew().line("Loader"))
            .with(pick("model", 2, "Ballista").profile("Ballista", GUN).with(thrower(2))),
        squad().with(
            pick("model", 2, "Ballista").profile("Ballista", GUN).line("Loader").with(thrower(2)),
        ),
    ];
    for (shape, battery) in batteries.into_iter().enumerate() {
        let roster = army([battery]);
        let mut listed = models(first(&roster));
        listed.sort();
        assert_eq!(listed, ["2x Ballista", "2x Loader"], "shape {shape}");
        assert_eq!(held(first(&roster)), ["2x Thrower: Ballista"], "shape {shape}");
        assert!(first(&roster).models.iter().all(|it| it.stats.text(Stat::BS) == Some("4")));
    }

    let mut roster = army([both().with(pick("model", 2, "Ballista Team").with(thrower(2)))]);
    answer(&mut roster, "How many crew", "2");
    assert_eq!(models(first(&roster)), ["2x Ballista Team", "4x Loader"]);

    let armoured = pick("model", 1, "Ballista").profile("Ballista", "Front=10;Side=10;Rear=10");
    let roster = army([squad().with(crew().line("Loader")).with(armoured.with(thrower(1)))]);
    assert_eq!(roster.cards[0].units[1].models[0].stats.text(Stat::BS), Some("4"));
}

#[test]
fn a_web_page_gives_carriers_and_saves_as_the_saved_list_does() {
    let page = r#"<html><body><ul><li class="force"><h2>Primary (Wardens)</h2><ul>
      <li class="category"><h3>Troops</h3><ul><li class="rootselection"><h4>Wardens [110pts]</h4>
      <p>Selections: Rifles, Torch [5pts]</p><p class="profile-names">Weapon: Longarm, Torch</p>
      <ul><li><h4>Elder [45pts]</h4><p>Selections: Amulet [10pts], Great Maul [15pts]</p>
        <p class="profile-names">Unit: Elder, Wargear: Amulet, Weapon: Great Maul</p></li>
      <li><h4>4x Warden [60pts]</h4><p class="profile-names">Unit: Warden</p></li></ul>
      <table><tr><th>Unit</th><th>WS</th><th>T</th><th>Save</th></tr>
        <tr><td>Elder</td><td>5</td><td>4</td><td>3+</td></tr>
        <tr><td>Warden</td><td>4</td><td>4</td><td>3+</td></tr></table>
      <table><tr><th>Wargear</th><th>Description</th></tr>
        <tr><td>Amulet</td><td>Gives a 4+ invulnerable save.</td></tr></table>
      <table><tr><th>Weapon</th><th>Range</th><th>Strength</th><th>AP</th><th>Type</th></tr>
        <tr><td>Great Maul</td><td>-</td><td>x2</td><td>2</td><td>Melee</td></tr>
        <tr><td>Longarm</td><td>24"</td><td>4</td><td>5</td><td>Rapid Fire</td></tr>
        <tr><td>Torch</td><td>8"</td><td>4</td><td>5</td><td>Assault 1</td></tr></table>
      </li></ul></li></ul></li></ul></body></html>"#;
    let roster = roster(page);
    assert_eq!(
        held(first(&roster)),
        ["1x Longarm: Elder", "4x Longarm: Warden", "1x Torch: ", "1x Great Maul: Elder"]
    );
    let lines: Vec<_> = first(&roster).models.iter().map(|it| it.stats.to_string()).collect();
    assert_eq!(lines, ["WS5 T4 Sv3+ Inv4+", "WS4 T4 Sv3+"]);
    assert_eq!(roster.cards[0].points, Some(army::Points::whole(110)));
}

#[test]
fn a_weapon_that_is_named_or_headed_for_the_leader_is_his() {
    let heading = pick("upgrade", 1, "Elder's weapons").with(blade(1, "Claw").cost(15));
    assert_eq!(armed(ten().with(heading)), ["1x Claw: Elder"]);
    assert_eq!(armed(ten().with(blade(1, "Claw (Elder)").cost(15))), ["1x Claw (Elder): Elder"]);
}

#[test]
fn an_exchange_for_the_whole_squad_takes_the_place_of_its_models_own_guns() {
    let squad = squad()
        .with(wardens(9).with(gun(9, "Rifle")))
        .with(elder().with(gun(1, "Torch")))
        .with(option("Exchange all Rifles for Carbines", &["Carbine"]).cost(20));
    assert_eq!(armed(squad), ["1x Torch: Elder", "9x Carbine: Warden"]);
}

#[test]
fn a_number_in_brackets_after_a_weapons_own_name_counts_it() {
    assert_eq!(
        weapons(first(&army([tank().with(option("Cannon (2)", &["Cannon"]))]))),
        ["2x Cannon"]
    );
}
