//! The log's sentence for each fact.

use effects::Ability;
use engine::Line;

use super::{
    Cast, Contest, Fact, Mishap, Pace, Peril, Skirmish, State, Travel, Unit, VehicleDamage, Who,
};
use crate::words;

impl<'a> Skirmish<'a> {
    pub fn tell(self, fact: &Fact) -> Option<Line> {
        let (text, rule) = self
            .tell_movement(fact)
            .or_else(|| self.tell_fighting(fact))
            .or_else(|| self.tell_psychic(fact))?;
        Some(if rule.is_empty() { Line::new(text) } else { Line::new(text).rule(rule) })
    }

    pub(super) fn model(self, Who(unit, model): Who) -> Option<String> {
        let unit = self.kr.unit(unit)?;
        let name = &unit.sheet.models.get(model)?.name;
        Some(if unit.models().len() == 1 {
            unit.name().to_owned()
        } else {
            format!("{name} of {}", unit.name())
        })
    }

    fn tell_movement(self, fact: &Fact) -> Option<(String, &'a str)> {
        let (unit, text, rule) = match *fact {
            Fact::Set(unit, state, until) => {
                (unit, format!("is {}", state.describe(until)?), state.wording()?.1)
            }
            Fact::Cleared(unit, state) if !self.kr.unit(unit)?.states.has(state) => return None,
            Fact::Cleared(unit, State::Broken) => (unit, "rallies".into(), "2E-6"),
            Fact::Cleared(unit, state) => {
                (unit, format!("is no longer {}", state.wording()?.0), state.wording()?.1)
            }
            Fact::Ordered(unit, Some(id)) => {
                let order = self.rules().drills.entry(&id)?;
                (unit, format!("takes the Order {}", order.name), &*order.rule)
            }
            Fact::Applies(unit, id) => {
                let rule = self.rules().special_rules.as_held(&id)?;
                return Some((
                    sentence(self.name(unit), &format!("has {} in force", rule.full_name())),
                    "",
                ));
            }
            Fact::Ordered(unit, None) => (unit, "has no Order".into(), "KR-20"),
            Fact::Reacted(unit, id) => {
                let reaction = self.rules().drills.entry(&id)?;
                (unit, format!("reacts: {}", reaction.name), &*reaction.rule)
            }
            Fact::Faltered(unit, id) => match self.rules().drills.entry(&id)? {
                it if it.drill.is_reaction() => {
                    (unit, format!("is too slow for {}", it.name), "KR-24")
                }
                it => (unit, format!("fails to get {}, and uses Default play", it.name), "KR-20"),
            },
            Fact::Joined(unit, Some(other)) => {
                (unit, format!("joins {}", self.name(other)), "KR-21")
            }
            Fact::Joined(unit, None) => (unit, "leaves his unit".into(), "KR-21"),
            Fact::Carried(unit, Some(other)) => {
                (unit, format!("boards {}", self.name(other)), "2E-9")
            }
            Fact::Carried(unit, None) => (
                unit,
                format!("gets out of {}", self.transport(self.kr.unit(unit)?)?.name()),
                "2E-9",
            ),
            Fact::Rammed { unit, target, reached } => {
                let verb = if reached { "rams" } else { "falls short of ramming" };
                (unit, format!("{verb} {}", self.name(target)), "2E-10")
            }
            Fact::Blasted { unit, by, models } => {
                let models = words::count(models, "model");
                (unit, format!("has {models} caught as {} explodes", self.name(by)), "2E-10")
            }
            Fact::Moved { pace: Pace::Charge, .. } => return None,
            Fact::Moved { unit, pace, went, .. } if self.battle.terms.screen => {
                let text = match (went, pace) {
                    (0, _) => "stays where it is".into(),
                    (_, Pace::Run) => format!("runs {went}\""),
                    _ => format!("moves {went}\""),
                };
                (unit, text, "KR-4")
            }
            Fact::Moved { unit, pace, allowed, climb, .. } => {
                let climbing =
                    if climb > 0 { format!(", and up or over {climb}\"") } else { String::new() };
                (
                    unit,
                    format!(
                        "{} up to {allowed}\"{climbing}",
                        if pace == Pace::Run { "runs" } else { "moves" }
                    ),
                    "KR-4",
                )
            }
            Fact::Baulked(unit) if self.kr.unit(unit)?.is(State::Broken) => return None,
            Fact::Baulked(unit) => (unit, "will not advance, and stands still".into(), "2E-6"),
            Fact::Fled(unit) => (unit, "leaves the table, and is lost".into(), "2E-6"),
            Fact::NoShot([unit, target]) => (
                unit,
                format!("has no weapon that reaches {} and can be fired", self.name(target)),
                "KR-12",
            ),
            Fact::Shot([unit, target]) => {
                (unit, format!("fires at {}", self.name(target)), "KR-12")
            }
            Fact::Charging([unit, target]) => {
                (unit, format!("charges {}", self.name(target)), "2E-1")
            }
            Fact::Charged { unit, reached, .. } => {
                (unit, if reached { "makes contact" } else { "falls short" }.into(), "2E-1")
            }
            Fact::Engaged([unit, other]) => (
                unit,
                format!("is in hand-to-hand with {}, with no charge", self.name(other)),
                "2E-5",
            ),
            Fact::Parted([unit, other]) => {
                (unit, format!("is no longer fighting {}", self.name(other)), "2E-5")
            }
            Fact::Disengaged(unit) => (unit, "is out of hand-to-hand".into(), "2E-5"),
            Fact::Shifted(_, Travel::FollowUp(_)) if self.battle.terms.screen => return None,
            Fact::Shifted(unit, travel) => {
                let (text, rule) = shift(travel)?;
                (unit, text, rule)
            }
            Fact::Descended(unit, descent) => {
                let spot = descent.drift.map_or("on target".into(), |(hour, inches)| {
                    format!("{inches}\" towards {hour}")
                });
                (unit, format!("Deep Strikes {spot}"), "KR-9")
            }
            Fact::Mishap(unit, mishap) => {
                (unit, format!("has a mishap{}", mishap_text(mishap)), "KR-10")
            }
            _ => return None,
        };
        Some((sentence(self.name(unit), &text), rule))
    }

