//! KR-1, KR-2 and KR-52: whether a list is legal.

use army::{
    Card, Force, Points, Roster, SpecialRule,
    second::{Psyker, Sheet},
};
use effects::Ability;

use super::screen::size_problems;
use crate::{Finding, HouseRules, Report, Terms, house};

/// The most units that the app keeps track of for one army.
const MOST_UNITS: usize = 50;

pub fn check(roster: &Roster, points: Points, house: &HouseRules) -> Report {
    let as_read = |roster: &Roster| check_as_read(roster, points, house);
    as_read(roster).hold_to_every_reading(roster, "KR-1", |it| as_read(it).problems)
}

fn check_as_read(roster: &Roster, points: Points, house: &HouseRules) -> Report {
    let (rules, mut report) = (&house.kr, Report::default());
    let limits = &rules.armies;
    let cards: Vec<_> = roster.force(Force::Main).collect();
    let mut problem = |rule, message| report.problems.push(Finding { rule, message });

    let powers: Points = cards.iter().map(|card| extras(card, rules)).sum();
    let cost = [roster.total(Force::Main), powers].into_iter().sum::<Points>();
    if cost > points && powers == Points::whole(0) {
        problem("KR-1", format!("The army costs {cost}; the limit is {points}."));
    } else if cost > points {
        let cost = format!("{cost}, with {powers} for extra psychic powers");
        problem("KR-52", format!("The army costs {cost}; the limit is {points}."));
    }
    let units = cards.iter().flat_map(|card| card.all_units());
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
            let sheet = match Sheet::read(unit, &rules.special_rules) {
                Ok(sheet) => sheet,
                Err(faults) => {
                    faults.into_iter().for_each(|fault| problem("KR-1", fault));
                    vehicles += usize::from(unit.is_vehicle() && !unit.has_rule("Bike"))
                        * unit.model_count() as usize;
                    continue;
                }
            };
            vehicles += usize::from(sheet.vehicle.is_some() && !sheet.has(Ability::Bike))
                * sheet.models.len();
            let dearest = Points::whole(limits.special_character_points.into());
            if sheet.has(Ability::SpecialCharacter) && full_cost(card, rules) > dearest {
                problem(
                    "KR-1",
                    format!("{} is a special character of over {dearest} points.", card.name),
                );
            }
            for psyker in sheet.models.iter().filter_map(|model| model.psyker.as_ref()) {
                check_psyker(&unit.name, psyker, rules, &mut problem);
            }
        }
    }
    if vehicles > limits.vehicles.get().into() {
        problem(
            "KR-1",
            format!("The army has {vehicles} vehicles; the limit is {}.", limits.vehicles),
        );
    }
    if limits.needs_commander && !has_commander(roster, rules) {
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
    report.warnings.extend(shares(&cards, points, rules));
    report
}

fn has_commander(roster: &Roster, rules: &house::Kr) -> bool {
    roster.force(Force::Main).flat_map(Card::all_units).any(|unit| unit.leads(&rules.special_rules))
}

/// KR-52: what a unit's psykers pay for the powers that their levels don't give them.
pub fn powers_cost(sheet: &Sheet, rules: &house::Kr) -> Points {
    let psykers = sheet.models.iter().filter_map(|model| model.psyker.as_ref());
    let levels: u32 = psykers.map(|psyker| u32::from(psyker.levels_bought)).sum();
    Points::whole((levels * u32::from(rules.psychic.points_per_level.get())).min(Points::LIMIT))
}

/// What a card's extra powers add to its listed cost.
fn extras(card: &Card, rules: &house::Kr) -> Points {
    let psychic = card.all_units().filter(|unit| !unit.powers.is_empty());
    psychic
        .filter_map(|unit| Some(powers_cost(&Sheet::read(unit, &rules.special_rules).ok()?, rules)))
        .sum()
}

fn full_cost(card: &Card, rules: &house::Kr) -> Points {
    card.points.into_iter().chain([extras(card, rules)]).sum()
}

fn check_psyker(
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
}

/// 2nd edition's percentages, which only warn.
fn shares(cards: &[&Card], points: Points, rules: &house::Kr) -> impl Iterator<Item = Finding> {
    let limits = &rules.armies;
    let shares = [
        ("characters", limits.characters_percent, true),
        ("squads", limits.squads_percent, false),
        ("support", limits.support_percent, true),
    ];
    shares.into_iter().filter_map(move |(slot, percent, at_most)| {
        let cost: Points = cards
            .iter()
            .filter(|card| card.category.key() == slot)
            .map(|card| full_cost(card, rules))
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

/// A sample army without whatever a game's points, house rules or table don't allow.
pub(crate) fn fit_sample(sample: &Roster, terms: &Terms) -> Roster {
    let (points, house) = (terms.points, &terms.house);
    let mut roster = Roster { cards: Vec::new(), ..sample.clone() };
    for limit in [points, Points::whole(Points::LIMIT)] {
        for card in &sample.cards {
            roster.cards.push(card.clone());
            if check(&roster, limit, house).problems.iter().any(|problem| problem.rule != "KR-2")
                || !size_problems(&roster, terms).is_empty()
            {
                roster.cards.pop();
            }
        }
        // With too few points for any card, one card stands for them all.
        if roster.cards.iter().map(|card| full_cost(card, &house.kr)).sum::<Points>() > points {
            roster.cards.truncate(1);
            roster.cards[0].units.iter_mut().for_each(|unit| unit.powers.truncate(1));
            roster.cards[0].points = Some(points);
        }
        if !roster.cards.is_empty() {
            break;
        }
    }
    // If its commander had to go, a sergeant leads.
    if !has_commander(&roster, &house.kr)
        && let Some(unit) = roster.cards.iter_mut().flat_map(|card| &mut card.units).next()
    {
        unit.rules.push(SpecialRule::named("Veteran Sergeant"));
    }
    roster
}
