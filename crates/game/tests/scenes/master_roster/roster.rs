//! Which lists are legal, and what is on their cards.

use army::{Points, Roster};
use proptest::prelude::*;
use rules::{Edition, HouseRules, master_roster};
use serde_json::{Value, json};

use super::{game, seen_by_bo, spying};
use crate::{
    lists::{card, list, list_of, patrol},
    scene::{ANN, BO, says},
};

fn report(list: Value, edition: Edition, points: u32) -> rules::Report {
    let roster: Roster = serde_json::from_value(list).unwrap();
    master_roster::check(&roster, edition, Points::whole(points), &HouseRules::default())
}

/// MR-1
#[test]
fn the_main_force_keeps_to_each_slot_of_the_chart() {
    let chart = [("hq", 1, 2), ("troops", 2, 6), ("elites", 0, 3), ("fast", 0, 3), ("heavy", 0, 3)];
    for (slot, least, most) in chart {
        for count in 0..=most + 1 {
            let cards = chart.iter().flat_map(|&(other, fewest, _)| {
                vec![
                    card(&format!("Squad: {other} 10"));
                    if other == slot { count } else { fewest }
                ]
            });
            let legal = report(list_of(cards), Edition::Fourth, 1500).problems.is_empty();
            assert_eq!(legal, (least..=most).contains(&count), "{count} of {slot}");
        }
    }
}

/// MR-1
#[test]
fn an_illegal_list_is_refused_with_every_reason() {
    game(patrol(&["Gun: heavy 1200"])).start().until("mission");
    let refusal = game(list(&["Rifles: troops 1401", "Wall: fortification 100"])).refusal();
    says(&refusal, "Ann's list: The Main Force costs 1501; the limit is 1500.");
    says(&refusal, "0 HQ; it needs at least 1");
    says(&refusal, "1 Troops; it needs at least 2");
    says(&refusal, "1 Fortification; the chart has no such slot");
}

/// MR-2
#[test]
fn at_1501_points_auxiliaries_may_cost_750_and_not_751_however_little_the_rest_costs() {
    let with = |cost| game(patrol(&[&format!("Gun: heavy {cost} aux")])).with("points", 1501);
    with(750).start().until("mission");
    says(&with(751).refusal(), "Auxiliaries cost 751; the limit is 750.");
}

/// MR-2
#[test]
fn the_auxiliary_force_ignores_the_chart_but_holds_no_hq() {
    assert_eq!(report(patrol(&["Gun: heavy 50 aux"; 5]), Edition::Fourth, 1500).problems, []);
    says(&game(patrol(&["Seer: hq 50 aux"])).refusal(), "Seer is an HQ");
}

/// MR-2
#[test]
fn a_card_that_could_never_come_in_is_allowed_with_a_warning() {
    let army = list(&["Lord: hq 400", "A: troops 50", "B: troops 50", "Gun: heavy 101 aux"]);
    let found = report(army.clone(), Edition::Fourth, 600);
    assert_eq!(found.problems, []);
    says(&found.warnings[0].message, "No legal swap could ever bring in Gun");
    assert_eq!(report(army, Edition::Fourth, 601).warnings, []);
}

/// MR-2
#[test]
fn in_6th_edition_an_unrated_list_is_warned_of_a_card_that_needs_three_swaps() {
    let main = ["Lord: hq 400", "A: troops 100", "B: troops 100"];
    let spares = ["Gun: heavy 190 aux", "C: troops 5 aux", "D: troops 5 aux"];
    let mut army = list(&[main, spares].concat());
    army["strategy_rating"] = json!(null);
    assert_eq!(report(army.clone(), Edition::Fourth, 600).warnings, []);
    says(&report(army, Edition::Sixth, 600).warnings[0].message, "Gun");
}

/// MR-3
#[test]
fn a_squad_its_transport_and_a_rider_are_one_card() {
    let mut guard = card("Guard: heavy 150 x5 in:Wagon");
    guard["riders"] = json!([{ "name": "Banner", "points": 10 }]);
    let mut army = patrol(&[]);
    army["cards"].as_array_mut().unwrap().push(guard);
    let mut scene = spying(&game(army));
    assert_eq!(scene.cards(BO, ANN).len(), 4);
    scene.roll(BO, "intelligence", &[1]);
    let front = scene.cards(BO, ANN).remove(0).front.unwrap();
    assert_eq!(front.units.iter().map(|unit| &unit.name).collect::<Vec<_>>(), ["Guard", "Wagon"]);
    assert_eq!(front.riders[0].name, "Banner");
}

/// MR-3
#[test]
fn a_card_with_no_slot_is_refused() {
    says(&game(patrol(&["Stray: unknown 10"])).refusal(), "Stray has no slot");
}

/// MR-4
#[test]
fn a_back_shows_the_slot_and_the_scouts_ability_and_nothing_else() {
    let scene = spying(&game(patrol(&["Scout Squad: elites 70", "Bikes: fast 70 scouts"])));
    let back = |id, category, scouts| {
        json!({
            "id": id, "category": category, "scouts": scouts, "force": "main",
            "face": "back", "status": null, "glimpsed": false, "front": null,
        })
    };
    assert_eq!(json!(scene.cards(BO, ANN)[2]), back("a3", "elites", false));
    assert_eq!(json!(scene.cards(BO, ANN)[4]), back("a5", "fast_attack", true));
    assert_eq!(seen_by_bo(&scene), [""; 0]);
}

