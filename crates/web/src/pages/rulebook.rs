//! The rulebook, from the same Markdown that the docs link to.

use axum::{Router, extract::Path, routing::get};
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::TagEnd;
use pulldown_cmark::{Event, Options, Parser, Tag};
use rules::rulebook::{self, PAGES, Page};
use rules::{HouseRules, house::Worded};

use super::layout::page;
use crate::{Address, App, Fault};

pub(super) fn routes() -> Router<App> {
    let named =
        async |Path(name): Path<String>| as_played(&Address::RULES, &name, &HouseRules::default());
    Router::new()
        .route("/rules", get(async || render(&Address::RULES, &PAGES[0], &[])))
        .route("/rules/{name}", get(named))
}

/// A page of the rulebook that is at `book`, with what some house rules change beside each rule.
pub(super) fn as_played(book: &Address, name: &str, house: &HouseRules) -> Result<Markup, Fault> {
    let source = PAGES.iter().find(|page| page.name == name).ok_or_else(Fault::not_found)?;
    Ok(render(book, source, &house.worded_changes()))
}

/// A link to a rule, if there is one.
pub(super) fn link(rule: Option<&str>) -> Markup {
    link_in(&Address::RULES, rule)
}

/// The same, in the rulebook of a game or of a rule set.
pub(super) fn link_in(book: &Address, rule: Option<&str>) -> Markup {
    html! {
        @if let Some((rule, page)) = rule.and_then(|rule| Some((rule, rulebook::page_of(rule)?))) {
            " " a.rule href=(book.join(page.name).at(rule)) data-sheet aria-label={ "Rule " (rule) } { (rule) }
        }
    }
}

/// Some changes, as they stand beside a rule.
fn notes<'a>(changes: impl Iterator<Item = &'a Worded>) -> Markup {
    html! { @for it in changes { span.as-played { b { (it.label) ": " } (it.change) "." } } }
}

fn render(book: &Address, source: &Page, changes: &[Worded]) -> Markup {
    // A rule's notes wait for the end of its item, its row or its heading.
    let mut waiting = html! {};
    let events = Parser::new_ext(source.markdown, Options::ENABLE_TABLES).flat_map(|event| {
        let event = match event {
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                let dest_url = format!("{book}/{}", dest_url.replace(".md", "")).into();
                Event::Start(Tag::Link { link_type, dest_url, title, id })
            }
            Event::Text(text)
                if rulebook::page_of(&text).is_some_and(|page| page.name == source.name) =>
            {
                waiting = notes(
                    changes.iter().filter(|it| it.rule.split(", ").any(|rule| rule == &*text)),
                );
                let number = html! { span.number id=(text.as_ref()) { (text.as_ref()) } };
                Event::InlineHtml(number.into_string().into())
            }
            event => event,
        };
        let notes = |waiting: &mut Markup| Event::InlineHtml(std::mem::take(&mut waiting.0).into());
        match event {
            Event::End(TagEnd::Item) => vec![notes(&mut waiting), event],
            Event::End(TagEnd::Heading(_)) if !waiting.0.is_empty() => vec![
                event,
                Event::Start(Tag::Paragraph),
                notes(&mut waiting),
                Event::End(TagEnd::Paragraph),
            ],
            Event::End(TagEnd::TableRow) if !waiting.0.is_empty() => vec![
                Event::Html("<td>".into()),
                notes(&mut waiting),
                Event::Html("</td>".into()),
                event,
            ],
            event => vec![event],
        }
    });
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, events);
    let title = source.markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
    let body = body.replace("<table>", "<table tabindex=\"0\">");
    page(
        title,
        html! { article.rulebook {
            @if source.name == PAGES[0].name && !changes.is_empty() { h2 { "House rules" } p { (notes(changes.iter())) } }
            (PreEscaped(body))
        } },
    )
}
