//! The odds of a Duel, and of a round of a Challenge.

use army::Stat;
use maud::{Markup, html};
use rules::{
    HouseRules,
    attack::{Charts, Method, Side},
    odds::{self, Band, RoundOdds},
};

use super::{Sources, Topic, chart, explain, sources::lines, whole};
use crate::{guard::Posted, pages::controls::Controls};

/// Each side's heading, and the fields for its Champion, squad and onlookers.
const SIDES: [[&str; 4]; 2] = [
    ["First", "first", "first-squad", "first-onlookers"],
    ["Second", "second", "second-squad", "second-onlookers"],
];
const FIRST: (&str, &str) = ("first", "WS6 S4 T4 W3 I5 A3 Ld10 Sv3+ Inv4+ AP3");
const SECOND: (&str, &str) = ("second", "WS5 S10 T5 W3 I1 A4 Ld9 Sv4+ AP2");

pub(super) const DUEL: Topic = Topic {
    path: "duel",
    title: "Duel",
    fields: &[FIRST, SECOND, ("first-onlookers", ""), ("second-onlookers", ""), ("charging", "on")],
    fill,
    controls: |form, sources| {
        controls(form, sources, |[.., onlookers]| {
            form.number(onlookers, "Onlookers, who cheer him")
        })
    },
    answer: duel,
};

pub(super) const CHALLENGE: Topic = Topic {
    path: "challenge",
    title: "Challenge",
    fields: &[
        FIRST,
        SECOND,
        ("first-squad", "9x WS4 S4 T4 I4 A1 Ld8 Sv3+"),
        ("second-squad", "19x WS4 S3 T4 I2 A2 Ld7 Sv6+"),
        ("charging", "on"),
        ("refused", ""),
        ("method", ""),
    ],
    fill,
    controls: |form, sources| {
        html! {
            (controls(form, sources, |[_, _, squad, _]| lines(form.0, squad, "The rest of his unit, if any")))
            (form.tick("refused", "on", "The second refuses the challenge"))
            (form.tick("method", "rulebook", "By 6th edition's own rules, not the Brink Method"))
        }
    },
    answer: challenge,
};

fn fill(asked: &mut Posted, sources: &Sources, house: &HouseRules) -> bool {
    let mut filled = false;
    for [_, champion, squad, onlookers] in SIDES {
        if let Some(unit) = sources.picked_unit(asked, champion, Charts::sixth(house)) {
            asked.set(champion, unit.champion);
            asked.set(squad, unit.squad);
            asked.set(onlookers, unit.onlookers);
            filled = true;
        }
    }
    filled
}

fn controls(
    form: Controls<'_>,
    sources: &Sources,
    company: impl Fn([&str; 4]) -> Markup,
) -> Markup {
    html! {
        @for side @ [heading, champion, ..] in SIDES {
            (sources.unit_menu(champion, heading, |unit| !unit.is_vehicle() || unit.models.iter().any(|model| model.stats.number(Stat::WS).value().is_some())))
            (lines(form.0, champion, "The Champion"))
            (company(side))
        }
        (form.tick("charging", "on", "The first has just charged"))
    }
}

fn duel(asked: &Posted, house: &HouseRules) -> Result<Markup, Markup> {
    let [first, second] = Side::BOTH.map(|side| {
        let ([_, champion, _, onlookers], charged) =
            (SIDES[side], side == Side::Attackers && asked.has("charging"));
        Band::duellist(
            Charts::sixth(house),
            asked.text(champion),
            whole(asked, onlookers)?,
            charged,
        )
        .map_err(explain)
    });
    let odds = odds::duel(house, &[first?, second?]).map_err(explain)?;
    Ok(html! { h2 { "To the death" } (chart::chances(odds.rows())) })
}

fn challenge(asked: &Posted, house: &HouseRules) -> Result<Markup, Markup> {
    let [first, second] = Side::BOTH.map(|side| {
        let ([_, champion, squad, _], charged) =
            (SIDES[side], side == Side::Attackers && asked.has("charging"));
        Band::read(Charts::sixth(house), asked.text(champion), asked.text(squad), charged)
            .map_err(explain)
    });
    let bands = [first?, second?];
    let method = match asked.text("method") {
        "" => Method::default(),
        named => named.parse().map_err(|why| explain(odds::Unanswerable::Unfit(why)))?,
    };
    let endings = odds::challenge(house, &bands, method, asked.has("refused"));
    let (odds, names) =
        (RoundOdds::of(&endings.map_err(explain)?), SIDES.map(|[heading, ..]| heading));
    Ok(html! {
        h2 { "After one round" }
        (chart::compared(&names, odds.rows()))
        (chart::distributions("Lead in the tally", &[(names[0], &odds.first.lead), (names[1], &odds.second.lead)]))
        @for note in bands.iter().flat_map(|band| &band.notes) { p.help { (note) } }
    })
}
