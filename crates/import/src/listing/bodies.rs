//! Decides which selections are miniatures, and which stat line each has.
//!
//! A list's own `type` cannot be trusted for this: troopers are often upgrades, characters are
//! often units, and a squad may be a model with its real models inside.

use army::{Model, Stat};
use itertools::Itertools;

use super::{
    Kind, Selection,
    armoury::sounds_like_weapon,
    names::{self, covers, resemblance, stems},
};
use crate::spelling;

/// A selection, and the miniatures that it stands for.
pub(super) struct Part<'a> {
    pub(super) selection: &'a Selection,
    pub(super) body: Option<Model>,
    /// Its stat lines that no miniature took.
    pub(super) spare_lines: Vec<Model>,
    pub(super) parts: Vec<Part<'a>>,
    /// The name of the stat line that `body` has.
    line_name: Option<String>,
}

/// The stat lines that a selection may take from those above it.
#[derive(Clone, Copy, Default)]
struct Offer<'a> {
    lines: &'a [Model],
    /// Whether they are its parent's own.
    direct: bool,
    /// Whether they belong to one miniature, so that only a namesake may take them.
    personal: bool,
    /// Those of the selections beside it, which only a namesake may take.
    beside: &'a [Model],
}

/// The most stat lines of one squad that a trooper without one is compared with.
const MOST_LINES: usize = 50;

impl<'a> Part<'a> {
    pub(super) fn of(selection: &'a Selection) -> Self {
        Self::resolve(selection, Offer::default())
    }

    fn resolve(selection: &'a Selection, offer: Offer<'_>) -> Self {
        let outfit = outfit(selection);
        let mut own: Vec<_> = outfit.unwrap_or(selection).stat_lines().dedup().collect();
        let beside = selection.children.iter().flat_map(Selection::stat_lines);
        let beside: Vec<_> = beside.dedup().take(MOST_LINES).collect();
        let passed_on = match own.as_slice() {
            [] if beside.is_empty() && selection.kind == Kind::Upgrade => {
                Offer { direct: false, ..offer }
            }
            [] => Offer { direct: false, beside: &beside, ..offer },
            lines => Offer {
                lines,
                beside: &beside,
                direct: true,
                personal: selection.kind == Kind::Model || lines.iter().all(Model::is_character),
            },
        };
        let parts: Vec<_> = selection
            .children
            .iter()
            .map(|child| match outfit {
                Some(outfit) if std::ptr::eq(outfit, child) => Self::wargear(child),
                _ => Self::resolve(child, passed_on),
            })
            .collect();
        let mut part =
            Self { selection, body: None, spare_lines: Vec::new(), parts, line_name: None };

        let lines_offered = own.len();
        let taken: Vec<_> =
            part.tree().into_iter().filter_map(|part| part.line_name.clone()).collect();
        own.retain(|line| !taken.contains(&line.name));
        let line = if lines_offered == 0 {
            part.borrowed_line(offer)
        } else {
            let is_itself = |line: &Model| {
                own.len() == lines_offered || stems(&line.name) == stems(&selection.name)
            };
            closest(&own, &selection.name).filter(|line| is_itself(line)).cloned()
        };
        own.retain(|spare| Some(spare) != line.as_ref());
        part.spare_lines = own;
        part.line_name = line.as_ref().map(|line| line.name.clone());
        part.body = line.map(|line| embody(selection, line));
        part
    }

    fn wargear(selection: &'a Selection) -> Self {
        let parts = selection.children.iter().map(Self::of).collect();
        Self { selection, body: None, spare_lines: Vec::new(), parts, line_name: None }
    }

