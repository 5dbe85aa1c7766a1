//! Setting up a game that is one Combat.

use axum::response::Response;
use maud::html;
use rules::Module;

use super::{
    controls::Controls,
    house_rules,
    layout::{page_after, problems},
};
use crate::{
    Address, Fault,
    guard::{Device, Posted},
};

/// The modules that one combat takes.
fn modules() -> impl Iterator<Item = Module> {
    Module::ALL.into_iter().filter(|module| module.about().challenges.is_some())
}

pub(super) async fn show(device: Device) -> Response {
    let mut usual = Posted::default();
    usual.set("module", modules().next().map_or("", Module::key));
    form(&device, &usual, None)
}

/// It posts to where any new game does, with the usual points and table.
pub(super) fn form(device: &Device, posted: &Posted, fault: Option<&Fault>) -> Response {
    let form = Controls(posted);
    let content = html! {
        h1 { "One combat" }
        (problems(fault))
        form method="post" action=(Address::NEW_GAME) enctype="multipart/form-data" {
            (device.key_field())
            @for (name, value) in [("one-combat", "on"), ("points", "1500"), ("width", "72"), ("depth", "48")] {
                input type="hidden" name=(name) value=(value);
            }
            (form.text("name-1", "Who charges (you)"))
            (form.text("name-2", "Who is charged"))
            (form.one_of("phones", "Phones", &[("one", "Just this one"), ("each", "One each")]))
            (super::new_game::dice(form))
            details.drawer open[fault.is_some()] {
                summary { "Edition, lists and house rules" }
                (form.one_of("edition", "Edition", &[("6th", "6th"), ("4th", "4th")]))
                @for module in modules() {
                    (form.tick("module", module.key(), &format!("{module}, in {}", module.about().edition)))
                }
                (form.tick("lists", "on", "Take the units from army lists"))
                (house_rules::controls(device, form))
            }
            div.submit { button.primary { "Start the combat" } }
        }
    };
    page_after(fault, "One combat", content)
}
