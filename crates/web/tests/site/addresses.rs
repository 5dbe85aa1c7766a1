//! The address in a QR code, and the ways of proxies.

use crate::{forms::new_game, site::Site};

#[tokio::test]
async fn behind_a_proxy_that_drops_the_port_forms_work_and_links_have_it() {
    let site = Site::new();
    let ann = site.browser().await;
    let game = new_game(&site, &ann, &[]).await.header("location").to_owned();
    for sign in [("referer", "https://table.test:8443/new"), ("x-forwarded-port", "8443")] {
        let request =
            ann.request("GET", &game).header("x-forwarded-proto", "https").header(sign.0, sign.1);
        assert!(
            site.send(request, "").await.text().contains("https://table.test:8443/join/"),
            "{sign:?}"
        );
    }
    for (host, status) in [("table.test", 303), ("table.test:4040", 403)] {
        let mut request = ann.request("POST", "/lists").header("origin", "https://table.test:8443");
        request.headers_mut().unwrap().insert("host", host.parse().unwrap());
        let request = request.header("content-type", "application/x-www-form-urlencoded");
        assert_eq!(
            site.send(request, format!("key={}&sample=lantern", ann.key)).await.status,
            status
        );
    }
}
