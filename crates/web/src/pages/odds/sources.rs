//! The lists that a question can be filled in from. A link holds stat lines, and never a list's id.

use army::{Card, Roster, Unit};
use import::Sample;
use maud::{Markup, html};
use rules::{attack::Charts, combat::StatLines};

use crate::{
    Fault,
    guard::{Device, Posted},
    pages::lists::title,
};

/// How many of a device's lists are offered, from the latest.
const MOST_LISTS: usize = 12;

/// A device's own lists, and then the samples, for 41kR or else for the later editions.
pub(super) struct Sources {
    saved: Vec<(String, Roster)>,
    samples: &'static [Sample],
}

/// The name of the menu that fills a field in.
fn menu(field: &str) -> String {
    format!("{field}-from")
}

/// What parts a unit's name from that of the model on its first line.
pub(super) const AFTER_UNIT: &str = " · ";

/// A target's lines, with its unit's name on the first, for a heading.
pub(super) fn under_name(unit: &Unit, lines: &str) -> String {
    let name = unit.name.replace([';', '\n'], " ");
    match lines.strip_prefix(&name).is_some_and(|rest| rest.starts_with(':')) {
        true => lines.to_owned(),
        false => format!("{name}{AFTER_UNIT}{lines}"),
    }
}

fn units(roster: &Roster) -> impl Iterator<Item = &Unit> {
    roster.cards.iter().flat_map(Card::all_units).filter(|unit| unit.model_count() > 0)
}

impl Sources {
    pub(super) fn of(device: &Device, is_kr: bool) -> Result<Self, Fault> {
        let saved = device.host.latest_lists(&device.secret, is_kr, MOST_LISTS)?;
        let saved = saved.iter().map(|list| (list.id.clone(), list.roster().clone())).collect();
        Ok(Self { saved, samples: if is_kr { import::samples_41kr() } else { import::samples() } })
    }

    fn rosters(&self) -> impl Iterator<Item = (&str, &Roster)> {
        let samples = self.samples.iter().map(|sample| (sample.key, &sample.roster));
        self.saved.iter().map(|(id, roster)| (id.as_str(), roster)).chain(samples)
    }

    fn find(&self, id: &str) -> Option<&Roster> {
        self.rosters().find(|(key, _)| *key == id).map(|(_, roster)| roster)
    }

    pub(super) fn picked_list(&self, asked: &Posted, field: &str) -> Option<&Roster> {
        self.find(asked.text(&menu(field)))
    }

    pub(super) fn picked(&self, asked: &Posted, field: &str) -> Option<&Unit> {
        let (list, position) = asked.text(&menu(field)).split_once('.')?;
        units(self.find(list)?).nth(position.parse().ok()?)
    }

    pub(super) fn picked_unit(
        &self,
        asked: &Posted,
        field: &str,
        charts: Charts<'_>,
    ) -> Option<StatLines> {
        let unit = self.picked(asked, field)?;
        let lines = StatLines::of(charts, unit);
        Some(StatLines { target: under_name(unit, &lines.target), ..lines })
    }

    /// A heading for a field, beside a menu of lists.
    pub(super) fn list_menu(&self, field: &str, heading: &str) -> Markup {
        let options = html! { @for (id, roster) in self.rosters() { option value=(id) { (title(&roster.name)) } } };
        beside(field, heading, options)
    }

    /// A heading for a field, beside a menu of those units that `fit`.
    pub(super) fn unit_menu(
        &self,
        field: &str,
        heading: &str,
        fit: impl Fn(&Unit) -> bool,
    ) -> Markup {
        let options = html! {
            @for (id, roster) in self.rosters() {
                @let fitting: Vec<_> = units(roster).enumerate().filter(|(_, unit)| fit(unit)).collect();
                @if !fitting.is_empty() {
                    optgroup label=(title(&roster.name)) {
                        @for (position, unit) in fitting { option value={ (id) "." (position) } { (unit.name) } }
                    }
                }
            }
        };
        beside(field, heading, options)
    }
}

fn beside(field: &str, heading: &str, options: Markup) -> Markup {
    html! {
        div.source {
            h2 { (heading) }
            select name=(menu(field)) aria-label={ (heading) ", from a list" } data-fills { option value="" { "From a list…" } (options) }
        }
    }
}

/// A field for stat lines, which is as tall as they are.
pub(super) fn lines(asked: &Posted, name: &str, label: &str) -> Markup {
    let text = asked.text(name);
    let rows: usize = text.lines().map(|line| line.len().div_ceil(38)).sum();
    html! {
        textarea.lines name=(name) rows=(rows.clamp(1, 8)) aria-label=(label) placeholder=(label) spellcheck="false"
            autocapitalize="off" autocomplete="off" { "\n" (text) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_without_a_name_is_not_a_blank_line_in_the_menus() {
        let roster = Roster { name: String::new(), ..import::samples()[0].roster.clone() };
        let saved = vec![("one".into(), roster)];
        let sources = Sources { saved, samples: &[] };
        for menu in
            [sources.list_menu("cards", "List"), sources.unit_menu("firers", "Unit", |_| true)]
        {
            assert!(menu.into_string().contains("Unnamed list"));
        }
    }
}
