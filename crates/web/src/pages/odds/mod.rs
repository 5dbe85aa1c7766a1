//! The odds page. The whole question is in its address, so the address can be shared.

pub(super) mod chart;
mod combat;
mod intelligence;
mod kr;
mod melee;
mod shooting;
mod sources;
mod targets;

use axum::{
    Router,
    extract::{Path, RawQuery},
    response::{IntoResponse, Response},
    routing::get,
};
use maud::{Markup, html};
use rules::{
    Edition, HouseRules,
    attack::{BadLine, Charts, StatLine},
    house::PRESETS,
    odds::Unanswerable,
};
use sources::Sources;

use super::{controls::Controls, layout::page};
use crate::{
    Address, App, Fault,
    guard::{Device, Posted},
};

/// One kind of question.
struct Topic {
    path: &'static str,
    title: &'static str,
    /// Each field, with what it holds on a first visit.
    fields: &'static [(&'static str, &'static str)],
    /// Fills fields in from the units or lists that have been picked, and says whether any were.
    fill: fn(&mut Posted, &Sources, &HouseRules) -> bool,
    controls: fn(Controls<'_>, &Sources) -> Markup,
    /// The odds, or a notice of why there are none.
    answer: fn(&Posted, &HouseRules) -> Result<Markup, Markup>,
}

const TOPICS: &[&Topic] =
    &[&shooting::TOPIC, &combat::TOPIC, &melee::DUEL, &melee::CHALLENGE, &intelligence::TOPIC];
/// The field that names a preset.
const RULES: &str = "rules";

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/odds", get(async || Address::ODDS.join("shoot").redirect()))
        .route("/odds/{topic}", get(show))
}

async fn show(
    device: Device,
    Path(path): Path<String>,
    RawQuery(query): RawQuery,
) -> Result<Response, Fault> {
    let mut topics = TOPICS.iter().chain(kr::TOPICS);
    let topic = topics.find(|topic| topic.path == path).ok_or_else(Fault::not_found)?;
    let is_kr = kr::TOPICS.iter().any(|topic| topic.path == path);
    let mut asked = Posted::default();
    match query {
        Some(query) => form_urlencoded::parse(query.as_bytes())
            .for_each(|(name, value)| asked.set(name, value)),
        None => topic
            .fields
            .iter()
            .filter(|(_, usual)| !usual.is_empty())
            .for_each(|(name, usual)| asked.set(*name, usual)),
    }
    let house = house_rules(asked.text(RULES))?;
    let sources = Sources::of(&device, is_kr)?;
    if (topic.fill)(&mut asked, &sources, &house) {
        return Ok(topic.address(&asked).redirect());
    }
    let (form, presets) = (Controls(&asked), PRESETS.map(|(name, _)| (name, name)));
    let content = html! {
        h1.hidden { "Exact odds: " (topic.title) }
        nav.tabs aria-label="Edition" {
            a href=(Address::ODDS.join("shoot")) aria-current=[(!is_kr).then_some("true")] { "4th and 6th" }
            a href=(Address::ODDS.join("41kr-shoot")) aria-current=[is_kr.then_some("true")] { "41kR" }
        }
        nav.tabs aria-label="Kind of question" {
            @for tab in (if is_kr { kr::TOPICS } else { TOPICS }) { a href=(Address::ODDS.join(tab.path)) aria-current=[(tab.path == path).then_some("page")] { (tab.title) } }
        }
        div.odds {
            form #ask action=(Address::ODDS.join(topic.path)) {
                ((topic.controls)(form, &sources))
                details.drawer {
                    summary { "Stat lines and house rules" }
                    (form.one_of(RULES, "House rules", &presets))
                    @if is_kr { (kr::help()) } @else { (help()) }
                }
                noscript { button.primary { "Work it out" } }
            }
            section #answer aria-live="polite" {
                ((topic.answer)(&asked, &house).unwrap_or_else(|notice| notice))
                p { a #share href=(topic.address(&asked).in_full(&device.origin)) { "A link to these odds" } }
            }
        }
    };
    Ok(page("Odds", content).into_response())
}

impl Topic {
    fn address(&self, asked: &Posted) -> Address {
        let names = self.fields.iter().map(|(name, _)| *name).chain([RULES]);
        let given =
            names.map(|name| (name, asked.text(name))).filter(|(_, value)| !value.is_empty());
        Address::ODDS.join(self.path).with_all(given)
    }
}

/// The preset that an address names. Odds under other rules than were asked for would mislead.
fn house_rules(preset: &str) -> Result<HouseRules, Fault> {
    if preset.is_empty() {
        return Ok(HouseRules::default());
    }
    HouseRules::preset(preset).ok_or_else(|| {
        let presets = PRESETS.map(|(name, _)| name).join(" and ");
        Fault::refused([format!(
            "There are no house rules called “{preset}”. The presets are {presets}."
        )])
    })
}

/// The charts of the edition that is asked about, which is 6th unless it is named.
fn charts<'a>(asked: &Posted, house: &'a HouseRules) -> Result<Charts<'a>, Markup> {
    let edition = named(asked, "edition")?.unwrap_or(Edition::Sixth);
    Charts::of(edition, house).ok_or_else(|| mistake("41kR has its own tab, above."))
}

/// A field that holds one of a few names, if it is given.
fn named<T: std::str::FromStr<Err: std::fmt::Display>>(
    asked: &Posted,
    field: &str,
) -> Result<Option<T>, Markup> {
    let given = Some(asked.text(field)).filter(|text| !text.is_empty());
    given.map(str::parse).transpose().map_err(mistake)
}

/// A notice of something wrong in the question.
fn mistake(what: impl std::fmt::Display) -> Markup {
    html! { div.notice.bad { p { (what) } } }
}

/// A notice of why there is no answer, with any word at fault marked in its line.
fn explain(why: Unanswerable) -> Markup {
    html! {
        div.notice.bad[!matches!(why, Unanswerable::Unknown(_))] {
            p { (why) }
            @if let Unanswerable::Line(fault @ BadLine { line, span, .. }) = &why {
                pre { (line.get(..span.start).unwrap_or_default()) mark { (fault.word()) } (line.get(span.end..).unwrap_or_default()) }
            }
        }
    }
}

/// A whole number, which is 0 if it is left out.
fn whole<N: std::str::FromStr + Default>(asked: &Posted, name: &str) -> Result<N, Markup> {
    match asked.text(name) {
        "" => Ok(N::default()),
        text => {
            text.parse().map_err(|_| mistake(format!("“{text}”: expected a small whole number.")))
        }
    }
}

fn help() -> Markup {
    let words: Vec<_> =
        StatLine::words(effects::SpecialRules::built_in(rules::Edition::Sixth)).collect();
    html! {
        p.help { "Words go in any order: a count such as 10x, then WS, BS, S, T, W, I, A and Ld with a number, Sv3+, Inv4+ and FNP5+. A weapon has S, AP and Shots. A vehicle has Front, Side, Rear and HP." }
        p.help { "Values may be as lists write them, such as Sv3+/4++ and T4(5), and S, A and Shots may be dice, such as ShotsD6. A line with S? or the like is left out until it has a number." }
        p.help { "Give each kind of model or weapon a line of its own. Models take wounds in that order. Anything before a colon is a name." }
        p.help { "These rules are counted, and no others: " (words.join(", ")) "." }
    }
}
