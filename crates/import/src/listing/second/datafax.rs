//! A vehicle's or walker's profile.

use army::{HitLocation, Profile, SpecialRule, Stat};

use super::profiles::numbers;
use crate::{
    listing::{RawProfile, profiles::is_blank},
    spelling,
};

const LOCATIONS: &[&str] = &["armourlocation", "armorlocation"];
const FRONT: &[&str] = &["frontarmour", "frontarmor"];
const SIDE: &[&str] = &["sidereararmour", "sidereararmor"];

/// Whether a column has one line for each of a vehicle's locations.
pub(crate) fn holds_lines(heading: &str) -> bool {
    [LOCATIONS, FRONT, SIDE].concat().contains(&spelling::key(heading).as_str())
}

pub(super) struct Datafax {
    pub(super) name: String,
    /// "Tracked", "Bike".
    pub(super) kind: String,
    /// A walker's characteristics.
    pub(super) stats: Profile,
    pub(super) speeds: String,
    pub(super) locations: Vec<HitLocation>,
    /// Its crew, which the rules leave to the players, and its ram.
    pub(super) rules: Vec<SpecialRule>,
}

impl Datafax {
    pub(super) fn read(profile: &RawProfile) -> Option<Self> {
        let text = |headings: &[&str]| profile.value(headings).unwrap_or_default();
        let locations = locations(profile.value(LOCATIONS)?, text(FRONT), text(SIDE));
        let column = |stat: Stat| Some((stat, profile.value(&[&spelling::key(stat.label())])?));
        let mut stats: Profile = Stat::ALL.into_iter().filter_map(column).collect();
        let mut speeds =
            ["slowspeed", "combatspeed", "fastspeed"].map(|band| text(&[band]).to_owned());
        // A crawler has a walker's profile, with three speeds for its M.
        if let [slow, combat, fast] = numbers(text(&["m"])).collect::<Vec<_>>()[..] {
            speeds = [slow, combat, fast].map(|speed| speed.to_string());
            stats.remove(Stat::M);
        }
        let rams =
            profile.columns.iter().filter(|(heading, _)| spelling::key(heading).starts_with("ram"));
        let ram: Vec<_> = rams.map(|(_, value)| value.as_str()).collect();
        let ram = match ram[..] {
            [strength, damage, save] => format!("S{strength}, Damage {damage}, save {save}"),
            _ => ram.join(", "),
        };
        let rules = [("Crew", text(&["crew"]).to_owned()), ("Ram", ram)];
        let rule = |(name, text): (&str, String)| {
            (!is_blank(&text)).then(|| SpecialRule { name: name.into(), text })
        };
        let has_speeds = !speeds.iter().all(|speed| is_blank(speed));
        Some(Self {
            name: profile.name.clone(),
            kind: text(&["type", "unittype"]).to_owned(),
            stats,
            speeds: if has_speeds { speeds.join("/") } else { String::new() },
            locations,
            rules: rules.into_iter().filter_map(rule).collect(),
        })
    }

    pub(super) fn is_bike(&self) -> bool {
        spelling::key(&self.kind).contains("bike")
    }
}

/// Pairs up three parallel lists. Where a file has lost their line breaks, spaces will do.
fn locations(names: &str, front: &str, side: &str) -> Vec<HitLocation> {
    let is_flattened = !names.contains('\n') && numbers(front).count() > 1;
    let items = |list: &str| -> Vec<String> {
        let separator = if is_flattened { ' ' } else { '\n' };
        list.split(separator).map(|item| item.trim_matches('*').to_owned()).collect()
    };
    let (mut front, mut side) = (items(front).into_iter(), items(side).into_iter());
    let location = |name| HitLocation {
        name,
        front: front.next().unwrap_or_default(),
        side: side.next().unwrap_or_default(),
        ..HitLocation::default()
    };
    items(names).into_iter().filter(|name| !name.is_empty()).map(location).collect()
}
