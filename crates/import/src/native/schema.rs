//! The JSON Schema of a roster file.

use army::Roster;
use serde_json::Value;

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
    schema.sort_all_objects();
    schema
}
