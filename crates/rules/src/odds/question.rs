//! From stat lines to questions that can be answered.

use effects::SpecialRules;

use super::unknown::Known;
use crate::attack::{
    Ability, BadLine, Charts, Circumstances, Facing, Key, Rank, Stance, StatLine, Stats,
};

/// The largest questions that are answered.
pub mod limits {
    /// Shots in one volley.
    pub const SHOTS: u32 = 10_000;
    /// Attacks whose wounds are of two kinds, on a unit whose models differ.
    pub const IN_ORDER: u32 = 200;
    /// Wounds in a unit that is shot at.
    pub const TARGET_WOUNDS: u32 = 2_000;
    /// Kinds of model in a unit, or of weapon in a volley.
    pub const KINDS: usize = 20;
    /// Wounds in a unit in melee.
    pub const MELEE_WOUNDS: u32 = 200;
    /// Dice in a Tactical Reroll.
    pub const REROLLED: u32 = 2_000;
    /// Onlookers at a Duel.
    pub const ONLOOKERS: u16 = 100;
    /// Ways that a melee can go, summed over its steps.
    pub const WAYS: usize = 2_000_000;
    /// Slots among the cards of a force.
    pub const CATEGORIES: usize = 12;
    /// Scouts cards.
    pub const SCOUTS: usize = 50;
}

