//! Chronicles from files that anyone may have written.

use dice::Seat;
use game::Chronicle;
use print::{ReportFormat, report};
use pulldown_cmark::Event;
use serde_json::{Value, json};

use super::{
    NAMES, played_out,
    reports::{markdown, read},
    setup,
};

const HOSTILE: [&str; 7] = [
    "</title></svg><script>x()</script>",
    "\"><img src=x onerror=x()> &lt;",
    "[/code][/b][url=x]y[/url][*]",
    "![a](b) **c** _d_ `e` | ~~f~~ $g$ \\",
    "1. www.a.example http://b.example",
    "- # a\n\n    b\r\n---",
    "===",
];

fn chronicle() -> Chronicle {
    let setup = setup("6th", &["master-roster", "engagement"], &NAMES[..2], true);
    played_out(&setup, 3).chronicle(Some(Seat::FIRST))
}

/// The chronicle with `words` in place of all its free text.
fn reworded(chronicle: &Chronicle, words: &str) -> Chronicle {
    fn reword(value: &mut Value, words: &str) {
        const FREE: [&str; 6] = ["name", "title", "text", "label", "reason", "rule"];
        match value {
            Value::Array(values) => values.iter_mut().for_each(|value| reword(value, words)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, value)| match value {
                Value::String(text) if FREE.contains(&key.as_str()) => *text = words.into(),
                _ => reword(value, words),
            }),
            _ => {}
        }
    }
    let mut file = json!(chronicle);
    reword(&mut file, words);
    Chronicle::read(file.to_string().as_bytes()).unwrap()
}

/// The kinds of markup in a report, apart from what maps are drawn with.
fn markup(report: &str, format: ReportFormat) -> std::collections::BTreeSet<String> {
    let tags = |open: char, ends: [char; 2]| {
        report
            .split(open)
            .skip(1)
            .filter_map(|it| Some(it.split(ends).next()?.to_owned()))
            .collect()
    };
    let kind = |event: Event<'_>| match event {
        Event::Start(tag) => format!("{:?}", tag.to_end()),
        other => format!("{:?}", std::mem::discriminant(&other)),
    };
    match format {
        ReportFormat::Html => tags('<', [' ', '>']),
        ReportFormat::BbCode => tags('[', [']', ']']),
        ReportFormat::Markdown => markdown(report).map(kind).collect(),
    }
}

#[test]
fn hostile_words_stay_text_in_each_format() {
    let chronicle = chronicle();
    let tame = reworded(&chronicle, "tame");
    for words in HOSTILE {
        let hostile = reworded(&chronicle, words);
        let shown = words.split_whitespace().collect::<Vec<_>>().join(" ");
        for format in ReportFormat::ALL {
            let (tame, hostile) = (report(&tame, format), report(&hostile, format));
            assert_eq!(markup(&hostile, format), markup(&tame, format), "{words} in {format:?}");
            if format == ReportFormat::BbCode {
                assert_eq!(hostile.matches("[/code]").count(), hostile.matches("[code]").count());
                assert!(!hostile.contains('<'));
            } else {
                assert!(read(&hostile, format).contains(&format!("{shown} against {shown}")));
            }
        }
    }
}

#[test]
fn a_page_runs_nothing_and_fetches_nothing() {
    let page = report(&chronicle(), ReportFormat::Html);
    let page = page.replace("http://www.w3.org/2000/svg", "");
    for banned in ["<script", "src=", "url(", "@import", "://"] {
        assert!(!page.contains(banned), "{banned}");
    }
}

#[test]
fn an_endless_chronicle_makes_a_bounded_report_that_says_so() {
    let mut chronicle = chronicle();
    let mut frame = chronicle.frames.iter().rfind(|frame| frame.map.is_some()).unwrap().clone();
    frame.lines = vec![engine::Line::heading("Again"), engine::Line::new("More. ".repeat(500))];
    chronicle.frames.extend((0..400).map(|n| {
        let mut frame = frame.clone();
        let scene = frame.map.as_mut().unwrap();
        scene.terrain = scene.terrain.iter().cycle().take(200).cloned().collect();
        scene.markers[0].label = n.to_string();
        frame
    }));
    chronicle.players[0].name = "A".repeat(100_000);
    chronicle.awards = chronicle.awards.iter().cycle().take(20_000).cloned().collect();
    for format in ReportFormat::ALL {
        let report = report(&chronicle, format);
        assert!(report.len() < 3_000_000, "{} bytes", report.len());
        assert_eq!(report.matches("than a report can hold").count(), 3);
    }
}

#[test]
fn seats_that_nobody_has_and_lists_that_are_empty_do_no_harm() {
    let mut chronicle = chronicle();
    chronicle.viewer = Some(Seat(200));
    chronicle.players[0].side = Seat(255);
    chronicle.briefing[0].seat = Some(Seat(9));
    chronicle.awards[0].seat = Seat(77);
    chronicle.frames.iter_mut().for_each(|frame| frame.standings.clear());
    for format in ReportFormat::ALL {
        assert!(report(&chronicle, format).contains("Ann against Bo"));
    }
    chronicle.players.clear();
    chronicle.frames.clear();
    for format in ReportFormat::ALL {
        assert!(report(&chronicle, format).contains("Nobody"));
    }
}
