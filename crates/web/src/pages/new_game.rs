//! Setting up a game.

use axum::{Router, extract::Query, response::Response, routing::get};
use board::Inches;
use game::{PlayerSetup, Setup, TableSize};
use host::Seating;
use maud::{Markup, html};
use rules::{
    Bot, Edition, HouseRules, Module, Terms,
    house::{Kind, Setting},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    armies::{Armies, bots},
    controls::Controls,
    house_rules,
    layout::{page_after, problems},
    one_combat,
};
use crate::{
    Address, App, Fault,
    address::is_on_device,
    guard::{Device, Posted},
};

pub(super) fn routes() -> Router<App> {
    Router::new().route("/new", get(show).post(create)).route("/one-combat", get(one_combat::show))
}

#[derive(Deserialize)]
struct Preselected {
    module: Option<Module>,
    edition: Option<Edition>,
    /// A bot to play on screen.
    against: Option<Bot>,
}

async fn show(
    device: Device,
    Query(Preselected { module, edition, against }): Query<Preselected>,
    Query(under): Query<house_rules::Under>,
) -> Result<Response, Fault> {
    let mut usual = Posted::default();
    let edition =
        edition.or(module.map(|module| module.about().edition)).unwrap_or(Edition::Fourth);
    usual.set("module", module.map_or("", Module::key));
    usual.set("edition", edition.key());
    under.fill(&device, &mut usual)?;
    usual.set("width", 72);
    usual.set("depth", 48);
    if let Some(bot) = against {
        usual.set("played", "screen");
        usual.set("bot-2", bot.key());
    }
    Ok(form(&device, &usual, &Armies::of(&device)?, None))
}

async fn create(device: Device, posted: Posted) -> Result<Response, Fault> {
    let armies = Armies::of(&device)?;
    let seating = match posted.text("phones") == "one" || is_on_device() {
        true => Seating::OnePhone(&device.secret),
        false => Seating::PhoneEach(&device.secret),
    };
    let posted = house_rules::with_file_as_text(&device, posted);
    Ok(match setup(&posted, &armies).and_then(|setup| Ok(device.host.create(&setup, seating)?)) {
        Ok((id, _)) => Address::GAMES.join(id).redirect(),
        Err(fault) if posted.has("one-combat") => one_combat::form(&device, &posted, Some(&fault)),
        Err(fault) => form(&device, &posted, &armies, Some(&fault)),
    })
}

fn setup(posted: &Posted, armies: &Armies) -> Result<Setup, Fault> {
    let inches = |name| Inches::try_from(posted.parsed::<f64>(name)?).ok();
    let table =
        inches("width").zip(inches("depth")).map(|(width, depth)| TableSize { width, depth });
    let points = posted.text("points").replace(',', "").parse().ok();
    let unread = [
        (points.is_none() && !posted.text("points").is_empty())
            .then_some("Give the points as a whole number."),
        table.is_none().then_some("Give the table's size in inches."),
    ];
    if unread.iter().any(Option::is_some) {
        return Err(Fault::refused(unread.into_iter().flatten()));
    }
    let modules = modules(posted);
    let seats = Module::seats(&modules);
    let on_screen = posted.text("played") == "screen";
    let player = |seat| {
        let name = posted.text(&format!("name-{seat}"));
        let team = Some(posted.text(&format!("team-{seat}")).to_owned()).filter(|_| seats > 2);
        let bot = posted.parsed::<Bot>(&format!("bot-{seat}")).filter(|_| on_screen);
        let army = armies.find(posted.text(&format!("army-{seat}")));
        let usual = || match bot {
            Some(bot) if seat == 2 => format!("The {} bot", bot.key()),
            Some(_) => format!("Bot {seat}"),
            None => format!("Player {seat}"),
        };
        (seat <= 2 || !name.is_empty() || bot.is_some()).then(|| PlayerSetup {
            name: if name.is_empty() { usual() } else { name.to_owned() },
            team,
            bot,
            roster: bot.and(army).map(|roster| json!(roster)),
            ..PlayerSetup::default()
        })
    };
    let offered = Module::ALL.into_iter().flat_map(switches);
    let setting = |Setting { key, kind, .. }: &Setting| {
        let value = match kind {
            Kind::Switch => posted.has(key).then_some(Value::Bool(true)),
            _ => Some(posted.text(key)).filter(|value| !value.is_empty()).map(Value::from),
        };
        Some((key.clone(), value?))
    };
    Ok(Setup {
        edition: posted.text("edition").parse().map_err(|error| Fault::refused([error]))?,
        modules,
        points,
        players: (1..=seats).filter_map(player).collect(),
        rules: Some(house_rules::chosen(posted).to_owned()),
        set: Some(offered.filter_map(setting).collect()),
        table,
        map: posted.text("placing") == "map",
        app_rolls: posted.text("dice") == "app",
        quick: posted.text("dice") != "ask",
        lists: posted.has("lists") || posted.text("edition") == Edition::Kr.key(),
        one_combat: posted.has("one-combat"),
        screen: on_screen,
    })
}

