//! Builds one unit from the parts of a selection.

use army::{Model, Points, PsychicPower, SpecialRule, Stat, Unit};
use effects::Ability;

use super::{
    Datafax, armoury, give,
    issue::{Issue, add_rules, dressed, hand_out, pool_common_weapons},
    profiles::{self, Save},
};
use crate::{
    listing::{bodies::Part, names::split_count},
    spelling,
};

/// How the names of riding animals end.
const MOUNTS: [&str; 5] = ["horse", "steed", "boar", "mount", "juggernaut"];

/// A unit in the making.
#[derive(Default)]
pub(super) struct Squad {
    members: Vec<(Model, Issue)>,
    shared: Issue,
    /// What it is or rides, and how many of them.
    vehicle: Option<(Datafax, u16)>,
    powers: Vec<PsychicPower>,
    rules: Vec<SpecialRule>,
    commands: bool,
}

impl Squad {
    /// Everything in `root` but the parts in `apart`.
    pub(super) fn gather(root: &Part<'_>, apart: &[&Part<'_>]) -> Self {
        let mut squad = Self::default();
        squad.take(root, None, apart);
        squad
    }

    /// `holder` is the member that `part` is beneath.
    fn take(&mut self, part: &Part<'_>, mut holder: Option<usize>, apart: &[&Part<'_>]) {
        if apart.iter().any(|other| std::ptr::eq(*other, part)) {
            return;
        }
        let selection = part.selection;
        if let Some(datafax) = selection.profiles.iter().find_map(Datafax::read) {
            let (_, count) = self.vehicle.get_or_insert((datafax, 0));
            *count = count.saturating_add(selection.number);
        }
        let has_riders = !self.members.is_empty();
        let is_mount = |body: &&Model| {
            let name = spelling::key(&body.name);
            has_riders && MOUNTS.iter().any(|mount| name.trim_end_matches('s').ends_with(mount))
        };
        let mount = part.body.as_ref().filter(is_mount);
        if let Some(body) = part.body.as_ref().filter(|_| mount.is_none()) {
            holder = Some(self.members.len());
            self.members.push((body.clone(), Issue::default()));
        }

        let member = holder.and_then(|at| self.members.get_mut(at));
        let issue = member.map_or(&mut self.shared, |(_, issue)| issue);
        issue.kit.take(part, holder);
        if let Some(mount) = mount {
            let (name, text) = (format!("{} (stat line)", mount.name), mount.stats.to_string());
            self.rules.push(SpecialRule { name, text });
            issue.mount = Some(mount.clone());
        }
        for profile in &selection.profiles {
            if let Some(save) = Save::read(profile) {
                let rule = SpecialRule { name: profile.name.clone(), text: save.remark.clone() };
                self.rules.extend((!rule.text.is_empty()).then_some(rule));
                issue.saves.push(save);
            }
            if selection.cost == Some(Points::ZERO) {
                issue.free.extend(armoury::weapon(profile).map(|weapon| weapon.name));
            }
            issue.mastery = issue.mastery.max(profiles::mastery(profile).unwrap_or(0));
            self.powers.extend(profiles::power(profile).filter(|it| !self.powers.contains(it)));
            self.commands |= profiles::strategy_rating(profile).is_some();
        }
        self.commands |= spelling::key(&selection.name) == "armycommander";
        part.parts.iter().for_each(|child| self.take(child, holder, apart));
    }

    pub(super) fn into_unit(self, name: &str) -> Unit {
        let Self { mut members, shared, vehicle, powers, rules, commands } = self;
        let mut unit = Unit { name: name.to_owned(), powers, ..Unit::default() };
        let has_psyker = members.iter().any(|(_, issue)| issue.mastery > 0);
        if let Some((_, leader)) = members.first_mut().filter(|_| !has_psyker) {
            leader.mastery = shared.mastery.max((!unit.powers.is_empty()).into());
        }
        let rides = vehicle.as_ref().is_none_or(|(datafax, _)| datafax.is_bike());
        for (model, issue) in members {
            let model = dressed(model, &issue, &shared);
            let carrier = if rides { model.name.as_str() } else { "" };
            hand_out(issue, &model, carrier, &mut unit);
            // A vehicle typed as a model is in the list without a stat line, beside any crew.
            if vehicle.is_none() || !model.stats.is_empty() {
                enlist(&mut unit.models, model);
            }
        }
        if let Some((datafax, count)) = vehicle {
            embark(&mut unit, datafax, count);
        }
        let count = u16::try_from(unit.model_count()).unwrap_or(u16::MAX);
        hand_out(shared, &Model { count, ..Model::default() }, "", &mut unit);
        pool_common_weapons(&mut unit);
        armoury::load_launchers(&mut unit);
        armoury::mark_rapid_fire(&mut unit);
        add_rules(&mut unit, rules);
        unit.gear.retain(|item| unit.powers.iter().all(|power| power.name != *item));
        if commands {
            give(&mut unit, Ability::Commander, "Commander");
        }
        unit
    }
}

fn enlist(models: &mut Vec<Model>, model: Model) {
    match models.iter_mut().find(|known| Model { count: known.count, ..model.clone() } == **known) {
        Some(known) => known.count = known.count.saturating_add(model.count),
        None => models.push(model),
    }
}

/// Makes the unit a vehicle. Riders stay its models, and a crew only lends it their skill.
fn embark(unit: &mut Unit, datafax: Datafax, count: u16) {
    unit.gear.retain(|item| split_count(item).1 != datafax.name);
    if datafax.is_bike() {
        give(unit, Ability::Bike, "Bike");
    }
    if !datafax.is_bike() || unit.models.is_empty() {
        let mut stats = datafax.stats;
        for stat in [Stat::BS, Stat::Ld] {
            let of_crew = unit.models.iter().find_map(|crew| crew.stats.text(stat));
            if let Some(value) = of_crew.filter(|_| stats.text(stat).is_none()) {
                stats.set(stat, value);
            }
        }
        let mastery = unit.models.iter().map(|crew| crew.mastery).max().unwrap_or(0);
        let (name, kind) = (datafax.name, datafax.kind);
        unit.models = vec![Model { name, count, kind, stats, mastery, ..Model::default() }];
    }
    (unit.speeds, unit.locations) = (datafax.speeds, datafax.locations);
    add_rules(unit, datafax.rules);
}
