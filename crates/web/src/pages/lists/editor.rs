//! A list's page: its two forces with their totals, and what is wrong with it.

use army::{Card, Force, Points, Unit};
use axum::{
    extract::{Path, Query, State},
    response::Response,
};
use engine::Shape;
use host::SavedList;
use maud::{Markup, html};
use rules::Terms;

use super::{Destination, card_editor, changes, handed_in, reading, title};
use crate::{
    App, Fault,
    guard::{Device, Posted, seen_field},
    pages::{
        bin::restore_row,
        card,
        controls::{Controls, card_links, unprintable},
        game::Visit,
        layout::{go_to, page_after, problems},
        rulebook, tournament,
    },
};

/// More questions than this would push the cards off the screen, and start folded away.
const FEW_QUESTIONS: usize = 5;

pub(super) async fn show(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
    Query(from): Query<Destination>,
) -> Result<Response, Fault> {
    let list = app.host.list(&device.secret, &id)?;
    Editor { app: &app, device: &device, list: &list, from: &from }.page(Posted::default(), None)
}

pub(super) async fn change(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
    Query(from): Query<Destination>,
    posted: Posted,
) -> Result<Response, Fault> {
    let list = app.host.list(&device.secret, &id)?;
    let changed = changes::apply(list.clone(), &posted);
    match changed.and_then(|list| Ok(app.host.update_list(&device.secret, &list)?)) {
        Ok(()) => Ok(go_to(&from.link(&format!("/lists/{id}")))),
        Err(fault) => Editor { app: &app, device: &device, list: &list, from: &from }
            .page(posted, Some(&fault)),
    }
}

struct Editor<'a> {
    app: &'a App,
    device: &'a Device,
    list: &'a SavedList,
    from: &'a Destination,
}

/// A game or a tournament that is waiting for this list.
struct Wanted {
    path: String,
    prompt: String,
    terms: Terms,
}

