//! Short, stable hashes of questions and answers.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// FNV-1a over a JSON value with its keys in order. Digests are stored, so this never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Digest(u64);

impl Digest {
    pub fn of(value: &Value) -> Self {
        let hash = Self(0xcbf2_9ce4_8422_2325).value(value);
        // JSON readers that hold numbers as doubles keep 53 bits.
        Self(hash.0 >> 11)
    }

    fn value(self, value: &Value) -> Self {
        match value {
            Value::Array(items) => items.iter().fold(self.text("["), Self::value).text("]"),
            Value::Object(fields) => {
                let mut fields: Vec<_> = fields.iter().collect();
                fields.sort_by_key(|&(key, _)| key);
                let field = |hash: Self, (key, value): (&String, _)| hash.text(key).value(value);
                fields.into_iter().fold(self.text("{"), field).text("}")
            }
            Value::String(text) => self.text("\"").text(text),
            plain => self.text(&plain.to_string()),
        }
    }

    /// No UTF-8 holds the byte 0xff, so it marks the end of the text.
    fn text(self, text: &str) -> Self {
        let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(text.bytes().chain([0xff]).fold(self.0, add))
    }
}
