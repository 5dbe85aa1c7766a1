//! The odds of a volley, at up to four targets.

use maud::{Markup, html};
use rules::{
    HouseRules,
    attack::Circumstances,
    odds::{self, Volley},
};

use super::{
    Sources, Topic, charts, explain, named,
    sources::lines,
    targets::{self, TARGETS},
};
use crate::{guard::Posted, pages::controls::Controls};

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

fn fill(asked: &mut Posted, sources: &Sources, house: &HouseRules) -> bool {
    let Ok(charts) = charts(asked, house) else { return false };
    let picked = |field| sources.picked_unit(asked, field, charts);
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
        (targets::controls(form.0, target))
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
    let charts = charts(asked, house)?;
    let sight = Circumstances {
        cover: Volley::cover(asked.text("cover")).map_err(explain)?,
        close: asked.has("close"),
        moved: asked.has("moved"),
        facing: named(asked, "facing")?.unwrap_or_default(),
        ..Circumstances::default()
    };
    Ok(targets::answer(asked, "Wounds or Hull Points lost", |target| {
        odds::shoot(
            charts,
            &Volley::read(charts, asked.text("firers"), asked.text("weapons"), target, sight)?,
        )
    }))
}
