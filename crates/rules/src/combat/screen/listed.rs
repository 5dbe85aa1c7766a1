//! A list's units, with all that the board needs and the table does not: bases, moves, seats and
//! the sizes of blasts. Nobody is there to be asked, so a number that a list lacks takes a usual value.

use std::ops::Deref;

use army::{Card, Category, Force, Points, Range, Role, Roster, Weapon};
use dice::Seat;
use serde::{Deserialize, Serialize};

use super::{Fact, Stride, harm::Matchups, psychic};
use crate::{
    Finding, Outcome, Report, Terms,
    attack::{Ability, Charts, Facing, Key, Stats},
    battle::{
        ListRules, Place,
        size::{self, Size},
    },
    combat::{
        Need, Umpire, listed,
        sheet::{Firearm, Origin, Sheet},
    },
    words,
};

/// What a gun reaches if its list does not say, and what stands for no limit.
const USUAL_RANGE: u16 = 24;
const ANY_RANGE: u16 = 240;
/// The length of a flame template.
pub(super) const FLAME: u16 = 8;
/// So that [`Umpire::number`] can tell every unit apart.
pub(super) const MOST_CARDS: usize = 60;
pub(super) const MOST_ON_A_CARD: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry<S: Default = Stats> {
    pub(super) sheet: Sheet<S>,
    pub(super) traits: Traits,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Traits {
    /// Its position on its card, and as an [`Origin`] counts that.
    pub(super) position: usize,
    pub(super) number: u16,
    pub(super) slot: Category,
    /// Its share of its card's cost.
    pub(super) points: Points,
    pub(super) base_mm: u8,
    pub(super) stride: Stride,
    /// The places that it has for passengers, and how many of those may fire.
    pub(super) seats: u16,
    pub(super) fire_points: u16,
    /// Whether it was bought as a unit's transport, and whether as one that hides its passengers.
    pub(super) is_dedicated: bool,
    pub(super) is_closed: bool,
    /// Whether it must come by Deep Strike, and then can't move.
    pub(super) is_pod: bool,
    /// Whether it comes by Drop Pod Assault.
    pub(super) drops_early: bool,
    pub(super) is_flyer: bool,
    pub(super) is_swarm: bool,
    /// Whether the foe that its rules name is anyone that it could meet.
    pub(super) has_any_foe: bool,
    pub(super) mastery: u8,
    /// By gun.
    pub(super) reaches: Vec<Reach>,
    /// What has been given a usual value.
    pub(super) assumed: Vec<String>,
}

/// How far a gun fires, and what it covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Reach {
    pub(super) least: u16,
    pub(super) most: u16,
    /// The inches across its blast marker.
    pub(super) blast: u8,
    /// Whether it is a psychic power.
    pub(super) is_power: bool,
}

/// A unit as its list has it.
#[derive(Debug)]
pub struct Listed {
    entry: Entry,
    /// Its position among all the units of all the lists.
    pub(super) serial: usize,
    pub(super) matchups: Matchups,
}

impl Deref for Listed {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        &self.entry
    }
}

impl Listed {
    pub(super) fn new(entry: Entry, serial: usize, all: usize) -> Self {
        Self { entry, serial, matchups: Matchups::new(all) }
    }

    pub fn name(&self) -> &str {
        &self.sheet.name
    }

    pub fn points(&self) -> f64 {
        self.traits.points.as_f64()
    }

    pub fn models(&self) -> u32 {
        self.sheet.groups.iter().map(|group| u32::from(group.size)).sum()
    }

    /// The model that most of it is.
    pub(super) fn usual_model(&self) -> Stats {
        self.sheet
            .groups
            .iter()
            .min_by_key(|it| it.place_in_queue())
            .map(|it| it.stats)
            .unwrap_or_default()
    }

    pub fn has(&self, ability: Ability) -> bool {
        self.sheet.groups.iter().any(|group| group.stats.has(ability))
    }
}

impl<S: Default> Entry<S> {
    pub(super) fn map<T: Default>(self, to: impl Fn(S) -> T + Copy) -> Entry<T> {
        Entry { sheet: self.sheet.map(to), traits: self.traits }
    }
}

/// The units on a card. With `is_secret`, a closed transport says nothing of its passengers (MR-19).
pub(super) fn read_card(
    charts: Charts<'_>,
    seat: Seat,
    card: &Card,
    is_secret: bool,
) -> Vec<Entry> {
    let mut hulls = card.transport_only().filter(|_| is_secret).into_iter().flat_map(|it| it.units);
    let costs = card.unit_costs();
    let unpriced = costs.iter().filter(|cost| cost.is_none()).count().max(1) as u32;
    let rest = card.points.unwrap_or_default() - costs.iter().flatten().copied().sum();
    let entry = |(position, unit): (usize, &army::Unit)| {
        let hull = (unit.role == Role::Transport).then(|| hulls.next()).flatten();
        let Entry { sheet, traits } = read_unit(charts, seat, hull.as_ref().unwrap_or(unit));
        let cost = costs.get(position).copied().flatten();
        let traits = Traits {
            position,
            number: Origin::of(Place(seat, 0), card, position).position,
            slot: card.category.standard_counterpart().clone(),
            points: cost.unwrap_or(rest.max(Points::ZERO).share(1, unpriced)),
            ..traits
        };
        Entry { sheet, traits }
    };
    card.all_units().enumerate().map(entry).filter(|it| !it.sheet.groups.is_empty()).collect()
}

