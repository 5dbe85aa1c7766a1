use serde_json::Value;

use crate::site::{Client, Site, two_players};

pub(crate) const CSV: &str = "name,category,points\nCaptain,HQ,100\nLeft,Troops,90\n";

pub(crate) async fn roster(site: &Site, browser: &Client, list: &str) -> Value {
    site.get(browser, &format!("{list}/files/json")).await.json()
}

#[tokio::test]
async fn a_pasted_list_is_kept_changed_and_downloaded_by_its_owner_alone() {
    let site = Site::new();
    let [ann, bo] = [site.browser().await, site.browser().await];
    let list = site.submit(&ann, "/lists", &[("text", CSV)]).await.header("location").to_owned();
    site.submit(&ann, &list, &[("do", "move"), ("to-auxiliary", "1")]).await;
    site.submit(
        &ann,
        &list,
        &[("do", "add"), ("name", "Gun"), ("category", "heavy_support"), ("points", "75 pts")],
    )
    .await;
    let file = site.get(&ann, &format!("{list}/files/toml")).await;
    let cards = import::read(&file.body, None).unwrap().roster.cards;
    let read: Vec<_> = cards.iter().map(|card| (card.name.as_str(), card.force.key())).collect();
    assert_eq!(read, [("Captain", "main"), ("Left", "auxiliary"), ("Gun", "main")]);
    assert!(
        site.get(&ann, &format!("{list}/cards.pdf?paper=letter&layout=fold-over"))
            .await
            .body
            .starts_with(b"%PDF")
    );

    for rest in ["", "/files/toml", "/cards.pdf", "/cards/0"] {
        assert_eq!(site.get(&bo, &format!("{list}{rest}")).await.status, 404);
    }
    assert_eq!(site.submit(&bo, "/bin", &[("delete", &list["/lists/".len()..])]).await.status, 404);
}

#[tokio::test]
async fn a_bad_list_gets_every_problem_and_stays_in_its_box() {
    let site = Site::new();
    let text = "name,category,points\nCaptain,HQ,lots\nLeft,Troops,90\nRight,Troops,few\n";
    let refused = site.submit(&site.browser().await, "/lists", &[("text", text)]).await;
    assert_eq!(refused.status, 422);
    for expected in ["ine 2", "ine 4", text] {
        assert!(refused.text().contains(expected), "{expected}");
    }
}

#[tokio::test]
async fn a_card_takes_corrections_and_a_refusal_keeps_them() {
    let site = Site::new();
    let ann = site.browser().await;
    let list = site.submit(&ann, "/lists", &[("text", CSV)]).await.header("location").to_owned();
    let card = |count| {
        [
            ("name", "Left Flank"),
            ("category", "elites"),
            ("points", "95"),
            ("u0.name", "Riflemen"),
            ("u0.m0.name", "Rifleman"),
            ("u0.m0.count", count),
            ("u0.m0.stats", "bs3 T3"),
            ("u0.s0.name", "Scout"),
        ]
    };
    let refused = site.submit(&ann, &format!("{list}/cards/1"), &card("ten")).await;
    assert!(
        refused.status == 422
            && refused.text().contains("Left Flank")
            && refused.text().contains("bs3 T3")
    );

    site.submit(&ann, &format!("{list}/cards/1"), &card("10")).await;
    let saved = &roster(&site, &ann, &list).await["cards"][1];
    assert_eq!(
        [&saved["category"], &saved["units"][0]["models"][0]["stats"]],
        ["elites", "BS3 T3"]
    );
    assert_eq!(saved["scouts"], true);
}

#[tokio::test]
async fn a_41kr_list_says_nothing_of_master_rosters_two_forces() {
    let site = Site::new();
    let ann = site.browser().await;
    for (sample, split) in [("lantern", true), ("comet", false)] {
        let saved = site.submit(&ann, "/lists", &[("sample", sample)]).await;
        let page = site.get(&ann, saved.header("location")).await.text();
        assert_eq!(
            [page.contains("Main Force"), page.contains("Auxiliar")],
            [split; 2],
            "{sample}"
        );
    }
}

#[tokio::test]
async fn the_api_lists_the_41kr_samples_in_a_form_that_starts_a_game() {
    let site = Site::new();
    let samples = site.get(&Client::default(), "/api/rosters/samples").await.json();
    let armies: Vec<_> =
        samples.as_array().unwrap().iter().filter(|army| army["edition"] == "2nd").collect();
    assert_eq!(armies.len(), 4);
    let mut setup = two_players("41kr", &[]);
    for seat in 0..2 {
        setup["players"][seat]["roster"] = armies[seat].clone();
    }
    let game = site.create(setup).await;
    assert_ne!(site.next_prompt(&game).await.unwrap().1["key"], "roster");
}
