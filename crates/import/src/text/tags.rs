//! BBCode and HTML tags, and text that is struck out.

use crate::slots;

const BOLD_TAGS: [&str; 8] = ["b", "u", "strong", "size", "h1", "h2", "h3", "h4"];
const ITEM_TAGS: [&str; 2] = ["*", "li"];
const CELL_TAGS: [&str; 2] = ["td", "th"];
const BREAK_TAGS: [&str; 3] = ["br", "p", "tr"];
const OTHER_TAGS: [&str; 25] = [
    "i", "s", "strike", "del", "em", "color", "colour", "font", "center", "centre", "left",
    "right", "list", "ul", "ol", "quote", "spoiler", "code", "url", "img", "indent", "hr", "div",
    "span", "table",
];
const STRIKES: [(&str, &str); 6] = [
    ("[s]", "[/s]"),
    ("[strike]", "[/strike]"),
    ("<s>", "</s>"),
    ("<strike>", "</strike>"),
    ("<del>", "</del>"),
    ("~~", "~~"),
];

/// Some text, and the tag that ends it.
struct Run<'a> {
    whole: &'a str,
    text: &'a str,
    /// In lower case, and blank if there is no tag.
    tag: String,
    closes: bool,
}

impl Run<'_> {
    fn opens(&self, tags: &[&str]) -> bool {
        !self.closes && tags.contains(&&*self.tag)
    }
}

fn runs(line: &str) -> impl Iterator<Item = Run<'_>> {
    line.split_inclusive([']', '>']).map(|whole| {
        let opener = if whole.ends_with(']') { '[' } else { '<' };
        let split = whole.strip_suffix([']', '>']).and_then(|open| open.rsplit_once(opener));
        let (text, inside) = split.unwrap_or((whole, ""));
        let tag = inside.trim_matches('/').split(['=', ' ']).next().unwrap_or("").to_lowercase();
        let known = [&BOLD_TAGS[..], &ITEM_TAGS, &CELL_TAGS, &BREAK_TAGS, &OTHER_TAGS];
        match known.iter().any(|tags| tags.contains(&&*tag)) {
            true => Run { whole, text, tag, closes: inside.starts_with('/') },
            false => Run { whole, text: whole, tag: String::new(), closes: false },
        }
    })
}

/// Whether the text starts with a tag that only sets text out.
pub(crate) fn starts_with_tag(text: &str) -> bool {
    runs(text).next().is_some_and(|run| run.text.is_empty())
}

/// The lines that a browser would show for one line of the source.
pub(super) fn shown_lines(line: &str) -> Vec<&str> {
    let (mut lines, mut start, mut at, mut has_words) = (Vec::new(), 0, 0, false);
    for run in runs(line) {
        has_words |= run.text.contains(char::is_alphanumeric);
        if has_words && (run.opens(&ITEM_TAGS) || run.opens(&BREAK_TAGS)) {
            lines.push(&line[start..at + run.text.len()]);
            (start, has_words) = (at + run.text.len(), false);
        }
        at += run.whole.len();
    }
    match lines.last_mut().filter(|_| !has_words) {
        Some(last) => *last = &line[start - last.len()..],
        None => lines.push(&line[start..]),
    }
    lines
}

/// The line without what is struck out. Tildes may instead frame a heading or a title.
pub(super) fn without_struck_text(line: &str) -> String {
    let mut line = line.to_owned();
    for (open, close) in STRIKES {
        while let Some((before, rest)) = line.split_once(open)
            && let Some((struck, after)) = rest.split_once(close)
        {
            let name = struck.split(|c: char| c.is_ascii_digit()).next().unwrap_or(struck);
            let is_frame =
                struck.starts_with([' ', '~']) || name == struck || slots::named(name).is_some();
            if open == "~~" && is_frame {
                break;
            }
            line = format!("{before}{after}");
        }
    }
    line
}

/// The line without tags, escapes and invisible characters, and whether it starts bold.
pub(super) fn without_tags(line: &str) -> (String, bool) {
    let (mut text, mut bold, mut has_begun) = (String::new(), false, false);
    for run in runs(line) {
        text.push_str(run.text);
        has_begun |= run.text.contains(char::is_alphanumeric);
        bold |= !has_begun && run.opens(&BOLD_TAGS);
        if !has_begun && run.opens(&ITEM_TAGS) {
            text.push_str("- ");
        } else if has_begun && run.opens(&CELL_TAGS) {
            text.push('\t');
        }
    }
    let text = text.replace("&nbsp;", " ").replace("&amp;", "&").replace("&#x200B;", "");
    let is_seen = |c: &char| !matches!(c, '\\' | '\u{200b}'..='\u{200f}' | '\u{feff}' | '\u{ad}');
    let spaced = |c: char| if (c.is_control() || c.is_whitespace()) && c != '\t' { ' ' } else { c };
    (text.chars().filter(is_seen).map(spaced).collect(), bold)
}
