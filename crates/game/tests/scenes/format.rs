//! The shape of the stored form. A rename in the code changes it, and so fails here before it can
//! make a saved game unreadable. A new variant or an optional field is safe. Anything else needs a
//! migration. `INSTA_UPDATE=always cargo test -p sandtable-game format` takes the new shape.

use std::collections::BTreeMap;

use game::stored::CheckedSetup;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor, value::Error,
};
use serde_json::{Value, json};

/// Reads a type from nothing, and notes all that the type asks for.
#[derive(Default)]
struct Survey {
    /// What was asked for at each path.
    shapes: BTreeMap<String, String>,
    /// The fields and variants that have been found, and are still to be entered.
    unvisited: Vec<String>,
    goal: String,
}

/// It makes for the survey's goal. On the way, it gives the least that will do for anything else.
struct Probe<'s> {
    survey: &'s mut Survey,
    path: String,
}

impl Probe<'_> {
    fn leads_on(&self, to: &str) -> bool {
        format!("{}.", self.survey.goal).starts_with(&format!("{to}."))
    }

    fn note(&mut self, shape: &str, parts: impl IntoIterator<Item = String>) -> Vec<String> {
        let parts: Vec<_> = parts.into_iter().map(|it| format!("{}.{it}", self.path)).collect();
        if self.survey.shapes.insert(self.path.clone(), shape.into()).is_none() {
            self.survey.unvisited.extend(parts.clone());
        }
        parts
    }

    fn at(&mut self, path: &str) -> Probe<'_> {
        Probe { survey: self.survey, path: path.into() }
    }
}

/// The parts of a tuple, a list or a struct, in order.
struct Parts<'s>(Probe<'s>, std::vec::IntoIter<String>);

impl<'de> de::SeqAccess<'de> for Parts<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        self.1.next().map(|path| seed.deserialize(self.0.at(&path))).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Parts<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        let name = self.1.as_slice().first().and_then(|path| path.rsplit('.').next());
        name.map(|name| seed.deserialize(name.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        seed.deserialize(self.0.at(&self.1.next().unwrap()))
    }
}

impl<'de> de::EnumAccess<'de> for Probe<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Error> {
        let name = self.path.rsplit('.').next().unwrap().to_owned();
        Ok((seed.deserialize(name.into_deserializer())?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Probe<'_> {
    type Error = Error;

    fn unit_variant(mut self) -> Result<(), Error> {
        self.note("word", []);
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}

macro_rules! plain {
    ($($method:ident $shape:literal $visit:ident($($value:expr)?),)*) => {$(
        fn $method<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
            self.note($shape, []);
            visitor.$visit($($value)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    plain! {
        deserialize_any "any" visit_str("1"),
        deserialize_bool "bool" visit_bool(false),
        deserialize_u8 "u8" visit_u8(1),
        deserialize_u16 "u16" visit_u16(1),
        deserialize_u32 "u32" visit_u32(1),
        deserialize_u64 "u64" visit_u64(1),
        deserialize_i8 "i8" visit_i8(1),
        deserialize_i16 "i16" visit_i16(1),
        deserialize_i32 "i32" visit_i32(1),
        deserialize_i64 "i64" visit_i64(1),
        deserialize_f64 "number" visit_f64(48.0),
        deserialize_str "text" visit_str("elite"),
        deserialize_string "text" visit_str("elite"),
        deserialize_unit "null" visit_unit(),
    }

    serde::forward_to_deserialize_any! { f32 char bytes byte_buf unit_struct map identifier ignored_any }

    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        let inner = self.note("optional", ["?".into()]).remove(0);
        if self.leads_on(&inner) {
            visitor.visit_some(self.at(&inner))
        } else {
            visitor.visit_none()
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        let mut items = self.note("list", ["*".into()]);
        items.retain(|item| self.leads_on(item));
        visitor.visit_seq(Parts(self, items.into_iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        mut self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let items = self.note("tuple", (0..length).map(|nth| nth.to_string()));
        visitor.visit_seq(Parts(self, items.into_iter()))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        mut self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut fields = self.note("struct", fields.iter().map(|it| it.to_string()));
        fields.sort_by_key(|field| !self.leads_on(field));
        visitor.visit_map(Parts(self, fields.into_iter()))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        mut self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let variants = self.note("one of", variants.iter().map(|it| it.to_string()));
        let chosen = variants.iter().find(|it| self.leads_on(it)).unwrap_or(&variants[0]);
        visitor.visit_enum(self.at(chosen))
    }
}

/// Everything that a type asks for, with an example of the type for each part that the probe can make.
fn survey<T: DeserializeOwned>(name: &str) -> (Survey, Vec<T>) {
    let (mut survey, mut examples) =
        (Survey { unvisited: vec![name.into()], ..Survey::default() }, Vec::new());
    while let Some(goal) = survey.unvisited.pop() {
        survey.goal = goal;
        examples.extend(T::deserialize(Probe { survey: &mut survey, path: name.into() }));
        assert!(survey.shapes.contains_key(&survey.goal), "{} is out of reach", survey.goal);
    }
    (survey, examples)
}

/// A line for each value that has no parts. Lists, house rules and the like, which have formats of
/// their own, are `any`.
fn shape<T: DeserializeOwned>(name: &str) -> String {
    let (survey, _) = survey::<T>(name);
    let has_parts = ["struct", "one of", "tuple", "list", "optional"];
    let ends = survey.shapes.iter().filter(|(_, shape)| !has_parts.contains(&shape.as_str()));
    ends.map(|(path, shape)| format!("{path}: {shape}\n")).collect()
}

#[test]
fn the_stored_form_keeps_its_shape() {
    let parts = [
        shape::<CheckedSetup>("founding"),
        shape::<engine::record::Record<(), ()>>("record"),
        shape::<rules::Step>("step"),
        shape::<rules::Fact>("fact"),
    ];

    insta::assert_snapshot!(parts.concat());
}

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-2/variants.jsonl");

#[test]
fn an_example_of_each_step_and_fact_of_format_2_is_read_as_it_was_written() {
    let text = std::fs::read_to_string(EXAMPLES).unwrap();
    for line in text.lines() {
        let (kind, stored): (String, Value) = serde_json::from_str(line).unwrap();
        let again = match kind.as_str() {
            "step" => serde_json::from_value(stored.clone()).map(|it: rules::Step| json!(it)),
            _ => serde_json::from_value(stored.clone()).map(|it: rules::Fact| json!(it)),
        };
        assert_eq!(again.map_err(|it| it.to_string()), Ok(stored));
    }
    assert!(text.lines().count() > 500);
}

#[test]
#[ignore = "it writes the fixture, and fails if that is there"]
fn make_the_examples() {
    let steps = survey::<rules::Step>("step").1.into_iter().map(|it| json!(["step", it]));
    let facts = survey::<rules::Fact>("fact").1.into_iter().map(|it| json!(["fact", it]));
    let lines =
        std::collections::BTreeSet::from_iter(steps.chain(facts).map(|it| format!("{it}\n")));
    let mut file = std::fs::File::create_new(EXAMPLES).unwrap();
    std::io::Write::write_all(&mut file, String::from_iter(lines).as_bytes()).unwrap();
}
