//! A tournament made through the API, for the tests of it.

use serde_json::{Value, json};

use crate::site::{Client, Match, Reply, Site};

/// The organiser is 0, and each player has their own number.
pub(crate) const ORGANISER: usize = 0;
pub(crate) const ANN: usize = 1;
pub(crate) const BO: usize = 2;
pub(crate) const CY: usize = 3;
pub(crate) const DI: usize = 4;
pub(crate) const FOUR: [&str; 4] = ["Ann", "Bo", "Cy", "Di"];

pub(crate) struct Event<'a> {
    pub(crate) site: &'a Site,
    pub(crate) id: String,
    pub(crate) people: Vec<Client>,
}

pub(crate) fn holder_of(created: &Reply) -> Client {
    assert_eq!(created.status, 201, "{}", created.text());
    Client { token: created.json()["token"].as_str().map(String::from), ..Client::default() }
}

/// A legal list whose HQ has this name.
pub(crate) fn list(hq: &str) -> String {
    format!("name,category,points\n{hq},HQ,100\nLeft,Troops,90\nRight,Troops,90\n")
}

impl<'a> Event<'a> {
    pub(crate) async fn new(site: &'a Site, settings: Value, names: &[&str]) -> Self {
        let created = site.post(&Client::default(), "/api/tournaments", settings).await;
        let people = vec![holder_of(&created)];
        let mut event = Self { site, id: created.json()["id"].as_str().unwrap().into(), people };
        for name in names {
            event.enter(name).await;
        }
        event
    }

    /// Ann is playing Bo, and Cy is playing Di. Each has a list led by their own captain.
    pub(crate) async fn playing(site: &'a Site, settings: Value, mission: Value) -> Self {
        let event = Self::new(site, settings, &FOUR).await;
        for (player, name) in (1..).zip(FOUR) {
            let roster = list(&format!("Captain {name}"));
            event
                .must(player, json!({ "do": "hand_in", "player": player, "roster": roster }))
                .await;
        }
        event.order(json!({ "do": "draft", "tables": [["Ann", "Bo"], ["Cy", "Di"]] })).await;
        event.order(json!({ "do": "publish", "mission": mission })).await;
        event
    }

    pub(crate) async fn enter(&mut self, name: &str) {
        let (nobody, path) = (Client::default(), self.api("/players"));
        self.people.push(holder_of(&self.site.post(&nobody, &path, json!({ "name": name })).await));
    }

    pub(crate) fn api(&self, rest: &str) -> String {
        format!("/api{}", self.page(rest))
    }

    pub(crate) fn page(&self, rest: &str) -> String {
        format!("/tournaments/{}{rest}", self.id)
    }

    pub(crate) async fn view(&self, who: usize) -> Value {
        self.site.get(&self.people[who], &self.api("")).await.json()
    }

    pub(crate) async fn send(&self, who: usize, command: Value) -> Reply {
        self.site.post(&self.people[who], &self.api("/commands"), command).await
    }

    pub(crate) async fn must(&self, who: usize, command: Value) -> Value {
        let reply = self.send(who, command).await;
        assert_eq!(reply.status, 200, "{}", reply.text());
        reply.json()
    }

    pub(crate) async fn order(&self, command: Value) -> Value {
        self.must(ORGANISER, command).await
    }

    /// Why the organiser's command is refused. It must change nothing.
    pub(crate) async fn refusal(&self, command: Value) -> String {
        let (before, reply) = (self.view(ORGANISER).await, self.send(ORGANISER, command).await);
        assert_eq!((reply.status, self.view(ORGANISER).await), (422, before), "{}", reply.text());
        reply.json()["detail"].as_str().unwrap().to_owned()
    }

    /// A table's game, with its players' own tokens for its seats.
    pub(crate) async fn game(&self, round: usize, table: usize) -> Match {
        let table = self.view(ORGANISER).await["rounds"][round - 1]["tables"][table - 1].take();
        let players: [usize; 2] = serde_json::from_value(table["players"].clone()).unwrap();
        let seats = players.map(|player| self.people[player].clone()).into();
        Match { id: table["game"].as_str().unwrap().into(), seats }
    }

    /// "Ann 3", and so on down the standings.
    pub(crate) async fn standings(&self) -> Vec<String> {
        let view = self.view(ORGANISER).await;
        let row = |row: &Value| format!("{} {}", row["name"].as_str().unwrap(), row["points"]);
        view["standings"].as_array().unwrap().iter().map(row).collect()
    }

    /// A browser that has opened somebody's link.
    pub(crate) async fn phone(&self, who: usize) -> Client {
        let (phone, link) = (self.site.browser().await, self.people[who].token.as_ref().unwrap());
        assert_eq!(self.site.submit(&phone, &format!("/pass/{link}"), &[]).await.status, 303);
        phone
    }
}
