//! Quick play: a shot is one card, and its dice are rolled only if the players ask.

use effects::{Condition, Gate};
use engine::{Ask, Card, Choice, Fields, Filled, Input, Role, Settings, Table, Then, ToRoll};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::hands::Salvo;
use super::{Fact, Orders, Step, Umpire};
use crate::attack::{Batch, Dealt, Key, Occasion, Roller};
use crate::{Outcome, Played};

/// The most hits or wounds that a field takes.
const MOST: u32 = 200;

/// What came of a shot that the players rolled for themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The wounds that the target lost, in the order that its models take them.
    wounds: u32,
    guns: Vec<GunResults>,
}

/// What else came of one kind of gun.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct GunResults {
    name: String,
    /// How far its best shot got, where a rule follows from that.
    best: Option<Reached>,
    /// Its penetrating and its glancing hits on a vehicle, before any save.
    through: [u16; 2],
    /// The wounds that its firers lost to it.
    burns: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reached {
    Miss,
    Hit,
    Wound,
    UnsavedWound,
}

impl<'a> Umpire<'a> {
    /// `form` holds the card's settings, and `kept` says how they stand.
    pub(super) fn shot_card<T: Table>(
        self,
        ask: Ask,
        form: Fields<'a, Orders>,
        kept: &Settings,
        again: impl Fn(Settings) -> Step,
        table: &mut T,
    ) -> Played<T> {
        let usual = Card::new(form, kept);
        let Ok(orders) = usual.now() else {
            let orders = table.ask(ask.with(usual.into_fields().submit("Fire")))?;
            return Ok(Outcome::nothing().then(Step::Fire(orders)));
        };
        let (firer, target) = (orders.firer, orders.target);

        match self.learn(&self.wanted_for(&Step::Fire(orders.clone())), table) {
            Ok(None) => {}
            Ok(Some(learnt)) => return Ok(learnt.then(again(kept.clone()))),
            Err(wait) => return self.skip(&again(kept.clone()), table).ok_or(wait),
        }

        let card = Card::new(usual.into_fields().and(self.test_fields(&orders)), kept);
        let shown = card.now().map_or(orders, |(orders, passed)| orders.with(passed));
        let (queue, (salvos, shortfalls)) = (self.under_the_guns(&shown), self.salvos_of(&shown));
        let aimed = |salvo: Salvo| {
            (self.charts.aim(self.owner(firer), salvo.attack, 0, queue.target()), salvo)
        };
        let batches: Vec<_> =
            salvos.into_iter().filter(|it| it.attack.most_dice() > 0).map(aimed).collect();
        let line = |(batch, salvo): &(Batch, Salvo)| {
            let skill = self.as_a_firer(salvo.by).get(Key::Bs);
            let mut line =
                self.charts.to_roll(salvo.name.clone(), batch, queue.target(), &queue.names(self));
            line.reasons.insert(
                0,
                format!("BS{skill}{}.", if shown.sight.snap { ", with snap shots" } else { "" }),
            );
            line
        };
        let told = shortfalls.iter().filter_map(|fact| match fact {
            crate::Fact::Combat(fact) => Some(ToRoll::new(self.tell(fact)?.text)),
            _ => None,
        });
        let is_armour = batches.iter().any(|(batch, _)| batch.is_at_a_vehicle());
        let ask =
            ask.rolling(batches.iter().map(line).chain(told).collect())
                .help_all(is_armour.then_some(
                "Enter the hits that get through. The app then asks for any saves, and the damage.",
            ));
        let results = (!self.battle.terms.app_rolls).then(|| self.result_fields(&shown, &batches));
        let Filled { measured: (orders, passed), settings, results, then } =
            table.ask(ask.with(card.with(results, "That's the shot")))?;
        // A stray blast says nothing of the range and cover for a shot at that unit.
        let measured = Outcome::nothing()
            .and_all((!orders.is_stray).then(|| Fact::Measured([firer, target], settings.clone())));
        Ok(match then {
            Then::Show => Outcome::nothing().then(again(settings)),
            Then::Enter => measured.then(Step::Fired(orders.with(passed), results)),
            Then::RollForMe | Then::DieByDie => {
                measured.then(Step::Fire(Orders { by_app: then == Then::RollForMe, ..orders }))
            }
        })
    }

