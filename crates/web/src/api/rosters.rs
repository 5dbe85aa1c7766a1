//! Reading army lists.

use army::Roster;
use axum::{Json, body::Bytes};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{Body, Operation};
use crate::Fault;

pub(super) fn operations() -> Vec<Operation> {
    vec![
        Operation::post("/api/rosters", "readRoster", read, Body::text("application/octet-stream"))
            .summary("Reads an army list in any format, and keeps nothing. The reply serves as a roster.")
            .gives(200, Body::json::<Read>())
            .fails(422, "The file can't be read."),
        Operation::get("/api/rosters/samples", "listSamples", samples)
            .summary("The built-in armies: the Master Rosters, then those for 41kR, whose edition is 2nd.")
            .gives(200, Body::json::<Vec<Roster>>()),
        Operation::get("/api/rosters/schema", "describeRoster", async || Json(import::schema()))
            .summary("The JSON Schema of a roster written in TOML or JSON.")
            .gives(200, Body::json::<Value>()),
    ]
}

#[derive(Serialize, JsonSchema)]
struct Read {
    #[serde(flatten)]
    roster: Roster,
    warnings: Vec<String>,
    /// What its owner should be asked.
    questions: Vec<String>,
}

async fn read(file: Bytes) -> Result<Json<Read>, Fault> {
    let imported = import::read(&file, None)?;
    let (warnings, roster) = (imported.doubts(), imported.roster);
    let questions = roster.questions().into_iter().map(|question| question.text).collect();
    Ok(Json(Read { roster, warnings, questions }))
}

async fn samples() -> Json<Vec<&'static Roster>> {
    let samples = import::samples().iter().chain(import::samples_41kr());
    Json(samples.map(|sample| &sample.roster).collect())
}
