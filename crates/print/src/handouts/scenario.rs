use game::View;
use rules::{Scenario, Terms};

use crate::{Block, Fit, Paper, Pdf, PrintError, Sheet, map, sheet};

/// Whether enough has been rolled for [`scenario_sheet`].
pub fn has_scenario(view: &View<'_>, terms: &Terms) -> bool {
    match terms.scenario() {
        Scenario::Engagement => view.briefing.iter().any(|section| section.seat.is_some()),
        Scenario::Standard => view.briefing.iter().any(|section| section.rule.is_some()),
        Scenario::FogBank | Scenario::Own => true,
    }
}

/// One page to play a game's scenario from.
pub fn scenario_sheet(view: &View<'_>, terms: &Terms, paper: Paper) -> Result<Pdf, PrintError> {
    if !has_scenario(view, terms) {
        return Err(PrintError::NoScenario);
    }
    let mut blocks = vec![Block::Figure(map(&view.map.scene, view.map.seen_from))];
    for section in &view.briefing {
        blocks.push(Block::heading(&section.title));
        blocks.push(Block::pairs(section.items.iter().map(|item| (&item.label, &item.text))));
    }
    sheet(&Sheet { title: terms.title(), blocks, ..Sheet::default() }, paper, Fit::OnePage)
}
