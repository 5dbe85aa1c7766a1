//! 41kR's odds: shooting, hand-to-hand, casting and Deep Strike.

use maud::{Markup, html};
use rules::{
    HouseRules,
    kr::Cover,
    odds::kr::{self, Aim, Attempt, Bout, Listed, Rival, Shot, Volley},
};

use super::{
    Sources, Topic, chart, explain, named,
    sources::{lines, under_name},
    targets::{self, TARGETS},
    whole,
};
use crate::guard::Posted;

pub(super) const TOPICS: &[&Topic] = &[&SHOOT, &MELEE, &CAST, &DEEP_STRIKE];

/// One of a listed unit's lines.
type Part = fn(Listed) -> String;

/// A field, the menu that fills it in, and what with.
type Fill = (&'static str, &'static str, Part);

const FIRERS: Fill = ("firers", "firers", |unit| unit.firers);
const WEAPONS: Fill = ("weapons", "firers", |unit| unit.weapons);
const FIRST: Fill = ("first", "first", |unit| unit.fighter);
const SECOND: Fill = ("second", "second", |unit| unit.fighter);
const PSYKER: Fill = ("psyker", "psyker", |unit| unit.psyker);

const fn target(field: &'static str) -> Fill {
    (field, field, |unit| unit.target)
}

const SHOOT: Topic = Topic {
    path: "41kr-shoot",
    title: "Shooting",
    fields: &[
        ("firers", "10x BS4"),
        ("weapons", "S4 Shots2 Mod-1"),
        (TARGETS[0], "10x T4 Sv4+"),
        (TARGETS[1], ""),
        (TARGETS[2], ""),
        (TARGETS[3], ""),
        ("cover", ""),
        ("modifier", ""),
        ("flank", ""),
        ("inches", ""),
    ],
    fill: |asked, sources, house| {
        fill(asked, sources, house, &[&[FIRERS, WEAPONS], &TARGETS.map(target)[..]].concat())
    },
    controls: |form, sources| {
        let covers = [("", "Open"), ("light", "Light"), ("medium", "Medium"), ("heavy", "Heavy")];
        html! {
            (menu(sources, WEAPONS, "Firers"))
            (lines(form.0, "firers", "Firers, such as 10x BS4"))
            (lines(form.0, "weapons", "Weapons, such as S4 Mod-1 DamD6"))
            (targets::controls(form.0, |field, heading| html! {
                (menu(sources, target(field), heading))
                (lines(form.0, field, "Such as 5x T4 W2 Sv3+"))
            }))
            (form.one_of("cover", "Cover", &covers))
            (form.text("modifier", "Modifiers to hit, summed, such as -1"))
            (form.number("inches", "Range in inches, for a blast or a vehicle"))
            details.drawer open[TARGETS.iter().any(|field| form.0.text(field).to_lowercase().contains("front"))] {
                summary { "Against a vehicle" }
                (form.one_of("flank", "Its facing", &[("", "Front"), ("on", "Side or rear")]))
            }
        }
    },
    answer: shoot,
};

const MELEE: Topic = Topic {
    path: "melee",
    title: "Melee",
    fields: &[("first", "WS4 I4 A2"), ("second", "WS3 I2 A1"), ("charging", "on")],
    fill: |asked, sources, house| fill(asked, sources, house, &[FIRST, SECOND]),
    controls: |form, sources| {
        html! {
            (menu(sources, FIRST, "First"))
            (lines(form.0, "first", "First model, such as WS4 I4 A2"))
            (menu(sources, SECOND, "Second"))
            (lines(form.0, "second", "Second model, such as WS3 I2 A1"))
            (form.tick("charging", "on", "The first has just charged"))
        }
    },
    answer: |asked, house| {
        let pair =
            Bout::read(&house.kr, asked.text("first"), asked.text("second"), asked.has("charging"));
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
    fill: |asked, sources, house| fill(asked, sources, house, &[PSYKER]),
    controls: |form, sources| {
        let rivals = [("", "None"), ("0", "Unhurt"), ("1", "1 Wound lost"), ("2", "2 lost")];
        html! {
            (menu(sources, PSYKER, "Psyker"))
            (lines(form.0, "psyker", "The psyker, such as Ld10"))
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

fn fill(asked: &mut Posted, sources: &Sources, house: &HouseRules, fills: &[Fill]) -> bool {
    let mut filled = false;
    for &(field, menu, part) in fills {
        let Some(unit) = sources.picked(asked, menu) else { continue };
        if let Some(lines) = Listed::of(&house.kr, unit).map(part) {
            asked.set(
                field,
                if TARGETS.contains(&field) { under_name(unit, &lines) } else { lines },
            );
            filled = true;
        }
    }
    filled
}

/// A heading, beside a menu of the units that have something to fill a field in with.
fn menu(sources: &Sources, (_, menu, part): Fill, heading: &str) -> Markup {
    let rules = HouseRules::default().kr;
    let fits = |unit: &_| Listed::of(&rules, unit).is_some_and(|unit| !part(unit).is_empty());
    sources.unit_menu(menu, heading, fits)
}

fn shoot(asked: &Posted, house: &HouseRules) -> Result<Markup, Markup> {
    let cover = named(asked, "cover")?.unwrap_or(Cover::Open);
    let [firers, weapons] = ["firers", "weapons"].map(|field| asked.text(field));
    let shot = Shot {
        cover,
        modifier: whole(asked, "modifier")?,
        flank: !asked.text("flank").is_empty(),
        inches: whole(asked, "inches")?,
    };
    Ok(targets::answer(asked, "Wounds lost", |target| {
        kr::shoot(&house.kr, &Volley::read(&house.kr, firers, weapons, target, shot)?)
    }))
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
        p.help { "Words go in any order: a count such as 10x, then WS, BS, S, T, W, I, A and Ld with a number, Sv3+ or Sv3+/2D6, Inv4+ and Parry1. Blow8 is the Strength of a model's blows, and Score-1 changes its score." }
        p.help { "A weapon has S, Shots, Mod-1, Dam2 or DamD6, Sustained2 and PenD6+D20+8, and perhaps its own BS. Blast1.5 is its radius, or Covers3 how many models it hits. It may be template, gets-hot, no-save or ignores-cover. A target may have Base40, in millimetres, and BlastSv5+." }
        p.help { "A vehicle is its hit locations, a line each, such as Hull: Roll2-5 Front20 Side18." }
        p.help { "Give each kind of model or weapon a line of its own. Models take wounds in that order. Other changes to the rules can be tried in " a href=(crate::Address::LAB) { "the lab" } "." }
    }
}
