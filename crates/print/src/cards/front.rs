//! The front of a card, and the sheet that a long one continues on.

use army::{Card, Detachment, Force, Roster};
use kurbo::Point;

use super::{
    contents::{self, Priority, Section},
    emblem,
    overflow::{self, Split},
    style::{CARD, Caption, border},
};
use crate::{
    Align, Block, Sheet,
    page::{Mark, Pen, double_rule},
    sheet::Theme,
    text::{Face, Fonts, Style},
};

/// How far the text keeps from the card's edges.
const INSET: f64 = 11.0;
const WIDTH: f64 = CARD.width - 2.0 * INSET;
const HEIGHT: f64 = CARD.height - 2.0 * INSET;
/// The sizes of body type, from the most comfortable to the least that is legible in the hand.
const SIZES: [f64; 5] = [8.0, 7.5, 7.0, 6.5, 6.0];
/// The size for a card that continues whatever its size.
const LONG_CARD_SIZE: f64 = 6.5;

const BADGE_RADIUS: f64 = 12.0;
const SMALL_PRINT: Style = Style::new(Face::Italic, 6.0);
/// The top of the line that names the force.
const FOOT: f64 = HEIGHT - 7.5;
/// The room above the foot for saying that the card continues.
const NOTICE_HEIGHT: f64 = 9.0;
/// The spacing of the lines to write on, on a card that has only a name.
const WRITING_PITCH: f64 = 17.0;

pub(super) struct Front {
    pub(super) marks: Vec<Mark>,
    /// What the card had no room for.
    pub(super) continuation: Option<Sheet>,
}

/// Draws a front. It has no number, since that would hint at how many cards there are (MR-11).
pub(super) fn draw(fonts: &Fonts, card: &Card, roster: &Roster) -> Front {
    let force = force(card, roster);
    let Title { mut marks, height: top, whole } = title(fonts, card);
    let room = FOOT - 3.0 - top;
    let (theme, division) = fit(fonts, &contents::sections(card), room, !whole);
    let continues = !whole || division.lost.is_some();

    let mut body = theme.flow(&division.card, WIDTH);
    if body.is_empty() && !continues {
        let lines = (1..=(room / WRITING_PITCH) as u32).map(|n| top + f64::from(n) * WRITING_PITCH);
        marks.extend(lines.map(|y| Mark::rule(y, WIDTH, Pen::FAINT)));
    }
    marks.push(Mark::at((0.0, top + body.gap()), body.take_page(f64::INFINITY)));
    if continues {
        let notice = "► Continues on its sheet. Keep that off the table.";
        let notice = Caption::line(fonts, notice, WIDTH, Style::new(Face::Bold, 6.0));
        marks.push(notice.place((0.0, FOOT - NOTICE_HEIGHT - 1.5), Align::Left));
    }
    marks.extend(foot(fonts, force, &roster.name));

    Front {
        marks: vec![
            Mark::Stroke(border(6.5, 5.0), Pen::solid(0.7)),
            Mark::at((INSET, INSET), marks),
        ],
        continuation: continues.then(|| continuation(card, force, division.sheet)),
    }
}

/// The largest type in which everything fits. Failing that, the largest in which only wording
/// leaves the card, or else the smallest.
fn fit<'a>(
    fonts: &'a Fonts,
    sections: &[Section],
    room: f64,
    must_continue: bool,
) -> (Theme<'a>, Split) {
    let attempt = |size, room| {
        let theme = Theme::card(fonts, size);
        (theme, overflow::divide(sections, theme, WIDTH, room))
    };
    let [.., smallest] = SIZES;
    let shortened = room - NOTICE_HEIGHT;
    let room = if must_continue { shortened } else { room };

    let mut whole = SIZES.into_iter().map(|size| attempt(size, room));
    let smaller = SIZES.into_iter().filter(|size| *size <= LONG_CARD_SIZE);
    let mut partial = smaller.map(|size| attempt(size, shortened));
    (whole.find(|(_, division)| division.lost.is_none()))
        .or_else(|| partial.find(|(_, division)| division.lost == Some(Priority::Wording)))
        .unwrap_or_else(|| attempt(smallest, shortened))
}

