//! A form that one of our own pages sent.

use std::{collections::BTreeMap, str::FromStr};

use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Multipart, Request},
    http::{header, request::Parts},
};
use engine::record::Digest;
use maud::{Markup, html};
use serde::Serialize;
use serde_json::json;
use sha2::{Digest as _, Sha256};

use super::text_of;
use crate::Fault;

/// More than the largest card's editor has.
const MOST_FIELDS: usize = 10_000;

/// A hidden field with which a form says what its page showed. See [`Posted::is_current`].
pub(crate) fn seen_field(shown: impl Serialize) -> Markup {
    html! { input type="hidden" name="seen" value=(digest_of(shown)); }
}

fn digest_of(shown: impl Serialize) -> String {
    json!(Digest::of(&json!(shown))).to_string()
}

/// A form's fields and files. Empty, it is a form that has not been filled in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Posted {
    fields: BTreeMap<String, Vec<String>>,
    files: Vec<(String, Upload)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Upload {
    pub(crate) name: String,
    pub(crate) bytes: Bytes,
}

impl Posted {
    pub(crate) fn all(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.fields.get(name).into_iter().flatten().map(String::as_str)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    /// A field's text, trimmed, or nothing.
    pub(crate) fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default().trim()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub(crate) fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name).parse().ok()
    }

    /// Each field whose name starts so, with the rest of its name and its first value.
    pub(crate) fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let from_there = self.fields.range(prefix.to_owned()..);
        from_there.map_while(move |(name, values)| {
            Some((name.strip_prefix(prefix)?, values.first()?.as_str()))
        })
    }

    /// Whether what the form is about is still as its page showed it.
    pub(crate) fn is_current(&self, now: impl Serialize) -> bool {
        self.get("seen").is_none_or(|seen| seen == digest_of(now))
    }

    /// Refuses a form that is not [current](Self::is_current).
    pub(crate) fn must_be_current(&self, now: impl Serialize) -> Result<(), Fault> {
        if self.is_current(now) { Ok(()) } else { Err(Fault::late()) }
    }

    /// The file chosen for a field, if one was.
    pub(crate) fn file(&self, name: &str) -> Option<&Upload> {
        self.files.iter().find(|(field, _)| field == name).map(|(_, file)| file)
    }

    /// Gives a field this one value.
    pub(crate) fn set(&mut self, name: impl Into<String>, value: impl ToString) {
        self.fields.insert(name.into(), vec![value.to_string()]);
    }

    /// The same, but blank if there is no value.
    pub(crate) fn set_optional(&mut self, name: impl Into<String>, value: Option<impl ToString>) {
        self.set(name, value.map(|value| value.to_string()).unwrap_or_default());
    }

    /// Gives a field one more value.
    pub(crate) fn add(&mut self, name: String, value: String) {
        self.fields.entry(name).or_default().push(value);
    }

    /// A hash of all that was sent, and of the address that it was sent to.
    pub(super) fn digest(&self, address: &str) -> [u8; 32] {
        let hashed = |file: &Upload| Sha256::digest(&file.bytes).to_vec();
        let files = self.files.iter().map(|(field, file)| (field, &file.name, hashed(file)));
        let files: Vec<_> = files.collect();
        Sha256::digest(json!((address, &self.fields, files)).to_string()).into()
    }

    pub(super) async fn read(request: Request) -> Option<Self> {
        let mut posted = Self::default();
        if !text_of(request.headers(), header::CONTENT_TYPE)?.starts_with("multipart/") {
            let body = Bytes::from_request(request, &()).await.ok()?;
            let fields = form_urlencoded::parse(&body).into_owned().take(MOST_FIELDS);
            fields.for_each(|(name, value)| posted.add(name, army::plain(&value)));
            return Some(posted);
        }
        let mut parts = Multipart::from_request(request, &()).await.ok()?;
        for _ in 0..MOST_FIELDS {
            let Some(part) = parts.next_field().await.ok()? else { break };
            let field = part.name()?.to_owned();
            match part.file_name().map(str::to_owned) {
                Some(name) => {
                    let (name, bytes) = (army::plain(&name), part.bytes().await.ok()?);
                    // A file field in which nothing was chosen comes with no name.
                    posted
                        .files
                        .extend((!name.is_empty()).then_some((field, Upload { name, bytes })));
                }
                None => posted.add(field, army::plain(&part.text().await.ok()?)),
            }
        }
        Some(posted)
    }
}

/// [`take_form_once`](super::take_form_once) has read it, and checked where it came from.
impl<S: Sync> FromRequestParts<S> for Posted {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Fault> {
        parts.extensions.remove().ok_or_else(Fault::not_found)
    }
}
