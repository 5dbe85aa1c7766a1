//! The players and their teams.

use army::Points;
use dice::Seat;
use game::Chronicle;
use rules::{Terms, battle::score::Award, words};

use super::{SideScore, phrase};

/// Each seat's name and side. Every side is a seat that is on that side.
pub(super) struct Teams(Vec<(String, Seat)>);

impl Teams {
    pub(super) fn of(chronicle: &Chronicle) -> Self {
        let players = &chronicle.players;
        let member = |(seat, player): (Seat, &game::Player)| {
            let mut mates = Seat::all(seat.index()).zip(players);
            let first = mates.find(|(_, other)| other.side == player.side);
            (phrase(&player.name), first.map_or(seat, |(first, _)| first))
        };
        Self(Seat::all(Terms::MOST_PLAYERS).zip(players).map(member).collect())
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.0.len())
    }

    pub(super) fn name(&self, seat: Seat) -> &str {
        self.0.get(seat.index()).map_or("Nobody", |(name, _)| name)
    }

    fn side(&self, seat: Seat) -> Option<Seat> {
        self.0.get(seat.index()).map(|(_, side)| *side)
    }

    /// The first seat of each team.
    pub(super) fn sides(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|seat| self.side(*seat) == Some(*seat))
    }

    /// "Ann & Cy".
    pub(super) fn team_name(&self, side: Seat) -> String {
        let team = self.0.iter().filter(|(_, theirs)| *theirs == side);
        team.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" & ")
    }

    /// "Ann against Bo", or with more sides, a list of them.
    pub(super) fn matchup(&self) -> String {
        let sides: Vec<_> = self.sides().map(|side| self.team_name(side)).collect();
        if sides.len() == 2 { sides.join(" against ") } else { words::list(&sides) }
    }

    pub(super) fn side_score(&self, side: Seat, vp: Points) -> SideScore {
        SideScore { seat: side, name: self.team_name(side), vp, won: false }
    }

    /// The awards to anyone on a side.
    pub(super) fn awards<'a>(
        &'a self,
        chronicle: &'a Chronicle,
        side: Seat,
    ) -> impl Iterator<Item = &'a Award> + Clone {
        chronicle.awards.iter().filter(move |award| self.side(award.seat) == Some(side))
    }
}
