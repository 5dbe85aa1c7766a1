//! Random play, for the tests of any game.
//!
//! [`play`] answers prompts and takes actions at random until the game ends, and checks on the way
//! what must hold for every game.

use std::fmt::Debug;

use dice::{Seat, Seeded};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    AnswerError, Referee, Request, Ruleset, Shape,
    record::{Event, EventIndex, Record, Rewind},
};

/// After this many answers, the players stop wandering and follow the suggestions.
const WANDERING: u64 = 250;
/// No game takes this many.
const ENDLESS: u64 = 3_000;

type Records<R> = Vec<Record<<R as Ruleset>::Step, <R as Ruleset>::Fact>>;

/// Plays a game at random, and gives it back finished.
///
/// It fails if the game reaches a dead end, refuses its own suggestion, reuses an id, differs once
/// reloaded, or lets an undo cross a roll or a reveal without consent.
///
/// The players mostly answer whatever has a key that starts with one of `favourites`, the earlier
/// before the later. That reaches what lies behind optional moves.
pub fn play<R>(
    state: R,
    first: R::Step,
    seed: u64,
    favourites: &[&str],
) -> Result<Referee<R>, String>
where
    R: Ruleset + Debug,
    R::Step: Serialize + DeserializeOwned,
    R::Fact: Serialize + DeserializeOwned,
{
    play_and_record(state, first, seed, favourites).map(|(game, _)| game)
}

/// The same, with all that would have been stored.
pub fn play_and_record<R>(
    state: R,
    first: R::Step,
    seed: u64,
    favourites: &[&str],
) -> Result<(Referee<R>, Records<R>), String>
where
    R: Ruleset + Debug,
    R::Step: Serialize + DeserializeOwned,
    R::Fact: Serialize + DeserializeOwned,
{
    let mut dice = Seeded::new(seed);
    let (mut live, record) = Referee::start(state.clone(), first, &mut dice, 0).map_err(fault)?;
    let mut stored = vec![record];
    for at in 0..ENDLESS {
        let wandering = at < WANDERING;
        if live.state().finished() || (wandering && dice.below(40) == 0) {
            check_reload(&live, &state, &stored)?;
        }
        if live.state().finished() {
            return check_ids(&stored).map(|()| (live, stored));
        }
        let usual = pick(&live, &mut dice, wandering).ok_or("dead end")?;
        let keen = wandering && !favourites.is_empty() && dice.below(8) > 0;
        let favourite = keen.then(|| pick_favourite(&live, &mut dice, favourites)).flatten();
        let (seat, id, request) = favourite.unwrap_or(usual);
        let guess =
            wandering.then(|| random_answer(&request.shape, &request.suggestion, &mut dice));
        let binding = binding_events(&live, &stored);
        let mut send = |answer: &Value| live.answer(seat, &id, answer, &mut dice, at);
        let accepted = match guess.as_ref().map(&mut send) {
            None | Some(Err(AnswerError::Illegal(_))) => send(&request.suggestion),
            Some(result) => result,
        };
        match accepted {
            Ok(Some(record)) => {
                check_undo(&binding, &record)?;
                stored.push(record);
            }
            Ok(None) => return Err(format!("{id} was open though spent")),
            Err(error) => return Err(format!("{:?} refused its suggestion: {error}", request.ask)),
        }
    }
    Err("the game does not end".into())
}

fn fault(error: impl ToString) -> String {
    error.to_string()
}

fn any<T>(items: impl IntoIterator<Item = T>, dice: &mut Seeded) -> Option<T> {
    let items: Vec<_> = items.into_iter().collect();
    let position = dice.below(items.len() as u32) as usize;
    items.into_iter().nth(position)
}

/// Something open to some seat. There is none if no seat holds a prompt.
fn pick<R: Ruleset>(
    referee: &Referee<R>,
    dice: &mut Seeded,
    wandering: bool,
) -> Option<(Seat, String, Request)> {
    let seats = || Seat::all(referee.state().players().len());
    let prompt = any(seats().flat_map(|seat| referee.prompts(seat).map(move |p| (seat, p))), dice)?;
    let actions = seats().flat_map(|seat| referee.actions(seat).map(move |action| (seat, action)));
    // Conceding as often as anything else would leave most of each game unplayed.
    let bold = dice.below(20) == 0;
    let action = any(actions.filter(|(_, a)| bold || a.request.ask.key != "concede"), dice);
    let (seat, picked) = action.filter(|_| wandering && dice.below(4) == 0).unwrap_or(prompt);
    Some((seat, picked.id, picked.request.clone()))
}

/// A lit option, one time in three, or else something open under the first of `favourites` that has any.
fn pick_favourite<R: Ruleset>(
    referee: &Referee<R>,
    dice: &mut Seeded,
    favourites: &[&str],
) -> Option<(Seat, String, Request)> {
    let open: Vec<_> = Seat::all(referee.state().players().len())
        .flat_map(|seat| {
            referee.prompts(seat).chain(referee.actions(seat)).map(move |open| (seat, open))
        })
        .collect();
    let lit = any(open.iter().filter(|(_, open)| open.request.ask.lit), dice);
    let (seat, picked) = lit.filter(|_| dice.below(3) == 0).or_else(|| {
        favourites.iter().find_map(|key| {
            any(open.iter().filter(|(_, open)| open.request.ask.key.starts_with(key)), dice)
        })
    })?;
    Some((*seat, picked.id.clone(), picked.request.clone()))
}

