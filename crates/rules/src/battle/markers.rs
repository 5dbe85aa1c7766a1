//! What every scenario with markers or objectives does with them.

use board::{Inches, Point};
use dice::Seat;
use engine::{Ask, Fields, Input, Table};

use super::{Battle, Conventions, field::Fact};
use crate::{
    Outcome, Played,
    scatter::{self, ScatterRule},
};

impl Battle {
    /// The markers that are on the map and in play, by number.
    pub(crate) fn markers_in_play(&self) -> impl Iterator<Item = (u8, Point)> {
        let markers = self.field.markers.iter().filter(|marker| !marker.removed);
        markers.filter_map(|marker| Some((marker.number, marker.at()?)))
    }

    /// A seat places the next marker, so far from the edges and from the others, and perhaps within
    /// a zone. If there is no such spot, it goes wherever there is room.
    pub(crate) fn place_marker<T: Table>(
        &self,
        owner: Seat,
        [edge, apart]: [Inches; 2],
        zone: Option<board::Zone>,
        table: &mut T,
    ) -> Played<T> {
        let (size, placed) = (self.terms.table, self.field.markers.len());
        let ground = self.field.ground(self, Inches::ZERO);
        let clear = self
            .markers_in_play()
            .fold(ground.clone().away_from_edges(edge), |area, (number, at)| {
                area.away_from(format!("marker {number}"), at, apart)
            });
        let ask = Ask::seat(owner, "marker-spot", format!("Place marker {}", placed + 1))
            .help(format!("More than {edge} from the edges, and at least {apart} from the others."))
            .help_all(zone.map(|_| "In your own half."))
            .rule(self.conventions().placing_rule);
        let wanted = size.centre().towards(
            board::Hour::TWELVE.turned((placed * 5 % 12) as u8),
            size.short_side().half().half(),
        );
        let mut areas = [zone.into_iter().fold(clear, board::Area::inside), ground]
            .into_iter()
            .filter(|_| self.terms.map);
        let at = match areas.find_map(|area| Some((area.legal_spot_near(wanted)?, area))) {
            Some((near, area)) => Some(table.ask(ask.with(Input::spot(area, near)))?),
            None => table.ask(ask.with(Input::confirm("It is placed").map(|()| None)))?,
        };
        Ok(Outcome::of(Fact::MarkerPlaced { owner, at }))
    }

    /// Scatters a marker whose base has this radius.
    pub(crate) fn scatter_marker<T: Table>(
        &self,
        number: u8,
        radius: Inches,
        rule: &ScatterRule,
        table: &mut T,
    ) -> Played<T> {
        let Some(marker) = self.field.marker(number) else { return Ok(Outcome::nothing()) };
        let noun = self.conventions().marker;
        table.about(number.into(), || format!("{} {number}", noun.to_lowercase()));
        let ground = self.field.ground(self, radius);
        let scatter = rule.roll(table, marker.owner, marker.put, &ground)?;
        Ok(Outcome::of(Fact::MarkerScattered { number, scatter }))
    }

    /// Gives the players time to move the real markers as they scattered.
    pub(crate) fn move_markers<T: Table>(&self, table: &mut T) -> Played<T> {
        let Conventions { marker: noun, scatter_rule, .. } = *self.conventions();
        let moved = self.field.markers.iter().filter(|marker| marker.scatter.is_some());
        let moves: Vec<_> = moved
            .map(|marker| {
                format!("{noun} {} {}.", marker.number, scatter::describe(marker.scatter.as_ref()))
            })
            .collect();
        if !moves.is_empty() {
            let ask = Ask::anyone("move-markers", format!("Move the {}s", noun.to_lowercase()))
                .rule(scatter_rule)
                .help_all(moves)
                .help("None can leave the table.");
            table.ask(ask.with(Input::confirm("They are moved")))?;
        }
        Ok(Outcome::nothing())
    }

    /// A field for who holds each of some markers. Each comes with the holder to suggest.
    pub(crate) fn holder_fields<'a>(
        &self,
        markers: impl IntoIterator<Item = (u8, Option<Seat>)>,
    ) -> Fields<'a, Vec<(u8, Option<Seat>)>> {
        let noun = self.conventions().marker;
        Fields::all(markers.into_iter().map(|(number, holder)| {
            Input::one(self.holders())
                .suggest(holder.map_or("nobody".into(), |seat| seat.0.to_string()))
                .field(format!("{}-{number}", noun.to_lowercase()), format!("{noun} {number}"))
                .map(move |by| (number, by))
        }))
    }
}
