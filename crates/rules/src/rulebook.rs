//! The rulebook: the rules as the app applies them, in Markdown.

/// One page of the rulebook.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    /// Its file's name, without `.md`.
    pub name: &'static str,
    /// What its rules' numbers start with.
    prefix: &'static str,
    pub markdown: &'static str,
}

macro_rules! page {
    ($name:literal, $prefix:literal) => {
        Page {
            name: $name,
            prefix: $prefix,
            markdown: include_str!(concat!("../rulebook/", $name, ".md")),
        }
    };
}

/// The introduction, and then a page for each system and edition.
pub const PAGES: [Page; 10] = [
    page!("README", ""),
    page!("master-roster", "MR"),
    page!("engagement", "RE"),
    page!("challenges", "CH"),
    page!("fog-bank", "FB"),
    page!("41kr", "KR"),
    page!("second", "2E"),
    page!("fourth", "4E"),
    page!("sixth", "6E"),
    page!("writing", ""),
];

/// The page on which a rule such as `MR-14` stands.
pub fn page_of(rule: &str) -> Option<&'static Page> {
    let (prefix, _) = rule.split_once('-')?;
    PAGES
        .iter()
        .find(|page| page.prefix == prefix && page.markdown.contains(&format!("**{rule}**")))
}
