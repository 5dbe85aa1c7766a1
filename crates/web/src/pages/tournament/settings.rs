//! Setting a tournament up, and changing its settings.

use axum::extract::Query;
use axum::response::Response;
use host::LinkMaker;
use maud::{Markup, html};
use rules::{Edition, HouseRules, house::PRESETS};
use tournament::{
    Command, ListPolicy, Proposal, Role, SCORING_DISCLAIMER, Scoring, Settings, TieBreak,
};

use super::{Organiser, Page, Subject, Visit};
use crate::{
    Address, Fault,
    guard::{Device, Posted},
    pages::{
        controls::Controls,
        house_rules,
        layout::{page_after, problems},
        new_game,
    },
};

const LEAGUE: &str = "league";

pub(super) async fn new(
    device: Device,
    Query(under): Query<house_rules::Under>,
) -> Result<Response, Fault> {
    let mut usual = filled(&Settings::default());
    under.fill(&device, &mut usual)?;
    Ok(new_page(&device, &usual, None))
}

pub(super) async fn create(device: Device, posted: Posted) -> Response {
    let posted = house_rules::with_file_as_text(&device, posted);
    let create = || {
        let settings = Settings::default().with(read(&posted)?).map_err(host::Error::from)?;
        Ok(device.host.create_tournament(&settings, LinkMaker::Holder(&device.secret))?)
    };
    match create() {
        Ok((id, _)) => Page::Desk.of(&id).redirect(),
        Err(fault) => new_page(&device, &posted, Some(&fault)),
    }
}

pub(super) async fn show(Organiser(visit): Organiser) -> Result<Response, Fault> {
    amend_page(visit)
}

pub(super) async fn amend(Organiser(visit): Organiser) -> Result<Response, Fault> {
    let visit =
        Visit { posted: house_rules::with_file_as_text(&visit.device, visit.posted), ..visit };
    let amend = |settings| {
        visit.command_on(Subject::Settings, Role::Organiser, Command::Amend { settings })
    };
    let taken = read(&visit.posted).and_then(amend);
    visit.conclude(taken, Page::Desk, amend_page)
}

fn filled(settings: &Settings) -> Posted {
    let (mut form, scoring) = (Posted::default(), settings.scoring);
    form.set("name", &settings.name);
    form.set("rounds", settings.rounds);
    form.set_optional("minutes", settings.minutes);
    form.set("lists", if settings.lists == ListPolicy::Locked { "" } else { LEAGUE });
    form.set("entries", if settings.entries_open { "open" } else { "" });
    form.set("edition", settings.edition.key());
    settings.modules.iter().for_each(|module| form.add("module".into(), module.key().into()));
    if settings.points != HouseRules::default().usual_points(settings.edition) {
        form.set("points", settings.points);
    }
    form.set("win", scoring.win);
    form.set("draw", scoring.draw);
    form.set("bye", scoring.bye);
    form.set("tie-break", scoring.first_tie_break.key());
    form
}

/// Once play has begun the form has no edition, nor anything else that is then fixed.
fn read(posted: &Posted) -> Result<Proposal, Fault> {
    let mut unread = Vec::new();
    let minutes = match posted.text("minutes") {
        "" => Some(0),
        _ => whole(posted, "minutes", "a round's minutes", &mut unread),
    };
    let is_league = posted.text("lists") == LEAGUE;
    let mut wanted = Proposal {
        name: Some(posted.text("name").into()),
        rounds: whole(posted, "rounds", "the rounds", &mut unread),
        minutes,
        lists: Some(if is_league { ListPolicy::OpenBetweenRounds } else { ListPolicy::Locked }),
        entries_open: Some(posted.text("entries") == "open"),
        ..Proposal::default()
    };
    if let Some(edition) = posted.get("edition") {
        wanted.edition = Some(edition.parse::<Edition>().map_err(|error| Fault::refused([error]))?);
        wanted.modules = Some(new_game::modules(posted));
        if !posted.text("points").is_empty() {
            wanted.points = whole(posted, "points", "the points", &mut unread);
        }
        wanted.rules = Some(house_rules::chosen(posted).to_owned()).filter(|it| !it.is_empty());
        let [win, draw, bye] = ["win", "draw", "bye"].map(|field| {
            whole(posted, field, &format!("the points for a {field}"), &mut unread).unwrap_or(0)
        });
        let first_tie_break = posted.parsed("tie-break").unwrap_or(TieBreak::Strength);
        wanted.scoring = Some(Scoring { win, draw, bye, first_tie_break });
    }
    if unread.is_empty() { Ok(wanted) } else { Err(Fault::refused(unread)) }
}

