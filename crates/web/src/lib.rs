//! Routes, pages and the live stream. Internal to Sandtable.
//!
//! The pages and the JSON API use the same protocol: both show a view and post answers.
//! Neither holds a rule. Handlers run on blocking threads, so they call the host directly.

mod address;
mod api;
mod assets;
mod download;
mod fault;
mod guard;
mod pages;
mod paperwork;
mod playtests;
mod stream;

use std::sync::Arc;

use address::Address;
pub use address::mount;
use axum::{Router, extract::DefaultBodyLimit, http::Uri, middleware};
use fault::Fault;
use host::Host;
use tower_http::compression::CompressionLayer;

/// What every handler is given.
#[derive(Clone)]
struct App {
    host: Arc<Host>,
    playtests: playtests::Playtests,
    /// Where phones reach the server just now, such as `http://192.168.1.20:4040`, the likeliest first.
    origins: Arc<dyn Fn() -> Vec<String> + Send + Sync>,
    passphrase: Option<guard::Passphrase>,
    requests: guard::RateLimit,
    guessed_codes: guard::Guesses,
    form_locks: guard::FormLocks,
}

/// The whole site, for a browser that runs it itself. `home` is the address of its home page.
pub fn on_device(host: Arc<Host>, home: &Uri) -> Router {
    let origin = home.to_string().trim_end_matches(home.path()).to_owned();
    address::mount_on_device(guarded_routes(host, move || vec![origin.clone()], None), home)
}

/// The whole site. The first of `origins` goes into links made for a browser on the server's own machine.
/// With a `passphrase`, only those who know it can start a game, a tournament or a playtest.
pub fn router(
    host: impl Into<Arc<Host>>,
    origins: impl Fn() -> Vec<String> + Send + Sync + 'static,
    passphrase: Option<&str>,
) -> Router {
    guarded_routes(host.into(), origins, passphrase).layer(CompressionLayer::new())
}

fn guarded_routes(
    host: Arc<Host>,
    origins: impl Fn() -> Vec<String> + Send + Sync + 'static,
    passphrase: Option<&str>,
) -> Router {
    let passphrase = passphrase.map(guard::Passphrase::new);
    let app = App {
        host,
        playtests: playtests::Playtests::default(),
        origins: Arc::new(origins),
        passphrase,
        requests: guard::RateLimit::default(),
        guessed_codes: guard::Guesses::default(),
        form_locks: guard::FormLocks::default(),
    };
    let ask_passphrase = middleware::from_fn_with_state(app.clone(), guard::ask_passphrase);
    let pages = pages::routes()
        .route_layer(middleware::from_fn_with_state(app.clone(), guard::take_form_once))
        .route_layer(ask_passphrase.clone())
        .layer(middleware::from_fn_with_state(app.clone(), guard::identify_device));
    Router::new()
        .merge(pages)
        .merge(api::routes().route_layer(ask_passphrase))
        .merge(assets::routes())
        .fallback(async || Fault::not_found())
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn_with_state(guard::Quota::costly_requests(), guard::limit_costly))
        .layer(middleware::from_fn_with_state(app.clone(), guard::read_then_block))
        .layer(middleware::from_fn(guard::refuse_other_sites))
        .layer(middleware::from_fn_with_state(guard::Quota::streams(), guard::limit_streams))
        .layer(middleware::from_fn_with_state(app.clone(), guard::limit_rate))
        .layer(middleware::from_fn(fault::present))
        .layer(middleware::map_response(guard::harden))
        .with_state(app)
}
