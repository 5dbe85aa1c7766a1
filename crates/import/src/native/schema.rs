//! The JSON Schema of a roster file.

use army::Roster;
use serde_json::{Value, json};

use super::named::PROFILE;
use crate::limits::MAX_CARDS;

/// The JSON Schema of the TOML form. The JSON form differs only in ignoring nulls and extra keys
/// at its top level.
pub fn schema() -> Value {
    let mut schema = schemars::schema_for!(Roster).to_value();
    schema["title"] = "Sandtable roster".into();
    schema["additionalProperties"] = false.into();
    schema["properties"]["cards"]["minItems"] = 1.into();
    schema["properties"]["cards"]["maxItems"] = MAX_CARDS.into();
    schema["$defs"]["Card"]["properties"]["points"]["minimum"] = 0.into();
    add_definitions(&mut schema);
    schema.sort_all_objects();
    schema
}

/// A file can define weapons and profiles once, which a roster in memory has written out.
fn add_definitions(schema: &mut Value) {
    schema["$defs"]["NamedProfile"] = schema["$defs"]["Model"].clone();
    schema["$defs"]["Model"]["properties"][PROFILE] = json!({ "description": "One of the list's `profiles`, if its name is not the model's own.", "type": "string" });
    for (key, part, in_unit, entry) in [
        ("weapons", "Weapon", "weapons", "Weapon"),
        ("profiles", "NamedProfile", "models", "Model"),
    ] {
        let [part, entry] = [part, entry].map(|it| json!({ "$ref": format!("#/$defs/{it}") }));
        schema["properties"][key] = json!({ "description": "Defined once, for units to name.", "type": "array", "items": part });
        let name = json!({ "description": "A name that the list defines, such as \"9x Rifle\".", "type": "string" });
        schema["$defs"]["Unit"]["properties"][in_unit]["items"] = json!({ "anyOf": [name, entry] });
    }
}
