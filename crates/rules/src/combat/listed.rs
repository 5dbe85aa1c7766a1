//! From a unit in an army list to one that can fight.

use super::sheet::Guessed;
use super::weapons::Profile;
use army::{Model, Reading, Stat};
use army::{Reminder, SpecialRule, rule_named};
use dice::Seat;
use effects::{Conditions, Number};
use effects::{Holder, RuleSet};
use itertools::Itertools;

use super::{
    Named,
    loadout::{self, Listed},
    sheet::{Firearm, Group, Sheet},
};
use crate::{
    attack::{Ability, Charts, Key, Stats},
    words,
};

/// The most models of one kind that are taken from a list, and the most kinds.
const MOST_MODELS: u16 = 200;
const MOST_KINDS: usize = 60;

/// What a model's type gives it, by the words in that.
const TYPES: &[(&str, Ability)] = &[
    ("monstrous", Ability::Monstrous),
    ("gargantuan", Ability::Monstrous),
    ("jump", Ability::Jump),
    ("flying", Ability::Jump),
    ("jetpack", Ability::JetPack),
    ("bike", Ability::Bike),
    ("beast", Ability::Beast),
    ("cavalry", Ability::Beast),
];
const VEHICLE_TYPES: &[(&str, Ability)] = &[
    ("skimmer", Ability::Skimmer),
    ("opentopped", Ability::OpenTopped),
    ("fast", Ability::Fast),
    ("flyer", Ability::Fast),
    ("flyer", Ability::Skimmer),
    ("heavy", Ability::Heavy),
];

/// Like models with the same weapons, which are given by position.
struct Kind<'a> {
    model: &'a Model,
    held: Vec<usize>,
    size: u16,
}

/// Whatever the list leaves unclear stays unknown, to be asked for when it is needed.
pub(super) fn unit(charts: Charts<'_>, seat: Seat, listed: &army::Unit) -> Sheet {
    let weapons = Listed::all(charts, listed);
    let kinds = kinds(listed, &weapons);
    let (specials, reminders) = rules(charts, listed, &weapons);
    let group = |kind: &Kind<'_>| {
        let held: Vec<_> = kind.held.iter().map(|weapon| &weapons[*weapon]).collect();
        let mut stats = profile(charts, listed, kind.model, specials);
        let helps = held.iter().flat_map(|weapon| &weapon.profiles).map(|it| it.help_in_cover());
        stats = stats.with_rules(helps.collect());
        if stats.has(Ability::Vehicle) {
            let mounted = held.iter().filter(|weapon| !weapon.is_grenade()).count();
            stats = stats.with(Key::Guns, mounted.min((*Key::Guns.range().end()).into()) as u8);
        }
        let mut spares = loadout::melee_weapons(&stats, &held);
        let usual = spares.remove(0);
        let group = Group::new(name(kind, &kinds, &weapons), stats, kind.size);
        let own = Some(group.stats)
            .filter(|own| uses_own_strength(charts, own))
            .and_then(|it| it.known(Key::S));
        let stats = group.armed_with(&usual, group.rank(), charts.special_rules()).stats;
        let stats = stats.with(
            Key::BaseS,
            own.filter(|own| Some(*own) != stats.known(Key::S) || !spares.is_empty()),
        );
        Group { stats, weapon_rules: usual.stats.only(&[]), weapon: usual.name, spares, ..group }
    };
    let groups: Vec<_> = kinds.iter().map(group).collect();
    let mut guns = guns(charts, &weapons, &kinds);
    let mut reminders: Vec<_> = reminders.into_iter().sorted().dedup().collect();
    // A list gives the words of its weapons' rules among its unit's.
    for reminder in guns.iter_mut().flat_map(|gun| &mut gun.reminders).chain(&mut reminders) {
        let worded =
            listed.rules.iter().find(|rule| reminder.text.is_empty() && rule.is(&reminder.rule));
        reminder.text.extend(worded.map(|rule| rule.text.as_str()));
    }
    let guess = |model: &Model| {
        let guessed = || Guessed { model: model.name.clone(), from: model.guessed_from.clone() };
        (!model.guessed_from.is_empty()).then(guessed)
    };
    Sheet {
        guns,
        reminders,
        guesses: listed.models.iter().filter_map(guess).collect(),
        hold: super::sheet::Hold { seats: listed.capacity(), fire_points: listed.fire_points() },
        ..Sheet::new(seat, &listed.name, groups)
    }
}

/// Whether one of a model's rules reads its Strength without its weapon.
fn uses_own_strength(charts: Charts<'_>, model: &Stats) -> bool {
    let rules = charts.special_rules();
    let sum = rules.sum(rules.open(model.rules, |_| true), Conditions::ALL);
    sum.more(Number::ImpactHits) > 0 || sum.has(Ability::DoublesStrength)
}