fn read_unit(charts: Charts<'_>, seat: Seat, unit: &army::Unit) -> Entry {
    let (mut sheet, mut assumed) = (listed::unit(charts, seat, unit), Vec::new());
    let kind = unit
        .models
        .iter()
        .max_by_key(|it| it.count)
        .map_or(String::new(), |it| it.kind.to_lowercase());
    let is_named = |word: &str| unit.name.to_lowercase().contains(word);
    let is_pod = unit.is_vehicle()
        && (unit.has_rule("Immobile") || (is_named("drop pod") && !kind.contains("hover")));
    let powers = psychic::arm(unit, &mut sheet);
    for group in &mut sheet.groups {
        let needs = Facing::ALL.map(Need::Defend).into_iter().chain([
            Need::Fight,
            Need::Check,
            Need::Shoot,
        ]);
        for key in needs.flat_map(|need| need.keys(charts, &group.stats)).collect::<Vec<_>>() {
            assumed.extend(fill(&mut group.stats, key).map(|it| format!("{it} for a model")));
        }
    }
    // A gun with no Strength is no more than a name, so it is left out.
    for gun in &mut sheet.guns {
        if gun.stats.known(Key::S).is_none() && !charts.gives_strength(&gun.stats) {
            assumed.extend(
                (!gun.spare).then(|| format!("{} never fires, as it has no Strength", gun.name)),
            );
            gun.carriers = vec![(u8::MAX, 0)];
        }
        [Key::Ap, Key::Shots].into_iter().for_each(|key| drop(fill(&mut gun.stats, key)));
    }

    let models = || sheet.groups.iter().map(|group| &group.stats);
    let model = sheet.groups.iter().max_by_key(|it| it.size).map(|it| it.stats).unwrap_or_default();
    let stride =
        models().map(|it| Stride::of(charts, it, &kind)).reduce(Stride::with).unwrap_or_default();
    let carries = model.is_tank() && unit.is_a_transport();
    let seats = unit
        .capacity()
        .filter(|_| model.is_tank())
        .or(carries.then_some(army::Unit::USUAL_CAPACITY));
    assumed.extend(
        (carries && unit.capacity().is_none())
            .then(|| format!("A transport holds {}", army::Unit::USUAL_CAPACITY)),
    );
    let reach = |(position, gun): (usize, &Firearm)| {
        let weapon = unit.weapons.iter().find(|it| it.name == gun.name);
        let reach = Reach::of(gun, weapon);
        Reach { is_power: reach.is_power || position >= powers, ..reach }
    };
    let traits = Traits {
        base_mm: base_mm(&model, &kind),
        stride: if is_pod { Stride::default() } else { stride },
        seats: seats.unwrap_or(0),
        fire_points: if model.has(Ability::OpenTopped) {
            u16::MAX
        } else {
            unit.fire_points().unwrap_or(0)
        },
        is_dedicated: unit.role != Role::Unit,
        is_closed: unit.role == Role::Transport,
        is_pod,
        drops_early: unit.has_rule("Drop Pod Assault") && unit.is_vehicle(),
        is_flyer: kind.contains("flyer"),
        is_swarm: kind.contains("swarm") || unit.has_rule("Swarms"),
        has_any_foe: unit.rules.iter().all(|rule| names_anyone(&rule.name)),
        mastery: psychic::mastery(unit),
        reaches: sheet.guns.iter().enumerate().map(reach).collect(),
        assumed,
        ..Traits::default()
    };
    Entry { sheet, traits }
}

/// Gives a number its usual value if it is not known, and says so. A save or an AP is just lacking.
fn fill(stats: &mut Stats, key: Key) -> Option<String> {
    if stats.known(key).is_some() {
        return None;
    }
    *stats = stats.with(key, if key.may_lack() { 0 } else { key.usual() });
    (!key.may_lack()).then(|| format!("{} is taken as {}", key.name(), key.usual()))
}

/// Whether a rule's name has no foe in brackets, or one that is in every army.
fn names_anyone(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_of_a_foe = name.contains('(') && (name.contains("hatred") || name.contains("preferred"));
    !is_of_a_foe || ["infantry", "every", "(all"].iter().any(|word| name.contains(word))
}

