//! The range and cover that players last gave on a card, which the next card starts from.

use engine::Settings;
use field::UnitId;

/// Each firer and target, with the settings of their last shot. The latest comes last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Measures(Vec<([UnitId; 2], Settings)>);

impl Measures {
    pub(crate) fn note(&mut self, units: [UnitId; 2], settings: &Settings) {
        self.0.retain(|(known, _)| *known != units);
        self.0.push((units, settings.clone()));
    }

    /// The range is the pair's, or else the firer's last. The cover is whatever the target last had.
    pub(crate) fn recall(&self, units: [UnitId; 2]) -> Settings {
        let is_range = |key: &str| matches!(key, "range" | "close") || key.starts_with("within-");
        let last = |is_about: &dyn Fn(&[UnitId; 2]) -> bool, wanted: &dyn Fn(&str) -> bool| {
            let found = self.0.iter().rfind(|(known, _)| is_about(known));
            found.map(|(_, settings)| settings.only(wanted)).unwrap_or_default()
        };
        last(&|it| it[0] == units[0], &is_range)
            .and(last(&|it| *it == units, &|key| is_range(key) || key == "facing"))
            .and(last(&|it| it[1] == units[1], &|key| matches!(key, "cover" | "obscured" | "area")))
    }
}