/// The band across the top: emblem, name, category and cost.
struct Title {
    marks: Vec<Mark>,
    height: f64,
    /// Whether the name and category are there in full.
    whole: bool,
}

fn title(fonts: &Fonts, card: &Card) -> Title {
    let cost = card.points.map_or("?".into(), |points| points.to_string());
    let cost = Caption::line(fonts, cost, WIDTH, Style::new(Face::Display, 13.0));
    let unit = Caption::line(fonts, "PTS", WIDTH, Style::label(5.5));

    let left = 2.0 * BADGE_RADIUS + 6.0;
    let width = WIDTH - left - cost.size().width.max(unit.size().width) - 5.0;
    let styles = [(12.0, 1), (10.5, 2), (9.0, 3), (7.5, 4)]
        .map(|(size, lines)| (Style::new(Face::Display, size), lines));
    let name = Caption::fit(fonts, &(&card.name).into(), width, &styles);
    let slot = slot(card).to_uppercase().into();
    let slot = Caption::fit(fonts, &slot, width, &[(Style::label(6.0), 2)]);

    let whole = name.whole && slot.whole;
    let (name_height, text_height) = (name.size().height, name.size().height + slot.size().height);
    let height = text_height.max(2.0 * BADGE_RADIUS) + 2.0;
    let (middle, top) = (height / 2.0, (height - text_height) / 2.0);

    let badge = emblem::badge(&card.category, Point::new(BADGE_RADIUS + 0.5, middle), BADGE_RADIUS);
    let lettering = [
        name.place((left, top), Align::Left),
        slot.place((left, top + name_height), Align::Left),
        cost.place((0.0, middle - 12.0), Align::Right),
        unit.place((0.0, middle + 3.5), Align::Right),
    ];
    let marks = badge.into_iter().chain(lettering).chain(double_rule(height + 3.0, WIDTH));
    Title { marks: marks.collect(), height: height + 4.0, whole }
}

/// The force, and as much of the roster's name as fits, so that a lost card can be returned.
fn foot(fonts: &Fonts, force: &str, roster_name: &str) -> [Mark; 3] {
    let force = Caption::line(fonts, force.to_uppercase(), WIDTH, Style::label(6.0));
    let left = force.size().width + 8.0;
    let owner = Caption::line(fonts, roster_name, WIDTH - left, SMALL_PRINT);
    [
        Mark::rule(FOOT - 1.5, WIDTH, Pen::THIN),
        force.place((0.0, FOOT), Align::Left),
        owner.place((left, FOOT), Align::Right),
    ]
}

fn continuation(card: &Card, force: &str, blocks: Vec<Block>) -> Sheet {
    let cost = card.points.map(|points| format!(" · {points} pts")).unwrap_or_default();
    Sheet {
        title: card.name.clone(),
        subtitle: format!("Continued from its card · {}{cost} · {force}", slot(card)),
        blocks,
        footer: "Keep this sheet off the table until its card is face up.".into(),
    }
}

fn slot(card: &Card) -> String {
    format!("{}{}", card.category, if card.scouts { " · Scouts" } else { "" })
}

fn force(card: &Card, roster: &Roster) -> &'static str {
    match (card.force, card.detachment) {
        _ if !roster.has_two_forces() => "2nd edition",
        (Force::Main, Detachment::Primary) => "Main Force",
        (Force::Main, Detachment::Allied) => "Main Force · Allied",
        (Force::Auxiliary, Detachment::Primary) => "Auxiliary",
        (Force::Auxiliary, Detachment::Allied) => "Auxiliary · Allied",
    }
}
