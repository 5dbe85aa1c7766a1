//! A form that one of our own pages sent.

use std::{collections::BTreeMap, str::FromStr};

use axum::{
    body::Bytes,
    extract::{FromRequest, Multipart, Request},
    http::{StatusCode, header},
};
use host::Secret;

use super::{Device, device::text_of};
use crate::Fault;

/// More than the largest card's editor has.
const MOST_FIELDS: usize = 10_000;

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

    /// The file chosen for a field, if one was.
    pub(crate) fn file(&self, name: &str) -> Option<&Upload> {
        self.files
            .iter()
            .find(|(field, file)| field == name && !file.name.is_empty())
            .map(|(_, file)| file)
    }

    /// Gives a field this one value.
    pub(crate) fn set(&mut self, name: impl Into<String>, value: impl ToString) {
        self.fields.insert(name.into(), vec![value.to_string()]);
    }

    /// Gives a field one more value.
    pub(crate) fn add(&mut self, name: String, value: String) {
        self.fields.entry(name).or_default().push(value);
    }

    async fn read(request: Request) -> Option<Self> {
        let mut posted = Self::default();
        if !text_of(request.headers(), header::CONTENT_TYPE)?.starts_with("multipart/") {
            let body = Bytes::from_request(request, &()).await.ok()?;
            let fields = form_urlencoded::parse(&body).into_owned().take(MOST_FIELDS);
            fields.for_each(|(name, value)| posted.add(name, value));
            return Some(posted);
        }
        let mut parts = Multipart::from_request(request, &()).await.ok()?;
        for _ in 0..MOST_FIELDS {
            let Some(part) = parts.next_field().await.ok()? else { break };
            let field = part.name()?.to_owned();
            match part.file_name().map(str::to_owned) {
                Some(name) => {
                    posted.files.push((field, Upload { name, bytes: part.bytes().await.ok()? }));
                }
                None => posted.add(field, part.text().await.ok()?),
            }
        }
        Some(posted)
    }
}

impl<S: Sync> FromRequest<S> for Posted {
    type Rejection = Fault;

    async fn from_request(request: Request, _: &S) -> Result<Self, Fault> {
        let key = request.extensions().get::<Device>().map(Device::form_key);
        let genuine = |posted: &Self| key == Some(Secret::presented(posted.text("key")));
        Self::read(request).await.filter(genuine).ok_or_else(|| {
            let reason = "That form did not come from this site, or cookies are off. Go back, reload, and try again.";
            Fault::new(StatusCode::FORBIDDEN, reason)
        })
    }
}