impl Editor<'_> {
    fn page(&self, mut posted: Posted, fault: Option<&Fault>) -> Result<Response, Fault> {
        let roster = self.list.roster();
        if !posted.has("title") {
            posted.set("title", &roster.name);
            posted.set(
                "rating",
                roster.stated_rating().map(|rating| rating.to_string()).unwrap_or_default(),
            );
        }
        posted.set("edition", if roster.is_second_edition() { "2nd" } else { "later" });
        let (form, wanted) = (Controls(&posted), self.wanted()?);
        let report = wanted.as_ref().map(|wanted| wanted.terms.check(roster)).unwrap_or_default();
        let opened = |what| posted.text("do") == what;
        let content = html! {
            (self.from.way_back())
            h1 { (title(&roster.name)) }
            (problems(fault))
            (handed_in::notices(&self.app.host, self.device, self.list)?)
            div #findings {
                @for (findings, kind) in [(&report.problems, "bad"), (&report.warnings, "")] {
                    @if !findings.is_empty() {
                        div.notice.(kind) { ul { @for finding in findings { li { (finding.message) (rulebook::link(Some(finding.rule))) } } } }
                    }
                }
                (self.remarks())
                (unprintable((&roster.name, &roster.cards)))
                @if !roster.guesses.is_empty() { (self.form("settle", reading::guesses(roster))) }
                (self.questions())
            }
            (self.form("move", html! { (self.force(Force::Main)) @if roster.has_two_forces() { (self.force(Force::Auxiliary)) } }))
            (self.deleted_cards())
            @if !roster.reading.is_empty() {
                details #reading .drawer open {
                    summary { "How the list was read" }
                    (reading::side_by_side(roster, |position| self.card_path(position)))
                }
            }
            details #edition .drawer open[roster.cards.is_empty() || opened("edition")] {
                summary { "Edition" }
                (self.form("edition", html! {
                    (form.one_of("edition", "Its profiles and slots are for", &[("later", "3rd to 7th"), ("2nd", "2nd and 41kR")]))
                    button { "Use this edition" }
                }))
            }
            details #add .drawer open[roster.cards.is_empty() || opened("add")] {
                summary { "Add a card" }
                (self.form("add", html! { (card_editor::heading(form, roster, None)) button { "Add it" } }))
            }
            @if roster.has_two_forces() {
                details #second-file .drawer open[opened("auxiliaries")] {
                    summary { "Add Auxiliaries from a file" }
                    (self.form("auxiliaries", html! { (form.file("auxiliaries", "The file")) button { "Add them" } }))
                }
            }
            details #rename .drawer open[opened("rename")] {
                summary { "Name and Strategy Rating" }
                (self.form("rename", html! {
                    div.pair { (form.text("title", "Name")) (form.number("rating", "Strategy Rating")) }
                    button { "Save" }
                }))
            }
            details #take-away .drawer { summary { "Print and download" } (self.downloads()) }
            (self.totals(wanted.as_ref(), report.problems.is_empty()))
        };
        Ok(page_after(fault, title(&roster.name), content))
    }

    fn wanted(&self) -> Result<Option<Wanted>, Fault> {
        if let Some((id, player)) = self.from.tournament_entry() {
            let terms = tournament::terms_for(&self.app.host, self.device, id, player)?;
            let path = tournament::hand_in_path(id, player);
            return Ok(terms.map(|terms| Wanted { path, prompt: String::new(), terms }));
        }
        let Some(game) = &self.from.game else { return Ok(None) };
        Visit::new(&self.app.host, self.device, game)?.at_desk(|desk| {
            let open = desk
                .prompts
                .iter()
                .find(|open| matches!(open.prompt.request.shape, Shape::Document { .. }))?;
            Some(Wanted {
                path: desk.path("/answer"),
                prompt: open.prompt.id.clone(),
                terms: desk.terms.clone(),
            })
        })
    }

    fn path(&self, rest: &str) -> String {
        self.from.link(&format!("/lists/{}{rest}", self.list.id))
    }

    fn card_path(&self, position: usize) -> String {
        self.path(&format!("/cards/{}", self.list.card_id(position)))
    }

    /// A form that does one of the things in [`changes::apply`].
    fn form(&self, what: &str, controls: Markup) -> Markup {
        html! {
            form id={ "do-" (what) } method="post" action=(self.path("")) enctype="multipart/form-data" data-swap {
                (self.device.key_field())
                (seen_field(changes::basis(self.list, what)))
                input type="hidden" name="do" value=(what);
                (controls)
            }
        }
    }

    fn deleted_cards(&self) -> Markup {
        let row = |(id, card): &(u32, Card)| {
            let part = if self.list.position(*id).is_some() {
                ", as it was before you removed a part"
            } else {
                ""
            };
            restore_row(&id.to_string(), &format!("{}{part}", card.name))
        };
        let deleted = self.list.deleted_cards();
        html! {
            @if !deleted.is_empty() {
                details #deleted .drawer {
                    summary { "Undo a deletion " small { (deleted[0].1.name) } }
                    (self.form("restore", html! { ul.rows { @for card in deleted { (row(card)) } } }))
                }
            }
        }
    }

    fn remarks(&self) -> Markup {
        html! {
            @if !self.list.remarks.is_empty() {
                div.notice {
                    ul { @for remark in &self.list.remarks { li { (remark) } } }
                    (self.form("noted", html! { button { "Noted" } }))
                }
            }
        }
    }

    fn questions(&self) -> Markup {
        let roster = self.list.roster();
        let questions = roster.questions();
        let lacks_quality = roster.is_second_edition()
            && roster.cards.iter().flat_map(Card::all_units).any(Unit::lacks_quality);
        html! {
            @if !questions.is_empty() {
                details #questions .drawer open[lacks_quality || questions.len() <= FEW_QUESTIONS] {
                    summary { "Questions about this list: " (questions.len()) }
                    ul { @for question in questions { li { a href=(self.card_path(question.card)) { (question.text) } } } }
                    @if lacks_quality { (self.form("qualities", html! { button { "Take the suggested qualities" } })) }
                }
            }
        }
    }

    fn force(&self, force: Force) -> Markup {
        let roster = self.list.roster();
        let (heading, field, to) = match force {
            Force::Main => ("Main Force", "to-auxiliary", "↓ Aux"),
            Force::Auxiliary => ("Auxiliaries", "to-main", "↑ Main"),
        };
        let mut cards: Vec<_> =
            roster.cards.iter().enumerate().filter(|(_, card)| card.force == force).collect();
        cards.sort_by_key(|(_, card)| &card.category);
        html! {
            h2 { @if roster.has_two_forces() { (heading) } @else { "The army" } }
            ul.rows.two-lines.force id=(force.key()) {
                @for (index, card) in &cards {
                    @let id = self.list.card_id(*index);
                    li id={ "card-" (id) } {
                        a href=(self.card_path(*index)) {
                            strong { (card.name) }
                            small { (card.category) @if card.scouts { " · Scouts" } @if !card.units.is_empty() { " · " (card::summary(card)) } }
                        }
                        b { (card.points.map_or("?".into(), |points: Points| points.to_string())) }
                        @if roster.has_two_forces() {
                            button.slight name=(field) value=(id) aria-label={ (to) ": " (card.name) } { (to) }
                        }
                    }
                }
                @if cards.is_empty() { li { small { "No cards yet." } } }
            }
        }
    }

    fn downloads(&self) -> Markup {
        let list = format!("/lists/{}", self.list.id);
        html! {
            ul.rows {
                (card_links("Cards", &format!("{list}/cards.pdf")))
                li { span { "As a file" } @for format in ["toml", "csv", "json"] { a href={ (list) "/files/" (format) } { (format.to_uppercase()) } } }
            }
        }
    }

    /// The running totals, and the way back into the game.
    fn totals(&self, wanted: Option<&Wanted>, legal: bool) -> Markup {
        let roster = self.list.roster();
        let mut cards: Vec<_> = roster.force(Force::Main).collect();
        cards.sort_by_key(|card| &card.category);
        let terms = wanted.map(|wanted| &wanted.terms);
        let allowance = terms.and_then(|terms| terms.list_rules.auxiliary_limit(terms));
        let meter = |label: &str, force, limit: Option<Points>| {
            let total = roster.total(force);
            html! {
                li.wrong[limit.is_some_and(|limit| total > limit)] {
                    (label) " " b { (total) } @if let Some(limit) = limit { small { "/" (limit) } }
                }
            }
        };
        html! {
            section #totals .dock {
                ul.meters aria-live="polite" {
                    (meter(if roster.has_two_forces() { "Main" } else { "Points" }, Force::Main, terms.map(|terms| terms.points)))
                    @if roster.has_two_forces() { (meter("Auxiliaries", Force::Auxiliary, allowance)) }
                    @for slot in cards.chunk_by(|a, b| a.category == b.category) {
                        @let cost: Points = slot.iter().filter_map(|card| card.points).sum();
                        li { (slot[0].category) " " b { @if roster.is_second_edition() { (cost) } @else { (slot.len()) } } }
                    }
                }
                @if let Some(wanted) = wanted {
                    form.options method="post" action=(wanted.path) {
                        (self.device.key_field())
                        input type="hidden" name="prompt" value=(wanted.prompt);
                        button.primary name="list" value=(self.list.id) disabled[!legal] {
                            @if legal { "Hand in this list" } @else { "Not legal yet" }
                        }
                    }
                }
            }
        }
    }
}
