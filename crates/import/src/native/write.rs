//! A roster as TOML, laid out as one would type it.

use std::fmt::Display;

use army::{
    Card, Category, Detachment, Edition, Force, Guess, HitLocation, Model, PsychicPower, Role,
    Roster, SpecialRule, Unit, Weapon, second::OtherQuality,
};

/// The roster as TOML that reads back equal, but for its reading.
/// Whatever has its default value is left out.
pub fn to_toml(roster: &Roster) -> String {
    let head = TomlTable::named(&roster.name)
        .maybe("faction", roster.faction.as_deref().map(quoted))
        .maybe("edition", (roster.edition == Edition::Second).then(|| quoted("2nd")))
        .maybe("strategy_rating", roster.strategy_rating);
    let mut sections = vec![head.lines()];
    sections.extend(roster.cards.iter().flat_map(card));
    sections.extend(roster.guesses.iter().map(guess));
    sections.join("\n")
}

fn guess(guess: &Guess) -> String {
    let others = guess.others.iter().filter_map(|other| toml::Value::try_from(other).ok());
    let table = TomlTable(Vec::new())
        .maybe("card", guess.card)
        .maybe("line", guess.line)
        .with("question", quoted(&guess.question))
        .with("taken", quoted(&guess.taken))
        .list("others", others.map(|other| other.to_string()));
    format!("# Delete this guess once the cards above are right.\n{}", table.section("guesses"))
}

fn card(card: &Card) -> Vec<String> {
    let head = TomlTable::named(&card.name)
        .maybe(
            "category",
            (card.category != Category::Unknown).then(|| quoted(card.category.key())),
        )
        .maybe("points", card.points.filter(|it| Some(*it) != card.added_cost()))
        .maybe("force", (card.force != Force::Main).then(|| quoted(card.force.key())))
        .maybe("scouts", (card.scouts != card.has_scouts_rule()).then_some(card.scouts))
        .maybe("detachment", (card.detachment == Detachment::Allied).then(|| quoted("allied")))
        .text("notes", &card.notes);
    let mut sections = vec![head.section("cards")];
    sections.extend(card.units.iter().map(|own| unit(own).section("cards.units")));
    for rider in &card.riders {
        sections.push(
            TomlTable::named(&rider.name).with("points", rider.points).section("cards.riders"),
        );
        sections
            .extend(rider.units.iter().map(|riding| unit(riding).section("cards.riders.units")));
    }
    sections
}

fn unit(unit: &Unit) -> TomlTable {
    let role = match unit.role {
        Role::Unit => "",
        Role::Transport => "transport",
        Role::OpenTransport => "open_transport",
    };
    TomlTable::named(&unit.name)
        .text("role", role)
        .maybe("points", unit.points)
        .maybe("quality", unit.quality.map(|quality| quoted(quality.key())))
        .maybe("other_quality", unit.other_quality.as_ref().map(other_quality))
        .list("models", unit.models.iter().map(model))
        .text("speeds", &unit.speeds)
        .list("locations", unit.locations.iter().map(location))
        .list("weapons", unit.weapons.iter().map(weapon))
        .list("powers", unit.powers.iter().map(power))
        .maybe("random_powers", unit.random_powers.then_some(true))
        .list("gear", unit.gear.iter().map(|item| quoted(item)))
        .maybe("gear_points", (!unit.gear_points.is_empty()).then(|| gear_points(unit)))
        .list("rules", unit.rules.iter().map(rule))
}

fn gear_points(unit: &Unit) -> String {
    let costs =
        unit.gear_points.iter().map(|(name, points)| format!("{} = {points}", toml_key(name)));
    TomlTable(costs.collect()).inline()
}

/// A JSON string is also a TOML key, which a TOML string of several lines is not.
fn toml_key(name: &str) -> String {
    serde_json::Value::from(name).to_string()
}

fn model(model: &Model) -> String {
    TomlTable::named(&model.name)
        .count(model.count)
        .maybe("points", model.points)
        .text("type", &model.kind)
        .text("stats", &model.stats.to_string())
        .maybe("mastery", (model.mastery > 0).then_some(model.mastery))
        .text("guessed_from", &model.guessed_from)
        .inline()
}

fn weapon(weapon: &Weapon) -> String {
    TomlTable::named(&weapon.name)
        .count(weapon.count)
        .maybe("points", weapon.points)
        .value("range", &weapon.range)
        .text("to_hit", &weapon.to_hit)
        .value("strength", &weapon.strength)
        .value("damage", &weapon.damage)
        .value("save_modifier", &weapon.save_modifier)
        .text("penetration", &weapon.penetration)
        .value("ap", &weapon.ap)
        .text("type", &weapon.kind)
        .text("special", &weapon.special)
        .text("carried_by", &weapon.carried_by)
        .text("profile_of", &weapon.profile_of)
        .inline()
}

fn other_quality(OtherQuality { quality, when }: &OtherQuality) -> String {
    TomlTable(Vec::new()).with("quality", quoted(quality.key())).with("when", quoted(when)).inline()
}

fn location(location: &HitLocation) -> String {
    TomlTable::named(&location.name)
        .value("roll", &location.roll)
        .value("front", &location.front)
        .value("side", &location.side)
        .maybe("part", location.part.map(|part| quoted(part.key())))
        .text("damage", &location.damage)
        .inline()
}

fn power(power: &PsychicPower) -> String {
    TomlTable::named(&power.name)
        .maybe("level", (power.level != 1).then_some(power.level))
        .value("range", &power.range)
        .value("hits", &power.hits)
        .value("strength", &power.strength)
        .value("damage", &power.damage)
        .value("save_modifier", &power.save_modifier)
        .text("special", &power.special)
        .text("change", &power.change)
        .text("text", &power.text)
        .inline()
}

fn rule(rule: &SpecialRule) -> String {
    if rule.text.is_empty() {
        quoted(&rule.name)
    } else {
        TomlTable::named(&rule.name).text("text", &rule.text).inline()
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// `key = value` pairs, in the order that they were added.
struct TomlTable(Vec<String>);

impl TomlTable {
    /// The longest list, in bytes, that stays on one line.
    const SHORT_LIST: usize = 80;

    fn named(name: &str) -> Self {
        Self(Vec::new()).with("name", quoted(name))
    }

    fn with(mut self, key: &str, value: impl Display) -> Self {
        self.0.push(format!("{key} = {value}"));
        self
    }

    fn maybe(self, key: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |table, value| table.with(key, value))
    }

    fn count(self, count: u16) -> Self {
        self.maybe("count", (count != 1).then_some(count))
    }

    fn text(self, key: &str, text: &str) -> Self {
        self.maybe(key, (!text.is_empty()).then(|| quoted(text)))
    }

    /// Text, without quotes if it is a plain number.
    fn value(self, key: &str, text: &str) -> Self {
        match text.parse::<i32>() {
            Ok(number) if number.to_string() == text => self.with(key, number),
            _ => self.text(key, text),
        }
    }

    fn list(self, key: &str, items: impl Iterator<Item = String>) -> Self {
        let items: Vec<_> = items.collect();
        match items.join(", ") {
            line if line.is_empty() => self,
            line if line.len() <= Self::SHORT_LIST => self.with(key, format!("[{line}]")),
            _ => self.with(key, format!("[\n  {},\n]", items.join(",\n  "))),
        }
    }

    fn inline(self) -> String {
        format!("{{ {} }}", self.0.join(", "))
    }

    fn lines(self) -> String {
        self.0.join("\n") + "\n"
    }

    fn section(self, heading: &str) -> String {
        format!("[[{heading}]]\n{}", self.lines())
    }
}
