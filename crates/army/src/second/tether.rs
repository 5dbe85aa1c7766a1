//! KR-21: what a unit's other quality waits on, where that is a distance.

use super::{
    Sheet,
    values::{mentions, words},
};

/// Being within, or beyond, so many inches of another unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tether {
    pub is_within: bool,
    pub inches: u8,
    /// Words in that unit's name, or in the name of one of its rules.
    to: String,
}

impl Tether {
    /// Reads `within 12" of a Synapse Creature`, or `over 12" from the Rootmind`.
    pub fn read(when: &str) -> Option<Self> {
        let (before, rest) = when.split_at(when.find(|c: char| c.is_ascii_digit())?);
        let (number, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let is_beyond =
            mentions(before, &["over", "beyond", "more", "further", "farther", "outside", "not"]);
        let fillers = ["inch", "inches", "away", "from", "of", "the", "a", "an", "any", "friendly"];
        let name = words(after);
        let name: Vec<_> = name.split_whitespace().skip_while(|it| fillers.contains(it)).collect();
        let to = name.join(" ").trim_end_matches('s').to_owned();
        ((is_beyond || mentions(before, &["within"])) && !to.is_empty()).then_some(Self {
            is_within: !is_beyond,
            inches: number.parse().ok()?,
            to,
        })
    }

    /// Whether a unit is one that it is measured to.
    pub fn is_to(&self, sheet: &Sheet) -> bool {
        let rules = sheet.unplayed.iter().map(|it| &it.rule);
        let mut names = sheet.models.iter().map(|it| &it.name).chain([&sheet.name]).chain(rules);
        names.any(|name| mentions(name, &[&self.to]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// KR-21
    #[test]
    fn a_distance_from_a_unit_is_read_and_anything_else_is_not() {
        let read = |when| Tether::read(when).map(|it| (it.is_within, it.inches, it.to));
        assert_eq!(read("over 12\" from the Rootmind"), Some((false, 12, "rootmind".into())));
        assert_eq!(
            read("Within 6 inches of any Tall Drones"),
            Some((true, 6, "tall drone".into()))
        );
        assert_eq!(read("not within 18” of a Warden"), Some((false, 18, "warden".into())));
        assert_eq!(
            [read("out of range"), read("from turn 3 on"), read("within 900\" of it")],
            [None, None, None]
        );
    }
}
