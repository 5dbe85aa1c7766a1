//! What an army has that a battle on screen leaves out.

use army::{Role, Roster, second::Sheet};

/// A sentence for each, which names its unit.
pub(super) fn unmodelled(army: &Roster, rules: &rules::HouseRules) -> Vec<String> {
    let units = army.force(army::Force::Main).flat_map(|card| card.all_units());
    let notes = units.flat_map(|unit| {
        let Ok(sheet) = Sheet::read(unit, &rules.kr.special_rules) else { return Vec::new() };
        let quality = sheet.other_quality.iter().map(|(other, when)| {
            format!("It is always {}, and never {other} {when}.", sheet.quality)
        });
        let transport = (unit.role != Role::Unit).then(|| "It carries nobody.".to_owned());
        let notes = sheet.reminders.iter().cloned().chain(quality).chain(transport);
        notes.map(|note| format!("{}: {note}", unit.name)).collect()
    });
    notes.collect()
}
