//! The controls for a card's units. Each edition shows only its own.

use army::second::{Part, Quality};
use effects::{Edition, Holder, SpecialRules};
use maud::{Markup, html};

use super::fields::{Faults, ROLES, entries, has_content};
use crate::pages::{controls::Controls, lists::stock::Stock};

/// Gives the full name of one of an entry's fields.
type FieldNames<'a> = &'a dyn Fn(&str) -> String;

/// The names of 41kR's built-in rules for some holders.
fn rule_names(holders: &[Holder]) -> impl Iterator<Item = &'static str> {
    let all = SpecialRules::built_in(Edition::Kr).all();
    all.filter(|rule| holders.iter().any(|it| rule.is_for(*it))).map(|rule| rule.name())
}

#[derive(Clone, Copy)]
pub(super) struct UnitControls<'a> {
    pub(super) form: Controls<'a>,
    pub(super) stock: &'a Stock,
    pub(super) is_second_edition: bool,
    /// If the form has been refused, where it is at fault.
    pub(super) faults: Option<&'a Faults>,
}

impl UnitControls<'_> {
    /// A drawer for each unit whose fields start with `owner`.
    pub(super) fn units(self, owner: &str) -> Markup {
        let form = self.form;
        self.each(&format!("{owner}u"), "unit", &|unit| {
            html! {
                div.pair {
                    (form.text(&unit("name"), "Name"))
                    (form.select(&unit("role"), "It is", ROLES.map(|(_, key, label)| (key.into(), label.into()))))
                }
                (self.like(&unit("points"), "Its share of the card's points", "Whatever is left"))
                @if self.is_second_edition { (form.select(&unit("quality"), "Quality", qualities("None needed"))) }
                (self.each(&unit("m"), "model", &|model| self.model(model)))
                (self.each(&unit("w"), "weapon", &|weapon| self.weapon(weapon)))
                (self.each(&unit("s"), "rule", &|rule| self.rule(rule)))
                @if self.is_second_edition { (self.vehicle(unit)) (self.powers(unit)) (self.other_quality(unit)) }
                (form.lines(&unit("gear"), "Gear, one on each line. For a cost, write “Scanner @ 5”", 2))
            }
        })
    }

    /// A drawer for each rider. `carriers` are the cards that it could ride on.
    pub(super) fn riders(self, carriers: &[(String, String)]) -> Markup {
        self.each("r", "rider", &|rider| {
            html! {
                p.help { "A rider is a unit or an option that has no slot, and so no card of its own." }
                (self.form.text(&rider("name"), "Name"))
                (self.like(&rider("points"), "Its share of the card's points", "0"))
                (self.form.select(&rider("on"), "It rides on", carriers.iter().cloned()))
                (self.units(&rider("")))
            }
        })
    }

    /// The names that are offered while a rule's is typed.
    pub(super) fn suggestions(self) -> Markup {
        html! {
            @if self.is_second_edition { datalist #specials { @for special in rule_names(&[Holder::Unit]) { option value=(special) {} } } }
        }
    }

    fn each(self, list: &str, noun: &str, controls: &dyn Fn(FieldNames<'_>) -> Markup) -> Markup {
        html! {
            @for entry in entries(self.form.0, list) {
                @let name = self.form.0.text(&format!("{entry}name"));
                @let is_new = !has_content(self.form.0, &entry);
                @let is_guess = self.is_filled(&format!("{entry}guessed-from"));
                details.drawer open[(["unit", "rider"].contains(&noun) && !is_new) || is_guess || self.is_at_fault(&entry)] {
                    summary { @if is_new { "Add a " (noun) } @else { small { (noun) } " " @if name.is_empty() { "with no name" } @else { (name) } } }
                    @if name.is_empty() { (self.picker(&entry, noun)) }
                    (controls(&|field| format!("{entry}{field}")))
                    @if !is_new { (self.form.tick(&format!("{entry}remove"), "on", &format!("Remove this {noun}"))) }
                }
            }
        }
    }

    /// A menu of what the device's lists already hold of this sort.
    fn picker(self, entry: &str, noun: &str) -> Markup {
        let labels = match noun {
            "unit" => self.stock.units.labels(),
            "model" => self.stock.models.labels(),
            "weapon" => self.stock.weapons.labels(),
            "rule" => self.stock.rules.labels(),
            "power" => self.stock.powers.labels(),
            _ => Vec::new(),
        };
        let options = labels.iter().map(|it| ((*it).to_owned(), (*it).to_owned()));
        let options =
            [(String::new(), "None: type a new one".to_owned())].into_iter().chain(options);
        html! { @if !labels.is_empty() { (self.form.select(&format!("{entry}pick"), "Copy one from your lists", options)) } }
    }

    /// Whether a refusal is about fields that start so. One that names no entry may be about any.
    fn is_at_fault(self, prefix: &str) -> bool {
        self.faults.is_some_and(|Faults { problems, entries }| {
            entries.iter().any(|entry| entry.starts_with(prefix))
                || (problems.is_empty() && has_content(self.form.0, prefix))
        })
    }

    fn is_filled(self, field: &str) -> bool {
        !self.form.0.text(field).is_empty()
    }

    /// A text box that shows an example while it is empty.
    fn like(self, name: &str, label: &str, example: &str) -> Markup {
        html! {
            label.field { span { (label) } input type="text" name=(name) value=(self.form.0.text(name)) placeholder=(example) autocomplete="off"; }
        }
    }

    fn model(self, model: FieldNames<'_>) -> Markup {
        let form = self.form;
        let example = match self.is_second_edition {
            true => "M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv3+ on 2D6 Inv5+",
            false => "WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+",
        };
        html! {
            div.pair { (form.text(&model("name"), "Name")) (form.number(&model("count"), "How many")) (form.number(&model("points"), "Cost each")) }
            (form.lines(&model("stats"), &format!("Stat line, such as {example}"), 2))
            input type="hidden" name=(model("saved-name")) value=(form.0.text(&model("saved-name")));
            @if self.is_filled(&model("guessed-from")) {
                @for field in ["guessed-from", "guessed-stats"].map(model) { input type="hidden" name=(field) value=(form.0.text(&field)); }
                p.help { "This line is a guess, copied from " (form.0.text(&model("guessed-from"))) ". Correct it, or say that it is right." }
                (form.tick(&model("confirmed"), "on", "The stat line is right"))
            }
            div.pair {
                (form.text(&model("type"), "Type"))
                @if self.is_second_edition { (form.number(&model("mastery"), "Psyker level")) }
            }
        }
    }

    fn weapon(self, weapon: FieldNames<'_>) -> Markup {
        let form = self.form;
        let marks: Vec<_> = rule_names(&[Holder::Gun, Holder::MeleeWeapon]).collect();
        html! {
            div.pair { (form.text(&weapon("name"), "Name")) (form.number(&weapon("count"), "How many")) (form.number(&weapon("points"), "Cost each")) }
            @if self.is_second_edition {
                div.pair { (self.like(&weapon("range"), "Range, short/long", "12/24")) (self.like(&weapon("to-hit"), "To hit, short/long", "0/0")) }
                p.help { "Or a range of template, thrown or close combat." }
                (self.blow(weapon))
                (form.text(&weapon("special"), "Special"))
                p.help { "Any of: Sustained fire 2, 2\" radius, " (marks.join(", ")) "." }
                div.pair { (self.like(&weapon("penetration"), "Penetration", "usual")) (self.like(&weapon("carrier"), "Carried by", "anyone")) }
                @for (field, label) in [("ap", "AP"), ("type", "Type"), ("profile-of", "A profile of")] {
                    @if self.is_filled(&weapon(field)) { (form.text(&weapon(field), label)) }
                }
            } @else {
                div.pair { (form.text(&weapon("range"), "Range")) (form.text(&weapon("strength"), "S")) (form.text(&weapon("ap"), "AP")) }
                (form.text(&weapon("type"), "Type"))
                div.pair { (self.like(&weapon("carrier"), "Carried by", "anyone")) (self.like(&weapon("profile-of"), "A profile of", "no other weapon")) }
            }
        }
    }

    /// The Strength, Damage and save modifier of a weapon or power.
    fn blow(self, entry: FieldNames<'_>) -> Markup {
        html! {
            div.pair { (self.form.text(&entry("strength"), "Strength")) (self.like(&entry("damage"), "Damage", "1")) (self.like(&entry("save"), "Save mod.", "0")) }
        }
    }

    fn rule(self, rule: FieldNames<'_>) -> Markup {
        let (name, list) = (rule("name"), self.is_second_edition.then_some("specials"));
        html! {
            label.field { span { "Name" } input type="text" name=(name) value=(self.form.0.text(&name)) list=[list] autocomplete="off"; }
            (self.form.lines(&rule("text"), "Wording", 3))
        }
    }

    fn vehicle(self, unit: FieldNames<'_>) -> Markup {
        let form = self.form;
        let parts = || {
            let named =
                Part::ALL.map(|part| (part.key().to_owned(), format!("The {}", part.key())));
            [(String::new(), "Going by its name".to_owned())].into_iter().chain(named)
        };
        html! {
            details.drawer open[self.is_filled(&unit("speeds")) || has_content(self.form.0, &unit("l0."))] {
                summary { "Vehicle" }
                (form.text(&unit("speeds"), "Speeds, such as 8/16/24. A walker has none."))
                (self.each(&unit("l"), "location", &|location| html! {
                    div.pair { (form.text(&location("name"), "Name")) (form.select(&location("part"), "Damage table", parts())) }
                    div.pair { (form.text(&location("roll"), "Hit on D6")) (form.text(&location("front"), "Front")) (form.text(&location("side"), "Side/rear")) }
                    (form.text(&location("damage"), "Its own damage table, if any: six results with commas between"))
                }))
            }
        }
    }

    fn powers(self, unit: FieldNames<'_>) -> Markup {
        let form = self.form;
        html! {
            details.drawer open[has_content(self.form.0, &unit("p0."))] {
                summary { "Psychic powers" }
                (self.each(&unit("p"), "power", &|power| html! {
                    div.pair { (form.text(&power("name"), "Name")) (form.number(&power("level"), "Level")) }
                    (self.like(&power("range"), "Range", "own unit"))
                    p.help { "Fill in an attack, a change, or just the wording." }
                    div.pair { (form.text(&power("hits"), "Hits")) (form.text(&power("special"), "Special")) }
                    (self.blow(power))
                    (form.text(&power("change"), "Change, such as +1 T or -1 BS"))
                    (form.lines(&power("text"), "Wording", 2))
                }))
                (form.tick(&unit("random"), "on", "Drawn at random"))
            }
        }
    }

    fn other_quality(self, unit: FieldNames<'_>) -> Markup {
        html! {
            details.drawer open[self.is_filled(&unit("other-quality"))] {
                summary { "Another quality at times" }
                (self.form.select(&unit("other-quality"), "It is", qualities("Always the same")))
                (self.form.text(&unit("other-when"), "When"))
            }
        }
    }
}

/// The options of a choice of quality, with `none` first.
fn qualities(none: &str) -> impl Iterator<Item = (String, String)> {
    let grades = Quality::ALL.map(|quality| (quality.key().to_owned(), quality.to_string()));
    [(String::new(), none.to_owned())].into_iter().chain(grades)
}
