//! The stylesheets and scripts, which are part of the binary.

use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use itertools::Itertools;
use rust_embed::{Embed, EmbeddedFile};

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
        .route("/assets/all.css", get(all_styles))
        .route("/assets/playtest.css", get(report_styles))
}

/// Every stylesheet in one, with `base.css` first, since each request costs a phone some time.
async fn all_styles(headers: HeaderMap) -> Response {
    let names = Assets::iter().filter(|name| name.ends_with(".css"));
    let names = names.sorted_by_key(|name| (name != "base.css", name.clone()));
    unless_known(CSS, &Vec::from_iter(names.filter_map(|name| Assets::get(&name))), &headers)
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
    Ok(unless_known(kind, &[file], &headers))
}

/// Some files end to end, unless a request's `headers` show that the browser has them already.
fn unless_known(kind: &str, files: &[EmbeddedFile], headers: &HeaderMap) -> Response {
    let digests = files.iter().flat_map(|file| file.metadata.sha256_hash().into_iter().take(8));
    let tag = format!("W/\"{:02x}\"", digests.format(""));
    let unchanged = headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag);
    let headers =
        [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-cache"), (header::ETAG, &tag)];
    if unchanged {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, files.iter().map(|file| file.data.to_vec()).concat()).into_response()
    }
}
