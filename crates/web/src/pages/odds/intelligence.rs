//! Each card's chance of being turned over.

use army::{Card, Force, Roster};
use maud::{Markup, html};
use rules::{HouseRules, odds};

use super::{Sources, Topic, chart, explain, sources::lines, whole};
use crate::{guard::Posted, pages::controls::Controls};

const EXAMPLE: &str = "name,category,points\nCaptain,HQ,100\nRifles,Troops,150\nPikes,Troops,120\n\
                       Veterans,Elites,200\nBikes,Fast Attack,130\nTank,Heavy Support,160";

pub(super) const TOPIC: Topic = Topic {
    path: "intel",
    title: "Intelligence",
    fields: &[("cards", EXAMPLE), ("scouts", "0")],
    fill,
    controls,
    answer,
};

/// Only the Main Force goes into the form, and so into the link.
fn fill(asked: &mut Posted, sources: &Sources, _: &HouseRules) -> bool {
    let Some(list) = sources.picked_list(asked, "cards") else { return false };
    let bare = |card: &Card| Card { notes: String::new(), ..card.clone() };
    let main = Roster { cards: list.force(Force::Main).map(bare).collect(), ..Roster::default() };
    asked.set("cards", import::to_csv(&main));
    true
}

fn controls(form: Controls<'_>, sources: &Sources) -> Markup {
    html! {
        (sources.list_menu("cards", "Your Main Force"))
        (lines(form.0, "cards", "A list, as spreadsheet rows or as text"))
        (form.number("scouts", "Your opponent's Scouts cards"))
    }
}

fn answer(asked: &Posted, house: &HouseRules) -> Result<Markup, Markup> {
    let list = import::read(asked.text("cards").as_bytes(), None)
        .map_err(|rejected| html! { div.notice.bad { @for problem in rejected.problems { p { (problem) } } } })?;
    let force: Vec<_> = list.roster.force(Force::Main).collect();
    let odds = odds::intelligence(house, &force, whole(asked, "scouts")?).map_err(explain)?;
    Ok(html! {
        h2 { "The chance of being seen" }
        (chart::compared(&["Picking at random", "If hunted"], odds.cards.iter().map(|card| (card.name.as_str(), [card.seen, card.hunted]))))
        p.help { "A card is hunted when your opponent turns over as many with its back as the ranking allows. The average roll is " (format!("{:.2}", odds.roll.mean())) "." }
    })
}
