//! MR-1 and MR-2: whether a list is a legal Master Roster.

use army::{Card, Category, Force, Points, Roster};

use super::swaps;
use crate::{
    Edition, Finding, HouseRules, Report,
    chart::{Limits, auxiliary_limit},
};

pub fn check(roster: &Roster, edition: Edition, points: Points, house: &HouseRules) -> Report {
    let limits = Limits::new(edition, points, house);
    let [main, auxiliaries] =
        [Force::Main, Force::Auxiliary].map(|force| roster.force(force).collect::<Vec<_>>());
    let problems = problems(roster, limits, house);

    let rerolls = house.master_roster.tactical_rerolls.get();
    let bridged =
        (edition == Edition::Sixth).then(|| house.master_roster.sixth_edition_rating.get());
    let most = usize::from(roster.stated_rating().or(bridged).unwrap_or(rerolls).min(rerolls));
    let stranded = (0..auxiliaries.len()).filter(|&index| {
        problems.is_empty() && !swaps::could_come_in(limits, &main, &auxiliaries, index, most)
    });
    let warnings = stranded.map(|index| Finding {
        rule: "MR-2",
        message: format!("No legal swap could ever bring in {}.", auxiliaries[index].name),
    });
    let report = Report { warnings: warnings.collect(), problems };
    report.hold_to_every_reading(roster, "MR-1", |it| self::problems(it, limits, house))
}

/// What is wrong with the cards as they stand.
fn problems(roster: &Roster, limits: Limits<'_>, house: &HouseRules) -> Vec<Finding> {
    let main: Vec<_> = roster.force(Force::Main).collect();
    let mut problems = Vec::new();
    let mut find = |rule, message| problems.push(Finding { rule, message });

    for card in &roster.cards {
        if card.points.is_none() {
            find("MR-1", format!("{} has no cost.", card.name));
        }
        if card.category == Category::Unknown {
            find("MR-3", format!("{} has no slot. Each card takes one.", card.name));
        }
    }
    limits.faults(&main).iter().for_each(|fault| find("MR-1", fault.to_string()));

    let (cost, limit) = (roster.total(Force::Auxiliary), auxiliary_limit(limits.points, house));
    if cost > limit {
        // Half a point of allowance is worth naming only to a list that deals in halves.
        let whole = |points: Points| Points::whole(points.floor());
        let limit = if cost == whole(cost) { whole(limit) } else { limit };
        find("MR-2", format!("Auxiliaries cost {cost}; the limit is {limit}."));
    }
    let is_hq = |card: &&Card| card.category == Category::Hq;
    for hq in roster.force(Force::Auxiliary).filter(is_hq) {
        find("MR-2", format!("{} is an HQ, and the Auxiliary Force may hold none.", hq.name));
    }
    problems
}
