//! The card for a volley.

use effects::{Ability, Bearing};
use engine::{Ask, Card, Fields, Filled, Input, Role, Settings, Table, Then, ToRoll};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::sight::{covers, has_a_weak_side};
use super::{Carded, Tabletop};
use crate::kr::play::{Casualty, Salvo, Settled};
use crate::kr::{
    Aim, Area, Commanders, Cover, Fact, Gun, GunResults, Kr, Mechanism, Need, Results, Sight,
    Skirmish, State, Step, Trigger, Unit, UnitAct, UnitId, Until, Volley, Who,
};
use crate::{Outcome, Played};

/// The most hits, jams or the like that a field takes.
const MOST: u16 = 99;

/// A volley that has been declared, and how its card stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShotCard {
    pub(super) shooter: UnitId,
    pub(super) target: UnitId,
    pub(super) trigger: Trigger,
    /// The weapons that hold their fire, once that has been said.
    pub(super) held: Option<Vec<Gun>>,
    pub(super) settings: Settings,
}

impl From<ShotCard> for crate::Step {
    fn from(card: ShotCard) -> Self {
        Step::Shot(Box::new(card)).into()
    }
}

/// What a card's settings say.
#[derive(Clone, Default)]
struct Measured {
    /// There is none if the target is out of range or sight.
    sight: Option<Sight>,
    /// Whether the firers have walked, if the app had not been told.
    walked: Option<bool>,
    ticked: Vec<(UnitId, String)>,
}

impl Measured {
    fn facts(&self, shooter: &Unit) -> impl Iterator<Item = Fact> {
        let states = [
            self.walked.map(|_| State::Settled),
            (self.walked == Some(true)).then_some(State::Moved),
        ];
        states.into_iter().flatten().map(|state| shooter.becomes(state, Until::EndOfTurn))
    }
}

impl<'a, T: Table> Tabletop<'a, T> {
    pub(in crate::kr) fn shot_card(&mut self, card: &ShotCard) -> Played<T> {
        let (skirmish, trigger) = (self.skirmish, card.trigger);
        let target =
            skirmish.kr.unit(card.target).and_then(|it| skirmish.unit(skirmish.host(it).id));
        let (Some(shooter), Some(target)) = (skirmish.unit(card.shooter), target) else {
            return Ok(Outcome::nothing());
        };
        let held = card.held.as_deref().unwrap_or_default();
        let (aim, guns) =
            (Aim { shooter, target, trigger, held }, skirmish.choice_of_guns(shooter, trigger));
        let holding =
            |held| Ok(Outcome::nothing().then(ShotCard { held: Some(held), ..card.clone() }));
        if !skirmish.may_fire(shooter, trigger) {
            return skirmish.play(&shooter.does(UnitAct::Aim(target.id, trigger)), self);
        } else if guns.len() > 1 && card.held.is_none() && shooter.is_under(Mechanism::SplitFire) {
            return holding(self.hold_fire(shooter, &guns)?);
        }

        let form = Card::new(self.measure_fields(aim), &card.settings);
        let measured = form.now().unwrap_or_default();
        let supposed = self.supposing(aim, &measured);
        let now = Skirmish { kr: &supposed, ..skirmish };
        let shown = Aim { shooter: now.own(shooter), target: now.own(target), ..aim };
        let salvoes = measured.sight.as_ref().map(|it| now.salvoes(shown, it)).unwrap_or_default();
        let lines = match &measured.sight {
            Some(sight) if !salvoes.is_empty() => now.volley_lines(shown, sight),
            Some(_) => vec![ToRoll::new("Nothing can fire from there")],
            None => vec![ToRoll::new("The shots fall short, and are spent")],
        };
        let reminders = [
            self.reminders(shooter, Bearing::Shooting),
            self.reminders(target, Bearing::BeingShot),
        ];
        let ask =
            Ask::seat(shooter.owner(), "shot", format!("{} at {}", shooter.name(), target.name()))
                .help_all(
                    target
                        .is_vehicle()
                        .then_some("Enter the hits. The app then asks where each lands."),
                )
                .reminding(reminders.concat())
                .rolling(lines)
                .rule("KR-12");
        let results =
            (!skirmish.battle.terms.app_rolls).then(|| now.result_fields(shown, &salvoes));
        let wait = match self.table.ask(ask.with(form.with(results, "That's the shot"))) {
            Ok(filled) => return Ok(self.shot_filled(aim, card, filled)),
            Err(wait) => wait,
        };

        // These options go out once the card is sent.
        let cover = measured.sight.map_or(Cover::Open, |it| it.cover);
        if let Some(reaction) = skirmish.reaction_to(aim, cover, &salvoes, self)? {
            return Ok(Outcome::nothing().then(reaction).then(card.clone()));
        }
        if let Some(held) =
            (guns.len() > 1).then(|| self.table.offer(self.weapons(shooter, &guns))).flatten()
        {
            return holding(held);
        }
        let never_mind = Ask::seat(shooter.owner(), "never-mind", "Never mind")
            .with(Input::confirm("Never mind"));
        self.table.offer(never_mind).map(|()| Outcome::nothing()).ok_or(wait)
    }

