//! A playtest's answers to its further questions, and its map.

use lab::playtest::{Estimate, Figures, Ground, Price, Report};
use maud::{Markup, html};

use super::{intervals, shares, titled};

/// The sweep, the price, the checks and the warnings, of those that it has.
pub(super) fn answers(report: &Report) -> Markup {
    html! {
        @if let Some(swept) = &report.swept {
            p.verdict { (swept.sentence()) }
            (titled(&swept.sheet(), |_, _| None))
            (shares(swept.sweep.iter().map(|it| (it.value.as_str(), it.share))))
        }
        @if let Some(price) = &report.price { p.verdict { (price.sentence()) } (price_chart(price)) }
        @if !report.checks.is_empty() {
            ul.findings { @for check in &report.checks { li { (check.sentence()) } } }
        }
        @for warning in &report.warnings { p.caveat { (warning) } }
    }
}

/// The cost is in the middle.
fn price_chart(price: &Price) -> Markup {
    let scaled = |points: f64| (points / price.cost / 2.0).min(1.0);
    let worth = Estimate { rate: scaled(price.worth), interval: price.interval.map(scaled) };
    let caption = "Its worth, from nothing to twice its cost. The line is at its cost, and the bar is a 95% interval.";
    intervals(
        caption,
        [(price.card.as_str(), worth, format!("{} points", price.worth))].into_iter(),
    )
}

pub(super) fn maps(title: &str, figures: &Figures) -> Markup {
    let (ground, [first, second]) = (&figures.ground, &figures.armies);
    html! {
        @if ground.died.iter().flatten().any(|it| *it > 0) {
            h2 { (title) }
            p.setting {
                "A larger circle is more models. " b.first { "●" } " is " (first.name) ", which starts in the lower or left half, and "
                b.second { "○" } " is " (second.name) "."
            }
            div.grounds { (map("Where they fought from", &ground.fought)) (map("Where they died", &ground.died)) }
        }
    }
}

fn map(title: &str, armies: &[Vec<u64>; 2]) -> Markup {
    let most = armies.iter().flatten().copied().max().unwrap_or(0).max(1) as f64;
    html! {
        figure {
            svg viewBox={ "0 0 " (Ground::COLUMNS * 10) " " (Ground::ROWS * 10) } role="img" aria-label=(title) {
                rect width="100%" height="100%" {}
                @for (class, squares) in ["first", "second"].into_iter().zip(armies) {
                    @for (square, count) in squares.iter().enumerate().filter(|it| *it.1 > 0) {
                        circle.(class) cx=(square % Ground::COLUMNS * 10 + 5) cy=(square / Ground::COLUMNS * 10 + 5)
                            r=(format!("{:.1}", 4.8 * (*count as f64 / most).sqrt())) {}
                    }
                }
            }
            figcaption { (title) }
        }
    }
}
