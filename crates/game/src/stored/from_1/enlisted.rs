//! Format 1 stored where a 41kR unit was in its list, and read it again at each load. Format 2
//! stores the unit as it was read.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::reader;
use crate::stored::{Unmigrated, Written};

const NOT_LISTED: Unmigrated = Unmigrated("one of its units is not in its owner's list.");

/// A seat's list, and the positions in it of the cards that were laid.
#[derive(Default)]
struct Army {
    roster: Value,
    laid: Vec<usize>,
}

/// A 41kR army was handed in once and laid once. If either was undone, it was done again before any
/// unit was enlisted, so the latest is always the one that counts.
pub(super) fn add_sheets(game: &mut Written) -> Result<(), Unmigrated> {
    let players = game.founding["players"].as_array().into_iter().flatten();
    let army = |player: &Value| Army { roster: player["roster"].clone(), laid: Vec::new() };
    let mut armies: BTreeMap<_, _> = (0..).zip(players.map(army)).collect();

    let (on_screen, mut names) = (game.founding["screen"] == true, Vec::new());

    for fact in game.facts() {
        let (mustered, laid) = (&fact["forces"]["mustered"], &fact["forces"]["laid"]);
        if let Some(seat) = mustered["seat"].as_u64() {
            armies.entry(seat).or_default().roster = mustered["roster"].clone();
        } else if let Some(seat) = laid["seat"].as_u64() {
            armies.entry(seat).or_default().laid =
                Vec::deserialize(&laid["cards"]).map_err(|_| NOT_LISTED)?;
        } else if let Some(enlisted) = fact.pointer_mut("/kr/enlisted") {
            let ((seat, card), position): ((u64, usize), usize) =
                Deserialize::deserialize(&*enlisted).map_err(|_| NOT_LISTED)?;
            let unit = armies.get(&seat).and_then(|army| army.unit(card, position));
            let mut sheet = reader::sheet(unit.ok_or(NOT_LISTED)?)
                .ok_or(Unmigrated("one of its units could never have fought."))?;
            if on_screen {
                sheet["name"] = numbered(
                    &mut names,
                    (seat, card, position),
                    sheet["name"].as_str().unwrap_or_default(),
                )
                .into();
            }
            *enlisted = json!([[seat, card], position, sheet]);
        }
    }
    Ok(())
}

/// On screen, namesakes were numbered as they were enlisted. `names` are those given so far, and
/// start afresh if a unit comes again after an undo.
fn numbered<K: PartialEq>(names: &mut Vec<(K, String)>, unit: K, name: &str) -> String {
    if names.iter().any(|(other, _)| *other == unit) {
        names.clear();
    }
    let mut tries = [name.to_owned()].into_iter().chain((2..).map(|nth| format!("{name} {nth}")));
    let free = tries.find(|name| names.iter().all(|(_, taken)| taken != name)).unwrap_or_default();
    names.push((unit, free.clone()));
    free
}

impl Army {
    /// Cards are numbered from 1 as they were laid. A card's own units come before its riders'.
    fn unit(&self, card: usize, position: usize) -> Option<&Value> {
        let card = &self.roster["cards"][*self.laid.get(card.checked_sub(1)?)?];
        let riders = card["riders"].as_array().into_iter().flatten();
        let holders = [card].into_iter().chain(riders);
        holders.filter_map(|holder| holder["units"].as_array()).flatten().nth(position)
    }
}