/// Why a question gets no odds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unanswerable {
    #[error(transparent)]
    Line(#[from] BadLine),
    #[error("That is too large a question: the limit is {most} {what}.")]
    TooLarge { most: usize, what: &'static str },
    #[error("{0}")]
    Unfit(&'static str),
    /// Nothing is wrong with the question, but it lacks what an answer needs.
    #[error("{0}")]
    Unknown(String),
}

impl Unanswerable {
    pub(super) fn unless_within<N: TryInto<usize>>(
        size: N,
        most: N,
        what: &'static str,
    ) -> Result<(), Self> {
        let [size, most] = [size, most].map(|number| number.try_into().unwrap_or(usize::MAX));
        if size <= most { Ok(()) } else { Err(Self::TooLarge { most, what }) }
    }
}

/// Shooting: who fires what, and at whom.
#[derive(Clone, Debug)]
pub struct Volley {
    pub(super) firer: Stats,
    /// Each with its count.
    pub(super) guns: Vec<(Stats, u16)>,
    pub(super) target: Vec<Rank>,
    pub(super) sight: Circumstances,
    /// What is left out or assumed, a sentence each.
    pub(super) notes: Vec<String>,
}

impl Volley {
    /// Reads a question. Every firer has each weapon, unless that has a count of its own. Weapons,
    /// and the target's kinds of model, are in the order that wounds are dealt and taken, with
    /// semicolons or line breaks between them.
    pub fn read(
        charts: Charts<'_>,
        firers: &str,
        weapons: &str,
        target: &str,
        sight: Circumstances,
    ) -> Result<Self, Unanswerable> {
        if weapons.trim().is_empty() {
            return Err(Unanswerable::Unknown("There is no gun to fire.".into()));
        }
        let rules = charts.special_rules();
        let [firers, weapons, target] = [firers, weapons, target].map(|it| Known::of(rules, it));
        let (firers, weapons, target) = (firers?, weapons?, target?);
        let mut notes = [firers.notes, weapons.notes, target.notes].concat();
        let firers = StatLine::read(rules, &firers.lines, |_| &[Key::Bs])?;
        let guns = StatLine::read_all(rules, &weapons.lines, |gun| {
            if charts.gives_strength(gun) { &[] } else { &[Key::S] }
        })?;
        let target = ranks(rules, &target.lines, |model| needed_against(model, sight.facing))?;
        if guns.iter().any(|gun| gun.stats.covers_an_area()) {
            notes.push(
                "A blast or template hits as many models as its count, with no scatter.".into(),
            );
        }
        Unanswerable::unless_within(guns.len(), limits::KINDS, "kinds of weapon")?;
        let wounds = wounds(&target);
        Unanswerable::unless_within(wounds, limits::TARGET_WOUNDS, "wounds in the target")?;
        let counted = |gun: StatLine| (gun.stats, gun.count.or(firers.count).unwrap_or(1));
        let guns = guns.into_iter().map(counted).collect();
        Ok(Self { firer: firers.stats, guns, target, sight, notes })
    }

    /// Reads a cover save such as `4+`. There is none in the `open`.
    pub fn cover(text: &str) -> Result<Option<u8>, Unanswerable> {
        match text.trim().to_lowercase().trim_end_matches('+') {
            "" | "open" | "none" => Ok(None),
            save => save
                .parse()
                .ok()
                .filter(|save| (2..=6).contains(save))
                .map(Some)
                .ok_or(Unanswerable::Unfit("Cover is a save from 2+ to 6+, or open.")),
        }
    }
}

/// One unit in a melee.
#[derive(Clone, Debug)]
pub struct Band {
    /// In the order that they take wounds.
    pub ranks: Vec<Rank>,
    /// The position of its Champion, or of the character who might have been.
    pub champion: Option<usize>,
    pub stance: Stance,
    /// What is left out, a sentence each.
    pub notes: Vec<String>,
}

impl Band {
    /// A Champion, and so many models who only look on.
    pub fn duellist(
        charts: Charts<'_>,
        champion: &str,
        onlookers: u16,
        charged: bool,
    ) -> Result<Self, Unanswerable> {
        Unanswerable::unless_within(onlookers, limits::ONLOOKERS, "onlookers")?;
        let crowd = Rank::from(StatLine { count: Some(onlookers), stats: Stats::default() });
        Self::led(charts, vec![crowd], champion, false, charged)
    }

    /// A Champion and his squad, which is empty if he is alone.
    pub fn read(
        charts: Charts<'_>,
        champion: &str,
        squad: &str,
        charged: bool,
    ) -> Result<Self, Unanswerable> {
        let (rules, needs) = (charts.special_rules(), |model: &Stats| fighting(model, true));
        let Known { lines, notes } = Known::of(rules, squad)?;
        let squad = if lines.trim().is_empty() { Vec::new() } else { ranks(rules, &lines, needs)? };
        let mut band = Self::led(charts, squad, champion, true, charged)?;
        band.notes.extend(notes);
        Ok(band)
    }

    /// A whole unit with no Champion. It may be one vehicle, which need not be able to strike back.
    pub fn unit(charts: Charts<'_>, models: &str, charged: bool) -> Result<Self, Unanswerable> {
        let Known { lines, notes } = Known::of(charts.special_rules(), models)?;
        let ranks = ranks(charts.special_rules(), &lines, |model| {
            needed_to_fight(charts, model, !charts.is_fourth())
        })?;
        Ok(Self { ranks, champion: None, stance: Stance { charged, ..Stance::default() }, notes })
    }

    /// Some ranks and a Champion, who needs his Leadership if he `checks`.
    fn led(
        charts: Charts<'_>,
        mut ranks: Vec<Rank>,
        champion: &str,
        checks: bool,
        charged: bool,
    ) -> Result<Self, Unanswerable> {
        let Known { lines, notes } = Known::of(charts.special_rules(), champion)?;
        let champion = StatLine::read(charts.special_rules(), &lines, |it| fighting(it, checks))?;
        if champion.count.is_some_and(|count| count > 1) {
            return Err(Unanswerable::Unfit("A Champion is one model: leave out the count."));
        }
        ranks.push(champion.into());
        if ranks.iter().any(|rank| rank.stats.is_tank()) {
            return Err(Unanswerable::Unfit(
                "A vehicle fights only if it walks: add the word walker.",
            ));
        }
        let stance = Stance { charged, ..Stance::default() };
        Ok(Self { champion: Some(ranks.len() - 1), ranks, stance, notes })
    }

    /// This unit, with its Champion in some state.
    pub(crate) fn with_champion(mut self, state: Ability) -> Self {
        if let Some(him) = self.champion.and_then(|position| self.ranks.get_mut(position)) {
            him.stats = him.stats.with_if(true, state);
        }
        self
    }

    /// This unit, Demoralized unless it is Fearless (CH-1, CH-3).
    pub fn demoralized(mut self, charts: Charts<'_>) -> Self {
        let fearless = self.nerve(charts).is_some_and(|nerve| nerve.is_fearless());
        for rank in &mut self.ranks {
            rank.stats = rank.stats.with_if(!fearless, Ability::Demoralized);
        }
        self
    }
}

/// The number that a model needs to be attacked from one side.
fn needed_against(model: &Stats, facing: Facing) -> &'static [Key] {
    match (model.has(Ability::Vehicle), facing) {
        (false, _) => &[Key::T],
        (true, Facing::Front) => &[Key::Front],
        (true, Facing::Side) => &[Key::Side],
        (true, Facing::Rear) => &[Key::Rear],
    }
}

/// The numbers that a model needs to be shot at from any side.
pub(crate) fn needed_to_shoot_at(model: &Stats) -> Vec<Key> {
    let mut keys = Facing::ALL.map(|facing| needed_against(model, facing)).concat();
    keys.dedup();
    keys
}

/// As [`fighting`], but a vehicle that can't strike back needs only the armour that is struck.
pub(crate) fn needed_to_fight(charts: Charts<'_>, model: &Stats, checks: bool) -> &'static [Key] {
    match model.is_tank() {
        true => needed_against(model, charts.facing_struck(model, Default::default())),
        false => fighting(model, checks),
    }
}

/// The numbers that a model needs to fight, and perhaps to take a check.
fn fighting(model: &Stats, checks: bool) -> &'static [Key] {
    use Key::{A, Front, I, Ld, S, T, Ws};
    match (model.has(Ability::Vehicle), checks) {
        (true, _) => &[Ws, S, Front, I, A],
        (false, false) => &[Ws, S, T, I, A],
        (false, true) => &[Ws, S, T, I, A, Ld],
    }
}

fn ranks(
    rules: &SpecialRules,
    text: &str,
    needs: impl Fn(&Stats) -> &'static [Key],
) -> Result<Vec<Rank>, Unanswerable> {
    let ranks: Vec<_> =
        StatLine::read_all(rules, text, needs)?.into_iter().map(Rank::from).collect();
    Unanswerable::unless_within(ranks.len(), limits::KINDS, "kinds of model")?;
    let models: u32 = ranks.iter().map(|rank| u32::from(rank.health.models)).sum();
    if models > 1 && ranks.iter().any(|rank| rank.stats.has(Ability::Vehicle)) {
        return Err(Unanswerable::Unfit("Ask about one vehicle at a time."));
    }
    Ok(ranks)
}

pub(super) fn wounds(ranks: &[Rank]) -> u32 {
    ranks.iter().map(Rank::wounds_left).sum()
}
