//! A club's house rules: what it changes, and what its players look up.

mod preset;
mod setting;
mod tables;

use rules::HouseRules;
pub(crate) use setting::Setting;

use crate::{Block, Fit, Paper, Pdf, PrintError, Prose, Sheet, sheet};

const SWITCHES: [&str; 12] = [
    "engagement.single_objective",
    "fog_bank.hit_stays",
    "fog_bank.facing",
    "fog_bank.random_turn_order",
    "41kr.reroll_above_six",
    "41kr.deep_strike_dice",
    "41kr.casualty_penalty",
    "41kr.reactions_are_orders",
    "41kr.duck_and_cover_lasts",
    "41kr.incoming_pins",
    "41kr.every_six_counts",
    "41kr.banned",
];

/// One page: what differs from the rules as written, then the switches, charts and tables.
///
/// Rules with too many changes for a page run on to another, with a warning.
pub fn house_rules_sheet(rules: &HouseRules, paper: Paper) -> Result<Pdf, PrintError> {
    sheet(&compose(rules), paper, Fit::OnePage)
}

fn compose(rules: &HouseRules) -> Sheet {
    let changes = rules.changes();
    let (title, subtitle) = titles(rules, changes.len());
    let changes = changes.iter().map(|(key, value)| Setting::new(key, value));
    let settings = rules.settings();
    let switches = SWITCHES.iter().filter_map(|switch| settings.iter().find(|it| it.0 == *switch));
    let switches = switches.map(|(key, value)| Setting::new(key, value));
    let mut blocks = vec![
        Block::heading("What differs"),
        match changes.len() {
            0 => Block::paragraph("Nothing. Every system is played as its author wrote it."),
            _ => in_columns(changes.map(|setting| stated(&setting, setting.change()))),
        },
        Block::heading("Switches"),
        in_columns(switches.map(|setting| stated(&setting, setting.now()))),
    ];
    blocks.extend(tables::all(rules));
    let footer = "Numbers such as RE-20 are those of Sandtable's rulebook.".into();
    Sheet { title, subtitle, blocks, footer }
}

/// Rules that were changed but not renamed don't pass for the rules as written.
fn titles(rules: &HouseRules, changes: usize) -> (String, String) {
    let differences = match changes {
        0 => return ("House rules".into(), rules.name.clone()),
        1 => "One change from the rules as written".to_owned(),
        _ => format!("{changes} changes from the rules as written"),
    };
    let named = rules.name != HouseRules::default().name;
    (if named { format!("House rules: {}", rules.name) } else { "House rules".into() }, differences)
}

fn stated(setting: &Setting<'_>, text: String) -> Block {
    let rule = setting.rule().unwrap_or_default().replace('-', "\u{2011}");
    let label = Prose::default().bold(format!("{}: ", setting.label()));
    Block::Paragraph(label.plain(format!("{text}. ")).italic(rule))
}

/// Paragraphs in two columns, or three if there are many.
fn in_columns(paragraphs: impl Iterator<Item = Block>) -> Block {
    let paragraphs: Vec<_> = paragraphs.collect();
    let columns = if paragraphs.len() > 20 { 3 } else { 2 };
    let each = paragraphs.len().div_ceil(columns).max(1);
    Block::Columns(paragraphs.chunks(each).map(<[_]>::to_vec).collect())
}
