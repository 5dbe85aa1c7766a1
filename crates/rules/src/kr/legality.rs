//! KR-1, KR-2 and KR-52: whether a list is legal.

use army::{
    Card, Force, Points, Roster, SpecialRule,
    second::{Psyker, Sheet, Special},
};

use crate::{
    HouseRules, guesses, house,
    master_roster::{Finding, Report},
};

/// The most units that the app keeps track of for one army.
const MOST_UNITS: usize = 50;

pub fn check(roster: &Roster, points: Points, house: &HouseRules) -> Report {
    let as_read = |roster: &Roster| check_as_read(roster, points, house);
    guesses::hold_to_every_reading(as_read(roster), roster, "KR-1", |it| as_read(it).problems)
}

fn check_as_read(roster: &Roster, points: Points, house: &HouseRules) -> Report {
    let (rules, mut report) = (&house.kr, Report::default());
    let limits = &rules.armies;
    let cards: Vec<_> = roster.force(Force::Main).collect();
    let mut problem = |rule, message| report.problems.push(Finding { rule, message });

    let (cost, units) = (roster.total(Force::Main), cards.iter().flat_map(|card| card.all_units()));
    if cost > points {
        problem("KR-1", format!("The army costs {cost}; the limit is {points}."));
    }
    if !(1..=MOST_UNITS).contains(&units.clone().count()) {
        problem("KR-1", format!("An army has from 1 to {MOST_UNITS} units, each with a profile."));
    }
    let mut vehicles = 0;
    for card in &cards {
        if card.points.is_none() {
            problem("KR-1", format!("{} has no cost.", card.name));
        }
        for unit in card.all_units() {
            let kit = unit.gear.iter().chain(unit.weapons.iter().map(|weapon| &weapon.name));
            let is_banned = |item: &&String| {
                limits
                    .banned_gear
                    .iter()
                    .any(|banned| item.to_lowercase().contains(&banned.to_lowercase()))
            };
            kit.filter(is_banned).for_each(|item| {
                problem("KR-1", format!("{} has {item}, which is not allowed.", unit.name));
            });
            let sheet = match Sheet::read(unit) {
                Ok(sheet) => sheet,
                Err(faults) => {
                    faults.into_iter().for_each(|fault| problem("KR-1", fault));
                    vehicles += usize::from(unit.is_vehicle() && !unit.has_rule("Bike"))
                        * unit.model_count() as usize;
                    continue;
                }
            };
            vehicles += usize::from(sheet.vehicle.is_some() && !sheet.has(Special::Bike))
                * sheet.models.len();
            let dearest = Points::whole(limits.special_character_points.into());
            if sheet.has(Special::SpecialCharacter) && card.points > Some(dearest) {
                problem(
                    "KR-1",
                    format!("{} is a special character of over {dearest} points.", card.name),
                );
            }
            for psyker in sheet.models.iter().filter_map(|model| model.psyker.as_ref()) {
                check_psyker(card, &unit.name, psyker, rules, &mut problem);
            }
        }
    }
    if vehicles > limits.vehicles.get().into() {
        problem(
            "KR-1",
            format!("The army has {vehicles} vehicles; the limit is {}.", limits.vehicles),
        );
    }
    if limits.needs_commander && !has_commander(roster) {
        let remedy = "Give a unit the rule Commander or Veteran Sergeant.";
        if cards.iter().any(|card| card.category.key() == "characters") {
            let message = format!(
                "No character is named as commander, so none lends his Leadership. {remedy}"
            );
            report.warnings.push(Finding { rule: "KR-2", message });
        } else {
            problem("KR-2", format!("The army has nobody to lead it. {remedy}"));
        }
    }
    report.warnings.extend(shares(&cards, points, limits));
    report
}

fn has_commander(roster: &Roster) -> bool {
    let units = roster.force(Force::Main).flat_map(Card::all_units);
    units.flat_map(Special::of).any(Special::leads)
}

/// A card's cost includes its powers, so it is at fault only if it is too small to.
fn check_psyker(
    card: &Card,
    name: &str,
    psyker: &Psyker,
    rules: &house::Kr,
    problem: &mut impl FnMut(&'static str, String),
) {
    let (level, limit) = (psyker.level, rules.armies.psyker_level);
    if level > limit.get() {
        problem("KR-1", format!("{name} is a level {level} psyker; the limit is level {limit}."));
    }
    for power in psyker.powers.iter().filter(|power| power.level > level && !psyker.draws) {
        problem("KR-52", format!("{} is above the level of {name}.", power.name));
    }
    let mut levels: Vec<_> = psyker.powers.iter().map(|power| u32::from(power.level)).collect();
    levels.sort_unstable();
    let bought: u32 = levels.iter().rev().skip(level.into()).sum();
    let cost = bought * u32::from(rules.psychic.points_per_level.get());
    if !psyker.draws && card.points.is_some_and(|points| points.as_f64() < cost.into()) {
        problem("KR-52", format!("{name} costs less than the {cost} points of his extra powers."));
    }
}

/// 2nd edition's percentages, which only warn.
fn shares(
    cards: &[&Card],
    points: Points,
    limits: &house::KrArmies,
) -> impl Iterator<Item = Finding> {
    let shares = [
        ("characters", limits.characters_percent, true),
        ("squads", limits.squads_percent, false),
        ("support", limits.support_percent, true),
    ];
    shares.into_iter().filter_map(move |(slot, percent, at_most)| {
        let cost: Points = cards
            .iter()
            .filter(|card| card.category.key() == slot)
            .filter_map(|card| card.points)
            .sum();
        let (breaks, bound) = if at_most {
            (cost > percent.of(points), "most")
        } else {
            (cost < percent.of(points), "least")
        };
        breaks.then(|| Finding {
            rule: "KR-1",
            message: format!(
                "The army spends {cost} on {slot}; 2nd edition asks for at {bound} {percent}%."
            ),
        })
    })
}

/// A sample army without whatever a game's points or house rules don't allow.
pub(crate) fn fit_sample(sample: &Roster, points: Points, house: &HouseRules) -> Roster {
    let mut roster = Roster { cards: Vec::new(), ..sample.clone() };
    for limit in [points, Points::whole(Points::LIMIT)] {
        for card in &sample.cards {
            roster.cards.push(card.clone());
            if check(&roster, limit, house).problems.iter().any(|problem| problem.rule != "KR-2") {
                roster.cards.pop();
            }
        }
        // With too few points for any card, one card stands for them all.
        if roster.total(Force::Main) > points {
            roster.cards.truncate(1);
            roster.cards[0].points = Some(points);
        }
        if !roster.cards.is_empty() {
            break;
        }
    }
    // If its commander had to go, a sergeant leads.
    if !has_commander(&roster)
        && let Some(unit) = roster.cards.iter_mut().flat_map(|card| &mut card.units).next()
    {
        unit.rules.push(SpecialRule::named(Special::VeteranSergeant.to_string()));
    }
    roster
}
