//! What is allowed in a rules file, but could never do anything.

use effects::SpecialRules;
use serde_json::json;

use super::HouseRules;

impl HouseRules {
    /// A sentence for each rule of the club's that could never do anything, or not all that it says.
    pub fn warnings(&self) -> Vec<String> {
        let as_written = Self::default();
        let mut warnings = SpecialRules::warnings(&self.special_rules, &json!(self));
        for entry in self.kr.drills.entries() {
            let is_new = as_written.kr.drills.entry(&entry.id).is_none();
            let banned =
                (is_new && entry.drill.banned).then(|| format!("{}: it is banned.", entry.name));
            warnings.extend(entry.warning().or(banned));
        }
        let missions =
            self.missions.all().iter().filter(|it| as_written.missions.get(it.id).is_none());
        let unrolled = missions.filter(|mission| !self.engagement.missions.contains(&mission.id));
        warnings.extend(unrolled.map(|it| {
            format!("{}: it is never rolled, since engagement.missions does not list it.", it.name)
        }));
        let empty = self.limits.values().filter(|limit| limit.is_empty());
        warnings.extend(empty.map(|limit| format!("{}: it limits nothing.", limit.name)));
        warnings
    }
}
