//! A club's house rules: what it changes, and what its players look up.

mod tables;

use rules::house::Worded;
use rules::{HouseRules, house::Setting};

use crate::{Block, Fit, Paper, Pdf, PrintError, Prose, Sheet, sheet};

/// One page: what differs from the rules as written, then the switches, charts and tables.
///
/// Rules with too many changes for a page run on to another, with a warning.
pub fn house_rules_sheet(rules: &HouseRules, paper: Paper) -> Result<Pdf, PrintError> {
    sheet(&compose(rules), paper, Fit::OnePage)
}

fn compose(rules: &HouseRules) -> Sheet {
    let changes = rules.changes();
    let changed = rules.worded_changes();
    let (title, subtitle) = titles(rules, changed.len());
    let values = serde_json::json!(rules);
    // Each system's own switches and choices, less those that are listed as changes.
    let switches =
        Setting::all().iter().filter(|it| !it.kind.words().is_empty()).filter_map(|it| {
            let (system, name) = it.key.split_once('.')?;
            let is_as_written = changes.iter().all(|(key, _)| *key != it.key);
            Worded::new(&it.key, values[system].get(name).filter(|_| is_as_written)?)
        });

    let mut blocks = vec![
        Block::heading("What differs"),
        match changes.len() {
            0 => Block::paragraph("Nothing. Every system is played as its author wrote it."),
            _ => in_columns(changed.iter().map(|it| stated(it, &it.change))),
        },
        Block::heading("Switches left as written"),
        in_columns(switches.map(|it| stated(&it, &it.now))),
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

fn stated(setting: &Worded, text: &str) -> Block {
    let rule = setting.rule.replace('-', "\u{2011}");
    let label = Prose::default().bold(format!("{}: ", setting.label));
    Block::Paragraph(label.plain(format!("{text}. ")).italic(rule))
}

/// Paragraphs in two columns, or three if there are many.
fn in_columns(paragraphs: impl Iterator<Item = Block>) -> Block {
    let paragraphs: Vec<_> = paragraphs.collect();
    let columns = if paragraphs.len() > 8 { 3 } else { 2 };
    let each = paragraphs.len().div_ceil(columns).max(1);
    Block::Columns(paragraphs.chunks(each).map(<[_]>::to_vec).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// RE-8
    #[test]
    fn a_club_s_mission_is_printed_with_its_dice_and_its_objectives() {
        let file = format!(
            "[missions.ours]\nname = 'Last Stand'\n\
             objectives = [{{ control = 3, of = 'any', vp = 8 }}]\n\
             [engagement]\nmission_dice = 'D12'\nmissions = {:?}",
            ["ours"; 12]
        );
        let sheet = format!("{:?}", compose(&HouseRules::default().with_file(&file).unwrap()));
        for words in ["D12", "Last Stand", "Control any three markers, 8 VP."] {
            assert!(sheet.contains(words), "{words}");
        }
    }
}
