//! Choosing one mission for every table.

use maud::{Markup, html};
use rules::{
    Prescribed, Scenario, Terms,
    house::{engagement, fourth},
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Fault, guard::Posted, pages::controls::Controls};

/// The fields of [`Prescribed`].
const FIELDS: [&str; 4] = ["mission", "level", "deployment", "orders"];

/// Other scenarios have no missions to choose from. The round's note can name one.
pub(super) fn controls(form: Controls<'_>, terms: &Terms) -> Markup {
    let mut orders = terms.house.engagement.missions.to_vec();
    orders.sort_by_key(|mission| mission.name());
    orders.dedup();
    // Levels score on different scales, so no table chooses its own.
    let usual = (String::new(), fourth::Level::Gamma.name().to_owned());
    let others = fourth::Level::ALL.into_iter().filter(|level| *level != fourth::Level::Gamma);
    let levels = [usual].into_iter().chain(options(others, fourth::Level::name).skip(1));
    html! {
        @match terms.scenario() {
            Scenario::Standard => div.pair {
                (form.select("mission", "Mission", options(fourth::Mission::ALL, fourth::Mission::name)))
                (form.select("level", "Level", levels))
            },
            Scenario::Engagement => div.pair {
                (form.select("orders", "Both players' mission", options(orders, engagement::Mission::name)))
                (form.select("deployment", "Deployment", options(engagement::Pattern::ALL, engagement::Pattern::name)))
            },
            Scenario::Own | Scenario::Straight | Scenario::FogBank => {}
        }
    }
}

fn options<T: Serialize + Copy>(
    all: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl Iterator<Item = (String, String)> {
    let option = move |it| (json!(it).as_str().unwrap_or_default().to_owned(), name(it).to_owned());
    [(String::new(), "Table's own".to_owned())].into_iter().chain(all.into_iter().map(option))
}

pub(super) fn read(posted: &Posted) -> Result<Prescribed, Fault> {
    let given = FIELDS.into_iter().map(|field| (field, posted.text(field)));
    let chosen: Value = given.filter(|(_, key)| !key.is_empty()).collect();
    serde_json::from_value(chosen).map_err(|_| Fault::refused(["There is no such mission."]))
}
