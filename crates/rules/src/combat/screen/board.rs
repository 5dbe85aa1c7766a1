//! The state of the table on screen: where models stand, and what each unit has done in its turn.

use std::sync::Arc;

use army::second::Height;
use board::{Hour, Inches, Segment};
use dice::Seat;
use field::{Cover, Features, Going, Ground, Party, Spot, Stand, Whereabouts, Who};
use serde::{Deserialize, Serialize};

use super::{Listed, Way, listed::Entry, psychic::Casting};
use crate::{
    attack::{Charts, Stats},
    battle::{Battle, Place},
    combat::{
        Event, Fighting, Gun, TurnPhase, UnitId,
        event::Cause,
        sheet::{Origin, Sheet},
        unit::Unit,
    },
};

/// A shorter move leaves no arrow on the map.
const NOTICEABLE: Inches = Inches::whole(1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// The units of each seat's list, card by card. It is a secret.
    Listed(Vec<Vec<Vec<Entry<String>>>>),
    /// The units of the card at a position in its list are enlisted under these names, in reserve.
    Fielded {
        place: Place,
        card: usize,
        names: Vec<String>,
    },
    /// Each has a stand from now on.
    Surveyed,
    /// The terrain has changed.
    Resurveyed,
    /// A unit's models are now here. With no spots, they have left the table.
    Stood {
        unit: UnitId,
        spots: Vec<Spot>,
        facing: Hour,
    },
    /// These are the models that the next casualties are.
    Fell(Vec<Who>),
    /// A unit is to come on at the next chance.
    Due(UnitId),
    EarlyMovesBegan,
    /// What a seat's units did in its last turn no longer counts.
    TurnOpened(Seat),
    /// A unit has had its go in a phase.
    Acted(UnitId, TurnPhase),
    Did(UnitId, Deed),
}

/// Something that a unit has done, or that has befallen it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    TookTheField,
    Infiltrated,
    Scouted,
    Redeployed,
    Arrived(Way),
    /// Its Deep Strike went wrong.
    Lost,
    Misplaced,
    Delayed,
    Moved(Inches),
    /// It ran, boosted or went flat out.
    Ran(Inches),
    /// It moved in the Assault phase.
    Thrust(Inches),
    GotOut,
    Boarded,
    /// It used its smoke, or another thing that works once.
    Used,
    /// Terrain has immobilised it.
    Stuck,
    /// A hit has penetrated it.
    Holed,
    /// It failed its test of target priority, and must shoot this unit.
    Distracted(UnitId),
    /// Its blasts or templates of one kind cover so many of the target.
    Covered(Gun, u16),
    Cast(Gun, Casting),
    Charged {
        through_cover: bool,
    },
    FellShort {
        target: UnitId,
        inches: u8,
    },
    LeftTheTable,
    /// It had to get out of a transport, and found no room or never had the chance.
    Perished,
}

impl Deed {
    pub(in crate::combat) fn by(self, unit: UnitId) -> crate::Fact {
        Fact::Did(unit, self).into()
    }
}

/// What a unit has done since its latest turn began.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Doings {
    pub(super) acted: Option<TurnPhase>,
    pub(super) moved: Inches,
    pub(super) ran: bool,
    pub(super) arrived: Option<Way>,
    pub(super) got_out: bool,
    pub(super) boarded: bool,
    pub(super) used: bool,
    /// Whether it has tried to charge, and whether that was through terrain.
    pub(super) charged: bool,
    pub(super) through_cover: bool,
}

/// What the board keeps of one unit.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub(super) listed: Arc<Listed>,
    pub(super) doings: Doings,
    pub(super) is_due: bool,
    /// Whether it infiltrated or made a Scout move.
    pub(super) went_early: bool,
    pub(super) has_used: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trace {
    Moved(Segment),
    Struck(UnitId, UnitId),
}