    fn tell_fighting(self, fact: &Fact) -> Option<(String, &'static str)> {
        Some(match *fact {
            Fact::Scored { unit, arm, target, hits } => {
                let (shooter, target) = (self.kr.unit(unit)?, self.name(target));
                let arm =
                    format!("{}, with {},", shooter.name(), shooter.sheet.weapons.get(arm)?.name);
                match hits {
                    Some(hits) => (
                        format!("{arm} scores {} on {target}.", words::count(hits, "hit")),
                        "KR-13",
                    ),
                    None => {
                        (format!("{arm} would need 7 or more to hit {target}, and can't."), "KR-16")
                    }
                }
            }
            Fact::Idled { who, arm, turns } => {
                let (unit, arm) = (self.name(who.0), self.kr.unit(who.0)?.sheet.weapons.get(arm)?);
                let time = if turns == 1 { "turn".into() } else { words::count(turns, "turn") };
                (
                    format!("{unit} has one {} out of action for its next {time}.", arm.name),
                    if arm.is(Ability::Overheats) { "KR-19" } else { "2E-4" },
                )
            }
            Fact::Wounds(unit, ref wounds) => (losses(self.kr.unit(unit)?, wounds), "2E-4"),
            Fact::Alight { ref models, .. } => {
                let unit = self.host(self.kr.unit(models.first()?.0)?).name();
                (format!("{unit} has {} on fire.", words::count(models.len(), "model")), "2E-4")
            }
            Fact::Doused(who) => (format!("{} is no longer on fire.", self.model(who)?), "2E-4"),
            Fact::Damaged { who, location, damage, .. } => {
                let unit = self.kr.unit(who.0)?;
                let name = match unit.models().len() {
                    1 => unit.name().to_owned(),
                    _ => format!("Vehicle {} of {}", who.1 + 1, unit.name()),
                };
                let result = match damage {
                    None => "it holds",
                    Some(VehicleDamage::Shaken) => "it can't shoot in its next turn",
                    Some(VehicleDamage::WeaponLost) => "it loses a weapon",
                    Some(VehicleDamage::Immobilised) => "it is immobilised",
                    Some(VehicleDamage::Destroyed) => "it is destroyed",
                    Some(VehicleDamage::Explodes) => "it explodes",
                };
                let location = &unit.sheet.vehicle.as_ref()?.locations.get(location)?.name;
                (format!("{name} is hit on the {}: {result}.", location.to_lowercase()), "2E-7")
            }
            Fact::Fought { fighters, scores: [own, other], hits: [0, 0] } if own == other => {
                let [first, second] = [self.model(fighters[0])?, self.model(fighters[1])?];
                (format!("{first} and {second} draw, {own} to {other}."), "KR-40")
            }
            Fact::Fought { fighters, scores, hits } => {
                let winner = usize::from((hits[1], scores[1]) > (hits[0], scores[0]));
                let [first, second] =
                    [self.model(fighters[winner])?, self.model(fighters[1 - winner])?];
                let scores = if scores == [0, 0] {
                    String::new()
                } else {
                    format!(", {} to {}", scores[winner], scores[1 - winner])
                };
                (
                    format!(
                        "{first} lands {} on {second}{scores}.",
                        words::count(hits[winner], "hit")
                    ),
                    "KR-41",
                )
            }
            _ => return None,
        })
    }

