//! A guess never makes a list legal, wherever the list is handed in.

use serde_json::json;

use crate::{
    event::{ANN, Event},
    site::{Client, Site, hidden_fields, two_players},
};

/// Legal if the two Ballistae are one choice. As two, they make four Heavy Support choices.
const LIST: &str = "HQ\nReeve - 100\nTroops\n10 Wardens - 170\n5 Wardens - 90\n\
    Heavy Support\nRam - 90\nRam - 90\n2 x Ballista - 240\nTotal: 780\nDon't tell Bo about this!";

/// MR-1, RE-1
#[tokio::test]
async fn a_game_refuses_the_list_until_its_guess_is_taken_out_and_keeps_none_of_its_source() {
    let (site, nobody) = (Site::new(), Client::default());
    let read = site.send(nobody.request("POST", "/api/rosters"), LIST).await.json();
    assert!(read["warnings"][0].as_str().unwrap().contains("2 x Ballista"));
    for module in ["master-roster", "engagement"] {
        let mut setup = two_players("4th", &[module]);
        for roster in [json!(LIST), read.clone()] {
            setup["players"][0]["roster"] = roster;
            let refused = site.post(&nobody, "/api/games", setup.clone()).await;
            assert_eq!(refused.status, 422);
            assert!(refused.text().contains("has 4 Heavy Support"), "{}", refused.text());
        }
        setup["players"][0]["roster"]["guesses"] = json!([]);
        site.create(setup).await;
    }
    assert!(!format!("{:?}", site.stored()).contains("tell Bo"));
}

/// MR-1
#[tokio::test]
async fn a_tournament_refuses_it_too() {
    let site = Site::new();
    let settings =
        json!({ "name": "Cup", "edition": "4th", "modules": ["master-roster"], "points": 1500 });
    let event = Event::new(&site, settings, &["Ann"]).await;
    let refusal = event.refusal(json!({ "do": "hand_in", "player": ANN, "roster": LIST })).await;
    assert!(refusal.contains("legal only by a guess"), "{refusal}");
}

#[tokio::test]
async fn an_answer_that_is_sent_twice_or_late_settles_one_guess() {
    let site = Site::new();
    let ann = site.browser().await;
    let text = "Troops\n10 Wardens - 170\nMule - 35\n5 Wardens - 90\nMule - 35";
    let list = site.submit(&ann, "/lists", &[("text", text)]).await.header("location").to_owned();
    let form = hidden_fields(&site.get(&ann, &list).await, "Guesses to check");
    for (answer, status) in [("0.1", 303), ("0.1", 303), ("0.0", 409)] {
        assert_eq!(
            site.submit_from(&ann, &list, &form, &[("settle", answer)]).await.status,
            status
        );
    }
    let kept = site.get(&ann, &format!("{list}/files/json")).await.json();
    let costs: Vec<_> = kept["cards"].as_array().unwrap().iter().map(|it| &it["points"]).collect();
    assert_eq!(costs, [170, 35, 125]);
    assert_eq!(kept["guesses"][0]["line"], 5);
}
