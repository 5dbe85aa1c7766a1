//! Under a base path every route works, and every address that the site gives out is under it.

use std::collections::BTreeSet;

use axum::http::Request;
use html5gum::{Token, Tokenizer};

use super::{
    club::{Club, PLAIN},
    table::routes,
};
use crate::site::{Client, Reply, Site};

const BASE: &str = "/club/sandtable";
const ORIGIN: &str = "http://table.test";

/// Mounts the site, and puts the base in front of every request that is sent to it.
fn mount(site: &mut Site) {
    let add_base = async |mut request: Request<_>| {
        *request.uri_mut() = format!("{BASE}{}", request.uri()).parse().unwrap();
        request
    };
    let mounted = web::mount(site.router.clone(), &BASE.parse().unwrap());
    site.router = mounted.layer(axum::middleware::map_request(add_base));
}

/// The addresses in a reply's headers, and in any attribute of its page.
fn addresses(reply: &Reply) -> Vec<String> {
    let header = |name| reply.headers.get_all(name).iter().map(|value| value.to_str().unwrap());
    let cookie_path = |cookie: &str| {
        cookie.split("; ").find_map(|part| part.strip_prefix("Path=")).unwrap().to_owned()
    };
    let mut found: Vec<_> = header("location").map(String::from).collect();
    found.extend(header("set-cookie").map(cookie_path));
    if !header("content-type").any(|kind| kind.starts_with("text/html")) {
        return found;
    }
    for token in Tokenizer::new(reply.text().as_str()).flatten() {
        let Token::StartTag(tag) = token else { continue };
        for (name, value) in tag.attributes {
            let (name, value) = (String::from_utf8_lossy(&name), String::from_utf8_lossy(&value));
            let value = value.trim_start_matches(ORIGIN);
            let is_link = ["href", "src", "action"].contains(&&*name);
            let is_here = value.starts_with(['#', '?']) || value.starts_with("data:");
            // A field's value goes back to the server, and the browser never follows it.
            if (is_link && !is_here) || (value.starts_with('/') && name != "value") {
                found.push(value.to_owned());
            }
        }
    }
    found
}

/// The pattern of a route that an address leads to, if it is under the base.
fn route_of(address: &str, patterns: &BTreeSet<&'static str>) -> Option<&'static str> {
    let path = address.strip_prefix(BASE)?.split(['?', '#']).next()?;
    patterns.iter().copied().find(|pattern| {
        let mut parts = pattern.split('/').zip(path.split('/'));
        pattern.split('/').count() == path.split('/').count()
            && parts.all(|(wanted, given)| wanted == given || wanted.starts_with('{'))
    })
}

#[tokio::test]
async fn every_link_form_asset_redirect_and_cookie_is_a_route_under_the_base() {
    let (mut club, mut reached) = (Club::new(&PLAIN).await, BTreeSet::new());
    mount(&mut club.site);
    let patterns = routes().iter().map(|route| route.pattern).collect();
    for route in routes() {
        // A stranger is shown the pages of refusal, and Ann the rest.
        for person in [0, 3] {
            let reply = club.send(&route, &club.people[person]).await;
            assert_eq!(reply.status, route.statuses[person], "{route}");
            for address in addresses(&reply) {
                let leads_to = route_of(&address, &patterns);
                reached.insert(leads_to.unwrap_or_else(|| panic!("{route} gives out {address}")));
            }
        }
    }
    assert!(reached.len() > 40, "{reached:#?}");
    let document = club.site.get(&Client::default(), "/api/openapi.json").await.json();
    assert_eq!(document["servers"][0]["url"], BASE);
}

#[tokio::test]
async fn the_passphrase_is_asked_for_under_the_base_and_leads_on_under_it() {
    let mut site = Site::new();
    site.restart(Some("tea"));
    mount(&mut site);
    let (phone, path) = (site.browser().await, "/new?module=fog-bank");
    let asked = site.get(&phone, path).await;
    assert_eq!(asked.status, 403);
    let then = asked.after(r#"name="then" value=""#);
    let given = site.submit(&phone, "/passphrase", &[("passphrase", "tea"), ("then", &then)]).await;
    assert_eq!(given.header("location"), format!("{BASE}{path}"));
    assert!([asked, given].iter().flat_map(addresses).all(|address| address.starts_with(BASE)));
}

/// The cookie is not sent outside the base, so a page served there would replace it.
#[tokio::test]
async fn an_address_outside_the_base_leads_home_and_sets_no_cookie() {
    let mut site = Site::new();
    site.router = web::mount(site.router, &format!("{BASE}/").parse().unwrap());
    for path in ["/", "/lists", BASE, &format!("{BASE}s/lists")] {
        let reply = site.get(&Client::default(), path).await;
        assert_eq!((reply.status, addresses(&reply)), (303, vec![format!("{BASE}/")]), "{path}");
    }
}

#[test]
fn no_script_or_stylesheet_has_an_absolute_path() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets")).unwrap() {
        let path = file.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        for start in ["\"/", "'/", "`/", "url(/"] {
            let mut rests = text.split(start).skip(1);
            assert!(!rests.any(|rest| rest.starts_with(char::is_alphabetic)), "{path:?}");
        }
    }
}
