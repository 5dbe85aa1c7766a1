//! A list's page: its two forces with their totals, and what is wrong with it.

use army::{Card, Force, Points, Unit};
use axum::{
    extract::{FromRequestParts, Query},
    http::request::Parts,
    response::Response,
};
use engine::Shape;
use host::SavedList;
use maud::{Markup, html};
use rules::Terms;

use super::{Destination, card_editor, changes, handed_in, reading, stock::Stock, title};
use crate::{
    Address, App, Fault,
    guard::{Device, Posted, id_in_path, seen_field},
    pages::{
        bin::restore_row,
        card,
        controls::{Controls, card_links, unprintable},
        game::{SeatPrompt, Visit},
        layout::{page_after, problems},
        rulebook, tournament,
    },
};

/// More questions than this would push the cards off the screen, and start folded away.
const FEW_QUESTIONS: usize = 5;

pub(super) async fn show(open: OpenList) -> Result<Response, Fault> {
    open.page(Posted::default(), None)
}

pub(super) async fn change(open: OpenList, posted: Posted) -> Result<Response, Fault> {
    match changes::apply(&open, &posted).and_then(|list| open.save(&list)) {
        Ok(()) => Ok(open.address().redirect()),
        Err(fault) => open.page(posted, Some(&fault)),
    }
}

/// The device's own list that a request's path names.
pub(super) struct OpenList {
    pub(super) device: Device,
    pub(super) list: SavedList,
    from: Destination,
}

impl FromRequestParts<App> for OpenList {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Fault> {
        let Query(from) = Query::try_from_uri(&parts.uri)
            .map_err(|bad| Fault::new(bad.status(), bad.body_text()))?;
        let device = Device::from_request_parts(parts, app).await?;
        let list = device.host.list(&device.secret, &id_in_path(parts).await?)?;
        Ok(Self { device, list, from })
    }
}

/// A game or a tournament that is waiting for this list.
struct HandInTarget {
    /// Where to hand it in.
    action: Address,
    prompt: String,
    terms: Terms,
}

impl OpenList {
    pub(super) fn save(&self, changed: &SavedList) -> Result<(), Fault> {
        Ok(self.device.host.update_list(&self.device.secret, changed)?)
    }

    fn page(&self, mut posted: Posted, fault: Option<&Fault>) -> Result<Response, Fault> {
        let roster = self.list.roster();
        if !posted.has("title") {
            posted.set("title", &roster.name);
            posted.set_optional("rating", roster.stated_rating());
        }
        posted.set("edition", if roster.is_second_edition() { "2nd" } else { "later" });
        let (form, target) = (Controls(&posted), self.target()?);
        let report = target.as_ref().map(|target| target.terms.check(roster)).unwrap_or_default();
        let cards = Stock::around(self)?.cards;
        let opened = |what| posted.text("do") == what;
        let content = html! {
            (self.from.way_back())
            h1 { (title(&roster.name)) }
            (problems(fault))
            (handed_in::notices( &self.device, &self.list)?)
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
                    (reading::side_by_side(roster, |position| self.card_address(position)))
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
            @if !cards.labels().is_empty() {
                details #copy .drawer {
                    summary { "Copy a card" }
                    (self.form("copy", html! {
                        (form.select("card", "From any of your lists", cards.labels().into_iter().map(|it| (it.into(), it.into()))))
                        button { "Add a copy" }
                    }))
                }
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
            (self.totals(target.as_ref(), report.problems.is_empty()))
        };
        Ok(page_after(fault, title(&roster.name), content))
    }

    fn target(&self) -> Result<Option<HandInTarget>, Fault> {
        if let Some((id, player)) = self.from.tournament_entry() {
            let terms = tournament::terms_for(&self.device, id, player)?;
            let action = tournament::Page::List(player).of(id);
            return Ok(terms.map(|terms| HandInTarget { action, prompt: String::new(), terms }));
        }
        let Some(game) = &self.from.game else { return Ok(None) };
        Visit::new(&self.device, game)?.look(|phone| {
            let is_for_list =
                |it: &&SeatPrompt<'_>| matches!(it.prompt.request.shape, Shape::Document { .. });
            let prompt = phone.prompts.iter().find(is_for_list)?.prompt.id.clone();
            Some(HandInTarget { action: phone.link("answer"), prompt, terms: phone.terms.clone() })
        })
    }

    pub(super) fn address(&self) -> Address {
        self.from.lists().join(&self.list.id)
    }

    fn card_address(&self, position: usize) -> Address {
        self.address().join("cards").join(self.list.card_id(position))
    }

    /// A form that does one of the things in [`changes::apply`].
    fn form(&self, what: &str, controls: Markup) -> Markup {
        html! {
            form id={ "do-" (what) } method="post" action=(self.address()) enctype="multipart/form-data" data-swap {
                (self.device.key_field())
                (seen_field(changes::state_seen(&self.list, what)))
                input type="hidden" name="do" value=(what);
                (controls)
            }
        }
    }

    fn deleted_cards(&self) -> Markup {
        let row = |(id, card): &(u32, Card)| {
            let part =
                self.list.position(*id).map_or("", |_| ", as it was before you removed a part");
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
                    ul { @for question in questions { li { a href=(self.card_address(question.card)) { (question.text) } } } }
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
                        a href=(self.card_address(*index)) {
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
        let list = Address::LISTS.join(&self.list.id);
        html! {
            ul.rows {
                (card_links("Cards", &list.join("cards.pdf")))
                li { span { "As a file" } @for format in ["toml", "csv", "json"] { a href=(list.join("files").join(format)) { (format.to_uppercase()) } } }
            }
        }
    }

    /// The running totals, and the way back into the game.
    fn totals(&self, target: Option<&HandInTarget>, legal: bool) -> Markup {
        let roster = self.list.roster();
        let mut cards: Vec<_> = roster.force(Force::Main).collect();
        cards.sort_by_key(|card| &card.category);
        let terms = target.map(|target| &target.terms);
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
                @if let Some(target) = target {
                    form.options method="post" action=(target.action) {
                        (self.device.key_field())
                        input type="hidden" name="prompt" value=(target.prompt);
                        button.primary name="list" value=(self.list.id) disabled[!legal] {
                            @if legal { "Hand in this list" } @else { "Not legal yet" }
                        }
                    }
                }
            }
        }
    }
}