/// Bases are round, and go by a model's type.
fn base_mm(model: &Stats, kind: &str) -> u8 {
    let is_large = model.has(Ability::Bike)
        || model.has(Ability::Beast)
        || kind.contains("swarm")
        || kind.contains("artillery");
    match () {
        () if model.is_tank() && model.get(Key::Side) >= 14 => 115,
        () if model.is_tank() => 90,
        () if model.has(Ability::Walker) || model.has(Ability::Monstrous) => 60,
        () if is_large
            || (model.optional(Key::Sv) == Some(2) && model.has(Ability::DeepStrikes)) =>
        {
            40
        }
        () => 25,
    }
}

impl Reach {
    fn of(gun: &Firearm, weapon: Option<&Weapon>) -> Self {
        let words =
            weapon.map_or(String::new(), |it| format!("{} {}", it.kind, it.special).to_lowercase());
        let (least, most) = match weapon.and_then(|it| it.range().value()) {
            _ if gun.stats.has(Ability::Template) => (0, FLAME),
            Some(Range::Inches { min, max }) => (min, max),
            Some(Range::Unlimited { min }) => (min, ANY_RANGE),
            _ if gun.stats.has(Ability::Grenade) => (0, FLAME),
            _ => (0, gun.range.unwrap_or(USUAL_RANGE)),
        };
        let sizes = [("apocalyptic", 10), ("massive", 7), ("large", 5), ("5\"", 5), ("7\"", 7)];
        let blast = sizes.into_iter().find(|(word, _)| words.contains(word)).map_or(3, |it| it.1);
        let blast = if gun.stats.has(Ability::Ordnance) { blast.max(5) } else { blast };
        Self { least, most, blast, is_power: words.contains("witchfire") }
    }
}

impl Umpire<'_> {
    pub(super) fn read_lists(self) -> Outcome {
        let list = |seat: Seat| {
            let read = |card| read_card(self.charts, seat, card, self.battle.terms.hides_lists());
            let stored = |entry: Entry| entry.map(|stats| self.line(stats));
            self.battle
                .army(seat)
                .cards()
                .iter()
                .map(|card| read(card).into_iter().map(stored).collect())
                .collect()
        };
        Outcome::of(Fact::Listed(self.battle.seats().map(list).collect()))
    }

    /// A unit with a namesake is numbered. In a hidden list every name has its card's number, since
    /// a number of its own would tell of others.
    pub(super) fn enlist_all(self) -> Outcome {
        let (mut outcome, is_secret) = (Outcome::nothing(), self.battle.terms.hides_lists());
        for seat in self.battle.seats() {
            let mut taken = Vec::<String>::new();
            for placed in self.battle.forces.fielded(seat) {
                let Some(card) = self.battle.forces.index(placed.place) else { continue };
                let name = |listed: &std::sync::Arc<Listed>| {
                    let name = match is_secret {
                        true => format!("{} ({})", listed.name(), placed.place.1),
                        false => listed.name().to_owned(),
                    };
                    let name = words::numbered(&name, |it| taken.iter().any(|taken| taken == it));
                    taken.push(name.clone());
                    name
                };
                let names = self.listed_on(seat, card).iter().map(name).collect();
                outcome = outcome.and(Fact::Fielded { place: placed.place, card, names });
            }
        }
        outcome.and(Fact::Surveyed)
    }
}

/// What the board asks of a list in 4th and 6th edition.
#[derive(Debug)]
pub(crate) struct Fieldable;

impl ListRules for Fieldable {
    fn check(&self, terms: &Terms, roster: &Roster) -> Report {
        let Some(charts) = Charts::of(terms.edition, &terms.house) else {
            return Report::default();
        };
        let (mut problems, mut sizes) = (Vec::new(), Vec::new());
        if roster.is_second_edition() {
            problems.push("Its stat lines are for 2nd edition.".into());
        }
        if roster.cards.len() > MOST_CARDS
            || roster.cards.iter().any(|it| it.all_units().count() > MOST_ON_A_CARD)
        {
            problems.push(format!("On screen a list has at most {MOST_CARDS} cards, of at most {MOST_ON_A_CARD} units each."));
        }
        for card in roster.cards.iter().take(MOST_CARDS) {
            let size = |Entry { sheet, traits }: Entry| Size {
                models: sheet.groups.iter().map(|it| usize::from(it.size)).sum(),
                base_mm: traits.base_mm,
                weapons: sheet.guns.iter().map(|it| it.carriers.len()).sum(),
            };
            sizes.extend(read_card(charts, Seat::FIRST, card, false).into_iter().map(size));
        }
        let has_models = |card: &Card| card.all_units().any(|unit| unit.model_count() > 0);
        if !roster.force(Force::Main).any(has_models) {
            problems.push(
                "On screen a list needs its models' stat lines, and this one has none.".into(),
            );
        }
        problems.extend(size::problems(&sizes, terms));
        let finding = |message| Finding { rule: "6E-1", message };
        Report { problems: problems.into_iter().map(finding).collect(), ..Report::default() }
    }

    fn check_room(&self, terms: &Terms) -> Result<(), String> {
        size::check_room(terms)
    }
}
