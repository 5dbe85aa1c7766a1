//! Getting a seat back after a phone or its cookie is lost.

use serde_json::json;

use crate::{
    event::{ANN, Event, ORGANISER},
    forms::{answer, new_game},
    lists::CSV,
    site::{Client, Site, hidden_fields},
};

const JOIN: &str = r#"/join/"#;

/// Ann and Bo, each on a phone, and the address of their game of Master Roster.
async fn playing(site: &Site) -> ([Client; 2], String, String) {
    let [ann, bo] = [site.browser().await, site.browser().await];
    let game =
        new_game(site, &ann, &[("module", "master-roster")]).await.header("location").to_owned();
    let invitation = format!("{JOIN}{}", site.get(&ann, &game).await.after(JOIN));
    site.submit(&bo, &invitation, &[]).await;
    answer(site, &ann, &game, &[("sample", "lantern")]).await;
    answer(site, &bo, &game, &[("sample", "rustwater")]).await;
    ([ann, bo], game, invitation)
}

async fn sees_bo_s_cards(site: &Site, phone: &Client, game: &str) -> bool {
    site.get(phone, game).await.text().contains(&import::samples()[1].roster.cards[0].name)
}

async fn code_of(site: &Site, phone: &Client) -> String {
    site.get(phone, "/me").await.text().split_once(r#"id="code">"#).unwrap().1[..14].to_owned()
}

#[tokio::test]
async fn a_personal_code_brings_seats_and_lists_to_a_new_phone_however_it_is_typed() {
    let mut site = Site::new();
    let ([ann, bo], game, _) = playing(&site).await;
    let list = site.submit(&bo, "/lists", &[("text", CSV)]).await.header("location").to_owned();
    let code = code_of(&site, &bo).await;
    site.restart(None);
    assert!(!format!("{:?}", site.stored()).contains(&code.replace('-', "")));

    let new = site.browser().await;
    let own = site.submit(&new, "/lists", &[("text", CSV)]).await.header("location").to_owned();
    assert!(!sees_bo_s_cards(&site, &new, &game).await);
    let form = hidden_fields(&site.get(&new, "/me").await, "Open my games");
    let typed = code.to_lowercase().replace('-', " ").replace('0', "o");
    let new = site.after(&site.submit_from(&new, "/me", &form, &[("code", &typed)]).await).await;
    assert_eq!(site.submit_from(&new, "/me", &form, &[("code", &typed)]).await.status, 303);

    assert!(sees_bo_s_cards(&site, &new, &game).await);
    assert_eq!([site.get(&new, &list).await.status, site.get(&new, &own).await.status], [200, 200]);
    let log = site.get(&ann, &format!("{game}/log")).await.text();
    assert_eq!(log.matches("A personal code opens Bo's seat").count(), 1);
}

#[tokio::test]
async fn a_new_code_shuts_out_the_old_one_and_every_other_device() {
    let site = Site::new();
    let ([_, bo], game, _) = playing(&site).await;
    let (code, snoop) = (code_of(&site, &bo).await, site.browser().await);
    let snoop = site.after(&site.submit(&snoop, "/me", &[("code", &code)]).await).await;
    assert!(site.get(&bo, "/me").await.text().contains("last opened another device"));
    let bo = site.after(&site.submit(&bo, "/me", &[("renew", "")]).await).await;
    assert!(
        sees_bo_s_cards(&site, &bo, &game).await && !sees_bo_s_cards(&site, &snoop, &game).await
    );
    assert_eq!(site.submit(&snoop, "/me", &[("code", &code)]).await.status, 422);
}

#[tokio::test]
async fn codes_cannot_be_guessed_for_ever_nor_two_opponents_joined() {
    let site = Site::new();
    let ([ann, bo], game, _) = playing(&site).await;
    assert_eq!(site.submit(&ann, "/me", &[("code", &code_of(&site, &bo).await)]).await.status, 422);
    assert!(!sees_bo_s_cards(&site, &ann, &game).await);
    for _ in 0..30 {
        site.submit(&ann, "/me", &[("code", "AAAA")]).await;
    }
    let refused = site.submit(&ann, "/me", &[("code", "AAAA")]).await;
    assert!(refused.status == 429 && refused.text().contains("The limit is 10"));
}

#[tokio::test]
async fn scanning_your_own_invitation_again_opens_the_game() {
    let site = Site::new();
    let ([_, bo], game, invitation) = playing(&site).await;
    assert_eq!(site.get(&bo, &invitation).await.header("location"), game);
    assert_eq!(site.submit(&bo, &invitation, &[]).await.header("location"), game);
}

/// MR-11
#[tokio::test]
async fn a_seat_that_an_opponent_invites_again_moves_in_the_open_and_can_be_taken_back() {
    let site = Site::new();
    let ([ann, bo], game, _) = playing(&site).await;
    let (share, new) = (format!("{game}/share"), site.browser().await);
    let invite = async || {
        assert_eq!(site.submit(&ann, &share, &[("seat", "1")]).await.status, 303);
        format!("{JOIN}{}", site.get(&ann, &share).await.after(JOIN))
    };
    assert_eq!(site.submit(&new, &share, &[("seat", "1")]).await.status, 404);

    let withdrawn = invite().await;
    assert!(
        site.get(&bo, &game).await.text().contains("A new phone has been invited to Bo's seat")
    );
    site.submit(&bo, &share, &[("keep", "1")]).await;
    assert_eq!(site.submit(&new, &withdrawn, &[]).await.status, 404);

    site.submit(&new, &invite().await, &[]).await;
    assert!(sees_bo_s_cards(&site, &new, &game).await && !sees_bo_s_cards(&site, &bo, &game).await);
    for page in ["/", &game] {
        assert!(site.get(&bo, page).await.text().contains("moved to another phone"), "{page}");
    }
    site.submit(&bo, &share, &[("keep", "1")]).await;
    assert!(sees_bo_s_cards(&site, &bo, &game).await && !sees_bo_s_cards(&site, &new, &game).await);
    let log = site.get(&bo, &format!("{game}/log")).await.text();
    assert_eq!(
        [log.matches("Ann invites a new phone").count(), log.matches("seat moves").count()],
        [2, 2]
    );
}

#[tokio::test]
async fn the_laptop_finds_a_game_and_invites_a_seat_again_and_a_proxy_is_not_the_laptop() {
    let site = Site::new();
    let (_, game, _) = playing(&site).await;
    let laptop = site.browser().await;
    let from = |method, path: &str, more: &[(&'static str, &str)]| {
        let mut request = laptop
            .request(method, path)
            .header("content-type", "application/x-www-form-urlencoded");
        for (name, value) in [("host", "localhost:4040")].iter().chain(more) {
            request.headers_mut().unwrap().insert(*name, value.parse().unwrap());
        }
        request
    };
    let (share, form) = (format!("{game}/share"), format!("key={}&seat=1", laptop.key));
    for sign in [
        ("x-forwarded-for", "192.0.2.1"),
        ("via", "1.1 proxy"),
        ("host", "club.test"),
        ("referer", "https://club.test/"),
    ] {
        assert!(!site.send(from("GET", "/", &[sign]), "").await.text().contains(&game), "{sign:?}");
        assert_eq!(
            site.send(from("POST", &share, &[sign]), form.clone()).await.status,
            404,
            "{sign:?}"
        );
    }
    assert!(site.send(from("GET", "/", &[]), "").await.text().contains(&share));
    assert_eq!(site.send(from("POST", &share, &[]), form).await.status, 303);
    assert!(site.send(from("GET", &share, &[]), "").await.text().contains("http://lan.test/join/"));
}

#[tokio::test]
async fn moving_a_seat_in_a_tournament_moves_the_whole_player() {
    let site = Site::new();
    let event = Event::playing(&site, json!({}), json!({})).await;
    let (old, new) = (event.phone(ANN).await, site.browser().await);
    let share = format!("/games/{}/share", event.game(1, 1).await.id);
    assert_eq!(site.submit(&old, &share, &[("seat", "1")]).await.status, 422);
    site.submit(&old, &share, &[("seat", "0")]).await;
    site.submit(&new, &format!("{JOIN}{}", site.get(&old, &share).await.after(JOIN)), &[]).await;
    let list = event.page("/players/1/list");
    assert_eq!(
        [site.get(&old, &list).await.status, site.get(&new, &list).await.status],
        [403, 200]
    );

    event.must(ORGANISER, json!({ "do": "pair" })).await;
    event.order(json!({ "do": "publish" })).await;
    assert!(site.get(&new, &event.page("")).await.text().contains("Ann · round 2"));
}
