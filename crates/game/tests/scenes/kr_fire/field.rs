//! A scene of 41kR, played by the names of its units.

use std::ops::{Deref, DerefMut};

use dice::Seat;
use engine::{Choice, RollShape, Shape};
use serde_json::{Value, json};

use crate::scene::{ANN, BO, Plan, Scene, says};

#[derive(Clone)]
pub(super) struct Field(pub(super) Scene);

impl Deref for Field {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.0
    }
}

impl DerefMut for Field {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.0
    }
}

/// Playing.
impl Field {
    /// A game in Ann's first Movement phase, with Bo to go second.
    #[track_caller]
    pub(super) fn of(plan: &Plan) -> Self {
        let mut field = Self(plan.start());
        field.begin();
        field
    }

    /// Finishes setting up, and gives Ann the first turn.
    #[track_caller]
    pub(super) fn begin(&mut self) -> &mut Self {
        self.on_to(ANN, "first-turn-roll").roll(ANN, "first-turn-roll", &[6]);
        self.roll(BO, "first-turn-roll", &[1]).on_to(ANN, "movement")
    }

    #[track_caller]
    pub(super) fn say(&mut self, seat: Seat, key: &str, answer: impl Into<Value>) -> &mut Self {
        self.0.say(seat, key, answer);
        self
    }

    #[track_caller]
    pub(super) fn roll(&mut self, seat: Seat, key: &str, faces: &[u8]) -> &mut Self {
        self.0.roll(seat, key, faces);
        self
    }

    /// Picks the option with this label.
    #[track_caller]
    pub(super) fn pick(&mut self, seat: Seat, key: &str, label: &str) -> &mut Self {
        let id = self.choice(seat, key, label).id;
        self.say(seat, key, id)
    }

    /// Follows suggestions until a seat is asked this.
    #[track_caller]
    pub(super) fn on_to(&mut self, seat: Seat, key: &str) -> &mut Self {
        self.play_while(|scene| !scene.asked(key).contains(&seat));
        self
    }

    /// Follows suggestions to the Movement phase of a seat's next turn.
    #[track_caller]
    pub(super) fn next_turn(&mut self, seat: Seat) -> &mut Self {
        self.on_to(seat.opponent(), "turn").on_to(seat, "movement")
    }

    /// Picks a unit in the Movement phase, and a move or an Order for it.
    #[track_caller]
    pub(super) fn moves(&mut self, seat: Seat, unit: &str, plan: &str) -> &mut Self {
        self.pick(seat, "movement", unit).say(seat, "plan", plan)
    }

    #[track_caller]
    pub(super) fn walks(&mut self, seat: Seat, unit: &str) -> &mut Self {
        self.moves(seat, unit, "walk").say(seat, "ground", "open")
    }

    /// Goes on to the Shooting phase, and picks a unit.
    #[track_caller]
    pub(super) fn readies(&mut self, seat: Seat, unit: &str) -> &mut Self {
        if self.asked("movement").is_empty() && self.asked("plan").contains(&seat) {
            self.say(seat, "plan", "back");
        }
        if self.asked("movement").contains(&seat) {
            self.say(seat, "movement", "end");
        }
        self.pick(seat, "shooting", unit)
    }

    /// The unit that is ready takes a target.
    #[track_caller]
    pub(super) fn aims(&mut self, seat: Seat, target: &str) -> &mut Self {
        self.pick(seat, "plan", &format!("Shoot at {target}"))
    }

    #[track_caller]
    pub(super) fn sees(&mut self, seat: Seat, range: &str, cover: &str) -> &mut Self {
        self.say(seat, "range", range).say(seat, "cover", cover)
    }

    /// Ann's Pikes shoot at Bo's Mob.
    #[track_caller]
    pub(super) fn fire(&mut self, range: &str, cover: &str) -> &mut Self {
        self.readies(ANN, "Pikes").aims(ANN, "Mob").sees(ANN, range, cover)
    }

    /// Bo's Mob shoots at Ann's Pikes, at long range in the open.
    #[track_caller]
    pub(super) fn fire_back(&mut self) -> &mut Self {
        self.readies(BO, "Mob").aims(BO, "Pikes").sees(BO, super::LONG, "open")
    }

    /// Asserts how many dice a test takes and what they need, and says how many pass.
    #[track_caller]
    pub(super) fn rolls(
        &mut self,
        seat: Seat,
        key: &str,
        (times, needs): (u16, &str),
        passes: u16,
    ) -> &mut Self {
        self.needs(seat, key, times, needs).say(seat, key, json!({ "outcome": passes }))
    }
}

/// Looking.
impl Field {
    #[track_caller]
    pub(super) fn dice(&self, seat: Seat, key: &str) -> RollShape {
        let Shape::Roll(roll) = self.request(seat, key).shape else { panic!("`{key}` is no roll") };
        roll
    }

    /// Asserts how many dice a test takes, and what they need.
    #[track_caller]
    pub(super) fn needs(&mut self, seat: Seat, key: &str, times: u16, needs: &str) -> &mut Self {
        let roll = self.dice(seat, key);
        assert_eq!((roll.times, roll.needs().as_deref()), (times, Some(needs)), "{key}");
        self
    }

    #[track_caller]
    pub(super) fn choice(&self, seat: Seat, key: &str, label: &str) -> Choice {
        let Shape::One { options } = self.request(seat, key).shape else {
            panic!("`{key}` has no options")
        };
        let found = options.iter().find(|option| option.label == label);
        found.unwrap_or_else(|| panic!("“{label}” is not among {options:?}")).clone()
    }

    /// Whether a question that is open has an option with this id.
    #[track_caller]
    pub(super) fn allows(&self, seat: Seat, key: &str, id: &str) -> bool {
        self.options(seat, key).iter().any(|option| option == id)
    }

    /// Whether any of a seat's units may shoot once its Movement phase ends.
    #[track_caller]
    pub(super) fn can_shoot(&self, seat: Seat) -> bool {
        let mut field = self.clone();
        field.play_while(|scene| !scene.offers(seat, "shooting") && !scene.offers(seat, "turn"));
        field.offers(seat, "shooting")
    }

    /// The ids of the options behind a seat's React button, if it has one.
    pub(super) fn reactions(&self, seat: Seat) -> Vec<String> {
        if self.offers(seat, "react") { self.options(seat, "react") } else { Vec::new() }
    }

    /// What a unit's card says of it.
    #[track_caller]
    pub(super) fn standing(&self, unit: &str) -> String {
        let mut cards = self.seats().flat_map(|seat| self.cards(seat, seat));
        let card = cards.find(|card| card.front.as_ref().is_some_and(|front| front.name == unit));
        card.expect("no card has that name").states.join(", ")
    }

    /// Asserts that a unit's card holds some words.
    #[track_caller]
    pub(super) fn shows(&mut self, unit: &str, words: &str) -> &mut Self {
        says(&self.standing(unit), words);
        self
    }

    #[track_caller]
    pub(super) fn logs(&mut self, words: &str) -> &mut Self {
        self.0.logs(words);
        self
    }
}
