//! Army lists: bringing them in, keeping them, and taking them away as files and cards.

mod card_editor;
mod changes;
mod destination;
mod editor;
mod handed_in;
mod reading;
mod stock;

use army::Roster;
use axum::{
    Router,
    extract::{Path, Query},
    response::Response,
    routing::get,
};
pub(super) use destination::Destination;
use editor::OpenList;
use maud::{Markup, html};
use print::CardOptions;

use super::{
    bin::{Bin, JustDeleted, delete_button},
    controls::Controls,
    game::Visit,
    layout::{page_after, problems},
};
use crate::{
    Address, App, Fault, download,
    guard::{Device, Posted, Upload},
};

pub(super) fn routes() -> Router<App> {
    let show = async |device: Device, Query(from), Query(just)| {
        index(&device, &from, &just, &Posted::default(), None)
    };
    Router::new()
        .route("/lists", get(show).post(create))
        .route("/lists/{id}", get(editor::show).post(editor::change))
        .route("/lists/{id}/cards/{card}", get(card_editor::show).post(card_editor::save))
        .route("/lists/{id}/cards.pdf", get(cards))
        .route("/lists/{id}/files/{format}", get(file))
}

pub(super) fn title(name: &str) -> &str {
    if name.is_empty() { "Unnamed list" } else { name }
}

/// A list from a file or from text, with what the importer had to say.
fn read(file: Option<&Upload>, text: &str) -> Result<Option<(Roster, Vec<String>)>, Vec<String>> {
    let (bytes, name) =
        file.map_or((text.as_bytes(), None), |file| (&file.bytes, Some(file.name.as_str())));
    if file.is_none() && text.trim().is_empty() {
        return Ok(None);
    }
    let prefix = name.map(|name| format!("{name}: ")).unwrap_or_default();
    let say = |all: &[import::Problem]| all.iter().map(|it| format!("{prefix}{it}")).collect();
    let imported = import::read(bytes, name).map_err(|rejected| say(&rejected.problems))?;
    Ok(Some((imported.roster, say(&imported.warnings))))
}

/// Holds a list that was edited to the limits of one that is imported.
fn within_limits(roster: &Roster) -> Result<(), Fault> {
    if !roster.cards.is_empty() {
        import::read(serde_json::json!(roster).to_string().as_bytes(), None)?;
    }
    Ok(())
}

async fn create(
    device: Device,
    Query(from): Query<Destination>,
    posted: Posted,
) -> Result<Response, Fault> {
    let keep = || {
        let (roster, remarks) = from_form(&posted)?;
        within_limits(&roster)?;
        let id = device.host.add_list(&device.secret, &roster, &remarks)?;
        if let Some(game) = &from.game {
            Visit::new(&device, game)?.seal(&id)?;
        }
        Ok(id)
    };
    match keep() {
        Ok(id) => Ok(from.lists().join(id).redirect()),
        Err(fault) => index(&device, &from, &JustDeleted::default(), &posted, Some(&fault)),
    }
}

fn from_form(posted: &Posted) -> Result<(Roster, Vec<String>), Fault> {
    let mut samples = import::samples().iter().chain(import::samples_41kr());
    if let Some(sample) = samples.find(|sample| sample.key == posted.text("sample")) {
        return Ok((sample.roster.clone(), Vec::new()));
    }
    let main = read(posted.file("main"), posted.get("text").unwrap_or_default());
    let (main, auxiliaries) = match (main, read(posted.file("auxiliaries"), "")) {
        (Ok(main), Ok(auxiliaries)) => (main, auxiliaries),
        (main, auxiliaries) => {
            return Err(Fault::refused(main.err().into_iter().chain(auxiliaries.err()).flatten()));
        }
    };
    let (mut roster, mut remarks) = match main {
        Some(list) => list,
        None if posted.has("blank") => Default::default(),
        None => return Err(Fault::refused(["Choose a file, or paste a list."])),
    };
    if let Some((auxiliaries, more)) = auxiliaries {
        roster.add_auxiliaries(auxiliaries);
        remarks.extend(more);
    }
    Ok((roster, remarks))
}

