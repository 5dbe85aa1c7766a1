//! The pages, without their scripts.

use crate::site::{Client, Reply, Site};

pub(crate) async fn new_game(site: &Site, browser: &Client, more: &[(&str, &str)]) -> Reply {
    let usual = [
        ("name-1", "Ann"),
        ("name-2", "Bo"),
        ("edition", "4th"),
        ("points", "1,500"),
        ("width", "72"),
        ("depth", "48"),
    ];
    site.submit(browser, "/new", &[more, &usual].concat()).await
}

/// Answers the question on a game's page, and gives the page that follows.
pub(crate) async fn answer(
    site: &Site,
    browser: &Client,
    game: &str,
    fields: &[(&str, &str)],
) -> Reply {
    let page = site.get(browser, game).await.text();
    let question = page.split_once("question").unwrap().1;
    let prompt =
        question.split_once(r#"name="prompt" value=""#).unwrap().1.split('"').next().unwrap();
    let reply = site
        .submit(browser, &format!("{game}/answer"), &[fields, &[("prompt", prompt)]].concat())
        .await;
    if reply.status == 303 { site.get(browser, game).await } else { reply }
}

#[tokio::test]
async fn an_invitation_is_claimed_once_and_not_by_the_host() {
    let site = Site::new();
    let [ann, bo, late] = [site.browser().await, site.browser().await, site.browser().await];
    let game = new_game(&site, &ann, &[]).await.header("location").to_owned();
    let invitation =
        format!("/join/{}", site.get(&ann, &game).await.after(r#"href="http://table.test/join/"#));
    assert!(!site.get(&late, &game).await.text().contains("/join/"));

    let as_token = Client { token: Some(invitation["/join/".len()..].into()), ..Client::default() };
    assert_eq!(site.get(&as_token, &format!("/api{game}")).await.status, 401);
    assert_eq!(site.submit(&ann, &invitation, &[]).await.status, 422);
    assert!(site.get(&late, &invitation).await.text().contains("Join as Bo"));
    assert_eq!(site.submit(&bo, &invitation, &[]).await.header("location"), game);
    assert_eq!(site.submit(&late, &invitation, &[]).await.status, 404);
}

#[tokio::test]
async fn a_seat_moves_to_another_phone_and_leaves_the_old_one() {
    let site = Site::new();
    let [old, new] = [site.browser().await, site.browser().await];
    let game = new_game(&site, &old, &[("phones", "one")]).await.header("location").to_owned();
    let share = format!("{game}/share");
    assert_eq!(site.submit(&new, &share, &[("seat", "1")]).await.status, 404);
    site.submit(&old, &share, &[("seat", "1")]).await;
    let code = site.get(&old, &share).await.after(r#"href="http://table.test/join/"#);
    site.submit(&new, &format!("/join/{code}"), &[]).await;
    assert!(site.get(&new, &share).await.text().contains("Move Bo"));
    assert!(!site.get(&old, &share).await.text().contains("Move Bo"));
}

#[tokio::test]
async fn pages_have_a_strict_policy_and_keep_names_as_text() {
    let site = Site::new();
    let ann = site.browser().await;
    let game =
        new_game(&site, &ann, &[("name-1", "<script>Ann")]).await.header("location").to_owned();
    answer(&site, &ann, &game, &[("answer", "recon")]).await;
    for path in ["", "/share", "/replay"]
        .map(|rest| format!("{game}{rest}"))
        .into_iter()
        .chain(["/".into()])
    {
        let page = site.get(&ann, &path).await;
        let policy = page.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
        assert!(
            page.text().contains("&lt;script&gt;Ann") && !page.text().contains("<script>Ann"),
            "{path}"
        );
    }
}

#[tokio::test]
async fn a_refused_set_up_keeps_what_was_typed() {
    let site = Site::new();
    let typed = [
        ("module", "engagement"),
        ("name-2", "Bodil"),
        ("width", "20"),
        ("rules-text", "[engagement]\nmarker_spacin = 3"),
    ];
    let refused = new_game(&site, &site.browser().await, &typed).await;
    assert_eq!(refused.status, 422);
    for kept in [
        r#"value="Bodil""#,
        r#"value="20""#,
        "marker_spacin = 3",
        "too small",
        "Line 2",
        "engagement.marker_spacing",
    ] {
        assert!(refused.text().contains(kept), "{kept}");
    }
}

#[tokio::test]
async fn a_die_face_that_does_not_exist_is_refused() {
    let site = Site::new();
    let ann = site.browser().await;
    let game = new_game(&site, &ann, &[]).await.header("location").to_owned();
    answer(&site, &ann, &game, &[("answer", "roll")]).await;
    assert!(answer(&site, &ann, &game, &[("face", "7")]).await.text().contains("no face 7"));
    assert!(
        answer(&site, &ann, &game, &[("face", "4")]).await.text().contains("The mission is Recon")
    );
}

/// MR-11
#[tokio::test]
async fn a_shared_phone_shows_a_secret_only_in_its_owners_hand() {
    let site = Site::new();
    let phone = site.browser().await;
    let game = new_game(&site, &phone, &[("module", "master-roster"), ("phones", "one")])
        .await
        .header("location")
        .to_owned();
    let hand = format!("{game}/hand");
    for (seat, name, sample) in [("0", "Ann", "lantern"), ("1", "Bo", "rustwater")] {
        assert!(
            site.get(&phone, &game).await.text().contains(&format!("Pass the phone to {name}"))
        );
        site.submit(&phone, &hand, &[("seat", seat)]).await;
        answer(&site, &phone, &game, &[("sample", sample)]).await;
    }
    let shows = async |sample: usize| {
        site.get(&phone, &game)
            .await
            .text()
            .contains(&import::samples()[sample].roster.cards[0].name)
    };
    assert_eq!([shows(0).await, shows(1).await], [false, false]);
    site.submit(&phone, &hand, &[("seat", "1")]).await;
    assert_eq!([shows(0).await, shows(1).await], [false, true]);
}

#[tokio::test]
async fn the_rulebook_has_an_anchor_for_each_rule() {
    let (site, nobody) = (Site::new(), Client::default());
    assert!(site.get(&nobody, "/rules").await.text().contains(r#"href="/rules/master-roster""#));
    for (page, rule) in [("master-roster", "MR-14"), ("engagement", "RE-17"), ("fourth", "4E-6")] {
        assert!(
            site.get(&nobody, &format!("/rules/{page}"))
                .await
                .text()
                .contains(&format!(r#"id="{rule}""#))
        );
    }
}

/// MR-11
#[tokio::test]
async fn a_list_in_play_on_a_shared_phone_opens_only_in_its_owners_hand() {
    let site = Site::new();
    let phone = site.browser().await;
    let one_phone = [("module", "master-roster"), ("phones", "one")];
    let game = new_game(&site, &phone, &one_phone).await.header("location").to_owned();
    let csv = "name,category,points\nOrlo,HQ,100\nLeft,Troops,90\nRight,Troops,90\n";
    let list = site.submit(&phone, "/lists", &[("text", csv)]).await.header("location").to_owned();
    let hand = format!("{game}/hand");
    let opens = async || {
        let listed = site.get(&phone, "/lists").await.text().contains(&list);
        for rest in ["", "/files/csv", "/cards/0"] {
            assert_eq!(
                site.get(&phone, &format!("{list}{rest}")).await.text().contains("Orlo"),
                listed
            );
        }
        listed
    };
    site.submit(&phone, &hand, &[("seat", "0")]).await;
    answer(&site, &phone, &game, &[("list", &list["/lists/".len()..])]).await;
    site.submit(&phone, &hand, &[("seat", "1")]).await;
    assert!(!opens().await && !site.get(&phone, &game).await.text().contains(&list));
    site.submit(&phone, &hand, &[("seat", "0")]).await;
    assert!(opens().await);
    site.submit(&phone, &hand, &[]).await;
    assert!(!opens().await);
    new_game(&site, &phone, &one_phone).await;
    new_game(&site, &phone, &[("one-combat", "on"), ("edition", "6th"), ("phones", "one")]).await;
    assert!(!opens().await);
    let is_told = async || site.get(&phone, &game).await.text().contains("unsealed the lists");
    assert!(!is_told().await);
    site.submit(&phone, "/bin", &[("delete", &game["/games/".len()..])]).await;
    assert!(opens().await);
    site.submit(&phone, "/bin", &[("restore", &game["/games/".len()..])]).await;
    assert!(!opens().await && is_told().await);
}

#[tokio::test]
async fn one_tap_on_a_shared_phone_answers_a_vote_for_everyone() {
    let site = Site::new();
    let phone = site.browser().await;
    let fog = [("module", "fog-bank"), ("phones", "one"), ("name-3", "Cy"), ("name-4", "Di")];
    let game = new_game(&site, &phone, &fog).await.header("location").to_owned();
    answer(&site, &phone, &game, &[("answer", "suggest")]).await;
    for (vote, undone) in [("no", false), ("yes", true)] {
        let undo = site.get(&phone, &game).await.after(r#"name="prompt" value=""#);
        site.submit(&phone, &format!("{game}/answer"), &[("prompt", &undo)]).await;
        assert!(site.get(&phone, &game).await.text().contains("Bo, Cy, Di"));
        let page = answer(&site, &phone, &game, &[("answer", vote)]).await;
        assert_eq!(
            (page.status, page.text().contains("takes back the answer to “")),
            (200, undone)
        );
    }
}

#[tokio::test]
async fn the_address_of_a_refused_answer_leads_back_to_the_game() {
    let (site, nobody) = (Site::new(), Client::default());
    assert_eq!(site.get(&nobody, "/games/abc/answer").await.header("location"), "/games/abc");
    assert_eq!(site.get(&nobody, "/games/a%0Ab/answer").await.status, 303);
}
