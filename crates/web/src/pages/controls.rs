//! Form controls that show what was last typed in them.

use maud::{Markup, html};
use print::{CardLayout, Paper};

use super::layout::notices;
use crate::{Address, guard::Posted};

/// The controls of a form, filled in from what was posted.
#[derive(Clone, Copy)]
pub(super) struct Controls<'a>(pub(super) &'a Posted);

impl Controls<'_> {
    pub(super) fn text(self, name: &str, label: &str) -> Markup {
        html! { label.field { span { (label) } input type="text" name=(name) value=(self.0.text(name)) autocomplete="off"; } }
    }

    /// It takes any text, so that the server can say what is wrong with it.
    pub(super) fn number(self, name: &str, label: &str) -> Markup {
        html! {
            label.field.short { span { (label) } input type="text" inputmode="decimal" name=(name) value=(self.0.text(name)) autocomplete="off"; }
        }
    }

    pub(super) fn lines(self, name: &str, label: &str, rows: u8) -> Markup {
        html! {
            label.field { span { (label) } textarea name=(name) rows=(rows) spellcheck="false" { "\n" (self.0.get(name).unwrap_or_default()) } }
        }
    }

    pub(super) fn file(self, name: &str, label: &str) -> Markup {
        html! { label.field { span { (label) } input type="file" name=(name); } }
    }

    pub(super) fn tick(self, name: &str, value: &str, label: &str) -> Markup {
        self.tick_to_show(name, value, label, None)
    }

    /// A tick box that the stylesheet shows more of the form for. `shows` has a word for each part.
    pub(super) fn tick_to_show(
        self,
        name: &str,
        value: &str,
        label: &str,
        shows: Option<&str>,
    ) -> Markup {
        let ticked = self.0.all(name).any(|posted| posted == value);
        html! { label.pick { input type="checkbox" name=(name) value=(value) checked[ticked] data-shows=[shows]; span { (label) } } }
    }

    /// Radio buttons, from values and their labels. The first is picked unless another was posted.
    pub(super) fn one_of(self, name: &str, legend: &str, options: &[(&str, &str)]) -> Markup {
        let picked = options.iter().position(|(value, _)| *value == self.0.text(name)).unwrap_or(0);
        html! {
            fieldset.segments {
                legend { (legend) }
                @for (position, (value, label)) in options.iter().enumerate() {
                    label.pick { input type="radio" name=(name) value=(value) checked[position == picked]; span { (label) } }
                }
            }
        }
    }

    pub(super) fn select(
        self,
        name: &str,
        label: &str,
        options: impl IntoIterator<Item = (String, String)>,
    ) -> Markup {
        html! {
            label.field {
                span { (label) }
                select name=(name) {
                    @for (value, label) in options {
                        option value=(value) selected[value == self.0.text(name)] { (label) }
                    }
                }
            }
        }
    }
}

/// Links to one PDF on each size of paper.
pub(super) fn pdf_links(label: &str, pdf: &Address) -> Markup {
    html! {
        li { span { (label) } @for paper in Paper::ALL { a href=(pdf.with("paper", paper.key())) { (paper.name()) } } }
    }
}

/// Links to a PDF of cards, in each layout and on each size of paper.
pub(super) fn card_links(label: &str, pdf: &Address) -> Markup {
    html! {
        @for layout in CardLayout::ALL {
            (pdf_links(&format!("{label}, {}", layout.name()), &pdf.with("layout", layout.key())))
        }
    }
}

/// A warning of any characters in something that its PDFs can't show.
pub(super) fn unprintable(printed: impl serde::Serialize) -> Markup {
    notices(&print::unprintable(&serde_json::json!(printed).to_string()))
}
