//! The odds of one round of a Combat between two whole units.

use maud::{Markup, html};
use rules::{
    HouseRules,
    attack::Side,
    odds::{self, Band, Counts, LossCounts, RoundOdds, Unanswerable},
};

use super::{Sources, Topic, chart, charts, explain, sources::lines};
use crate::guard::Posted;

/// Each side's heading and field.
const SIDES: [[&str; 2]; 2] = [["First", "first"], ["Second", "second"]];

pub(super) const TOPIC: Topic = Topic {
    path: "combat",
    title: "Combat",
    fields: &[
        ("first", "10x WS4 S4 T4 I4 A1 Ld8 Sv3+"),
        ("second", "20x WS4 S3 T4 I2 A2 Ld7 Sv6+"),
        ("charging", "on"),
        ("edition", ""),
    ],
    fill,
    controls: |form, sources| {
        html! {
            @for [heading, field] in SIDES {
                (sources.unit_menu(field, heading, |_| true))
                (lines(form.0, field, "Such as 10x WS4 S4 T4 I4 A1 Ld8 Sv3+"))
            }
            (form.tick("charging", "on", "The first has just charged"))
            (form.one_of("edition", "Edition", &[("", "6th"), ("4th", "4th")]))
        }
    },
    answer,
};

fn fill(asked: &mut Posted, sources: &Sources, house: &HouseRules) -> bool {
    let (Ok(charts), mut filled) = (charts(asked, house), false) else { return false };
    for [_, field] in SIDES {
        if let Some(unit) = sources.picked_unit(asked, field, charts) {
            asked.set(field, unit.fighters);
            filled = true;
        }
    }
    filled
}

fn answer(asked: &Posted, house: &HouseRules) -> Result<Markup, Markup> {
    let charts = charts(asked, house)?;
    let [first, second] = Side::BOTH.map(|side| {
        let charged = side == Side::Attackers && asked.has("charging");
        Band::unit(charts, asked.text(SIDES[side][1]), charged).map_err(explain)
    });
    let bands = [first?, second?];
    let passive = bands.each_ref().map(|band| band.ranks.iter().any(|rank| rank.stats.is_tank()));
    if passive == [true; 2] {
        let why = "Neither can strike a blow: a vehicle fights only if it is a walker.";
        return Err(explain(Unanswerable::Unknown(why.into())));
    }
    let losses = odds::losses(charts, &house.challenges, &bands).map_err(explain)?;
    let has_result = !charts.is_fourth() && passive == [false; 2];
    let endings =
        has_result.then(|| odds::round(house, &bands, None)).transpose().map_err(explain)?;

    let names = SIDES.map(|[heading, _]| heading);
    let columns = |counts: fn(&LossCounts) -> &Counts| {
        [0, 1].map(|side| (names[side], counts(&losses[side])))
    };
    let (casualties, wounds) = (columns(|it| &it.casualties), columns(|it| &it.wounds));
    Ok(html! {
        (chart::distributions("Models lost", &casualties))
        @if wounds != casualties { (chart::distributions("Wounds or Hull Points lost", &wounds)) }
        @if let Some(endings) = endings {
            h2 { "After one round" }
            (chart::compared(&names, RoundOdds::of(&endings).rows_of_units()))
        }
        @if passive.contains(&true) {
            p.help { "The vehicle is taken to have stood still, and is struck on its " (if charts.is_fourth() { "front" } else { "rear" }) ". For grenades, give their S and AP and the word grenade." }
        }
        @for note in bands.iter().flat_map(|band| &band.notes) { p.help { (note) } }
    })
}
