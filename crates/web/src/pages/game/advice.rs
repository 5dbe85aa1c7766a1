//! The odds behind a decision, when a player asks for them.

use axum::extract::Path;
use maud::{Markup, html};

use super::{Visit, back_to};
use crate::{
    Fault,
    pages::{layout::page, odds::chart},
};

pub(super) async fn show(
    visit: Visit,
    Path((id, prompt)): Path<(String, String)>,
) -> Result<Markup, Fault> {
    let asked =
        visit.look(|phone| phone.find(&prompt).map(|open| (open.seat, open.ask().text.clone())))?;
    let (seat, question) = asked.ok_or_else(Fault::no_advice)?;
    let advice = visit.read(|game| game.advice(seat, &prompt))?.ok_or_else(Fault::no_advice)?;
    let content = html! {
        (back_to(&id))
        h1 { (question) }
        @for outlook in &advice.outlooks {
            h2 { (outlook.title) }
            (chart::chances(outlook.chances.iter().map(|chance| (chance.label.as_str(), chance.chance))))
        }
        @for note in &advice.notes { p.help { (note) } }
    };
    Ok(page("The odds", content))
}