fn whole<T: std::str::FromStr>(
    posted: &Posted,
    field: &str,
    what: &str,
    unread: &mut Vec<String>,
) -> Option<T> {
    let number = posted.text(field).replace(',', "").parse().ok();
    unread.extend(
        number.is_none().then(|| format!("Give {what} as a whole number, and not a huge one.")),
    );
    number
}

fn new_page(device: &Device, posted: &Posted, fault: Option<&Fault>) -> Response {
    let form = Controls(posted);
    let content = html! {
        h1 { "New tournament" }
        (house_rules::notice(posted))
        (problems(fault))
        form method="post" action=(Address::TOURNAMENTS.join("new")) enctype="multipart/form-data" {
            (device.key_field())
            (running(form))
            (playing(form, house_rules::controls(device, form), fault.is_some()))
            div.submit { button.primary { "Create the tournament" } }
        }
    };
    page_after(fault, "New tournament", content)
}

fn amend_page(visit: Visit) -> Result<Response, Fault> {
    let (has_begun, house, seen, saved) = visit.look(Role::Organiser, |view| {
        let house = format!("Keep {}", view.terms.house.name);
        let has_begun = !view.ledger.rounds.is_empty();
        (has_begun, house, Subject::Settings.field(view), filled(view.settings))
    })?;
    let form = Controls(if visit.posted.has("name") { &visit.posted } else { &saved });
    let presets = [("", house.as_str())].into_iter().chain(PRESETS.map(|(name, _)| (name, name)));
    let house = house_rules::controls_with(form, &presets.collect::<Vec<_>>());
    let content = html! {
        (visit.back_to_desk())
        h1 { "Settings" }
        (visit.problems())
        form method="post" enctype="multipart/form-data" {
            (visit.device.key_field())
            (seen)
            (running(form))
            @if has_begun { p.notice { "The rules, the points and the scoring were fixed when round 1 began." } }
            @else { (playing(form, house, visit.fault.is_some())) }
            div.submit { button.primary { "Save the settings" } }
        }
    };
    Ok(visit.page("Settings", content))
}

/// What may change at any time.
fn running(form: Controls<'_>) -> Markup {
    html! {
        (form.text("name", "Name"))
        div.pair { (form.number("rounds", "Rounds")) (form.number("minutes", "Minutes, if timed")) }
        (form.one_of("lists", "Once play starts, lists are", &[("", "Locked"), (LEAGUE, "Open between rounds")]))
        @if !crate::address::is_on_device() { (form.tick("entries", "open", "Players may enter themselves, by QR code")) }
    }
}

/// What is fixed by round one.
fn playing(form: Controls<'_>, house: Markup, open: bool) -> Markup {
    html! {
        (new_game::systems_edition_and_points(form))
        details.drawer open[open] { summary { "House rules" } (house) }
        details.drawer open[open] {
            summary { "Scoring" }
            p.help { (SCORING_DISCLAIMER) }
            div.pair { (form.number("win", "Win")) (form.number("draw", "Draw")) (form.number("bye", "Bye")) }
            (form.one_of("tie-break", "Ties are broken first by", &TieBreak::ALL.map(|by| (by.key(), by.name()))))
        }
    }
}
