//! Real requests and replies, held against the OpenAPI document.

use boon::{Compiler, Schemas};
use serde_json::{Value, json};

use super::{
    club::{Club, PLAIN},
    table::{Sent, routes},
};
use crate::site::{Client, Site, two_players};

/// The document, as a source of schemas.
struct Document {
    compiler: Compiler,
    schemas: Schemas,
    json: Value,
}

impl Document {
    async fn of(site: &Site) -> Self {
        let json = site.get(&Client::default(), "/api/openapi.json").await.json();
        let mut compiler = Compiler::new();
        compiler.add_resource("urn:api", json.clone()).unwrap();
        Self { compiler, schemas: Schemas::new(), json }
    }

    /// `place` leads from the document's paths to some content.
    fn check(&mut self, place: &[&str], value: &Value) {
        let escaped = |part: &&str| part.replace('/', "~1").replace('{', "%7B").replace('}', "%7D");
        let pointer = place.iter().map(escaped).collect::<Vec<_>>().join("/");
        let schema =
            self.compiler.compile(&format!("urn:api#/paths/{pointer}/schema"), &mut self.schemas);
        if let Err(error) = self.schemas.validate(value, schema.unwrap()) {
            panic!("{place:?}: {error:#}");
        }
    }
}

#[tokio::test]
async fn every_route_s_request_reply_and_refusal_fits() {
    let club = Club::new(&PLAIN).await;
    let mut document = Document::of(&club.site).await;
    for route in routes().iter().filter(|route| route.is_api()) {
        let (path, method) = (route.pattern, &*route.method().to_lowercase());
        if let Sent::Json(body) = &route.sent {
            document.check(&[path, method, "requestBody", "content", "application/json"], body);
        }
        for person in &club.people {
            let reply = club.send(route, person).await;
            let (status, kind) = (reply.status.to_string(), reply.header("content-type"));
            let declared = &document.json["paths"][path][method]["responses"][&status];
            assert!(declared.is_object(), "{route} does not declare {status}");
            if kind.ends_with("json") {
                document
                    .check(&[path, method, "responses", &status, "content", kind], &reply.json());
            }
        }
    }
}

#[tokio::test]
async fn the_views_of_every_system_fit() {
    let site = Site::new();
    let mut document = Document::of(&site).await;
    let with = |mut setup: Value, option: &str| {
        setup[option] = true.into();
        setup
    };
    let kr = json!({ "edition": "41kr", "players": [{ "name": "Ann" }, { "name": "Bo" }] });
    for setup in [
        two_players("4th", &["master-roster"]),
        with(two_players("6th", &["engagement"]), "map"),
        with(two_players("6th", &["fog-bank"]), "map"),
        with(two_players("6th", &["challenges"]), "one_combat"),
        with(kr.clone(), "lists"),
        with(kr, "screen"),
    ] {
        let game = site.create(setup).await;
        for _ in 0..40 {
            let Some((seat, prompt)) = site.next_prompt(&game).await else { break };
            let view = site.answer(&game, seat, &prompt["id"], &prompt["suggestion"]).await.json();
            document.check(
                &["/api/games/{id}", "get", "responses", "200", "content", "application/json"],
                &view,
            );
        }
    }
}

#[tokio::test]
async fn the_queries_are_declared() {
    let document = Document::of(&Site::new()).await.json;
    let queries = |path: &str| -> Vec<_> {
        let parameters = document["paths"][path]["get"]["parameters"].as_array().unwrap().iter();
        parameters.filter(|it| it["in"] == "query").map(|it| it["name"].as_str().unwrap()).collect()
    };
    let mut printing = queries("/api/tournaments/{id}/files/{name}");
    printing.sort_unstable();
    assert_eq!(
        (printing, queries("/api/games/{id}/export")),
        (vec!["layout", "paper", "round"], vec!["whole"])
    );
}
