//! An edition's tables, and what its rolls are called.

use super::batch::Bite;
use dice::Purpose;
use effects::Conditions;
use effects::{Condition, Number, SpecialRules};

use super::{Ability, Attack, Key, Stats, Test};
use crate::{Edition, HouseRules, house::Attacks};

/// The attack rules of 4th or 6th edition. They are the same but where they say otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Charts<'a> {
    pub(super) tables: &'a Attacks,
    pub(super) fourth: bool,
}

/// An edition's rolls. Where there are two, the second is the reroll.
pub(crate) struct Rolls {
    pub(super) hit: [Purpose; 2],
    pub(super) wound: [Purpose; 2],
    pub(super) penetrate: [Purpose; 2],
    pub(super) save: [Purpose; 2],
    pub(super) pain: Purpose,
    pub(super) damage: Purpose,
    pub(super) morale: Purpose,
    pub(super) pinning: Purpose,
    pub(super) regroup: Purpose,
    pub(super) fall_back: Purpose,
    pub(super) sweep: Purpose,
    pub(super) consolidate: Purpose,
    pub(crate) cites: Cites,
}

/// Where in the rulebook an edition's rules stand.
#[derive(Clone, Copy)]
pub(crate) struct Cites {
    pub(crate) attacks: &'static str,
    pub(crate) vehicles: &'static str,
    pub(crate) assault: &'static str,
    pub(crate) morale: &'static str,
}

static FOURTH: Rolls =
    Rolls::citing(Cites { attacks: "4E-9", vehicles: "4E-10", assault: "4E-11", morale: "4E-11" });
static SIXTH: Rolls =
    Rolls::citing(Cites { attacks: "6E-3", vehicles: "6E-7", assault: "6E-4", morale: "6E-5" });

const fn with_reroll(first: Purpose, key: &'static str, title: &'static str) -> [Purpose; 2] {
    let second = Purpose { key, title, ..first };
    [first, second]
}

impl Rolls {
    const fn citing(cites: Cites) -> Self {
        let Cites { attacks, vehicles, assault, morale } = cites;
        let hit = Purpose::new("to-hit", "To hit").rule(attacks).verdicts("hit", "missed");
        let wound =
            Purpose::new("to-wound", "To wound").rule(attacks).verdicts("wounded", "failed");
        let penetrate = Purpose::new("penetrate", "To penetrate")
            .rule(vehicles)
            .verdicts("through", "bounced")
            .grades("glancing", "penetrating");
        let save = Purpose::new("save", "Saves").rule(attacks).verdicts("saved", "failed");
        Self {
            hit: with_reroll(hit, "to-hit-again", "Reroll to hit"),
            wound: with_reroll(wound, "to-wound-again", "Reroll to wound"),
            penetrate: with_reroll(penetrate, "penetrate-again", "Reroll to penetrate"),
            save: with_reroll(save, "save-again", "Reroll saves"),
            pain: Purpose::new("feel-no-pain", "Feel No Pain")
                .rule(attacks)
                .verdicts("ignored", "felt"),
            damage: Purpose::new("damage", "Damage").rule(vehicles),
            morale: Purpose::new("morale", "Morale check").rule(morale),
            pinning: Purpose::new("pinning", "Pinning test").rule(morale),
            regroup: Purpose::new("regroup", "Regroup").rule(morale),
            fall_back: Purpose::new("fall-back", "Fall back").rule(morale),
            sweep: Purpose::new("sweep", "Sweeping advance").rule(assault),
            consolidate: Purpose::new("consolidate", "Consolidate").rule(assault),
            cites,
        }
    }
}

/// What stands between a model and a wound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Guard {
    pub(super) save: u8,
    pub(super) feel_no_pain: u8,
    /// Whether a wound takes more than one.
    pub(super) outright: bool,
    /// Whether each unsaved wound counts twice.
    pub(super) doubled: bool,
}

impl<'a> Charts<'a> {
    /// There are none for 41kR, whose attacks are its own.
    pub fn of(edition: Edition, house: &'a HouseRules) -> Option<Self> {
        let charts = Self { tables: &house.attacks, fourth: edition == Edition::Fourth };
        (edition != Edition::Kr).then_some(charts)
    }

    pub fn sixth(house: &'a HouseRules) -> Self {
        Self { tables: &house.attacks, fourth: false }
    }

    pub fn is_fourth(self) -> bool {
        self.fourth
    }

    pub fn special_rules(self) -> &'a SpecialRules {
        &self.tables.special_rules[usize::from(!self.fourth)]
    }

    pub(crate) fn rolls(self) -> &'static Rolls {
        if self.fourth { &FOURTH } else { &SIXTH }
    }

    /// What Feel No Pain needs when a list gives no number.
    pub fn feel_no_pain(self) -> u8 {
        let Attacks { fourth, sixth, .. } = self.tables;
        if self.fourth { fourth.feel_no_pain.get() } else { sixth.feel_no_pain.get() }
    }

    /// 4E-9, 6E-3.
    pub fn to_wound(self, strength: u8, toughness: u8) -> u8 {
        self.tables.to_wound[usize::from((strength + 4).saturating_sub(toughness)).min(6)].get()
    }

    /// A model's armour save, if it has one, with what its rules do to it.
    pub(super) fn armour_save(self, model: &Stats, now: Conditions) -> Option<u8> {
        let sum = self.special_rules().sum(model.rules, now);
        let own = sum.at_most(Number::ArmourSave, model.optional(Key::Sv).unwrap_or(Test::NEVER));
        Some(own.saturating_sub_signed(sum.by(Number::Save)).max(2)).filter(|it| *it < Test::NEVER)
    }

    /// 4E-9, 6E-3: the one best save, Feel No Pain and Instant Death.
    pub(super) fn guard(self, model: &Stats, attack: &Attack, bite: Bite) -> Guard {
        let rules = self.special_rules();
        let cover = attack
            .cover
            .map(|it| rules.sum(model.rules, attack.now).at_most(Number::CoverSave, it));
        let now = attack.now.with_if(cover.is_some_and(|it| it < Test::NEVER), Condition::InCover);
        let sum = rules.sum(model.rules, now);
        let cover = cover.map(|it| {
            sum.at_most(Number::CoverSave, it).saturating_sub_signed(sum.by(Number::Cover)).max(2)
        });
        let holds = |save: &u8| {
            bite.ap.is_none_or(|ap| ap > *save) || sum.has(Ability::ArmourIsInvulnerable)
        };
        let armour = self.armour_save(model, now).filter(holds);
        let saves = [armour, model.optional(Key::Inv), sum.least(Number::Invulnerable), cover];

        let toughness = match self.fourth {
            true => model.known(Key::BaseT).unwrap_or(model.get(Key::T)),
            false => sum.change(Number::Toughness, model.get(Key::T)),
        };
        let deadly = bite.is_deadly
            || (attack.strength > 0
                && attack.strength >= toughness * self.tables.instant_death.get());
        let stated =
            model.optional(Key::Fnp).into_iter().chain(sum.least(Number::FeelNoPain)).min();
        let pain = stated.or(sum.has(Ability::FeelsNoPain).then(|| self.feel_no_pain()));
        Guard {
            save: saves.into_iter().flatten().fold(Test::NEVER, u8::min),
            feel_no_pain: pain.filter(|_| !deadly && !bite.is_powered).unwrap_or(Test::NEVER),
            outright: deadly && model.wounds() > 1 && !sum.has(Ability::IgnoresInstantDeath),
            doubled: sum.has(Ability::DoublesWounds),
        }
    }
}
