//! Being started with no arguments from a desktop, as by a double click.

use std::{env, fs, io, net::SocketAddr, path::Path};

use tokio::net::TcpListener;

use crate::terminal;

/// The file in the data folder that says where the server is, for a second double click.
const ADDRESS_FILE: &str = "sandtable.address";
/// How many ports after the usual one are tried, before the system is left to pick.
const NEARBY_PORTS: u16 = 9;

/// Whether there is a screen to open a browser on.
pub(crate) fn has_a_desktop() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|it| !it.is_empty());
    let has_a_screen =
        cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    has_a_screen && !is_set("SSH_CONNECTION")
}

/// Listens on a port, or if that is taken, says so and finds another.
pub(super) async fn listen_near(host: &str, port: u16) -> io::Result<TcpListener> {
    for next in port..=port.saturating_add(NEARBY_PORTS) {
        match TcpListener::bind((host, next)).await {
            Ok(listener) => return Ok(listener),
            Err(error) => terminal::warn(format!(
                "Port {next} can't be used ({error}), so Sandtable tries another."
            )),
        }
    }
    TcpListener::bind((host, 0)).await
}

/// Opens the browser on the page with the code for phones.
pub(super) fn greet(bound: SocketAddr, folder: &Path) {
    let page = format!("http://127.0.0.1:{}/connect", bound.port());
    if let Err(error) = fs::write(folder.join(ADDRESS_FILE), bound.port().to_string()) {
        terminal::warn(format!("A second start won't find this one: {error}."));
    }
    show(&page);
}

/// The same for the server that has a folder already, if it is known where that is.
pub(super) fn greet_again(folder: &Path) -> Option<()> {
    let port: u16 = fs::read_to_string(folder.join(ADDRESS_FILE)).ok()?.parse().ok()?;
    terminal::say("Sandtable is running already.");
    show(&format!("http://127.0.0.1:{port}/connect"));
    Some(())
}

fn show(page: &str) {
    if open::that_detached(page).is_err() {
        terminal::say(format!("Open {page} in a browser."));
    }
}
