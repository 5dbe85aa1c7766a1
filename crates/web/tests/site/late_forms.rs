//! Forms that are sent for the first time after what they are about has changed.

use serde_json::json;

use crate::{
    event::{ANN, Event, ORGANISER},
    lists::{CSV, roster},
    site::{Site, hidden_fields},
};

#[tokio::test]
async fn a_card_s_form_reaches_that_card_or_none() {
    let site = Site::new();
    let ann = site.browser().await;
    let list = site.submit(&ann, "/lists", &[("text", CSV)]).await.header("location").to_owned();
    let [captain, left] = [0, 1].map(|card| format!("{list}/cards/{card}"));
    let captain_s = hidden_fields(&site.get(&ann, &captain).await, "Save the card");
    let left_s = hidden_fields(&site.get(&ann, &left).await, "Save the card");
    let names = async || {
        let cards = roster(&site, &ann, &list).await["cards"].take();
        cards
            .as_array()
            .unwrap()
            .iter()
            .map(|card| card["name"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    site.submit(&ann, &captain, &[("delete", "")]).await;
    assert_eq!(
        site.submit_from(&ann, &captain, &captain_s, &[("name", "Major")]).await.status,
        404
    );
    assert_eq!(site.submit_from(&ann, &left, &left_s, &[("name", "Right")]).await.status, 303);
    let late = site.submit_from(&ann, &left, &left_s, &[("name", "Centre")]).await;
    assert!(late.status == 409 && late.text().contains(r#"value="Centre""#));
    assert_eq!(names().await, ["Right"]);

    site.submit_from(&ann, &left, &hidden_fields(&late, "Save the card"), &[("name", "Centre")])
        .await;
    site.submit(&ann, &list, &[("do", "restore"), ("restore", "0")]).await;
    assert_eq!(names().await, ["Centre", "Captain"]);
}

#[tokio::test]
async fn no_form_of_a_round_that_was_taken_back_reaches_the_one_in_its_place() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    let (desk, ann) = (event.phone(ORGANISER).await, event.phone(ANN).await);
    let result = [("vp-1", "900"), ("vp-2", "100"), ("winner", "1")];
    let mut forms = Vec::new();
    for (phone, page, text, fields) in [
        (&ann, "", "Ann won", &result[..]),
        (&desk, "/rounds/1/1", "Ann won", &result),
        (&desk, "/desk", "Take it back", &[("do", "take-back")]),
        (&desk, "/desk", "Start the clock", &[("do", "start")]),
        (&desk, "/desk", "Pair round 2", &[("do", "pair")]),
        (&desk, "/draft", "Save the draft", &[("player", "Ann"), ("opponent", "Di")]),
        (&desk, "/settings", "Save the settings", &[("name", "Old"), ("rounds", "3")]),
        (&desk, "/players/1", "Save the name", &[("do", "rename"), ("name", "Anne")]),
    ] {
        forms.push((
            phone,
            page,
            hidden_fields(&site.get(phone, &event.page(page)).await, text),
            fields,
        ));
    }
    for command in [
        json!({ "do": "take_back" }),
        json!({ "do": "draft", "tables": [["Ann", "Cy"], ["Bo", "Di"]] }),
        json!({ "do": "publish" }),
        json!({ "do": "pair" }),
        json!({ "do": "amend", "settings": { "name": "New" } }),
        json!({ "do": "rename", "player": ANN, "name": "Annie" }),
    ] {
        event.order(command).await;
    }
    let before = site.stored();
    for (phone, page, hidden, fields) in forms {
        let reply = site.submit_from(phone, &event.page(page), &hidden, fields).await;
        assert!(
            reply.status == 409 && reply.text().contains("nothing was done"),
            "{page} {fields:?}"
        );
    }
    assert!(site.stored() == before);
}