/// An answer of the right shape, which need not be legal.
fn random_answer(shape: &Shape, suggestion: &Value, dice: &mut Seeded) -> Value {
    match shape {
        Shape::Toggle => json!(dice.below(2) == 0),
        Shape::One { options } => json!(any(options, dice).map(|option| &option.id)),
        Shape::Many { presets, .. } if !presets.is_empty() && dice.below(2) == 0 => {
            json!(any(presets, dice).map(|preset| &preset.options))
        }
        Shape::Many { options, .. } => {
            options.iter().filter(|_| dice.below(3) == 0).map(|option| json!(option.id)).collect()
        }
        Shape::Number { min, max } => {
            json!(i64::from(*min) + i64::from(dice.below(max.abs_diff(*min).min(11) + 1)))
        }
        Shape::Form { fields, .. } => fields
            .iter()
            .map(|f| (f.key.clone(), random_answer(&f.shape, &suggestion[&f.key], dice)))
            .collect(),
        Shape::Roll(roll) if dice.below(2) == 0 => {
            let count = usize::from(roll.times) * usize::from(roll.dice);
            let faces: Vec<_> =
                (0..count).map(|_| dice.below(roll.die.sides().into()) + 1).collect();
            json!({ "faces": faces })
        }
        Shape::Roll(roll) => {
            let all_alike = any(&roll.classes, dice).map(|class| (class.id.clone(), roll.times));
            json!({ "outcome": Value::from_iter(all_alike) })
        }
        Shape::Spot { area, .. } => {
            let mut along = |side: board::Inches| dice.below(side.hundredths() as u32).into();
            let table = area.table();
            json!(board::Point::from_hundredths(along(table.width()), along(table.depth())))
        }
        Shape::Confirm { .. } | Shape::Text { .. } | Shape::Document { .. } => suggestion.clone(),
    }
}

/// All that a referee holds or shows.
fn snapshot<R: Ruleset + Debug>(referee: &Referee<R>) -> String {
    let seats = Seat::all(referee.state().players().len()).map(|seat| {
        let open: Vec<_> = referee.prompts(seat).chain(referee.actions(seat)).collect();
        json!([open, referee.journal().log(Some(seat)).collect::<Vec<_>>()])
    });
    let waiting: Vec<_> = referee.waiting().collect();
    format!("{:?} {waiting:?} {}", referee.state(), Value::from_iter(seats))
}

fn check_reload<R>(
    live: &Referee<R>,
    start: &R,
    stored: &[Record<R::Step, R::Fact>],
) -> Result<(), String>
where
    R: Ruleset + Debug,
    R::Step: Serialize + DeserializeOwned,
    R::Fact: Serialize + DeserializeOwned,
{
    let text = serde_json::to_string(stored).map_err(fault)?;
    let records: Vec<_> = serde_json::from_str(&text).map_err(fault)?;
    let (reloaded, more) =
        Referee::resume(start.clone(), &records, &mut Seeded::new(0), 0).map_err(fault)?;
    let (before, after) = (snapshot(live), snapshot(&reloaded));
    if more.is_none() && before == after {
        return Ok(());
    }
    let alike = before.chars().zip(after.chars()).take_while(|(a, b)| a == b).count();
    let [before, after] = [before, after]
        .map(|text| String::from_iter(text.chars().skip(alike.saturating_sub(100)).take(200)));
    Err(format!("once reloaded after {} records, “{before}” became “{after}”", stored.len()))
}

fn check_ids<S, F>(stored: &[Record<S, F>]) -> Result<(), String> {
    let mut seen = std::collections::BTreeSet::new();
    let mut issued = stored.iter().flat_map(|record| &record.issued);
    issued.find(|t| !seen.insert(t.id)).map_or(Ok(()), |t| Err(format!("{} came back", t.id)))
}

/// The rolls and reveals that still count.
fn binding_events<R: Ruleset>(
    referee: &Referee<R>,
    stored: &[Record<R::Step, R::Fact>],
) -> Vec<EventIndex> {
    let is_binding = |index: &EventIndex| match referee.journal().standing(*index) {
        Some(Event::Rolled(_)) => true,
        Some(Event::Concluded(end)) => end.facts.iter().any(R::reveals),
        _ => false,
    };
    (0..stored.iter().map(|record| record.events.len()).sum()).filter(is_binding).collect()
}

/// An undo that nobody voted for must strike no roll and no reveal.
fn check_undo<S, F>(binding: &[EventIndex], record: &Record<S, F>) -> Result<(), String> {
    let crossed = match record.events.first().map(|event| &**event) {
        Some(Event::Rewound { to, why: Rewind::Undo(_) | Rewind::Option }) => {
            binding.last() >= Some(to)
        }
        Some(Event::Retracted { event }) => binding.contains(event),
        _ => false,
    };
    if crossed { Err("an undo crossed a roll or a reveal unasked".into()) } else { Ok(()) }
}
