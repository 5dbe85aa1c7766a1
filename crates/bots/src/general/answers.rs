//! The questions that the systems ask: challenges, Tactical Rerolls, substitutions and markers.

use engine::{Advice, Choice, Preset, Request, Shape};
use rules::combat::screen::Situation;
use serde_json::{Value, json};

use crate::judgement::{Temper, best, marker_spot};

/// What a Tactical Reroll is worth, in points, when weighed against a substitution.
const REROLL: f32 = 6.0;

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
        (Shape::Many { presets, .. }, "substitute") => substitution(view, presets),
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

/// The swap that does most against the enemy's cards that are face up, if it is worth a reroll. Any
/// unit is also worth a share of its cost for being there, and a scoring unit more.
fn substitution(view: Situation<'_>, presets: &[Preset]) -> Option<Value> {
    let seen = view.turned_up().count().max(1) as f32;
    let worth = |card: &String| {
        let each = view.card(card).iter().map(|own| {
            let trades = view
                .turned_up()
                .map(|enemy| view.trade(own, enemy) - view.trade(enemy, own) * 0.25);
            let body = 0.3 + if view.would_score(own) { 0.2 } else { 0.0 };
            trades.sum::<f32>() / seen + own.points() as f32 * body
        });
        each.sum::<f32>()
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
