//! Playtests: asking for one, and finding it again.

mod results;

use axum::{
    Router,
    extract::{Query, State},
    response::Response,
    routing::{get, post},
};
use lab::playtest::{Design, Playtest};
use maud::html;
use rules::{Edition, HouseRules, Module};
use serde::Deserialize;

use super::{
    armies::{Armies, bots},
    bin::{Bin, JustDeleted, delete_button},
    controls::Controls,
    house_rules,
    layout::{ago, page_after, problems},
};
use crate::{
    Address, App, Fault,
    guard::{Device, Posted},
};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/playtests", get(ask).post(start))
        .route("/playtests/{id}", get(results::show))
        .route("/playtests/{id}/stop", post(results::stop))
        .route("/playtests/{id}/report.html", get(results::save_page))
        .route("/playtests/{id}/report.json", get(results::save_json))
        .route("/playtests/{id}/replay", get(results::watch))
}

/// An earlier playtest, whose settings the form starts with.
#[derive(Deserialize)]
struct Like {
    like: Option<String>,
}

async fn ask(
    device: Device,
    Query(just): Query<JustDeleted>,
    Query(under): Query<house_rules::Under>,
    Query(Like { like }): Query<Like>,
) -> Result<Response, Fault> {
    let mut usual = Posted::default();
    under.fill(&device, &mut usual)?;
    for (name, value) in
        [("army-1", "fenwick"), ("army-2", "harrowgate"), ("games", "1000"), ("seed", "1")]
    {
        usual.set(name, value);
    }
    if let Some(id) = like {
        fill(&mut usual, results::settings(&device.host, &id)?.design(), &Armies::of(&device)?);
    }
    form(&device, &just, &usual, None)
}

/// The reverse of [`design`]. An army that the device no longer has is left as the form has it.
fn fill(posted: &mut Posted, design: &Design, armies: &Armies) {
    for (side, (army, bot)) in (1..).zip(design.armies.iter().zip(design.bots)) {
        if let Some(id) = armies.id_of(army) {
            posted.set(format!("army-{side}"), id);
        }
        posted.set(format!("bot-{side}"), bot.key());
    }
    posted.set("scenario", design.scenario.map_or("straight", Module::key));
    posted.set("compare", design.compare.join("\n"));
    posted.set("edition", design.edition.key());
    design.with.iter().for_each(|module| posted.add("with".into(), module.key().into()));
    posted.set("games", design.games);
    posted.set("seed", design.seed);
    if design.rules != HouseRules::default() {
        posted.set("rules-text", design.rules.file());
    }
}

async fn start(State(app): State<App>, device: Device, posted: Posted) -> Result<Response, Fault> {
    let posted = house_rules::with_file_as_text(&device, posted);
    let start = || {
        let playtest = match posted.get("again") {
            Some(id) => results::settings(&app.host, id)?,
            None => playable(design(&posted, &Armies::of(&device)?)?)?,
        };
        app.playtests.start(&app.host, &device.secret, playtest)
    };
    match start() {
        Ok(id) => Ok(Address::PLAYTESTS.join(id).redirect()),
        Err(fault) if posted.has("again") => Err(fault),
        Err(fault) => form(&device, &JustDeleted::default(), &posted, Some(&fault)),
    }
}

fn playable(design: Design) -> Result<Playtest, Fault> {
    Playtest::new(design).map_err(|refused| Fault::refused(refused.0))
}

fn design(posted: &Posted, armies: &Armies) -> Result<Design, Fault> {
    let refuse = |why: &str| Fault::refused([why]);
    let army = |name| {
        armies.find(posted.text(name)).cloned().ok_or_else(|| refuse("Pick an army for each side."))
    };
    let bot = |name| posted.text(name).parse().map_err(|why: String| refuse(&why));
    let changes = posted.text("compare").lines().map(str::trim).filter(|line| !line.is_empty());
    let games = posted.text("games").replace([',', ' '], "");
    let usual = Design::new([army("army-1")?, army("army-2")?]);
    Ok(Design {
        edition: posted.parsed("edition").unwrap_or(usual.edition),
        with: additions().filter(|it| posted.all("with").any(|key| key == it.key())).collect(),
        bots: [bot("bot-1")?, bot("bot-2")?],
        scenario: scenarios().find(|module| module.key() == posted.text("scenario")),
        rules: HouseRules::from_preset_or_file(house_rules::chosen(posted))?,
        compare: changes.map(String::from).collect(),

        games: games.parse().map_err(|_| refuse("Give the games as a whole number."))?,
        seed: posted.parsed("seed").ok_or_else(|| refuse("Give the seed as a whole number."))?,
        ..usual
    })
}

