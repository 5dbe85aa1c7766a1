//! From a weapon's profile in a list to a gun, or to something to strike with.

use army::{Amount, Range, Reading, Strength, Weapon, WeaponClass, WeaponType};
use army::{Reminder, SpecialRule};
use effects::{Holder, RuleSet};

use super::{Named, sheet::Firearm};
use crate::attack::{Ability, Charts, Key, Stats};

/// 6E-3: how far a grenade is thrown. Anything that goes farther is fired from a launcher.
const THROW: u16 = 8;

/// One profile of a listed weapon.
#[derive(Clone, Copy)]
pub(super) struct Profile<'a> {
    pub(super) listed: &'a Weapon,
    pub(super) charts: Charts<'a>,
}

impl Profile<'_> {
    /// Whether its name has a word that ends so, in the singular or the plural.
    fn is_called(self, endings: &[&str]) -> bool {
        let name = format!("{} {}", self.listed.name, self.listed.profile_of).to_lowercase();
        let mut words = name.split(|c: char| !c.is_alphabetic());
        words.any(|word| endings.iter().any(|ending| word.trim_end_matches('s').ends_with(ending)))
    }

    /// Its Type column. A rule's name, such as "Heavy Shells", is not taken for a class.
    fn kind(self) -> Option<WeaponType> {
        let rules = self.charts.special_rules();
        let is_a_rule = |part: &&str| rules.is_a_name(part);
        let (named, rest): (Vec<_>, Vec<_>) =
            self.listed.kind.split(',').map(str::trim).partition(is_a_rule);
        let mut kind = Weapon { kind: rest.join(", "), ..self.listed.clone() }.kind().value()?;
        kind.rules.extend(named.iter().map(|name| (*name).to_owned()));
        Some(kind)
    }

    pub(super) fn class(self) -> Option<WeaponClass> {
        self.kind().map(|kind| kind.class)
    }

    /// The rules in its Type column, which for a bomb may be all that the column holds.
    pub(super) fn rules(self) -> Vec<String> {
        match self.kind() {
            Some(kind) => kind.rules,
            None if self.is_fired() => Vec::new(),
            None => {
                let rules = self.listed.kind.split(',').map(str::trim);
                rules.filter(|rule| rule.contains(char::is_alphabetic)).map(Into::into).collect()
            }
        }
    }

    /// Those of its rules that are worked out, and the names of the rest.
    fn sorted(self, holder: Holder) -> (RuleSet, Vec<Reminder>) {
        Named::sort_out(self.rules().iter().map(|name| Named::of_weapon(self.charts, name, holder)))
    }

    fn has(self, ability: Ability) -> bool {
        [Holder::Gun, Holder::MeleeWeapon].into_iter().any(|it| self.sorted(it).0.has(ability))
    }

    /// Its rules, less those that only say what may be held with it.
    fn kept(self, holder: Holder) -> RuleSet {
        let hands = [Ability::Specialist, Ability::TwoHanded];
        self.charts.special_rules().keep(self.sorted(holder).0, |rule| !rule.only_gives(&hands))
    }

    /// Whether it is for shooting, as against for a Combat. One with no values at all is a gun
    /// that nobody fires unasked, unless it is a power weapon.
    pub(super) fn is_fired(self) -> bool {
        match (self.class(), self.listed.range()) {
            (Some(WeaponClass::Melee), _) | (_, Reading::Value(Range::Melee)) => false,
            (None, Reading::None) => false,
            (None, _) if self.listed.range.trim().is_empty() => {
                !self.is_power_weapon() && !self.is_called(&["grenade", "bomb"])
            }
            _ => true,
        }
    }

    /// Whether it is a grenade or a bomb that is thrown or planted.
    pub(super) fn is_grenade(self) -> bool {
        let near = match self.listed.range() {
            Reading::Value(Range::Inches { max, .. }) => max <= THROW,
            _ => !self.is_fired(),
        };
        let once = !self.is_fired() && self.has(Ability::FiresOnce);
        let named =
            self.is_called(&["grenade", "bomb"]) && !self.is_called(&["launcher", "harnes"]);
        once || (near && named)
    }

    /// What its kind of grenade does for a charge into cover (4E-11, 6E-4).
    pub(super) fn help_in_cover(self) -> RuleSet {
        let is_frag =
            self.is_called(&["frag"]) || self.listed.name.to_lowercase().starts_with("assault");
        self.charts.special_rules().set(match self.is_grenade() {
            true if self.is_called(&["plasma"]) => "plasma-grenades",
            true if is_frag => "assault-grenades",
            _ => return RuleSet::default(),
        })
    }

    /// Whether a model can strike with it. A grenade without a blast can be planted on a vehicle.
    pub(super) fn is_wielded(self) -> bool {
        match self.is_grenade() {
            true => {
                self.listed.has_profile()
                    && (!self.is_fired() || !self.gun().stats.has(Ability::Blast))
            }
            false => !self.is_fired(),
        }
    }

    pub(super) fn is_pistol(self) -> bool {
        self.class() == Some(WeaponClass::Pistol)
    }

    /// 4E-9: lists for 4th edition name power weapons and fists, and give them no profile.
    fn is_power_weapon(self) -> bool {
        self.charts.is_fourth() && self.is_called(&["power", "powerfist"])
    }

    /// 6E-4. In 4th edition only claws are.
    pub(super) fn is_specialist(self) -> bool {
        self.has(Ability::Specialist) && (!self.charts.is_fourth() || self.is_called(&["claw"]))
    }

    pub(super) fn is_two_handed(self) -> bool {
        self.has(Ability::TwoHanded)
    }

    /// Whether one of it fills both hands with a weapon each.
    pub(super) fn is_a_pair(self) -> bool {
        self.is_called(&["pair", "paired"])
    }

    /// The rules that it has in a Combat and that are not worked out.
    pub(super) fn melee_reminders(self) -> Vec<Reminder> {
        let rules = if self.is_fired() { Vec::new() } else { self.sorted(Holder::MeleeWeapon).1 };
        rules.into_iter().map(|it| Reminder { weapon: self.listed.name.clone(), ..it }).collect()
    }

    /// The Strength, AP and rules of its blows, for a model with this Strength of its own.
    /// 6E-4: of two values such as a lance's "+1/User", the better is for the round of a charge.
    pub(super) fn blows(self, own: Option<u8>) -> Stats {
        let [first, second] = [0, 1].map(|nth| {
            let value = |text: &str| match text.split_once('/') {
                Some((first, second)) if !text.eq_ignore_ascii_case("n/a") => {
                    [first, second][nth].to_owned()
                }
                _ => text.to_owned(),
            };
            let (strength, ap) = (value(&self.listed.strength), value(&self.listed.ap));
            Profile { listed: &Weapon { strength, ap, ..self.listed.clone() }, ..self }
                .blows_at(own)
        });
        let strengths = first.known(Key::S).zip(second.known(Key::S));
        let (usual, charging) =
            strengths.map(|(one, other)| (one.min(other), one.max(other))).unzip();
        let mut aps = [first, second].map(|stats| stats.known(Key::Ap));
        aps.sort_by_key(|ap| ap.filter(|ap| *ap > 0).unwrap_or(u8::MAX));
        first
            .with(Key::S, usual)
            .with(Key::ChargeS, charging.filter(|_| charging != usual))
            .with(Key::Ap, aps[0].and(aps[1]))
            .with(Key::ChargeAp, aps[0].filter(|_| aps[0] != aps[1]))
    }

    fn blows_at(self, own: Option<u8>) -> Stats {
        let bare = self.listed.strength.trim().is_empty();
        let fist = bare && self.is_called(&["fist", "klaw"]);
        let strength = match self.listed.strength() {
            _ if bare => own.map(|own| if fist { own.saturating_mul(2) } else { own }),
            // Some files drop the sign of "+1", so a Strength this low is asked about.
            Reading::Value(Strength::Fixed(..=2)) => None,
            Reading::Value(Strength::Fixed(strength)) => Some(strength),
            Reading::Value(change) => own.and_then(|own| change.wielded_by(own)),
            Reading::None => own,
            Reading::Unclear => None,
        };
        let implied = [(self.is_power_weapon(), "power-weapon"), (fist, "unwieldy")];
        let implied =
            implied.into_iter().filter(|it| it.0).map(|it| self.charts.special_rules().set(it.1));
        Stats::default()
            .with(Key::S, strength.map(|strength| strength.min(10)))
            .with(Key::Ap, self.ap())
            .with_rules(self.kept(Holder::MeleeWeapon) | implied.collect())
            .with_if(self.is_grenade(), Ability::Grenade)
    }

    /// It as a gun, with nobody to carry it yet.
    pub(super) fn gun(self) -> Firearm {
        let (weapon, class) = (self.listed, self.class());
        let (rules, mut reminders) = (self.kept(Holder::Gun), self.sorted(Holder::Gun).1);
        let unread =
            (class.is_none() && !weapon.kind.is_empty()).then(|| SpecialRule::named(&weapon.kind));
        reminders.extend(unread.and_then(|it| Reminder::of(&it, Holder::Gun, None)));
        let strength = match weapon.strength() {
            Reading::Value(Strength::Fixed(strength)) => Some(Amount::Fixed(strength)),
            Reading::Value(Strength::Rolled(amount)) => Some(amount),
            _ => None,
        };
        let mut stats = Stats::default()
            .with_amount(Key::S, strength)
            .with_amount(Key::Shots, self.kind().map(|kind| kind.shots))
            .with(Key::Ap, self.ap().filter(|_| weapon.has_profile()));
        let kind = match class {
            Some(WeaponClass::Pistol) => Some(Ability::Pistol),
            Some(WeaponClass::RapidFire) => Some(Ability::RapidFire),
            Some(WeaponClass::Heavy) => Some(Ability::Heavy),
            Some(WeaponClass::Ordnance | WeaponClass::Primary) => Some(Ability::Ordnance),
            _ => None,
        };
        stats.rules = rules | kind.into_iter().collect();
        if let Some(WeaponClass::Salvo { moving }) = class {
            stats = stats.with(Key::Salvo, moving);
        }
        let (template, range) = match weapon.range() {
            Reading::Value(Range::Template | Range::Hellstorm) => (true, None),
            Reading::Value(Range::Inches { max, .. }) => (false, Some(max)),
            _ => (false, None),
        };
        let stats =
            stats.with_if(template, Ability::Template).with_if(self.is_grenade(), Ability::Grenade);
        let spare = self.is_grenade() || stats.has(Ability::FiresOnce) || !weapon.has_profile();
        Firearm { name: weapon.name.clone(), stats, range, spare, reminders, ..Firearm::default() }
    }

    /// 0 if it has none.
    fn ap(self) -> Option<u8> {
        match self.listed.ap() {
            Reading::None => Some(0),
            reading => reading.value().and_then(Amount::fixed),
        }
    }
}
