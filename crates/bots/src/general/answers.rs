//! The questions that the systems ask: challenges, Tactical Rerolls, substitutions and markers.

use std::sync::Arc;

use engine::{Advice, Choice, Preset, Request, Shape};
use rules::combat::screen::{Listed, Situation};
use serde_json::{Value, json};

use crate::judgement::{Temper, best, marker_spot};

/// What a Tactical Reroll is worth, in points, when weighed against a substitution.
const REROLL: f32 = 25.0;

pub(super) fn answer(
    view: Situation<'_>,
    temper: Temper,
    request: &Request,
    advice: &dyn Fn() -> Option<Advice>,
) -> Option<Value> {
    match (&request.shape, request.ask.key.as_str()) {
        (Shape::Spot { area, .. }, "marker-spot") => {
            marker_spot(area, view.zone(view.seat)?, view.features(), view.marker_stakes())
                .map(|it| json!(it))
        }
        (Shape::Spot { area, .. }, "drop-spot") => {
            let landed = view.friends().filter(|it| it.is_down).count();
            let near = view.markers().nth(landed % view.markers().count().max(1))?;
            area.legal_spot_near(near).map(|it| json!(it))
        }
        (Shape::Many { options, presets, .. }, "substitute") => {
            substitution(view, options, presets)
        }
        (_, key) if key.starts_with("tactical-") => {
            Some(json!(if rerolls(view, &advice()?) { "yes" } else { "no" }))
        }
        (Shape::One { options }, key) => {
            challenge(view, temper, key, options).map(|it| json!(it.id))
        }
        _ => None,
    }
}

/// It is choosier while there are turns to come, and when the target is cheap.
fn rerolls(view: Situation<'_>, advice: &Advice) -> bool {
    let better = advice
        .outlooks
        .first()
        .and_then(|it| it.chances.first())
        .map_or(0.0, |it| it.chance as f32);
    let each = view.attack().map_or(25.0, |[_, target]| target.points / target.models.max(1.0));
    better * each >= 4.0 * f32::from(view.turns_left())
}

/// The swap that gains most, if it is worth a reroll. A card is taken to be worth its cost against a
/// usual enemy, for which its own army stands in. It is worth more by as much as it is better suited
/// than its fellows to the enemy's cards that are face up.
fn substitution(view: Situation<'_>, cards: &[Choice], presets: &[Preset]) -> Option<Value> {
    let army = Vec::from_iter(cards.iter().flat_map(|it| view.card(&it.id)));
    let seen = Vec::from_iter(view.turned_up());
    let harm = |units: &[&Arc<Listed>], targets: &[&Arc<Listed>]| {
        let each = units.iter().flat_map(|own| targets.iter().map(move |it| view.trade(own, it)));
        1.0 + each.sum::<f32>() / targets.len().max(1) as f32
    };
    let suitability = |units: &[&Arc<Listed>]| harm(units, &seen) / harm(units, &army);
    // A few cards say little about the rest, and harm is only half of what a unit is for.
    let (usual, trust) = (suitability(&army), 0.5 * seen.len() as f32 / (seen.len() as f32 + 2.0));
    let worth = |card: &String| {
        let units = Vec::from_iter(view.card(card));
        let cost: f32 = units.iter().map(|it| it.points() as f32).sum();
        cost * (1.0 + trust * (suitability(&units) / usual - 1.0))
    };
    let gain = |preset: &Preset| {
        preset
            .options
            .split_first()
            .map_or(0.0, |(coming, leaving)| worth(coming) - leaving.iter().map(worth).sum::<f32>())
    };
    best(presets.iter().map(|it| (it, gain(it))))
        .filter(|it| it.1 > REROLL)
        .map(|it| json!(it.0.options))
}

/// A character's edge is how much faster he kills than he is killed. A bold one needs less of it.
fn challenge<'a>(
    view: Situation<'_>,
    temper: Temper,
    key: &str,
    options: &'a [Choice],
) -> Option<&'a Choice> {
    let edges = view
        .bouts()
        .into_iter()
        .map(|[dealt, taken]| dealt.min(1.5) - taken.min(1.5) * (0.5 + temper.caution));
    let (champion, edge) = best(edges.enumerate())?;
    match key {
        "challenge" if edge >= 0.0 => options.get(champion),
        "challenge" => options.last(),
        "answer-challenge" if edge > -0.6 => options.get(champion),
        "answer-challenge" => options.last(),
        "duel" => options.get(usize::from(edge > 0.15)),
        "dog-pile" => options.get(usize::from(edge < -0.5)),
        "answer-dog-pile" => options.get(usize::from(edge > 1.0)),
        "intervene" => options.get(champion),
        _ => None,
    }
}
