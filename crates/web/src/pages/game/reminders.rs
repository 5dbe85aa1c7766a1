//! The rules that a question leaves to the players, and what they can do about each.

use engine::{Ask, Reminder};
use maud::{Markup, html};
use rules::house::Sort;
use rules::teaching::TEACH;
use serde_json::Value;

use super::{PhoneView, Visit};
use crate::pages::workshop::new_rule;
use crate::{Address, Fault};

/// The most of a list's words for a rule that go in a link.
const LONGEST_QUOTE: usize = 1200;

pub(super) fn reminders(phone: &PhoneView<'_>, ask: &Ask) -> Markup {
    let (device, game) = (&phone.visit.device, &phone.visit.game);
    let muted = if ask.reminders.is_empty() {
        Vec::new()
    } else {
        device.host.muted_rules(&device.secret).unwrap_or_default()
    };
    let shown: Vec<_> =
        ask.reminders.iter().filter(|it| !muted.contains(&it.rule.trim().to_lowercase())).collect();
    let teach = |it: &Reminder| {
        // A number or a foe in brackets is no part of the rule's name.
        let name = it.rule.split('(').next().unwrap_or_default().trim();
        let words: String = it.text.chars().take(LONGEST_QUOTE).collect();
        let fields = [
            ("name", name),
            ("edition", phone.terms.edition.key()),
            ("game", game),
            ("listed", &words),
        ];
        new_rule(Sort::SpecialRule)
            .with_all(fields.into_iter().filter(|(_, value)| !value.is_empty()))
    };
    html! {
        @if !shown.is_empty() {
            div.reminders {
                p.help { "Yours to apply:" }
                @for it in shown {
                    details {
                        summary { (it.rule) " " small { (it.of) } }
                        @if !it.text.is_empty() { p { (it.text) } }
                        form.chips method="post" action=(Address::WORKSHOP.join("muted")) data-swap {
                            (device.key_field())
                            input type="hidden" name="game" value=(game);
                            a.button href=(teach(it)) { "Teach Sandtable this rule" }
                            button name="rule" value=(it.rule) { "Never mind this one" }
                        }
                    }
                }
            }
        }
    }
}

impl Visit {
    /// Proposes a special rule to the game, if it can still learn one.
    pub(in crate::pages) fn teach(&self, definition: &Value) -> Result<(), Fault> {
        let action = self.look(|phone| {
            let open = phone.actions.iter().find(|open| open.ask().key == TEACH)?;
            Some((open.seat, open.prompt.id.to_string()))
        })?;
        if let Some((seat, id)) = action {
            self.device.host.answer(&self.game, seat, &id, &definition.to_string().into())?;
        }
        Ok(())
    }
}
