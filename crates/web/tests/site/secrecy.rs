//! Two games that differ only in a secret of Ann's send Bo and spectators the same bytes.

use std::time::Duration;

use axum::body::Body;
use http_body_util::BodyExt;
use serde_json::{Value, json};

use crate::site::{Client, Match, Reply, Site};

const ANN: usize = 0;
const BO: usize = 1;

/// With a 1 for intelligence Bo turns only the Heavy Support, and the Fast Attack stays in reserve.
fn list(fast_attack: &str, auxiliaries: &str) -> String {
    format!(
        "name,category,points,force\nGun,HS,150,main\nLeft,Troops,100,main\nRight,Troops,100,main\n\
         Captain,HQ,100,main\n{fast_attack}\n{auxiliaries}\n"
    )
}

/// One of the two games, with those who must learn nothing.
struct Watched {
    site: Site,
    game: Match,
    watchers: [Client; 2],
    streams: Vec<Body>,
}

impl Watched {
    async fn new(anns_list: String) -> Self {
        let site = Site::new();
        let bos_list = list("Bikes,FA,80,main", "");
        let players =
            json!([{ "name": "Ann", "roster": anns_list }, { "name": "Bo", "roster": bos_list }]);
        let game = site
            .create(json!({ "edition": "4th", "modules": ["master-roster"], "players": players }))
            .await;
        let bo = Client { token: game.seats[BO].token.clone(), ..site.browser().await };
        site.submit(&bo, &format!("/join/{}", bo.token.as_ref().unwrap()), &[]).await;
        let watchers = [bo, site.browser().await];
        let mut streams = Vec::new();
        for watcher in &watchers {
            for start in ["/api", ""] {
                let request = watcher.request("GET", &format!("{start}/games/{}/events", game.id));
                streams.push(site.open(request, "").await.into_body());
            }
        }
        Self { site, game, watchers, streams }
    }

    /// What each watcher gets from each route.
    async fn routes(&self, with_files: bool) -> Vec<(String, Reply)> {
        let id = &self.game.id;
        let mut paths = vec![
            format!("/api/games/{id}"),
            format!("/api/games/{id}/log"),
            format!("/api/games/{id}/export"),
            "/".into(),
        ];
        let mut pages = vec![
            "",
            "/log",
            "/share",
            "/replay?step=999",
            "/export",
            "/cards/a5",
            "/cards/xa5",
            "/cards/xa6",
        ];
        if with_files {
            pages.extend([
                "/reports/html",
                "/reports/md",
                "/reports/bbcode",
                "/scenario.pdf",
                "/house-rules.pdf",
            ]);
            paths.push(format!("/api/games/{id}/reports/md"));
        }
        paths.extend(pages.iter().map(|rest| format!("/games/{id}{rest}")));
        let mut replies = Vec::new();
        for watcher in &self.watchers {
            for path in &paths {
                replies.push((path.clone(), self.site.get(watcher, path).await));
            }
        }
        let guess = self.site.answer(&self.game, BO, &json!("s0q9"), &json!(true)).await;
        replies.push(("a guess at Ann's prompt".into(), guess));
        replies
    }

    /// The next event of each stream.
    async fn events(&mut self) -> Vec<Vec<u8>> {
        let mut events = Vec::new();
        for stream in &mut self.streams {
            events.push(next_event(stream).await);
        }
        events
    }

    async fn streams_are_silent(&mut self) -> bool {
        for stream in &mut self.streams {
            if tokio::time::timeout(Duration::from_millis(100), next_event(stream)).await.is_ok() {
                return false;
            }
        }
        true
    }

    async fn say(&self, seat: usize, key: &str, answer: Value) {
        let view = self.site.view(&self.game, seat).await;
        let mut open = [&view["prompt"]].into_iter().chain(view["actions"].as_array().unwrap());
        let id = &open.find(|prompt| prompt["key"] == key).unwrap()["id"];
        let reply = self.site.answer(&self.game, seat, id, &answer).await;
        assert_eq!(reply.status, 200, "{}", reply.text());
    }

    /// Gives the next prompt the answer that keeps Ann's secret, and says which it was.
    async fn play_on(&self) -> Option<(usize, String)> {
        let (seat, prompt) = self.site.next_prompt(&self.game).await?;
        let key = prompt["key"].as_str().unwrap();
        let answer = match (key, seat) {
            ("mission", _) => json!("recon"),
            ("level", _) => json!("gamma"),
            ("roll-off", _) => json!("1"),
            ("intelligence", _) => json!({ "faces": [1] }),
            ("deploy", ANN) => json!({ "a5": "reserve" }),
            ("reserves", _) => json!({ "outcome": "fail" }),
            _ => prompt["suggestion"].clone(),
        };
        self.say(seat, key, answer).await;
        Some((seat, key.to_owned()))
    }
}

/// Heartbeats are passed over, since they keep real time.
async fn next_event(stream: &mut Body) -> Vec<u8> {
    loop {
        let event = stream.frame().await.unwrap().unwrap().into_data().unwrap();
        if !event.starts_with(b"event: heartbeat") {
            return event.into();
        }
    }
}

async fn assert_alike(first: &Watched, second: &Watched, with_files: bool) {
    for ((route, first), (_, second)) in
        first.routes(with_files).await.iter().zip(second.routes(with_files).await)
    {
        assert!(*first == second, "{route} differs:\n{}\n{}", first.text(), second.text());
    }
}

/// Plays both games to the end in step, comparing them after every answer.
async fn play_alike(first: &mut Watched, second: &mut Watched) {
    while let Some(played) = first.play_on().await {
        assert_eq!(second.play_on().await, Some(played));
        assert_alike(first, second, false).await;
    }
    assert_alike(first, second, true).await;
    for _ in ["when the stream was opened", "now"] {
        assert!(first.events().await == second.events().await);
    }
}

/// MR-11
#[tokio::test]
async fn a_hidden_card_and_the_auxiliary_force_show_nowhere() {
    let mut first = Watched::new(list("Jetbikes,FA,120,main", "")).await;
    let mut second =
        Watched::new(list("Hounds,FA,45,main", "Tank,HS,200,aux\nSpies,Elites,90,aux")).await;
    assert!(first.site.view(&first.game, ANN).await != second.site.view(&second.game, ANN).await);
    play_alike(&mut first, &mut second).await;
}

/// MR-18
#[tokio::test]
async fn the_number_of_private_answers_shows_nowhere() {
    let anns_list = || list("Jetbikes,FA,120,main", "Tank,HS,200,aux\nSpies,Elites,90,aux");
    let (mut hasty, mut dithering) =
        (Watched::new(anns_list()).await, Watched::new(anns_list()).await);
    for game in [&mut hasty, &mut dithering] {
        while game.site.view(&game.game, ANN).await["prompt"]["key"] != "substitute" {
            game.play_on().await;
        }
        game.events().await;
        game.events().await;
    }
    // Taking out the face-up card for two others leads to a second question, which of them to show.
    for _ in 0..3 {
        dithering.say(ANN, "substitute", json!(["a1", "xa6", "xa7"])).await;
        assert_alike(&hasty, &dithering, false).await;
        assert!(dithering.streams_are_silent().await);
        dithering.say(ANN, "undo", json!(true)).await;
    }
    assert_alike(&hasty, &dithering, true).await;
    while hasty.play_on().await.is_some() {
        dithering.play_on().await;
        assert_alike(&hasty, &dithering, false).await;
    }
    assert!(hasty.events().await == dithering.events().await);
}
