//! A server on which Ann has one of everything, and the people who might ask for it.

use std::time::Duration;

use axum::http::request::Builder;
use http_body_util::BodyExt;
use serde_json::{Value, json};

use super::table::{PLAYTEST, Route, Sent};
use crate::{
    event::{ANN, BO, Event, ORGANISER},
    site::{Client, Match, Reply, Site, two_players},
};

/// Whatever a person can name.
pub(super) struct Names {
    pub(super) ann: &'static str,
    pub(super) bo: &'static str,
    /// Her army, her first card, her club, her house rules and her tournament.
    pub(super) thing: &'static str,
    /// A card of hers that is face down.
    pub(super) secret: &'static str,
}

/// The secret is one letter that nothing else has, so that it can be told in a PDF.
pub(super) const PLAIN: Names = Names { ann: "Ann", bo: "Bo", thing: "Owls", secret: "Щ" };

/// A browser, and the tokens that its owner has besides.
#[derive(Clone, Default)]
pub(super) struct Person {
    pub(super) phone: Client,
    game: Option<String>,
    combat: Option<String>,
    tournament: Option<String>,
}

pub(super) struct Club {
    pub(super) site: Site,
    /// In the order of a route's statuses.
    pub(super) people: [Person; 4],
    pub(super) game: Match,
    /// A game in which she can ask for advice.
    combat: Match,
    /// The ids of her prompt in the game, and of the one with advice.
    prompts: [String; 2],
    list: String,
    army: String,
    playtest: String,
    rule_set: String,
    tournament: String,
    game_file: String,
}

impl Person {
    pub(super) fn with_no_tokens(phone: Client) -> Self {
        Self { phone, ..Self::default() }
    }

    pub(super) fn credentials(&self) -> Vec<&str> {
        let cookie = self.phone.cookie.as_ref().and_then(|cookie| cookie.split('=').nth(1));
        let tokens = [&self.game, &self.combat, &self.tournament].map(Option::as_deref);
        tokens.into_iter().chain([cookie]).flatten().collect()
    }

    async fn seated(site: &Site, [game, combat, tournament]: [&Client; 3]) -> Self {
        let phone = site.browser().await;
        for (door, holder) in [("join", game), ("join", combat), ("pass", tournament)] {
            let path = format!("/{door}/{}", holder.token.as_ref().unwrap());
            assert_eq!(site.submit(&phone, &path, &[]).await.status, 303);
        }
        let [game, combat, tournament] = [game, combat, tournament].map(|it| it.token.clone());
        Self { phone, game, combat, tournament }
    }
}

fn roster(name: &str, hq: &str) -> Value {
    let card = |name, category| json!({ "name": name, "category": category, "points": 100 });
    json!({ "name": name, "cards": [card(name, "troops"), card("Line", "troops"), card(hq, "hq")] })
}

/// Plays on until Ann has something with advice, and gives its id.
async fn until_advised(site: &Site, combat: &Match) -> String {
    loop {
        let view = site.view(combat, 0).await;
        let mut open = view["actions"].as_array().unwrap().iter().chain([&view["prompt"]]);
        if let Some(advised) = open.find(|it| it["advised"] == true) {
            return advised["id"].as_str().unwrap().to_owned();
        }
        let (seat, prompt) = site.next_prompt(combat).await.unwrap();
        site.answer(combat, seat, &prompt["id"], &prompt["suggestion"]).await;
    }
}

/// A sample 41kR army, with one name for itself and each of its cards and units.
pub(super) fn army(name: &str) -> Value {
    let mut army = json!(import::samples_41kr()[2].roster);
    army["name"] = name.into();
    for card in army["cards"].as_array_mut().unwrap() {
        card["name"] = name.into();
        card["units"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|unit| unit["name"] = name.into());
    }
    army
}

