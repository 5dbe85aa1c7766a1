//! A game that tests play by the keys of its prompts.

use dice::{Seat, Seeded};
use engine::{AnswerError, Request, Shape};
use game::{CardView, Game, Setup, View};
use serde_json::{Value, json};

pub(crate) const ANN: Seat = Seat(0);
pub(crate) const BO: Seat = Seat(1);
pub(crate) const CY: Seat = Seat(2);
/// A face of the scatter die. The others are the hours.
pub(crate) const HIT: u8 = dice::Die::HIT;
const NAMES: [&str; 8] = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];

/// More answers than any game needs.
const MOST_ANSWERS: usize = 2000;

/// What the players ask for. It starts as Ann against Bo, with real dice and a tape measure.
#[derive(Clone)]
pub(crate) struct Plan {
    setup: Value,
    seed: u64,
}

pub(crate) fn plan(edition: &str, modules: &[&str]) -> Plan {
    Plan { setup: json!({ "edition": edition, "modules": modules }), seed: 0 }.players(2)
}

impl Plan {
    /// Sets any field of [`Setup`].
    pub(crate) fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.setup[field] = value.into();
        self
    }

    pub(crate) fn players(self, count: usize) -> Self {
        self.with("players", Value::from_iter(NAMES[..count].iter().map(|n| json!({ "name": n }))))
    }

    /// Sets any field of one player's set-up.
    pub(crate) fn player(mut self, seat: Seat, field: &str, value: impl Into<Value>) -> Self {
        self.setup["players"][seat.index()][field] = value.into();
        self
    }

    pub(crate) fn lists(self, anns: Value, bos: Value) -> Self {
        self.player(ANN, "roster", anns).player(BO, "roster", bos)
    }

    /// Changes a house rule.
    pub(crate) fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.setup["set"][key] = value.into();
        self
    }

    pub(crate) fn table(self, width: u32, depth: u32) -> Self {
        self.with("table", json!({ "width": width, "depth": depth }))
    }

    pub(crate) fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    #[track_caller]
    pub(crate) fn start(&self) -> Scene {
        let mut dice = Seeded::new(self.seed);
        let founding = self.setup().check().unwrap();
        Scene {
            game: Game::open(bots::new, founding, Vec::new(), &mut dice, 0).unwrap(),
            dice,
            now: 0,
        }
    }

    /// Why the game is refused.
    #[track_caller]
    pub(crate) fn refusal(&self) -> String {
        self.setup().check().expect_err("the game is allowed").to_string()
    }

    fn setup(&self) -> Setup {
        serde_json::from_value(self.setup.clone()).unwrap()
    }
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) game: Game,
    pub(crate) dice: Seeded,
    /// The time that answers are given at, in seconds.
    pub(crate) now: u64,
}

/// Playing.
impl Scene {
    /// A seat answers the prompt or action that has this key.
    #[track_caller]
    pub(crate) fn say(&mut self, seat: Seat, key: &str, answer: impl Into<Value>) -> &mut Self {
        let answer = answer.into();
        if let Err(error) = self.attempt(seat, key, &answer) {
            panic!("{answer} to `{key}` is refused: {error}\n{}", self.story());
        }
        self
    }

    /// A seat taps in the faces of a roll.
    #[track_caller]
    pub(crate) fn roll(&mut self, seat: Seat, key: &str, faces: &[u8]) -> &mut Self {
        self.say(seat, key, json!({ "faces": faces }))
    }

    /// The players say who won the roll-off that is waiting.
    #[track_caller]
    pub(crate) fn won_by(&mut self, winner: Seat) -> &mut Self {
        self.say(winner, "roll-off", winner.0.to_string())
    }

    /// The players mark a round impassable piece on the map.
    #[track_caller]
    pub(crate) fn mark_impassable(&mut self, x: i32, y: i32, across: i32) -> &mut Self {
        let piece = json!({ "spot": spot(x, y), "across": across });
        self.say(ANN, "terrain", "impassable").say(ANN, "impassable", piece)
    }

    /// Why an answer is refused.
    #[track_caller]
    pub(crate) fn refusal(&mut self, seat: Seat, key: &str, answer: impl Into<Value>) -> String {
        self.attempt(seat, key, &answer.into()).expect_err("the answer is taken").to_string()
    }

    /// A seat gives the suggested answer.
    #[track_caller]
    pub(crate) fn accept(&mut self, seat: Seat, key: &str) -> &mut Self {
        self.say(seat, key, self.request(seat, key).suggestion)
    }

    /// Follows suggestions until somebody is asked this.
    #[track_caller]
    pub(crate) fn until(&mut self, key: &str) -> &mut Self {
        self.play_while(|scene| scene.asked(key).is_empty());
        assert!(!self.asked(key).is_empty(), "nobody was asked `{key}`\n{}", self.story());
        self
    }

