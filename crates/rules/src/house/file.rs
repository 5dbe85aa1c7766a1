//! Writing a rules file, with a comment from the schema over each setting.

use effects::SpecialRules;
use serde_json::Value;

use super::{DEFINITIONS, HouseRules, Kind, Setting};

const PREFACE: &str = "\
# Every table, number and switch that the rules use. A club's file repeats only what it changes.
# Distances are in inches. A table has one entry for each score, lowest first. A roll that needs 1
# always passes, and one that needs 7 never does.

";

impl HouseRules {
    /// The rules as written, whole, for a club to start its own file from.
    pub fn template() -> String {
        let mut settings = Self::default().settings();
        settings.retain(|(key, _)| Self::definition_in(key).is_none());
        format!("{PREFACE}{}{DEFINITIONS}\n{}", write(settings), SpecialRules::PRESET)
    }

    /// A rules file that gives these rules. It holds only what is not as written.
    pub fn file(&self) -> String {
        let changes = self.changes();
        let is_unnamed = self.name == Self::default().name && !changes.is_empty();
        let name = if is_unnamed { "House rules" } else { &self.name };
        write([vec![("name".into(), name.into())], changes].concat())
    }
}

fn write(mut settings: Vec<(String, Value)>) -> String {
    let position = |key: &str| Setting::all().iter().position(|it| it.key == key);
    settings.sort_by_cached_key(|(key, _)| {
        let (table, _) = key.rsplit_once('.').unwrap_or_default();
        (Setting::find(table).map(|it| position(&it.key)), table.to_owned(), position(key))
    });
    let (mut file, mut open) = (String::new(), "");
    for (key, value) in &settings {
        let (table, name) = key.rsplit_once('.').unwrap_or(("", key));
        let Ok(value) = toml::Value::try_from(value) else { continue };
        if std::mem::replace(&mut open, table) != table {
            file += &format!("\n{}[{table}]\n", comment(table));
        }
        let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let name = if is_bare { name.to_owned() } else { toml::Value::from(name).to_string() };
        file += &format!("{}{name} = {value}\n", comment(key));
    }
    file
}

/// "# Turns in 4th edition (4E-4): a whole number from 1 to 20". A slot or a definition has none.
fn comment(key: &str) -> String {
    let Some(setting) = Setting::find(key).filter(|it| it.key == key) else { return String::new() };
    let notes =
        Vec::from_iter([setting.rule, setting.help].into_iter().filter(|it| !it.is_empty()));
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
    match setting.kind {
        Kind::Section => format!("# {}{notes}\n", setting.label),
        kind => format!("# {}{notes}: {kind}\n", setting.label),
    }
}