/// The modules that can be added to any scenario.
fn additions() -> impl Iterator<Item = Module> {
    Module::ALL.into_iter().filter(|module| module.system().scenario().is_none())
}

/// The modules that have a scenario of their own.
fn scenarios() -> impl Iterator<Item = Module> {
    let own = Module::for_the_screen(Edition::Sixth, &[]);
    Module::ALL
        .into_iter()
        .filter(move |module| module.system().scenario().is_some() && Some(*module) != own)
}

fn form(
    device: &Device,
    just: &JustDeleted,
    posted: &Posted,
    fault: Option<&Fault>,
) -> Result<Response, Fault> {
    let (form, armies) = (Controls(posted), Armies::of(device)?);
    let modules = scenarios().map(|module| (module.key(), module.about().name));
    let scenarios: Vec<_> =
        [("straight", "The edition's own")].into_iter().chain(modules).collect();
    let all = device.host.playtests_of(&device.secret)?;
    let (deleted, own): (Vec<_>, Vec<_>) = all.iter().partition(|playtest| playtest.is_deleted);
    let deleted = deleted.iter().map(|playtest| (&*playtest.id, &*playtest.title)).collect();
    let bin = Bin { device, page: Address::PLAYTESTS, deleted };
    let content = html! {
        h1 { "Playtests" }
        (house_rules::notice(posted))
        p.help {
            "Two bots fight many battles, each on a new table. To try an army of your own, add it to your "
            a href=(Address::LISTS) { "lists" } " first."
        }
        (problems(fault))
        (bin.undo(just))
        form method="post" action=(Address::PLAYTESTS) enctype="multipart/form-data" {
            (device.key_field())
            @for (side, label) in [(1, "First army"), (2, "Second army")] {
                (form.select(&format!("army-{side}"), label, armies.options()))
                (form.select(&format!("bot-{side}"), "Played by", bots()))
            }
            (form.one_of("edition", "Edition", &[("", "As the lists are written"), ("4th", "4th"), ("6th", "6th"), ("41kr", "41kR")]))
            (form.one_of("scenario", "Scenario", &scenarios))
            fieldset {
                legend { "In 4th and 6th edition, also" }
                @for module in additions() {
                    (form.tick("with", module.key(), module.about().name))
                }
            }
            div.pair { (form.number("games", "Games")) (form.number("seed", "Seed")) }
            (form.lines("compare", "Changes to try, if any: one to a line", 2))
            p.help {
                "Such as " code { "41kr.incoming_pins=false" } ". Each game is then played both ways. The keys are in "
                a href=(Address::HOUSE_RULES.join("as-written.toml")) { "the rules file" } "."
            }
            details.drawer open[!posted.text("rules-text").is_empty()] {
                summary { "House rules" }
                (house_rules::controls(device, form))
            }
            div.submit { button.primary { "Run the playtest" } }
        }
        @if !own.is_empty() {
            h2 { "Your playtests" }
            (bin.form(html! {
                ul.rows.two-lines {
                    @for playtest in &own {
                        li {
                            a href=(Address::PLAYTESTS.join(&playtest.id)) {
                                strong { (playtest.title) }
                                small { @if !playtest.has_report { "Not finished · " } (ago(playtest.created, device.host.now())) }
                            }
                            (delete_button(&playtest.id, &playtest.title))
                        }
                    }
                }
            }))
        }
        (bin.drawer())
    };
    Ok(page_after(fault, "Playtests", content))
}
