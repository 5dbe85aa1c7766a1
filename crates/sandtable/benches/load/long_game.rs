//! Whether an answer costs more as its game grows.

use serde_json::{Value, json};

use crate::{
    client::{Client, Match, setups},
    data_folder,
    process::Server,
    times::{percentile, timed},
};

/// Far more than a real game has.
const ANSWERS: usize = 5_000;
const COMPARED: usize = 200;

/// A game in its first turn, in which one card is moved on and off the table.
struct Fidget<'a> {
    client: &'a Client,
    game: Match,
    view: Value,
}

impl<'a> Fidget<'a> {
    fn new(client: &'a Client) -> Self {
        let game = client.create(&setups()[0]).unwrap();
        loop {
            let view: Value = client.get(&game.path, &game.tokens[0]).unwrap().json();
            if view["prompt"]["key"] == "turn" {
                return Self { client, game, view };
            }
            client.send(&game.next_move(client).unwrap().unwrap()).unwrap();
        }
    }

    fn answer(&mut self) -> f64 {
        let actions = self.view["actions"].as_array().unwrap();
        let mark = actions.iter().find(|action| action["key"] == "mark-a1").unwrap();
        let answer = self.game.answer(0, mark["id"].as_str().unwrap(), json!(mark["suggestion"]));
        let (reply, time) = timed(self.client, &answer).unwrap();
        self.view = reply.json();
        time
    }
}

/// Gives the median of a long game's last answers over that of a new game's first. They are the
/// same answers, sent by turns, so that a change in the machine's speed touches both alike.
pub(crate) fn run() -> f64 {
    let data = data_folder();
    let server = Server::start(data.path());
    let client = server.client();
    let (mut old, mut new) = (Fidget::new(&client), Fidget::new(&client));
    for _ in COMPARED..ANSWERS {
        old.answer();
    }
    let (first, last): (Vec<_>, Vec<_>) =
        (0..COMPARED).map(|_| (new.answer(), old.answer())).unzip();
    let [first, last] = [first, last].map(|times| percentile(&times, 50));
    println!(
        "Of {ANSWERS} answers, the first {COMPARED} take {first:.2} ms and the last {last:.2} ms."
    );
    last / first
}
