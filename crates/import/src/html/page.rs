//! Boils an HTML page down to its list items, headings, paragraphs and table rows.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::spelling;

/// One piece of a page, in reading order.
#[derive(Debug)]
pub(super) enum Piece {
    /// The start of an `li`, with its class.
    Open(String),
    Close,
    /// `h1` to `h4`.
    Heading(u8, String),
    Paragraph {
        class: String,
        text: String,
    },
    /// A table row, and whether its cells are headings. Other cells keep their line breaks.
    Row {
        header: bool,
        cells: Vec<String>,
    },
}

pub(super) fn pieces(html: &str) -> Vec<Piece> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut pieces, mut text, mut class) = (Vec::new(), String::new(), String::new());
    let (mut header, mut cells) = (false, Vec::new());
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::String(more) => text.push_str(&String::from_utf8_lossy(&more)),
            Token::StartTag(tag) => match tag.name.as_slice() {
                b"li" => pieces.push(Piece::Open(class_of(&tag))),
                b"br" => text.push('\n'),
                b"h1" | b"h2" | b"h3" | b"h4" | b"p" | b"th" | b"td" => {
                    text.clear();
                    class = class_of(&tag);
                    header = tag.name.as_slice() == b"th";
                }
                _ => {}
            },
            Token::EndTag(tag) => {
                let mut take = || spelling::tidy(&std::mem::take(&mut text));
                match tag.name.as_slice() {
                    b"li" => pieces.push(Piece::Close),
                    [b'h', level @ b'1'..=b'4'] => {
                        pieces.push(Piece::Heading(level - b'0', take()));
                    }
                    b"p" => pieces.push(Piece::Paragraph { class: class.clone(), text: take() }),
                    b"th" => cells.push(take()),
                    b"td" => cells.push(std::mem::take(&mut text)),
                    b"tr" => pieces.push(Piece::Row { header, cells: std::mem::take(&mut cells) }),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    pieces
}

fn class_of(tag: &StartTag<()>) -> String {
    let class = tag.attributes.get(b"class".as_slice());
    class.map(|class| String::from_utf8_lossy(class).trim().to_owned()).unwrap_or_default()
}