fn index(
    device: &Device,
    from: &Destination,
    just: &JustDeleted,
    posted: &Posted,
    fault: Option<&Fault>,
) -> Result<Response, Fault> {
    let lists = device.host.lists(&device.secret)?;
    let deleted = lists.deleted.iter().map(|(id, list)| (id.as_str(), title(&list.name)));
    let bin = Bin { device, page: Address::LISTS, deleted: deleted.collect() };
    let content = html! {
        (from.way_back())
        h1 { "Army lists" }
        (problems(fault))
        (bin.undo(just))
        (bin.form(html! {
            ul.rows.two-lines {
                @for (id, list) in &lists.open {
                    li {
                        a href=(from.lists().join(id)) {
                            strong { (title(&list.name)) }
                            small { (list.main) @if let Some(auxiliary) = list.auxiliary { " + " (auxiliary) } " pts" }
                        }
                        (delete_button(id, title(&list.name)))
                    }
                }
            }
        }))
        @for game in &lists.sealed_by {
            p.help { "A list is sealed until " a href=(Address::GAMES.join(game)) { "its game" } " ends or is deleted. Its owner can open it from there." }
        }
        (bin.drawer())
        h2 { "A new list" }
        (new_list_form(device, from, posted, true))
        @for (heading, samples) in [("Start from a 4th- or 6th-edition army", import::samples()), ("Start from a 41kR army", import::samples_41kr())] {
            h2 { (heading) }
            form.options method="post" action=(from.lists()) {
                (device.key_field())
                @for sample in samples { button name="sample" value=(sample.key) { (sample.roster.name) small { (sample.blurb) } } }
            }
        }
        p.colophon { "Lists are kept on this server, for this browser and any that you give your personal code. On a shared phone, one that is in play shows only in its owner's hand." }
    };
    Ok(page_after(fault, "Army lists", content))
}

/// `auxiliaries` says whether to offer a second file.
pub(super) fn new_list_form(
    device: &Device,
    from: &Destination,
    posted: &Posted,
    auxiliaries: bool,
) -> Markup {
    let form = Controls(posted);
    html! {
        form #new-list method="post" action=(from.lists()) enctype="multipart/form-data" {
            (device.key_field())
            (form.file("main", "A file: BattleScribe, New Recruit, a spreadsheet or TOML"))
            @if auxiliaries { (form.file("auxiliaries", "Auxiliaries, if they are in a second file")) }
            details.drawer open[!posted.text("text").is_empty()] {
                summary { "Or paste a list" }
                (form.lines("text", "The list's text", 8))
            }
            div.options.two-up { button.primary { "Read my list" } button name="blank" { "Type one in" } }
        }
    }
}

async fn cards(
    open: OpenList,
    Query(options): Query<CardOptions>,
    device: Device,
) -> Result<Response, Fault> {
    // Cards carry the words of the club's own rules, from the rule set that was changed last.
    let sets = device.host.rule_sets_of(&device.secret)?;
    let latest = sets
        .iter()
        .find(|set| !set.is_deleted)
        .map(|set| super::workshop::OpenSet::open(&device, &set.id, None));
    let roster = &latest
        .transpose()?
        .map(|set| set.rules)
        .unwrap_or_default()
        .with_own_words(open.list.roster());
    Ok(download::pdf(title(&roster.name), print::cards(&[roster], options)?))
}

async fn file(
    open: OpenList,
    Path((_, format)): Path<(String, String)>,
) -> Result<Response, Fault> {
    let roster = open.list.roster();
    let (kind, text) = match format.as_str() {
        "toml" => ("application/toml", import::to_toml(roster)),
        "csv" => ("text/csv; charset=utf-8", import::to_csv(roster)),
        "json" => ("application/json", format!("{:#}", serde_json::json!(roster))),
        _ => return Err(Fault::not_found()),
    };
    Ok(download::attachment(title(&roster.name), &format, kind, text))
}
