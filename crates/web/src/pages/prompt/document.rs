//! Handing in an army list.

use maud::{Markup, html};
use rules::Terms;
use serde_json::{Value, json};

use crate::{
    Fault,
    guard::{Device, Posted},
    pages::{
        game::Visit,
        lists::{self, Destination},
    },
};

pub(in crate::pages) fn controls(terms: &Terms, optional: bool) -> Markup {
    html! {
        h3 { "Play a sample army" }
        div.options {
            @for sample in game::samples(terms.edition) { button name="sample" value=(sample.key) { (sample.roster.name) small { (sample.blurb) } } }
            @if optional { button name="no-list" { "Play without a list" } }
        }
    }
}

/// The ways to a list of the player's own, each through its page.
pub(in crate::pages) fn own_lists(device: &Device, to: &Destination, terms: &Terms) -> Markup {
    let saved = device.host.lists(&device.secret).unwrap_or_default().open;
    html! {
        div #own-list data-keep {
            h3 { "Or bring your own" }
            ul.rows {
                @for (id, list) in saved {
                    li {
                        a href=(to.lists().join(id)) { (lists::title(&list.name)) }
                        small { (list.main) " pts" }
                    }
                }
            }
            (lists::new_list_form(device, to, &Posted::default(), terms.hides_lists()))
        }
    }
}

pub(super) fn read(posted: &Posted, visit: &Visit, terms: &Terms) -> Result<Value, Fault> {
    if let Some(id) = posted.get("list") {
        let list = visit.device.host.list(&visit.device.secret, id)?;
        visit.seal(id)?;
        return Ok(json!(list.roster()));
    }
    Ok(sample(posted, terms))
}

/// The sample army that was tapped, cut down to the points, or `null`.
pub(in crate::pages) fn sample(posted: &Posted, terms: &Terms) -> Value {
    let sample =
        game::samples(terms.edition).iter().find(|sample| sample.key == posted.text("sample"));
    json!(sample.map(|sample| terms.fit_sample(&sample.roster)))
}
