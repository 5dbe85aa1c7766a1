//! What the bots make of a change to the rules.

use rules::{Fact, Step, kr};
use serde_json::json;

use super::sample;
use crate::{
    Summary,
    simulation::{Onlooker, Unattended, tests::Simulation},
    state::State,
};

#[derive(Default)]
struct Ducks(usize);

impl Onlooker for Ducks {
    fn fact(&mut self, _: &State, _: &Step, fact: &Fact) {
        self.0 += usize::from(
            matches!(fact, Fact::Kr(kr::Fact::Ordered(_, Some(id))) if &**id == "duck-and-cover"),
        );
    }

    fn step(&mut self, _: &State, _: &mut Unattended, _: bool) {}
}

/// How often Duck & Cover is ordered in a few games, with its modifier and Take Cover!'s.
fn ducks(own: i8, take_cover: i8) -> usize {
    let player = |name, army| json!({ "name": name, "roster": sample(army), "bot": "steady" });
    let setup = json!({
        "edition": "41kr",
        "screen": true,
        "players": [player("Ann", "fenwick"), player("Bo", "harrowgate")],
        "set": { "41kr.modifiers.duck_and_cover": own, "41kr.modifiers.take_cover": take_cover },
    });
    let simulation = Simulation::new(&serde_json::from_value(setup).unwrap()).unwrap();
    let mut ducks = Ducks::default();
    for seed in 0..4 {
        simulation.run(seed, Unattended::new(seed), &mut ducks).unwrap();
    }
    ducks.0
}

/// KR-26
#[test]
fn duck_and_cover_is_priced_by_its_own_modifier() {
    assert_eq!(ducks(0, -4), 0);
    assert!(ducks(-4, 0) > 0);
}

/// How some battles between two steady bots go under a rules file. Few of them have a charge.
fn under(rules: &str) -> Vec<Summary> {
    let player = |name, army| json!({ "name": name, "roster": sample(army), "bot": "steady" });
    let players = [player("Ann", "fenwick"), player("Bo", "harrowgate")];
    let setup = json!({ "edition": "41kr", "screen": true, "players": players, "rules": rules });
    let simulation = Simulation::new(&serde_json::from_value(setup).unwrap()).unwrap();
    (0..24).map(|seed| simulation.play_unless(seed, || false).unwrap().unwrap()).collect()
}

fn tries(games: &[Summary], id: &str) -> u16 {
    let armies = games.iter().flat_map(|game| &game.armies);
    armies.filter_map(|army| army.drills.get(&id.parse().unwrap())).map(|[tried, ..]| tried).sum()
}

/// KR-35
#[test]
fn a_copy_of_an_order_under_another_id_plays_just_as_the_original() {
    let original = under("");
    let mut copied = under(
        "[41kr]\nbanned = ['volley-fire']\n[41kr.orders.fusillade]\nname = 'Fusillade'\n\
         when = 'before-moving'\nneeds = ['stationary', 'able-to-fire']\n\
         effects = [{ forbid = 'move' }, { shots = 'x2' }, { to_hit = -1 }]\n\
         next_turn = [{ forbid = 'shoot' }]",
    );
    assert!(tries(&copied, "fusillade") > 0);
    for army in copied.iter_mut().flat_map(|game| &mut game.armies) {
        let uses = army.drills.remove(&"fusillade".parse().unwrap());
        army.drills.extend(uses.map(|uses| ("volley-fire".parse().unwrap(), uses)));
    }
    assert_eq!(copied, original);
}

#[test]
fn a_bot_takes_a_new_drill_that_is_plainly_good_and_never_one_that_is_plainly_bad() {
    let cases = [
        ("orders", "before-firing", "{ to_hit = 2 }", "{ to_hit = -2 }"),
        ("orders", "before-moving", "{ to_hit = 3 }", "{ bs = 'half' }, { move = -1 }"),
        ("orders", "with-the-charge", "{ sixes = 6 }, { save = 3 }", "{ forbid = 'hits' }"),
        ("reactions", "enemy-shoots", "{ save = 3 }", "{ partly_covered = 1 }"),
        ("reactions", "enemy-charges", "{ save = 4 }, { sixes = 6 }", "{ ws_at_most = 0 }"),
    ];
    for (table, when, good, bad) in cases {
        let define = |id, effects| {
            format!("[41kr.{table}.{id}]\nname = '{id}'\nwhen = '{when}'\neffects = [{effects}]\n")
        };
        let games = under(&(define("good", good) + &define("bad", bad)));
        assert!(tries(&games, "good") > 0, "{when} {good}");
        assert_eq!(tries(&games, "bad"), 0, "{when} {bad}");
    }
}

/// MR-19
#[test]
fn a_bot_knows_nothing_of_an_enemy_card_until_it_is_shown() {
    use dice::Seat;
    use engine::{Autoplay, Ruleset, Suggestions, play_out};
    use rules::battle::{Place, forces};
    let founding = super::setup(["fenwick", "harrowgate"], [None; 2], &[]).check().unwrap();
    let mut state = State::new(founding.terms(), founding.armies(), ::bots::new);
    for seat in Seat::BOTH {
        state.apply(&forces::Fact::Laid { seat, cards: vec![0] }.into());
    }
    let mut table = Autoplay { dice: &mut dice::Script::new([]), policy: Suggestions };
    play_out(&mut state, kr::Step::Enlist.into(), &mut table).unwrap();
    let known = |state: &State| {
        let view = kr::screen::Situation::new(state.screen(), Seat::FIRST, None);
        [0, 1].map(|unit| view.unit(kr::UnitId(unit)).is_some())
    };
    assert_eq!(known(&state), [true, false]);
    state.apply(&forces::Fact::Shown(vec![Place(Seat::SECOND, 1)]).into());
    assert_eq!(known(&state), [true, true]);
}
