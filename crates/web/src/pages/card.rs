//! Cards: as tiles on the table, and whole.

use army::{Card, Category, Model, Role, Stat, Unit, Weapon};
use game::CardView;
use itertools::Itertools;
use maud::{Markup, html};
use rules::battle::{Face, Status};

/// What goes on a tile. `own` says whether to mark how much the others can see.
pub(super) fn tile(card: &CardView<'_>, own: bool) -> Markup {
    let stamp = match card.status {
        _ if card.glimpsed => Some("Seen earlier"),
        Some(Status::Deployed) => None,
        Some(status) => Some(status.name()),
        None if own && card.face == Face::Front => Some("Seen"),
        None => None,
    };
    let stamp = html! { @if let Some(stamp) = stamp { span.stamp { (stamp) } } };
    html! {
        @match &card.front {
            Some(front) => span.face.front id={ "front-" (card.id) } {
                span.band { (card.category) }
                strong { (front.name) }
                @if card.states.is_empty() { small { (summary(front)) } }
                @let own_name = format!("{}: ", front.name);
                @for state in &card.states { small.state { (state.strip_prefix(&own_name).unwrap_or(state)) } }
                (stamp)
                span.foot { span { @if card.scouts { "Scouts" } } b { @if let Some(points) = front.points { (points) } } }
            },
            None => span.face.back id={ "back-" (card.id) } {
                span.emblem aria-hidden="true" { (emblem(&card.category)) }
                strong { (card.category) }
                @if card.scouts { span.scouts { "Scouts" } }
                (stamp)
            },
        }
    }
}

pub(super) fn is_out(card: &CardView<'_>) -> bool {
    matches!(card.status, Some(Status::Destroyed | Status::Withdrawn))
}

/// "10 models, Mule".
pub(super) fn summary(card: &Card) -> String {
    let (units, transports): (Vec<&Unit>, Vec<_>) =
        card.all_units().partition(|unit| unit.role == Role::Unit);
    let models = match units.iter().map(|unit| unit.model_count()).sum() {
        0 => None,
        1_u32 => Some("1 model".to_owned()),
        models => Some(format!("{models} models")),
    };
    let transports = transports.iter().filter(|_| !units.is_empty()).map(|unit| &unit.name);
    models.iter().chain(transports).join(", ")
}

fn emblem(category: &Category) -> Markup {
    let path = match category.standard_counterpart() {
        Category::Hq => {
            "M12 2l2.9 6.9 7.1.6-5.4 4.7 1.6 7.3L12 17.6 5.8 21.5l1.6-7.3L2 9.5l7.1-.6z"
        }
        Category::Troops => "M12 3l10 17H2z",
        Category::Elites => "M12 2l10 10-10 10L2 12z",
        Category::FastAttack => "M3 4l8 8-8 8M12 4l8 8-8 8",
        Category::HeavySupport => "M12 2l9 5v10l-9 5-9-5V7z",
        Category::Other(_) | Category::Unknown => "M4 4h16v16H4z",
    };
    html! { svg viewBox="0 0 24 24" { path d=(path) {} } }
}

/// MR-4: all that is on a card's front.
pub(super) fn front(card: &Card) -> Markup {
    html! {
        article.datasheet {
            header {
                p.band { (card.category) @if card.scouts { " · Scouts" } @if let Some(points) = card.points { " · " (points) " pts" } }
                h1 { (card.name) }
            }
            @for unit in &card.units { (unit_block(unit, card.units.len() > 1)) }
            @for rider in &card.riders {
                h2 { "With " (rider.name) }
                @for unit in &rider.units { (unit_block(unit, unit.name != rider.name)) }
            }
            @if !card.notes.is_empty() { p.notes { (card.notes) } }
        }
    }
}

fn unit_block(unit: &Unit, titled: bool) -> Markup {
    let same_columns = |a: &Model, b: &Model| columns(a) == columns(b);
    html! {
        @if titled { h2 { (unit.name) } }
        @if let Some(quality) = unit.quality_caption() { p { b { "Quality: " } (quality) } }
        @for models in unit.models.chunk_by(same_columns) {
            table.stats {
                thead { tr { @for stat in columns(&models[0]) { th { (stat.label()) } } } }
                @for model in models {
                    tbody {
                        tr { th colspan=(columns(model).len().max(1)) { (model.count) " × " (model.name) " " small { (model.kind) } } }
                        tr { @for (_, value) in model.stats.columns() { td { (value) } } }
                        @if let Some(guess) = model.guess_caption() { tr { td colspan=(columns(model).len().max(1)) { small { em { (guess) } } } } }
                    }
                }
            }
        }
        @if unit.is_second_edition() {
            (second_edition(unit))
        } @else if !unit.weapons.is_empty() {
            table.stats {
                thead { tr { th { "Range" } th { "S" } th { "AP" } th { "Type" } } }
                @for weapon in &unit.weapons {
                    tbody {
                        tr { th colspan="4" { (weapon.count) " × " (weapon.name) " " small { (unit.weapon_caption(weapon)) } } }
                        tr { td { (weapon.range) } td { (weapon.strength) } td { (weapon.ap) } td { (weapon.kind) } }
                    }
                }
            }
        }
        @if !unit.gear.is_empty() { p { b { "Gear: " } (unit.gear.join(", ")) } }
        div.special-rules {
            @for rule in &unit.rules {
                @if rule.text.is_empty() { p { (rule.name) } } @else { details { summary { (rule.name) } p.notes { (rule.text) } } }
            }
        }
    }
}

/// A 2nd-edition unit's speeds, hit locations, weapons and powers.
fn second_edition(unit: &Unit) -> Markup {
    html! {
        @if !unit.speeds.is_empty() { p { b { "Slow/combat/fast: " } (unit.speeds) } }
        @if !unit.locations.is_empty() {
            table.stats {
                thead { tr { @for heading in Unit::HIT_HEADINGS { th { (heading) } } } }
                tbody { @for line in unit.hit_table() { tr { @for cell in line { td { (cell) } } } } }
            }
        }
        @if !unit.weapons.is_empty() {
            table.stats {
                thead { tr { @for heading in Weapon::HEADINGS { th { (heading) } } } }
                @for weapon in &unit.weapons {
                    tbody {
                        tr {
                            th colspan=(Weapon::HEADINGS.len()) {
                                @if weapon.count == 0 { "or " } @else { (weapon.count) " × " }
                                (weapon.name) " " small { (weapon.remarks()) }
                            }
                        }
                        tr { @for cell in weapon.cells() { td { (cell) } } }
                    }
                }
            }
        }
        @if let Some(psykers) = unit.psyker_caption() { p { b { "Psyker: " } (psykers) } }
        @for power in &unit.powers { p.notes { b { (power.name) } " " (power.caption()) } }
    }
}

fn columns(model: &Model) -> Vec<Stat> {
    model.stats.columns().map(|(stat, _)| stat).collect()
}
