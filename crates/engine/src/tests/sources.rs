//! The same rules under a script, a seed and enumeration.

use dice::{Dice, Distribution, Script, Seeded};
use serde_json::Value;

use super::toy::{Shy, Step};
use crate::{Autoplay, Policy, Request, Suggestions, play_out};

/// Bids as suggested, which is two, and takes every option.
struct Eager;

impl Policy for Eager {
    fn take(&mut self, option: &Request) -> Option<Value> {
        Some(option.suggestion.clone())
    }
}

fn anns_points<D: Dice<Wait: std::fmt::Debug>>(dice: &mut D, policy: impl Policy) -> u16 {
    let mut game = Shy::new(1);
    play_out(&mut game, Step::Bid, &mut Autoplay { dice, policy }).unwrap();
    game.points[0]
}

#[test]
fn a_script_plays_the_duck_the_throw_and_the_reroll_in_order() {
    let mut dice = Script::new([3, 6, 6, 4, 5]);
    assert_eq!(anns_points(&mut dice, Eager), 1);
    assert!(dice.is_spent());
}

#[test]
fn enumeration_gives_exact_odds_under_a_stated_policy() {
    let both_hit = |eager| {
        let play = |dice: &mut _| {
            if eager { anns_points(dice, Eager) } else { anns_points(dice, Suggestions) }
        };
        Distribution::of(|dice| Ok(play(dice))).chance(|&points| points == 2)
    };
    assert!((both_hit(false) - 1.0 / 4.0).abs() < 1e-12);
    assert!((both_hit(true) - (2.0 / 3.0 / 9.0 + 1.0 / 3.0 / 4.0)).abs() < 1e-12);
}

#[test]
fn seeded_play_repeats_itself_and_averages_out_to_the_odds() {
    let games = |seed| {
        let mut dice = Seeded::new(seed);
        (0..4000).map(|_| anns_points(&mut dice, Eager)).collect::<Vec<_>>()
    };
    assert_eq!(games(7), games(7));
    let mean = f64::from(games(7).iter().sum::<u16>()) / 4000.0;
    assert!((mean - 7.0 / 9.0).abs() < 0.04, "{mean}");
}
