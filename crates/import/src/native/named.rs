//! Weapons and profiles that a list defines once, at its top, and names in its units.

use std::collections::BTreeMap;

use army::Unit;
use serde_json::{Map, Value, json};

use super::Positions;
use crate::{Problem, Rejected, limits, spelling};

/// The key by which a model names a profile whose name is not its own.
pub(super) const PROFILE: &str = "profile";

type Table = Map<String, Value>;

/// The definitions of one sort.
struct Definitions {
    noun: &'static str,
    /// By the [`spelling::key`] of a name. A weapon's name may stand for several profiles.
    named: BTreeMap<String, Vec<Table>>,
}

struct Expander<'a> {
    positions: &'a Positions,
    problems: Vec<Problem>,
    /// How many bytes of definitions have been copied into units.
    copied: usize,
}

/// Writes each definition out wherever a checked document names it, and takes the definitions away.
pub(super) fn expand(document: &mut Value, positions: &Positions) -> Result<(), Rejected> {
    let mut expander = Expander { positions, problems: Vec::new(), copied: 0 };
    let weapons = expander.definitions(document, "weapon");
    let profiles = expander.definitions(document, PROFILE);
    for (pointer, card) in listed(document, "", "cards") {
        for (pointer, rider) in listed(card, &pointer, "riders") {
            expander.units(rider, &pointer, &weapons, &profiles)?;
        }
        expander.units(card, &pointer, &weapons, &profiles)?;
    }
    Rejected::if_any(expander.problems)
}

/// The items of one of a table's lists, each with its JSON Pointer.
fn listed<'a>(table: &'a mut Value, pointer: &str, key: &str) -> Vec<(String, &'a mut Value)> {
    let items = table.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
    items.enumerate().map(|(index, item)| (format!("{pointer}/{key}/{index}"), item)).collect()
}

/// A name, which may have been written as a bare number.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Expander<'_> {
    fn report(&mut self, pointer: &str, message: String) {
        self.problems.push(Problem::at(self.positions.get(pointer).copied(), message));
    }

    fn definitions(&mut self, document: &mut Value, noun: &'static str) -> Definitions {
        let (key, mut named) = (format!("{noun}s"), BTreeMap::<_, Vec<Table>>::new());
        for (pointer, definition) in listed(document, "", &key) {
            let Value::Object(table) = definition.take() else { continue };
            let name = table.get("name").map(text).unwrap_or_default();
            let whole = table.get("profile_of").map(text).filter(|it| !it.is_empty());
            let same = named.entry(spelling::key(whole.as_ref().unwrap_or(&name))).or_default();
            if same.len() >= limits::MAX_PROFILES
                || same.iter().any(|it| it.get("name") == table.get("name") || whole.is_none())
            {
                self.report(&pointer, format!("The {noun} \"{name}\" is defined more than once."));
            } else {
                same.push(table);
            }
        }
        if let Some(roster) = document.as_object_mut() {
            roster.remove(&key);
        }
        Definitions { noun, named }
    }

    fn units(
        &mut self,
        owner: &mut Value,
        pointer: &str,
        weapons: &Definitions,
        profiles: &Definitions,
    ) -> Result<(), Rejected> {
        for (pointer, unit) in listed(owner, pointer, "units") {
            for (key, definitions) in [("weapons", weapons), ("models", profiles)] {
                let mut written = Vec::new();
                for (pointer, item) in listed(unit, &pointer, key) {
                    written.extend(self.written_out(item.take(), &pointer, definitions)?);
                }
                unit[key] = written.into();
            }
        }
        Ok(())
    }

    /// What an entry stands for. Its own keys win over those of the definition that it names.
    fn written_out(
        &mut self,
        entry: Value,
        pointer: &str,
        definitions: &Definitions,
    ) -> Result<Vec<Table>, Rejected> {
        let (mut own, is_only_a_name) = match entry {
            Value::Object(table) => (table, false),
            name => {
                let name = text(&name).replace('×', "x");
                let (count, name) = Unit::counted_gear(name.trim());
                let count = count.map(|count| ("count".into(), json!(count)));
                (count.into_iter().chain([("name".into(), json!(name))]).collect(), true)
            }
        };
        let profile = own.remove(PROFILE);
        let name = profile.as_ref().or(own.get("name")).map(text).unwrap_or_default();
        let Some(found) = definitions.named.get(&spelling::key(&name)) else {
            if is_only_a_name || profile.is_some() {
                self.report(pointer, definitions.lacks(&name, self.problems.len()));
            }
            return Ok(vec![own]);
        };
        if profile.is_none() {
            own.remove("name");
        }
        self.copied += json!(found).to_string().len() + found.len() * json!(own).to_string().len();
        if self.copied > limits::MAX_FILE_BYTES {
            return Err(limits::too_large(
                "The list, with its names written out,",
                limits::MAX_FILE_BYTES,
            ));
        }
        Ok(found.iter().map(|it| it.clone().into_iter().chain(own.clone()).collect()).collect())
    }
}

impl Definitions {
    /// Says that a name is not defined. Only a file's first few faults get a suggestion, which is slow.
    fn lacks(&self, name: &str, faults_so_far: usize) -> String {
        let names = self.named.values().filter(|_| faults_so_far < 20).flatten();
        let names = names.filter_map(|it| it.get("profile_of").or(it.get("name"))?.as_str());
        let advice = spelling::nearest(name, names).map_or_else(
            || format!("Define it under \"{}s\" at the top of the file.", self.noun),
            |nearest| format!("Did you mean \"{nearest}\"?"),
        );
        format!("The list defines no {} called \"{name}\". {advice}", self.noun)
    }
}
