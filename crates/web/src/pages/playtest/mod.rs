//! Playtests: asking for one, and finding it again.

mod on_device;
mod results;

use axum::{
    Router,
    extract::{Query, State},
    response::Response,
    routing::{get, post},
};
use lab::playtest::{Design, Fair, Playtest, Pricing, Sweep};
use maud::html;
use rules::{Bot, Edition, HouseRules, Module};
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
        .route("/playtests/{id}/report", post(on_device::keep))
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
    design
        .compare_with
        .iter()
        .for_each(|module| posted.add("compare-with".into(), module.key().into()));
    design.check.iter().for_each(|bot| posted.add("check".into(), bot.key().into()));
    if let Some(id) = design.versus.as_ref().and_then(|army| armies.id_of(army)) {
        posted.set("versus", id);
    }
    if let Some(Sweep { key, values, fair }) = &design.sweep {
        posted.set("sweep", format!("{key}={}", values.join(",")));
        posted.set("fair", fair.key());
    }
    if let Some(Pricing { card, yardstick }) = &design.price {
        posted.set("card", card);
        posted.set("yardstick", yardstick);
    }
    design.within.iter().for_each(|share| posted.set("within", format!("{:.1}", share * 100.0)));
    design.compare_rules.iter().for_each(|_| posted.set("as-written", "on"));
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
    let given = |name| Some(posted.text(name).trim()).filter(|it| !it.is_empty());
    let is_ticked = |name, key| posted.all(name).any(|it| it == key);
    let fair = Fair::ALL.into_iter().find(|it| it.key() == posted.text("fair")).unwrap_or_default();
    let within = given("within").map(|it| it.replace(',', ".").parse::<f64>()).transpose();
    Ok(Design {
        compare_with: additions().filter(|it| is_ticked("compare-with", it.key())).collect(),
        compare_rules: posted.has("as-written").then(HouseRules::default),
        versus: given("versus").map(|_| army("versus")).transpose()?,
        sweep: given("sweep")
            .map(|it| Sweep::read(it, fair))
            .transpose()
            .map_err(|why| refuse(&why))?,
        price: given("card")
            .map(|card| Pricing { card: card.into(), yardstick: posted.text("yardstick").into() }),
        check: Bot::ALL.into_iter().filter(|it| is_ticked("check", it.key())).collect(),
        within: within
            .map_err(|_| refuse("Give the interval's reach as a number of points."))?
            .map(|it| it / 100.0),
        edition: posted.parsed("edition").unwrap_or(usual.edition),
        with: additions().filter(|it| is_ticked("with", it.key())).collect(),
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

/// The further things that a playtest can be asked.
fn questions(form: Controls<'_>, armies: &Armies) -> maud::Markup {
    let is_used = |names: &[&str]| names.iter().any(|name| !form.0.text(name).is_empty());
    let others = [(String::new(), "No other army".to_owned())].into_iter().chain(armies.options());
    html! {
        details.drawer open[is_used(&["versus", "compare-with", "as-written"])] {
            summary { "Compare something else" }
            (form.select("versus", "Play each game again with this first army", others))
            @for module in additions() { (form.tick("compare-with", module.key(), &format!("Again with {} added", module.about().name))) }
            (form.tick("as-written", "on", "Again under the rules as written"))
        }
        details.drawer open[is_used(&["sweep"])] {
            summary { "Find the fairest value" }
            (form.text("sweep", "A setting and its values"))
            p.help { "Such as " code { "41kr.turns=3,4,5" } "." }
            (form.one_of("fair", "Fair means", &Fair::ALL.map(|it| (it.key(), it.name()))))
        }
        details.drawer open[is_used(&["card"])] {
            summary { "What is a unit worth?" }
            (form.text("card", "The name of one of the first army's cards"))
            (form.text("yardstick", "The name of its squad to price that in"))
        }
        details.drawer open[is_used(&["check", "within"])] {
            summary { "Can I trust it?" }
            @for bot in [Bot::Bold, Bot::Deep] { (form.tick("check", bot.key(), &format!("Repeat the finding with the {} bot", bot.key()))) }
            (form.text("within", "Stop once it is known to within so many points"))
        }
    }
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
            (questions(form, &armies))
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
