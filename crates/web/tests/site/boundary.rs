//! The pages reach storage, time, randomness and threads only through the host.

use std::{fs, path::Path};

use http_body_util::BodyExt;

use crate::site::{Client, Site, two_players};

const OUT_OF_BOUNDS: [&str; 11] = [
    "rusqlite",
    "fs::",
    "Instant",
    "SystemTime",
    "KeepAlive",
    "tokio::time",
    "getrandom",
    "thread::",
    "rayon",
    "tokio::spawn",
    "task::spawn",
];

fn check(path: &Path) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| check(&entry.unwrap().path()));
    }
    let source = fs::read_to_string(path).unwrap();
    for name in OUT_OF_BOUNDS {
        assert!(!source.contains(name), "{path:?} has {name}; use the host or its `World`");
    }
}

#[test]
fn no_page_or_guard_names_the_database_a_clock_or_a_thread() {
    check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
}

/// The clock is a pretended one, which runs on whenever everything is waiting.
#[tokio::test(start_paused = true)]
async fn a_quiet_stream_has_a_heartbeat_every_ten_seconds() {
    let site = Site::new();
    let path = format!("/games/{}/events", site.create(two_players("4th", &[])).await.id);
    let mut stream = site.open(Client::default().request("GET", &path), "").await.into_body();
    let start = tokio::time::Instant::now();
    for (name, seconds) in [("version", 0), ("heartbeat", 10), ("heartbeat", 20)] {
        let event = stream.frame().await.unwrap().unwrap().into_data().unwrap();
        assert!(event.starts_with(format!("event: {name}").as_bytes()), "{event:?}");
        assert_eq!(start.elapsed().as_secs(), seconds);
    }
}
