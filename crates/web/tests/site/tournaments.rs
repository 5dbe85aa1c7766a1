//! Running a tournament, through the API.

use serde_json::{Value, json};

use crate::{
    event::{ANN, BO, CY, Event, FOUR, ORGANISER, list},
    site::{Client, Match, Site},
};

fn score(round: usize, table: usize, vp: [u32; 2]) -> Value {
    json!({ "do": "score", "round": round, "table": table, "vp": vp })
}

/// Follows suggestions until a seat may do something, and does it.
async fn act(site: &Site, game: &Match, seat: usize, key: &str) {
    loop {
        let view = site.view(game, seat).await;
        let offered = view["actions"].as_array().unwrap().iter().find(|it| it["key"] == key);
        let (by, prompt) = match offered {
            Some(action) => (seat, action.clone()),
            None => site.next_prompt(game).await.unwrap(),
        };
        assert_eq!(site.answer(game, by, &prompt["id"], &prompt["suggestion"]).await.status, 200);
        if offered.is_some() {
            return;
        }
    }
}

/// MR-5, MR-12
#[tokio::test]
async fn each_round_s_games_have_both_lists_the_organiser_s_ratings_and_three_fresh_rerolls() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    let first = event.game(1, 1).await;
    act(&site, &first, 0, "spend-reroll").await;
    assert_eq!(site.view(&first, 0).await["players"][0]["rerolls"], 2);

    event.order(json!({ "do": "rate", "player": ANN, "rating": 4 })).await;
    event.order(json!({ "do": "draft", "tables": [["Ann", "Cy"], ["Bo", "Di"]] })).await;
    event.order(json!({ "do": "publish" })).await;
    let second = event.game(2, 1).await;
    for (seat, captain) in ["Captain Ann", "Captain Cy"].into_iter().enumerate() {
        let view = site.view(&second, seat).await;
        assert_eq!(view["players"][seat]["cards"][0]["front"]["name"], captain);
        assert_eq!(view["players"][seat]["rerolls"], 3);
    }
    assert_eq!(site.view(&second, 0).await["players"][0]["strategy_rating"], 4);
}

#[tokio::test]
async fn every_table_plays_the_organiser_s_mission_and_is_not_asked_for_one() {
    let engagement = json!({ "edition": "6th", "modules": ["master-roster", "engagement"] });
    let cases = [
        (
            json!({}),
            json!({ "mission": "take-and-hold", "level": "omega" }),
            ["Take and Hold", "Omega"],
        ),
        (
            engagement,
            json!({ "orders": "firebase", "deployment": "spearhead" }),
            ["Firebase", "Spearhead"],
        ),
    ];
    for (settings, mission, names) in cases {
        let site = Site::new();
        let event = Event::playing(&site, settings, mission).await;
        for table in 1..=2 {
            let game = event.game(1, table).await;
            while site.view(&game, 0).await["phase"] == "setup" {
                let (seat, prompt) = site.next_prompt(&game).await.unwrap();
                let key = prompt["key"].as_str().unwrap();
                assert!(
                    !["mission", "level", "mission-roll", "deployment"].contains(&key),
                    "{key}"
                );
                site.answer(&game, seat, &prompt["id"], &prompt["suggestion"]).await;
            }
            let log =
                site.get(&Client::default(), &format!("/api/games/{}/log", game.id)).await.text();
            assert!(names.iter().all(|name| log.contains(name)), "{log}");
        }
    }
}

#[tokio::test]
async fn the_games_have_the_event_s_points_and_house_rules() {
    let site = Site::new();
    let settings = json!({ "points": 500, "set": { "master_roster.tactical_rerolls": 5 } });
    let event = Event::playing(&site, settings, json!({})).await;
    assert_eq!(site.view(&event.game(1, 2).await, 0).await["players"][0]["rerolls"], 5);
    let dear = list("Captain").replace("100", "400");
    let said = event.refusal(json!({ "do": "hand_in", "player": ANN, "roster": dear })).await;
    assert!(said.contains("costs 580; the limit is 500"), "{said}");
}

#[tokio::test]
async fn a_finished_game_reports_itself_and_the_organiser_may_overrule_it() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    act(&site, &event.game(1, 1).await, 0, "concede").await;
    let result = event.view(CY).await["rounds"][0]["tables"][0]["result"].take();
    assert_eq!([&result["winner"], &result["by"]], [&json!(1), &json!("game")]);
    assert_eq!(event.standings().await[0], "Bo 3");

    event.order(score(1, 1, [5, 2])).await;
    assert_eq!(event.standings().await[0], "Ann 3");
    event.order(json!({ "do": "clear_score", "round": 1, "table": 1 })).await;
    assert_eq!(event.standings().await[0], "Bo 3");
}