/// A card of a random list: whether it is allied, its slot's place in `SLOTS`, and its cost.
type Entry = (bool, usize, u32);

const SLOTS: [&str; 5] = ["hq", "troops", "elites", "fast", "heavy"];

/// The charts of MR-1 and 6th edition, below 2000 points.
fn is_legal(force: &[Entry], points: u32) -> bool {
    let keeps = |allied, chart: [(usize, usize); 5]| {
        chart.into_iter().enumerate().all(|(slot, (least, most))| {
            (least..=most).contains(&force.iter().filter(|e| (e.0, e.1) == (allied, slot)).count())
        })
    };
    force.iter().map(|entry| entry.2).sum::<u32>() <= points
        && keeps(false, [(1, 2), (2, 6), (0, 3), (0, 3), (0, 3)])
        && (force.iter().all(|e| !e.0) || keeps(true, [(1, 1), (1, 2), (0, 1), (0, 1), (0, 1)]))
}

#[derive(Clone, Debug)]
struct Army {
    main: Vec<Entry>,
    auxiliaries: Vec<Entry>,
    rating: Option<usize>,
    points: u32,
}

/// Legal 6th-edition lists with no points to spare. The HQ is dear, so that some swaps are not.
fn armies() -> impl Strategy<Value = Army> {
    let auxiliary = (prop::bool::weighted(0.25), 1..5_usize, 1..200_u32);
    let costs = prop::array::uniform7(1..90_u32);
    let rating = prop::option::of(1..5_usize);
    (costs, 3..=7_usize, prop::collection::vec(auxiliary, 1..4), rating).prop_map(
        |(costs, size, auxiliaries, rating)| {
            let slots =
                [(false, 0), (false, 1), (false, 1), (false, 4), (false, 1), (true, 0), (true, 1)];
            let mut main: Vec<_> =
                slots.into_iter().zip(costs).map(|((a, s), c)| (a, s, c)).collect();
            main.truncate(if size == 6 { 5 } else { size });
            main[0].2 += 1200;
            Army { points: main.iter().map(|entry| entry.2).sum(), main, auxiliaries, rating }
        },
    )
}

impl Army {
    /// Each card is named for its place among all the entries.
    fn list(&self) -> Value {
        let mut list =
            list_of(self.entries().iter().enumerate().map(|(n, (allied, slot, cost))| {
                let allied = if *allied { "allied" } else { "" };
                let force = if n < self.main.len() { "" } else { "aux" };
                card(&format!("Card {n}: {} {cost} {allied} {force}", SLOTS[*slot]))
            }));
        list["strategy_rating"] = json!(self.rating);
        list
    }

    fn entries(&self) -> Vec<Entry> {
        [self.main.clone(), self.auxiliaries.clone()].concat()
    }

    /// Whether the entries that have a bit set make a force that MR-16 allows.
    fn allows(&self, picked: u32) -> bool {
        let force = self.entries().into_iter().enumerate().filter(|(n, _)| picked >> n & 1 == 1);
        let brought_in = (picked >> self.main.len()).count_ones() as usize;
        brought_in <= self.rating.unwrap_or(2).min(3)
            && is_legal(&force.map(|(_, entry)| entry).collect::<Vec<_>>(), self.points)
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    /// MR-2
    #[test]
    fn the_warning_agrees_with_trying_every_swap(army in armies()) {
        let cards = army.entries().len();
        let ever_in = (0..1 << cards).filter(|picked| army.allows(*picked)).fold(0, |a, b| a | b);
        let stranded = (army.main.len()..cards).filter(|n| ever_in >> n & 1 == 0);
        let expected: Vec<_> =
            stranded.map(|n| format!("No legal swap could ever bring in Card {n}.")).collect();
        let found = report(army.list(), Edition::Sixth, army.points);
        prop_assert_eq!(found.problems, []);
        prop_assert_eq!(found.warnings.into_iter().map(|w| w.message).collect::<Vec<_>>(), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(25))]

    /// MR-16
    #[test]
    fn a_legal_swap_is_suggested_for_each_card_that_can_come_in_alone(army in armies()) {
        let plan = game(army.list()).with("edition", "6th").with("points", army.points);
        let mut scene = plan.start();
        scene.until("roll-off").won_by(BO).until("substitute");
        let engine::Shape::Many { presets, .. } = scene.request(ANN, "substitute").shape else {
            panic!("a swap is a pick of many");
        };
        let (cards, main) = (army.entries().len(), army.main.len());
        let whole: u32 = (1 << main) - 1;
        let mut suggested = 0;
        for preset in presets {
            let moved = |n: &usize| preset.options.contains(&scene.id(ANN, &format!("Card {n}")));
            let picked = (0..cards).filter(moved).fold(whole, |picked, n| picked ^ 1 << n);
            prop_assert!(army.allows(picked), "{}", preset.label);
            scene.clone().say(ANN, "substitute", preset.options);
            suggested |= picked >> main;
        }
        let simple = |p: &u32| (p >> main).count_ones() == 1 && (!p & whole).count_ones() <= 3;
        let possible = (0..1 << cards).filter(simple).filter(|picked| army.allows(*picked));
        prop_assert_eq!(suggested, possible.fold(0, |all, picked| all | picked >> main));
    }
}
