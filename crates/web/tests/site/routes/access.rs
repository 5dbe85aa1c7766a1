//! No token, the opponent's, one from another game, and a form from another site.

use super::{
    club::{Club, PLAIN, Person},
    names::readable,
    table::{Route, routes},
};
use crate::site::Client;

/// Sends a request as each of the others, and gives their statuses.
async fn try_others(club: &Club, route: &Route) -> Vec<u16> {
    let mut statuses = Vec::new();
    for other in &club.people[..3] {
        let stored = club.site.stored();
        let reply = club.send(route, other).await;
        let seen = format!("{:?}{}", reply.headers, readable(&reply));
        for secret in club.ann().credentials().into_iter().chain([PLAIN.secret]) {
            assert!(!seen.contains(secret), "{route} gives away {secret}");
        }
        assert!(!seen.contains("access-control-allow"), "{route} is open to other sites' scripts");
        if reply.status >= 400 || route.method() == "GET" {
            assert!(club.site.stored() == stored, "{route} stores something");
        }
        statuses.push(reply.status);
    }
    statuses
}

#[tokio::test]
async fn nobody_else_reads_or_changes_what_is_ann_s() {
    let (club, mut faults) = (Club::new(&PLAIN).await, Vec::new());
    let mut hers = club.belongings().await;
    assert!(hers[..2].iter().all(|page| page.text().contains(PLAIN.secret)));
    for route in routes() {
        let statuses = try_others(&club, &route).await;
        if statuses != route.statuses[..3] {
            faults.push(format!("{route} {} gives {statuses:?}", route.last));
        }
        if route.to_string().ends_with("/releases") && statuses.iter().any(|it| *it < 400) {
            // Her opponent releases his own secrets, which is said in everybody's log.
            hers = club.belongings().await;
            assert!(hers.iter().any(|page| page.text().contains("agrees to save the game")));
        } else if route.method() == "POST" && statuses.iter().any(|status| *status < 400) {
            assert!(club.belongings().await == hers, "{route} changes what is Ann's");
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// So the others are refused for who they are, and not for a faulty request.
#[tokio::test]
async fn the_same_requests_work_for_ann() {
    let (club, mut faults) = (Club::new(&PLAIN).await, Vec::new());
    for route in routes() {
        let reply = club.send(&route, club.ann()).await;
        if reply.status != route.statuses[3] {
            let text = reply.text();
            let why = text.split("problems").nth(1).unwrap_or_default();
            faults.push(format!("{route} {} gives {} {why:.200}", route.last, reply.status));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Another site can make Ann's browser post anything, but can't read her key or add a token.
#[tokio::test]
async fn a_form_from_another_site_is_refused() {
    let club = Club::new(&PLAIN).await;
    let (stored, ann) = (club.site.stored(), &club.ann().phone);
    let browser = Person::with_no_tokens;
    let guessing = browser(Client { key: club.people[2].phone.key.clone(), ..ann.clone() });
    let cookieless = browser(Client { cookie: None, ..ann.clone() });
    for route in routes().iter().filter(|route| route.method() == "POST") {
        for origin in ["http://elsewhere.test", "http://table.test.elsewhere.test", "null"] {
            let (request, body) = club.request(route, &browser(ann.clone()));
            let reply = club.site.send(request.header("origin", origin), body).await;
            assert_eq!(reply.status, 403, "{route} from {origin}");
        }
        // An old browser names no origin. The API heeds no cookie, so it gains nothing there.
        if !route.is_api() {
            assert_eq!(club.send(route, &guessing).await.status, 403, "{route}");
            let reply = club.send(route, &cookieless).await;
            assert_eq!((reply.status, reply.headers.get("set-cookie")), (403, None), "{route}");
        }
    }
    assert!(club.site.stored() == stored);
}

#[tokio::test]
async fn the_api_heeds_no_cookie() {
    let club = Club::new(&PLAIN).await;
    let browser = Person::with_no_tokens(club.ann().phone.clone());
    for route in routes().iter().filter(|route| route.is_api()) {
        let reply = club.send(route, &browser).await;
        assert_eq!(reply.status, route.statuses[0], "{route}");
        assert!(!readable(&reply).contains(PLAIN.secret), "{route}");
    }
}
