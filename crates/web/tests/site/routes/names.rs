//! Names stay text: a club with hostile names gets the same markup, everywhere, as one with plain.

use std::collections::BTreeSet;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use lopdf::{Document, Object};
use pulldown_cmark::{Event, Options, Parser};
use serde_json::json;

use super::{
    club::{Club, Names, PLAIN, army},
    table::routes,
};
use crate::site::{Reply, Site};

/// Each holds a `Ж`, by which it is found again.
const HOSTILE: Names = Names {
    ann: "=Ж\"'></title></textarea><x-y on-y=1>",
    bo: "-Ж[/b][url=x]![y](z) *w* `v`|~~u~~",
    thing: "@Ж\",;</svg><x-y>)/JS(x)>>\\ &lt; [code]",
    secret: "+Ж\r\nx-y: 1\r\n\r\n# <script>x()</script>",
};

fn kind(reply: &Reply) -> &str {
    let name = reply.headers.get("content-disposition").and_then(|name| name.to_str().ok());
    let kind = reply.headers.get("content-type").and_then(|kind| kind.to_str().ok());
    let extension = name.and_then(|name| name.trim_end_matches('"').rsplit('.').next());
    extension.or(kind.filter(|kind| kind.starts_with("text/html")).and(Some("html"))).unwrap_or("")
}

/// A reply's text. Of a PDF it is each letter that is printed, as its fonts' tables give them.
pub(super) fn readable(reply: &Reply) -> String {
    if kind(reply) != "pdf" {
        return reply.text();
    }
    let objects = Document::load_mem(&reply.body).unwrap().objects.into_values();
    let streams = objects.filter_map(|object| object.as_stream().ok()?.get_plain_content().ok());
    let tables: String = streams.filter_map(|bytes| String::from_utf8(bytes).ok()).collect();
    let letter = |line: &str| {
        let code = line.split_once("> <")?.1.strip_suffix('>')?;
        char::from_u32(u32::from_str_radix(code, 16).ok()?)
    };
    tables.lines().filter_map(letter).collect()
}

/// Each element and attribute, those of SVG among them.
fn html(text: &str) -> Vec<String> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let tags = Tokenizer::new_with_emitter(text, emitter).flatten().flat_map(|token| match token {
        Token::StartTag(tag) => tag.attributes.into_keys().chain([tag.name]).collect(),
        _ => Vec::new(),
    });
    tags.map(|name| String::from_utf8_lossy(&name).into_owned()).collect()
}

fn markdown(text: &str) -> Vec<String> {
    let kind = |event| match event {
        Event::Start(tag) => format!("{:?}", tag.to_end()),
        other => format!("{:?}", std::mem::discriminant(&other)),
    };
    Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
        .map(kind)
        .collect()
}

fn bbcode(text: &str) -> Vec<String> {
    text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0.to_owned())).collect()
}

/// The width of each row, and any cell that a spreadsheet would run.
fn spreadsheet(text: &str) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new();
    let rows = reader.has_headers(false).flexible(true).from_reader(text.as_bytes()).into_records();
    let shape = |row: csv::StringRecord| {
        let formulas = row.iter().filter(|cell| cell.starts_with(['=', '+', '-', '@']));
        formulas.map(String::from).chain([row.len().to_string()]).collect::<Vec<_>>()
    };
    rows.map(Result::unwrap).flat_map(shape).collect()
}

/// The keys of a PDF's dictionaries, which are where a script or a link would be.
fn pdf(bytes: &[u8]) -> Vec<String> {
    fn keys(object: &Object) -> Vec<String> {
        let named = |(key, value): (&Vec<u8>, _)| {
            keys(value).into_iter().chain([String::from_utf8_lossy(key).into_owned()])
        };
        match object {
            Object::Dictionary(entries) => entries.iter().flat_map(named).collect(),
            Object::Array(entries) => entries.iter().flat_map(keys).collect(),
            _ => Vec::new(),
        }
    }
    let keys = Document::load_mem(bytes).unwrap().objects.into_values().flat_map(|it| keys(&it));
    // Fonts and forms are numbered as they are needed.
    keys.map(|key| key.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned()).collect()
}

/// All of a reply that is not text.
fn markup(reply: &Reply) -> BTreeSet<String> {
    let body = match kind(reply) {
        "html" => html(&reply.text()),
        "md" => markdown(&reply.text()),
        "bbcode" => bbcode(&reply.text()),
        "csv" => spreadsheet(&reply.text()),
        "pdf" => pdf(&reply.body),
        _ => Vec::new(),
    };
    let header = |(name, value): (_, &axum::http::HeaderValue)| {
        let parameters = value.to_str().unwrap().matches([';', '"']).count();
        format!("{name} with {parameters}")
    };
    reply.headers.iter().map(header).chain(body).chain([reply.status.to_string()]).collect()
}

#[tokio::test]
async fn no_name_adds_markup_to_any_page_file_or_header() {
    let (plain, hostile) = (Club::new(&PLAIN).await, Club::new(&HOSTILE).await);
    let mut with_names = BTreeSet::new();
    for is_finished in [false, true] {
        for club in [&plain, &hostile].into_iter().filter(|_| is_finished) {
            club.site.finish(&club.game).await;
        }
        let routes = routes().into_iter().filter(|route| route.method() == "GET");
        for route in routes.filter(|route| !is_finished || route.pattern.contains("/games")) {
            let usual = markup(&plain.send(&route, plain.ann()).await);
            let reply = hostile.send(&route, hostile.ann()).await;
            let added = &markup(&reply) - &usual;
            assert!(added.is_empty(), "{route} {} has {added:?}", route.last);
            if readable(&reply).contains('Ж') {
                with_names.insert(kind(&reply).to_owned());
                let mut drawings =
                    reply.text().split("<svg").skip(1).map(String::from).collect::<Vec<_>>();
                drawings.retain(|it| it.split("</svg>").next().is_some_and(|it| it.contains('Ж')));
                with_names.extend(drawings.first().map(|_| "svg".into()));
            }
        }
    }
    for kind in ["html", "svg", "pdf", "md", "bbcode", "csv"] {
        assert!(with_names.contains(kind), "no {kind} had a name in it: {with_names:?}");
    }
}

/// The pages and reports of a battle on screen, once both armies are on the board.
async fn battle_on_screen(names: &Names) -> Vec<Reply> {
    let (site, army) = (Site::new(), army(names.thing));
    let players = json!([{ "name": names.ann, "roster": army }, { "name": names.bo, "roster": army, "bot": "random" }]);
    let game = site.create(json!({ "edition": "41kr", "screen": true, "players": players })).await;
    let (phone, mut replies) = (site.browser().await, Vec::new());
    site.submit(&phone, &format!("/join/{}", game.seats[0].token.as_ref().unwrap()), &[]).await;
    while site.view(&game, 0).await["turn"].is_null() {
        let (seat, prompt) = site.next_prompt(&game).await.unwrap();
        site.answer(&game, seat, &prompt["id"], &prompt["suggestion"]).await;
    }
    for rest in ["", "/replay?step=999", "/reports/html", "/reports/md", "/reports/bbcode"] {
        replies.push(site.get(&phone, &format!("/games/{}{rest}", game.id)).await);
    }
    replies
}

#[tokio::test]
async fn no_name_adds_markup_to_a_battle_on_screen() {
    for (plain, hostile) in
        battle_on_screen(&PLAIN).await.iter().zip(battle_on_screen(&HOSTILE).await)
    {
        assert_eq!(&markup(&hostile) - &markup(plain), BTreeSet::new());
        assert!(hostile.text().contains('Ж'));
    }
}
