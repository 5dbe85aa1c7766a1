//! The odds of a volley, at up to four targets.

use maud::{Markup, html};
use rules::{
    Edition, HouseRules,
    attack::{Charts, Sight},
    odds::{self, Volley},
};

use super::{Sources, Topic, chart, explain, sources::lines};
use crate::{guard::Posted, pages::controls::Controls};

const TARGETS: [&str; 4] = ["target", "target-2", "target-3", "target-4"];

pub(super) const TOPIC: Topic = Topic {
    path: "shoot",
    title: "Shooting",
    fields: &[
        ("firers", "10x BS4"),
        ("weapons", "S4 AP5 Shots2"),
        (TARGETS[0], "10x T4 Sv3+"),
        (TARGETS[1], ""),
        (TARGETS[2], ""),
        (TARGETS[3], ""),
        ("cover", ""),
        ("edition", ""),
        ("facing", ""),
        ("close", ""),
        ("moved", ""),
    ],
    fill,
    controls,
    answer,
};

fn charts<'a>(asked: &Posted, house: &'a HouseRules) -> Charts<'a> {
    let edition = asked.parsed("edition").unwrap_or(Edition::Sixth);
    Charts::of(edition, house).unwrap_or(Charts::sixth(house))
}

fn fill(asked: &mut Posted, sources: &Sources, house: &HouseRules) -> bool {
    let picked = |field| sources.picked_unit(asked, field, charts(asked, house));
    let firers = picked("firers")
        .into_iter()
        .flat_map(|unit| [("firers", unit.firers), ("weapons", unit.weapons)]);
    let fills: Vec<_> = firers
        .chain(TARGETS.into_iter().filter_map(|field| Some((field, picked(field)?.target))))
        .collect();
    fills.iter().for_each(|(field, lines)| asked.set(*field, lines));
    !fills.is_empty()
}

fn controls(form: Controls<'_>, sources: &Sources) -> Markup {
    let target = |field, heading: &str| html! { (sources.unit_menu(field, heading, |_| true)) (lines(form.0, field, "Such as 5x T4 W2 Sv3+")) };
    let covers = [("", "None"), ("6", "6+"), ("5", "5+"), ("4", "4+"), ("3", "3+"), ("2", "2+")];
    html! {
        (sources.unit_menu("firers", "Firers", |unit| !unit.weapons.is_empty()))
        (lines(form.0, "firers", "Firers, such as 10x BS4"))
        (lines(form.0, "weapons", "Weapons, such as S4 AP5 Shots2"))
        (target(TARGETS[0], "Target"))
        details.drawer open[TARGETS[1..].iter().any(|field| !form.0.text(field).is_empty())] {
            summary { "Compare more targets" }
            @for (number, field) in (2..).zip(&TARGETS[1..]) { (target(field, &format!("Target {number}"))) }
        }
        details.drawer open[["cover", "close", "moved"].iter().any(|field| !form.0.text(field).is_empty())] {
            summary { "Cover, range and edition" }
            (form.one_of("cover", "Cover save", &covers))
            div.segments { (form.tick("close", "on", "Within half range")) (form.tick("moved", "on", "They moved")) }
            (form.one_of("facing", "A vehicle's facing", &[("", "Front"), ("side", "Side"), ("rear", "Rear")]))
            (form.one_of("edition", "Edition", &[("", "6th"), ("4th", "4th")]))
        }
    }
}

fn answer(asked: &Posted, house: &HouseRules) -> Result<Markup, Markup> {
    let sight = Sight {
        cover: Volley::cover(asked.text("cover")).map_err(explain)?,
        close: asked.has("close"),
        moved: asked.has("moved"),
        facing: asked.parsed("facing").unwrap_or_default(),
        ..Sight::default()
    };
    let mut targets: Vec<_> =
        TARGETS.iter().map(|field| asked.text(field)).filter(|line| !line.is_empty()).collect();
    targets.resize(targets.len().max(1), "");
    let shoot = |target: &&str| {
        odds::shoot(
            charts(asked, house),
            &Volley::read(asked.text("firers"), asked.text("weapons"), target, sight)?,
        )
    };
    let odds: Vec<_> = targets.iter().map(shoot).collect::<Result<_, _>>().map_err(explain)?;
    let names =
        targets.iter().map(|lines| lines.split([':', ';', '\r', '\n']).next().unwrap_or_default());
    let casualties: Vec<_> = names.clone().zip(odds.iter().map(|odds| &odds.casualties)).collect();
    let wounds: Vec<_> = names.zip(odds.iter().map(|odds| &odds.wounds)).collect();
    Ok(html! {
        (chart::distributions("Casualties", &casualties))
        @if wounds != casualties { (chart::distributions("Wounds or Hull Points lost", &wounds)) }
    })
}
