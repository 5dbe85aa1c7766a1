//! A tournament's pages, and their addresses.

use tournament::{Place, PlayerId};

use crate::Address;

#[derive(Clone, Copy)]
pub(in crate::pages) enum Page {
    /// What players and visitors see.
    Public,
    Desk,
    Screen,
    Player(PlayerId),
    List(PlayerId),
    Result(Place),
}

impl Page {
    /// Where somebody starts from.
    pub(in crate::pages) fn home(is_organiser: bool) -> Self {
        if is_organiser { Self::Desk } else { Self::Public }
    }

    pub(in crate::pages) fn of(self, tournament: &str) -> Address {
        let public = Address::TOURNAMENTS.join(tournament);
        match self {
            Self::Public => public,
            Self::Desk => public.join("desk"),
            Self::Screen => public.join("screen"),
            Self::Player(player) => public.join("players").join(player),
            Self::List(player) => Self::Player(player).of(tournament).join("list"),
            Self::Result(place) => public.join("rounds").join(place.round).join(place.table),
        }
    }
}
