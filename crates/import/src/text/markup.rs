//! Takes forum tags, Markdown, bullets and frames off a line, and keeps how it looked.

/// How a line is set out. Lines that look alike tend to be the same kind of thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Look {
    /// The width of the spaces and bullets before it.
    pub(super) indent: usize,
    /// Whether it starts in bold, or underlined.
    pub(super) bold: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plain {
    pub(super) text: String,
    pub(super) look: Look,
    /// Whether its bullet is a plus sign.
    pub(super) is_extra: bool,
    /// Whether the same marks stand on both sides of it, as in "=== HQ ===".
    pub(super) is_framed: bool,
    /// How many plus signs frame it, as list builders mark their headings.
    pub(super) pluses: usize,
    /// The level of a Markdown heading.
    pub(super) hashes: usize,
}

const BULLETS: &str = ".-–—*•◦▪·>+~=_|→└├─│►○●…";
const FRAMES: &str = "+*=-–—~_#:";
const BOLD_TAGS: [&str; 8] = ["b", "u", "strong", "size", "h1", "h2", "h3", "h4"];
const OTHER_TAGS: [&str; 27] = [
    "i", "s", "em", "color", "colour", "font", "center", "centre", "left", "right", "list", "ul",
    "ol", "quote", "spoiler", "code", "url", "img", "indent", "hr", "br", "p", "div", "span",
    "table", "tr", "td",
];

pub(super) fn plain(line: &str) -> Plain {
    let (line, mut bold) = without_tags(line);
    let unhashed = line.trim_start().trim_start_matches('#');
    let is_heading = !unhashed.starts_with(|c: char| c.is_ascii_digit());
    let hashes = if is_heading { line.trim_start().len() - unhashed.len() } else { 0 };
    let line = if hashes > 0 { unhashed.trim_start() } else { &line };

    let content = line.trim_start_matches(|c: char| c.is_whitespace() || BULLETS.contains(c));
    let lead = &line[..line.len() - content.len()];
    let frame = lead.trim().chars().next().filter(|mark| FRAMES.contains(*mark));
    let is_framed = frame.is_some_and(|mark| content.trim_end().ends_with(mark));
    let closes_pluses = is_framed || lead.contains("++") && content.contains(" ++");
    let pluses = if closes_pluses { lead.matches('+').count() } else { 0 };
    // Stars that touch the first word are emphasis, and not a bullet.
    let bullets = lead.trim_end_matches(['*', '_']);
    let is_starred = lead.len() > bullets.len() && content.contains(['*', '_']);
    bold |= is_starred || hashes > 0;
    let margin = if is_starred { bullets } else { lead };
    let is_bare = pluses > 0 || is_framed && !is_starred;
    let width = |c| if c == '\t' { 4 } else { 1 };
    let indent = if is_bare { 0 } else { margin.chars().map(width).sum() };

    let text = without_numbering(content).replace("**", "").replace("__", "").replace('`', "");
    let text = if pluses > 0 { text.replace(" ++", " ") } else { text };
    let text = if is_starred {
        text.replacen(['*', '_'], "", usize::from(lead.len() - bullets.len() == 1))
    } else {
        text
    };
    let is_trailing = |c: char| c.is_whitespace() || c == '|' || is_framed && FRAMES.contains(c);
    Plain {
        text: text.trim_end_matches(is_trailing).trim_start().to_owned(),
        look: Look { indent, bold },
        is_extra: !is_bare && lead.trim_end().ends_with('+'),
        is_framed: is_bare || is_framed && lead.trim().len() > 2,
        pluses,
        hashes,
    }
}

/// The line without BBCode, HTML tags, escapes and invisible characters, and whether it starts
/// bold.
fn without_tags(line: &str) -> (String, bool) {
    let (mut text, mut bold, mut has_begun) = (String::new(), false, false);
    for piece in line.split_inclusive([']', '>']) {
        let opener = if piece.ends_with(']') { '[' } else { '<' };
        let tag = piece.strip_suffix([']', '>']).and_then(|open| open.rsplit_once(opener));
        let (before, inside) = tag.unwrap_or((piece, ""));
        let name = inside.trim_matches('/').split(['=', ' ']).next().unwrap_or("").to_lowercase();
        let is_item = matches!(&*name, "*" | "li");
        let is_tag = is_item || BOLD_TAGS.contains(&&*name) || OTHER_TAGS.contains(&&*name);
        let kept = if is_tag { before } else { piece };
        text.push_str(kept);
        has_begun |= kept.contains(char::is_alphanumeric);
        bold |= !has_begun && BOLD_TAGS.contains(&&*name) && !inside.starts_with('/');
        if is_item && !has_begun {
            text.push_str("- ");
        }
    }
    let text = text.replace("&nbsp;", " ").replace("&amp;", "&").replace("&#x200B;", "");
    let is_seen = |c: &char| !matches!(c, '\\' | '\u{200b}'..='\u{200f}' | '\u{feff}' | '\u{ad}');
    let spaced = |c: char| if c.is_control() && c != '\t' { ' ' } else { c };
    (text.chars().filter(is_seen).map(spaced).collect(), bold)
}

/// The text after a number such as "1." or "2)".
fn without_numbering(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = [". ", ") ", ".) ", ".\t"].into_iter().find_map(|mark| rest.strip_prefix(mark));
    numbered.filter(|_| (1..=2).contains(&(text.len() - rest.len()))).unwrap_or(text)
}