    fn tell_psychic(self, fact: &Fact) -> Option<(String, &'static str)> {
        let power = |Who(unit, model), position| self.kr.unit(unit)?.power(model, position);
        let (who, text, rule) = match *fact {
            Fact::Drew(who, ref drawn) => (
                who,
                format!(
                    "draws {}",
                    words::list(drawn.iter().filter_map(|p| Some(&power(who, *p)?.name)))
                ),
                "KR-52",
            ),
            Fact::Tried { who, power: position, target, cast, nullified } => {
                let power = power(who, position)?;
                let on =
                    target.filter(|it| *it != who.0).map(|it| format!(" on {}", self.name(it)));
                let (name, text) = (
                    format!("{}{}", power.name, on.unwrap_or_default()),
                    power.text.trim_end_matches('.'),
                );
                let does = if text.is_empty() { String::new() } else { format!(": {text}") };
                let (text, rule) = match cast {
                    None => (format!("can't unlock {}, and the try is spent", power.name), "KR-58"),
                    Some(Cast::Failed) => (format!("fails to cast {name}"), "KR-53"),
                    Some(Cast::Perils) => (format!("rolls a double 6 for {name}"), "KR-55"),
                    Some(Cast::UltimateForce) => {
                        (format!("casts {name} with Ultimate Force{does}"), "KR-54")
                    }
                    Some(Cast::Passed) if nullified => {
                        (format!("casts {name}, but it is nullified"), "KR-56")
                    }
                    Some(Cast::Passed) => (format!("casts {name}{does}"), "KR-53"),
                };
                (who, text, rule)
            }
            Fact::Changed { unit, ref models, .. } if models.is_empty() => {
                return Some((sentence(self.name(unit), "resists"), "KR-57"));
            }
            Fact::Changed { unit, ref models, stat, by, .. } => {
                let text = format!(
                    "{} of {} have {by:+} {}.",
                    words::count(models.len(), "model"),
                    self.name(unit),
                    stat.label()
                );
                return Some((
                    if models.len() == 1 { text.replace(" have ", " has ") } else { text },
                    "KR-57",
                ));
            }
            Fact::Resisted { unit, resisted, of } => {
                let (models, rest) = (words::count(of, "model"), of - resisted);
                let name = self.name(unit);
                return Some((
                    format!(
                        "Of {models} of {name}, the power affects {rest} and is resisted by {resisted}."
                    ),
                    "KR-57",
                ));
            }
            Fact::Imperilled(who, peril) => (who, peril_text(peril).into(), "KR-55"),
            Fact::Silenced(who) => (who, "is unable to cast in his next turn".into(), "KR-58"),
            Fact::Locked(who, position) => {
                (who, format!("has {} locked", power(who, position)?.name), "KR-58")
            }
            Fact::Contested { contest, attacker, loser } => {
                let name =
                    if contest == Contest::MindWar { "the Mind War" } else { "at Destroy Power" };
                (
                    loser.unwrap_or(attacker),
                    format!("{} {name}", if loser.is_some() { "loses" } else { "draws" }),
                    "KR-58",
                )
            }
            Fact::Relayed(who) => (who, "gives up a cast to relay the Order".into(), "KR-59"),
            Fact::Repeated(who) => {
                (who, "repeats the Order, and casts at -1 for the turn".into(), "KR-59")
            }
            _ => return None,
        };
        Some((sentence(&self.model(who)?, &text), rule))
    }
}

