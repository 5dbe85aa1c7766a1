//! Excel and OpenDocument workbooks.

use std::io::{Cursor, Read};

use import::limits;
use proptest::prelude::*;

use crate::common::{cards, fixture, imported, models, rejection, roster, zipped};

/// A workbook with a sheet of these `<row>` elements under each of some names.
fn xlsx(names: &[&str], rows: &str) -> Vec<u8> {
    let sheets: String =
        names.iter().map(|name| format!(r#"<sheet name="{name}" r:id="a"/>"#)).collect();
    let link = |kind, target| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    zipped(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", format!("<workbook><sheets>{sheets}</sheets></workbook>").as_bytes()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml").as_bytes()),
        (
            "xl/worksheets/a.xml",
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes(),
        ),
    ])
}

/// Rows of cells that are given as CSV.
fn rows(csv: &str) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!("<c><v>{text}</v></c>"),
        Err(_) if text.starts_with('#') => format!(r#"<c t="e"><v>{text}</v></c>"#),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    csv.lines()
        .map(|row| format!("<row>{}</row>", row.split(',').map(cell).collect::<String>()))
        .collect()
}

fn ods(rows: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest/>"),
        ("content.xml", format!(r#"<table:table table:name="a">{rows}</table:table>"#).as_bytes()),
    ])
}

/// The fixtures were written by XlsxWriter and odfpy. They have two rows of headings, merged
/// cells, formulas, a sheet of notes and a sheet of Auxiliaries.
#[test]
fn a_workbook_of_either_kind_gives_the_whole_list() {
    for file in ["watch.xlsx", "watch.ods"] {
        let read = import::read(&fixture(file), Some(file)).unwrap();
        let wanted = [
            "Reeve | hq | 125",
            "Wardens | troops | 160",
            "Zoë's Pickets | troops | 37.5",
            "Mules | heavy_support | 90 | aux",
        ];
        assert_eq!(cards(&read.roster), wanted, "{file}");
        let wardens = &read.roster.cards[1].units[0];
        assert_eq!(models(wardens), ["1x Sergeant", "9x Warden"]);
        assert_eq!(wardens.models[0].stats.to_string(), "WS4 BS4 S4 T4 W1 I4 A2 Ld9 Sv3+");
        assert_eq!(
            read.doubts(),
            ["The list was read from the sheet \"Army\". These were left out: Read me."]
        );
        assert_eq!(read.roster.name, "watch");
        assert_eq!(cards(&roster(zipped(&[(file, &fixture(file))]))), wanted);
    }
}

#[test]
fn a_number_is_read_as_a_number_and_a_broken_formula_is_named_with_its_row_and_sheet() {
    let table = "Unit,Slot,Points\nReeve,HQ,30.000000000000004\nRat,Troops,1.125";
    let read = roster(xlsx(&["List"], &rows(table)));
    assert_eq!(cards(&read), ["Reeve | hq | 30", "Rat | troops | 1.13"]);
    let said = rejection(xlsx(&["List", "Copy"], &rows("Unit,Slot,Points\nReeve,HQ,#REF!")));
    assert!(
        said.starts_with("Line 2: Reeve: \"#REF!\"") && said.ends_with("(Sheet \"List\")"),
        "{said}"
    );
}

#[test]
fn a_sheet_with_no_table_is_read_as_a_typed_list() {
    let read = roster(xlsx(&["List"], &rows("HQ\nReeve - 125 pts\nTroops\n10x Wardens,150")));
    assert_eq!(cards(&read), ["Reeve | hq | 125", "Wardens | troops | 150"]);
}

#[test]
fn a_stray_cell_in_the_far_corner_does_no_harm() {
    let stray = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let read = imported(xlsx(&["List"], &(rows("Unit,Slot,Points\nReeve,HQ,125") + stray)));
    assert_eq!(cards(&read.roster), ["Reeve | hq | 125"]);
}

#[test]
fn a_small_file_that_stands_for_a_huge_one_is_refused() {
    let far: String =
        (1..100).map(|row| format!(r#"<row><c r="XFD{row}"><v>1</v></c></row>"#)).collect();
    let names: Vec<_> = (0..=limits::MAX_SHEETS).map(|number| number.to_string()).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let repeated = |rows, columns, text: &str| {
        ods(&format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell
            table:number-columns-repeated="{columns}" office:value-type="string">{text}</table:table-cell>
            </table:table-row>"#
        ))
    };
    let cases = [
        (xlsx(&["List"], &" ".repeat(limits::MAX_UNZIPPED_BYTES)), "16 MB"),
        (xlsx(&["List"], &far), "1000000 cells"),
        (xlsx(&names, &rows("a")), "100 sheets"),
        (xlsx(&["List"], &rows(&"1\n".repeat(limits::MAX_ENTRIES + 1))), "20000 rows"),
        (repeated(6000, 16_000, "a"), "1000000 cells"),
        (repeated(100, 100, r#"<text:s text:c="32000"/>"#), "16 MB"),
        (xlsx(&["List"], ""), "empty"),
    ];
    for (file, limit) in cases {
        assert!(rejection(&file).contains(limit), "{limit}: {}", rejection(&file));
    }
}

proptest! {
    #[test]
    fn a_damaged_workbook_is_read_or_refused(
        file in prop::sample::select(&["watch.xlsx", "watch.ods"]),
        part in any::<prop::sample::Index>(),
        at in any::<prop::sample::Index>(),
        number in "-?[0-9]{0,22}|ZZZZZZZZ[0-9]|1e999|NaN",
    ) {
        let mut zip = zip::ZipArchive::new(Cursor::new(fixture(file))).unwrap();
        let mut parts: Vec<_> = (0..zip.len()).map(|index| {
            let (mut part, mut text) = (zip.by_index(index).unwrap(), String::new());
            part.read_to_string(&mut text).unwrap();
            (part.name().unwrap().into_owned(), text)
        }).collect();
        let mut with_cells: Vec<_> = parts.iter_mut().filter(|it| it.0.contains("sheet2") || it.0 == "content.xml").collect();
        let (_, text) = &mut **part.get_mut(&mut with_cells);
        let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        text.replace_range(*at.get(&digits)..=*at.get(&digits), &number);
        let parts: Vec<_> = parts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
        if let Err(rejected) = import::read(&zipped(&parts), None) {
            prop_assert!(!rejected.problems.is_empty());
        }
    }
}
