//! Past a limit, the refusal names it, and comes before the work.

use std::{convert::Infallible, net::SocketAddr};

use axum::{
    body::{Body, Bytes},
    http::request::Builder,
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::site::{Client, Reply, Site, two_players};

/// A request that seems to come from an address. Nothing goes over a network.
fn from(address: [u8; 4], path: &str) -> Builder {
    Client::default().request("GET", path).extension(SocketAddr::from((address, 1)))
}

const PHONE: [u8; 4] = [192, 0, 2, 1];
const ANOTHER_PHONE: [u8; 4] = [192, 0, 2, 2];
const THIS_MACHINE: [u8; 4] = [127, 0, 0, 1];

fn assert_refused(reply: &Reply, status: u16, limit: &str) {
    assert!(reply.status == status && reply.text().contains(limit), "{limit}: {}", reply.text());
}

#[tokio::test]
async fn an_upload_is_refused_at_the_limit_and_not_at_its_end() {
    let megabyte = Bytes::from(vec![b' '; 1 << 20]);
    let endless = stream::repeat(Ok::<_, Infallible>(megabyte)).take(100).chain(stream::pending());
    let request = Client::default().request("POST", "/api/rosters");
    assert_refused(&Site::new().send(request, Body::from_stream(endless)).await, 413, "17 MB");
}

#[tokio::test]
async fn a_game_past_a_limit_is_refused_by_its_name() {
    let (site, nobody) = (Site::new(), Client::default());
    let keys =
        |count, prefix| (0..count).map(|n| (format!("{prefix}{n}"), json!([0, 1]))).collect();
    let nested = (0..40).fold("5x Warden\n".to_owned(), |list, depth| {
        format!("{list}{}5x Warden\n", ". ".repeat(depth + 1))
    });
    let cases: [(&str, Value, &str); 9] = [
        ("/players/0/roster", json!("Wardens,Troops,50\n".repeat(501)), "the limit is 500"),
        ("/players/0/roster", json!("Troops\n60000x Warden, 50 pts"), "the limit is 10000"),
        ("/players/0/roster", json!(nested), "more than 32 deep"),
        ("/players/0/name", json!("A".repeat(41)), "at most 40 characters"),
        ("/players", vec![json!({ "name": "Ann" }); 9].into(), "at most 8 players"),
        ("/rules", json!("#".repeat(128_001)), "at most 128000 bytes"),
        ("/set", keys(20_000, "k"), "at most 128000 bytes"),
        ("/set", keys(4_001, "k"), "at most 4000 changes"),
        ("/set", keys(41, "sixth.chart.slot"), "at most 40 slots"),
    ];
    for (field, value, limit) in cases {
        let mut setup = two_players("6th", &["master-roster"]);
        (setup["rules"], setup["set"], setup["players"][0]["roster"]) = Default::default();
        *setup.pointer_mut(field).unwrap() = value;
        assert_refused(&site.post(&nobody, "/api/games", setup).await, 422, limit);
    }
    let deep = site.send(nobody.request("POST", "/api/games"), "[".repeat(100_000)).await;
    assert_refused(&deep, 400, "nests more than 127 deep");
}

#[tokio::test]
async fn an_odds_question_past_a_limit_is_refused_by_its_name() {
    let (site, nobody) = (Site::new(), Client::default());
    for topic in ["shoot", "41kr-shoot"] {
        let path = format!("/odds/{topic}?firers=1000x+BS4&weapons=S4+Shots20&target=10x+T4");
        let page = site.get(&nobody, &path).await.text();
        let answer = page.split_once(r#"id="answer""#).unwrap().1;
        assert!(answer.contains("10000") || answer.contains("10,000"), "{answer}");
    }
}

#[tokio::test]
async fn a_playtest_past_a_limit_is_refused_by_its_name() {
    let site = Site::new();
    let phone = site.browser().await;
    let sides =
        [("army-1", "fenwick"), ("army-2", "fenwick"), ("bot-1", "steady"), ("bot-2", "steady")];
    for (games, limit) in
        [("1000001", "1 to 1000000 games"), ("1000000", "limit for such a playtest is")]
    {
        let fields = [&sides[..], &[("games", games), ("seed", "1")]].concat();
        assert_refused(&site.submit(&phone, "/playtests", &fields).await, 422, limit);
    }
}

#[tokio::test]
async fn a_phone_may_open_only_so_many_streams_and_closing_one_makes_room() {
    let site = Site::new();
    let game = site.create(two_players("4th", &[])).await;
    let paths = ["/api", ""].map(|start| format!("{start}/games/{}/events", game.id));
    let mut streams = Vec::new();
    for path in paths.iter().cycle().take(100) {
        streams.push(site.open(from(PHONE, path), "").await);
    }
    assert!(streams.iter().all(|stream| stream.status() == 200));
    assert_refused(&site.send(from(PHONE, &paths[0]), "").await, 429, "100 live streams");
    assert_eq!(site.open(from(ANOTHER_PHONE, &paths[0]), "").await.status(), 200);
    assert_eq!(site.send(from(PHONE, "/"), "").await.status, 200);
    streams.pop();
    assert_eq!(site.open(from(PHONE, &paths[0]), "").await.status(), 200);
}

/// How many of these requests get through before one is told to wait.
async fn admitted(site: &Site, most: usize, request: impl Fn(usize) -> Builder) -> usize {
    for sent in 0..most {
        let reply = site.send(request(sent), "").await;
        if reply.status == 429 {
            assert_eq!((reply.header("retry-after"), &reply.json()["status"]), ("1", &json!(429)));
            return sent;
        }
    }
    most
}

#[tokio::test]
async fn a_flood_is_told_to_wait_and_only_this_machine_may_speak_for_others() {
    let (site, path) = (Site::new(), "/api/nothing");
    let posing = |n| from(PHONE, path).header("x-forwarded-for", format!("198.51.100.{}", n % 250));
    assert!((250..5_000).contains(&admitted(&site, 5_000, posing).await));
    assert_eq!(admitted(&site, 250, |_| from(ANOTHER_PHONE, path)).await, 250);
    assert_eq!(admitted(&site, 1_000, |_| from(THIS_MACHINE, path)).await, 1_000);
}

/// The page, its stylesheets and every script that they lead to, before compression.
#[tokio::test]
async fn the_first_page_is_under_150_kb() {
    let site = Site::new();
    let (mut paths, mut bytes, mut next) = (vec!["/".to_owned()], 0, 0);
    while let Some(path) = paths.get(next) {
        let reply = site.get(&Client::default(), path).await;
        assert_eq!(reply.status, 200, "{path}");
        (bytes, next) = (bytes + reply.body.len(), next + 1);
        for quoted in reply.text().split('"') {
            let name = quoted.strip_prefix("/assets/").or(quoted.strip_prefix("./"));
            let path = name.map(|name| format!("/assets/{name}"));
            paths.extend(path.filter(|path| !paths.contains(path)));
        }
    }
    println!("{bytes} bytes in {} files", paths.len());
    assert!(bytes < 150_000 && paths.contains(&"/assets/morph.js".into()), "{bytes} in {paths:?}");
}
