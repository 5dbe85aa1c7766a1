use rules::HouseRules;

use crate::{Block, Fit, Paper, Pdf, PrintError, Sheet, sheet, words};

/// One page of a club's house rules.
pub fn house_rules_sheet(rules: &HouseRules, paper: Paper) -> Result<Pdf, PrintError> {
    let changes =
        rules.changes().into_iter().map(|(key, it)| (words::titled(&key), it.to_string()));
    let blocks = vec![Block::pairs(changes)];
    sheet(&Sheet { title: rules.name.clone(), blocks, ..Sheet::default() }, paper, Fit::OnePage)
}
