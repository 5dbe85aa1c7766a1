//! What a list builder's wargear does to stat lines, and the lines that a list leaves out.

use army::{Model, Roster, Stat};
use serde_json::json;

use crate::picks::{Pick, answer, army, elder, gun, marshal, pick, squad, tank, wardens};

fn item(number: u16, name: &str, wording: &str) -> Pick {
    let columns = json!([{ "name": "Description", "$text": wording }]);
    pick("upgrade", number, name)
        .add("profiles", json!({ "name": name, "characteristics": columns }))
}

fn amulet(number: u16, name: &str) -> Pick {
    item(number, name, "Gives a 4+ invulnerable save.")
}

fn first(roster: &Roster) -> &[Model] {
    &roster.cards[0].units[0].models
}

/// Each kind of model as "1x Elder 3/4", with its armour and invulnerable saves.
fn saves(roster: &Roster) -> Vec<String> {
    let roll = |model: &Model, stat| {
        model.stats.number(stat).value().map_or("-".into(), |it| it.to_string())
    };
    let line = |it: &Model| {
        format!("{}x {} {}/{}", it.count, it.name, roll(it, Stat::Sv), roll(it, Stat::Inv))
    };
    first(roster).iter().map(line).collect()
}

#[test]
fn a_save_is_read_from_the_wording_only_where_it_always_holds() {
    for (wording, expected) in [
        ("Gives a 4+ invulnerable save.", "3/4"),
        ("Confers 5++", "3/5"),
        ("The wearer has an Invulnerable Save of 3+.", "3/3"),
        ("A 2+ Armour Save and a 5+ Invulnerable Save. No running.", "2/5"),
        ("Armour save 2+, invulnerable save 4+", "2/4"),
        ("Affords a +2 armour save.", "2/-"),
        ("Improves the wearer's armour save to 2+.", "2/-"),
        ("Save: 2+/5++", "2/5"),
        ("Provides a 4+ save.", "3/-"),
        ("A 4+ invulnerable save against all attacks.", "3/4"),
        ("A 6+ invulnerable save, increasing to 5+ in close combat.", "3/6"),
        (
            "A 5+ invulnerable save from shooting, and a 6+ invulnerable save in close combat.",
            "3/6",
        ),
        ("A 2+ armour save and a 4+ invulnerable save against flames.", "2/-"),
        ("In close combat, the bearer has a 4+ invulnerable save.", "3/-"),
        ("A 4+ invulnerable save, but only in the Assault phase.", "3/-"),
        ("Once a game, gain a 2+ invulnerable save.", "3/-"),
        ("Friendly units within 6\" have a 5+ invulnerable save.", "3/-"),
        ("Gives a 2+ cover save.", "3/-"),
        ("Gives a cover save of 2+.", "3/-"),
        ("Wounds on a 2+, and no invulnerable save may be taken.", "3/-"),
        ("Re-roll armour saves of 1.", "3/-"),
    ] {
        let roster = army([marshal().with(item(1, "Charm", wording))]);
        assert_eq!(saves(&roster), [format!("1x Marshal {expected}")], "{wording}");
    }
}

#[test]
fn the_wording_may_be_a_rule_a_column_or_somewhere_else_in_the_list() {
    let charm = || pick("upgrade", 1, "Charm");
    let rule = json!({ "name": "Charm", "description": "The bearer has a 4+ invulnerable save." });
    for heroes in [
        vec![marshal().with(charm().add("rules", rule.clone()))],
        vec![marshal().add("rules", rule)],
        vec![marshal().with(charm().profile("Charm", "Invulnerable Save=4+"))],
        vec![marshal().with(charm()), marshal().with(amulet(1, "Charm"))],
    ] {
        assert_eq!(saves(&army(heroes)), ["1x Marshal 3/4"]);
    }
}

#[test]
fn the_best_save_stands_and_wargear_may_improve_it() {
    let hero = |save: &str| {
        pick("unit", 1, "Hero").slot("HQ").profile("Hero", &format!("WS=4;T=4;Save={save}"))
    };
    let plate = || item(1, "Plate", "A 2+ armour save and a 5+ invulnerable save.");
    assert_eq!(saves(&army([hero("3+/4++").with(plate())])), ["1x Hero 2/4"]);
    let pet = || {
        item(
            1,
            "Pet",
            "Adds +1 to an invulnerable save (to a maximum of 3+), or gives a 6+ invulnerable save.",
        )
    };
    assert_eq!(saves(&army([hero("3+").with(pet())])), ["1x Hero 3/6"]);
    assert_eq!(saves(&army([hero("3+").with(pet()).with(plate())])), ["1x Hero 2/4"]);
    assert_eq!(saves(&army([tank().with(plate())])), ["1x Mule -/5"]);
}

#[test]
fn a_save_goes_to_the_model_that_has_the_wargear_and_to_nobody_else() {
    let roster = army([squad().with(elder().with(amulet(1, "Amulet"))).with(wardens(4))]);
    assert_eq!(saves(&roster), ["1x Elder 3/4", "4x Warden 3/-"]);

    let bearer = wardens(1).with(amulet(1, "Shield")).with(gun(1, "Torch"));
    let roster = army([squad().with(bearer).with(wardens(4))]);
    assert_eq!(saves(&roster), ["1x Warden (Shield) 3/4", "4x Warden 3/-"]);
    assert_eq!(roster.cards[0].units[0].weapons[0].carried_by, "Warden (Shield)");

    let roster = army([squad().with(wardens(5).with(gun(5, "Rifle")).with(amulet(2, "Shield")))]);
    assert_eq!(saves(&roster), ["3x Warden 3/-", "2x Warden (Shield) 3/4"]);
    assert_eq!(
        roster.cards[0].units[0].weapons.iter().map(|it| it.count).collect::<Vec<_>>(),
        [3, 2]
    );

    let retinue = pick("unit", 1, "Retinue").with(wardens(2));
    let roster = army([marshal().with(amulet(1, "Amulet")).with(retinue)]);
    assert_eq!(roster.cards[0].units[1].models[0].stats.text(Stat::Inv), None);
}

