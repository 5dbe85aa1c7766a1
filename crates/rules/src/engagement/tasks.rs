//! Its steps as a checklist words them.

use super::{Engaged, Step};
use crate::{
    Edition,
    battle::task::{Task, on, task, those},
    words,
};

impl Engaged<'_> {
    #[rustfmt::skip]
    pub fn tasks(self, step: &Step) -> Vec<Task> {
        let (terms, native) = (&self.battle.terms, self.is_native());
        let (house, sixth) = (&terms.house.engagement, &terms.house.sixth);
        let (gap, spacing) = (house.marker_edge_gap.inches(), house.marker_spacing.inches());
        let (is_kr, missions) = (terms.edition == Edition::Kr, &self.state.missions);
        let waiting = if is_kr { "Up to half the cards" } else { "Any units" };
        let may_be_played = |id| match missions.is_empty() {
            true => house.missions.contains(id),
            false => missions.values().any(|rolled| rolled == id),
        };
        let shelling = terms.house.missions.all().iter().filter(|it| it.barrage);
        let shelling =
            Vec::from_iter(shelling.filter(|it| may_be_played(&it.id)).map(|it| &it.name));
        match step {
            Step::PlaceMarker => vec![task!("Markers", "RE-5", "Take turns to place two each, one \
                in your zone and one in No Man's Land: over {gap} from the edges and at least \
                {spacing} apart.")],
            Step::Scatter(_) => vec![task!("Scatter", "RE-6", "Each marker stays on a Hit, or \
                moves D6\" along the arrow. None leaves the table.")],
            Step::Warlords => vec![task!("Warlords", "RE-21", "Name yours{}.",
                if native { ", pick a table of traits and roll a D6 on it" } else { "" })],
            Step::Deploy => those([
                Some(task!("Deploy", "RE-21", "One whole army, then the other. {waiting} may wait \
                    in reserve.")),
                (!shelling.is_empty()).then(|| task!("Barrage", "RE-22", "For {}, each enemy \
                    non-vehicle unit on the table is hit {}. It takes D6 wounds, with no cover, and \
                    passes a Leadership test or is pinned.", words::list(&shelling),
                    on(house.barrage_hits))),
            ]),
            Step::Reckon => those([
                Some(task!("Missions", "RE-20", "{} A kill, a demolition or a rescue stays done.",
                    self.control_rule())),
                native.then(|| task!("Secondaries", "RE-24", "Add {} VP for each. Linebreaker \
                    needs a scoring or denial model in the enemy zone.", sixth.secondary_vp)),
                Some(task!("Result", "RE-24", "Most VP wins, and equal VP is a draw. Ending any \
                    game turn with no model on the table loses.")),
            ]),
            _ => Vec::new(),
        }
    }
}
