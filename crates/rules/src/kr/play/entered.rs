//! Attacks that the players have rolled for themselves, and what follows from their results.

use serde::{Deserialize, Serialize};

use super::{Casualty, Salvo, SideEffects};
use crate::Outcome;
use crate::kr::{Aim, Fact, Gun, Players, Sight, Skirmish, Who};

/// What came of a volley.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The Wounds that the target lost, in the order that its models take hits.
    pub wounds: u16,
    /// Those that models lost out of that order, as under a blast or to KR-30.
    pub singled_out: Vec<(Who, u8)>,
    /// Whether anything hit, even if it did no harm.
    pub was_hit: bool,
    pub guns: Vec<GunResults>,
}

/// What else came of firing one weapon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GunResults {
    pub gun: Gun,
    /// Its hits on a vehicle, which have yet to be rolled for.
    pub hits: u16,
    /// KR-19: how often it Got Hot!
    pub overheats: u16,
    /// The Wounds that its firers lost to that, or to a blast that went off on them.
    pub burns: u16,
    /// The jams of each of its firers.
    pub jams: Vec<u8>,
    /// How many models it set on fire.
    pub alight: u16,
}

impl Skirmish<'_> {
    /// Takes a volley's results off the target and the shooter, and says whether anything hit.
    pub(super) fn take_results<P: Players>(
        self,
        (aim, sight, salvoes): (Aim<'_>, &Sight, &[Salvo<'_>]),
        results: &Results,
        [struck, own]: [&mut Casualty<'_>; 2],
        side_effects: &mut SideEffects,
        players: &mut P,
    ) -> Result<bool, P::Wait> {
        side_effects.facts.push(Fact::Shot([aim.shooter.id, aim.target.id]));
        results.singled_out.iter().for_each(|&(who, wounds)| struck.wound(who, wounds));
        struck.lose(results.wounds, None);
        let mut was_hit =
            results.was_hit || results.wounds > 0 || results.singled_out.iter().any(|it| it.1 > 0);
        for &GunResults { gun, hits, overheats, burns, ref jams, alight } in &results.guns {
            let fired = salvoes.iter().filter(|salvo| salvo.gun == gun);
            let firers: Vec<_> =
                fired.clone().flat_map(|it| &it.models).map(|it| Who(gun.0, *it)).collect();
            let Some(salvo) = fired.clone().next() else { continue };
            let hot = firers.iter().cycle().take(overheats.into()).map(|who| (who, 1));
            let jammed = firers.iter().cycle().skip(overheats.into()).zip(jams.iter().copied());
            let idle = hot.chain(jammed).filter(|(_, turns)| *turns > 0);
            side_effects.facts.extend(idle.map(|(&who, turns)| Fact::Idled {
                who,
                arm: gun.1,
                turns,
            }));
            own.lose(burns, Some(&firers));
            players.about(gun.1 as u32, || salvo.arm.name.clone());
            struck.take(players, self.hit(aim, sight, salvo), hits, None)?;
            let models: Vec<_> = struck.in_line(None).into_iter().take(alight.into()).collect();
            side_effects.facts.extend((!models.is_empty()).then(|| Fact::Alight {
                models,
                by: salvo.firer(),
                gun,
            }));
            was_hit |= hits > 0 || alight > 0;
        }
        Ok(was_hit)
    }

    /// One pair, of whom each has lost so many Wounds.
    pub(super) fn take_bout(self, fighters: [Who; 2], lost: [u8; 2]) -> Outcome {
        let standing = |Who(id, model)| self.unit(id).filter(|unit| unit.wounds(model) > 0);
        let (Some(first), Some(second)) = (standing(fighters[0]), standing(fighters[1])) else {
            return Outcome::nothing();
        };
        let mut outcome = Outcome::of(Fact::Met(fighters));
        for (side, unit) in
            [first, second].into_iter().enumerate().filter(|(side, _)| lost[*side] > 0)
        {
            let mut casualty = Casualty::new(self, unit);
            casualty.wound(fighters[side], lost[side]);
            let slew = (!casualty.lives(fighters[side])).then_some(Fact::Slew(fighters[1 - side]));
            outcome = casualty.settle(outcome.and_all(slew));
        }
        outcome
    }
}
