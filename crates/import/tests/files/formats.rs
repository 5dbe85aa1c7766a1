//! One small army in every layout and container, and the files that hold no army.

use crate::common::{fixture, imported, rejection, roster, zipped};
use import::limits;

#[test]
fn every_layout_of_one_list_gives_the_same_roster() {
    let expected = roster(fixture("wardens.toml"));
    for layout in
        ["-1.14b.ros", "-1.15.ros", "-2.00.ros", "-2.01.ros", "-2.03.ros", ".json", ".html"]
    {
        assert_eq!(roster(fixture(&format!("wardens{layout}"))), expected, "{layout}");
    }
}

#[test]
fn a_list_zipped_once_or_twice_reads_the_same() {
    let list = fixture("wardens-2.03.ros");
    let once = zipped(&[("anything.ros", &list)]);
    let twice = zipped(&[("a.rosz", &once), ("__MACOSX/._a.rosz", b"x"), ("notes.txt", b"x")]);
    assert_eq!(roster(&once), roster(&list));
    assert_eq!(roster(&twice), roster(&list));
}

#[test]
fn the_bytes_decide_the_format_and_the_file_name_only_names_a_nameless_list() {
    let list = String::from_utf8(fixture("wardens-2.03.ros")).unwrap();
    let name = |list: &str| {
        import::read(list.as_bytes(), Some(r"C:\lists\Raid v1.2.rosz.csv")).unwrap().roster.name
    };
    assert_eq!(name(&list), "Night Watch");
    assert_eq!(name(&list.replace("Night Watch", "New Roster")), "Raid v1.2");
}

#[test]
fn a_byte_order_mark_blank_lines_and_windows_line_ends_do_no_harm() {
    for name in ["wardens-2.03.ros", "wardens.json", "wardens.toml", "wardens.html"] {
        let text = String::from_utf8(fixture(name)).unwrap();
        assert_eq!(roster(format!("\u{feff}\n\n{text}").replace('\n', "\r\n")), roster(&text));
    }
}

#[test]
fn a_list_pasted_with_a_code_fence_or_colour_codes_reads_the_same() {
    for name in ["wardens.json", "wardens.toml"] {
        let text = String::from_utf8(fixture(name)).unwrap();
        let coloured = text.replace("Marshal", "\u{1b}[1;32mMarshal\u{1b}[0m");
        assert_eq!(roster(format!("```text\n{coloured}```\n")), roster(&text));
    }
}

#[test]
fn a_short_list_with_colour_codes_is_still_text() {
    assert_eq!(roster("\u{1b}[1mHQ\u{1b}[0m\nOrlo - 135 pts"), roster("HQ\nOrlo - 135 pts"));
}

#[test]
fn a_file_that_is_no_list_is_told_what_it_is() {
    let list = fixture("wardens-2.03.ros");
    let zip = zipped(&[("a.ros", &list)]);
    let cases: [(&[u8], &str); 16] = [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"\x01\x00\x00\x02\x07\x00\x00\x09", "no readable text"),
        (&zipped(&[("xl/workbook.xml", b"<workbook/>")]), "workbook is damaged"),
        (&zipped(&[("a.ros", &list), ("b.ros", &list)]), "2 files"),
        (&zipped(&[("a.cat", b"<catalogue/>")]), "catalogue"),
        (b"<gameSystem/>", "catalogue"),
        (&zip[..zip.len() / 2], "damaged"),
        (&list[..list.len() / 2], "damaged"),
        (&fixture("wardens.json")[..200], "cut short"),
        (&fixture("wardens.html")[..900], "cut short"),
        (b"<html><body>Not found</body></html>", "web page"),
        (br#"{"players": []}"#, "not an army list"),
        (b"Dear Ann,\nsee you on Friday at the club.\n", "not look like an army list"),
    ];
    for (file, cause) in cases {
        assert!(rejection(file).contains(cause), "{cause}: {}", rejection(file));
    }
}

#[test]
fn broken_xml_is_reported_with_its_line() {
    assert!(rejection("\n<roster>\n<forces>\n</force>\n</roster>").starts_with("Line 4: "));
}

#[test]
fn stat_lines_with_a_movement_value_are_another_game_whatever_its_id_says() {
    let list = String::from_utf8(fixture("wardens-2.03.ros")).unwrap().replace("Unit Type", "Move");
    let named = |game: &str| imported(list.replace("<roster ", &format!("<roster {game} ")));

    let other = named(
        r#"gameSystemId="e1ebd931-a209-3ce4-87b4-d9918d25530b" gameSystemName="Pike and Laser""#,
    );
    assert!(other.warnings[0].message.contains("another game: Pike and Laser"));
    assert!(other.roster.cards.iter().all(|card| card.units.is_empty()));
    assert_eq!(
        crate::common::cards(&other.roster),
        ["Marshal | hq | 105", "Warden Squad | troops | 120 | scouts"]
    );

    let second = named(r#"gameSystemId="9ea8-c89d-9104-ed03""#);
    assert!(second.warnings[0].message.contains("2nd edition"));
}

#[test]
fn each_limit_is_enforced_and_named() {
    let list = fixture("wardens-2.03.ros");
    let rezipped = (0..=limits::MAX_ZIP_DEPTH).fold(list, |file, _| zipped(&[("a.zip", &file)]));
    let swollen = zipped(&[("a.ros", &vec![b' '; limits::MAX_UNZIPPED_BYTES + 1])]);
    let cards = "Wardens,Troops,50\n".repeat(limits::MAX_CARDS + 1);
    let cases: [(&[u8], &str); 6] = [
        (&vec![b'a'; limits::MAX_FILE_BYTES + 1], "8 MB"),
        (&swollen, "16 MB"),
        (&rezipped, "zipped more than 3 times"),
        (cards.as_bytes(), "the limit is 500"),
        (b"Troops\n60000x Warden, 50 pts", "the limit is 10000"),
        (&b"5x Warden\n".repeat(limits::MAX_ENTRIES + 1), "more than 20000 entries"),
    ];
    for (file, limit) in cases {
        assert!(rejection(file).contains(limit), "{limit}: {}", rejection(file));
    }
}

#[test]
fn endless_nesting_is_refused_in_every_format() {
    let nest = |before: &str, open: &str, close: &str, after: &str| {
        [before, &open.repeat(10_000), &close.repeat(10_000), after].concat()
    };
    let too_deep = [
        nest(
            "<roster><forces><force>",
            "<selections><selection>",
            "</selection></selections>",
            "</force></forces></roster>",
        ),
        nest("<roster>", "<forces><force>", "</force></forces>", "</roster>"),
        nest(r#"{"roster":"#, "[", "]", "}"),
        nest(r#"<html><li class="force">"#, "<li>", "</li>", ""),
        (0..100).map(|depth| format!("{}5x Warden\n", ". ".repeat(depth))).collect(),
    ];
    for file in too_deep {
        assert!(rejection(&file).contains("deep"), "{}", rejection(&file));
    }
    for toml in [
        nest("cards = ", "[", "]", ""),
        nest("name = 1\n", "a.", "", "a = 1"),
        nest("name = 1\n[", "a.", "", "a]"),
    ] {
        assert!(rejection(toml).contains("TOML"));
    }
}
