//! A server with a passphrase.

use super::{
    club::{Club, PLAIN},
    table::{Route, routes},
};
use crate::site::{Client, Site, two_players};

const PASSPHRASE: &str = "thé and dice";

fn locked() -> Site {
    let mut site = Site::new();
    site.restart(Some(PASSPHRASE));
    site
}

/// The browser, with whatever cookie it was given for a guess.
async fn guess(site: &Site, phone: &Client, guess: &str, then: &str) -> (u16, Client, String) {
    let reply = site.submit(phone, "/passphrase", &[("passphrase", guess), ("then", then)]).await;
    let cookies = reply.headers.get_all("set-cookie").iter();
    let cookies: Vec<_> =
        cookies.filter_map(|line| line.to_str().ok()?.split(';').next()).collect();
    let next = if reply.status == 303 { reply.header("location") } else { "" };
    (reply.status, Client { cookie: Some(cookies.join("; ")), ..phone.clone() }, next.to_owned())
}

#[tokio::test]
async fn without_it_no_route_starts_anything_and_what_has_started_goes_on() {
    let mut club = Club::new(&PLAIN).await;
    club.site.restart(Some(PASSPHRASE));
    let started = |club: &Club| {
        let stored = club.site.stored();
        ["games", "tournaments", "chronicles"].map(|table| stored[table].len())
    };
    let (before, mut refused) = (started(&club), Vec::new());
    let may_start = |route: &Route| route.method() == "POST" || !route.pattern.contains('{');
    for route in routes().into_iter().filter(may_start) {
        let reply = club.send(&route, club.ann()).await;
        if reply.status >= 400 && reply.text().contains("passphrase") {
            refused.push(route.to_string());
        }
        assert_eq!(started(&club), before, "{route}");
    }
    refused.sort();
    let expected = [
        "GET /new",
        "GET /one-combat",
        "GET /playtests",
        "GET /tournaments/new",
        "POST /api/games",
        "POST /api/imports",
        "POST /api/tournaments",
        "POST /backup/restore",
        "POST /import",
        "POST /new",
        "POST /passphrase",
        "POST /playtests",
        "POST /tournaments/new",
    ];
    assert_eq!(refused, expected);
}

#[tokio::test]
async fn a_browser_is_asked_once_and_then_goes_where_it_was_going() {
    let (mut site, path) = (locked(), "/new?module=fog-bank");
    let phone = site.browser().await;
    assert_eq!(site.get(&phone, path).await.after(r#"name="then" value=""#), path);
    let (status, refused, _) = guess(&site, &phone, "tea", path).await;
    assert_eq!([status, site.get(&refused, path).await.status], [403, 403]);

    let (_, admitted, next) = guess(&site, &phone, &format!(" {PASSPHRASE} "), path).await;
    assert_eq!((next.as_str(), site.get(&admitted, path).await.status), (path, 200));
    let setup = [("edition", "4th"), ("points", "1500"), ("width", "72"), ("depth", "48")];
    assert!(site.submit(&admitted, "/new", &setup).await.header("location").starts_with("/games/"));

    let proof = admitted.cookie.as_ref().unwrap().split(';').next().unwrap();
    let another = site.browser().await.cookie.map(|own| format!("{own}; {proof}"));
    assert!(proof.starts_with("sandtable-passphrase="));
    assert_eq!(site.get(&Client { cookie: another, ..phone }, path).await.status, 403);
    site.restart(Some("a new one"));
    assert_eq!(site.get(&admitted, path).await.status, 403);
}

#[tokio::test]
async fn the_form_leads_to_no_other_site() {
    let site = locked();
    for then in
        ["http://elsewhere.test/new", "//elsewhere.test/new", "/\\elsewhere.test", "/new\r\nx: y"]
    {
        assert_eq!(guess(&site, &site.browser().await, PASSPHRASE, then).await.2, "/", "{then}");
    }
}

#[tokio::test]
async fn a_program_sends_it_as_its_token_and_cannot_go_on_guessing() {
    let site = locked();
    let status = async |token: &str| {
        let client = Client { token: Some(token.into()), ..Client::default() };
        site.post(&client, "/api/games", two_players("4th", &[])).await.status
    };
    for _ in 0..12 {
        assert_eq!(status(PASSPHRASE).await, 201);
    }
    let mut statuses = Vec::new();
    for _ in 0..20 {
        statuses.push(status("tea").await);
    }
    assert!(statuses[..10] == [401; 10] && statuses[10..].contains(&429), "{statuses:?}");
    assert_eq!(status(PASSPHRASE).await, 201);
}

#[tokio::test]
async fn wrong_guesses_from_its_address_do_not_lock_out_a_browser_that_has_given_it() {
    let site = locked();
    let (_, admitted, _) = guess(&site, &site.browser().await, PASSPHRASE, "/new").await;
    let (guesser, mut last) = (site.browser().await, 0);
    for _ in 0..20 {
        last = last.max(guess(&site, &guesser, "tea", "/new").await.0);
    }
    assert_eq!([last, site.get(&admitted, "/new").await.status], [429, 200]);
}
