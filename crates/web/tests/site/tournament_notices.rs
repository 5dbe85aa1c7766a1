//! What a tournament tells its players and its organiser, and what it keeps from them.

use serde_json::json;

use crate::{
    event::{ANN, BO, CY, Event, FOUR, ORGANISER, list},
    site::{Client, Site},
};

async fn says(event: &Event<'_>, phone: &Client, rest: &str, words: &str) -> bool {
    event.site.get(phone, &event.page(rest)).await.text().contains(words)
}

/// MR-11
#[tokio::test]
async fn the_organiser_gets_a_verdict_and_an_owner_is_told_when_their_list_is_opened() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    let [desk, bo, cy] =
        [event.phone(ORGANISER).await, event.phone(BO).await, event.phone(CY).await];
    for page in ["/desk", "/players/2", "/players/2/list"] {
        assert!(!says(&event, &desk, page, "Captain Bo").await, "{page}");
    }
    assert_eq!(site.get(&desk, &event.page("/files/cards.pdf")).await.status, 422);
    assert!(says(&event, &desk, "/players/2/list", "This list is legal").await);
    let is_told = async |phone| says(&event, phone, "", "The organiser has opened your list").await;
    assert!(!is_told(&bo).await);

    site.submit(&desk, &event.page("/players/2/list"), &[("open", "")]).await;
    assert!(says(&event, &desk, "/players/2/list", "Captain Bo").await);
    assert_eq!([is_told(&bo).await, is_told(&cy).await], [true, false]);
    site.get(&event.people[ORGANISER], &event.api("/players/3/roster")).await;
    assert!(is_told(&cy).await);
}

#[tokio::test]
async fn a_list_that_comes_after_its_round_is_published_is_the_one_in_its_game() {
    let site = Site::new();
    let event = Event::new(&site, json!({}), &FOUR[..2]).await;
    event.order(json!({ "do": "draft", "tables": [["Ann", "Bo"]] })).await;
    event.order(json!({ "do": "publish" })).await;
    let game = event.game(1, 1).await;
    event.must(ANN, json!({ "do": "hand_in", "player": ANN, "roster": list("Orlo") })).await;
    assert_ne!(site.view(&game, 0).await["prompt"]["key"], "roster");
    site.answer(&game, 1, &site.view(&game, 1).await["prompt"]["id"], &json!(list("Vane"))).await;
    assert!(site.view(&game, 0).await.to_string().contains("Orlo"));
    assert!(
        site.get(&event.people[BO], &event.api("/players/2/roster")).await.text().contains("Vane")
    );
}

#[tokio::test]
async fn a_result_needs_its_vp_or_a_concession_and_the_loser_can_dispute_it() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    let [desk, ann, bo] =
        [event.phone(ORGANISER).await, event.phone(ANN).await, event.phone(BO).await];
    let (hall, table) = (event.page(""), [("round", "1"), ("table", "1")]);
    let score = async |fields: &[(&str, &str)]| {
        site.submit(&ann, &hall, &[&table, &[("do", "score"), ("winner", "1")], fields].concat())
            .await
            .status
    };
    assert_eq!(
        [
            score(&[]).await,
            score(&[("vp-1", "5")]).await,
            score(&[("vp-1", "5"), ("vp-2", "-5")]).await
        ],
        [422; 3]
    );
    assert_eq!(score(&[("conceded", "on")]).await, 303);
    assert!(says(&event, &ann, "", "You won: Bo conceded.").await);
    assert!(says(&event, &bo, "", "Ann reported this result").await);

    site.submit(&bo, &hall, &[&table[..], &[("do", "dispute")]].concat()).await;
    assert!(says(&event, &desk, "/desk", "Bo disputes the result").await);
    event.order(json!({ "do": "score", "round": 1, "table": 1, "vp": [3, 4] })).await;
    assert!(
        !says(&event, &desk, "/desk", "disputes").await
            && says(&event, &bo, "", "You won, 4 to 3.").await
    );
}

#[tokio::test]
async fn a_game_s_page_has_the_clock_and_tells_of_an_opponent_leaving_and_a_round_taken_back() {
    let site = Site::new();
    let event = Event::playing(&site, json!({ "minutes": 90 }), json!({})).await;
    let ann = event.phone(ANN).await;
    let pages = [event.page(""), format!("/games/{}", event.game(1, 1).await.id)];
    for (command, words) in [
        (json!({ "do": "start_clock" }), "1:30:00"),
        (json!({ "do": "drop_out", "player": BO }), "Bo has left the tournament"),
        (json!({ "do": "take_back" }), "The organiser has taken"),
    ] {
        event.order(command).await;
        for page in &pages {
            assert!(site.get(&ann, page).await.text().contains(words), "{page}: {words}");
        }
    }
}

/// 4E-4, 4E-6
#[tokio::test]
async fn every_table_of_a_round_scores_on_one_scale() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    assert_eq!(event.view(ANN).await["rounds"][0]["mission"]["level"], "gamma");
}

/// KR-1
#[tokio::test]
async fn a_41kr_event_is_of_600_points_unless_told_otherwise() {
    let site = Site::new();
    let desk = site.browser().await;
    assert!(site.get(&desk, "/tournaments/new").await.text().contains(r#"name="points" value="""#));
    let form = [
        ("name", "Cup"),
        ("rounds", "3"),
        ("edition", "41kr"),
        ("points", ""),
        ("win", "3"),
        ("draw", "1"),
        ("bye", "3"),
    ];
    let made = site.submit(&desk, "/tournaments/new", &form).await;
    assert!(site.get(&desk, made.header("location")).await.text().contains("600 points"));
    assert_eq!(
        Event::new(&site, json!({ "edition": "41kr" }), &[]).await.view(ORGANISER).await["settings"]
            ["points"],
        600
    );
}

#[tokio::test]
async fn a_results_file_carries_on_with_games_for_the_tables_that_are_playing() {
    let site = Site::new();
    let event = Event::new(&site, json!({}), &["Ann"]).await;
    let results =
        "round,player1,player2,vp1,vp2\n1,Ann,Bo,9,2\n1,Cy,Di,7,5\n2,Ann,Cy,,\n2,Bo,Di,4,4\n";
    let bring = async || {
        site.send(event.people[ORGANISER].request("POST", &event.api("/results")), results).await
    };
    assert_eq!([bring().await.status, bring().await.status], [200, 422]);
    let mut standings = event.standings().await;
    standings.sort();
    assert_eq!(standings, ["Ann 3", "Bo 1", "Cy 3", "Di 1"]);
    let game = event.view(ANN).await["rounds"][1]["tables"][0]["game"].take();
    let view = site
        .get(&event.people[ANN], &format!("/api/games/{}", game.as_str().unwrap()))
        .await
        .json();
    assert_eq!(view["prompt"]["key"], "roster");
}
