//! The page on which one rule is written, and keeping that rule in a set.

use axum::extract::RawQuery;
use axum::response::Response;
use maud::html;
use rules::house::{PRESETS, Sort};
use rules::words::capitalised;

use super::OpenSet;
use super::draft::{self, Draft, Taken};
use super::form::menu;
use crate::guard::{Device, Posted};
use crate::pages::controls::Controls;
use crate::pages::game::Visit;
use crate::pages::layout::{page_after, problems};
use crate::{Address, Fault};

/// The fields that are carried along unseen: which definition it changes or began as, and for a
/// reminder, its game and its list's words.
const CARRIED: [&str; 5] = ["sort", "id", "source", "game", "listed"];

pub(super) async fn show(device: Device, RawQuery(query): RawQuery) -> Result<Response, Fault> {
    let mut posted = Posted::default();
    let fields = form_urlencoded::parse(query.as_deref().unwrap_or_default().as_bytes());
    fields.for_each(|(name, value)| posted.add(name.into(), army::plain(&value)));
    let set = base(&device, &posted)?;
    draft::fill(&mut posted, &set.rules);
    page(&device, &set, &posted, None)
}

/// The set that a rule is for. Unless the form says, that is the device's latest.
fn base(device: &Device, posted: &Posted) -> Result<OpenSet, Fault> {
    let own = device.host.rule_sets_of(&device.secret)?;
    let latest = own.iter().find(|set| !set.is_deleted).map_or(PRESETS[0].0, |set| &set.id);
    OpenSet::open(device, posted.get("set").unwrap_or(latest), None)
}

pub(super) async fn save(device: Device, posted: Posted) -> Result<Response, Fault> {
    let set = base(&device, &posted)?;
    if !posted.has("save") {
        return page(&device, &set, &posted, None);
    }
    let save = || {
        let draft = Draft::new(&posted, &set.rules);
        let lacks = [
            (posted.text("name").is_empty(), "Give it a name."),
            (draft.is_blank(), "Choose what it does."),
        ];
        if lacks.iter().any(|(lacks, _)| *lacks) {
            return Err(Fault::refused(
                lacks.into_iter().filter(|(lacks, _)| *lacks).map(|(_, what)| what),
            ));
        }
        let Taken { id, definition, mut rules } = draft.taken()?;
        if let Some(game) = posted.get("game") {
            Visit::new(&device, game)?.teach(&definition)?;
        }
        if !set.is_own {
            rules.name = posted.text("set-name").into();
        }
        let did = if set.rules.defines(draft.sort, id) { "Changed" } else { "Added" };
        let saved = set.save(&device, &rules, &format!("{did} {}", posted.text("name")))?;
        Ok(posted.get("game").map_or(saved, |game| Address::GAMES.join(game)))
    };
    save().map(|next| next.redirect()).or_else(|fault| page(&device, &set, &posted, Some(&fault)))
}

fn page(
    device: &Device,
    set: &OpenSet,
    posted: &Posted,
    fault: Option<&Fault>,
) -> Result<Response, Fault> {
    let draft = Draft::new(posted, &set.rules);
    let taken = (!draft.is_blank()).then(|| draft.taken());
    let own = device.host.rule_sets_of(&device.secret)?.into_iter().filter(|it| !it.is_deleted);
    let mut sets: Vec<_> = own.map(|it| (it.id, it.name)).collect();
    sets.push((PRESETS[0].0.into(), "A new rule set".into()));
    if sets.iter().all(|(id, _)| *id != set.id) {
        sets.push((set.id.clone(), format!("A copy of {}", set.rules.name)));
    }
    let title = match (draft.changed(), draft.sort) {
        _ if posted.has("game") => "Teach Sandtable a rule".into(),
        (Some(_), sort) => capitalised(sort.name()),
        (None, sort) => format!("A new {}", sort.name()),
    };
    let label = if posted.has("game") { "Keep it, and add it to the game" } else { "Keep it" };
    let content = html! {
        p.back-link {
            @if let Some(game) = posted.get("game") { a href=(Address::GAMES.join(game)) { "← Back to the game" } }
            @else { a href=(Address::WORKSHOP) { "← The workshop" } }
        }
        h1 { (title) }
        (problems(fault))
        @if let Some(words) = posted.get("listed").filter(|_| draft.sort == Sort::SpecialRule) {
            blockquote.listed { b { "The list says: " } (words) }
        }
        div.workshop {
            form #ask method="post" action=(Address::WORKSHOP.join("rule")) {
                (device.key_field())
                @for name in CARRIED { @if let Some(value) = posted.get(name) { input type="hidden" name=(name) value=(value); } }
                (draft.controls())
                details.drawer open[sets.len() > 1] {
                    summary { "Where it is kept" }
                    (menu("set", "Rule set", sets, &set.id))
                    @if !set.is_own { (Controls(posted).text("set-name", "Its name")) }
                }
                noscript { button { "Read it back" } }
            }
            section #answer aria-live="polite" {
                @match &taken {
                    None => p.sentence { "Choose what it does, and it is read back here with its odds." },
                    Some(Err(why)) => div.notice.bad { @for problem in &why.problems { p { (problem) } } },
                    Some(Ok(taken)) => (draft.read_back(taken)),
                }
                div.options { button.primary form="ask" name="save" { (label) } }
                @if let Some(Ok(taken)) = &taken { (draft.odds(taken)) }
            }
        }
    };
    Ok(page_after(fault, &title, content))
}
