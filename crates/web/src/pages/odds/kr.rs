//! 41kR's odds: shooting, hand-to-hand, casting and Deep Strike.

use maud::{Markup, html};
use rules::{
    HouseRules,
    kr::Cover,
    odds::kr::{self, Aim, Attempt, Pair, Rival, Volley},
};

use super::{Topic, chart, explain, sources::lines, whole};
use crate::guard::Posted;

pub(super) const TOPICS: [&Topic; 4] = [&SHOOT, &MELEE, &CAST, &DEEP_STRIKE];

const SHOOT: Topic = Topic {
    path: "41kr-shoot",
    title: "Shooting",
    fields: &[
        ("firers", "10x BS4"),
        ("weapons", "S4 Shots2 Mod-1"),
        ("target", "10x T4 Sv4+"),
        ("cover", ""),
        ("modifier", ""),
    ],
    fill: |_, _, _| false,
    controls: |form, _| {
        let covers = [("", "Open"), ("light", "Light"), ("medium", "Medium"), ("heavy", "Heavy")];
        html! {
            div.source { h2 { "Firers and their weapons" } }
            (lines(form.0, "firers", "Firers, such as 10x BS4"))
            (lines(form.0, "weapons", "Weapons, such as S4 Mod-1 DamD6"))
            div.source { h2 { "Target" } }
            (lines(form.0, "target", "Target, such as 5x T4 W2 Sv3+"))
            (form.one_of("cover", "Cover", &covers))
            (form.text("modifier", "Modifiers to hit, summed, such as -1"))
        }
    },
    answer: shoot,
};

const MELEE: Topic = Topic {
    path: "melee",
    title: "Melee",
    fields: &[("first", "WS4 I4 A2"), ("second", "WS3 I2 A1"), ("charging", "on")],
    fill: |_, _, _| false,
    controls: |form, _| {
        html! {
            (form.text("first", "First model"))
            (form.text("second", "Second model"))
            (form.tick("charging", "on", "The first has just charged"))
        }
    },
    answer: |asked, house| {
        let pair = Pair::read(asked.text("first"), asked.text("second"), asked.has("charging"));
        let odds = kr::melee(&house.kr, &pair.map_err(explain)?);
        Ok(chart::distributions(
            "Hits",
            &[("First", &odds.first_hits), ("Second", &odds.second_hits)],
        ))
    },
};

const CAST: Topic = Topic {
    path: "cast",
    title: "Casting",
    fields: &[("psyker", "Ld10"), ("penalty", ""), ("joined", ""), ("rival", "0"), ("reroll", "")],
    fill: |_, _, _| false,
    controls: |form, _| {
        let rivals = [("", "None"), ("0", "Unhurt"), ("1", "1 Wound lost"), ("2", "2 lost")];
        html! {
            (form.text("psyker", "The psyker"))
            div.pair {
                (form.number("penalty", "Earlier tries, plus Wounds lost"))
                (form.number("joined", "Psykers joined to the target"))
            }
            (form.one_of("rival", "An enemy psyker who nullifies", &rivals))
            (form.tick("reroll", "on", "He may reroll"))
        }
    },
    answer: cast,
};

const DEEP_STRIKE: Topic = Topic {
    path: "deep-strike",
    title: "Deep Strike",
    fields: &[("at", "6,24"), ("table", "72x48")],
    fill: |_, _, _| false,
    controls: |form, _| {
        html! {
            div.pair { (form.text("at", "Inches from a corner")) (form.text("table", "The table")) }
        }
    },
    answer: |asked, house| {
        let aim = Aim::read(asked.text("table"), asked.text("at")).map_err(explain)?;
        Ok(chart::chances(kr::deep_strike(&house.kr, aim).rows()))
    },
};

fn shoot(asked: &Posted, house: &HouseRules) -> Result<Markup, Markup> {
    let cover = match asked.text("cover") {
        "" => Cover::Open,
        cover => cover.parse().map_err(|why: String| html! { p { (why) } })?,
    };
    let [firers, weapons, target] = ["firers", "weapons", "target"].map(|field| asked.text(field));
    let volley = Volley::read(firers, weapons, target, cover, whole(asked, "modifier")?);
    let odds = kr::shoot(&house.kr, &volley.map_err(explain)?);
    Ok(html! {
        (chart::distributions("Casualties", &[("", &odds.casualties)]))
        @if odds.wounds != odds.casualties { (chart::distributions("Wounds lost", &[("", &odds.wounds)])) }
    })
}

fn cast(asked: &Posted, house: &HouseRules) -> Result<Markup, Markup> {
    let rival = Rival { wounds_lost: whole(asked, "rival")?, rerolls: asked.has("reroll") };
    let attempt = Attempt {
        penalty: whole(asked, "penalty")?,
        joined: whole(asked, "joined")?,
        rival: (!asked.text("rival").is_empty()).then_some(rival),
        ..Attempt::read(asked.text("psyker")).map_err(explain)?
    };
    Ok(chart::chances(kr::cast(&house.kr, attempt).rows()))
}

pub(super) fn help() -> Markup {
    html! {
        p.help { "Words go in any order: a count such as 10x, then WS, BS, S, T, W, I, A and Ld with a number, Sv3+ or Sv3+/2D6, Inv4+ and Parry1. A weapon has S, Shots, Mod-1 and Dam2 or DamD6." }
        p.help { "Give each kind of model or weapon a line of its own. Models take wounds in that order. Other changes to the rules can be tried in " a href="/lab" { "the lab" } "." }
    }
}
