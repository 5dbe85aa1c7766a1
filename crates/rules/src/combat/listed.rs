//! From a unit in an army list to one that can fight.

use army::{Amount, Model, Range, Reading, SpecialRule, Stat, Strength, Weapon, WeaponClass};
use dice::Seat;

use super::unit::{Group, Gun, Unit};
use crate::attack::{Abilities, Ability, Charts, Key, Stats};

/// The most models of one kind that are taken from a list, and the most kinds.
const MOST_MODELS: u16 = 200;
const MOST_KINDS: usize = 60;

const OF_UNITS: &[Ability] = {
    use Ability::*;
    &[Fearless, Stubborn, NoFear, EternalWarrior, Stealth, Shrouded, FuriousCharge]
};
const OF_MELEE_WEAPONS: &[Ability] = {
    use Ability::*;
    &[Unwieldy, Shred, InstantDeath, Armourbane]
};
const OF_GUNS: &[Ability] = {
    use Ability::*;
    &[Blast, TwinLinked, Shred, InstantDeath, IgnoresCover, Pinning, Melta, Armourbane]
};
const OF_KINDS: &[Ability] = {
    use Ability::*;
    &[Monstrous, Jump, Skimmer, OpenTopped]
};

/// Rules that have no bearing on an attack, or whose bearing is dealt with by name.
const UNREMARKABLE: &[&str] = &[
    "Scouts",
    "Infiltrate",
    "Deep Strike",
    "Outflank",
    "Fleet",
    "Move Through Cover",
    "Acute Senses",
    "Feel No Pain",
    "Specialist Weapon",
    "Specialist",
    "Two-handed",
];

fn named(rule: &str, among: &[Ability]) -> Option<Ability> {
    let rule = SpecialRule::named(rule);
    among.iter().copied().find(|ability| match ability {
        Ability::NoFear => rule.is("And They Shall Know No Fear"),
        Ability::Blast => rule.name.to_lowercase().contains("blast"),
        _ => rule.is(ability.word()),
    })
}

/// The rules that are worked out, and the names of those that are not.
fn sort_out<'a>(
    rules: impl Iterator<Item = &'a String> + Clone,
    among: &[Ability],
) -> (Abilities, Vec<String>) {
    let remarkable = |rule: &&String| {
        named(rule, among).is_none()
            && !UNREMARKABLE.iter().any(|name| SpecialRule::named(*rule).is(name))
    };
    (
        rules.clone().filter_map(|rule| named(rule, among)).collect(),
        rules.filter(remarkable).cloned().collect(),
    )
}

/// Whatever the list leaves unclear stays unknown, to be asked for when it is needed.
pub(super) fn unit(charts: Charts<'_>, seat: Seat, listed: &army::Unit) -> Unit {
    let (abilities, mut reminders) = sort_out(listed.rules.iter().map(|rule| &rule.name), OF_UNITS);
    reminders.retain(|rule| !SpecialRule::named(rule).is("Independent Character"));
    let (melee, guns): (Vec<_>, Vec<_>) =
        listed.weapons.iter().take(MOST_KINDS).partition(|weapon| is_melee(weapon));
    for weapon in &melee {
        let (_, others) = sort_out(weapon_rules(weapon).iter(), OF_MELEE_WEAPONS);
        reminders.extend(others.iter().map(|rule| format!("{rule} ({})", weapon.name)));
    }
    let guns: Vec<_> = guns.into_iter().map(gun).collect();
    let pistols =
        guns.iter().filter(|gun| gun.stats.has(Ability::Pistol)).map(|gun| usize::from(gun.count));

    let mut kinds: Vec<_> = listed.models.iter().take(MOST_KINDS).collect();
    kinds.sort_by_key(|kind| !kind.is_character());
    let models: Vec<_> =
        kinds.iter().flat_map(|kind| vec![*kind; kind.count.min(MOST_MODELS).into()]).collect();
    let hands = deal(&melee, pistols.sum(), models.len());
    let mut groups: Vec<(&Model, Group)> = Vec::new();
    for (model, hands) in models.into_iter().zip(hands) {
        let stats = hands.arm(profile(charts, listed, model, abilities));
        let full = groups.len() >= MOST_KINDS;
        match groups.last_mut() {
            Some((kind, group))
                if full || (*kind == model && group.stats == stats && !group.is_character()) =>
            {
                *group =
                    Group::new(group.name.clone(), group.stats, (group.size + 1).min(MOST_MODELS));
            }
            _ => {
                let weapon = hands.weapons.first().filter(|weapon| weapon.count < model.count);
                let name = weapon.map_or(model.name.clone(), |weapon| {
                    format!("{} with {}", model.name, weapon.name)
                });
                groups.push((model, Group::new(name, stats, 1)));
            }
        }
    }
    Unit {
        guns,
        reminders,
        ..Unit::new(seat, &listed.name, groups.into_iter().map(|(_, group)| group).collect())
    }
}

