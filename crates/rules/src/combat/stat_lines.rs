//! A listed unit as the stat lines that odds are asked in.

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
        use Ability::{EternalWarrior, OpenTopped, Shrouded, Stealth, Vehicle};
        use Key::{
            A, Ap, Bs, Fnp, Front, Guns, I, Inv, Ld, Rear, S, Salvo, Shots, Side, Sv, T, W, Ws,
        };
        let unit = listed::unit(charts, Seat::FIRST, listed);
        let mut groups = unit.groups.clone();
        groups.sort_by_key(Group::place_in_queue);
        let ranks: Vec<Rank> = groups.iter().map(Group::rank).collect();
        let skill = Target::new(unit.seat, &ranks).majority(|model| model.get(Bs));
        let firers = ranks.first().map(|rank| rank.stats.only(&[], &[Vehicle])).unwrap_or_default();

        let weapons = unit.guns.iter().enumerate().filter_map(|(position, gun)| {
            let firing = Some(unit.usually_firing(position)).filter(|firing| *firing > 0)?;
            let name = match &gun.reminders[..] {
                [] => gun.name.clone(),
                rules => format!("{} ({} not counted)", gun.name, words::list(rules)),
            };
            let stats = gun.stats.only(&[S, Ap, Shots, Salvo], Ability::ALL);
            Some(match &gun.rolled {
                Some(shots) => {
                    format!("{} Shots{shots}", line(&name, Some(firing), stats.with(Shots, None)))
                }
                None => line(&name, Some(firing), stats),
            })
        });

        let mut target: Vec<(&str, u16, Stats)> = Vec::new();
        for group in &groups {
            let stats = group.stats.only(
                &[T, Front, Side, Rear, W, Sv, Inv, Fnp, Guns],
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

        let fighter = |group: &Group, count| {
            let abilities: Vec<_> = group
                .stats
                .abilities
                .iter()
                .filter(|ability| *ability != Ability::Character)
                .collect();
            line(
                &group.name,
                count,
                group.stats.only(&[Ws, S, T, Front, W, I, A, Ld, Sv, Inv, Fnp, Ap], &abilities),
            )
        };
        let first = groups.iter().position(Group::is_character).unwrap_or(0);
        let champion = groups.get(first).map(|group| fighter(group, None)).unwrap_or_default();
        let rest = groups
            .iter()
            .enumerate()
            .map(|(position, group)| (group, group.size - u16::from(position == first)));
        Self {
            firers: line(&unit.name, None, firers.with(Bs, (skill > 0).then_some(skill))),
            weapons: lines(weapons),
            target: lines(
                target.into_iter().map(|(name, count, stats)| line(name, Some(count), stats)),
            ),
            champion,
            squad: lines(
                rest.clone()
                    .filter(|(_, count)| *count > 0)
                    .map(|(group, count)| fighter(group, Some(count))),
            ),
            onlookers: rest.map(|(_, count)| u32::from(count)).sum(),
        }
    }
}
