//! A battle that can be stepped through, turn by turn, in a saved page with no script.

use game::Chronicle;
use maud::{Markup, PreEscaped, html};

/// The terrain is drawn once. Each turn's pieces lie over it while that turn's radio button is on.
pub(super) fn flipbook(label: &str, game: &Chronicle) -> Markup {
    let chapters = game.chapters();
    let turns: Vec<_> = chapters
        .iter()
        .filter_map(|it| Some((it, it.map.filter(|map| !map.squads.is_empty())?)))
        .collect();
    let Some((_, first)) = turns.first() else { return html! {} };
    html! {
        details {
            summary { (label) }
            form.flipbook {
                (PreEscaped(draw::still_part(&draw::map(first, game.seen_from), "The table")))
                @for (nth, (turn, map)) in turns.iter().enumerate() {
                    label { input type="radio" name="turn" checked[nth == 0]; (turn.title) }
                    (PreEscaped(draw::moving_part(&draw::map(map, game.seen_from), turn.title)))
                    ul { @for line in turn.lines.iter().filter(|line| line.dice.is_none()) { li { (line.text) } } }
                }
            }
            @if let Some(result) = &game.result { p { (result.text) } }
        }
    }
}