    /// Follows suggestions to the end.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> &mut Self {
        self.play_while(|_| true)
    }

    /// Follows suggestions for as long as something holds, or to the end.
    #[track_caller]
    pub(crate) fn play_while(&mut self, mut holds: impl FnMut(&Self) -> bool) -> &mut Self {
        for _ in 0..MOST_ANSWERS {
            if self.view(None).finished || !holds(self) {
                return self;
            }
            let Some((seat, key)) = self.prompts().into_iter().next() else { break };
            self.accept(seat, &key);
        }
        panic!("the game is stuck\n{}", self.story());
    }

    #[track_caller]
    fn attempt(&mut self, seat: Seat, key: &str, answer: &Value) -> Result<(), AnswerError> {
        let (id, _) = self.must_find(seat, key);
        self.game.answer(seat, &id, answer, &mut self.dice, self.now)
    }
}

/// Looking.
impl Scene {
    pub(crate) fn view(&self, viewer: impl Into<Option<Seat>>) -> View<'_> {
        self.game.view(viewer.into())
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.game.terms().players.len())
    }

    /// The key of every prompt that the game awaits, with its seat.
    pub(crate) fn prompts(&self) -> Vec<(Seat, String)> {
        let held = |seat| {
            let view = self.view(seat);
            let prompts = view.prompt.iter().chain(&view.other_prompts);
            prompts.map(|prompt| (seat, prompt.request.ask.key.clone())).collect::<Vec<_>>()
        };
        self.seats().flat_map(held).collect()
    }

    /// The seats that hold a prompt with this key.
    pub(crate) fn asked(&self, key: &str) -> Vec<Seat> {
        self.prompts().into_iter().filter(|(_, held)| held == key).map(|(seat, _)| seat).collect()
    }

    /// Whether a seat holds a prompt or an action with this key.
    pub(crate) fn offers(&self, seat: Seat, key: &str) -> bool {
        self.find(seat, key).is_some()
    }

    #[track_caller]
    pub(crate) fn request(&self, seat: Seat, key: &str) -> Request {
        self.must_find(seat, key).1
    }

    /// The ids of a question's options.
    #[track_caller]
    pub(crate) fn options(&self, seat: Seat, key: &str) -> Vec<String> {
        match self.request(seat, key).shape {
            Shape::One { options } | Shape::Many { options, .. } => {
                options.into_iter().map(|option| option.id).collect()
            }
            shape => panic!("`{key}` has no options: {shape:?}"),
        }
    }

    /// Each line of a card, as "4 × Rifle: Dice 4, Hit 4+".
    #[track_caller]
    pub(crate) fn to_roll(&self, seat: Seat, key: &str) -> Vec<String> {
        let line = |line: engine::ToRoll| {
            let numbers: Vec<_> =
                line.numbers.iter().map(|it| format!("{} {}", it.label, it.value)).collect();
            format!("{}: {}", line.what, numbers.join(", "))
        };
        self.request(seat, key).ask.rolls.into_iter().map(line).collect()
    }

    /// What every card says of its units, and what the game awaits.
    pub(crate) fn stands(&self) -> (Vec<Vec<String>>, Vec<(Seat, String)>) {
        (
            self.seats().flat_map(|seat| self.cards(seat, seat)).map(|card| card.states).collect(),
            self.prompts(),
        )
    }

    /// A viewer's log, without what was undone, a line to a line.
    pub(crate) fn log(&self, viewer: impl Into<Option<Seat>>) -> String {
        let lines = self.game.log(viewer.into()).filter(|line| !line.struck);
        lines.map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// Asserts that the public log holds some words.
    #[track_caller]
    pub(crate) fn logs(&mut self, words: &str) -> &mut Self {
        says(&self.log(None), words);
        self
    }

    pub(crate) fn vp(&self, seat: Seat) -> f64 {
        self.view(None).players[seat.index()].vp.as_f64()
    }

    /// The cards of `owner`, as a viewer sees them.
    pub(crate) fn cards(&self, viewer: impl Into<Option<Seat>>, owner: Seat) -> Vec<CardView<'_>> {
        self.view(viewer).players.swap_remove(owner.index()).cards
    }

    /// The id of a card, by the name on its front.
    #[track_caller]
    pub(crate) fn id(&self, owner: Seat, name: &str) -> String {
        let named = |card: &CardView<'_>| card.front.as_ref().is_some_and(|c| c.name == name);
        self.cards(owner, owner).into_iter().find(named).expect("no card has that name").id
    }

    fn find(&self, seat: Seat, key: &str) -> Option<(String, Request)> {
        let view = self.view(seat);
        let mut open = view.prompt.iter().chain(&view.other_prompts).chain(&view.actions);
        open.find(|open| open.request.ask.key == key).map(|p| (p.id.clone(), p.request.clone()))
    }

    #[track_caller]
    fn must_find(&self, seat: Seat, key: &str) -> (String, Request) {
        let Some(found) = self.find(seat, key) else {
            panic!("{} is not offered `{key}`\n{}", NAMES[seat.index()], self.story());
        };
        found
    }

    fn story(&self) -> String {
        format!("{}\nThe game awaits {:?}", self.log(None), self.prompts())
    }
}

/// A spot, in inches from the 9 and 12 o'clock edges.
pub(crate) fn spot(x: i32, y: i32) -> Value {
    json!({ "x": x, "y": y })
}

/// Asserts that a text holds some words.
#[track_caller]
pub(crate) fn says(text: &str, words: &str) {
    assert!(text.contains(words), "“{words}” is not in:\n{text}");
}
