use serde_json::{Value, json};

use crate::site::{Client, Site, two_players};

#[tokio::test]
async fn suggestions_take_a_game_through_its_three_phases() {
    let site = Site::new();
    let game = site.create(two_players("4th", &["master-roster"])).await;
    let mut phases = vec![site.view(&game, 0).await["phase"].take()];
    while let Some((seat, prompt)) = site.next_prompt(&game).await {
        let view = site.answer(&game, seat, &prompt["id"], &prompt["suggestion"]).await.json();
        assert_eq!(view["finished"], view["phase"] == "finished");
        phases.push(view["phase"].clone());
    }
    phases.dedup();
    assert_eq!(phases, ["setup", "battle", "finished"]);
}

#[tokio::test]
async fn an_answer_may_be_repeated_but_not_changed_and_must_be_legal() {
    let site = Site::new();
    let game = site.create(two_players("4th", &[])).await;
    let (id, others) = (
        site.view(&game, 0).await["prompt"]["id"].take(),
        site.view(&game, 1).await["prompt"]["id"].take(),
    );
    let status =
        async |seat, id: &Value, answer| site.answer(&game, seat, id, &json!(answer)).await.status;
    assert_eq!(status(0, &id, "siege").await, 422);
    assert_eq!(status(1, &id, "recon").await, 409);
    assert_eq!(status(0, &id, "recon").await, 200);
    assert_eq!(status(0, &id, "recon").await, 200);
    assert_eq!(status(0, &id, "cleanse").await, 409);
    assert_eq!(status(1, &others, "recon").await, 409);
}

#[tokio::test]
async fn no_token_spectates_and_a_wrong_one_is_refused() {
    let site = Site::new();
    let (game, another) =
        (site.create(two_players("6th", &[])).await, site.create(two_players("6th", &[])).await);
    let (path, nobody) = (format!("/api/games/{}", game.id), Client::default());
    let watching = site.get(&nobody, &path).await.json();
    assert_eq!([&watching["prompt"], &watching["actions"]], [&json!(null), &json!([])]);

    for rest in ["", "/log", "/events", "/export", "/reports/md"] {
        assert_eq!(
            site.get(&another.seats[0], &format!("{path}{rest}")).await.status,
            401,
            "{rest}"
        );
    }
    let answer = json!({ "prompt": "s0q1", "answer": "done" });
    assert_eq!(site.post(&nobody, &format!("{path}/answers"), answer).await.status, 401);
    assert_eq!(site.get(&game.seats[0], "/api/games/nothing").await.status, 404);
}

#[tokio::test]
async fn an_illegal_game_gets_every_reason_as_problem_details() {
    let mut setup = two_players("6th", &["engagement", "fog-bank", "master-roster"]);
    setup["players"][1]["roster"] = json!("name,category,points\nCaptain,HQ,2000\n");
    let reply = Site::new().post(&Client::default(), "/api/games", setup).await;
    assert_eq!((reply.status, reply.header("content-type")), (422, "application/problem+json"));
    let detail = reply.json()["detail"].to_string();
    for reason in ["Pick one of them", "costs 2000; the limit is 1500", "0 Troops"] {
        assert!(detail.contains(reason), "{detail}");
    }
}

