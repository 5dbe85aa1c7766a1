//! The real server, as a process that can be killed.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A server that is killed, with no warning, when this is dropped.
struct Server {
    process: Child,
    address: String,
    client: ureq::Agent,
}

impl Server {
    fn start(data: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
        command.args(["serve", "--host", "127.0.0.1", "--port", "0", "--data"]).arg(data);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let first_line =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let client = ureq::Agent::config_builder().proxy(None).build().into();
        Self { process, address: first_line.rsplit(' ').next().unwrap().to_owned(), client }
    }

    fn get(&self, path: &str, token: &Value) -> Value {
        let request = self.client.get(format!("{}{path}", self.address));
        request
            .header("authorization", format!("Bearer {}", token.as_str().unwrap()))
            .call()
            .unwrap()
            .body_mut()
            .read_json()
            .unwrap()
    }

    fn post(&self, path: &str, token: &Value, body: &Value) -> Value {
        let request = self.client.post(format!("{}{path}", self.address));
        let request = request
            .header("authorization", format!("Bearer {}", token.as_str().unwrap_or_default()));
        request.send_json(body).unwrap().body_mut().read_json().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn killing_the_server_after_every_answer_loses_none_of_them() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("not/yet/there");
    let mut server = Server::start(&data);
    let setup = json!({ "edition": "4th", "modules": ["master-roster"], "players": [{ "name": "Ann" }, { "name": "Bo" }] });
    let created = server.post("/api/games", &Value::Null, &setup);
    let game = format!("/api/games/{}", created["id"].as_str().unwrap());
    let answers = format!("{game}/answers");

    for seat in created["seats"].as_array().unwrap().iter().cycle() {
        let (token, view) = (&seat["token"], server.get(&game, &seat["token"]));
        if view["finished"] == true {
            break;
        }
        if let Some(id) = view["prompt"]["id"].as_str() {
            let answer = json!({ "prompt": id, "answer": view["prompt"]["suggestion"] });
            let acknowledged = server.post(&answers, token, &answer);
            drop(server);
            server = Server::start(&data);
            assert_eq!(server.get(&game, token), acknowledged);
            assert_eq!(server.post(&answers, token, &answer), acknowledged);
        }
    }
}
