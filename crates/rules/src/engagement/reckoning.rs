//! The end of the game: asking only what the two missions and the secondaries need.

use army::{Stat, Unit};
use dice::Seat;
use engine::{Ask, Choice, Fields, Input, Table};

use super::{Engaged, Fact, scoring::Standing};
use crate::{
    Outcome, Played,
    battle::{Fate, Placed, Status, score::Vp},
    house::engagement::{Mission, Objective},
    words,
};

/// Something that was true at the end.
#[derive(Clone, Copy)]
pub(super) enum Finding {
    Met(Seat, Objective),
    /// This seat's Warlord is dead.
    Slain(Seat),
    FirstBlood(Seat),
    Linebreaker(Seat),
}

impl Finding {
    /// RE-11: with so many units over half strength, and so many mobile vehicles, in the enemy zone.
    pub(super) fn raid(seat: Seat, units: usize, vehicles: usize) -> Option<Self> {
        (units >= 2 || vehicles >= 2).then_some(Self::Met(seat, Objective::Raid))
    }

    /// RE-18: with so many units of each side in the home zone.
    pub(super) fn line_held(seat: Seat, friends: usize, foes: usize) -> Option<Self> {
        (friends > foes).then_some(Self::Met(seat, Objective::Outnumber))
    }

    /// RE-19.
    pub(super) fn crippled(seat: Seat, all_under_half: bool) -> Option<Self> {
        all_under_half.then_some(Self::Met(seat, Objective::Cripple))
    }
}

type Findings<'a> = Fields<'a, Option<Finding>>;

impl<'a> Engaged<'a> {
    pub(super) fn reckon<T: Table>(self, table: &mut T) -> Played<T> {
        let crippled = Seat::BOTH.map(|seat| self.ask_if_crippled(seat, table));
        let form = self.holder_fields().under("Who holds").and(Fields::all(
            Seat::BOTH.into_iter().flat_map(|seat| {
                self.questions(seat)
                    .into_iter()
                    .map(move |fields| fields.under(self.battle.name(seat)))
            }),
        ));
        let (held, findings) = match form.without_asking() {
            Some(known) => known,
            None => {
                let ask = Ask::anyone("reckon", "How did the battle end?")
                    .help(self.control_rule())
                    .help_all(self.stragglers())
                    .rule("RE-24");
                table.ask(ask.with(form.submit("Finish the game")))?
            }
        };

        let crippled = crippled.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(self.conclude(held, crippled.into_iter().chain(findings).flatten()))
    }

    /// Ends the game, given who holds each marker and what else was so.
    pub(super) fn conclude(
        self,
        held: Vec<(u8, Option<Seat>)>,
        findings: impl IntoIterator<Item = Finding>,
    ) -> Outcome {
        let holders = held.iter().filter_map(|(marker, by)| Some((*marker, (*by)?))).collect();
        let mut standing = Standing { holders, ..self.running_facts() };
        for finding in findings {
            match finding {
                Finding::Met(seat, objective) => standing.met.push((seat, objective)),
                Finding::Slain(seat) => standing.slain.push(seat),
                Finding::FirstBlood(seat) => standing.first_blood.push(seat),
                Finding::Linebreaker(seat) => standing.linebreakers.push(seat),
            }
        }
        let verdict = self.battle.verdict(self.awards(&standing), Vp::ZERO, "RE-24");
        Outcome::nothing().and_all((!held.is_empty()).then_some(Fact::Held(held))).and(verdict)
    }

