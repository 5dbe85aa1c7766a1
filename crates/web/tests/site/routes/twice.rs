//! Every form, sent twice.

use super::{
    club::{Club, PLAIN},
    table::routes,
};
use crate::site::Reply;

fn outcome(reply: &Reply) -> (u16, Option<&str>) {
    (reply.status, reply.headers.get("location").map(|place| place.to_str().unwrap()))
}

/// A running playtest stores its report in its own time.
fn stored(club: &Club) -> impl PartialEq + use<> {
    let mut stored = club.site.stored();
    let playtests = stored.remove("playtests").unwrap().len();
    (stored, playtests)
}

#[tokio::test]
async fn a_form_that_is_sent_again_at_once_or_after_a_restart_leads_to_the_same_page_and_does_nothing()
 {
    let (mut club, mut sent) = (Club::new(&PLAIN).await, Vec::new());
    for route in routes().into_iter().filter(|route| route.method() == "POST" && !route.is_api()) {
        let (request, body) = club.request(&route, club.ann());
        let (parts, ()) = request.body(()).unwrap().into_parts();
        let again = move || {
            let mut request = axum::http::Request::post(parts.uri.clone());
            *request.headers_mut().unwrap() = parts.headers.clone();
            request
        };
        let receipts = club.site.stored()["receipts"].len();
        let (first, second) = tokio::join!(
            club.site.send(again(), body.clone()),
            club.site.send(again(), body.clone())
        );
        assert_eq!(first.status, route.statuses[3], "{route}");
        assert_eq!(outcome(&first), outcome(&second), "{route}");
        assert_eq!(
            club.site.stored()["receipts"].len() - receipts,
            usize::from(first.status == 303),
            "{route}"
        );
        sent.push((route, again, body, first));
    }
    club.site.restart(None);
    let before = stored(&club);
    for (route, again, body, first) in sent {
        assert_eq!(outcome(&club.site.send(again(), body).await), outcome(&first), "{route}");
        assert!(stored(&club) == before, "{route} does something");
    }
}

#[tokio::test]
async fn every_form_on_every_page_says_which_page_it_is_from() {
    let (club, mut forms) = (Club::new(&PLAIN).await, 0);
    for route in routes().iter().filter(|route| route.method() == "GET" && !route.is_api()) {
        let page = club.send(route, club.ann()).await.text();
        for form in page.split("<form").skip(1).filter_map(|form| form.split("</form>").next()) {
            if form.split('>').next().unwrap().contains(r#"method="post""#) {
                assert!(form.contains(r#"name="once""#), "{route}: {form:.200}");
                forms += 1;
            }
        }
    }
    assert!(forms > 40, "{forms}");
}
