//! Choosing one mission for every table.

use maud::{Markup, html};
use rules::{Prescribed, Terms};
use serde_json::Value;

use crate::{Fault, guard::Posted, pages::controls::Controls};

/// The fields of [`Prescribed`].
const FIELDS: [&str; 4] = ["mission", "level", "deployment", "orders"];

/// A scenario may have no missions to choose from. The round's note can name one.
pub(super) fn controls(form: Controls<'_>, terms: &Terms) -> Markup {
    let prescriptions = terms.scenario.prescriptions(terms);
    html! {
        @if !prescriptions.is_empty() {
            div.pair { @for it in prescriptions { (form.select(it.field, it.label, it.options)) } }
        }
    }
}

pub(super) fn read(posted: &Posted) -> Result<Prescribed, Fault> {
    let given = FIELDS.into_iter().map(|field| (field, posted.text(field)));
    let chosen: Value = given.filter(|(_, key)| !key.is_empty()).collect();
    serde_json::from_value(chosen).map_err(|_| Fault::refused(["There is no such mission."]))
}
