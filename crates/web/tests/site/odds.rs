use serde_json::json;

use crate::site::{Client, Site, two_players};

#[tokio::test]
async fn every_kind_of_question_opens_with_an_answer() {
    let site = Site::new();
    for topic in ["shoot", "duel", "challenge", "intel", "41kr-shoot", "melee", "cast"] {
        let page = site.get(&site.browser().await, &format!("/odds/{topic}")).await.text();
        assert!(page.contains("class=\"chart") && !page.contains("notice bad"), "{topic}");
    }
}

#[tokio::test]
async fn a_unit_from_a_list_becomes_stat_lines_in_a_link_that_anyone_can_open() {
    let site = Site::new();
    let picked = site
        .get(&site.browser().await, "/odds/shoot?firers=BS3&weapons=S4&target-from=lantern.2")
        .await;
    let link = picked.header("location");
    assert!(link.contains("10x+T4+W1+Sv3%2B") && !link.contains("lantern"), "{link}");
    // It hits one time in two, wounds one in two, and is unsaved one in three.
    assert!(site.get(&site.browser().await, link).await.text().contains("8.3%"));
}

#[tokio::test]
async fn a_saved_41kr_list_is_offered_for_41krs_odds_and_no_others() {
    let site = Site::new();
    let ann = site.browser().await;
    let saved = site.submit(&ann, "/lists", &[("sample", "comet")]).await;
    let unit = format!("{}.4", saved.header("location").trim_start_matches("/lists/"));
    assert!(site.get(&ann, "/odds/41kr-shoot").await.text().contains(&unit));
    assert!(!site.get(&ann, "/odds/shoot").await.text().contains(&unit));
    let picked = site.get(&ann, &format!("/odds/41kr-shoot?firers-from={unit}&target=9x+T3")).await;
    // Three riders hit four times in six, for a hit and a half each, and wound five times in six.
    assert!(site.get(&ann, picked.header("location")).await.text().contains("<b>2.50</b>"));
}

#[tokio::test]
async fn a_bad_word_is_marked_in_its_line_and_is_never_markup() {
    let site = Site::new();
    let page = site
        .get(&site.browser().await, "/odds/shoot?firers=BS3&weapons=S4+%3Cb%3E&target=T4")
        .await;
    assert!(page.text().contains("<pre>S4 <mark>&lt;b&gt;</mark></pre>"));
}

#[tokio::test]
async fn advice_goes_only_to_the_seat_that_is_asked_and_only_while_it_is() {
    let (site, mut setup) = (Site::new(), two_players("6th", &["challenges"]));
    setup["one_combat"] = json!(true);
    setup["lists"] = json!(true);
    let game = site.create(setup).await;
    let (seat, prompt) = loop {
        let (seat, prompt) = site.next_prompt(&game).await.unwrap();
        if prompt["advised"] == true {
            break (seat, prompt);
        }
        site.answer(&game, seat, &prompt["id"], &prompt["suggestion"]).await;
    };
    let path = format!("/api/games/{}/advice/{}", game.id, prompt["id"].as_str().unwrap());
    let advice = site.get(&game.seats[seat], &path).await.json();
    assert_eq!(advice["outlooks"][1]["title"], "A Duel, to the death");
    assert_eq!(site.get(&game.seats[1 - seat], &path).await.status, 409);
    assert_eq!(site.get(&Client::default(), &path).await.status, 401);
    site.answer(&game, seat, &prompt["id"], &prompt["suggestion"]).await;
    assert_eq!(site.get(&game.seats[seat], &path).await.status, 409);
}
