//! What must hold of every route. The tests here go through one table, which must have them all.

mod access;
mod base_path;
mod club;
mod names;
mod passphrase;
mod schema;
mod table;
mod twice;

use std::collections::BTreeSet;

use crate::site::{Client, Site};

/// The router lists its paths only when it is printed, and a path's methods when it refuses another.
async fn served(site: &Site) -> BTreeSet<String> {
    let printed = format!("{:?}", site.router);
    let paths: BTreeSet<_> = printed.split('"').filter(|text| text.starts_with('/')).collect();
    let mut routes = BTreeSet::new();
    for path in paths.into_iter().filter(|path| !path.contains("__private__axum")) {
        let example = path.replace(['{', '}'], "");
        let refused = site.send(Client::default().request("TRACE", &example), "").await;
        let methods = refused.header("allow").split(',').filter(|method| *method != "HEAD");
        routes.extend(methods.map(|method| format!("{method} {path}")));
    }
    routes
}

#[tokio::test]
async fn the_table_has_every_route_and_no_other() {
    let listed: BTreeSet<_> = table::routes().iter().map(ToString::to_string).collect();
    let served = served(&Site::new()).await;
    let differing: Vec<_> = served.symmetric_difference(&listed).collect();
    assert!(differing.is_empty(), "say in table.rs who may use {differing:#?}");
}
