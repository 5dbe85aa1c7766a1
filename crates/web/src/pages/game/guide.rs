//! A word on each step of a battle on screen, up to the end of its first turn.

use maud::{Markup, html};
use rules::Edition;

use super::{PhoneView, SeatPrompt};

/// What to do about the question with a key.
fn hint(key: &str, edition: Edition) -> Option<&'static str> {
    Some(match key {
        "roster" if edition != Edition::Kr => {
            "Pick any of the sample armies. The bot takes another. The mission says how to win."
        }
        "dispositions" => {
            "Characters are safer inside squads, and squads are faster inside transports. What is suggested is sound."
        }
        "plan" if edition != Edition::Kr => {
            "Pick what the unit does. Each target shows how many are likely to fall."
        }
        "get-out" => "Drag to a spot beside the transport.",
        "assault" => "A unit that is near an enemy may now charge it. Every Combat is then fought.",
        "go-to-ground" => "It is safer on the ground, but does little in its next turn.",
        "roster" => {
            "Pick any of the sample armies. The bot takes another. You win by doing more harm than it does."
        }
        "attach" => {
            "A character is safer inside a squad, and the squad uses his Leadership. He can also go alone."
        }
        "reserves" => {
            "Units in reserve come on in later turns. For a first battle, keep none back."
        }
        "deploy-unit" => {
            "Drag the unit to a spot in your zone, or take the one offered. Woods and ruins give cover."
        }
        "infiltrates" => {
            "This unit may start nearer the enemy. It is safe to leave it where it is."
        }
        "first-turn" => "Whoever goes first also shoots first.",
        "movement" => {
            "Your turn starts with moving. Tap a unit, and move each that you want to. Then end the phase."
        }
        "plan" => {
            "A unit that walks can still shoot, but one that runs can't. Orders are optional. Each target shows its odds."
        }
        "move" => "Drag within the yellow ground. The ghosts show where each model will end.",
        "shooting" => {
            "Now shoot. Tap a unit, and then a target. When you end the turn, the other side's is played back on the board."
        }
        "react" => {
            "In the enemy's turn a unit may answer with a Reaction, if it passes a test. You may always decline."
        }
        _ => return None,
    })
}

/// It stands open in a device's only game, and is folded away in any later one.
pub(super) fn guide(
    phone: &PhoneView<'_>,
    current: Option<&SeatPrompt<'_>>,
    is_first: bool,
) -> Markup {
    let is_early = phone.view.turn.is_none_or(|turn| turn.number <= 1);
    let Some(hint) =
        current.filter(|_| is_early).and_then(|open| hint(&open.ask().key, phone.view.edition))
    else {
        return html! {};
    };
    html! { details #guide .guide open[is_first] { summary { "Your first turn" } p { (hint) } } }
}