    /// A tick box for each test that the firer's rules and the target's could take.
    fn test_fields(self, orders: &Orders) -> Fields<'a, [Vec<String>; 2]> {
        let sets = self.rules_to_test(orders);
        let [own, theirs] =
            [(0, orders.firer, Occasion::SHOOTING), (1, orders.target, Occasion::BEING_SHOT)].map(
                |(side, unit, occasion)| {
                    let fields =
                        self.charts.gates(sets[side], occasion).into_iter().filter_map(|rule| {
                            let Some(Gate::Test(trial)) = rule.gate else { return None };
                            let label = format!(
                                "{} of {}: {}",
                                rule.full_name(),
                                self.state.unit(unit).name,
                                trial.name()
                            );
                            let field = Input::toggle(false)
                                .field(format!("test-{}-{}", unit.0 + 1, rule.id), label);
                            Some(field.map(move |is_passed| is_passed.then(|| rule.word.clone())))
                        });
                    Fields::all(fields).map(|words| words.into_iter().flatten().collect())
                },
            );
        own.and(theirs).map(Into::into)
    }

    fn result_fields(self, orders: &Orders, batches: &[(Batch, Salvo)]) -> Fields<'a, Results> {
        let count = |matters: bool, key: String, label: String, most: u32| match matters {
            true => Input::number(0..=most.min(MOST) as u16, 0).field(key, label),
            false => Fields::known(0),
        };
        let some_do_not_pin = batches.iter().any(|(batch, _)| batch.can_hurt() && !batch.pins());
        let gun = |(nth, (batch, Salvo { name, .. })): (u16, &(Batch, Salvo))| {
            let alike = batches.iter().filter(|(_, salvo)| salvo.name == *name);
            let dice = alike.map(|(batch, _)| batch.attack.most_dice()).sum::<u32>();
            let field = |matters, key, label, most| {
                count(matters, format!("{key}-{nth}"), format!("{name}: {label}"), most)
            };
            let (is_armour, most_hits) =
                (batch.is_at_a_vehicle() && batch.can_hurt(), dice * batch.most_hits_for_a_die());
            let afflicts = [Condition::Hit, Condition::Wound, Condition::UnsavedWound]
                .into_iter()
                .any(|it| self.charts.inflicted(&batch.attack, it).next().is_some());
            let options = [
                (Reached::Miss, "miss", "Missed"),
                (Reached::Hit, "hit", "Hit"),
                (Reached::Wound, "wound", "Wounded"),
                (Reached::UnsavedWound, "unsaved", "Got past the saves"),
            ];
            let best = match afflicts || (batch.pins() && some_do_not_pin && !is_armour) {
                true => {
                    Input::one(options.map(|(it, id, label)| (Some(it), Choice::new(id, label))))
                        .field(format!("best-{nth}"), format!("{name}: its best shot"))
                }
                false => Fields::known(None),
            };
            let name = name.clone();
            field(is_armour, "glancing", "glancing hits", most_hits)
                .and(field(is_armour, "penetrating", "penetrating hits", most_hits))
                .and(field(batch.attack.can_overheat(), "burns", "wounds lost to Gets Hot", dice))
                .and(best)
                .map(move |(((glancing, penetrating), burns), best)| GunResults {
                    name: name.clone(),
                    best,
                    through: [penetrating, glancing],
                    burns,
                })
        };
        let guns =
            Fields::all((1..).zip(batches.iter().unique_by(|(_, salvo)| &salvo.name)).map(gun));

        let queue = self.under_the_guns(orders);
        let hurts = batches.iter().filter(|(batch, _)| {
            !batch.is_at_a_vehicle() && (batch.can_hurt() || batch.attack.rolled_strength.is_some())
        });
        let (left, toughest) = queue.target().living().fold((0, 1), |(all, most), rank| {
            (all + rank.wounds_left(), rank.stats.wounds().max(most))
        });
        let most = hurts
            .map(|(batch, _)| {
                batch.attack.most_dice() * batch.most_hits_for_a_die() * u32::from(toughest)
            })
            .sum::<u32>();
        let label = format!(
            "{} lost by {}",
            if toughest == 1 { "Models" } else { "Wounds" },
            self.state.unit(orders.target).name
        );
        let lost = count(most > 0, "lost".into(), label, left.min(most)).playing(Role::Buttons);
        guns.and(lost).map(|(guns, wounds)| Results { wounds: wounds.into(), guns })
    }

    pub(super) fn fired<T: Table>(
        self,
        orders: &Orders,
        results: &Results,
        table: &mut T,
    ) -> Played<T> {
        let (queue, (salvos, facts)) = (self.under_the_guns(orders), self.salvos_of(orders));
        let (mut stands, mut dealt) = (queue.target(), Vec::new());
        (0..results.wounds).for_each(|_| stands.wound(false));
        for (position, salvo) in salvos
            .into_iter()
            .filter(|it| it.attack.most_dice() > 0)
            .unique_by(|it| it.name.clone())
            .enumerate()
        {
            let Some(gun) = results.guns.iter().find(|gun| gun.name == salvo.name) else {
                continue;
            };
            let batch = self.charts.aim(self.owner(orders.firer), salvo.attack, 0, queue.target());
            let [penetrating, glancing] = gun.through;
            table.about(position as u32, || format!("{} against {}", salvo.target.1, salvo.name));
            self.charts.take(
                table,
                &mut (),
                Roller::Defender(position),
                &batch,
                [penetrating, glancing, 0, 0],
                &mut stands,
            )?;
            let best = gun.best.unwrap_or(if results.wounds > 0 && batch.can_hurt() {
                Reached::UnsavedWound
            } else {
                Reached::Miss
            });
            stands.harm.pinning |= batch.pins() && best == Reached::UnsavedWound;
            let reached = |it| u16::from(best >= it);
            let (hits, wounds, unsaved) =
                (reached(Reached::Hit), reached(Reached::Wound), reached(Reached::UnsavedWound));
            dealt.push((
                salvo,
                Dealt {
                    hits,
                    wounds,
                    unsaved,
                    overheats: gun.burns,
                    burns: gun.burns,
                    ..Dealt::default()
                },
            ));
        }
        Ok(self
            .after_firing(orders, facts, &dealt, (&queue, stands), table)?
            .after(self.has_fired(orders)))
    }
}

impl Orders {
    /// The same, with the gates whose tests the firer and the target have `passed`.
    fn with(mut self, passed: [Vec<String>; 2]) -> Self {
        self.applied.iter_mut().zip(passed).for_each(|(open, more)| open.extend(more));
        self
    }
}
