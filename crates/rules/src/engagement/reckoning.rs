//! The end of the game: asking only what the two missions and the secondaries need.

use army::{Stat, Unit};
use dice::Seat;
use effects::Feat;
use engine::{Ask, Choice, Fields, Input, Table};

use super::{Engaged, Finding};
use crate::{
    Played,
    battle::{Fate, Placed, Status},
    combat::Umpire,
    words,
};

impl<'a> Engaged<'a> {
    /// A sentence for each Warlord whose trait lets him hold a marker.
    pub(super) fn scoring_warlords(self) -> impl Iterator<Item = String> {
        let scores = move |seat: &Seat| {
            self.sixth.of_warlord(self.battle, *seat).has(effects::Ability::Scores)
        };
        Seat::BOTH
            .into_iter()
            .filter(scores)
            .map(move |seat| format!("{}'s Warlord scores too.", self.battle.name(seat)))
    }

    pub(super) fn reckon<T: Table>(self, table: &mut T) -> Played<T> {
        let crippled = Seat::BOTH.map(|seat| self.ask_if_crippled(seat, table));
        let questions = Seat::BOTH.into_iter().flat_map(|seat| self.questions(seat));
        let form = self.holder_fields().under("Who holds").and(Fields::all(questions));
        let ask = Ask::anyone("reckon", "How did the battle end?")
            .help(self.control_rule())
            .help_all(self.scoring_warlords())
            .help_all(self.stragglers())
            .rule("RE-24");
        let (held, findings) = form.fill_in(table, ask, "Finish the game")?;

        let crippled = crippled.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(self.conclude(held, crippled.into_iter().chain(findings).flatten()))
    }

    /// 6E-8.
    fn stragglers(self) -> Option<&'static str> {
        self.is_native().then_some("Units falling back or still in reserve count as destroyed.")
    }

    /// What must be known to score a seat, beyond who holds the markers.
    fn questions(self, seat: Seat) -> impl Iterator<Item = Fields<'a, Option<(Seat, Finding)>>> {
        let key = |key: &str| format!("{key}-{}", seat.0);
        let count =
            |name, label| Input::number(0..=99_u8, 0).map(usize::from).field(key(name), label);
        // 6E-8: a Warlord who is still in reserve counts as destroyed.
        let stranded = self.is_native() && self.sixth.warlord_waits(self.battle, seat.opponent());
        let tick = |name, label, finding| {
            Input::toggle(stranded && finding == Finding::WarlordSlain)
                .field(key(name), label)
                .map(move |ticked| ticked.then_some(finding))
        };
        let questions = [
            self.wants(seat, Feat::Raid).then(|| {
                count("raiders", "Non-vehicle units over half strength in the enemy zone")
                    .and(count("vehicles", "Mobile vehicles in the enemy zone"))
                    .map(|(units, vehicles)| Some(Finding::Raiders(units, vehicles)))
            }),
            self.wants(seat, Feat::Outnumber).then(|| {
                count("defenders", "Friendly units in the home zone")
                    .and(count("attackers", "Enemy units in that zone"))
                    .map(|(friends, foes)| Some(Finding::AtHome(friends, foes)))
            }),
            self.hunts_warlord(seat)
                .then(|| tick("warlord", "The enemy Warlord is a casualty", Finding::WarlordSlain)),
            (self.is_native() && self.state.first_blood_turn.is_none())
                .then(|| tick("first-blood", "First to destroy a whole unit", Finding::FirstBlood)),
            self.is_native().then(|| {
                let label = "A scoring or denial model is in the enemy zone";
                tick("linebreaker", label, Finding::Linebreaker)
            }),
        ];
        questions.into_iter().flatten().map(move |fields| {
            fields.map(move |found| Some((seat, found?))).under(self.battle.name(seat))
        })
    }

    /// RE-19: whether all of a seat's units but its vehicles are under half strength, if the app has
    /// kept count. Only in quick play can it be sure to have heard of every loss in 4th and 6th edition.
    fn is_crippled(self, seat: Seat) -> Option<bool> {
        let battle = self.battle;
        let Some(umpire) = Umpire::new(battle, self.parts) else {
            let mut own = self.parts.kr.units.iter().filter(|unit| unit.owner() == seat).peekable();
            own.peek()?;
            return Some(own.all(|unit| unit.is_vehicle() || unit.against_half().is_lt()));
        };
        let mut known = Vec::new();
        for placed in battle.forces.fielded(seat) {
            let on_foot =
                placed.card.all_units().enumerate().filter(|(_, unit)| !unit.is_vehicle());
            let is_gone = |position| placed.fate(position) == Fate::Destroyed;
            known.extend(
                on_foot.map(|(at, _)| {
                    is_gone(at).then_some(true).or(umpire.is_under_half(&placed, at))
                }),
            );
            known.extend(placed.card.units.is_empty().then(|| is_gone(0).then_some(true)));
        }
        match known.iter().all(|it| *it == Some(true)) {
            true => (!known.is_empty()).then_some(true),
            false => (battle.terms.quick && known.contains(&Some(false))).then_some(false),
        }
    }

    /// RE-19. The enemy army's owner answers, since some of it may be hidden (MR-19).
    fn ask_if_crippled<T: Table>(
        self,
        seat: Seat,
        table: &mut T,
    ) -> Result<Option<(Seat, Finding)>, T::Wait> {
        if !self.wants(seat, Feat::Cripple) {
            return Ok(None);
        }
        let (battle, victim) = (self.battle, seat.opponent());
        if let Some(is_crippled) = self.is_crippled(victim) {
            return Ok(is_crippled.then_some((seat, Finding::EnemyUnderHalf)));
        }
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
        Ok(table.ask(ask.with(Input::one(options)))?.then_some((seat, Finding::EnemyUnderHalf)))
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