#[tokio::test]
async fn every_failure_under_the_api_is_problem_details() {
    let (site, nobody) = (Site::new(), Client::default());
    let requests = [
        ("POST", "/api/games", "{", 400),
        ("POST", "/api/games", r#"{"edition": "9th", "players": []}"#, 422),
        ("DELETE", "/api/games", "", 405),
        ("GET", "/api/nothing", "", 404),
        ("POST", "/api/rosters", "%PDF-1.4", 422),
        ("POST", "/api/imports", "{}", 422),
    ];
    for (method, path, body, status) in requests {
        let reply = site.send(nobody.request(method, path), body).await;
        assert_eq!(
            (reply.status, reply.json()["status"].as_u64()),
            (status, Some(status.into())),
            "{method} {path}"
        );
    }
    assert_eq!(
        site.send(nobody.request("POST", "/api/games"), vec![b' '; 20 << 20]).await.status,
        413
    );
}

#[tokio::test]
async fn a_roster_that_the_api_has_read_starts_a_game() {
    let site = Site::new();
    let csv = "name;category;points\nCaptain;HQ;100\nLeft;Troops;90\nRight;Troops;90\n";
    let read = site.send(Client::default().request("POST", "/api/rosters"), csv).await.json();
    let mut setup = two_players("4th", &["master-roster"]);
    setup["players"][0]["roster"] = read;
    let game = site.create(setup).await;
    assert_eq!(site.view(&game, 0).await["players"][0]["cards"][0]["front"]["name"], "Captain");
    assert_eq!(site.view(&game, 1).await["prompt"]["key"], "roster");
}

#[tokio::test]
async fn a_finished_game_moves_to_another_server_as_a_file() {
    let (here, there, nobody) = (Site::new(), Site::new(), Client::default());
    let game = here.create(two_players("6th", &["engagement"])).await;
    here.finish(&game).await;
    let file = here.get(&game.seats[0], &format!("/api/games/{}/export", game.id)).await.json();
    let id = there.post(&nobody, "/api/imports", file.clone()).await.json()["id"].take();
    let id = id.as_str().unwrap();

    let report = here.get(&game.seats[0], &format!("/api/games/{}/reports/html", game.id)).await;
    assert_eq!(there.get(&nobody, &format!("/api/games/{id}/reports/html")).await, report);
    let last_step = there.get(&nobody, &format!("/games/{id}/replay?step=999")).await.text();
    assert!(last_step.contains(file["result"]["text"].as_str().unwrap()));

    let mut newer = file;
    newer["version"] = json!(game::stored::VERSION + 1);
    assert!(there.post(&nobody, "/api/imports", newer).await.text().contains("newer Sandtable"));
}

#[tokio::test]
async fn the_openapi_document_has_the_routes_and_every_schema_that_it_refers_to() {
    let document = Site::new().get(&Client::default(), "/api/openapi.json").await.json();
    for (path, method) in
        [("/api/games", "post"), ("/api/games/{id}", "get"), ("/api/games/{id}/answers", "post")]
    {
        assert!(document["paths"][path][method]["responses"].is_object(), "{path}");
    }
    let text = document.to_string();
    let references: Vec<_> =
        text.split(r##""$ref":"#"##).skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(references.len() > 20);
    references.iter().for_each(|pointer| assert!(document.pointer(pointer).is_some(), "{pointer}"));
}

#[tokio::test]
async fn no_token_or_cookie_is_stored() {
    let site = Site::new();
    let (game, browser) = (site.create(two_players("6th", &[])).await, site.browser().await);
    let token = game.seats[0].token.clone().unwrap();
    assert_eq!(site.submit(&browser, &format!("/join/{token}"), &[]).await.status, 303);
    let files = std::fs::read_dir(site.data.path()).unwrap();
    let stored: String = files
        .map(|file| {
            String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).into_owned()
        })
        .collect();
    assert!(stored.contains(&game.id));
    assert!(
        !stored.contains(&token)
            && !stored.contains(&browser.cookie.unwrap()["sandtable=".len()..])
    );
}

#[tokio::test]
async fn a_field_of_the_wrong_kind_is_named() {
    let site = Site::new();
    for (field, value, said) in [
        ("points", json!("1500"), "`points` won't do: give a whole number"),
        ("players", json!(["Ann", "Bo"]), "`players[0]` won't do: give an object"),
        ("modules", json!(["fog"]), "`modules[0]` won't do: there is no `fog`"),
    ] {
        let mut setup = two_players("6th", &[]);
        setup[field] = value;
        let refused = site.post(&Client::default(), "/api/games", setup).await;
        assert!(refused.status == 422 && refused.text().contains(said), "{}", refused.text());
    }
}