#[derive(Clone, Debug, Default)]
pub(in crate::combat) struct Board {
    /// By seat, and then by card.
    pub(super) lists: Arc<Vec<Vec<Vec<Arc<Listed>>>>>,
    /// By unit.
    pub(super) records: Vec<Record>,
    pub(super) ground: Ground,
    pub(super) has_had_early_moves: bool,
    /// For the map: the moves and attacks of the last turn that had any.
    pub(super) trail: Vec<Trace>,
    trail_is_old: bool,
    /// A digest of every move so far.
    pub(super) moment: u64,
}

impl Fact {
    /// Where each unit of a party now stands.
    pub(super) fn stood(party: &Party) -> impl Iterator<Item = Self> {
        party.spots().map(|(unit, spots)| Self::Stood { unit, spots, facing: party.facing })
    }
}

impl Record {
    fn note(&mut self, deed: Deed) {
        let doings = &mut self.doings;
        match deed {
            Deed::Infiltrated | Deed::Scouted => self.went_early = true,
            Deed::Arrived(way) => (doings.arrived, self.is_due) = (Some(way), false),
            Deed::TookTheField => self.is_due = false,
            Deed::Moved(inches) => doings.moved = doings.moved + inches,
            Deed::Ran(inches) => (doings.moved, doings.ran) = (doings.moved + inches, true),
            Deed::GotOut => doings.got_out = true,
            Deed::Boarded => doings.boarded = true,
            Deed::Used => (doings.used, self.has_used) = (true, true),
            Deed::Charged { through_cover } => {
                (doings.charged, doings.through_cover) = (true, through_cover);
            }
            Deed::FellShort { .. } => doings.charged = true,
            Deed::Redeployed
            | Deed::Lost
            | Deed::Misplaced
            | Deed::Delayed
            | Deed::Thrust(_)
            | Deed::Stuck
            | Deed::Holed
            | Deed::Distracted(_)
            | Deed::Covered(..)
            | Deed::Cast(..)
            | Deed::LeftTheTable
            | Deed::Perished => {}
        }
    }
}

impl Board {
    /// Keeps the map's arrows up with what is told.
    pub(in crate::combat) fn follow(&mut self, event: &Event) {
        if let Event::Lost { cause: Cause::Shooting(by), unit, .. } = *event {
            self.trace(Trace::Struck(by, unit));
        }
    }

    fn trace(&mut self, trace: Trace) {
        if std::mem::take(&mut self.trail_is_old) {
            self.trail.clear();
        }
        if self.trail.last() != Some(&trace) {
            self.trail.push(trace);
        }
    }

    fn change(&mut self, unit: UnitId, change: impl FnOnce(&mut Record)) {
        self.records.get_mut(usize::from(unit.0)).map(change);
    }
}

/// The terrain, with the cover that the edition gives each kind.
fn features(battle: &Battle, charts: Charts<'_>) -> Features {
    let house = &battle.terms.house;
    let saves = if charts.is_fourth() { house.fourth.cover_saves } else { house.sixth.cover_saves };
    let [wood, ruin, crater, rubble] =
        saves.map(|save| (Cover::ALL[usize::from(7 - save.get())], Going::Difficult));
    Features::new(&battle.field.terrain, [wood, ruin, crater, rubble, (Cover::Open, Going::Open)])
}

impl Fighting {
    /// Whether the lists have been read for a battle on screen.
    pub fn is_listed(&self) -> bool {
        !self.board.lists.is_empty()
    }

    /// Takes a seat's models off the board, if there is one.
    pub fn withdraw(&mut self, seat: Seat) {
        for unit in
            self.units.iter_mut().filter(|it| it.owner() == seat && !self.board.lists.is_empty())
        {
            unit.whereabouts = Whereabouts::Withdrawn;
            self.board.ground.place(unit, &[], Hour::TWELVE);
        }
    }