    /// 6E-8.
    fn stragglers(self) -> Option<&'static str> {
        self.is_native().then_some("Units falling back or still in reserve count as destroyed.")
    }

    /// What must be known to score a seat, beyond who holds the markers.
    fn questions(self, seat: Seat) -> Vec<Findings<'a>> {
        let key = |key: &str| format!("{key}-{}", seat.0);
        let count = |name: &str, label: &str| Input::number(0..=99_u8, 0).field(key(name), label);
        // 6E-8: a Warlord who is still in reserve counts as destroyed.
        let stranded = self.is_native() && self.sixth.warlord_waits(self.battle, seat.opponent());
        let tick = |name: &str, label: &str, finding| {
            Input::toggle(stranded && matches!(finding, Finding::Slain(_)))
                .field(key(name), label)
                .map(move |ticked| ticked.then_some(finding))
        };
        let mission = match self.mission(seat) {
            Some(Mission::LightningRaid) => Some(
                count("raiders", "Non-vehicle units over half strength in the enemy zone")
                    .and(count("vehicles", "Mobile vehicles in the enemy zone"))
                    .map(move |(units, vehicles)| {
                        Finding::raid(seat, units.into(), vehicles.into())
                    }),
            ),
            Some(Mission::HoldTheLine) => Some(
                count("defenders", "Friendly units in the home zone")
                    .and(count("attackers", "Enemy units in that zone"))
                    .map(move |(friends, foes)| {
                        Finding::line_held(seat, friends.into(), foes.into())
                    }),
            ),
            _ => None,
        };
        let bloodless = self.is_native() && self.state.first_blood.is_empty();
        let secondaries = [
            self.hunts_warlord(seat).then(|| {
                tick("warlord", "The enemy Warlord is a casualty", Finding::Slain(seat.opponent()))
            }),
            bloodless.then(|| {
                tick("first-blood", "First to destroy a whole unit", Finding::FirstBlood(seat))
            }),
            self.is_native().then(|| {
                tick(
                    "linebreaker",
                    "A scoring or denial model is in the enemy zone",
                    Finding::Linebreaker(seat),
                )
            }),
        ];
        mission.into_iter().chain(secondaries.into_iter().flatten()).collect()
    }

    /// RE-19. The bombarded army's owner answers, since some of it may be hidden (MR-19).
    fn ask_if_crippled<T: Table>(
        self,
        seat: Seat,
        table: &mut T,
    ) -> Result<Option<Finding>, T::Wait> {
        if self.mission(seat) != Some(Mission::Bombardment) {
            return Ok(None);
        }
        let (battle, victim) = (self.battle, seat.opponent());
        let ask = Ask::seat(
            victim,
            "crippled",
            "Is any of your non-vehicle units at half strength or more?",
        )
        .help("Count models, or the Wounds of a single model. Exactly half is enough.")
        .help_all(self.stragglers())
        .rule("RE-19")
        .private_if(battle.forces.has_secrets(victim), "Counting survivors");
        let waits =
            |placed: &Placed<'_>| !self.is_native() && placed.status == Some(Status::Reserve);
        let surviving =
            battle.forces.fielded(victim).filter(|placed| placed.is_on_table() || waits(placed));
        let standing = |placed: Placed<'a>| {
            let units = placed.card.all_units().enumerate();
            units.filter(move |(position, _)| placed.fate(*position) != Fate::Destroyed)
        };
        let halves: Vec<_> =
            surviving.flat_map(standing).filter_map(|(_, unit)| half_strength(unit)).collect();
        let ask = ask.help_all(
            (!halves.is_empty()).then(|| format!("Half strength is {}.", words::list(halves))),
        );
        let options = [
            (false, Choice::new("yes", "Yes, at least one is")),
            (true, Choice::new("no", "No, all are under half")),
        ];
        Ok(Finding::crippled(seat, table.ask(ask.with(Input::one(options)))?))
    }
}

/// The least that keeps a non-vehicle unit from being under half strength: "5 models for Wardens".
fn half_strength(unit: &Unit) -> Option<String> {
    let least = match unit.model_count() {
        _ if unit.is_vehicle() => return None,
        0 => return None,
        1 => words::count(unit.models.first()?.stats.number(Stat::W).value()?.div_ceil(2), "Wound"),
        models => words::count(models.div_ceil(2), "model"),
    };
    Some(format!("{least} for {}", unit.name))
}
