//! How a card words a 2nd-edition unit's values, on a page or on paper.

use effects::Ability;

use super::{Quality, Vehicle, findings::Findings};
use crate::{HitLocation, PsychicPower, Unit, Weapon};

const NOTHING: &str = "–";

fn or<'a>(text: &'a str, otherwise: &'a str) -> &'a str {
    if text.trim().is_empty() { otherwise } else { text }
}

fn listed<'a>(parts: impl IntoIterator<Item = &'a str>, separator: &str) -> String {
    parts.into_iter().filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join(separator)
}

impl Unit {
    /// The headings of [`Self::hit_table`].
    pub const HIT_HEADINGS: [&str; 4] = ["Location", "D6", "Front", "Side/rear"];

    /// A line for each hit location. Rolls that the list leaves out are those that play uses.
    pub fn hit_table(&self) -> Vec<[String; 4]> {
        let mut findings = Findings::default();
        let vehicle = Vehicle::read(self, &mut findings).filter(|_| findings.gaps.is_empty());
        let played = |name: &str| {
            let vehicle = vehicle.as_ref()?;
            vehicle.rolls(|at| vehicle.locations.get(*at).is_some_and(|it| it.name == name))
        };
        let line = |HitLocation { name, roll, front, side, .. }: &HitLocation| {
            let played = played(name).unwrap_or_default();
            [name, or(roll, or(&played, NOTHING)), front, or(side, front)].map(String::from)
        };
        self.locations.iter().map(line).collect()
    }

    /// "Soldier, or Conscript out of synapse range", if it has a quality.
    pub fn quality_caption(&self) -> Option<String> {
        if self.is(Ability::Independent) {
            return Some(Quality::Elite.to_string());
        }
        let other =
            self.other_quality.as_ref().map(|it| format!(", or {} {}", it.quality, it.when));
        Some(format!("{}{}", self.quality?, other.unwrap_or_default()))
    }

    /// "Mastery Level 1, powers drawn at random", if it has a psyker.
    pub fn psyker_caption(&self) -> Option<String> {
        let psykers = self.models.iter().filter(|model| model.mastery > 0);
        let levels = psykers.map(|model| match self.models.len() {
            1 => format!("Mastery Level {}", model.mastery),
            _ => format!("{} has Mastery Level {}", model.name, model.mastery),
        });
        let mut parts: Vec<_> = levels.collect();
        parts.first()?;
        parts.extend(self.random_powers.then(|| "powers drawn at random".to_owned()));
        Some(parts.join(", "))
    }
}

impl Weapon {
    /// The headings of [`Self::cells`].
    pub const HEADINGS: [&str; 5] = ["Range", "Hit", "S", "Dam", "Save"];

    /// Its 2nd-edition line, with defaults filled in.
    pub fn cells(&self) -> [&str; 5] {
        let range = match self.range.to_lowercase().as_str() {
            "close combat" | "close combat only" | "cc only" => "melee",
            _ => or(&self.range, NOTHING),
        };
        let [to_hit, strength, save] =
            [&self.to_hit, &self.strength, &self.save_modifier].map(|it| or(it, NOTHING));
        [range, to_hit, strength, or(&self.damage, "1"), save]
    }

    /// Whatever its 2nd-edition line leaves out. Empty if there is nothing.
    pub fn remarks(&self) -> String {
        let labelled = |label, text: &str| match super::values::is_nothing(text) {
            true => String::new(),
            false => format!("{label} {text}"),
        };
        let more = [
            labelled("AP", &self.ap),
            labelled("Penetration", &self.penetration),
            labelled("Carried by", &self.carried_by),
        ];
        listed([&self.special, &self.kind].into_iter().chain(&more).map(String::as_str), " · ")
    }
}

impl PsychicPower {
    /// All but its name: `Level 1, 18": D6 hits, S3. The ground takes hold.`
    pub fn caption(&self) -> String {
        let range = or(&self.range, "own unit");
        let inches = if range.ends_with(|c: char| c.is_ascii_digit()) { "\"" } else { "" };
        let said = listed([self.effect().as_str(), &self.text], ". ");
        listed([format!("Level {}, {range}{inches}", self.level).as_str(), &said], ": ")
    }
}
