//! A listed unit as the stat lines that odds are asked in.

use super::Umpire;
use crate::attack::Occasion;
use effects::{Bearing, Conditions, Rule};
use std::collections::BTreeMap;

use dice::Seat;
use effects::SpecialRules;
use field::UnitId;
use itertools::Itertools;

use super::{
    listed,
    sheet::{Firearm, Group},
    unit::Unit,
};
use crate::{
    attack::{Ability, Charts, Key, Rank, Stats, Target, counted_lines, named_line},
    odds::{needed_to_fight, needed_to_shoot_at},
    words,
};

/// A number that a question needs and the list does not give is written as `S?`. Of a squadron of
/// vehicles, all fire, but only one is shot at or fights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatLines {
    pub firers: String,
    /// It is empty if the unit has no gun.
    pub weapons: String,
    pub target: String,
    /// All of it, each model with the weapon that it strikes with.
    pub fighters: String,
    /// Its first character, or failing that one of its models.
    pub champion: String,
    /// The rest.
    pub squad: String,
    /// How many the rest are.
    pub onlookers: u32,
}

/// The words of a stat line, with a question mark for each number that is `needed` and unknown.
fn marked(rules: &SpecialRules, stats: Stats, needed: &[Key]) -> String {
    let unknown = needed.iter().filter(|key| stats.known(**key).is_none());
    let unknown: String = unknown.map(|key| format!(" {}?", key.label())).collect();
    (stats.line(rules) + &unknown).trim().to_owned()
}

impl StatLines {
    pub fn of(charts: Charts<'_>, listed: &army::Unit) -> Self {
        let unit = Unit::new(UnitId(0), Seat::FIRST, listed::unit(charts, Seat::FIRST, listed));
        let rules = charts.special_rules();
        let mut groups = unit.groups.clone();
        groups.sort_by_key(Group::place_in_queue);
        let (firers, weapons) = shooting(charts, &unit, &groups);

        // Vehicles are attacked one at a time, and never together with models on foot.
        let is_vehicle = |group: &Group| group.stats.has(Ability::Vehicle);
        match groups.first_mut() {
            Some(first) if is_vehicle(first) => {
                first.size = 1;
                groups.truncate(1);
            }
            _ => groups.retain(|group| !is_vehicle(group)),
        }
        let name = |group: &Group| {
            let mut guessed = listed.models.iter().filter(|model| !model.guessed_from.is_empty());
            match guessed.any(|model| group.name.starts_with(&model.name)) {
                true => format!("{} (stat line guessed)", group.name),
                false => group.name.clone(),
            }
        };
        let fighter = |group: &Group| {
            let stats = as_fighter(rules, group);
            marked(rules, stats, needed_to_fight(charts, &stats, true))
        };
        let leader = groups.iter().position(Group::is_character).unwrap_or(0);
        let fighters = |without_leader: bool| {
            counted_lines(groups.iter().enumerate().map(|(position, group)| {
                let count = group.size - u16::from(without_leader && position == leader);
                (name(group), count, fighter(group))
            }))
        };
        let champion = groups.get(leader).map(|group| named_line(&name(group), &fighter(group)));
        let targets = groups.iter().map(|group| {
            let stats = as_target(rules, group);
            (name(group), group.size, marked(rules, stats, &needed_to_shoot_at(&stats)))
        });
        Self {
            firers,
            weapons,
            target: counted_lines(targets),
            fighters: fighters(false),
            champion: champion.unwrap_or_default(),
            squad: fighters(true),
            onlookers: groups.iter().map(|it| u32::from(it.size)).sum::<u32>().saturating_sub(1),
        }
    }
}

