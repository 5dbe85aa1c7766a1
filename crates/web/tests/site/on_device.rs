//! Links that work anywhere, the pages of a device that runs the site itself, and the laptop's first page.

use std::sync::Arc;

use host::{Host, RealWorld};

use crate::site::{Client, Site};

const RULES: &str =
    "name = 'Owl rules'\n[special_rules.tough]\nname = 'Tough'\neffects = [{ toughness = 1 }]";

#[tokio::test]
async fn a_link_to_a_rule_set_opens_on_a_server_that_has_never_seen_it() {
    let (site, elsewhere) = (Site::new(), Site::new());
    let ann = site.browser().await;
    let set = site
        .submit(&ann, "/workshop", &[("rules-text", RULES)])
        .await
        .header("location")
        .to_owned();
    let link = site.get(&ann, &set).await.after(r#"id="whole-link" href="http://table.test"#);
    let page = elsewhere.get(&Client::default(), &link).await.text();
    assert!(page.contains("Owl rules") && page.contains("Tough"), "{page}");

    let cut = elsewhere.get(&Client::default(), &link[..link.len() - 9]).await;
    assert!(cut.status == 422 && cut.text().contains("cut short"));
}

#[tokio::test]
async fn on_a_device_no_cookie_is_needed_and_no_page_offers_another_phone() {
    let mut site = Site::new();
    let host = Arc::new(Host::in_memory(&[], RealWorld).unwrap());
    site.router = web::on_device(host, &"https://club.test/sand/".parse().unwrap());
    let key = site.get(&Client::default(), "/sand/").await.after(r#"name="key" value=""#);
    let phone = Client { key, ..Client::default() };
    let fields = [
        ("edition", "4th"),
        ("points", "1500"),
        ("width", "72"),
        ("depth", "48"),
        ("phones", "each"),
    ];
    let game = site.submit(&phone, "/sand/new", &fields).await.header("location").to_owned();
    let cup = site.submit(&phone, "/sand/tournaments/new", &[("name", "Cup")]).await;
    let desk =
        cup.headers.get("location").map_or("/sand/tournaments/new", |it| it.to_str().unwrap());
    for path in ["/sand/", "/sand/new", &game, &format!("{game}/share"), desk] {
        let page = site.get(&phone, path).await;
        assert_eq!(page.status, 200, "{path}");
        for absent in ["personal code", "QR code", "One each", "No connection"] {
            assert!(!page.text().contains(absent), "{path} has {absent}");
        }
    }
    let odds = site.get(&phone, "/sand/odds/shoot").await.after(r#"id="share" href=""#);
    assert!(odds.starts_with("https://club.test/sand/#/odds/shoot?"), "{odds}");
}

#[tokio::test]
async fn the_laptop_s_first_page_has_the_address_for_phones_and_not_its_own() {
    let site = Site::new();
    let request = axum::http::Request::get("/connect").header("host", "127.0.0.1:4040");
    let page = site.send(request, "").await.text();
    assert!(
        page.contains("QR code") && page.contains("http://lan.test/") && page.contains("firewall")
    );
    assert!(!page.contains("127.0.0.1"));
}
