//! Takes Markdown, bullets and frames off a line, and keeps how it looked.

use super::tags;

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
pub(super) fn plain(line: &str) -> Plain {
    let kept = tags::without_struck_text(line);
    let (line, mut bold) = tags::without_tags(&kept);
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

/// The text after a number such as "1." or "2)".
fn without_numbering(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = [". ", ") ", ".) ", ".\t"].into_iter().find_map(|mark| rest.strip_prefix(mark));
    numbered.filter(|_| (1..=2).contains(&(text.len() - rest.len()))).unwrap_or(text)
}
