//! What the standard missions pay for.

use army::Category;
use board::{Disc, Inches};
use dice::Seat;
use engine::{Ask, Fields, Input, Table};

use super::{Fact, Standard};
use crate::{
    Outcome, Parts, Played,
    battle::{
        Battle, Fate, Piece, Survey, field,
        score::{Award, Reason, Vp},
    },
    house::sixth::Mission,
};

/// Each marker's number, and who holds it.
type Holders = Vec<(u8, Option<Seat>)>;

/// What a marker or the relic is worth, unless it has a value of its own.
pub(super) const MARKER_VP: u8 = 3;
/// The relic stands on a 40 mm base.
const RELIC: Inches = Inches::from_mm(20);

/// What a player has done, beyond holding markers.
#[derive(Clone, Copy)]
struct Record {
    kills: u16,
    has_slain: bool,
    has_broken_through: bool,
}

impl Mission {
    /// The slot that scores as Troops do, and gives away a VP for each unit lost.
    pub(super) fn favoured(self) -> Option<Category> {
        match self {
            Self::BigGuns => Some(Category::HeavySupport),
            Self::Scouring => Some(Category::FastAttack),
            Self::Crusade | Self::Purge | Self::EmperorsWill | Self::Relic => None,
        }
    }

    pub(super) fn has_mysteries(self) -> bool {
        !matches!(self, Self::Purge | Self::Relic)
    }
}

impl Standard {
    pub(super) fn value(&self, marker: u8) -> u8 {
        self.values.get(usize::from(marker) - 1).copied().unwrap_or(MARKER_VP)
    }

    /// How many of a seat's units that give away a VP are known to be destroyed, or are `lost`.
    fn losses(
        &self,
        battle: &Battle,
        seat: Seat,
        is_lost: impl Fn(crate::battle::Place, usize) -> bool,
    ) -> u16 {
        let pays = |slot: &Category| {
            self.mission
                .is_some_and(|it| it == Mission::Purge || it.favoured().as_ref() == Some(slot))
        };
        let cards =
            battle.forces.fielded(seat).filter(|it| pays(it.card.category.standard_counterpart()));
        let lost = cards.map(|it| {
            (0..it.card.all_units().count().max(1))
                .filter(|at| it.fate(*at) == Fate::Destroyed || is_lost(it.place, *at))
                .count()
        });
        lost.sum::<usize>() as u16
    }