/// Runs a playtest of one game to its end, and gives its id.
async fn playtest(site: &Site, phone: &Client, army: &str) -> String {
    let fields = PLAYTEST.map(|(name, value)| (name, if value == "{army}" { army } else { value }));
    let started = site.submit(phone, "/playtests", &fields).await;
    assert_eq!(started.status, 303, "{}", started.text());
    let path = started.header("location");
    while site.get(phone, &format!("{path}/report.json")).await.status == 409 {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    path.replace("/playtests/", "")
}

impl Club {
    pub(super) async fn new(names: &Names) -> Self {
        let site = Site::new();
        let rosters = [roster(names.thing, names.secret), roster("Larks", "Major")];
        let (rules, modules) = (json!({ "name": names.thing }), ["master-roster", "fog-bank"]);
        let players = [(names.ann, &rosters[0]), (names.bo, &rosters[1])];
        let listed = players.map(|(name, roster)| json!({ "name": name, "roster": roster }));
        let setup = json!({ "edition": "6th", "modules": modules, "map": true, "set": rules, "players": listed });
        let game = site.create(setup).await;
        let named = players.map(|(name, _)| json!({ "name": name }));
        let setup = json!({ "edition": "6th", "modules": ["challenges"], "one_combat": true, "players": named });
        let combat = site.create(setup).await;
        let prompt = site.view(&game, 0).await["prompt"]["id"].as_str().unwrap().to_owned();
        let prompts = [prompt, until_advised(&site, &combat).await];

        let settings = json!({ "name": names.thing, "set": rules });
        let event = Event::new(&site, settings, &[names.ann, names.bo, "Cy", "Di"]).await;
        event
            .order(json!({ "do": "rename", "player": ANN, "name": names.ann, "club": names.thing }))
            .await;
        for (player, roster) in [ANN, BO].into_iter().zip(&rosters) {
            event.order(json!({ "do": "hand_in", "player": player, "roster": roster })).await;
        }
        event
            .order(json!({ "do": "draft", "tables": [[names.ann, names.bo], ["Cy", "Di"]] }))
            .await;
        event.order(json!({ "do": "open_list", "player": ANN })).await;
        event.order(json!({ "do": "publish", "note": names.thing })).await;
        event.order(json!({ "do": "amend", "settings": { "entries_open": false } })).await;

        let elsewhere = site.create(two_players("4th", &[])).await;
        let (further, rival) =
            (site.create(two_players("4th", &[])).await, Event::new(&site, json!({}), &[]).await);
        let people = [
            Person::with_no_tokens(site.browser().await),
            Person::seated(&site, [&game.seats[1], &combat.seats[1], &event.people[BO]]).await,
            Person::seated(
                &site,
                [&elsewhere.seats[0], &further.seats[0], &rival.people[ORGANISER]],
            )
            .await,
            Person::seated(&site, [&game.seats[0], &combat.seats[0], &event.people[ORGANISER]])
                .await,
        ];
        let kept =
            site.submit(&people[3].phone, "/lists", &[("text", &rosters[0].to_string())]).await;
        let list = kept.header("location").replace("/lists/", "");
        let kept = site
            .submit(&people[3].phone, "/lists", &[("text", &army(names.thing).to_string())])
            .await;
        let army = kept.header("location").replace("/lists/", "");
        let playtest = playtest(&site, &people[3].phone, &army).await;
        let file = format!(
            "name = {0}\n[special_rules.ours]\nname = {0}\neffects = [{{ to_hit = 1 }}]",
            json!(names.thing)
        );
        let kept = site.submit(&people[3].phone, "/workshop", &[("rules-text", &file)]).await;
        let rule_set = kept.header("location").replace("/workshop/sets/", "");
        let export = format!("/api/games/{}/export", elsewhere.id);
        let (game_file, tournament) =
            (site.get(&Client::default(), &export).await.text(), event.id);
        Self {
            site,
            people,
            game,
            combat,
            prompts,
            list,
            army,
            playtest,
            rule_set,
            tournament,
            game_file,
        }
    }

    pub(super) fn ann(&self) -> &Person {
        &self.people[3]
    }

    /// All that Ann can see of what is hers.
    pub(super) async fn belongings(&self) -> Vec<Reply> {
        let (mut pages, tournament) = (Vec::new(), &self.tournament);
        for path in [
            format!("/games/{}", self.game.id),
            format!("/lists/{}", self.list),
            format!("/tournaments/{tournament}/desk"),
            format!("/tournaments/{tournament}/players/1/list"),
        ] {
            pages.push(self.site.get(&self.ann().phone, &path).await);
        }
        pages
    }

    /// A route's request, as this person would send it.
    pub(super) fn request(&self, route: &Route, person: &Person) -> (Builder, String) {
        let (id, token, prompt) = match route.pattern {
            path if path.contains("/advice") => (&self.combat.id, &person.combat, &self.prompts[1]),
            path if path.contains("/tournaments") => {
                (&self.tournament, &person.tournament, &self.prompts[0])
            }
            path if path.contains("/playtests") => (&self.playtest, &person.game, &self.prompts[0]),
            path if path.contains("/workshop") => (&self.rule_set, &person.game, &self.prompts[0]),
            path if path.contains("/lists") => (&self.list, &person.game, &self.prompts[0]),
            _ => (&self.game.id, &person.game, &self.prompts[0]),
        };
        let place = |part| match part {
            "{id}" => id.as_str(),
            "{prompt}" => prompt,
            "{code}" if route.last.is_empty() => self.ann().game.as_ref().unwrap(),
            "{link}" => person.tournament.as_deref().unwrap_or("none"),
            "{player}" | "{round}" | "{table}" => "1",
            "{card}" if route.last.is_empty() => "0",
            _ if part.starts_with('{') => route.last,
            _ => part,
        };
        let path = route.pattern.split('/').map(place).collect::<Vec<_>>().join("/");
        let path = match route.pattern {
            "/games/{id}/sight" | "/games/{id}/preview/{prompt}" => path + "?x=10&y=10",
            "/playtests/{id}/replay" => path + "?seed=1000000",
            _ => path,
        };
        let client = Client { token: token.clone(), ..person.phone.clone() };
        let (request, key) = (client.request(route.method(), &path), &person.phone.key);
        let once = self.site.fresh_page();
        let (kind, body) = match &route.sent {
            Sent::Nothing => return (request, String::new()),
            Sent::Json(body) => ("text/plain", body.to_string().replace("{prompt}", prompt)),
            Sent::Text(text) => ("text/plain", text.clone()),
            Sent::GameFile(None) => ("text/plain", self.game_file.clone()),
            Sent::GameFile(Some(field)) => {
                let part = "--cut\r\nContent-Disposition: form-data; name=";
                let file = format!("\"{field}\"; filename=\"a.json\"\r\n\r\n{}", self.game_file);
                let body = format!(
                    "{part}\"once\"\r\n\r\n{once}\r\n{part}\"key\"\r\n\r\n{key}\r\n{part}{file}\r\n--cut--\r\n"
                );
                ("multipart/form-data; boundary=cut", body)
            }
            Sent::Form(fields) => {
                let fields = fields.iter().map(|(name, value)| {
                    (name, value.replace("{prompt}", prompt).replace("{army}", &self.army))
                });
                let mut form = form_urlencoded::Serializer::new(String::new());
                let body = form
                    .extend_pairs(fields)
                    .append_pair("key", key)
                    .append_pair("once", &once)
                    .finish();
                ("application/x-www-form-urlencoded", body)
            }
        };
        (request.header("content-type", kind), body)
    }

    /// Of a stream, it reads the first event.
    pub(super) async fn send(&self, route: &Route, person: &Person) -> Reply {
        let (request, body) = self.request(route, person);
        if !route.pattern.ends_with("/events") {
            return self.site.send(request, body).await;
        }
        let (parts, mut stream) = self.site.open(request, body).await.into_parts();
        let body = stream.frame().await.unwrap().unwrap().into_data().unwrap().into();
        Reply { status: parts.status.as_u16(), headers: parts.headers, body }
    }
}
