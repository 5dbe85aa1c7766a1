//! What players may do while a unit's dice are thrown. None of it holds up play.

use super::GroupId;
use crate::attack::Dealt;
use std::cmp::Ordering;

use dice::Seat;
use engine::{Advice, Ask, Choice, Fields, Input, Outlook, Table};

use super::{Event, Phase, Status, Step, Umpire, UnitId, learn::number};
use crate::{
    Outcome,
    attack::{Ability, Again, Attack, Key, RerollKind, Rerolls, Roller, Side, Target, Test, Throw},
    odds, words,
};

/// Some of a unit's attacks, with what players call them.
#[derive(Clone)]
pub(super) struct Salvo {
    pub(super) name: String,
    pub(super) attack: Attack,
    /// The first of the groups that make them.
    pub(super) by: GroupId,
    /// Its target's position, and name.
    pub(super) target: (usize, String),
    /// The Champion who makes them and the one who takes them, where there is one.
    pub(super) champions: [Option<(Side, Seat)>; 2],
}

impl Salvo {
    /// Adds it to a unit's others. It is rolled together with one that is alike and `may_join` it.
    pub(super) fn join(self, salvos: &mut Vec<Self>, may_join: impl Fn(&Self, &Self) -> bool) {
        for other in salvos.iter_mut().filter(|other| may_join(other, &self)) {
            if let Some(both) = other.attack.with(self.attack) {
                other.attack = both;
                if other.name.split(" and ").all(|name| name != self.name) {
                    other.name = format!("{} and {}", other.name, self.name);
                }
                return;
            }
        }
        salvos.push(self);
    }
}

/// The rerolls that are left during one step, and the facts of those taken.
pub(super) struct RerollsLeft {
    /// Tactical Rerolls by seat, and Get 'im Boss rerolls by side.
    tactical: Vec<u8>,
    pub(super) boss: [u8; 2],
    pub(super) facts: Vec<crate::Fact>,
    /// Whether the app was asked to roll it all, so that nobody is offered a change to the attacks.
    by_app: bool,
}

/// Offers the rerolls that players may take while one unit attacks.
struct Offers<'a, W> {
    /// On screen a reroll is asked about, and the attack must wait for the answer.
    waits: Option<W>,
    umpire: Umpire<'a>,
    unit: UnitId,
    seat: Seat,
    salvos: &'a [Salvo],
    rerolls: &'a mut RerollsLeft,
}

