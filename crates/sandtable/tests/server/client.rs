//! Playing over HTTP, as a script would.

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

/// An error is a connection that failed, and never a status.
pub(crate) type Sent<T> = Result<T, ureq::Error>;

pub(crate) struct Client {
    address: String,
    agent: ureq::Agent,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Match {
    /// Under `/api`.
    pub(crate) path: String,
    pub(crate) tokens: Vec<String>,
}

/// An answer, ready to send.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Move {
    pub(crate) path: String,
    pub(crate) token: String,
    pub(crate) prompt: String,
    pub(crate) answer: Value,
}

/// As much of a view as it takes to play on.
#[derive(Deserialize)]
struct Glance {
    seat: usize,
    prompt: Option<Prompt>,
    waiting: Vec<Waiting>,
}

#[derive(Deserialize)]
struct Prompt {
    id: String,
    suggestion: Value,
}

#[derive(Deserialize)]
struct Waiting {
    seat: usize,
}

impl Reply {
    /// The body of a success.
    pub(crate) fn json<T: DeserializeOwned>(&self) -> T {
        assert!(self.status < 300, "{self:?}");
        serde_json::from_str(&self.text).unwrap()
    }

    fn read(mut response: ureq::http::Response<ureq::Body>) -> Sent<Self> {
        Ok(Self { status: response.status().as_u16(), text: response.body_mut().read_to_string()? })
    }
}

impl Client {
    pub(crate) fn new(address: &str) -> Self {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent = config.timeout_recv_response(Some(Duration::from_secs(60))).build().into();
        Self { address: address.to_owned(), agent }
    }

    /// A response whose body has yet to be read. An empty token is none.
    pub(crate) fn open(&self, path: &str, token: &str) -> Sent<ureq::http::Response<ureq::Body>> {
        let request = self.agent.get(format!("{}{path}", self.address));
        match token {
            "" => request.call(),
            token => request.header("authorization", format!("Bearer {token}")).call(),
        }
    }

    pub(crate) fn get(&self, path: &str, token: &str) -> Sent<Reply> {
        Reply::read(self.open(path, token)?)
    }

    pub(crate) fn post(&self, path: &str, token: &str, body: &Value) -> Sent<Reply> {
        let request = self.agent.post(format!("{}{path}", self.address));
        Reply::read(
            request.header("authorization", format!("Bearer {token}")).send(body.to_string())?,
        )
    }

    pub(crate) fn send(&self, Move { path, token, prompt, answer }: &Move) -> Sent<Reply> {
        self.post(&format!("{path}/answers"), token, &json!({ "prompt": prompt, "answer": answer }))
    }

    pub(crate) fn create(&self, setup: &Value) -> Sent<Match> {
        let created: Value = self.post("/api/games", "", setup)?.json();
        let token = |seat: &Value| seat["token"].as_str().unwrap().to_owned();
        Ok(Match {
            path: format!("/api/games/{}", created["id"].as_str().unwrap()),
            tokens: created["seats"].as_array().unwrap().iter().map(token).collect(),
        })
    }
}

/// A game of each system, all but one with sample armies.
pub(crate) fn setups() -> Vec<Value> {
    let samples = [import::samples(), import::samples_41kr()];
    let game = |edition, modules: &[&str], armies: &[import::Sample]| {
        let player = |(seat, name)| {
            let roster = armies.get(seat).map(|army: &import::Sample| &army.roster);
            json!({ "name": name, "roster": roster })
        };
        let players: Value = ["Ann", "Bo"].into_iter().enumerate().map(player).collect();
        json!({ "edition": edition, "modules": modules, "players": players })
    };
    vec![
        game("4th", &["master-roster"], samples[0]),
        game("6th", &["master-roster", "engagement", "challenges"], samples[0]),
        game("6th", &["fog-bank"], &[]),
        game("41kr", &[], samples[1]),
    ]
}

impl Match {
    pub(crate) fn answer(&self, seat: usize, prompt: &str, answer: Value) -> Move {
        let (path, token) = (self.path.clone(), self.tokens[seat].clone());
        Move { path, token, prompt: prompt.to_owned(), answer }
    }

    /// A suggestion for a prompt that is open. There is none once the game is over.
    pub(crate) fn next_move(&self, client: &Client) -> Sent<Option<Move>> {
        self.move_after(client, &client.get(&self.path, &self.tokens[0])?)
    }

    /// The same, from a seat's latest view. It fetches another only if that seat has no prompt.
    pub(crate) fn move_after(&self, client: &Client, view: &Reply) -> Sent<Option<Move>> {
        let Glance { seat, prompt, waiting } = view.json();
        match (prompt, waiting.first()) {
            (Some(prompt), _) => Ok(Some(self.answer(seat, &prompt.id, prompt.suggestion))),
            (None, Some(other)) => {
                self.move_after(client, &client.get(&self.path, &self.tokens[other.seat])?)
            }
            (None, None) => Ok(None),
        }
    }
}
