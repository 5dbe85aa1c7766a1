//! The controls of the form that builds a rule.

use army::Category;
use effects::{Aim, Cost, Word};
use maud::{Markup, html};
use rules::Edition;
use rules::house::Sort;
use rules::words::capitalised;

use super::draft::{Draft, LIMITS, MOST_OBJECTIVES, SLOTS};
use crate::pages::controls::Controls;

/// A menu of values and their labels. The whole form is drawn afresh when it changes, since one
/// choice decides what the next can be.
pub(super) fn menu(
    name: &str,
    label: &str,
    options: impl IntoIterator<Item = (String, String)>,
    chosen: &str,
) -> Markup {
    html! {
        label.field {
            span { (label) }
            select name=(name) data-fills {
                @for (value, label) in options { option value=(value) selected[value == chosen] { (label) } }
            }
        }
    }
}

/// Some words as options, after one that stands for none of them.
fn or_none<'a>(none: &str, words: &'a [Word]) -> impl Iterator<Item = (String, String)> + use<'a> {
    [(String::new(), none.into())]
        .into_iter()
        .chain(words.iter().map(|word| (word.key.into(), capitalised(word.name))))
}

impl Draft<'_> {
    pub(super) fn controls(&self) -> Markup {
        let (form, posted) = (Controls(self.posted), self.posted);
        let editions = menu(
            "edition",
            "Edition",
            or_none("Every edition", Edition::WORDS),
            posted.text("edition"),
        );
        let effects = self.menu().controls(&self.menu().rows(posted));
        html! {
            (form.text("name", "Name"))
            @match self.sort {
                Sort::Order | Sort::Reaction => {
                    @let occasions = self.occasions().map(|it| (it.key().into(), capitalised(it.name())));
                    (menu("when", "When", occasions, self.when().key()))
                    (self.gate_controls("The usual one for its quality")) (effects)
                    details.drawer open[posted.has("next-turn")] {
                        summary { "Its price in the next turn" }
                        @for term in Cost::ALL.map(Cost::term) { (form.tick("next-turn", &term.key(), &format!("It {}", term.says))) }
                    }
                }
                Sort::SpecialRule => { (editions) (effects) (self.gate_controls("None")) }
                Sort::Power => {
                    div.pair {
                        (menu("level", "Level", (1..=4).map(|it| (it.to_string(), it.to_string())), posted.text("level")))
                        (form.number("range", "Range, in inches"))
                    }
                    p.help { "With no range it works on the psyker's own unit. Each effect is what befalls its target." }
                    (effects)
                }
                Sort::Mission => (self.mission_controls()),
                Sort::Limit => { (editions) (self.limit_controls()) }
            }
            @if !matches!(self.sort, Sort::Mission | Sort::Limit) {
                details.drawer open[!posted.text("text").is_empty()] {
                    summary { "Put it in your own words" }
                    (form.text("text", "One line, which players see in place of ours"))
                }
            }
        }
    }

    fn gate_controls(&self, no_test: &str) -> Markup {
        let (needs, tests) = self.gates();
        let picked = self.picked("needs", &needs);
        html! {
            @for need in &picked { (menu("needs", "Only if", or_none("Always", &needs), need)) }
            @if picked.len() < needs.len() {
                @if picked.is_empty() { (menu("needs", "Only if", or_none("Always", &needs), "")) }
                @else { (menu("needs", "And only if", or_none("Nothing more", &needs), "")) }
            }
            @if !tests.is_empty() { (menu("test", "Test", or_none(no_test, tests), self.posted.text("test"))) }
        }
    }

    fn mission_controls(&self) -> Markup {
        let (base, objectives) = (self.base, self.objectives());
        let aims = |none: &str| {
            [(String::new(), none.to_owned())]
                .into_iter()
                .chain(Aim::all().map(|it| (it.name(), it.name())))
        };
        let wider = base
            .wider_mission_dice()
            .map(|dice| (String::new(), format!("On a score of its own, with a {dice}")));
        let others =
            base.missions.all().iter().filter(|it| base.rolled_missions().contains(&it.id));
        let others = others.map(|it| (it.id.to_string(), format!("In place of {}", it.name)));
        let places = wider.into_iter().chain([("none".into(), "Not yet".into())]).chain(others);
        html! {
            @for (nth, (aim, vp)) in (1..).zip(&objectives) {
                fieldset.effect {
                    (menu(&format!("aim-{nth}"), "Objective", aims("Take this one out"), &aim.name()))
                    label.field.short { span { "VP, if not the usual" } input type="text" inputmode="numeric" name={ "vp-" (nth) } value=(vp); }
                }
            }
            @if objectives.len() < MOST_OBJECTIVES {
                @let label = if objectives.is_empty() { "Objective" } else { "Another objective" };
                fieldset.effect { (menu(&format!("aim-{}", objectives.len() + 1), label, aims("Choose one"), "")) }
            }
            (Controls(self.posted).tick("barrage", "on", "The enemy is shelled before the first turn"))
            @if self.changed().is_none_or(|id| !base.rolled_missions().contains(&id)) {
                (menu("place", "Roll it", places, self.posted.text("place")))
            }
        }
    }

    fn limit_controls(&self) -> Markup {
        let form = Controls(self.posted);
        html! {
            p.help { "Leave blank whatever it does not limit." }
            @for pair in LIMITS.chunks(2) { div.pair { @for (key, label) in pair { (form.number(key, label)) } } }
            (form.text("ban", "Barred units, weapons, gear and rules, with commas between"))
            details.drawer {
                summary { "Cards of each slot" }
                @for slot in SLOTS { div.pair {
                    (form.number(&format!("{slot}-least"), &format!("{}, at least", Category::named(slot))))
                    (form.number(&format!("{slot}-most"), &format!("{}, at most", Category::named(slot))))
                } }
            }
        }
    }
}
