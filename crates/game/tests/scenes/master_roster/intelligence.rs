//! From laying the cards to turning some over.

use std::collections::BTreeSet;

use army::Category;
use dice::Distribution;
use proptest::prelude::*;
use rules::{
    HouseRules,
    master_roster::{Piles, intelligence_roll},
};
use serde_json::json;

use super::{game, seen_by_bo, spying};
use crate::{
    lists::{card, list_of, patrol},
    scene::{ANN, BO, Scene, says},
};

/// MR-14's ranking, and then two slots that it leaves out.
const RANKED: [&str; 7] = ["heavy", "troops", "elites", "hq", "fast", "fortification", "relic"];

/// Every way that Bo can spend a roll on so many cards of each rank, by playing each out.
fn ways_played(cards: [usize; 5], roll: u8) -> BTreeSet<Vec<usize>> {
    fn explore(scene: &Scene, ways: &mut BTreeSet<Vec<usize>>) {
        let backs = scene.cards(BO, ANN);
        let pile = |slot| backs.iter().filter(move |card| card.category == Category::named(slot));
        if !scene.offers(BO, "flip") {
            let turned = |slot: &&'static str| pile(slot).filter(|c| c.front.is_some()).count();
            ways.insert(RANKED[..5].iter().map(turned).collect());
            return;
        }
        let options = scene.options(BO, "flip");
        for first in RANKED.iter().filter_map(|slot| pile(slot).find(|c| options.contains(&c.id))) {
            explore(scene.clone().say(BO, "flip", first.id.clone()), ways);
        }
    }
    let squads = |(slot, count)| vec![card(&format!("Squad: {slot} 10")); count];
    let army = list_of(RANKED.into_iter().zip(cards).flat_map(squads));
    let plan = game(army).set("fourth.chart.troops", json!([1, 6]));
    let mut ways = BTreeSet::new();
    explore(spying(&plan).roll(BO, "intelligence", &[roll]), &mut ways);
    ways
}

/// MR-10
#[test]
fn the_steps_before_a_battle_come_in_order() {
    let (mut scene, mut keys) = (game(patrol(&[])).with("app_rolls", true).start(), Vec::new());
    scene.say(ANN, "mission", "recon").play_while(|scene| {
        keys.push((scene.prompts()[0].1.clone(), !scene.cards(BO, ANN).is_empty()));
        scene.asked("deploy").is_empty()
    });
    keys.retain(|(key, _)| key != "flip");
    let expected = ["level", "terrain", "substitute", "substitute", "zone", "deploy"];
    let cards_down = [false, false, true, true, true, true];
    assert_eq!(keys, expected.map(String::from).into_iter().zip(cards_down).collect::<Vec<_>>());
    let log = scene.log(None);
    assert!(log.rfind("turns over").unwrap() < log.find("keeps the Main Force").unwrap());
}

/// MR-11
#[test]
fn cards_are_laid_by_their_backs_and_like_backs_in_any_order() {
    let army = patrol(&["Bikes: fast 50", "Gun: heavy 50", "Spare: elites 50 aux"]);
    let mut places = BTreeSet::new();
    for seed in 0..12 {
        let scene = spying(&game(army.clone()).seed(seed));
        let backs: Vec<_> = scene.cards(BO, ANN).iter().map(|c| c.category.to_string()).collect();
        assert_eq!(backs, ["Heavy Support", "Troops", "Troops", "HQ", "Fast Attack"]);
        places.insert(scene.id(ANN, "Rifles"));
    }
    assert_eq!(Vec::from_iter(places), ["a2", "a3"]);
}

/// MR-12
#[test]
fn the_loser_of_the_strategy_roll_spies_and_substitutes_first() {
    let mut scene = game(patrol(&[])).player(BO, "strategy_rating", 1).start();
    scene.until("roll-off").say(ANN, "roll-off", "dice");
    scene.roll(ANN, "strategy", &[2, 5, 1]).roll(BO, "strategy", &[5]);
    scene.roll(ANN, "strategy", &[3, 3, 3]).roll(BO, "strategy", &[4]);
    assert_eq!(scene.asked("intelligence"), [ANN]);
    scene.roll(ANN, "intelligence", &[6]).roll(BO, "intelligence", &[6]);
    assert_eq!(scene.asked("substitute"), [ANN]);
    assert_eq!(scene.accept(ANN, "substitute").asked("substitute"), [BO]);
}

/// MR-12
#[test]
fn a_player_whose_list_states_no_rating_is_asked_except_in_6th_edition() {
    let mut unrated = patrol(&[]);
    unrated["strategy_rating"] = json!(null);
    let mut scene = game(unrated.clone()).start();
    assert_eq!(scene.until("rating").asked("rating"), [ANN]);
    assert_eq!(scene.say(ANN, "rating", "1").view(BO).players[0].strategy_rating, Some(1));

    let mut scene = game(unrated).with("edition", "6th").start();
    scene.say(ANN, "terrain", "done");
    assert_eq!(scene.view(BO).players[0].strategy_rating, Some(2));
}

