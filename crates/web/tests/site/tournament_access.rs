//! Who may see and do what in a tournament.

use std::time::Duration;

use http_body_util::BodyExt;
use serde_json::{Value, json};

use crate::{
    event::{ANN, BO, CY, DI, Event, FOUR, ORGANISER, holder_of, list},
    site::{Client, Site},
};

/// Each of them, and Ann's attempts at what a player may do only for themselves.
fn organiser_s_commands() -> Vec<Value> {
    let plain = ["pair", "discard_draft", "publish", "take_back", "start_clock", "stop_clock"];
    let about_ann = ["rate", "readmit", "remove", "pardon"];
    let others = [
        json!({ "do": "amend", "settings": { "rounds": 9 } }),
        json!({ "do": "rename", "player": ANN, "name": "Anne" }),
        json!({ "do": "penalise", "player": BO, "points": 1 }),
        json!({ "do": "swap", "players": [ANN, CY] }),
        json!({ "do": "draft", "tables": [] }),
        json!({ "do": "add_table", "players": [ANN, CY] }),
        json!({ "do": "clear_score", "round": 1, "table": 1 }),
        json!({ "do": "extend_clock", "minutes": 5 }),
        json!({ "do": "hand_in", "player": BO, "roster": list("Spy") }),
        json!({ "do": "hand_in", "player": ANN, "roster": list("After the lock") }),
        json!({ "do": "drop_out", "player": BO }),
        json!({ "do": "score", "round": 1, "table": 2, "vp": [1, 0] }),
    ];
    let plain = plain.map(|name| json!({ "do": name }));
    [&plain[..], &about_ann.map(|name| json!({ "do": name, "player": ANN })), &others].concat()
}

#[tokio::test]
async fn the_api_refuses_no_token_a_player_s_and_another_event_s() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    event.order(json!({ "do": "amend", "settings": { "entries_open": false } })).await;
    let (another, nobody) = (Event::new(&site, json!({}), &FOUR).await, Client::default());
    let before = event.order(json!({ "do": "pair" })).await;

    let mut posts: Vec<_> =
        organiser_s_commands().into_iter().map(|it| ("/commands", it)).collect();
    posts.extend([("/links", json!({})), ("/links", json!({ "player": BO }))]);
    let strangers = [&another.people[ORGANISER], &another.people[BO]];
    for (client, status) in
        [(&nobody, 401), (strangers[0], 401), (strangers[1], 401), (&event.people[ANN], 403)]
    {
        for (rest, body) in &posts {
            assert_eq!(
                site.post(client, &event.api(rest), body.clone()).await.status,
                status,
                "{body}"
            );
        }
        assert_eq!(site.get(client, &event.api("/players/2/roster")).await.status, status);
        let entry = site.post(client, &event.api("/players"), json!({ "name": "Ed" })).await;
        assert_eq!(entry.status, if client.token.is_none() { 403 } else { status });
    }
    for rest in ["", "/events", "/files/results.csv", "/files/cards.pdf"] {
        assert_eq!(site.get(strangers[0], &event.api(rest)).await.status, 401, "{rest}");
    }
    assert_eq!(site.get(&nobody, &event.api("/files/cards.pdf")).await.status, 403);
    let game = format!("/api/games/{}", event.game(1, 1).await.id);
    for outsider in [ORGANISER, CY] {
        assert_eq!(site.get(&event.people[outsider], &game).await.status, 401);
    }
    assert_eq!(event.view(ORGANISER).await, before);
}

#[tokio::test]
async fn the_organiser_s_pages_refuse_a_visitor_a_player_and_another_event_s_organiser() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    let stranger = Event::new(&site, json!({}), &[]).await.phone(ORGANISER).await;
    let before = event.view(ORGANISER).await;
    let form = [("do", "drop"), ("name", "Ed"), ("sample", "lantern"), ("winner", "draw")];
    for phone in [site.browser().await, event.phone(ANN).await, stranger] {
        for rest in ["/desk", "/settings", "/draft", "/players/1", "/players/2/list", "/rounds/1/1"]
        {
            assert_eq!(site.get(&phone, &event.page(rest)).await.status, 403, "{rest}");
            assert_eq!(site.submit(&phone, &event.page(rest), &form).await.status, 403, "{rest}");
        }
        assert_eq!(site.get(&phone, &event.page("/desk/events")).await.status, 403);
        let other_table = [
            ("do", "score"),
            ("round", "1"),
            ("table", "2"),
            ("vp-1", "0"),
            ("vp-2", "0"),
            ("winner", "draw"),
        ];
        for form in [&other_table[..], &[("do", "pair")]] {
            assert_eq!(site.submit(&phone, &event.page(""), form).await.status, 403);
        }
    }
    assert_eq!(event.view(ORGANISER).await, before);
}