/// Whether it is a vehicle that can't charge.
pub(super) fn is_hulk(listed: &army::Unit) -> bool {
    listed.is_vehicle() && !listed.models.iter().any(is_walker)
}

fn is_walker(model: &Model) -> bool {
    model.kind.to_lowercase().contains("walker")
        || (model.stats.text(Stat::Front).is_some()
            && model.stats.number(Stat::WS).value().is_some())
}

fn profile(charts: Charts<'_>, unit: &army::Unit, model: &Model, abilities: Abilities) -> Stats {
    let vehicle = unit.is_vehicle() && model.stats.text(Stat::T).is_none();
    let columns = [
        (Key::Ws, Stat::WS),
        (Key::Bs, Stat::BS),
        (Key::S, Stat::S),
        (Key::T, Stat::T),
        (Key::Front, Stat::Front),
        (Key::Side, Stat::Side),
        (Key::Rear, Stat::Rear),
        (Key::W, if vehicle { Stat::HP } else { Stat::W }),
        (Key::I, Stat::I),
        (Key::A, Stat::A),
        (Key::Ld, Stat::Ld),
        (Key::Sv, Stat::Sv),
        (Key::Inv, Stat::Inv),
    ];
    let read = |stats: Stats, (key, stat): (Key, Stat)| match model.stats.number(stat) {
        Reading::None if key.may_lack() || model.stats.text(stat).is_some() => stats.with(key, 0),
        reading => stats.with(key, reading.value()),
    };
    // Stats are stored as a stat line, in which any armour value makes a vehicle.
    let columns = columns.into_iter().filter(|(key, _)| vehicle || !key.is_armour());
    let mut stats = columns.fold(Stats::default(), read);
    let kind = model.kind.to_lowercase().replace("open topped", "open-topped");
    stats.abilities =
        abilities | OF_KINDS.iter().copied().filter(|of| kind.contains(of.word())).collect();
    if vehicle {
        let guns: u32 = unit.weapons.iter().map(|weapon| u32::from(weapon.count)).sum();
        stats = stats.with(Key::Guns, u8::try_from(guns.div_ceil(unit.model_count().max(1))).ok());
        stats = if charts.is_fourth() { stats.with(Key::W, 1) } else { stats };
    }
    let pain = unit.rules.iter().find(|rule| rule.is("Feel No Pain")).map(|rule| {
        let stated =
            rule.name.chars().find_map(|c| c.to_digit(10)).and_then(|n| u8::try_from(n).ok());
        stated.unwrap_or(charts.feel_no_pain())
    });
    let alone = unit.model_count() == 1 && unit.has_rule("Independent Character");
    stats
        .with(Key::Fnp, pain)
        .with_if(vehicle, Ability::Vehicle)
        .with_if(vehicle && is_walker(model), Ability::Walker)
        .with_if(model.is_character() || alone, Ability::Character)
}

/// What one model fights with.
#[derive(Clone, Default)]
struct Hands<'a> {
    weapons: Vec<&'a Weapon>,
    pistol: bool,
}

