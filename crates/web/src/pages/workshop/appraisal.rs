//! What stands beside a rule's form: the rule in a sentence, and its exact odds.

use lab::Subject;
use lab::appraisal::{self, Comparison, MissionOdds};
use maud::{Markup, html};
use rules::Edition;
use rules::house::Sort;

use super::draft::{Draft, Taken};
use crate::pages::lab::figures;
use crate::pages::layout::notices;

/// What is said where nothing can be worked out.
const NO_NUMBER: &str =
    "What it is worth depends on the table, so it has no exact odds. A playtest can tell you.";

impl Draft<'_> {
    pub(super) fn read_back(&self, Taken { id, rules, .. }: &Taken) -> Markup {
        let before = self.base.warnings();
        let mut warnings = rules.warnings();
        warnings.retain(|warning| !before.contains(warning));
        let namesake = self.base.defined(self.sort, *id).filter(|_| self.changed().is_none());
        warnings.extend(
            namesake.map(|it| {
                format!("It will take the place of {}, which has the same name.", it.name)
            }),
        );
        html! {
            p #sentence .sentence { (rules.defined(self.sort, *id).map(|it| it.sentences).unwrap_or_default()) }
            (notices(&warnings))
        }
    }

    pub(super) fn odds(&self, Taken { id, rules, .. }: &Taken) -> Markup {
        let subject = Subject::default();
        html! {
            @match self.sort {
                Sort::Order | Sort::Reaction => {
                    h2 { "Against Default play" }
                    @match rules.kr.drills.entry(id).and_then(|entry| lab::study(&rules.kr, subject, entry)) {
                        Some(study) => {
                            p { (study.method) " " (study.test) }
                            @for table in &study.tables { (figures(table, |_| true)) }
                            @if let Some(part) = study.uncounted { p { b { "Can't be put as a number: " } (part) } }
                            p.help { (subject.assumptions()) }
                        }
                        None => p { (NO_NUMBER) },
                    }
                }
                Sort::SpecialRule => {
                    @for edition in self.edition().map_or(vec![Edition::Sixth, Edition::Kr], |it| vec![it]) {
                        h2 { "Its odds in " (edition) }
                        (comparisons(&appraisal::special_rule(rules, edition, *id)))
                    }
                    p.help { (appraisal::YARDSTICKS) " For other units, put " code { (id) } " in a stat line of the odds." }
                }
                Sort::Power => @if let Some(power) = rules.kr.special_rules.powers.iter().find(|it| it.id == *id) {
                    @let rows = appraisal::power(rules, power);
                    h2 { "Its odds" }
                    table.figures {
                        caption { "A first try by an unhurt psyker, if nobody nullifies it. Kills are of T3 troops with a 5+ save." }
                        thead { tr { th scope="col" { "Ld" } th scope="col" { "Cast" } @if rows[0].2.is_some() { th scope="col" { "Kills" } } } }
                        tbody { @for (leadership, cast, kills) in rows { tr {
                            th scope="row" { (leadership) }
                            td { (format!("{:.0}%", cast * 100.0)) }
                            @if let Some(kills) = kills { td { (format!("{kills:.2}")) } }
                        } } }
                    }
                },
                Sort::Mission => @if let Some(odds) = appraisal::mission(rules, *id) { (mission(odds)) },
                Sort::Limit => {}
            }
        }
    }
}

fn mission(odds: MissionOdds) -> Markup {
    let percent = |chance: f64| format!("{:.1}%", chance * 100.0);
    let rows = [
        ("A player rolls it", percent(odds.rolled)),
        ("It comes up in a game", percent(odds.in_a_game)),
        ("The most VP that it pays", odds.ceiling.to_string()),
        ("The opponent's mission pays less at most", percent(odds.opponent_has_less)),
        ("The opponent's mission pays more at most", percent(odds.opponent_has_more)),
    ];
    html! {
        h2 { "Its odds" }
        table.figures { tbody { @for (what, figure) in rows { tr { th scope="row" { (what) } td { (figure) } } } } }
        p.help { "How often it is achieved depends on the armies. A playtest can tell you." }
    }
}

fn comparisons(rows: &[Comparison]) -> Markup {
    html! {
        @if rows.is_empty() { p { "It changes none of these figures: the usual shots and blows, given and taken." } }
        @else {
            table.figures {
                thead { tr { th scope="col" { "Mean" } th scope="col" { "Without" } th scope="col" { "With" } } }
                tbody { @for Comparison { what, without, with } in rows { tr {
                    th scope="row" { (what) } td { (format!("{without:.2}")) } td { b { (format!("{with:.2}")) } }
                } } }
            }
        }
    }
}