/// The systems that were ticked.
pub(super) fn modules(posted: &Posted) -> Vec<Module> {
    let is_ticked = |module: &Module| posted.all("module").any(|key| key == module.key());
    Module::ALL.into_iter().filter(is_ticked).collect()
}

pub(super) fn systems_edition_and_points(form: Controls<'_>) -> Markup {
    let editions = Edition::ALL.map(|edition| {
        (edition.key(), if edition == Edition::Kr { "41kR" } else { edition.key() })
    });
    let usual = |edition: Edition| HouseRules::default().usual_points(edition);
    html! {
        fieldset.segments {
            legend { "Systems" }
            @for (nth, module) in (1..).zip(Module::ALL) { (system(form, nth, module)) }
        }
        div.pair { (form.one_of("edition", "Edition", &editions)) (form.number("points", "Points")) }
        p.help { "Leave the points blank for " (usual(Edition::Sixth)) ", or " (usual(Edition::Kr)) " in 41kR." }
    }
}

fn form(device: &Device, posted: &Posted, armies: &Armies, fault: Option<&Fault>) -> Response {
    let form = Controls(posted);
    let content = html! {
        h1 { "New game" }
        (house_rules::notice(posted))
        (problems(fault))
        form #setup method="post" action=(Address::NEW_GAME) enctype="multipart/form-data" {
            (device.key_field())
            (systems_edition_and_points(form))
            (form.one_of("played", "Played", &[("miniatures", "With miniatures"), ("screen", "On screen")]))
            @for seat in 1..=Terms::MOST_PLAYERS { (player(form, seat, armies)) }
            @if !is_on_device() { (form.one_of("phones", "Phones", &[("each", "One each"), ("one", "Pass one round")])) }
            div.if-miniatures { (dice(form)) }
            div.if-scenario.if-miniatures {
                (form.one_of("placing", "Placing things", &[("tape", "Tape measure"), ("map", "On the map")]))
            }
            @for (nth, module) in (1..).zip(Module::ALL) {
                @for it in switches(module) { div class={ "if-system-" (nth) } { (switch(form, it)) } }
            }
            details.drawer open[fault.is_some()] {
                summary { "Table, lists and house rules" }
                div.pair { (form.number("width", "Table width, inches")) (form.number("depth", "Table depth, inches")) }
                (form.tick("lists", "on", "Ask for army lists, even if the game needs none"))
                (house_rules::controls(device, form))
            }
            div.submit { button.primary { "Start the game" } }
        }
    };
    page_after(fault, "New game", content)
}

pub(super) fn dice(form: Controls<'_>) -> Markup {
    form.one_of(
        "dice",
        "Dice",
        &[("quick", "Quick play"), ("ask", "Die by die"), ("app", "The app rolls")],
    )
}

/// A system's tick box, which shows the parts of the form that the system needs.
fn system(form: Controls<'_>, nth: u8, module: Module) -> Markup {
    let many = if Module::seats(&[module]) > 2 { " many" } else { "" };
    let scenario = if module.system().scenario().is_some() { " scenario" } else { "" };
    let shows = format!("system-{nth}{many}{scenario}");
    form.tick_to_show("module", module.key(), module.about().name, Some(&shows))
}

fn switches(module: Module) -> impl Iterator<Item = &'static Setting> {
    module.about().switches.iter().filter_map(|key| Setting::find(key))
}

fn switch(form: Controls<'_>, Setting { key, label, kind, .. }: &Setting) -> Markup {
    let words = kind.words().iter().map(|word| (word.key, word.name));
    let options = Vec::from_iter([("", "As the house rules say")].into_iter().chain(words));
    if *kind == Kind::Switch {
        form.tick(key, "on", label)
    } else {
        form.one_of(key, label, &options)
    }
}

/// The stylesheet shows a further row only in a game for many, once the row before has a name.
fn player(form: Controls<'_>, seat: usize, armies: &Armies) -> Markup {
    let players = [("person".into(), "A person".into())].into_iter().chain(bots());
    let name = format!("name-{seat}");
    let teams = ["", "A", "B", "C", "D"]
        .map(|team| (team.to_owned(), if team.is_empty() { "None" } else { team }.to_owned()));
    html! {
        div.pair.player.further[seat > 2] {
            label.field {
                span { "Player " (seat) @if seat == 1 { " (you)" } @else if seat > 2 { " (if any)" } }
                input type="text" name=(name) value=(form.0.text(&name)) maxlength="40" placeholder="Name" autocomplete="off";
            }
            div.if-many { (form.select(&format!("team-{seat}"), "Team", teams)) }
            @if seat > 1 {
                div.if-screen { (form.select(&format!("bot-{seat}"), "Played by", players)) }
                div.if-screen.if-bot { (form.select(&format!("army-{seat}"), "Its army", [(String::new(), "A sample that fits".into())].into_iter().chain(armies.options()))) }
            }
        }
    }
}