/// A list says only how many of each weapon a unit has. They are dealt round the models from the
/// first, the rarest weapons before the rest, so that characters get the best.
fn deal<'a>(melee: &[&'a Weapon], pistols: usize, models: usize) -> Vec<Hands<'a>> {
    let mut weapons = melee.to_vec();
    weapons
        .sort_by_key(|weapon| (weapon.count, ap(weapon).filter(|ap| *ap > 0).unwrap_or(u8::MAX)));
    let mut hands = vec![Hands::default(); models];
    let each = weapons.iter().flat_map(|weapon| std::iter::repeat_n(*weapon, weapon.count.into()));
    (0..models)
        .chain(0..models)
        .zip(each)
        .for_each(|(model, weapon)| hands[model].weapons.push(weapon));
    hands.iter_mut().take(pistols).for_each(|hands| hands.pistol = true);
    hands
}

impl Hands<'_> {
    /// A model's stats as it strikes with its first weapon (6E-4).
    fn arm(&self, model: Stats) -> Stats {
        let Some(weapon) = self.weapons.first() else { return model.with(Key::Ap, 0) };
        let has = |weapon: &Weapon, name| {
            weapon_rules(weapon).iter().any(|rule| SpecialRule::named(rule).is(name))
        };
        let specialist =
            |weapon: &&Weapon| has(weapon, "Specialist Weapon") || has(weapon, "Specialist");
        let two = match self.weapons.iter().filter(|weapon| specialist(weapon)).count() {
            _ if has(weapon, "Two-handed") => false,
            specialists if specialist(weapon) => specialists > 1,
            _ => self.pistol || self.weapons.len() > 1,
        };
        let strength = match weapon.strength() {
            Reading::Value(Strength::Fixed(strength)) => Some(strength),
            Reading::Value(change) => model.known(Key::S).and_then(|user| change.wielded_by(user)),
            Reading::None => model.known(Key::S),
            Reading::Unclear => None,
        };
        let mut stats =
            model.with(Key::S, strength.map(|strength| strength.min(10))).with(Key::Ap, ap(weapon));
        stats.abilities =
            stats.abilities | sort_out(weapon_rules(weapon).iter(), OF_MELEE_WEAPONS).0;
        stats.with_if(two, Ability::TwoWeapons)
    }
}

fn gun(weapon: &Weapon) -> Gun {
    let kind = weapon.kind().value();
    let (abilities, mut reminders) = sort_out(weapon_rules(weapon).iter(), OF_GUNS);
    let class = kind.as_ref().map(|kind| kind.class);
    let shots = kind.map(|kind| kind.shots);
    reminders.extend(class.is_none().then(|| weapon.kind.clone()).filter(|kind| !kind.is_empty()));
    let strength = match weapon.strength() {
        Reading::Value(Strength::Fixed(strength)) => Some(strength),
        _ => None,
    };
    let mut stats = Stats::default().with(Key::S, strength).with(Key::Ap, ap(weapon));
    stats = stats.with(Key::Shots, shots.map(|shots| shots.fixed().unwrap_or(1)));
    stats.abilities = match class {
        Some(WeaponClass::Pistol) => abilities.with(Ability::Pistol),
        Some(WeaponClass::RapidFire) => abilities.with(Ability::RapidFire),
        Some(WeaponClass::Heavy) => abilities.with(Ability::Heavy),
        Some(WeaponClass::Ordnance | WeaponClass::Primary) => abilities.with(Ability::Ordnance),
        _ => abilities,
    };
    if let Some(WeaponClass::Salvo { moving }) = class {
        stats = stats.with(Key::Salvo, moving);
    }
    let template = matches!(weapon.range(), Reading::Value(Range::Template | Range::Hellstorm));
    Gun {
        name: weapon.name.clone(),
        count: weapon.count.min(MOST_MODELS),
        stats: stats.with_if(template, Ability::Template),
        rolled: shots.filter(|shots| shots.fixed().is_none()).map(|shots| shots.to_string()),
        reminders,
    }
}

fn is_melee(weapon: &Weapon) -> bool {
    weapon.range() == Reading::Value(Range::Melee)
        || weapon.kind().value().is_some_and(|kind| kind.class == WeaponClass::Melee)
}

fn weapon_rules(weapon: &Weapon) -> Vec<String> {
    weapon.kind().value().map(|kind| kind.rules).unwrap_or_default()
}

/// 0 if it has none.
fn ap(weapon: &Weapon) -> Option<u8> {
    match weapon.ap() {
        Reading::None => Some(0),
        reading => reading.value().and_then(Amount::fixed),
    }
}