impl Umpire<'_> {
    pub(super) fn rerolls_left(self, boss: [u8; 2], by_app: bool) -> RerollsLeft {
        let left = |seat| self.battle.rerolls(self.parts, seat).unwrap_or(0);
        RerollsLeft {
            tactical: self.battle.seats().map(left).collect(),
            boss,
            facts: Vec::new(),
            by_app,
        }
    }

    /// Offers to leave an attack's dice to the players, who then enter what it did.
    pub(super) fn skip<T: Table>(self, step: &Step, table: &mut T) -> Option<Outcome> {
        let instead = match step {
            Step::Aim { target, .. } | Step::Card { target, .. } => Step::Casualties(*target),
            Step::Fire(orders) | Step::Caught(orders, _) => Step::Casualties(orders.target),
            Step::Round(combat, Phase::Strike(_) | Phase::Rules | Phase::Card(_)) => {
                Step::Round(*combat, Phase::Enter)
            }
            _ => return None,
        };
        table.about(0, String::new);
        let label = "Just enter the casualties";
        table.offer(Ask::anyone("skip", label).with(Input::confirm(label)))?;
        let fired = match *step {
            Step::Aim { firer, target } | Step::Card { firer, target, .. } => {
                vec![self.impose(firer, Status::Fired { target, bars_charge: None })]
            }
            Step::Fire(ref orders) => self.has_fired(orders),
            _ => Vec::new(),
        };
        let stray = match step {
            Step::Fire(orders) if !orders.strays.is_empty() => Some(Step::Stray(orders.clone())),
            _ => None,
        };
        Some(Outcome::nothing().and_all(fired).then(instead).then_all(stray))
    }

    /// Makes a unit's attacks. They are aimed at the targets as they stood at `start`.
    pub(super) fn attack<T: Table>(
        self,
        unit: UnitId,
        mut salvos: Vec<Salvo>,
        start: &[Target<'_>],
        targets: &mut [Target<'_>],
        rerolls: &mut RerollsLeft,
        table: &mut T,
    ) -> Result<Vec<(Salvo, Dealt)>, T::Wait> {
        let seat = self.owner(unit);
        for (position, salvo) in salvos.iter_mut().enumerate() {
            table.about(subject(unit, position), || salvo.name.clone());
            salvo.attack = salvo.attack.settle(table, seat)?;
        }
        table.about(subject(unit, 0), String::new);
        let ask = || {
            Ask::seat(seat, "adjust", "Change these attacks")
                .help("For models out of reach, or for a special rule.")
        };
        let form = || {
            Fields::all(
                salvos.iter().enumerate().map(|(position, salvo)| adjustment(position, salvo)),
            )
        };
        if !rerolls.by_app
            && let Some(attacks) = table.offer(ask().with(form().submit("Use these")))
        {
            salvos.iter_mut().zip(attacks).for_each(|(salvo, attack)| salvo.attack = attack);
            rerolls.facts.push(Event::AttacksChanged(unit).into());
        }
        let aim = |Salvo { attack, target: (at, _), .. }: &Salvo| {
            self.charts.aim(seat, *attack, *at, start[*at])
        };
        let batches: Vec<_> = salvos.iter().map(aim).collect();
        let futile = salvos
            .iter()
            .zip(&batches)
            .filter(|(_, batch)| batch.attack.dice > 0 && !batch.can_hurt());
        rerolls.facts.extend(futile.map(|(salvo, _)| {
            Event::CannotHurt { attacks: salvo.name.clone(), target: salvo.target.1.clone() }.into()
        }));
        let mut offers = Offers { waits: None, umpire: self, unit, seat, salvos: &salvos, rerolls };
        let dealt = self.charts.resolve(table, &mut offers, &batches, targets)?;
        Ok(salvos.into_iter().zip(dealt).collect())
    }
}

/// Tells one unit's and one salvo's rolls from the others in a step.
fn subject(unit: UnitId, salvo: usize) -> u32 {
    u32::from(unit.0).wrapping_mul(1000).wrapping_add(salvo as u32)
}

fn adjustment<'a>(position: usize, salvo: &Salvo) -> Fields<'a, Attack> {
    let attack = salvo.attack;
    let key = |name: &str| format!("{position}-{name}");
    let or_none = |value: Option<u8>| value.map_or("none".into(), |value| value.to_string());
    let rerolls = [
        ((None, false), Choice::new("usual", "As usual")),
        ((Some(Again::Ones), false), Choice::new("ones", "1s to hit")),
        ((Some(Again::Failures), false), Choice::new("hits", "Misses")),
        ((None, true), Choice::new("wounds", "Failed wounds")),
        ((Some(Again::Failures), true), Choice::new("both", "Both")),
    ];
    let form = Input::number(0..=attack.dice.max(500), attack.dice)
        .field(key("dice"), "Dice")
        .and(Input::number(1..=Test::NEVER, attack.hit.needs).field(key("hit"), "Hits on"))
        .and(Input::number(Key::S.range(), attack.strength).field(key("s"), "Strength"))
        .and(number(Key::Ap).suggest(or_none(attack.ap)).field(key("ap"), "AP"))
        .and(number(Key::Sv).field(key("poison"), "Always wounds on"))
        .and(Input::one(rerolls).field(key("reroll"), "Reroll"));
    form.under(&salvo.name).map(
        move |(((((dice, needs), strength), ap), poison), (again, shreds))| {
            let mut changed = attack;
            (changed.dice, changed.strength) = (dice, strength);
            (changed.hit.needs, changed.hit.again) = (needs, again.unwrap_or(attack.hit.again));
            (changed.ap, changed.poison) = ((ap > 0).then_some(ap), (poison > 0).then_some(poison));
            changed.abilities = attack.abilities.with_if(shreds, Ability::RerollsWounds);
            changed
        },
    )
}

impl<T: Table> Rerolls<T> for Offers<'_, T::Wait> {
    fn waits(&mut self) -> Option<T::Wait> {
        self.waits.take()
    }

    fn turn_to(&mut self, table: &mut T, roller: Roller) {
        let (Roller::Attacker(position) | Roller::Defender(position)) = roller;
        let Salvo { name, target: (_, target), .. } = &self.salvos[position];
        table.about(subject(self.unit, position), || match roller {
            Roller::Attacker(_) => format!("{name} at {target}"),
            Roller::Defender(_) => format!("{target} against {name}"),
        });
    }

    fn one_die(&mut self, table: &mut T, roller: Roller) -> bool {
        let champion = match roller {
            Roller::Attacker(position) => self.salvos[position].champions[0],
            Roller::Defender(position) => self.salvos[position].champions[1],
        };
        let Some((side, seat)) = champion.filter(|(side, _)| self.rerolls.boss[*side] > 0) else {
            return false;
        };
        let label = format!("Get 'im Boss ({} left)", self.rerolls.boss[side]);
        let ask = Ask::seat(seat, "get-im-boss", &label)
            .help("Rerolls one failed die.")
            .rule(self.umpire.cite("CH-7"));
        // It costs nothing, so on screen it goes on the first dice that fail.
        let taken = self.umpire.is_on_screen()
            || table.offer(ask.prominent().with(Input::confirm(label))).is_some();
        self.rerolls.boss[side] -= u8::from(taken);
        taken
    }

    fn all_dice(
        &mut self,
        table: &mut T,
        kind: RerollKind,
        throws: &mut dyn Iterator<Item = Throw>,
    ) -> bool {
        if self.rerolls.tactical.get(self.seat.index()).is_none_or(|left| *left == 0) {
            return false;
        }
        let throws: Vec<_> = throws.collect();
        let loose: u32 = throws.iter().map(|throw| u32::from(throw.loose_dice())).sum();
        let left = self.rerolls.tactical.get_mut(self.seat.index());
        let Some(left) = left.filter(|left| **left > 0 && loose > 0) else { return false };
        let is_on_screen = self.umpire.is_on_screen();
        if is_on_screen && !is_unlucky(&throws) {
            return false;
        }
        let label = format!("Tactical Reroll {}", kind.name());
        let dice = if loose == 1 { "the one die".into() } else { format!("all {loose} dice") };
        let ask = Ask::seat(self.seat, format!("tactical-{}", words::slug(kind.name())), &label)
            .help(format!("Takes up {dice}, passes too. You have {left} left."))
            .rule("MR-6");
        let taken = match is_on_screen {
            true => {
                let ask = ask
                    .help(format!("{} passed.", throws.iter().map(|it| it.passes()).sum::<u16>()));
                let answer = table.ask(
                    ask.with(Input::either(&label, "Keep them").suggest("no"))
                        .advised(|| advice(&throws)),
                );
                answer.unwrap_or_else(|wait| {
                    self.waits = Some(wait);
                    false
                })
            }
            false => table
                .offer(ask.prominent().with(Input::confirm(label)).advised(|| advice(&throws)))
                .is_some(),
        };
        if taken {
            *left -= 1;
            let mut systems = self.umpire.battle.terms.modules.iter();
            let spent = systems.find_map(|system| system.reroll_spent(self.seat, kind));
            self.rerolls.facts.extend(spent);
        }
        taken
    }
}

/// Whether some dice have done badly enough for a Tactical Reroll to be worth asking about: well
/// under their mean, or no pass where one was likely.
fn is_unlucky(throws: &[Throw]) -> bool {
    let passes: f64 = throws.iter().map(|throw| f64::from(throw.passes())).sum();
    let mean: f64 = throws.iter().map(|throw| throw.mean()).sum();
    mean - passes >= if passes > 0.0 { 1.5 } else { 0.6 }
}

/// Whether a Tactical Reroll is likely to beat these dice.
fn advice(throws: &[Throw]) -> Advice {
    let now: u32 = throws.iter().map(|throw| u32::from(throw.passes())).sum();
    let after = match odds::tactical_reroll(throws) {
        Ok(after) => after,
        Err(why) => return Advice::none(why),
    };
    let chances =
        [("Better", Ordering::Greater), ("The same", Ordering::Equal), ("Worse", Ordering::Less)]
            .map(|(label, order)| (label, after.chance(|passes| passes.cmp(&now) == order)));
    let mean = after.mean(|passes| f64::from(*passes));
    Advice {
        outlooks: vec![Outlook::new("If you reroll", chances)],
        notes: vec![format!("You have {now} now. A reroll gives {mean:.1} on average.")],
    }
}
