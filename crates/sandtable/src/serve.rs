//! The `serve` command.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
};

use clap::Args;
use host::{Host, RealWorld};
use qrcode::{QrCode, render::unicode::Dense1x2};
use tokio::{net::TcpListener, runtime::Runtime};

use crate::{
    data::DataFlag,
    terminal::{self, Failure},
};

/// Enough for every live stream and as many other connections. Some systems start at 256.
const OPEN_FILES: u64 = 10_000;

#[derive(Args)]
pub(crate) struct Serve {
    /// The address to listen on
    #[arg(long, default_value = "0.0.0.0")]
    host: String,
    /// The port, or 0 for any that is free
    #[arg(long, default_value_t = 4040)]
    port: u16,
    #[command(flatten)]
    data: DataFlag,
    /// Only those who know it can start a game, a tournament or a playtest
    #[arg(long, env = "SANDTABLE_PASSPHRASE", hide_env_values = true, value_parser = passphrase)]
    passphrase: Option<String>,
}

impl Serve {
    pub(crate) fn run(self) -> Result<(), Failure> {
        tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).init();
        if let Err(error) = rlimit::increase_nofile_limit(OPEN_FILES) {
            terminal::warn(format!("The system may allow only a few hundred phones: {error}."));
        }
        let folder = self.data.folder()?;
        let host =
            Host::open(&folder, RealWorld).map_err(|error| Failure::in_file(&folder, [error]))?;
        let serving = async {
            // A write past a quota then fails as on a full disk, and does not end the process.
            #[cfg(unix)]
            let _quota = tokio::signal::unix::signal(libc::SIGXFSZ.into())?;
            let listener = TcpListener::bind((self.host.as_str(), self.port)).await?;
            let addresses = addresses(listener.local_addr()?);
            announce(&addresses, &folder);
            let site = web::router(host, &addresses[0], self.passphrase.as_deref())
                .into_make_service_with_connect_info::<SocketAddr>();
            let listener =
                axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
            // Every acknowledged answer is on disk already, so there is nothing to wait for.
            tokio::select! {
                stopped = axum::serve(listener, site).into_future() => stopped,
                interrupted = tokio::signal::ctrl_c() => interrupted,
            }
        };
        let served = Runtime::new().and_then(|runtime| runtime.block_on(serving));
        served.map_err(|error| {
            Failure::new(format!("Can't serve on {} port {}: {error}.", self.host, self.port))
        })
    }
}

/// A blank one is likelier to be a slip in a script than a wish to have none.
fn passphrase(text: &str) -> Result<String, &'static str> {
    let is_usable = !text.trim().is_empty() && !text.trim().contains(char::is_control);
    is_usable.then(|| text.to_owned()).ok_or("give one line that is not blank")
}

/// Where the server can be reached, with the likeliest for a phone first. There is always one.
fn addresses(bound: SocketAddr) -> Vec<String> {
    let mut ips = vec![bound.ip()];
    if bound.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        ips = interfaces
            .iter()
            .map(if_addrs::Interface::ip)
            .filter(|ip| ip.is_ipv4() && !ip.is_loopback())
            .collect();
        // Home routers and hotspots mostly use 192.168 or 10, and container networks 172.
        ips.sort_by_key(|ip| {
            ["192.168.", "10."]
                .iter()
                .position(|start| ip.to_string().starts_with(start))
                .unwrap_or(2)
        });
        ips.push(IpAddr::V4(Ipv4Addr::LOCALHOST));
    }
    ips.into_iter().map(|ip| format!("http://{}", SocketAddr::new(ip, bound.port()))).collect()
}

fn announce(addresses: &[String], folder: &std::path::Path) {
    terminal::say(format!("Sandtable is at {}", addresses[0]));
    if let Ok(code) = QrCode::new(&addresses[0]) {
        terminal::say(
            code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build(),
        );
    }
    if addresses.len() > 1 {
        terminal::say(format!("It is also at {}", addresses[1..].join(" and ")));
    }
    terminal::say(format!("Games are kept in {}. Ctrl-C stops the server.", folder.display()));
}