#[tokio::test]
async fn correcting_an_earlier_result_disturbs_no_game_in_progress() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    event.must(BO, score(1, 1, [900, 300])).await;
    event.must(CY, score(1, 2, [700, 600])).await;
    event.order(json!({ "do": "pair" })).await;
    let round = event.order(json!({ "do": "publish" })).await["rounds"][1].take();
    let game = event.game(2, 1).await;
    let (seat, prompt) = site.next_prompt(&game).await.unwrap();
    let before = site.view(&game, seat).await;

    let corrected = event.order(score(1, 1, [300, 900])).await;
    assert_eq!(event.standings().await, ["Bo 3", "Cy 3", "Di 0", "Ann 0"]);
    assert_eq!((&corrected["rounds"][1], site.view(&game, seat).await), (&round, before));
    assert_eq!(site.answer(&game, seat, &prompt["id"], &prompt["suggestion"]).await.status, 200);
}

#[tokio::test]
async fn a_draft_is_edited_published_and_taken_back() {
    let site = Site::new();
    let event = Event::new(&site, json!({}), &FOUR[..3]).await;
    event.order(json!({ "do": "draft", "tables": [["ann", "Bo"], ["Cy", ""]] })).await;
    let draft = event.order(json!({ "do": "swap", "players": [BO, CY] })).await["draft"].take();
    assert_eq!(draft, json!({ "tables": [[ANN, CY]], "byes": [BO] }));
    event.order(json!({ "do": "publish" })).await;
    assert!(event.refusal(json!({ "do": "publish" })).await.contains("There is no draft"));
    assert_eq!(event.standings().await[0], "Bo 3");

    let game = event.game(1, 1).await;
    let view = event.order(json!({ "do": "take_back" })).await;
    assert_eq!([&view["draft"], &view["rounds"]], [&draft, &json!([])]);
    assert_eq!(site.get(&game.seats[0], &format!("/api/games/{}", game.id)).await.status, 401);
}

#[tokio::test]
async fn players_arrive_late_drop_out_and_are_penalised() {
    let site = Site::new();
    let mut event = Event::playing(&site, json!({}), json!({})).await;
    event.order(score(1, 1, [2, 1])).await;
    event.order(score(1, 2, [9, 1])).await;
    event.enter("Ed").await;
    event.must(BO, json!({ "do": "drop_out", "player": BO })).await;
    let penalty = json!({ "do": "penalise", "player": CY, "points": 2, "reason": "Late" });
    event.order(penalty.clone()).await;
    assert!(event.refusal(penalty).await.contains("Cy has that penalty"));
    assert_eq!(event.standings().await, ["Ann 3", "Cy 1", "Bo 0", "Di 0", "Ed 0"]);

    // Ann on 3 meets Cy on 1, and the two on 0 meet each other.
    let mut tables = event.order(json!({ "do": "pair" })).await["draft"]["tables"].take();
    tables.as_array_mut().unwrap().sort_by_key(Value::to_string);
    assert_eq!(tables, json!([[1, 3], [4, 5]]));
}

#[tokio::test]
async fn bad_input_gets_a_clear_message_and_changes_nothing() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    let twin =
        site.post(&Client::default(), &event.api("/players"), json!({ "name": " ANN " })).await;
    assert!(twin.status == 422 && twin.text().contains("Ann has entered already"));

    let draft = |tables| json!({ "do": "draft", "tables": tables });
    let cases = [
        (json!({ "do": "rename", "player": BO, "name": "ann" }), "Ann has entered already"),
        (draft(json!([["Ann", "Cy"], ["Ann", "Di"]])), "Ann is in the round twice. Bo has neither"),
        (
            draft(json!([["Anne", "Cy"], ["Bo", "Di"]])),
            "Nobody called Anne has entered. Did you mean Ann?",
        ),
        (
            json!({ "do": "score", "round": 1, "table": 1, "vp": [1, 0], "winner": 9 }),
            "must be Ann or Bo",
        ),
        (score(1, 3, [1, 0]), "no such table"),
        (score(0, 0, [1, 0]), "no such table"),
        (json!({ "do": "drop_out", "player": 9 }), "No such player"),
        (json!({ "do": "remove", "player": ANN }), "can only drop out"),
        (json!({ "do": "amend", "settings": { "points": 1000 } }), "fixed once round one"),
        (
            json!({ "do": "amend", "settings": { "set": { "master_roster.rerols": 2 } } }),
            "House rules",
        ),
        (json!({ "do": "win" }), "there is no `win`"),
    ];
    for (command, words) in cases {
        let said = event.refusal(command).await;
        assert!(said.contains(words), "{said}");
    }
}