/// MR-13
#[test]
fn each_scouts_card_in_the_own_main_force_adds_a_die_and_the_best_counts() {
    let bos = patrol(&["A: fast 50 scouts", "B: fast 50 scouts", "C: fast 50 scouts aux"]);
    let mut scene = spying(&game(patrol(&["Gun: heavy 50 scouts"])).player(BO, "roster", bos));
    says(&scene.refusal(BO, "intelligence", json!({ "faces": [1] })), "takes 3 dice");
    scene.roll(BO, "intelligence", &[1, 2, 1]);
    assert_eq!(seen_by_bo(&scene), ["Gun"], "the first is seen before the second is picked");
    let pikes = scene.id(ANN, "Pikes");
    scene.say(BO, "flip", pikes);
    assert_eq!(seen_by_bo(&scene), ["Gun", "Pikes"]);
    assert_eq!(scene.asked("intelligence"), [ANN]);
}

/// MR-13
#[test]
fn a_roll_for_more_cards_than_there_are_turns_them_all() {
    let mut scene = spying(&game(patrol(&["Spare: elites 50 aux"])));
    assert_eq!(seen_by_bo(scene.roll(BO, "intelligence", &[6])), ["Captain", "Pikes", "Rifles"]);
}

/// MR-13
#[test]
fn the_mean_roll_grows_with_each_scouts_card() {
    for (scouts, expected) in [3.50, 4.47, 4.96, 5.24].into_iter().enumerate() {
        let rolls = Distribution::of(|dice| intelligence_roll(dice, ANN, scouts));
        let mean: f64 = (1..=6).map(|least| rolls.chance(|&roll| roll >= least)).sum();
        assert!((mean - expected).abs() < 0.005, "{mean} with {scouts}");
    }
}

/// MR-14
#[test]
fn a_roll_of_five_on_the_authors_force_can_be_spent_in_five_ways() {
    let ways =
        [[1, 1, 1, 1, 1], [1, 2, 1, 1, 0], [1, 2, 2, 0, 0], [1, 3, 1, 0, 0], [1, 4, 0, 0, 0]];
    assert_eq!(ways_played([1, 4, 2, 1, 1], 5), ways.map(Vec::from).into());
    let counts = [1, 2, 3, 4, 5, 6].map(|roll| ways_played([1, 4, 2, 1, 1], roll).len());
    assert_eq!(counts, [1, 1, 2, 3, 5, 5]);
}

/// MR-14
#[test]
fn a_card_waits_for_every_higher_category_and_not_just_the_next() {
    let ways = ways_played([3, 1, 3, 1, 1], 4);
    assert!(!ways.contains(&vec![1, 1, 2, 0, 0]));
    assert!(ways.contains(&vec![3, 1, 0, 0, 0]));
}

proptest! {
    /// MR-14
    #[test]
    fn the_ways_to_turn_cards_agree_with_trying_every_count(
        cards in prop::array::uniform7(0..=3_usize),
        roll in 1..=6_u8,
    ) {
        let wanted = cards.iter().sum::<usize>().min(roll.into());
        let every_count = cards.iter().fold(vec![Vec::new()], |counts, &most| {
            let grow = |count: Vec<usize>| (0..=most).map(move |n| [&count[..], &[n]].concat());
            counts.into_iter().flat_map(grow).filter(|c| c.iter().sum::<usize>() <= wanted).collect()
        });
        let legal = |turned: &Vec<usize>| {
            let waits = |low: usize, high: usize| turned[high] < turned[low].min(cards[high]);
            turned.iter().sum::<usize>() == wanted
                && (0..7).all(|low| (0..low.min(5)).all(|high| !waits(low, high)))
        };
        let expected: BTreeSet<_> = every_count.into_iter().filter(legal).collect();

        let slots = RANKED.map(Category::named);
        let backs = slots.iter().zip(cards).flat_map(|(slot, count)| vec![(slot, false); count]);
        let ways = Piles::new(backs, &HouseRules::default()).after(roll);
        let turned = |way: &Piles| -> Vec<usize> {
            let of = |slot: &Category| way.0.iter().find(|pile| pile.category == *slot).map_or(0, |p| p.turned);
            slots.iter().map(of).collect()
        };
        prop_assert_eq!(ways.iter().map(turned).collect::<BTreeSet<_>>(), expected);
    }
}

/// MR-15
#[test]
fn both_see_a_minute_for_intelligence_and_three_for_substitution_and_lose_nothing_by_them() {
    let deadlines = |scene: &Scene| [ANN, BO].map(|seat| scene.view(seat).waiting[0].deadline);
    let mut scene = spying(&game(patrol(&["Bows: troops 50"])));
    scene.now = 1000;
    assert_eq!(deadlines(scene.roll(BO, "intelligence", &[2])), [Some(1060); 2]);
    scene.now = 2000;
    assert_eq!(deadlines(scene.accept(BO, "flip")), [Some(1060); 2]);
    assert_eq!(seen_by_bo(scene.accept(BO, "flip")).len(), 2);
    assert_eq!(deadlines(scene.roll(ANN, "intelligence", &[6])), [Some(2180); 2]);
}
