use draw::{Anchor, Fill, Ink, Segment, Xy};
use kurbo::Rect;
use proptest::{collection::vec, prelude::*};

use super::*;
use crate::{
    page::{Layout, Page},
    testing::{assert_nothing_dropped, assert_tidy, awkward, line, lines, shapes, text},
};

/// Lays blocks out, checking that every page is tidy and keeps half an inch of margin.
fn laid_out(blocks: Vec<Block>, fit: Fit) -> Layout {
    checked(
        &Sheet { title: "Orders".into(), blocks, footer: "Unofficial".into(), ..Sheet::default() },
        fit,
    )
}

fn checked(sheet: &Sheet, fit: Fit) -> Layout {
    let layout = lay_out(&Fonts::load().unwrap(), sheet, Paper::Letter, fit);
    for page in &layout.pages {
        assert_tidy(page, Rect::new(36.0, 36.0, 576.0, 756.0));
    }
    layout
}

fn pages(blocks: Vec<Block>) -> Vec<Page> {
    laid_out(blocks, Fit::Flow).pages
}

fn numbered(word: &str, count: usize) -> Vec<Block> {
    (0..count).map(|n| Block::paragraph(format!("{word}{n}"))).collect()
}

fn long_table(rows: usize) -> Block {
    let columns = [Column::left("Rule"), Column::right("Value")];
    Block::table(columns, (0..rows).map(|n| [format!("Row{n}"), n.to_string()]))
}

/// A triangle that fills a drawing, with a label in the middle.
fn figure(width: f32, height: f32) -> Block {
    let at = |x, y| Xy { x, y };
    let segments = vec![
        Segment::Move(at(0.0, 0.0)),
        Segment::Line(at(width, 0.0)),
        Segment::Line(at(0.0, height)),
        Segment::Close,
    ];
    let fill = Some(Fill { ink: Ink::Stone, opacity: 0.5 });
    let label = draw::Text {
        content: "Ford".into(),
        at: at(width / 2.0, height / 2.0),
        anchor: Anchor::Middle,
        size: 12.0,
        bold: true,
        ink: Ink::Line,
    };
    let path = draw::Path { segments, fill, stroke: None };
    let marks = vec![draw::Mark::Path(path), draw::Mark::Text(label)];
    Block::Figure(Drawing { width, height, marks, table_space: None, pieces: Vec::new() })
}

fn triangle(page: &Page) -> Rect {
    shapes(page).into_iter().find(|shape| shape.height() > 50.0).unwrap()
}

#[test]
fn a_sheet_reads_from_title_to_footer() {
    let blocks = vec![
        Block::heading("Terms"),
        Block::paragraph(Prose::default().bold("Un").plain("broken ").italic("words.")),
        Block::pairs([("Points", "1500")]),
        Block::checklist(["Roll off"]),
    ];
    assert_eq!(
        text(&pages(blocks)[0]),
        "Orders Terms Unbroken words. Points 1500 Roll off Unofficial"
    );
}

#[test]
fn an_empty_sheet_is_one_page() {
    assert_eq!(checked(&Sheet::default(), Fit::OnePage).pages.len(), 1);
}

#[test]
fn lines_break_between_words_and_at_newlines() {
    let page = &pages(vec![Block::paragraph("wading ".repeat(40) + "\r\n\r\nashore")])[0];
    assert_eq!(text(page), format!("Orders {}ashore Unofficial", "wading ".repeat(40)));
    assert_eq!(line(page, "ashore").text, "ashore");
}

#[test]
fn a_save_is_never_split_over_two_lines() {
    let ragged = (0..40).map(|n| Block::paragraph("i".repeat(170 + n) + " 3+/4++")).collect();
    assert_eq!(text(&pages(ragged).concat()).matches("3+/4++").count(), 40);
}

#[test]
fn a_word_longer_than_a_line_is_broken_and_keeps_its_accents() {
    let page = &pages(vec![Block::paragraph("e\u{301}".repeat(400))])[0];
    assert_eq!(text(page).matches("e\u{301}").count(), 400);
}

#[test]
fn each_checklist_item_has_a_square_box_before_it() {
    let page = &pages(vec![Block::checklist(["Terrain", "Cards"])])[0];
    let mut boxes = shapes(page);
    boxes.retain(|shape| (shape.aspect_ratio_width() - 1.0).abs() < 1e-6);
    assert_eq!(boxes.len(), 2);
    assert!(boxes[1].x1 < line(page, "Cards").bounds.x0);
}

#[test]
fn a_table_repeats_its_headings_on_each_numbered_page() {
    let pages = pages(vec![long_table(100)]);
    assert!(pages.len() > 1);
    for (number, page) in (1..).zip(&pages) {
        assert_eq!(text(page).matches("Rule Value Row").count(), 1);
        assert!(text(page).ends_with(&format!("Unofficial Page {number} of {}", pages.len())));
    }
    assert_eq!(text(&pages.concat()).matches("Row").count(), 100);
}

