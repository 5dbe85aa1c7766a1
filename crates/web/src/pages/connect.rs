//! The page that a laptop opens on: the code for phones to scan, and help when they can't connect.

use axum::{Router, extract::State, routing::get};
use maud::{Markup, html};

use super::{join::qr_code, layout::page};
use crate::{Address, App, guard::Device};

pub(super) fn routes() -> Router<App> {
    Router::new().route("/connect", get(show))
}

async fn show(State(app): State<App>, device: Device) -> Markup {
    let is_for_phones = |origin: &String| !origin.contains("//127.") && !origin.contains("//[::1]");
    // Only the laptop itself is told of its other networks.
    let origins = if device.is_server { (app.origins)() } else { vec![device.origin.clone()] };
    let links = Vec::from_iter(
        origins.iter().filter(|it| is_for_phones(it)).map(|it| format!("{it}{}", Address::HOME)),
    );
    let content = html! {
        h1 { "Sandtable is running" }
        @if let Some(link) = links.first() {
            section.invitation { p { "Scan this with each phone's camera, or type the address." } (qr_code(link)) }
        } @else {
            p.notice.bad { "This computer is on no network that phones can reach. Join a Wi-Fi network or a phone's hotspot, and reload this page." }
        }
        div.options { a.button.primary href=(Address::HOME) { "Start a game or a tournament here" } }
        p.help { "Keep Sandtable's own window open. Closing it stops the server, and every game is kept for next time." }
        h2 { "If a phone can't connect" }
        ol #connecting {
            li { b { "Put it on the same Wi-Fi as this computer." } " Turn off its mobile data and any VPN, since a phone may skip a network that has no internet." }
            li { b { "Let Sandtable through the firewall." } " On Windows, mark the network as private, and allow Sandtable under “Allow an app through firewall”. On a Mac, allow it under Network, Firewall, Options." }
            li { b { "Use a hotspot." } " A pub's or a hall's Wi-Fi often keeps its guests apart. Turn on one phone's hotspot, join this computer and the other phones to it, and reload this page." }
            li { b { "Type the address with its " code { "http://" } "." } " Some browsers try a secure connection first, and give up." }
        }
        @for link in links.iter().skip(1) {
            details.drawer.invitation { summary { "Or try " (link) } (qr_code(link)) }
        }
    };
    page("Connect", content)
}