    fn shot_filled(
        &self,
        aim: Aim<'a>,
        card: &ShotCard,
        filled: Filled<Measured, Results>,
    ) -> Outcome {
        let (Aim { shooter, target, trigger, held }, Filled { measured, settings, results, then }) =
            (aim, filled);
        if then == Then::Show {
            return Outcome::nothing().then(ShotCard { settings, ..card.clone() });
        }
        let outcome = Outcome::nothing().and_all(measured.facts(shooter));
        let Some(sight) = measured.sight.clone() else {
            let supposed = self.supposing(aim, &measured);
            let now = Skirmish { kr: &supposed, ..self.skirmish };
            return outcome.and_all(now.wasted(Aim { shooter: now.own(shooter), ..aim }));
        };
        let outcome = outcome.and(Fact::Measured([shooter.id, target.id], settings));
        let volley = Volley { target: target.id, trigger, held: held.to_vec(), sight };
        match then {
            Then::Enter => outcome.then(shooter.does(UnitAct::Fired(Box::new((volley, results))))),
            _ => outcome.then(Carded {
                act: shooter.does(UnitAct::Fire(Box::new(volley))),
                ticked: measured.ticked,
                pairs: Vec::new(),
                by_app: then == Then::RollForMe,
            }),
        }
    }

    /// The battle as it would be for the volley.
    fn supposing(&self, aim: Aim<'a>, measured: &Measured) -> Kr {
        let mut kr = self.skirmish.kr.clone();
        measured.facts(aim.shooter).for_each(|fact| kr.apply(&fact, self.skirmish.battle));
        let now = Skirmish { kr: &kr, ..self.skirmish };
        let aim = Aim { shooter: now.own(aim.shooter), target: now.own(aim.target), ..aim };
        let parts = now.parts_in_volley(
            aim,
            measured.sight.as_ref().map_or(Cover::Open, |it| it.cover),
            |_| true,
        );
        now.under(&Settled::foreseen(now, &parts, &measured.ticked)).into_owned()
    }

    fn measure_fields<'f>(&self, aim: Aim<'a>) -> Fields<'f, Measured> {
        let toggle = |matters, key, label| match matters {
            true => Input::toggle(false).field(key, label).map(Some),
            false => Fields::known(None),
        };
        // Any cover will do, to find the rules that depend on some.
        let parts =
            self.skirmish.parts_in_volley(aim, Cover::Light, |gun| !aim.held.contains(&gun));
        self.range_input(aim)
            .suggest(self.usual_band(aim))
            .field("range", "Range")
            .and(Input::one(covers()).field("cover", "Cover"))
            .and(toggle(self.may_have_walked(aim), "walked", "They moved"))
            .and(toggle(has_a_weak_side(aim.target), "facing", "It is hit in the side or rear"))
            .and(self.gate_fields(&parts))
            .and(self.rare_fields(aim).playing(Role::RareSetting))
            .map(|(((((distance, cover), walked), flank), ticked), rest)| Measured {
                sight: distance.map(|distance| Sight {
                    distance,
                    cover,
                    flank: flank == Some(true),
                    ..rest
                }),
                walked,
                ticked,
            })
    }

    /// Whether the firers may have walked without the app being told, and that would change their fire.
    fn may_have_walked(&self, Aim { shooter, trigger, .. }: Aim<'a>) -> bool {
        let is_known = trigger != Trigger::Turn
            || shooter.is_vehicle()
            || [State::Settled, State::Moved, State::CountsAsMoved]
                .into_iter()
                .any(|it| shooter.is(it))
            || shooter.order.is_some_and(|order| order.needs(Need::Stationary));
        let matters = |unit: &Unit| {
            let mut arms = unit.living().flat_map(|model| unit.arms(model));
            unit.sheet.varies()
                || unit.has(Ability::RapidFire)
                || arms.any(|arm| arm.is(Ability::Heavy))
        };
        !is_known && self.skirmish.company(shooter).any(matters)
    }
}

/// A count that is asked only if it `matters`.
fn count<'f>(matters: bool, key: String, label: String, most: u16) -> Fields<'f, u16> {
    if matters { Input::number(0..=most.min(MOST), 0).field(key, label) } else { Fields::known(0) }
}