/// A unit's models, with the characters first and each a kind of his own.
fn kinds<'a>(listed: &'a army::Unit, weapons: &[Listed<'_>]) -> Vec<Kind<'a>> {
    let mut entries: Vec<_> = listed.models.iter().take(MOST_KINDS).collect();
    entries.sort_by_key(|model| !model.is_character());
    let models: Vec<_> = entries
        .iter()
        .flat_map(|model| vec![*model; model.count.min(MOST_MODELS).into()])
        .collect();
    let mut kinds: Vec<Kind<'_>> = Vec::new();
    for (&model, held) in models.iter().zip(loadout::deal(weapons, &models)) {
        let full = kinds.len() >= MOST_KINDS;
        let is_like = |kind: &&mut Kind<'_>| {
            std::ptr::eq(kind.model, model)
                && (full || (kind.held == held && !model.is_character()))
        };
        match kinds.iter_mut().find(is_like) {
            Some(kind) => kind.size += 1,
            None => kinds.push(Kind { model, held, size: 1 }),
        }
    }
    kinds
}

/// "Trooper", or "Trooper with Cannon" for those who have what the commonest troopers lack.
fn name(kind: &Kind<'_>, kinds: &[Kind<'_>], weapons: &[Listed<'_>]) -> String {
    let fellows = kinds.iter().filter(|other| std::ptr::eq(other.model, kind.model));
    let commonest = fellows.max_by_key(|other| other.size).unwrap_or(kind);
    let own = kind.held.iter().filter(|weapon| !commonest.held.contains(weapon)).dedup();
    let own: Vec<_> = own.map(|at| weapons[*at].name()).collect();
    match own.is_empty() {
        true => kind.model.name.clone(),
        false => format!("{} with {}", kind.model.name, words::list(own)),
    }
}

/// Each gun once, with who carries it. Only a weapon's first usable profile is fired unasked.
fn guns(charts: Charts<'_>, weapons: &[Listed<'_>], kinds: &[Kind<'_>]) -> Vec<Firearm> {
    let mut guns: Vec<Firearm> = Vec::new();
    for (position, weapon) in weapons.iter().enumerate() {
        let each =
            |kind: &Kind<'_>| kind.held.iter().filter(|held| **held == position).count() as u16;
        let carriers = (0..=u8::MAX)
            .zip(kinds)
            .map(|(at, kind)| (at, each(kind)))
            .filter(|(_, each)| *each > 0);
        let count = kinds
            .iter()
            .map(|kind| kind.size.saturating_mul(each(kind)))
            .fold(0, u16::saturating_add);
        // 4th edition throws no grenades.
        let fired = weapon
            .profiles
            .iter()
            .filter(|it| it.is_fired() && !(charts.is_fourth() && it.is_grenade()));
        let (mut first, mut has_usual) = (None, false);
        for gun in fired.map(|profile| profile.gun()) {
            let spare = gun.spare || has_usual;
            has_usual |= !gun.spare;
            let found =
                guns.iter().position(|other| (&other.name, other.stats) == (&gun.name, gun.stats));
            let at = found.unwrap_or_else(|| {
                guns.push(Firearm { spare, profile_of: first, ..gun });
                guns.len() - 1
            });
            first = first.or(Some(at));
            guns[at].count = guns[at].count.saturating_add(count);
            for (group, each) in carriers.clone() {
                match guns[at].carriers.iter_mut().find(|(other, _)| *other == group) {
                    Some((_, so_far)) => *so_far += each,
                    None => guns[at].carriers.push((group, each)),
                }
            }
        }
    }
    // One whose Strength must be asked for waits to be chosen, if there is another to fire.
    let is_known =
        |gun: &Firearm| gun.stats.known(Key::S).is_some() || charts.gives_strength(&gun.stats);
    if guns.iter().any(|gun| !gun.spare && is_known(gun)) {
        guns.iter_mut().for_each(|gun| gun.spare |= !is_known(gun));
    }
    guns
}