    /// For a selection without a stat line: the one that it inherits, a blank one if it is a
    /// miniature all the same, or nothing if it is not one.
    fn borrowed_line(&self, offer: Offer<'_>) -> Option<Model> {
        let Selection { name, kind, .. } = self.selection;
        let likeliest = closest(offer.lines, name);
        let is_armed = self.is_armed();
        let is_trooper =
            |line: &&Model| !line.is_character() && names::is_trooper(name, &line.name, is_armed);
        let above = offer.lines.iter().filter(|_| !offer.personal || self.selection.number > 1);
        let trooper = above.chain(offer.beside).filter(is_trooper);
        let trooper = trooper.max_by_key(|line| resemblance(&line.name, name));
        if *kind != Kind::Model {
            let is_namesake = |line: &&Model| {
                offer.direct && *kind == Kind::Upgrade && stems(&line.name) == stems(name)
            };
            let is_weapon = self.selection.weapons().any(|it| stems(&it.name) == stems(name));
            // Several of something that each hold a weapon are the squad's troopers, by any name.
            let is_rank = self.selection.number > 1
                && is_armed
                && offer.direct
                && !offer.personal
                && !names::has_any(name, &["weapon", "wargear", "option", "upgrade"])
                && !sounds_like_weapon(name);
            let is_on_foot =
                |line: &&Model| !line.is_character() && line.stats.text(Stat::T).is_some();
            let trooper = trooper.or(offer.lines.iter().find(is_on_foot).filter(|_| is_rank));
            let trooper = trooper.filter(|_| *kind == Kind::Upgrade && !is_weapon);
            let line = likeliest.filter(is_namesake).or(trooper);
            return line.cloned().filter(|_| self.bodies().is_empty());
        }
        let is_wrapper = self.has_passengers()
            || self.bodies().iter().any(|body| resemblance(&body.name, name) > 0);
        let mut weapons = self.selection.weapons();
        if is_wrapper || weapons.any(|weapon| spelling::key(&weapon.name) == spelling::key(name)) {
            return None;
        }
        let inherited =
            likeliest.filter(|line| !offer.personal || resemblance(&line.name, name) > 0);
        let is_own = |line: &&Model| stems(&line.name) == stems(names::head(name));
        let namesake = offer.lines.iter().chain(offer.beside).find(is_own);
        Some(namesake.or(trooper).or(inherited).cloned().unwrap_or_default())
    }

    /// Whether there is a weapon beneath it for each of its number.
    fn is_armed(&self) -> bool {
        let Selection { children, number, .. } = self.selection;
        children.iter().any(|child| child.number >= *number && child.has_weapon())
    }

    /// Itself and every part beneath it, parents first.
    pub(super) fn tree(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.parts.iter().flat_map(Self::tree)).collect()
    }

    /// Its own miniatures and all those beneath it.
    pub(super) fn bodies(&self) -> Vec<&Model> {
        self.tree().into_iter().filter_map(|part| part.body.as_ref()).collect()
    }

    /// Whether it holds anyone on foot, or a walker, outside a vehicle.
    pub(super) fn has_passengers(&self) -> bool {
        match &self.body {
            Some(body) => {
                let drives =
                    body.stats.text(Stat::Front).is_some() && body.stats.text(Stat::WS).is_none();
                !drives && !self.is_filed_as_transport()
            }
            None => self.parts.iter().any(Self::has_passengers),
        }
    }

    pub(super) fn is_filed_as_transport(&self) -> bool {
        let slot = spelling::key(&self.selection.slot);
        matches!(slot.trim_end_matches('s'), "dedicatedtransport" | "transport")
    }
}

/// The first of the lines whose name is most like `name`.
fn closest<'a>(lines: &'a [Model], name: &str) -> Option<&'a Model> {
    lines.iter().min_by_key(|line| {
        (std::cmp::Reverse(resemblance(&line.name, name)), stems(&line.name).len())
    })
}

/// The upgrade, such as a bike, heavy armour or a higher rank, that carries its wearer's changed stat line.
fn outfit(wearer: &Selection) -> Option<&Selection> {
    let is_miniature = |it: &Selection| it.kind == Kind::Model || it.has_stat_line();
    let is_individual = is_miniature(wearer);
    let is_alone = || wearer.children.iter().filter(|child| is_miniature(child)).count() == 1;
    let is_outfit = |child: &&Selection| {
        child.kind == Kind::Upgrade
            && child.number == wearer.number
            && child.stat_lines().any(|line| {
                let is_higher_rank = line.is_character()
                    && is_individual
                    && wearer.number == 1
                    && wearer.stat_lines().all(|own| own.is_character())
                    && names::noun(&child.name) == names::noun(&wearer.name);
                is_higher_rank
                    || (covers(&line.name, &wearer.name)
                        && resemblance(&child.name, &wearer.name) == 0)
            })
    };
    wearer.children.iter().find(is_outfit).filter(|_| is_individual || is_alone())
}

fn embody(selection: &Selection, line: Model) -> Model {
    let (each, name) = names::count_in_name(&selection.name);
    let name = match &selection.custom_name {
        custom if !custom.is_empty() => custom.clone(),
        _ if names::is_promotion(name) && !line.name.is_empty() => line.name.clone(),
        _ => name.to_owned(),
    };
    Model { name, count: selection.number.saturating_mul(each), ..line }
}