    /// What each seat is known to have done so far.
    fn record(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Record {
        let enemy = seat.opponent();
        Record {
            kills: self.losses(battle, enemy, |_, _| false),
            has_slain: parts.sixth.is_slain(battle, enemy),
            has_broken_through: false,
        }
    }

    pub(super) fn standing(&self, battle: &Battle, parts: &Parts) -> Vec<Award<Reason>> {
        self.awards(battle, &[], Seat::BOTH.map(|seat| self.record(battle, parts, seat)))
    }

    fn awards(
        &self,
        battle: &Battle,
        held: &[(u8, Option<Seat>)],
        records: [Record; 2],
    ) -> Vec<Award<Reason>> {
        let award = |seat, vp: u16, reason| Award::new(seat, Vp::whole(vp.into()), reason, "6E-11");
        let mut awards: Vec<_> = held
            .iter()
            .filter_map(|&(marker, by)| {
                Some(award(by?, self.value(marker).into(), Reason::Marker(marker)))
            })
            .collect();
        let each = u16::from(battle.terms.house.sixth.secondary_vp.get());
        for (seat, record) in Seat::BOTH.into_iter().zip(records) {
            awards.extend([
                award(seat, record.kills, Reason::UnitsDestroyed),
                award(seat, each * u16::from(record.has_slain), Reason::SlayTheWarlord),
                award(seat, each * u16::from(self.first_blood == Some(seat)), Reason::FirstBlood),
                award(seat, each * u16::from(record.has_broken_through), Reason::Linebreaker),
            ]);
        }
        awards.retain(|it| it.vp > Vp::ZERO);
        awards
    }

    pub(super) fn reckon<T: Table>(
        &self,
        battle: &Battle,
        parts: &Parts,
        table: &mut T,
    ) -> Played<T> {
        let (held, records) = match battle.terms.screen {
            true => self.measure(&parts.survey(battle), parts),
            false => self.ask(battle, parts, table)?,
        };
        Ok(Outcome::of(battle.verdict(self.awards(battle, &held, records), Vp::ZERO, "6E-11")))
    }

    /// 6E-8: a unit that is falling back, or still in reserve, counts as destroyed.
    fn measure(&self, board: &Survey<'_>, parts: &Parts) -> (Holders, [Record; 2]) {
        let battle = board.battle;
        let is_lost = |place, position| {
            board.pieces.iter().any(|it| it.origin == (place, position) && it.is_lost())
        };
        let record = |seat: Seat| Record {
            kills: self.losses(battle, seat.opponent(), is_lost),
            has_slain: parts.sixth.is_slain(battle, seat.opponent())
                || parts
                    .sixth
                    .warlords_origin(battle, seat.opponent())
                    .is_some_and(|it| is_lost(it.0, it.1)),
            has_broken_through: board.breaks_the_line(seat),
        };
        let held = match self.mission {
            Some(Mission::Relic) => vec![(1, self.bearer_on(board).map(|it| it.owner))],
            _ => board.holders(),
        };
        (held, Seat::BOTH.map(record))
    }

    fn ask<T: Table>(
        &self,
        battle: &Battle,
        parts: &Parts,
        table: &mut T,
    ) -> Result<(Holders, [Record; 2]), T::Wait> {
        let counted = match self.mission.map(|it| (it, it.favoured())) {
            Some((Mission::Purge, _)) => Some("Enemy units destroyed".to_owned()),
            Some((_, Some(slot))) => Some(format!("Enemy {slot} units destroyed")),
            _ => None,
        };
        let [first, second] = Seat::BOTH.map(|seat| {
            let (known, key) =
                (self.record(battle, parts, seat), |key: &str| format!("{key}-{}", seat.0));
            let kills = counted.as_ref().map_or(Fields::known(0), |label| {
                Input::number(0..=999, known.kills).field(key("kills"), label)
            });
            let slain = Input::toggle(known.has_slain)
                .field(key("warlord"), "The enemy Warlord is a casualty");
            let through = Input::toggle(false)
                .field(key("linebreaker"), "A scoring or denial model is in the enemy zone");
            let fields = kills.and(slain).and(through).under(battle.name(seat));
            fields.map(|((kills, has_slain), has_broken_through)| Record {
                kills,
                has_slain,
                has_broken_through,
            })
        });
        let held = battle
            .holder_fields(battle.field.markers.iter().map(|it| (it.number, None)))
            .under("Who holds");
        let ask = Ask::anyone("reckon", "How did the battle end?")
            .help("Units falling back or still in reserve count as destroyed.");
        held.and(first.and(second).map(Into::into)).fill_in(
            table,
            ask.rule("6E-11"),
            "Finish the game",
        )
    }

    fn bearer_on<'a>(&self, board: &Survey<'a>) -> Option<Piece<'a>> {
        board.pieces.iter().copied().find(|it| Some(it.id) == self.bearer && !it.is_lost())
    }

    /// The relic goes with its bearer, and stays where he falls or flees. As a seat's Movement phase
    /// ends, one of its scoring units that touches it takes it up.
    pub(super) fn follow_relic(&self, board: &Survey<'_>, mover: Option<Seat>) -> Vec<crate::Fact> {
        let Some((number, at)) =
            board.battle.markers_in_play().next().filter(|_| self.mission == Some(Mission::Relic))
        else {
            return Vec::new();
        };
        if let Some(bearer) = self.bearer_on(board) {
            return vec![field::Fact::MarkerMoved { number, to: bearer.stand.middle() }.into()];
        }
        let taker =
            board.touching(Disc::new(at, RELIC)).find(|it| it.scores && Some(it.owner) == mover);
        let changes = taker.is_some() || self.bearer.is_some();
        Vec::from_iter(changes.then(|| Fact::Relic(taker.map(|it| (it.owner, it.id))).into()))
    }
}