fn sentence(subject: &str, rest: &str) -> String {
    format!("{subject} {rest}{}", if rest.ends_with('!') { "" } else { "." })
}

fn shift(travel: Travel) -> Option<(String, &'static str)> {
    Some(match travel {
        Travel::Flee(inches) => (format!("flees {inches}\" towards cover"), "2E-6"),
        Travel::Advance(inches) => (format!("is moved up to {inches}\" by the power"), "KR-57"),
        Travel::StayBack(inches) => {
            (format!("shifts up to {inches}\" within its terrain"), "KR-28")
        }
        Travel::Disperse(inches) => (
            format!("spreads to 4\" apart, up to {inches}\" each and none nearer the firer"),
            "KR-37",
        ),
        Travel::Scramble(hour, inches) => (format!("scrambles {inches}\" towards {hour}"), "KR-38"),
        Travel::Land(_) => ("lands at the edge of the table".into(), "KR-10"),
        Travel::FollowUp(inches) => {
            (format!("may follow up {inches}\" with each model that killed"), "2E-5")
        }
        Travel::PushedBack(inches) => {
            (format!("is pushed back {inches}\", after any follow-up moves"), "KR-46")
        }
        _ => return None,
    })
}

fn mishap_text(mishap: Mishap) -> &'static str {
    match mishap {
        Mishap::Lost => ", and is lost",
        Mishap::ModelLost => ", and a model is lost",
        Mishap::Misplaced => ": the opponent picks its spot",
        Mishap::ScattersAgain => ", and scatters again",
        Mishap::Dazed | Mishap::Blessed => "",
    }
}

fn peril_text(peril: Peril) -> &'static str {
    match peril {
        Peril::Eaten => "is eaten by the Warp",
        Peril::Wounded => "is wounded by the Warp",
        Peril::Silenced => "is stunned by the Warp",
        Peril::PowerLocked => "loses his grip on a power",
        Peril::Shaken => "has -1 Leadership for the battle",
        Peril::Dulled => "nullifies one worse for the battle",
    }
}

/// What a unit loses by having these Wounds left.
fn losses(unit: &Unit, wounds: &[u8]) -> String {
    let (name, before, after) =
        (unit.name(), unit.strength(), wounds.iter().filter(|left| **left > 0).count());
    let had: u16 = unit.living().map(|model| u16::from(unit.wounds(model))).sum();
    let has: u16 = wounds.iter().copied().map(u16::from).sum();
    let lost = had.saturating_sub(has);
    match before.saturating_sub(after) {
        _ if after == 0 => format!("{name} is wiped out."),
        0 if after == before && has > had => {
            format!("{name} regains {}.", words::count(has - had, "Wound"))
        }
        0 if lost > 0 => format!("{name} loses {}.", words::count(lost, "Wound")),
        0 => format!("{name} now has {}.", words::count(after, "model")),
        models => format!("{name} loses {}, and has {after} left.", words::count(models, "model")),
    }
}
