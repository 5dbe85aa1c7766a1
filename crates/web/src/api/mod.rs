//! The JSON API. Each operation is listed once, for both the router and the OpenAPI document.

mod games;
mod openapi;
mod rosters;
mod tournaments;

use axum::{
    Router,
    body::Bytes,
    extract::{FromRequest, Request},
    http::{StatusCode, header},
    response::IntoResponse,
};
use openapi::{Body, Operation};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{App, Fault};

/// How deep the parser lets JSON nest.
const DEEPEST_JSON: usize = 127;

fn operations() -> Vec<Operation> {
    let own = Operation::get("/api/openapi.json", "describeApi", describe)
        .summary("This document.")
        .gives(200, Body::json::<Value>());
    let all = [games::operations(), rosters::operations(), tournaments::operations(), vec![own]];
    all.into_iter().flatten().collect()
}

pub(crate) fn routes() -> Router<App> {
    operations()
        .into_iter()
        .fold(Router::new(), |router, operation| router.route(operation.path, operation.handler))
}

async fn describe() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], openapi::document(&operations()))
}

/// A JSON body, whatever content type it claims.
struct JsonBody<T>(T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for JsonBody<T> {
    type Rejection = Fault;

    async fn from_request(request: Request, state: &S) -> Result<Self, Fault> {
        let unreadable = |why: &dyn std::fmt::Display| {
            Fault::new(StatusCode::BAD_REQUEST, format!("The body is not JSON: {why}."))
        };
        let body = Bytes::from_request(request, state).await.map_err(|error| unreadable(&error))?;
        let mut value: Value = serde_json::from_slice(&body).map_err(|error| {
            let too_deep = format!("it nests more than {DEEPEST_JSON} deep, which is the limit,");
            unreadable(&error.to_string().replace("recursion limit exceeded", &too_deep))
        })?;
        army::make_plain(&mut value);
        if !value.is_object() {
            return Err(Fault::refused(["The body must be a JSON object."]));
        }
        serde_path_to_error::deserialize(value)
            .map(Self)
            .map_err(|error| Fault::refused([explain_bad_field(&error)]))
    }
}

/// Which field is wrong and how, in JSON's words and not Rust's.
fn explain_bad_field(error: &serde_path_to_error::Error<serde_json::Error>) -> String {
    let said = error.inner().to_string();
    let how = match said.rsplit_once(", expected ") {
        Some((_, "u8" | "u16" | "u32" | "u64" | "usize")) => {
            "give a whole number, neither negative nor huge".into()
        }
        Some((_, "f64")) => "give a number".into(),
        Some((_, "a sequence")) => "give a list".into(),
        Some((_, kind)) if kind.starts_with("struct ") || kind == "a map" => {
            "give an object".into()
        }
        _ => said.replacen("unknown variant", "there is no", 1),
    };
    match error.path().iter().next() {
        Some(_) => format!("`{}` won't do: {how}.", error.path()),
        None => format!("The body won't do: {how}."),
    }
}