/// The unit's rules that are worked out, and reminders of the rest.
fn rules(
    charts: Charts<'_>,
    listed: &army::Unit,
    weapons: &[Listed<'_>],
) -> (RuleSet, Vec<Reminder>) {
    let profiles = || weapons.iter().flat_map(|weapon| &weapon.profiles);
    let (specials, mut reminders) =
        Named::sort_out(own_rules(charts, listed).chain(Named::of_gear(charts, listed)));
    reminders.extend(profiles().flat_map(|profile| profile.melee_reminders()));
    (specials, reminders)
}

/// The rules that a unit names. A list builder repeats each weapon's rules among its unit's, and
/// those are left to the weapon.
pub(super) fn own_rules<'a>(
    charts: Charts<'a>,
    unit: &'a army::Unit,
) -> impl Iterator<Item = Named<'a>> {
    let of_weapons: Vec<_> =
        unit.weapons.iter().flat_map(|listed| Profile { listed, charts }.rules()).collect();
    let own = unit.rules.iter().filter(move |rule| !of_weapons.iter().any(|other| rule.is(other)));
    own.filter(move |rule| !is_for_weapons_only(charts, rule))
        .map(move |rule| Named::of_unit(charts, unit, rule))
}

/// Whether a rule is one that a weapon has, and a unit can't.
fn is_for_weapons_only(charts: Charts<'_>, listed: &SpecialRule) -> bool {
    let is_for = |holders| rule_named(charts.special_rules(), holders, &listed.name).is_some();
    !is_for(&[Holder::Unit, Holder::Gear]) && is_for(&[Holder::Gun, Holder::MeleeWeapon])
}

/// The rules that go with a model's type. An edition that lacks one goes without it.
const IMPLIED: &[(&str, &[&str])] = &[
    ("monstrous", &["fear", "hammer-of-wrath", "smash"]),
    ("gargantuan", &["fear", "hammer-of-wrath", "smash"]),
    ("bike", &["hammer-of-wrath", "jink"]),
    ("cavalry", &["hammer-of-wrath"]),
    ("jump", &["jump-charge"]),
    ("skimmer", &["jink"]),
];

/// Whether it is a vehicle that can't charge.
pub(super) fn is_tank(listed: &army::Unit) -> bool {
    listed.is_vehicle() && !listed.models.iter().any(is_walker)
}

fn is_walker(model: &Model) -> bool {
    model.kind.to_lowercase().contains("walker")
        || (model.stats.text(Stat::Front).is_some()
            && model.stats.number(Stat::WS).value().is_some())
}

/// The two numbers of a Toughness such as "4(5)": the model's own, and with its bike or the like.
fn two_toughnesses(model: &Model) -> Option<[u8; 2]> {
    let (own, raised) = model.stats.text(Stat::T)?.trim().strip_suffix(')')?.split_once('(')?;
    let [own, raised] = [own.trim().parse().ok()?, raised.trim().parse().ok()?];
    (own < raised).then_some([own, raised])
}

fn profile(charts: Charts<'_>, unit: &army::Unit, model: &Model, specials: RuleSet) -> Stats {
    let vehicle = unit.is_vehicle() && model.stats.text(Stat::T).is_none();
    let column = |&key: &Key| match key {
        Key::M => None,
        Key::W if vehicle => Some((key, Stat::HP)),
        // Stats are stored as a stat line, in which any armour value makes a vehicle.
        _ if key.is_armour() && !vehicle => None,
        _ => Some((key, Stat::named(key.label())?)),
    };
    let read = |stats: Stats, (key, stat): (Key, Stat)| match model.stats.amount(stat) {
        Reading::None if key.may_lack() || model.stats.text(stat).is_some() => stats.with(key, 0),
        reading if key == Key::A => stats.with_amount(key, reading.value()),
        reading => stats.with(key, reading.value().and_then(army::Amount::fixed)),
    };
    let mut stats = Key::ALL.iter().filter_map(column).fold(Stats::default(), read);
    if let Some([own, raised]) = two_toughnesses(model) {
        stats = stats.with(Key::T, raised).with(Key::BaseT, own);
    }
    let kind: String = model.kind.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    let types = if vehicle { VEHICLE_TYPES } else { TYPES };
    stats.rules = specials
        | types.iter().filter(|(word, _)| kind.contains(word)).map(|(_, it)| *it).collect();
    if vehicle && charts.is_fourth() {
        stats = stats.with(Key::W, 1);
    }
    let implied = IMPLIED.iter().filter(|(word, _)| kind.contains(word)).flat_map(|(_, ids)| *ids);
    stats = stats.with_rules(implied.map(|id| charts.special_rules().set(id)).collect());
    let alone = unit.model_count() == 1 && specials.has(Ability::Independent);
    let character = model.is_character() || alone;
    let independent = alone || kind.contains("independent");
    stats.rules =
        stats.rules.without(&[Ability::Independent]).with_if(independent, Ability::Independent);
    stats
        .with_if(vehicle, Ability::Vehicle)
        .with_if(vehicle && is_walker(model), Ability::Walker)
        .with_if(character, Ability::Character)
}
