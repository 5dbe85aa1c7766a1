//! A listed unit as the stat lines that odds are asked in.

use std::collections::BTreeMap;

use dice::Seat;

use super::{listed, unit::Group};
use crate::{
    attack::{Ability, Charts, Key, Rank, StatLine, Stats, Target},
    words,
};

/// What the list leaves unclear is left out, or left as written, so that reading the line asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatLines {
    pub firers: String,
    pub weapons: String,
    pub target: String,
    /// Its first character, or failing that one of its models.
    pub champion: String,
    /// The rest.
    pub squad: String,
    /// How many the rest are.
    pub onlookers: u32,
}

fn line(name: &str, count: Option<u16>, stats: Stats) -> String {
    format!("{}: {}", name.replace([';', '\n'], " "), StatLine { count, stats })
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

impl StatLines {
    pub fn of(charts: Charts<'_>, listed: &army::Unit) -> Self {
        use Ability::{
            Bike, EternalWarrior, JetPack, Monstrous, OpenTopped, Relentless, Shrouded, Stealth,
            Vehicle,
        };
        use Key::{
            A, Ap, BaseT, Bs, ChargeAp, ChargeS, Fnp, Front, Guns, I, Inv, Ld, Rear, S, Salvo,
            Shots, Side, Sv, T, W, Ws,
        };
        let unit = listed::unit(charts, Seat::FIRST, listed);
        let mut groups = unit.groups.clone();
        groups.sort_by_key(Group::place_in_queue);
        let ranks: Vec<Rank> = groups.iter().map(Group::rank).collect();
        let skill = Target::new(unit.seat, &ranks).majority(|model| model.get(Bs));
        let firers = ranks
            .first()
            .map(|rank| rank.stats.only(&[], &[Vehicle, Relentless, Bike, JetPack, Monstrous]))
            .unwrap_or_default();

        let firing = unit.guns.iter().zip(unit.usually_firing());
        let weapons = firing.flat_map(|(gun, bearers)| {
            let name = match &gun.reminders[..] {
                [] => gun.name.clone(),
                rules => format!("{} ({} not counted)", gun.name, words::list(rules)),
            };
            let mut by_skill = BTreeMap::<_, u16>::new();
            for (group, count) in bearers {
                let own = unit.groups[usize::from(group)].stats.known(Bs);
                *by_skill.entry(own.filter(|own| *own != skill)).or_default() += count;
            }
            let stats = gun.stats.only(&[S, Ap, Shots, Salvo], Ability::ALL);
            by_skill
                .into_iter()
                .map(move |(own, count)| line(&name, Some(count), stats.with(Bs, own)))
        });

        let mut target: Vec<(&str, u16, Stats)> = Vec::new();
        for group in &groups {
            let stats = group.stats.only(
                &[T, BaseT, Front, Side, Rear, W, Sv, Inv, Fnp, Guns],
                &[Vehicle, OpenTopped, EternalWarrior, Stealth, Shrouded],
            );
            match target.last_mut() {
                Some((.., like)) if like.has(Vehicle) => {}
                Some((_, count, like)) if *like == stats => *count += group.size,
                _ => target.push((
                    &group.name,
                    if stats.has(Vehicle) { 1 } else { group.size },
                    stats,
                )),
            }
        }

        let fighter = |group: &Group| {
            let keys = [Ws, S, ChargeS, T, Front, W, I, A, Ld, Sv, Inv, Fnp, Ap, ChargeAp];
            let mut stats = group.stats.only(&keys, Ability::ALL);
            stats.abilities = stats.abilities.without(&[Ability::Character]);
            stats
        };
        let first = groups.iter().position(Group::is_character).unwrap_or(0);
        let champion = groups.get(first).map(|group| line(&group.name, None, fighter(group)));
        // Models that differ only in their guns fight alike.
        let mut rest: Vec<(&str, u16, Stats)> = Vec::new();
        for (position, group) in groups.iter().enumerate() {
            let (count, stats) = (group.size - u16::from(position == first), fighter(group));
            match rest.last_mut() {
                Some((_, so_far, like)) if *like == stats => *so_far += count,
                _ => rest.extend((count > 0).then_some((&*group.name, count, stats))),
            }
        }
        Self {
            firers: line(&unit.name, None, firers.with(Bs, (skill > 0).then_some(skill))),
            weapons: lines(weapons),
            target: lines(
                target.into_iter().map(|(name, count, stats)| line(name, Some(count), stats)),
            ),
            champion: champion.unwrap_or_default(),
            squad: lines(rest.iter().map(|&(name, count, stats)| line(name, Some(count), stats))),
            onlookers: rest.iter().map(|(_, count, _)| u32::from(*count)).sum(),
        }
    }
}