#[tokio::test]
async fn more_rounds_than_opponents_gets_a_warning_and_still_a_round() {
    let site = Site::new();
    let event = Event::new(&site, json!({ "rounds": 2, "modules": [] }), &FOUR[..2]).await;
    assert!(
        event.view(ORGANISER).await["warnings"].to_string().contains("more rounds than opponents")
    );
    for command in [json!({ "do": "pair" }), json!({ "do": "publish" }), score(1, 1, [1, 0])] {
        event.order(command).await;
    }
    let view = event.order(json!({ "do": "pair" })).await;
    assert_eq!(view["warnings"][1], "A rematch: Ann and Bo met in round 1.");
    event.order(json!({ "do": "publish" })).await;
    assert_eq!(event.order(score(2, 1, [1, 1])).await["finished"], true);
    assert!(event.refusal(json!({ "do": "pair" })).await.contains("the last round"));
}

#[tokio::test]
async fn a_list_that_new_settings_make_illegal_holds_up_the_round() {
    let site = Site::new();
    let event = Event::new(&site, json!({}), &FOUR[..2]).await;
    event.order(json!({ "do": "hand_in", "player": BO, "roster": list("Captain") })).await;
    event.order(json!({ "do": "amend", "settings": { "points": 250 } })).await;
    let warnings = event.order(json!({ "do": "pair" })).await["warnings"].to_string();
    assert!(
        warnings.contains("Bo's list is not legal") && warnings.contains("No list yet from Ann")
    );
    assert!(event.refusal(json!({ "do": "publish" })).await.starts_with("Bo's list is not legal"));
}

#[tokio::test]
async fn the_clock_is_started_and_extended() {
    let site = Site::new();
    let event = Event::playing(&site, json!({ "minutes": 90 }), json!({})).await;
    assert_eq!(event.view(ANN).await["clock"], json!({ "stopped": 90 * 60 }));
    event.order(json!({ "do": "start_clock" })).await;
    event.order(json!({ "do": "extend_clock", "minutes": 10 })).await;
    // The site's own clock stands at 1000.
    assert_eq!(event.view(ANN).await["clock"], json!({ "running": 1000 + 100 * 60 }));
}

#[tokio::test]
async fn names_stay_text_in_pages_files_and_headers() {
    let site = Site::new();
    let names = ["<b>Ann</b>", "=1+1", "@Cy\", Jr"];
    let event = Event::new(&site, json!({ "name": "<i>\"Cup\"\r\nX: y" }), &names).await;
    event.order(json!({ "do": "hand_in", "player": ANN, "roster": list("Captain") })).await;
    event.order(json!({ "do": "open_list", "player": ANN })).await;
    for command in ["pair", "publish", "pair"] {
        event.order(json!({ "do": command })).await;
    }
    let organiser = event.phone(ORGANISER).await;
    for rest in [
        "",
        "/screen",
        "/desk",
        "/draft",
        "/settings",
        "/players/1",
        "/players/1/list",
        "/rounds/1/1",
    ] {
        let page = site.get(&organiser, &event.page(rest)).await;
        assert!(
            page.status == 200 && !page.text().contains("<b>Ann") && !page.text().contains("<i>"),
            "{rest}"
        );
    }
    for name in ["pairings", "slips", "standings", "cards"] {
        let file =
            site.get(&organiser, &event.page(&format!("/files/{name}.pdf?paper=letter"))).await;
        let saved_as =
            file.header("content-disposition").strip_prefix("inline; filename=\"").unwrap();
        assert!(file.body.starts_with(b"%PDF") && !saved_as.contains([' ', '<', ':']), "{name}");
    }
    let csv = site.get(&Client::default(), &event.api("/files/results.csv")).await;
    assert!(csv.text().contains("\n0,'=1+1,,,\n0,\"'@Cy\"\", Jr\",,,\n"), "{}", csv.text());
    let read = tournament::spreadsheet::read(&csv.body).unwrap().ledger;
    assert_eq!(read.players.values().map(|player| &player.name).collect::<Vec<_>>(), names);
}
