//! What is deleted can be restored, and playtests, the lab's edits and whole games are kept.

use std::time::Duration;

use serde_json::json;

use crate::{
    forms::new_game,
    lists::CSV,
    site::{Client, Match, Site, two_players},
};

#[tokio::test]
async fn a_deleted_game_or_list_leaves_its_page_until_it_is_restored() {
    let site = Site::new();
    let ann = site.browser().await;
    let game = new_game(&site, &ann, &[]).await;
    let list = site.submit(&ann, "/lists", &[("text", CSV)]).await;
    for (page, made) in [("/", game), ("/lists", list)] {
        let (path, id) =
            (made.header("location"), made.header("location").rsplit('/').next().unwrap());
        let next = site.submit(&ann, "/bin", &[("page", page), ("delete", id)]).await;
        let shown = site.get(&ann, next.header("location")).await.text();
        assert!(!shown.contains(path) && shown.contains(">Undo<"), "{page}");
        site.submit(&ann, "/bin", &[("page", page), ("restore", id)]).await;
        assert!(site.get(&ann, page).await.text().contains(path), "{page}");
    }
}

#[tokio::test]
async fn a_finished_game_is_listed_apart_with_its_result() {
    let site = Site::new();
    let (game, ann) = (site.create(two_players("4th", &[])).await, site.browser().await);
    site.submit(&ann, &format!("/join/{}", game.seats[0].token.as_ref().unwrap()), &[]).await;
    assert!(!site.get(&ann, "/").await.text().contains("Finished"));
    site.finish(&game).await;
    let (home, result) =
        (site.get(&ann, "/").await.text(), site.view(&game, 0).await["result"]["text"].take());
    assert!(home.contains("Finished games") && home.contains(result.as_str().unwrap()));
}

async fn report(site: &Site, playtest: &str) -> String {
    loop {
        let reply = site.get(&Client::default(), &format!("{playtest}/report.json")).await;
        if reply.status != 409 {
            assert_eq!(reply.status, 200, "{}", reply.text());
            return reply.text();
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

#[tokio::test]
async fn a_playtest_outlasts_a_restart_and_runs_again_from_its_settings() {
    let mut site = Site::new();
    let ann = site.browser().await;
    let form = "army-1=fenwick&army-2=harrowgate&bot-1=random&bot-2=random&games=2&seed=7&scenario=engagement&preset=club&compare=41kr.incoming_pins=false";
    let form: Vec<_> = form.split('&').filter_map(|field| field.split_once('=')).collect();
    let first = site.submit(&ann, "/playtests", &form).await.header("location").to_owned();
    let before = report(&site, &first).await;
    site.restart(None);
    assert!(site.get(&ann, "/playtests").await.text().contains(&first));
    assert_eq!(site.get(&ann, &format!("{first}/replay?seed=7000000")).await.status, 200);
    let again = site.submit(&ann, "/playtests", &[("again", &first["/playtests/".len()..])]).await;
    assert_eq!(
        [report(&site, &first).await, report(&site, again.header("location")).await],
        [before.clone(), before]
    );
}

#[tokio::test]
async fn a_playtest_that_is_stopped_at_once_has_a_report_that_opens() {
    let site = Site::new();
    let ann = site.browser().await;
    let form = [
        ("army-1", "fenwick"),
        ("army-2", "harrowgate"),
        ("bot-1", "steady"),
        ("bot-2", "steady"),
        ("games", "50000"),
        ("seed", "1"),
        ("scenario", "engagement"),
        ("compare", "41kr.incoming_pins=false"),
    ];
    let playtest = site.submit(&ann, "/playtests", &form).await.header("location").to_owned();
    site.submit(&ann, &format!("{playtest}/stop"), &[]).await;
    report(&site, &playtest).await;
    assert_eq!(site.get(&ann, &playtest).await.status, 200);
}

#[tokio::test]
async fn the_lab_keeps_each_browser_s_edits_until_it_starts_again() {
    let mut site = Site::new();
    let (ann, bo) = (site.browser().await, site.browser().await);
    site.submit(
        &ann,
        "/lab",
        &[("preset", "as-written"), ("unit", "veteran"), ("41kr.incoming_pins", "false")],
    )
    .await;
    site.restart(None);
    let is_edited = async |phone| site.get(phone, "/lab").await.text().contains("1 changed");
    assert_eq!([is_edited(&ann).await, is_edited(&bo).await], [true, false]);
    site.submit(&ann, "/lab", &[("start-again", "")]).await;
    assert!(!is_edited(&ann).await);
}

/// MR-11
#[tokio::test]
async fn a_game_that_all_its_seats_release_is_played_on_with_another_server() {
    let (site, other, nobody) = (Site::new(), Site::new(), Client::default());
    let game = site.create(two_players("4th", &["master-roster"])).await;
    for _ in 0..8 {
        let (seat, prompt) = site.next_prompt(&game).await.unwrap();
        site.answer(&game, seat, &prompt["id"], &prompt["suggestion"]).await;
    }
    let export = format!("/api/games/{}/export?whole=true", game.id);
    for seat in &game.seats {
        assert_eq!(site.get(seat, &export).await.status, 409);
        site.post(seat, &format!("/api/games/{}/releases", game.id), json!({})).await;
    }
    assert_eq!(site.get(&nobody, &export).await.status, 403);
    let mut file = site.get(&game.seats[0], &export).await.json();

    let imported = other.post(&nobody, "/api/imports", file.clone()).await.json();
    let seat = |seat: usize| Client {
        token: imported["seats"][seat]["token"].as_str().map(String::from),
        ..Client::default()
    };
    let copy = Match { id: imported["id"].as_str().unwrap().into(), seats: vec![seat(0), seat(1)] };
    for seat in 0..2 {
        let [here, there] = [site.view(&game, seat).await, other.view(&copy, seat).await];
        assert_eq!([&here["players"], &here["prompt"]], [&there["players"], &there["prompt"]]);
    }
    other.finish(&copy).await;

    file["whole"]["game"] = file["whole"]["game"].as_str().unwrap().replace("Ann", "Anne").into();
    assert_eq!(other.post(&nobody, "/api/imports", file).await.status, 422);
}