#[test]
fn wargear_on_the_squad_is_everyones_unless_one_was_bought() {
    let five = || squad().with(elder()).with(wardens(4));
    for issue in [amulet(1, "Shields"), amulet(5, "Shield"), amulet(1, "Ward Armour").cost(25)] {
        assert_eq!(saves(&army([five().with(issue)])), ["1x Elder 3/4", "4x Warden 3/4"]);
    }
    let mut roster = army([five().with(amulet(1, "Amulet").cost(15))]);
    assert_eq!(saves(&roster), ["1x Elder 3/-", "3x Warden 3/-", "1x Warden (Amulet) 3/4"]);
    answer(&mut roster, "has Amulet", "Elder");
    assert_eq!(saves(&roster), ["1x Elder 3/4", "3x Warden 3/-", "1x Warden (Amulet) 3/-"]);
}

#[test]
fn a_save_that_holds_only_at_times_or_that_another_line_hints_at_is_offered() {
    let mut roster =
        army([marshal().with(item(1, "Buckler", "A 5+ invulnerable save in close combat."))]);
    answer(&mut roster, "Buckler", "5+");
    assert_eq!(saves(&roster), ["1x Marshal 3/5"]);

    let mail = || pick("upgrade", 1, "Mail");
    let other = pick("unit", 1, "Reeve").slot("HQ").profile("Reeve (Mail)", "WS=4;T=4;Save=2+");
    let mut roster = army([marshal().with(mail()), other.with(mail())]);
    assert_eq!(saves(&roster), ["1x Marshal 3/-"]);
    answer(&mut roster, "save of Marshal", "2+");
    assert_eq!(saves(&roster), ["1x Marshal 2/-"]);
}

#[test]
fn unit_types_and_independence_reach_only_the_models_that_have_them() {
    let kinds =
        |pick: Pick| -> Vec<_> { first(&army([pick])).iter().map(|it| it.kind.clone()).collect() };
    let with = |gear| squad().with(elder().with(gear)).with(wardens(4));
    assert_eq!(kinds(with(pick("upgrade", 1, "Jump Pack"))), ["Jump Infantry (Character)", ""]);
    assert_eq!(kinds(with(pick("upgrade", 1, "War Bike"))), ["Bike (Character)", ""]);
    let steed = item(1, "Steed", "The rider changes his unit type to Cavalry.");
    assert_eq!(kinds(with(steed)), ["Cavalry (Character)", ""]);

    let tagged = wardens(4).add("categories", json!({ "name": "Jetbikes" }));
    assert_eq!(kinds(squad().with(tagged)), ["Jetbike"]);
    assert!(first(&army([marshal().rule("Independent Character")]))[0].is_character());
    let led = squad().with(elder().rule("Independent Character")).with(wardens(4));
    assert_eq!(kinds(led), ["Infantry (Independent Character)", ""]);
}

fn with_breachers() -> Roster {
    let breachers = squad().with(elder()).with(pick("model", 9, "Breacher Wardens"));
    let hounds =
        pick("model", 5, "Hound").profile("Hound", "WS=3;BS=0;S=3;T=3;W=1;I=5;A=2;LD=5;Save=-");
    army([
        breachers.with(amulet(1, "Shields")),
        marshal(),
        squad().with(hounds),
        squad().with(wardens(5)),
    ])
}

#[test]
fn a_model_without_a_stat_line_gets_the_nearest_as_a_guess_and_then_its_own_wargear() {
    let roster = with_breachers();
    let guessed = &first(&roster)[1];
    assert_eq!(guessed.stats.to_string(), "WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+ Inv4+");
    assert_eq!((guessed.guessed_from.as_str(), guessed.is_character()), ("Warden", false));
    assert!(roster.questions()[0].text.contains("a guess, copied from Warden"));
    assert_eq!(crate::common::imported(import::to_toml(&roster)).roster.cards, roster.cards);

    let alone = army([squad().with(elder()).with(pick("model", 9, "Breacher"))]);
    assert_eq!(
        (first(&alone)[1].guessed_from.as_str(), first(&alone)[1].kind.as_str()),
        ("Elder", "Infantry")
    );
}

#[test]
fn a_guessed_line_loses_its_mark_when_it_is_confirmed_or_changed() {
    for (choice, attacks) in [("Warden", "1"), ("Hound", "2")] {
        let mut roster = with_breachers();
        answer(&mut roster, "Whose stat line", choice);
        assert_eq!(first(&roster)[1].stats.text(Stat::A), Some(attacks));
        assert_eq!(first(&roster)[1].stats.text(Stat::Inv), Some("4+"));
        assert_eq!(roster.questions(), []);
    }
    let mut roster = with_breachers();
    let mut card = roster.cards[0].clone();
    card.units[0].models[1].guessed_from.clear();
    roster.correct_card(0, card);
    assert_eq!(roster.guesses, []);
}
