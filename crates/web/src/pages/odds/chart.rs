//! Charts, as tables whose cells hold bars.

use maud::{Markup, html};
use rules::odds::{Counts, percent};

/// A bar that fills this share of its cell.
fn bar(share: f64) -> Markup {
    html! { svg.bar aria-hidden="true" { rect width=(format!("{:.1}%", share * 100.0)) height="100%" {} } }
}

/// Some chances, each with its label.
pub(in crate::pages) fn chances<'a>(rows: impl IntoIterator<Item = (&'a str, f64)>) -> Markup {
    compared(&[], rows.into_iter().map(|(label, chance)| (label, [chance])))
}

/// As [`chances`], in columns.
pub(super) fn compared<'a, const N: usize>(
    headings: &[&str],
    rows: impl IntoIterator<Item = (&'a str, [f64; N])>,
) -> Markup {
    html! {
        table.chart.labelled {
            @if !headings.is_empty() { thead { tr { td {} @for heading in headings { th scope="col" { (heading) } } } } }
            tbody {
                @for (label, chances) in rows {
                    tr { th scope="row" { (label) } @for chance in chances { td { (bar(chance)) b { (percent(chance)) } } } }
                }
            }
        }
    }
}

/// Distributions side by side. A bar is the chance of exactly that number.
pub(super) fn distributions(counted: &str, columns: &[(&str, &Counts)]) -> Markup {
    let rows = Counts::chart(&columns.iter().map(|(_, counts)| *counts).collect::<Vec<_>>());
    let longest = rows
        .iter()
        .flat_map(|row| &row.cells)
        .map(|(chance, _)| *chance)
        .fold(f64::MIN_POSITIVE, f64::max);
    let roomy = columns.len() < 3;
    html! {
        table.chart.counts-chart {
            caption { b { (counted) } ". Bars are the chance of exactly that many, and bold figures of at least that many." }
            thead { tr { td {} @for (name, _) in columns { th scope="col" { (name) } } } }
            tbody {
                @for row in &rows {
                    tr {
                        th scope="row" { (row.label) }
                        @for &(chance, at_least) in &row.cells {
                            td {
                                (bar(chance / longest))
                                small.hidden[!roomy] { (percent(chance)) span.hidden { " exactly, and at least" } }
                                b { (percent(at_least)) }
                            }
                        }
                    }
                }
            }
            tfoot { tr { th scope="row" { "Mean" } @for (_, counts) in columns { td { b { (format!("{:.2}", counts.mean())) } } } } }
        }
    }
}