    pub(in crate::combat) fn apply_on_screen(
        &mut self,
        fact: &Fact,
        battle: &Battle,
        charts: Charts<'_>,
    ) {
        match *fact {
            Fact::Listed(ref lists) => {
                let read =
                    |line: String| Stats::read(charts.special_rules(), &line).unwrap_or_default();
                let (all, mut serials) = (lists.iter().flatten().flatten().count(), 0..);
                let mut listed = |entry: &Entry<String>| {
                    Arc::new(Listed::new(entry.clone().map(read), serials.next().unwrap_or(0), all))
                };
                let mut of_list = |list: &Vec<Vec<_>>| {
                    list.iter().map(|card| card.iter().map(&mut listed).collect()).collect()
                };
                self.board.lists = Arc::new(lists.iter().map(&mut of_list).collect());
            }
            Fact::Fielded { place, card, ref names } => self.field(battle, place, card, names),
            Fact::Surveyed => {
                let stand = |it: &Record| {
                    Stand::new(
                        it.listed.traits.base_mm,
                        Height::Usual,
                        it.listed.traits.stride.flies,
                    )
                };
                let stands = self.board.records.iter().map(stand).collect();
                self.board.ground =
                    Ground::new(battle.terms.table, features(battle, charts), stands);
            }
            Fact::Resurveyed => self.board.ground.set_features(features(battle, charts)),
            Fact::Stood { unit, ref spots, facing } => {
                self.stand(unit, spots, facing, battle.turns.round > 0);
            }
            Fact::Fell(ref models) => {
                for &Who(unit, position) in models {
                    if let Some(unit) = self.units.unit_mut(unit) {
                        unit.change_models(|all| {
                            all.get_mut(position).into_iter().for_each(|it| it.wounds = 0);
                        });
                        unit.recount();
                    }
                }
            }
            Fact::Due(unit) => self.board.change(unit, |it| it.is_due = true),
            Fact::EarlyMovesBegan => self.board.has_had_early_moves = true,
            Fact::TurnOpened(seat) => {
                self.board.trail_is_old = true;
                let own = self
                    .units
                    .iter()
                    .zip(&mut self.board.records)
                    .filter(|it| it.0.owner() == seat);
                own.for_each(|(_, record)| record.doings = Doings::default());
            }
            Fact::Acted(unit, phase) => self.board.change(unit, |it| it.doings.acted = Some(phase)),
            Fact::Did(unit, deed) => {
                // A character who then leaves a unit has still done what it did.
                for member in self.units.members(unit) {
                    self.board.change(member.id, |it| it.note(deed));
                }
            }
        }
    }

    fn field(&mut self, battle: &Battle, place: Place, card: usize, names: &[String]) {
        let lists = Arc::clone(&self.board.lists);
        let units =
            lists.get(place.0.index()).and_then(|list| list.get(card)).into_iter().flatten();
        for (listed, name) in units.zip(names) {
            let origin = Origin {
                place,
                transport: listed.traits.is_closed,
                position: listed.traits.number,
            };
            let sheet = Sheet { name: name.clone(), origin: Some(origin), ..listed.sheet.clone() };
            let mut unit = Unit::new(self.units.next_id(), battle.side(place.0), sheet);
            unit.whereabouts = Whereabouts::InReserve;
            self.units.enlist(unit);
            let (doings, is_due, went_early, has_used) = Default::default();
            self.board.records.push(Record {
                listed: Arc::clone(listed),
                doings,
                is_due,
                went_early,
                has_used,
            });
        }
    }

    fn stand(&mut self, id: UnitId, spots: &[Spot], facing: Hour, is_traced: bool) {
        let Some(unit) = self.units.unit_mut(id) else { return };
        self.board.ground.place(unit, spots, facing);
        if !spots.is_empty() {
            unit.whereabouts = Whereabouts::OnTable;
        }
        let stand = self.board.ground.stand(id);
        let line = Segment::new(stand.was, stand.middle());
        self.board.moment =
            dice::mix(self.board.moment, (line.to.x + line.to.y).hundredths().cast_unsigned());
        if is_traced && unit.joined.is_none() && !line.from.is_within(NOTICEABLE, line.to) {
            self.board.trace(Trace::Moved(line));
        }
    }

    /// Takes a unit's dead off the board, if it has any there.
    pub(in crate::combat) fn bury(&mut self, id: UnitId) {
        let ground = &mut self.board.ground;
        if let Some(unit) =
            self.units.unit(id).filter(|it| ground.stand(id).spots.len() > it.strength())
        {
            ground.bury(unit);
        }
    }
}
