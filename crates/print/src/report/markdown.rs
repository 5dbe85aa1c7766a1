//! A report in Markdown, with GitHub's tables and task lists.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use rules::Item;

use super::outline::{Amounts, Body, Figure, KeyEntry, Outline, Panel, Piece, SideScore};

pub(super) fn write(outline: &Outline) -> String {
    let mut blocks = vec![
        format!("# {}", escaped(&outline.title)),
        italic(&format!("A battle report · {}", outline.subtitle)),
        bold(&outline.summary),
    ];
    for part in &outline.parts {
        blocks.push(format!("## {}", part.title));
        blocks.extend(part.pieces.iter().flat_map(piece));
    }
    blocks.extend(["---".into(), italic(&outline.footer)]);
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn piece(piece: &Piece) -> Vec<String> {
    match piece {
        Piece::Heading(title) => vec![format!("### {}", escaped(title))],
        Piece::Passage(passage) => {
            let lead = passage.lead.as_ref().map(|(_, lead)| bold(lead) + " ");
            vec![lead.unwrap_or_default() + &escaped(&passage.text)]
        }
        Piece::Note(text) => vec![italic(text)],
        Piece::Verdict(text) => vec![bold(text)],
        Piece::Map(shown) => figure(shown).into(),
        Piece::Score(scores) => vec![format!("> Score: {}", escaped(&SideScore::sentence(scores)))],
        Piece::Panels(panels) => panels.iter().flat_map(panel).collect(),
    }
}

fn figure(figure: &Figure) -> [String; 2] {
    let (caption, image) = (escaped(&figure.caption), BASE64_STANDARD.encode(figure.svg()));
    let entry = |entry: &KeyEntry| {
        format!("- **{}**, {}: {}", entry.seat.index() + 1, entry.colour(), escaped(&entry.text))
    };
    [
        format!("![{caption}](data:image/svg+xml;base64,{image})"),
        figure.needed_key().iter().map(entry).join("\n"),
    ]
}

fn panel(panel: &Panel) -> [String; 3] {
    let body = match &panel.body {
        Body::Items(items) => items.iter().map(item).join("\n"),
        Body::Amounts(listed) => amounts(listed),
    };
    [format!("### {}", escaped(&panel.title)), italic(&panel.subtitle), body]
}

fn item(item: &Item) -> String {
    let tick = item.done.map_or("", |done| if done { "[x] " } else { "[ ] " });
    format!("- {tick}{}: {}", bold(&item.label), escaped(&item.text))
}

fn amounts(amounts: &Amounts) -> String {
    let row = |cells: [String; 3]| format!("| {} |", cells.join(" | "));
    let head = [row(amounts.headings.map(escaped)), "| --- | --- | ---: |".into()];
    let entries = amounts.entries.iter();
    let entries =
        entries.map(|it| row([escaped(&it.name), escaped(&it.remark), it.amount.clone()]));
    let total =
        amounts.total.map(|(name, sum)| row([bold(name), String::new(), format!("**{sum}**")]));
    head.into_iter().chain(entries).chain(total).join("\n")
}

fn bold(text: &str) -> String {
    between("**", text)
}

fn italic(text: &str) -> String {
    between("*", text)
}

fn between(stars: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{stars}{}{stars}", escaped(text)) }
}

/// One line that reads as it is written, wherever it is put.
fn escaped(text: &str) -> String {
    let text = text.trim();
    // What follows any opening digits decides whether the line is a list or a rule.
    let opening = text.find(|letter: char| !letter.is_ascii_digit());
    let mut out = String::new();
    for (at, letter) in text.char_indices() {
        let (before, after) = text.split_at(at);
        let special = match letter {
            '\\' | '`' | '*' | '_' | '[' | ']' | '{' | '}' | '#' | '|' | '~' | '$' | '@' => true,
            '-' | '+' | '=' | ')' => opening == Some(at),
            '.' => opening == Some(at) || before.ends_with("www"),
            ':' => after.starts_with("://"),
            _ => false,
        };
        match letter {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            _ => out.extend(special.then_some('\\').into_iter().chain([letter])),
        }
    }
    out
}
