//! Stat lines, saves and hit locations.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Notes,
    listed::{Location, Model, Unit},
    powers,
    text::{Amount, digits, inches, is_nothing, mentions, plain},
};

#[derive(Clone, Serialize)]
pub(super) struct Trooper {
    pub(super) name: String,
    pub(super) stats: BTreeMap<String, u8>,
    armour: Option<Save>,
    invulnerable: Option<u8>,
    pub(super) weapons: Vec<usize>,
    psyker: Option<Value>,
}

#[derive(Clone, Copy, Serialize)]
struct Save {
    needs: u8,
    on_two_dice: bool,
    #[serde(skip)]
    unmodifiable: bool,
}

/// One unarmed trooper for each miniature: the largest group last, and the rest by Leadership.
pub(super) fn muster(unit: &Unit, notes: &mut Notes) -> Option<Vec<Trooper>> {
    let (powers, mut groups) = (powers::of(unit, notes), Vec::new());
    for model in unit.models.iter().filter(|model| model.count > 0) {
        let psyker = (model.mastery > 0).then(|| {
            let is_known = |power: &&Value| power["level"].as_u64() <= Some(model.mastery.into());
            let powers: Vec<_> = powers.iter().filter(is_known).collect();
            if powers.is_empty() {
                notes.flag(&format!("{} is a psyker with no power to cast", model.name));
            }
            json!({ "level": model.mastery, "powers": powers, "draws": unit.random_powers })
        });
        groups.push((Trooper { psyker, ..trooper(model, unit.is_vehicle(), notes)? }, model.count));
    }
    let largest = groups.iter().map(|(_, count)| *count).filter(|count| *count > 1).max();
    groups.sort_by_key(|(it, count)| (Some(*count) == largest, Reverse(it.stats["ld"]), *count));
    let total: usize = groups.iter().map(|(_, count)| usize::from(*count)).sum();
    let models = groups.into_iter().flat_map(|(model, count)| vec![model; count.into()]);
    (1..=100).contains(&total).then(|| models.collect())
}

fn trooper(model: &Model, is_vehicle: bool, notes: &mut Notes) -> Option<Trooper> {
    let (written, name) = (model.stats(), model.name.clone());
    let text = |label| written.get(label).map_or("", String::as_str);
    let number = |label| match text(label) {
        _ if is_vehicle && label == "W" => Some(1),
        text if is_nothing(text) => Some(0),
        text => Amount::parse(plain(text).trim_end_matches(['"', '”']))?.fixed(),
    };
    let labels = ["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"].into_iter();
    let stats = labels.map(|label| Some((label.to_lowercase(), number(label)?)));
    let stats = stats.collect::<Option<_>>()?;

    // Of two armour saves it took the worse.
    let (mut fields, suits): (Vec<_>, Vec<_>) =
        saves(text("Sv"))?.into_iter().partition(|save| save.unmodifiable);
    fields.extend(saves(text("Inv"))?);
    let invulnerable = fields.iter().map(|save| save.needs).min();
    let armour = suits.iter().copied().max_by_key(|save| save.needs);
    if let Some(Save { needs, on_two_dice, .. }) = armour.filter(|_| suits.len() > 1) {
        let (both, dice) = (text("Sv"), if on_two_dice { " on 2D6" } else { "" });
        notes.remind(&format!("{name} has a save of {both}, and is rolled at {needs}+{dice}"));
    }
    Some(Trooper { name, stats, armour, invulnerable, weapons: Vec::new(), psyker: None })
}

fn saves(text: &str) -> Option<Vec<Save>> {
    let read = |save| {
        let save = plain(save);
        let remark = save.trim_start_matches(|c: char| c.is_ascii_digit());
        Some(Save {
            needs: digits(save.strip_suffix(remark)?)?,
            on_two_dice: remark.contains("2d6"),
            unmodifiable: ["++", "unmod", "inv"].iter().any(|mark| remark.contains(mark)),
        })
    };
    text.split('/').filter(|save| !is_nothing(text) && !is_nothing(save)).map(read).collect()
}

pub(super) fn vehicle(unit: &Unit, notes: &mut Notes) -> Option<Value> {
    let speeds: Option<Vec<_>> = unit.speeds.split(['/', ',']).map(inches).collect();
    let mut locations = Vec::new();
    for written in &unit.locations {
        match location(written) {
            Some(location) => locations.push(location),
            None => notes.remind(&format!(
                "No hit is rolled on {} ({}), which has no armour value",
                unit.name, written.name
            )),
        }
    }
    let has_rolls = unit.locations.iter().any(|location| !location.roll.trim().is_empty());
    let table = if has_rolls { written_table(&unit.locations) } else { usual_table(&locations) };
    Some(json!({ "speeds": speeds, "hit_table": table?, "locations": locations }))
}

fn location(written: &Location) -> Option<Value> {
    const DRIVES: [&str; 8] = ["track", "wheel", "leg", "foot", "feet", "drive", "grav", "runner"];
    const WEAPONS: [&str; 6] = ["turret", "sponson", "weapon", "arm", "armm", "mount"];
    const GUNS: [&str; 6] = ["gun", "cannon", "bolter", "mortar", "launcher", "scorcher"];
    let Location { name, front, side, part, .. } = written;
    let armour = |text: &str| {
        digits::<u8>(plain(text).trim_end_matches("/-")).filter(|it| (1..=40).contains(it))
    };
    let front = armour(front)?;
    let side = if is_nothing(side) { front } else { armour(side)? };
    let part = match part {
        Some(part) => part,
        None if mentions(name, &DRIVES) => "drive",
        None if mentions(name, &WEAPONS) || GUNS.iter().any(|it| plain(name).contains(it)) => {
            "weapon"
        }
        None => "hull",
    };
    Some(json!({ "name": name, "part": part, "front": front, "side": side }))
}

fn written_table(locations: &[Location]) -> Option<Vec<usize>> {
    let mut faces = Vec::new();
    for (at, location) in locations.iter().enumerate() {
        let roll = plain(&location.roll);
        let (low, high) = roll.split_once('-').unwrap_or((&roll, &roll));
        faces.extend((digits::<u8>(low)?..=digits(high)?).map(|face| (face, at)));
    }
    faces.sort_unstable();
    Some(faces.into_iter().map(|(_, at)| at).collect())
}

/// One face for each location in order, with all the spare ones going to the hull.
fn usual_table(locations: &[Value]) -> Option<Vec<usize>> {
    let spare = 6_usize.checked_sub(locations.len())?;
    let hull = locations.iter().position(|location| location["part"] == "hull").unwrap_or(0);
    let faces = |at| std::iter::repeat_n(at, if at == hull { 1 + spare } else { 1 });
    Some((0..locations.len()).flat_map(faces).collect())
}
