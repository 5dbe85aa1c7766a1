//! Invented rosters, and finding their cards on the page as a pair of scissors would.

mod backs;
mod fronts;
mod pages;

use army::{Card, Category, Model, Points, Roster, SpecialRule, Stat, Unit, Weapon};
use kurbo::Rect;

use super::{CardLayout, CardOptions, lay_out};
use crate::{
    Paper,
    page::{Mark, Page},
    testing::{self, text},
    text::Fonts,
};

/// A card's face, at the origin.
const FACE: Rect = Rect::new(0.0, 0.0, 3.0 * 72.0, 5.0 * 72.0);
const DUPLEX: CardOptions = CardOptions { paper: Paper::A4, layout: CardLayout::Duplex };

fn every_option() -> impl Iterator<Item = CardOptions> {
    Paper::ALL
        .into_iter()
        .flat_map(|paper| CardLayout::ALL.map(|layout| CardOptions { paper, layout }))
}

fn pages(rosters: &[&Roster], options: CardOptions) -> Vec<Page> {
    lay_out(&Fonts::load().unwrap(), rosters, options).pages
}

/// One side of a card, and where on its page it is.
struct Side {
    place: Rect,
    marks: Vec<Mark>,
}

/// The sides on a page: the upright groups that have a border the shape of a card.
fn sides(page: &Page) -> Vec<Side> {
    let side = |mark: &Mark| {
        let Mark::Group(place, marks) = mark else { return None };
        let is_border = |shape: &Rect| shape.center() == FACE.center() && shape.height() > 300.0;
        let bordered = testing::shapes(marks).iter().any(is_border);
        bordered.then(|| Side { place: place.transform_rect_bbox(FACE), marks: marks.clone() })
    };
    page.iter().filter_map(side).collect()
}

/// One card printed alone.
struct Printed {
    front: Vec<Mark>,
    back: Vec<Mark>,
    /// The pages that it continues on.
    sheets: Vec<Page>,
}

fn print(card: Card) -> Printed {
    let mut pages = pages(&[&roster([card])], DUPLEX);
    let sheets = pages.split_off(2);
    let [front, back] = [0, 1].map(|page| sides(&pages[page]).remove(0).marks);
    Printed { front, back, sheets }
}

fn roster(cards: impl IntoIterator<Item = Card>) -> Roster {
    Roster { name: "Marsh Levy".into(), cards: cards.into_iter().collect(), ..Roster::default() }
}

fn bare(name: &str, category: Category) -> Card {
    Card { name: name.into(), category, points: Some(Points::whole(135)), ..Card::default() }
}

fn weapon(name: &str) -> Weapon {
    Weapon {
        name: name.into(),
        count: 7,
        range: "18\"".into(),
        strength: "x2".into(),
        ap: "6".into(),
        kind: "Assault 2".into(),
        ..Weapon::default()
    }
}

fn rule(name: &str, text: &str) -> SpecialRule {
    SpecialRule { name: name.into(), text: text.into() }
}

fn squad() -> Card {
    let stats = [(Stat::WS, "3"), (Stat::Ld, "8"), (Stat::Sv, "5+")].into_iter().collect();
    let unit = Unit {
        name: "Reed Cutters".into(),
        models: vec![Model {
            name: "Cutter".into(),
            count: 9,
            kind: "Infantry".into(),
            stats,
            ..Model::default()
        }],
        weapons: vec![weapon("Eel gun")],
        gear: vec!["Stilts".into(), "Lantern".into()],
        rules: vec![rule("Waders", "Water never slows them.")],
        ..Unit::default()
    };
    Card { units: vec![unit], ..bare("Fen Patrol", Category::Troops) }
}

/// A squad with far more rule wording than a card holds.
fn wordy_squad() -> Card {
    let mut card = squad();
    let wording = |n| format!("{} End{n}.", "The tide turns and the mist comes down. ".repeat(8));
    card.units[0].rules = (0..12).map(|n| rule(&format!("Custom{n}"), &wording(n))).collect();
    card
}

fn assert_says(marks: &[Mark], phrases: &[&str]) {
    let text = text(marks);
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in {text:?}");
    }
}
