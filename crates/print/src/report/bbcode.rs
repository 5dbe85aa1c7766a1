//! A report in the BBCode that all forums share: bold, italics, underlining, lists and code.

use itertools::Itertools;
use rules::Item;

use super::{
    outline::{Body, Entry, Figure, KeyEntry, Outline, Panel, Piece, SideScore},
    text_map,
};

pub(super) fn write(outline: &Outline) -> String {
    let masthead = [
        tagged("b", &outline.title),
        tagged("i", &format!("A battle report · {}", outline.subtitle)),
        escaped(&outline.summary),
    ];
    let mut post = masthead.join("\n");
    for part in &outline.parts {
        post += &format!("\n\n[b][u]{}[/u][/b]", part.title.to_uppercase());
        let mut under_heading = false;
        for shown in &part.pieces {
            let close = under_heading || matches!(shown, Piece::Score(_));
            post.extend([if close { "\n" } else { "\n\n" }, &piece(shown)]);
            under_heading = matches!(shown, Piece::Heading(_));
        }
    }
    format!("{post}\n\n{}\n", tagged("i", &outline.footer))
}

fn piece(piece: &Piece) -> String {
    match piece {
        Piece::Heading(text) | Piece::Verdict(text) => tagged("b", text),
        Piece::Passage(passage) => {
            let lead = passage.lead.as_ref().map(|(_, lead)| tagged("u", lead) + " ");
            lead.unwrap_or_default() + &escaped(&passage.text)
        }
        Piece::Note(text) => tagged("i", text),
        Piece::Map(shown) => figure(shown),
        Piece::Score(scores) => tagged("i", &format!("Score: {}", SideScore::sentence(scores))),
        Piece::Panels(panels) => panels.iter().map(panel).join("\n\n"),
    }
}

/// Names go under the code, so that nothing from the game is ever inside it.
fn figure(figure: &Figure) -> String {
    let entry = |it: &KeyEntry| format!(" {}: {}.", text_map::letter(it.seat.0), escaped(&it.text));
    let map = text_map::draw(&figure.scene, figure.seen_from);
    let caption = tagged("i", &format!("{}.", figure.caption));
    format!("[code]\n{map}\n[/code]\n{caption}{}", figure.key.iter().map(entry).join(""))
}

fn panel(panel: &Panel) -> String {
    let points: Vec<_> = match &panel.body {
        Body::Items(items) => items.iter().map(item).collect(),
        Body::Amounts(amounts) => {
            let total = amounts.total.map(|(name, sum)| tagged("b", &format!("{name}: {sum}")));
            amounts.entries.iter().map(entry).chain(total).collect()
        }
    };
    let list: String = points.iter().map(|point| format!("[*]{point}\n")).collect();
    let list = if list.is_empty() { list } else { format!("\n[list]\n{list}[/list]") };
    format!("{}{}{list}", tagged("b", &panel.title), aside(&panel.subtitle))
}

fn item(item: &Item) -> String {
    let tick = item.done.map_or("", |done| if done { "☑ " } else { "☐ " });
    format!("{tick}{}: {}", tagged("b", &item.label), escaped(&item.text))
}

fn entry(Entry { name, remark, amount }: &Entry) -> String {
    let colon = if amount.is_empty() { "" } else { ": " };
    format!("{}{}{colon}{amount}", escaped(name), aside(remark))
}

fn aside(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(" ({})", escaped(text)) }
}

fn tagged(tag: &str, text: &str) -> String {
    format!("[{tag}]{}[/{tag}]", escaped(text))
}

/// BBCode has no escape that every forum knows, and some forums take HTML too, so brackets of
/// both kinds become their full-width twins.
fn escaped(text: &str) -> String {
    let twin = |letter| match letter {
        '[' => '［',
        ']' => '］',
        '<' => '＜',
        '>' => '＞',
        _ => letter,
    };
    text.chars().map(twin).collect()
}
