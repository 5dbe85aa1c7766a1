//! Effects that have been planted are found, and none is found where there is none.

use bots::{Simulation, Tuning};
use lab::{
    armies::{Kind, generate},
    playtest::{Design, Fair, Playtest, Pricing, Sweep, Verdict},
};
use rules::{Bot, Edition, HouseRules, Module};
use serde_json::json;

use crate::playtests::{design, run, skirmish};

#[test]
fn every_generated_army_is_legal_spends_most_of_its_points_and_has_no_open_question() {
    for (edition, limit) in [("41kr", 600), ("6th", 1500), ("4th", 1500)] {
        for (kind, seed) in
            Kind::ALL.into_iter().flat_map(|kind| (0..8).map(move |seed| (kind, seed)))
        {
            let army = generate(kind, seed, edition.parse().unwrap()).unwrap();
            let cost = army.total(army::Force::Main).floor();
            assert!(cost > limit / 2 && army.questions().is_empty(), "{} costs {cost}", army.name);
            let players =
                ["Ann", "Bo"].map(|name| json!({ "name": name, "roster": army, "bot": "steady" }));
            let setup =
                json!({ "edition": edition, "screen": true, "points": limit, "players": players });
            let checked = serde_json::from_value::<game::Setup>(setup).unwrap().check().map(drop);
            assert!(checked.is_ok(), "{} in {edition}: {checked:?}", army.name);
        }
    }
}

#[test]
fn a_statue_never_moves_and_still_kills() {
    for (edition, army) in [(Edition::Kr, "fenwick"), (Edition::Sixth, "redoubt")] {
        let design = Design { edition, bots: [Bot::Statue, Bot::Bold], ..design([army; 2], 2) };
        let game = Playtest::new(design.clone()).unwrap().replay(1_000_000, false).unwrap();
        let name = format!("{} (A)'s", design.armies[0].name);
        let mut own =
            game.frames.iter().flat_map(|it| &it.lines).filter(|it| it.text.starts_with(&name));
        assert!(own.all(|it| !it.text.contains(" moves ") && !it.text.contains(" runs ")));
        assert!(run(design).figures.armies[0].units.iter().any(|it| it.models_killed > 0.0));
    }
}

#[test]
fn the_deep_bot_plays_its_own_game_and_the_same_one_for_a_seed() {
    let players = |bot| {
        [("Ann", bot), ("Bo", "steady")]
            .map(|(name, bot)| json!({ "name": name, "roster": skirmish(1).armies[0], "bot": bot }))
    };
    let games = |bot| {
        let setup = json!({ "edition": "41kr", "screen": true, "players": players(bot), "set": { "41kr.armies.needs_commander": false } });
        let simulation = Simulation::new(&serde_json::from_value(setup).unwrap()).unwrap();
        let simulation = simulation.tuned(Tuning { budget: 30_000, ..Tuning::PLAYTEST });
        Vec::from_iter((0..3).map(|seed| simulation.play_unless(seed, || false).unwrap().unwrap()))
    };
    let deep = games("deep");
    assert!(deep == games("deep") && deep != games("steady"));
}

#[test]
fn an_army_with_half_of_its_cards_does_worse_and_the_bold_bot_agrees() {
    let mut design = design(["fenwick"; 2], 40);
    let mut half = design.armies[0].clone();
    (half.name, half.cards) = ("Half".into(), half.cards[..2].to_vec());
    (design.versus, design.check) = (Some(half), vec![Bot::Bold]);
    let report = run(design);
    let change = report.change.as_ref().unwrap();
    assert_eq!((change.verdict, report.checks[0].holds), (Verdict::FavoursSecond, Some(true)));
    assert!(report.verdict(change).0.starts_with("Half does worse than"));
}

#[test]
fn two_rule_sets_are_compared_on_the_same_seeds() {
    let under = |rules| {
        run(Design { compare_rules: Some(rules), ..skirmish(10) }).change.unwrap().games_differing
    };
    assert_eq!(under(skirmish(10).rules), 0);
    assert!(under(skirmish(10).rules.with_settings(&["41kr.turns=1"]).unwrap()) > 5);
}

/// The armies are alike but for a rule that gives the first more or less Toughness, so 0 is fair.
#[test]
fn a_sweep_finds_the_value_that_is_fair_by_symmetry_and_drops_poor_ones() {
    let mut design = skirmish(240);
    let file = "[special_rules.hardy]\nname = 'Hardy'\neffects = [{ toughness = 1 }]";
    design.rules = HouseRules::from_preset_or_file(file).unwrap();
    let units = design.armies[0].cards.iter_mut().flat_map(|card| &mut card.units);
    units.for_each(|unit| {
        unit.rules.push(army::SpecialRule { name: "Hardy".into(), text: String::new() });
    });
    let values = "special_rules.hardy.effects=[{ toughness = -2 }], [{ toughness = 1 }, { toughness = -1 }], [{ toughness = 3 }]";
    let sweep = Sweep::read(values, Fair::Armies).unwrap();
    let fair = sweep.values[1].clone();
    let swept = run(Design { sweep: Some(sweep), ..design }).swept.unwrap();
    assert!(swept.fairest == fair && swept.is_confirmed(), "{swept:?}");
    assert!(swept.sweep.iter().any(|it| it.games < 240), "{swept:?}");
}