#[tokio::test]
async fn a_list_a_rating_and_the_draft_change_no_byte_that_others_get() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    let cy = Client { token: event.people[CY].token.clone(), ..event.phone(CY).await };
    let (watchers, anns_game) = ([cy, site.browser().await], event.game(1, 1).await.id);
    let files = ["/files/cards.pdf", "/files/results.csv", "/files/standings.pdf"];
    let pages =
        ["", "/screen", "/players/1/list"].into_iter().chain(files).map(|it| event.page(it));
    let paths: Vec<_> = pages.chain([event.api(""), event.api(files[0]), "/".into()]).collect();
    let seen = async || {
        let mut replies = Vec::new();
        for (watcher, path) in
            watchers.iter().flat_map(|it| paths.iter().map(move |path| (it, path)))
        {
            replies.push(site.get(watcher, path).await);
        }
        replies
    };
    let mut streams = Vec::new();
    for path in [event.api("/events"), event.page("/events")] {
        let mut stream = site.open(watchers[0].request("GET", &path), "").await.into_body();
        stream.frame().await.unwrap().unwrap();
        streams.push(stream);
    }

    let before = seen().await;
    assert!(
        before
            .iter()
            .all(|it| !it.text().contains("Captain Ann") && !it.text().contains(&anns_game))
    );
    event.order(json!({ "do": "hand_in", "player": ANN, "roster": list("Marshal") })).await;
    event.order(json!({ "do": "rate", "player": ANN, "rating": 4 })).await;
    event.order(json!({ "do": "pair" })).await;
    assert!(seen().await == before);
    for stream in &mut streams {
        assert!(tokio::time::timeout(Duration::from_millis(100), stream.frame()).await.is_err());
    }
    event.order(json!({ "do": "start_clock" })).await;
    for stream in &mut streams {
        assert!(stream.frame().await.is_some());
    }
    for reader in [ANN, ORGANISER] {
        let roster = site.get(&event.people[reader], &event.api("/players/1/roster")).await.json();
        assert_eq!(roster["cards"][0]["name"], "Marshal");
    }
}

#[tokio::test]
async fn the_organiser_prints_everyone_s_cards_and_a_player_only_their_own() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    // Three cards fill one sheet, which has two sides.
    for (who, pages) in [(ORGANISER, 8), (DI, 2)] {
        let pdf = site.get(&event.people[who], &event.api("/files/cards.pdf")).await.text();
        assert_eq!(pdf.matches("/MediaBox").count(), pages);
    }
}

#[tokio::test]
async fn a_new_link_ends_the_old_one_and_its_phone_and_the_game_carries_on() {
    let site = Site::new();
    let mut event = Event::playing(&site, json!({}), json!({})).await;
    let (old_link, old_phone) = (event.people[ANN].clone(), event.phone(ANN).await);
    let game = format!("/games/{}", event.game(1, 1).await.id);
    let shows_her_cards = async |phone| site.get(phone, &game).await.text().contains("Captain Ann");
    assert!(shows_her_cards(&old_phone).await);

    let renewed =
        site.post(&event.people[ORGANISER], &event.api("/links"), json!({ "player": ANN })).await;
    event.people[ANN] = holder_of(&renewed);
    for path in [event.api(""), format!("/api{game}")] {
        assert_eq!(site.get(&old_link, &path).await.status, 401);
        assert_eq!(site.get(&event.people[ANN], &path).await.status, 200);
    }
    let reopened =
        site.submit(&old_phone, &format!("/pass/{}", old_link.token.unwrap()), &[]).await;
    assert!(reopened.status == 404 && !shows_her_cards(&old_phone).await);
    assert_eq!(site.get(&old_phone, &event.page("/players/1/list")).await.status, 403);
    let new_phone = event.phone(ANN).await;
    assert!(shows_her_cards(&new_phone).await);
}

#[tokio::test]
async fn the_organiser_s_new_link_shuts_out_every_other_device() {
    let site = Site::new();
    let event = Event::new(&site, json!({}), &[]).await;
    let (laptop, lost) = (event.phone(ORGANISER).await, event.phone(ORGANISER).await);
    site.submit(&laptop, &event.page("/desk"), &[("do", "renew")]).await;
    assert_eq!(site.get(&lost, &event.page("/desk")).await.status, 403);
    assert_eq!(site.get(&event.people[ORGANISER], &event.api("")).await.status, 401);
    assert!(site.get(&laptop, &event.page("/desk")).await.text().contains("/pass/"));
}