#[test]
fn a_cell_taller_than_a_page_runs_on() {
    let table = Block::table([Column::left("Log")], [["entry\n".repeat(150)]]);
    assert_eq!(text(&pages(vec![table]).concat()).matches("entry").count(), 150);
}

#[test]
fn a_table_too_wide_for_the_page_is_set_in_parts() {
    let table = Block::table([], [["Щ"; 200]]);
    assert_eq!(text(&pages(vec![table]).concat()).matches('Щ').count(), 200);
}

#[test]
fn a_heading_never_ends_a_page() {
    for lead in 30..40 {
        let blocks =
            [numbered("Line", lead), vec![Block::heading("Scoring"), long_table(3)]].concat();
        let page = pages(blocks).into_iter().find(|page| text(page).contains("Scoring")).unwrap();
        assert!(text(&page).contains("Row0"));
    }
}

#[test]
fn columns_sit_side_by_side_and_what_follows_goes_below_the_longest() {
    let columns = Block::Columns(vec![numbered("Red", 60), numbered("Blue", 3)]);
    let pages = pages(vec![columns, Block::paragraph("After")]);
    let (red, blue) = (line(&pages[0], "Red0").bounds, line(&pages[0], "Blue0").bounds);
    assert!(red.y0 == blue.y0 && blue.x0 > 306.0);
    assert!(line(&pages[1], "After").bounds.y0 > line(&pages[1], "Red59").bounds.y1);
}

#[test]
fn a_figure_is_centred_and_keeps_its_proportions() {
    let page = &pages(vec![figure(600.0, 400.0)])[0];
    assert!((triangle(page).aspect_ratio_width() - 1.5).abs() < 1e-6);
    assert!((triangle(page).center().x - 306.0).abs() < 1e-6);
    assert!((line(page, "Ford").bounds.center().x - 306.0).abs() < 1e-6);
}

#[test]
fn a_figure_with_no_area_takes_no_room() {
    assert_eq!(pages(vec![figure(0.0, 10.0), figure(10.0, f32::NAN)]), pages(vec![]));
}

#[test]
fn one_page_shrinks_type_and_figures_only_when_it_must() {
    let blocks = |count| [vec![figure(600.0, 400.0)], numbered("Line", count)].concat();
    assert_eq!(laid_out(blocks(5), Fit::OnePage).pages, pages(blocks(5)));

    let (flowed, fitted) = (pages(blocks(30)), laid_out(blocks(30), Fit::OnePage));
    assert_eq!((flowed.len(), fitted.pages.len(), fitted.warnings.len()), (2, 1, 0));
    assert!(line(&fitted.pages[0], "Line0").size < line(&flowed[0], "Line0").size);
    assert!(triangle(&fitted.pages[0]).height() < triangle(&flowed[0]).height());
}

#[test]
fn what_cannot_fit_one_page_legibly_runs_on_with_a_warning() {
    let Layout { pages, warnings } = laid_out(numbered("Line", 100), Fit::OnePage);
    assert_eq!(warnings, ["This is too long for one page in legible type, so it takes 2."]);
    assert_eq!(text(&pages.concat()).matches("Line").count(), 100);
    assert!(lines(&pages.concat()).iter().all(|line| line.size >= 6.5));
}

/// A block of any kind, and all the text in it.
fn awkward_block() -> impl Strategy<Value = (Block, String)> {
    let leaf = (0..6, vec(awkward(), 1..7)).prop_map(|(kind, words)| {
        let all = words.concat();
        let block = match kind {
            0 => Block::heading(&all),
            1 => Block::Paragraph(words.iter().fold(Prose::default(), Prose::bold)),
            2 => Block::pairs(words.iter().zip(words.iter().rev())),
            3 => Block::checklist(&words),
            4 => Block::table(words.iter().map(Column::centre), [&words]),
            _ => Block::table([], words.chunks(4)),
        };
        (block, all)
    });
    leaf.prop_recursive(3, 10, 4, |block| {
        vec(vec(block, 0..3), 0..4).prop_map(|columns| {
            let (columns, words): (_, Vec<String>) =
                columns.into_iter().map(|column| column.into_iter().unzip()).unzip();
            (Block::Columns(columns), words.concat())
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn awkward_text_is_all_placed_inside_the_margins(
        [title, subtitle, footer] in [awkward(), awkward(), awkward()],
        blocks in vec(awkward_block(), 0..4),
        fit in prop_oneof![Just(Fit::Flow), Just(Fit::OnePage)],
    ) {
        let (blocks, words): (_, String) = blocks.into_iter().unzip();
        let given = format!("{title}{subtitle}{footer}{words}");
        let document = Sheet { title, subtitle, blocks, footer };
        assert_nothing_dropped(&given, &text(&checked(&document, fit).pages.concat()));
        prop_assert!(sheet(&document, Paper::A4, fit).is_ok());
    }
}
