//! The effects that take a number, such as `{ strength = 1 }`, and what some effects come to.

use crate::edition::{EVERY, KR, LATER, SIXTH};
use crate::{Abilities, Ability, Edition, Takes, Term, Topic};

/// How two of the same effect combine.
#[derive(Clone, Copy, PartialEq)]
enum Combined {
    Add,
    Least,
}

macro_rules! numbers {
    ($($name:ident $verb:literal $combined:ident($least:literal, $most:literal) $topic:ident
        $editions:ident $says:literal,
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Number {
            $(#[doc = concat!("It ", $says, ".")] $name,)*
        }

        impl Number {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn term(self) -> Term {
                const TERMS: &[Term] =
                    &[$(Term { verb: $verb, takes: Takes::Number($least, $most), says: $says },)*];
                TERMS[self as usize]
            }

            fn combined(self) -> Combined {
                match self { $(Self::$name => Combined::$combined,)* }
            }

            pub fn topic(self) -> Topic {
                match self { $(Self::$name => Topic::$topic,)* }
            }

            /// The editions whose rules act on it.
            pub(super) fn editions(self) -> &'static [Edition] {
                match self { $(Self::$name => $editions,)* }
            }
        }
    };
}

numbers! {
    Strength "strength" Add(-6, 6) Attack EVERY "has {+} Strength",
    StrengthIs "strength_is" Least(0, 10) Attack LATER "has Strength {}",
    ToHit "to_hit" Add(-6, 6) Attack EVERY "has {+} to hit",
    HitsOn "hits_on" Least(2, 6) Attack LATER "hits on {}+ at worst",
    ToWound "to_wound" Add(-6, 6) Attack EVERY "has {+} to wound",
    WoundsOn "wounds_on" Least(1, 6) Wound EVERY "wounds on {}+ at worst",
    Ap "ap" Least(1, 6) Wound LATER "is AP{} at worst",
    SaveModifier "save_modifier" Add(-6, 6) Attack KR "puts {+} on its target's armour save",
    ExtraHits "extra_hits" Add(1, 3) Wound LATER "scores {} more hits",
    Penetration "penetration" Add(-6, 6) Attack LATER "has {+} to penetrate",
    ArmourAtMost "armour_at_most" Least(9, 14) Attack LATER "counts armour above {} as {}",
    GlancesOn "glances_on" Least(2, 6) Attack LATER "at least glances a vehicle on {}+",
    PenetratesOn "penetrates_on" Least(2, 6) Attack LATER "penetrates a vehicle on {}+",
    ImmobilisesOn "immobilises_on" Least(2, 6) Attack LATER
        "immobilises a vehicle on {}+, in place of rolling to penetrate",
    Shots "shots" Add(-6, 6) Shot LATER "has {+} shots",
    Bs "bs" Add(-6, 6) Shot EVERY "has {+} Ballistic Skill",
    BsAtMost "bs_at_most" Least(1, 10) Shot LATER "has Ballistic Skill {} at most",
    FullWeapons "full_weapons" Add(1, 3) Firing LATER "fires {} more of its weapons in full",
    Ws "ws" Add(-6, 6) Blow EVERY "has {+} Weapon Skill",
    WsAtMost "ws_at_most" Least(1, 10) Blow LATER "has Weapon Skill {} at most",
    Initiative "initiative" Add(-6, 6) Blow EVERY "has {+} Initiative",
    InitiativeAtMost "initiative_at_most" Least(1, 10) Blow LATER "has Initiative {} at most",
    InitiativeDivided "initiative_divided_by" Least(2, 3) Blow LATER "divides its Initiative by {}",
    Attacks "attacks" Add(-6, 6) Blow EVERY "has {+} Attacks",
    ImpactHits "impact_hits" Add(1, 3) Blow LATER
        "scores {} hits at Initiative 10 as it charges, with its own Strength and no AP",
    Toughness "toughness" Add(-6, 6) Defence EVERY "has {+} Toughness",
    Save "save" Add(-6, 6) Defence EVERY "has {+} to its armour save",
    ArmourSave "armour_save" Least(2, 6) Defence LATER "has a {}+ armour save",
    Invulnerable "invulnerable" Least(2, 6) Defence EVERY "has a {}+ save that nothing modifies",
    Cover "cover" Add(-6, 6) Defence LATER "has {+} to its cover save",
    CoverSave "cover_save" Least(2, 6) Defence LATER "has a {}+ cover save",
    FeelNoPain "feel_no_pain" Least(2, 6) Defence LATER "ignores an unsaved wound on {}+",
    Leadership "leadership" Add(-6, 6) Morale EVERY "has {+} Leadership",
    FallBack "fall_back" Add(-6, 6) Morale LATER "falls back {+}\"",
    Move "move" Add(-6, 6) Moving EVERY "moves {+}\"",
    Charge "charge" Add(-6, 6) Moving LATER "charges {+}\"",
    Places "places" Add(1, 5) Moving SIXTH "takes {} more places in a transport",
    Reserves "reserves" Add(-3, 3) Other LATER "has {+} to its rolls for reserves",
    RepairsOn "repairs_on" Least(2, 6) Other LATER
        "may try to end being Immobilised in place of shooting, on {}+",
    RegainsOn "regains_on" Least(2, 6) Other LATER
        "regains a Wound or a Hull Point at the end of its turn on {}+",
}

impl Number {
    /// A characteristic with something added, which keeps it from 1 to 10.
    pub fn changed(value: u8, by: i8) -> u8 {
        if by == 0 { value } else { value.saturating_add_signed(by).clamp(1, 10) }
    }

    /// Whether an effect with this value changes nothing.
    pub(super) fn is_idle_at(self, value: i8) -> bool {
        value == 0 && self.combined() == Combined::Add
    }

    /// Whether it is the score that a die needs, and so is written with a plus.
    pub(super) fn is_a_roll(self) -> bool {
        self.term().says.contains("{}+")
    }
}

/// What some effects come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum {
    pub abilities: Abilities,
    numbers: [Option<i8>; Number::ALL.len()],
}

impl Default for Sum {
    fn default() -> Self {
        Self { abilities: Abilities::default(), numbers: [None; Number::ALL.len()] }
    }
}

impl Sum {
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.has(ability)
    }

    /// What is added to something.
    pub fn by(&self, number: Number) -> i8 {
        self.numbers[number as usize].unwrap_or(0)
    }

    /// How many more there are of something.
    pub fn more(&self, number: Number) -> u8 {
        self.by(number).max(0).unsigned_abs()
    }

    /// The least that any effect gives, of a roll, a save or a limit.
    pub fn least(&self, number: Number) -> Option<u8> {
        self.numbers[number as usize].map(i8::unsigned_abs)
    }

    /// A characteristic with what is added to it.
    pub fn change(&self, number: Number, value: u8) -> u8 {
        Number::changed(value, self.by(number))
    }

    /// A value, or the least that an effect gives if that is less.
    pub fn at_most(&self, number: Number, value: u8) -> u8 {
        self.least(number).map_or(value, |least| least.min(value))
    }

    pub(super) fn add(&mut self, number: Number, value: i8) {
        let so_far = &mut self.numbers[number as usize];
        *so_far = Some(match (*so_far, number.combined()) {
            (None, _) => value,
            (Some(so_far), Combined::Add) => so_far.saturating_add(value).clamp(-20, 20),
            (Some(so_far), Combined::Least) => so_far.min(value),
        });
    }
}
