//! The rulebook, from the same Markdown that the docs link to.

use axum::{Router, extract::Path, routing::get};
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag};
use rules::rulebook::{self, PAGES, Page};

use super::layout::page;
use crate::{Address, App, Fault};

pub(super) fn routes() -> Router<App> {
    let named = async |Path(name): Path<String>| {
        PAGES.iter().find(|page| page.name == name).map(render).ok_or_else(Fault::not_found)
    };
    Router::new()
        .route("/rules", get(async || render(&PAGES[0])))
        .route("/rules/{name}", get(named))
}

/// A link to a rule, if there is one.
pub(super) fn link(rule: Option<&str>) -> Markup {
    html! {
        @if let Some((rule, page)) = rule.and_then(|rule| Some((rule, rulebook::page_of(rule)?))) {
            " " a.rule href=(Address::RULES.join(page.name).at(rule)) data-sheet aria-label={ "Rule " (rule) } { (rule) }
        }
    }
}

fn render(source: &Page) -> Markup {
    let events =
        Parser::new_ext(source.markdown, Options::ENABLE_TABLES).map(|event| match event {
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                let dest_url = format!("{}/{}", Address::RULES, dest_url.replace(".md", "")).into();
                Event::Start(Tag::Link { link_type, dest_url, title, id })
            }
            Event::Text(text)
                if rulebook::page_of(&text).is_some_and(|page| page.name == source.name) =>
            {
                let number = html! { span.number id=(text.as_ref()) { (text.as_ref()) } };
                Event::InlineHtml(number.into_string().into())
            }
            event => event,
        });
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, events);
    let title = source.markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
    let body = body.replace("<table>", "<table tabindex=\"0\">");
    page(title, html! { article.rulebook { (PreEscaped(body)) } })
}
