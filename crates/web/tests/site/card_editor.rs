//! Nothing that is typed in a card's editor is dropped in silence.

use serde_json::json;

use crate::{
    event::{ANN, Event, FOUR, list},
    lists::{CSV, roster},
    site::{Client, Reply, Site},
};

async fn a_list(site: &Site, text: &str) -> (Client, String) {
    let ann = site.browser().await;
    let list = site.submit(&ann, "/lists", &[("text", text)]).await.header("location").to_owned();
    (ann, list)
}

/// Saves the second card. Its fields are written as a query is.
async fn save(site: &Site, (ann, list): &(Client, String), form: &str) -> Reply {
    let form = format!("name=Left&category=troops&points=90&{form}");
    let fields: Vec<_> = form.split('&').filter_map(|field| field.split_once('=')).collect();
    site.submit(ann, &format!("{list}/cards/1"), &fields).await
}

#[tokio::test]
async fn a_unit_with_no_name_takes_its_card_s_and_keeps_all_that_is_in_it() {
    let site = Site::new();
    let list = a_list(&site, CSV).await;
    save(&site, &list, "u0.name=&u0.m0.name=Rifleman&u0.w0.name=Rifle&u0.gear=Rope&u1.name=&u1.m0.name=&u1.m0.count=1").await;
    let units = roster(&site, &list.0, &list.1).await["cards"][1]["units"].take();
    let unit = &units[0];
    assert_eq!(
        [&unit["name"], &unit["models"][0]["name"], &unit["weapons"][0]["name"], &unit["gear"][0]],
        ["Left", "Rifleman", "Rifle", "Rope"]
    );
    assert_eq!(units.as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_refusal_opens_the_drawer_of_the_field_at_fault_and_no_other() {
    let site = Site::new();
    let list = a_list(&site, CSV).await;
    let refused =
        save(&site, &list, "u0.name=Line&u0.w0.name=Rifle&u0.w1.name=&u0.w1.range=24").await;
    assert!(refused.status == 422 && refused.text().contains("A weapon has no name"));
    let is_open = |field| {
        let page = refused.text();
        page.split_once(field)
            .unwrap()
            .0
            .rsplit_once("<details")
            .unwrap()
            .1
            .split('>')
            .next()
            .unwrap()
            .contains("open")
    };
    assert_eq!([is_open("u0.w0.name"), is_open("u0.w1.name")], [false, true]);
}

#[tokio::test]
async fn a_rider_is_added_edited_moved_and_removed_and_a_removal_is_undone() {
    let site = Site::new();
    let list = a_list(&site, CSV).await;
    let cards = async || roster(&site, &list.0, &list.1).await["cards"].take();
    save(&site, &list, "r0.name=Kennel&r0.points=15&r0.u0.name=&r0.u0.m0.name=Hound").await;
    let rider = cards().await[1]["riders"][0].take();
    assert_eq!(
        [&rider["name"], &rider["points"], &rider["units"][0]["name"]],
        [&json!("Kennel"), &json!(15), &json!("Kennel")]
    );

    save(&site, &list, "r0.name=Kennel&r0.remove=on").await;
    assert!(cards().await[1]["riders"].is_null());
    site.submit(&list.0, &list.1, &[("do", "restore"), ("restore", "1")]).await;
    assert_eq!(cards().await[1]["riders"][0], rider);

    save(&site, &list, "r0.name=Pack&r0.points=20&r0.on=0").await;
    let cards = cards().await;
    assert_eq!(
        [&cards[0]["riders"][0]["name"], &cards[0]["points"], &cards[1]["points"]],
        [&json!("Pack"), &json!(120), &json!(70)]
    );
}

#[tokio::test]
async fn a_list_that_is_edited_after_it_is_handed_in_says_so_until_it_is_handed_in_again() {
    let site = Site::new();
    let event = Event::new(&site, json!({ "name": "Cup" }), &FOUR).await;
    let ann = event.phone(ANN).await;
    let page =
        site.submit(&ann, "/lists", &[("text", &list("Orlo"))]).await.header("location").to_owned();
    let hand_in = async || {
        site.submit(&ann, &event.page("/players/1/list"), &[("list", &page["/lists/".len()..])])
            .await
    };
    let is_behind =
        async || site.get(&ann, &page).await.text().contains("Your changes have not reached");
    hand_in().await;
    assert!(!is_behind().await);
    save(&site, &(ann.clone(), page.clone()), "notes=Painted").await;
    assert!(is_behind().await);
    hand_in().await;
    assert!(!is_behind().await);
}

#[tokio::test]
async fn names_lose_overrides_and_control_characters_and_the_page_warns_of_what_will_not_print() {
    let site = Site::new();
    let typed =
        "name = \"Ow\\u202Els\"\n[[cards]]\nname = \"Cap\\u0007tain 隊\"\ncategory = \"hq\"\n";
    let (ann, list) = a_list(&site, typed).await;
    site.submit(
        &ann,
        &list,
        &[("do", "add"), ("name", "Le\u{2066}f\u{1b}t"), ("category", "troops")],
    )
    .await;
    let kept = roster(&site, &ann, &list).await;
    assert_eq!(
        [&kept["name"], &kept["cards"][0]["name"], &kept["cards"][1]["name"]],
        ["Owls", "Captain 隊", "Left"]
    );
    assert!(site.get(&ann, &list).await.text().contains("print as boxes: 隊"));
}

const ARMOURY: &str = r#"
[[cards]]
name = "Old Guard"
category = "elites"
[[cards.units]]
name = "Old Guard"
models = [{ name = "Veteran", count = 3, points = 12, stats = "WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+" }]
weapons = [{ name = "Rifle", count = 3, points = 2, range = 24, strength = 4, type = "Rapid Fire" }]
"#;

#[tokio::test]
async fn what_is_picked_from_another_list_is_copied_and_its_costs_add_up() {
    let site = Site::new();
    let (ann, list) = a_list(&site, CSV).await;
    site.submit(&ann, "/lists", &[("text", ARMOURY)]).await;
    let form = "name=Left&category=troops&u0.name=&u0.m0.name=&u0.m0.pick=Veteran&u0.m0.count=5\
        &u0.w0.name=&u0.w0.pick=Rifle&u0.w0.count=4&u0.gear=2x Rope @ 1.5&u1.name=&u1.pick=Old Guard";
    let fields: Vec<_> = form.split('&').filter_map(|field| field.split_once('=')).collect();
    assert_eq!(site.submit(&ann, &format!("{list}/cards/1"), &fields).await.status, 303);
    let card = roster(&site, &ann, &list).await["cards"][1].take();
    assert_eq!(card["points"], 60 + 8 + 3 + 42);
    assert_eq!(card["units"][0]["weapons"][0]["range"], "24");
    assert_eq!(card["units"][1]["name"], "Old Guard");
    assert!(site.get(&ann, &format!("{list}/cards/1")).await.text().contains("2x Rope @ 1.5"));

    site.submit(&ann, &list, &[("do", "copy"), ("card", "Old Guard")]).await;
    let cards = roster(&site, &ann, &list).await["cards"].take();
    assert_eq!(cards.as_array().unwrap().last().unwrap()["points"], 42);

    let (bo, his) = a_list(&site, CSV).await;
    assert_eq!(site.submit(&bo, &format!("{his}/cards/1"), &fields).await.status, 422);
}