/// Each value of the setting changes the games, and a mirror match is even under them all.
#[test]
fn a_sweep_seldom_claims_a_difference_where_there_is_none() {
    let sweep = Sweep::read("41kr.turns=2,3,4", Fair::Armies).unwrap();
    let claims = (0..20).filter(|&seed| {
        run(Design { seed, sweep: Some(sweep.clone()), ..skirmish(12) })
            .swept
            .unwrap()
            .is_confirmed()
    });
    assert!(claims.count() <= 1);
}

/// If it were one time in twenty, more than 9 in 60 would come up about once in 1,000 tries.
#[test]
fn a_comparison_seldom_claims_a_difference_where_there_is_none() {
    let shifts = (0..60).map(|seed| {
        run(Design { seed, compare: vec!["41kr.turns=3".into()], ..skirmish(12) })
            .change
            .unwrap()
            .interval
    });
    assert!(shifts.filter(|[low, high]| *low > 0.0 || *high < 0.0).count() <= 9);
}

#[test]
fn a_squad_priced_against_itself_is_worth_its_cost() {
    let name = "Dyke Road Platoon".to_owned();
    let price = Some(Pricing { card: name.clone(), yardstick: name });
    // With two squads a side, so few games can tell more of one from less.
    let mut design = Design { price, rules: skirmish(1).rules, ..design(["fenwick"; 2], 80) };
    design.armies.iter_mut().for_each(|army| army.cards.truncate(2));
    let price = run(design).price.unwrap();
    let [low, high] = price.interval;
    assert!(low <= price.cost && price.cost <= high && high - low < 3.0 * price.cost, "{price:?}");
}

#[test]
fn a_card_that_is_not_there_or_a_yardstick_that_is_no_squad_is_refused() {
    let refusal = |card: &str, yardstick: &str| {
        let price = Some(Pricing { card: card.into(), yardstick: yardstick.into() });
        Playtest::new(Design { price, ..design(["fenwick"; 2], 1) }).err().unwrap().to_string()
    };
    assert!(refusal("Nobody", "Dyke Road Platoon").contains("no card called Nobody"));
    assert!(refusal("Dyke Road Platoon", "Aunt Agatha").contains("must be one squad"));
}

#[test]
fn a_useless_order_and_a_mission_that_is_never_achieved_get_warnings() {
    let file = "[41kr.orders.dawdle]\nname = 'Dawdle'\nwhen = 'before-firing'\neffects = [{ to_hit = -2 }]";
    let rules = HouseRules::from_preset_or_file(file).unwrap();
    let warnings = run(Design { rules, ..skirmish(40) }).warnings;
    assert!(warnings.iter().any(|it| it.starts_with("Dawdle was tried 0 times")), "{warnings:?}");
    assert!(run(skirmish(40)).warnings.iter().all(|it| !it.contains("was tried")));

    let statues =
        Design { bots: [Bot::Statue; 2], scenario: Some(Module::Engagement), ..skirmish(400) };
    assert!(
        run(statues)
            .warnings
            .iter()
            .any(|it| it.starts_with("Hardly ever") && it.contains("Sabotage"))
    );
}

#[test]
fn a_club_s_special_rule_gets_a_warning_unless_some_unit_makes_use_of_it() {
    let file = "[special_rules.tough]\nname = 'Tough'\neffects = [{ toughness = 2 }]";
    let mut design = Design {
        rules: HouseRules::from_preset_or_file(file).unwrap(),
        ..design(["fenwick"; 2], 40)
    };
    let is_warned = |design: &Design| {
        run(design.clone()).warnings.iter().any(|it| it.starts_with("Tough made a difference in 0"))
    };
    assert!(is_warned(&design));
    let mut army = json!(design.armies[0]);
    for card in army["cards"].as_array_mut().unwrap() {
        let rules = &mut card["units"][0]["rules"];
        *rules = rules.as_array().into_iter().flatten().cloned().chain([json!("Tough")]).collect();
    }
    design.armies[0] = import::read(army.to_string().as_bytes(), Some("army.json")).unwrap().roster;
    assert!(!is_warned(&design));
}

#[test]
fn it_runs_until_the_interval_is_as_narrow_as_was_asked() {
    let report = run(Design { within: Some(0.06), ..skirmish(5000) });
    let [low, high] = report.figures.armies[0].share.interval;
    assert!(
        report.figures.games <= 400 && high - low <= 0.12 && !report.setting().contains("stopped")
    );
}

#[test]
fn an_army_that_stands_still_fights_and_dies_in_its_own_half_of_the_map() {
    let ground =
        run(Design { bots: [Bot::Statue, Bot::Bold], ..design(["fenwick"; 2], 8) }).figures.ground;
    for squares in [&ground.fought[0], &ground.died[0]] {
        let (upper, lower) = squares.split_at(squares.len() / 2);
        assert!(upper.iter().sum::<u64>() * 10 < lower.iter().sum(), "{squares:?}");
    }
}
