//! Invented armies, for playing without a file.

use std::sync::LazyLock;

use army::Roster;

use crate::native;

/// A built-in army: a legal Master Roster of 1500 points, with no open questions.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Its name in addresses and on the command line.
    pub key: &'static str,
    /// One sentence on what it is and how it fights.
    pub blurb: &'static str,
    pub roster: Roster,
}

/// The key, blurb and TOML of each sample.
const SOURCES: [(&str, &str, &str); 4] = [
    (
        "lantern",
        "Armoured lighthouse keepers: few, well drilled and hard to shift.",
        include_str!("../samples/lantern.toml"),
    ),
    (
        "rustwater",
        "Scrap-barge raiders who come in crowds and shoot by the bucketful.",
        include_str!("../samples/rustwater.toml"),
    ),
    (
        "tessaly",
        "A canal world's conscripts, with long guns and plenty of tanks.",
        include_str!("../samples/tessaly.toml"),
    ),
    (
        "glasswing",
        "Quick, brittle nomads who see everything and strike first.",
        include_str!("../samples/glasswing.toml"),
    ),
];

/// The built-in armies. No card's name appears within that of another, in any of them.
pub fn samples() -> &'static [Sample] {
    static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
        let load = |(key, blurb, toml)| {
            Some(Sample { key, blurb, roster: native::read_toml(toml).ok()?.roster })
        };
        SOURCES.into_iter().filter_map(load).collect()
    });
    &SAMPLES
}
