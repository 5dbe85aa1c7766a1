//! What a first visitor sees: what Sandtable is for, and the way into a battle.

use std::sync::LazyLock;

use board::Edge;
use maud::{Markup, html};
use rules::{Bot, Edition};

use super::story;
use crate::{Address, guard::Device};

/// Two bots' battle, as it stood in its second turn. To fight it afresh would slow a phone's start.
static PICTURE: LazyLock<Option<Markup>> = LazyLock::new(|| {
    let scene = serde_json::from_str(include_str!("welcome.json")).ok()?;
    Some(story::map(&scene, Edge::Six))
});

pub(super) fn welcome(device: &Device) -> Markup {
    let battle = [
        ("edition", Edition::Kr.key()),
        ("played", "screen"),
        ("bot-2", Bot::Steady.key()),
        ("width", "72"),
        ("depth", "48"),
    ];
    html! {
        section.welcome {
            div {
                p {
                    "Sandtable runs your club's own rules for old editions of Warhammer 40,000. At the table it keeps the secrets and the "
                    "score, and says what to roll. Between games it gives exact odds, and tries a new rule in a thousand battles."
                }
                form.options method="post" action=(Address::NEW_GAME) {
                    (device.key_field())
                    @for (name, value) in battle { input type="hidden" name=(name) value=(value); }
                    button.primary { "Fight a first battle" small { "Against a bot, with a guide. You need no models or dice." } }
                }
            }
            @if let Some(picture) = &*PICTURE { figure.map { (picture) } }
        }
    }
}
