//! The `serve` command.

mod addresses;
mod connections;
mod desktop;

use std::io;

use clap::Parser;
pub(crate) use desktop::has_a_desktop;
use host::{FolderLock, Host, RealWorld, USUAL_STORAGE_MB};
use qrcode::{QrCode, render::unicode::Dense1x2};
use tokio::{net::TcpListener, runtime::Runtime};

use crate::{
    data::DataFlag,
    terminal::{self, Failure},
};

/// Enough for every live stream and as many other connections. Some systems start at 256.
const OPEN_FILES: u64 = 10_000;

#[derive(Parser)]
pub(crate) struct Serve {
    /// The address to listen on
    #[arg(long, env = "SANDTABLE_HOST", default_value = "0.0.0.0")]
    host: String,
    /// The port, or 0 for any that is free
    #[arg(long, default_value_t = 4040)]
    port: u16,
    #[command(flatten)]
    data: DataFlag,
    /// Only those who know it can start a game, a tournament or a playtest
    #[arg(long, env = "SANDTABLE_PASSPHRASE", hide_env_values = true, value_parser = passphrase)]
    passphrase: Option<String>,
    /// Nothing new is begun once the data takes this many megabytes
    #[arg(long, value_name = "MB", default_value_t = USUAL_STORAGE_MB, value_parser = clap::value_parser!(u64).range(1..))]
    max_storage: u64,
    /// Whether it was started with no arguments
    #[arg(skip)]
    is_from_desktop: bool,
}

impl Serve {
    /// As `serve` with no flags, but it finds a free port and opens the browser.
    pub(crate) fn on_the_desktop() -> Result<(), Failure> {
        Self { is_from_desktop: true, ..Self::parse_from(["sandtable"]) }.run()
    }

    pub(crate) fn run(self) -> Result<(), Failure> {
        tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).init();
        if let Err(error) = rlimit::increase_nofile_limit(OPEN_FILES) {
            terminal::warn(format!("The system may allow only a few hundred phones: {error}."));
        }
        let folder = self.data.folder()?;
        let in_folder = |error| Failure::in_file(&folder, [error]);
        let lock = FolderLock::take(&folder);
        if self.is_from_desktop
            && matches!(lock, Err(host::Error::FolderInUse))
            && desktop::greet_again(&folder).is_some()
        {
            return Ok(());
        }
        let _lock = lock.map_err(in_folder)?;
        let host =
            Host::open(&folder, RealWorld).map_err(in_folder)?.with_storage_limit(self.max_storage);
        let serving = async {
            // A write past a quota then fails as on a full disk, and does not end the process.
            #[cfg(unix)]
            let _quota = tokio::signal::unix::signal(libc::SIGXFSZ.into())?;
            let listener = match self.is_from_desktop {
                true => desktop::listen_near(&self.host, self.port).await?,
                false => TcpListener::bind((self.host.as_str(), self.port)).await?,
            };
            let bound = listener.local_addr()?;
            announce(&addresses::of(bound), &folder);
            let site = web::router(host, move || addresses::of(bound), self.passphrase.as_deref());
            tokio::spawn(connections::accept(listener, site));
            if self.is_from_desktop {
                desktop::greet(bound, &folder);
            }
            tokio::signal::ctrl_c().await
        };
        let served = Runtime::new().and_then(|runtime| {
            let served = runtime.block_on(serving);
            // Every acknowledged answer is on disk already, so there is nothing to wait for.
            runtime.shutdown_background();
            served
        });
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