impl<'a> Skirmish<'a> {
    fn result_fields<'f>(self, aim: Aim<'a>, salvoes: &[Salvo<'_>]) -> Fields<'f, Results> {
        let (target, fires) = (aim.target, !salvoes.is_empty());
        let line = Casualty::new(self, target).in_line(None);
        let wounds = |who: &Who| self.kr.unit(who.0).map_or(0, |it| u16::from(it.wounds(who.1)));
        let is_flesh = fires && !target.is_vehicle();

        let can_single_out = is_flesh && salvoes.iter().any(|it| it.has_area() || it.fire.picks);
        let kinds = self.kr.units.sorts(line.iter().copied());
        let singled = kinds.iter().skip(1).filter(|_| can_single_out).map(|kind| {
            let (who, name) = (kind[0], self.model(kind[0]).unwrap_or_default());
            count(
                true,
                format!("lost-{}-{}", who.0.0, who.1),
                format!("{name}: Wounds lost out of turn"),
                wounds(&who),
            )
            .playing(Role::RareResult)
            .map(move |lost| (who, lost as u8))
        });
        let minds_a_hit =
            target.is(State::Overwatch) || aim.shooter.stance(aim.trigger).firing().pins;
        let was_hit = match is_flesh && minds_a_hit {
            true => Input::toggle(false).field("hit", "It was hit, even if nobody fell"),
            false => Fields::known(false),
        };
        let guns = salvoes.iter().map(|it| it.gun).sorted().dedup().map(|gun| {
            self.gun_fields(target, &Vec::from_iter(salvoes.iter().filter(|it| it.gun == gun)))
        });

        let (all, most) = (line.iter().map(wounds).sum::<u16>(), self.most_wounds(salvoes, &line));
        let label = if usize::from(all) == line.len() { "Models lost" } else { "Wounds lost" };
        let lost =
            count(is_flesh, "lost".into(), format!("{label} by {}", target.name()), all.min(most));
        Fields::all(guns)
            .and(Fields::all(singled))
            .and(was_hit)
            .and(lost.playing(Role::Buttons))
            .map(|(((guns, singled_out), was_hit), wounds)| Results {
                wounds,
                singled_out,
                was_hit,
                guns,
            })
    }

    /// No fewer than the most Wounds that some salvoes could take off some models.
    fn most_wounds(self, salvoes: &[Salvo<'_>], line: &[Who]) -> u16 {
        let toughest = line.iter().filter_map(|who| Some(self.kr.unit(who.0)?.wounds(who.1))).max();
        let most = |salvo: &Salvo<'_>| match salvo.shots() {
            shots if shots.area.is_some() || shots.sustained > 0 => MOST,
            shots => {
                let damage = salvo.arm.damage.fixed().unwrap_or(u8::MAX).min(toughest.unwrap_or(1));
                shots.weapons.saturating_mul(
                    u16::from(shots.each) * u16::from(damage) * (1 + u16::from(shots.linked)),
                )
            }
        };
        salvoes.iter().map(most).fold(0, u16::saturating_add)
    }

    /// Asks what else came of one weapon, which is fired in some `salvoes`.
    fn gun_fields<'f>(self, target: &Unit, salvoes: &[&Salvo<'_>]) -> Fields<'f, GunResults> {
        let (gun, arm, shots) = (salvoes[0].gun, salvoes[0].arm, salvoes[0].shots());
        let firers = salvoes.iter().map(|it| it.models.len() as u16).sum::<u16>();
        let dice =
            salvoes.iter().map(|it| it.models.len() as u16 * u16::from(it.fire.shots)).sum::<u16>();
        let field = |matters, key: &str, label: &str, most| {
            count(
                matters,
                format!("{key}-{}-{}", gun.0.0, gun.1),
                format!("{}: {label}", arm.name),
                most,
            )
        };
        let each = self.kr.unit(gun.0).map_or(1, |it| u16::from(it.wounds(salvoes[0].models[0])));
        let burst =
            self.rules().sustained_fire.iter().map(|it| u16::from(it.get())).max().unwrap_or(1);
        let spread = (u16::from(shots.sustained) * burst).max(1) * (1 + u16::from(shots.linked));
        let models = if shots.area.is_some() { target.strength() as u16 } else { 1 };
        let most_hits = dice.saturating_mul(spread).saturating_mul(models);
        // Single dice are thrown together, and their jams are shared out. A weapon with more keeps its own.
        let jams = match shots.sustained {
            0 => Fields::known(Vec::new()),
            1 => field(true, "jams", "jams", dice).map(move |jams| {
                (0..firers).map(|nth| jams.saturating_sub(nth).div_ceil(firers) as u8).collect()
            }),
            each => Fields::all((1..=firers).map(|nth| {
                let label =
                    if firers > 1 { format!("jams of number {nth}") } else { "jams".into() };
                field(true, &format!("jams{nth}"), &label, u16::from(each) * u16::from(shots.each))
                    .map(|it| it as u8)
            })),
        };
        let backfires = shots.gets_hot || shots.area == Some(Area::Blast);
        let burns = field(backfires, "burns", "Wounds that its firers lost", firers * each);
        field(target.is_vehicle(), "hits", "hits", most_hits)
            .and(field(shots.gets_hot, "hot", "how many Got Hot!", dice))
            .and(if shots.gets_hot { burns } else { burns.playing(Role::RareResult) })
            .and(jams)
            .and(field(
                arm.is(Ability::SetsAlight) && !target.is_vehicle(),
                "alight",
                "models set on fire",
                self.headcount(target) as u16,
            ))
            .map(move |((((hits, overheats), burns), jams), alight)| GunResults {
                gun,
                hits,
                overheats,
                burns,
                jams,
                alight,
            })
    }
}
