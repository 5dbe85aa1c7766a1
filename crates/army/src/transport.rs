//! What a transport holds, and what shows of a card whose passengers are out of sight.

use itertools::Itertools;

use crate::{Card, Role, Unit, reading::spaced_words};

impl Unit {
    /// The models that a transport holds if its list does not say.
    pub const USUAL_CAPACITY: u16 = 10;

    /// How many models it holds, if its gear says so as "Capacity: 10" does.
    pub fn capacity(&self) -> Option<u16> {
        self.stated("capacity")
    }

    /// Whether its role or its type says that it carries others.
    pub fn is_a_transport(&self) -> bool {
        self.role != Role::Unit
            || self.models.iter().any(|it| it.kind.to_lowercase().contains("transport"))
    }

    /// How many of its passengers may fire, if its gear says so. From an open transport they all may.
    pub fn fire_points(&self) -> Option<u16> {
        match self.role == Role::OpenTransport || self.has_rule("Open-topped") {
            true => Some(u16::MAX),
            false => self.stated("fire point"),
        }
    }

    fn stated(&self, label: &str) -> Option<u16> {
        let item = self.gear.iter().map(|it| it.to_lowercase()).find(|it| it.contains(label))?;
        item.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok())
    }
}

impl Card {
    /// The part of the card that shows while its passengers ride in a closed transport (MR-19), or
    /// nothing if it has no such transport.
    ///
    /// It holds the closed transports and is named after them. It has the same back, and no cost,
    /// riders or notes. Whatever in a transport names a passenger is renamed or left out.
    pub fn transport_only(&self) -> Option<Card> {
        let (transports, passengers): (Vec<_>, Vec<_>) =
            self.all_units().partition(|unit| unit.role == Role::Transport);
        if transports.is_empty() {
            return None;
        }
        let own_name =
            Some(&self.name).filter(|name| transports.iter().all(|unit| unit.name != **name));
        let models = passengers.iter().flat_map(|unit| &unit.models).map(|model| &model.name);
        let names = passengers.iter().map(|unit| &unit.name).chain(models).chain(own_name);
        let secrets =
            Secrets(names.map(|name| words(name)).filter(|name| !name.trim().is_empty()).collect());

        let units: Vec<_> =
            transports.into_iter().map(|unit| secrets.kept_from(unit.clone())).collect();
        Some(Card {
            name: units.iter().map(|unit| &unit.name).dedup().join(" and "),
            category: self.category.clone(),
            force: self.force,
            scouts: self.scouts,
            detachment: self.detachment,
            units,
            ..Card::default()
        })
    }
}

/// The passengers' names, as [`words`].
struct Secrets(Vec<String>);

impl Secrets {
    fn told_by(&self, text: &str) -> bool {
        let text = words(text);
        self.0.iter().any(|name| text.contains(name))
    }

    fn kept_from(&self, mut transport: Unit) -> Unit {
        let replace = |text: &mut String, neutral: &str| {
            if self.told_by(text) {
                neutral.clone_into(text);
            }
        };
        transport.points = None;
        replace(&mut transport.name, "Transport");
        for model in &mut transport.models {
            replace(&mut model.name, "Transport");
            replace(&mut model.guessed_from, "another model");
        }
        for weapon in &mut transport.weapons {
            replace(&mut weapon.name, "Weapon");
            replace(&mut weapon.special, "");
            replace(&mut weapon.carried_by, "");
            replace(&mut weapon.profile_of, "Weapon");
        }
        transport.locations.iter_mut().for_each(|place| replace(&mut place.name, "Hull"));
        transport.powers.retain(|power| !self.told_by(&power.name) && !self.told_by(&power.text));
        transport.other_quality.take_if(|other| self.told_by(&other.when));
        transport.rules.iter_mut().for_each(|rule| replace(&mut rule.text, ""));
        transport.rules.retain(|rule| !self.told_by(&rule.name));
        transport.gear.retain(|item| !self.told_by(item));
        transport
    }
}

/// Digits count, so that "Squad 1" is not told by "Squad 2".
fn words(text: &str) -> String {
    spaced_words(text, char::is_alphanumeric)
}
