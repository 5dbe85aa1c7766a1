//! The stylesheets and scripts, which are part of the binary.

use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use itertools::Itertools;
use rust_embed::Embed;

use crate::{App, Fault};

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

const CSS: &str = "text/css; charset=utf-8";

pub(crate) fn routes() -> Router<App> {
    // A playtest's page shares this stylesheet with its saved copy.
    let report_styles = async || {
        ([(header::CONTENT_TYPE, CSS), (header::CACHE_CONTROL, "no-cache")], print::PLAYTEST_STYLES)
    };
    Router::new()
        .route("/assets/{name}", get(asset))
        .route("/assets/playtest.css", get(report_styles))
}

/// The stylesheets' names, in the order in which they apply.
pub(crate) fn stylesheets() -> Vec<String> {
    let names = Assets::iter().filter(|name| name.ends_with(".css")).map(String::from);
    names.sorted_by_key(|name| (name != "base.css", name.clone())).collect()
}

async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Result<Response, Fault> {
    let file = Assets::iter()
        .find(|known| *known == name)
        .and_then(|name| Assets::get(&name))
        .ok_or_else(Fault::not_found)?;
    let kind = match name.rsplit('.').next() {
        Some("css") => CSS,
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    let tag = format!("W/\"{:02x}\"", file.metadata.sha256_hash()[..8].iter().format(""));
    let unchanged = headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag);
    let headers =
        [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-cache"), (header::ETAG, &tag)];
    Ok(if unchanged {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, file.data).into_response()
    })
}
