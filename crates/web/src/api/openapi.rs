//! Describing operations in OpenAPI 3.1, with schemas drawn from the types that are sent.

use axum::{
    handler::Handler,
    routing::{self, MethodRouter},
};
use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};

use crate::{App, address, fault::Problem, guard::Passphrase};

#[derive(Default)]
pub(super) struct Operation {
    pub(super) path: &'static str,
    pub(super) handler: MethodRouter<App>,
    method: &'static str,
    name: &'static str,
    summary: &'static str,
    query: Option<fn(&mut SchemaGenerator) -> Schema>,
    request: Option<Body>,
    response: Option<(u16, Body)>,
    failures: Vec<(u16, &'static str)>,
    /// Whether a token is needed, if it is taken at all.
    token: Option<bool>,
}

pub(super) struct Body {
    kind: &'static str,
    schema: fn(&mut SchemaGenerator) -> Schema,
}

impl Body {
    pub(super) fn json<T: JsonSchema>() -> Self {
        Self { kind: "application/json", schema: SchemaGenerator::subschema_for::<T> }
    }

    pub(super) fn text(kind: &'static str) -> Self {
        Self { kind, ..Self::json::<String>() }
    }

    fn content(&self, schemas: &mut SchemaGenerator) -> Value {
        json!({ self.kind: { "schema": (self.schema)(schemas) } })
    }
}

impl Operation {
    pub(super) fn get<T: 'static>(
        path: &'static str,
        name: &'static str,
        handler: impl Handler<T, App>,
    ) -> Self {
        Self { path, handler: routing::get(handler), method: "get", name, ..Self::default() }
    }

    pub(super) fn post<T: 'static>(
        path: &'static str,
        name: &'static str,
        handler: impl Handler<T, App>,
        body: Body,
    ) -> Self {
        Self {
            handler: routing::post(handler.clone()),
            method: "post",
            request: Some(body),
            ..Self::get(path, name, handler)
        }
    }

    pub(super) fn summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// Each of the type's fields may be given in the query.
    pub(super) fn query<T: JsonSchema>(self) -> Self {
        Self { query: Some(T::json_schema), ..self }
    }

    pub(super) fn gives(self, status: u16, body: Body) -> Self {
        Self { response: Some((status, body)), ..self }
    }

    pub(super) fn fails(mut self, status: u16, when: &'static str) -> Self {
        self.failures.push((status, when));
        self
    }

    /// It is about one game, and takes a seat's token. Unless one is `needed`, a spectator may ask.
    pub(super) fn seated(self, needed: bool) -> Self {
        Self { token: Some(needed), ..self }
            .fails(401, "The token is wrong.")
            .fails(404, "There is no such game.")
    }

    /// It is about one tournament, and takes the organiser's token or a player's. Unless one is
    /// `needed`, anyone may ask.
    pub(super) fn linked(self, needed: bool) -> Self {
        Self { token: Some(needed), ..self }
            .fails(401, "The token is wrong.")
            .fails(403, "That is not this person's to see or do.")
            .fails(404, "There is no such tournament.")
    }

    fn describe(&self, sent: &mut SchemaGenerator, schemas: &mut SchemaGenerator) -> Value {
        let names =
            self.path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let in_path = names.map(|name| json!({ "name": name, "in": "path", "required": true, "schema": { "type": "string" } }));
        let query = self.query.map(|schema| schema(sent).to_value()).unwrap_or_default();
        let in_query = query["properties"].as_object().into_iter().flatten();
        let in_query =
            in_query.map(|(name, schema)| json!({ "name": name, "in": "query", "schema": schema }));
        let problem =
            Body { kind: "application/problem+json", ..Body::json::<Problem>() }.content(schemas);
        let mut responses = json!({ "default": { "description": "Any other failure, such as 429.", "content": problem } });
        for (status, when) in &self.failures {
            responses[status.to_string()] = json!({ "description": when, "content": problem });
        }
        if let Some((status, body)) = &self.response {
            responses[status.to_string()] =
                json!({ "description": "Success.", "content": body.content(schemas) });
        }
        let mut operation = json!({
            "operationId": self.name,
            "summary": self.summary,
            "parameters": in_path.chain(in_query).collect::<Value>(),
            "responses": responses,
        });
        if let Some(body) = &self.request {
            operation["requestBody"] = json!({ "required": true, "content": body.content(sent) });
        }
        if let Some(needed) = self.token {
            operation["security"] =
                if needed { json!([{ "seat": [] }]) } else { json!([{ "seat": [] }, {}]) };
        }
        if Passphrase::guards(self.path) {
            let when = "The server has a passphrase, and it was not sent.";
            operation["responses"]["401"] = json!({ "description": when, "content": problem });
            operation["security"] = json!([{}, { "passphrase": [] }]);
        }
        operation
    }
}

/// The document, as JSON.
pub(super) fn document(operations: &[Operation]) -> String {
    // A type may be written more strictly than it is read, so requests have schemas of their own.
    let settings = |path: &'static str| {
        SchemaSettings::draft2020_12().with(|it| it.definitions_path = path.into())
    };
    let mut sent = settings("/sent").for_deserialize().into_generator();
    let mut schemas = settings("/components/schemas").for_serialize().into_generator();
    let mut paths = json!({});
    for operation in operations {
        paths[operation.path][operation.method] = operation.describe(&mut sent, &mut schemas);
    }
    let mut schemas = schemas.take_definitions(true);
    schemas.extend(
        sent.take_definitions(true).into_iter().map(|(name, it)| (format!("Sent{name}"), it)),
    );
    let mut document = json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Sandtable",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Create a game, read a seat's view, and answer its prompt or an action by id. \
                            Posting each seat's suggestions finishes any game.",
        },
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {
                "seat": { "type": "http", "scheme": "bearer" },
                "passphrase": { "type": "http", "scheme": "bearer" },
            },
        },
    });
    if !address::base().is_empty() {
        document["servers"] = json!([{ "url": &*address::base() }]);
    }
    document.to_string().replace("#/sent/", "#/components/schemas/Sent")
}