/// The line of a unit's firers, and those of the guns that it fires unasked.
fn shooting(charts: Charts<'_>, unit: &Unit, queue: &[Group]) -> (String, String) {
    use Ability::{Bike, JetPack, Monstrous, Vehicle};
    use Key::{Ap, Bs, S, Salvo, Shots};
    let ranks: Vec<Rank> = queue.iter().map(Group::rank).collect();
    let skill = Target::new(unit.owner(), &ranks).majority(|model| model.known(Bs));
    let rules = charts.special_rules();
    // What a firer needs against a gun that overheats, and for a rule that takes a test.
    let is_at_risk = unit.guns.iter().any(|gun| !gun.spare && gun.stats.has(Ability::Overheats));
    let kind = |group: &Group| {
        let mut own =
            Stats::default().with_rules(group.own_rules(rules)).at(rules, Bearing::Shooting);
        let tested = Umpire::tested_keys(&charts.gates(own.rules, Occasion::SHOOTING));
        for key in
            tested.into_iter().chain([Key::W, Key::Sv, Key::Inv].into_iter().filter(|_| is_at_risk))
        {
            own = own.with(key, group.stats.optional(key));
        }
        of_kinds(own, &[Vehicle, Bike, JetPack, Monstrous])
    };
    let firers = queue.first().map(kind).unwrap_or_default().with(Bs, skill);

    let line = |gun: &Firearm, count: u16, stats| {
        let name = match &gun.reminders[..] {
            [] => gun.name.clone(),
            rules => format!(
                "{} ({} not counted)",
                gun.name,
                words::list(rules.iter().map(|it| &it.rule))
            ),
        };
        named_line(
            &name,
            &format!(
                "{count}x {}",
                marked(rules, stats, if charts.gives_strength(&stats) { &[] } else { &[S] })
            ),
        )
    };
    let fired = unit.guns.iter().zip(unit.usually_firing()).flat_map(|(gun, bearers)| {
        let mut by_skill = BTreeMap::<_, u16>::new();
        for (group, count) in bearers {
            let own = unit.groups[usize::from(group)].stats.known(Bs);
            *by_skill.entry(own.filter(|own| Some(*own) != skill)).or_default() += count;
        }
        let stats = gun.stats.only(&[S, Ap, Shots, Salvo]);
        by_skill.into_iter().map(move |(own, count)| line(gun, count, stats.with(Bs, own)))
    });
    // Play holds back a gun with no Strength. It is listed, so that the answer says that it is left out.
    let held_back = unit.guns.iter().filter(|gun| {
        let is_extra = gun.stats.has(Ability::Grenade) || gun.stats.has(Ability::FiresOnce);
        gun.spare && gun.stats.known(S).is_none() && gun.profile_of.is_none() && !is_extra
    });
    let held_back = held_back.map(|gun| line(gun, gun.count, gun.stats.only(&[Ap, Shots, Salvo])));
    (named_line(&unit.name, &marked(rules, firers, &[Bs])), fired.chain(held_back).join("\n"))
}

/// Some stats, and of their kinds only these.
fn of_kinds(mut stats: Stats, kinds: &[Ability]) -> Stats {
    stats.rules =
        stats.rules.without(&Vec::from_iter(Ability::kinds().filter(|it| !kinds.contains(it))));
    stats
}

fn as_target(rules: &SpecialRules, group: &Group) -> Stats {
    use Ability::{Beast, Bike, Monstrous, OpenTopped, Skimmer, Vehicle};
    use Key::{BaseT, Fnp, Front, Guns, Inv, Rear, Side, Sv, T, W};
    let stats = group.stats.only(&[T, BaseT, Front, Side, Rear, W, Sv, Inv, Fnp, Guns]);
    of_kinds(
        stats.at(rules, Bearing::BeingShot),
        &[Vehicle, OpenTopped, Monstrous, Skimmer, Bike, Beast],
    )
}

fn as_fighter(rules: &SpecialRules, group: &Group) -> Stats {
    use Key::{
        A, Ap, BaseS, BaseT, ChargeAp, ChargeS, Fnp, Front, Guns, I, Inv, Ld, S, Sv, T, W, Ws,
    };
    if group.stats.is_tank() {
        return as_target(rules, group);
    }
    let keys =
        [Ws, S, BaseS, ChargeS, T, BaseT, Front, W, I, A, Ld, Sv, Inv, Fnp, Ap, ChargeAp, Guns];
    let mut stats = group.stats.only(&keys);
    let matters = |rule: &Rule| {
        [Bearing::Melee, Bearing::Morale]
            .iter()
            .any(|it| rules.bears_on(rule, *it, Conditions::ALL))
    };
    stats.rules = rules.keep(stats.rules, matters).without(&[Ability::Character]);
    stats
}
