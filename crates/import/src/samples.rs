//! Invented armies, for playing without a file.

use std::sync::LazyLock;

use army::Roster;

use crate::native;

/// A built-in army, legal and with no open questions.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Its name in addresses and on the command line.
    pub key: &'static str,
    /// One sentence on what it is and how it fights.
    pub blurb: &'static str,
    pub roster: Roster,
}

/// A sample's key, blurb and TOML.
type Source = (&'static str, &'static str, &'static str);

const MASTER_ROSTERS: [Source; 8] = [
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
    (
        "redoubt",
        "A gun line of dam wardens, who dig in and let the enemy come.",
        include_str!("../samples/redoubt.toml"),
    ),
    (
        "stampede",
        "An assault horde of tusked marauders, with two great beasts.",
        include_str!("../samples/stampede.toml"),
    ),
    (
        "convoy",
        "A mechanised force of hauliers, who never walk if they can ride.",
        include_str!("../samples/convoy.toml"),
    ),
    (
        "paragons",
        "A small elite of champions in ancient plate, with a seer.",
        include_str!("../samples/paragons.toml"),
    ),
];

const SKIRMISH_FORCES: [Source; 4] = [
    (
        "harrowgate",
        "Foundry guards in boilerplate, with a walker and a drop team.",
        include_str!("../samples/41kr/harrowgate.toml"),
    ),
    (
        "fenwick",
        "A sergeant's militia: ambushers, long guns and one old tank.",
        include_str!("../samples/41kr/fenwick.toml"),
    ),
    (
        "comet",
        "Fast pilgrims with jump packs, bikes, a seer and what she summons.",
        include_str!("../samples/41kr/comet.toml"),
    ),
    (
        "undergrowth",
        "Sixty hungry things from the compost, and the mind that steers them.",
        include_str!("../samples/41kr/undergrowth.toml"),
    ),
];

/// Master Rosters of 1500 points. No card's name appears within another card, in any of them.
pub fn samples() -> &'static [Sample] {
    static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| load(MASTER_ROSTERS));
    &SAMPLES
}

/// 41kR armies of 600 points, which between them use every quality, special rule and mark. Their
/// keys and the names of their cards differ from those of [`samples`].
pub fn samples_41kr() -> &'static [Sample] {
    static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| load(SKIRMISH_FORCES));
    &SAMPLES
}

fn load<const N: usize>(sources: [Source; N]) -> Vec<Sample> {
    let sample = |(key, blurb, toml)| {
        Some(Sample { key, blurb, roster: native::read_toml(toml).ok()?.roster })
    };
    sources.into_iter().filter_map(sample).collect()
}
