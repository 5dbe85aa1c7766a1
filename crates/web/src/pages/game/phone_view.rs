//! What one phone may show of a game, whether it holds no seat, one, or several.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::{extract::FromRequestParts, http::request::Parts};
use board::Edge;
use dice::Seat;
use engine::{Ask, Prompt};
use game::{Game, View};
use host::Holding;
use maud::{Markup, html};
use rules::Terms;

use super::Retry;
use crate::{
    Address, App, Fault,
    guard::{Device, id_in_path},
    pages::tournament::GameBanner,
};

/// A device at a game.
pub(in crate::pages) struct Visit {
    pub(in crate::pages) device: Device,
    pub(in crate::pages) game: String,
    pub(in crate::pages) holding: Holding,
    /// Its place in a tournament, if it has one.
    pub(super) banner: Option<GameBanner>,
    pub(in crate::pages) retry: Option<Retry>,
}

/// A view, and the questions that this phone may show with it.
pub(in crate::pages) struct PhoneView<'a> {
    pub(in crate::pages) visit: &'a Visit,
    pub(in crate::pages) terms: &'a Terms,
    pub(in crate::pages) view: View<'a>,
    /// With the most pressing first.
    pub(in crate::pages) prompts: Vec<SeatPrompt<'a>>,
    pub(in crate::pages) actions: Vec<SeatPrompt<'a>>,
    /// Who must take the phone, if the most pressing question is private.
    pub(super) pass_to: Option<Seat>,
    /// Changes whenever the rest does.
    pub(super) version: String,
}

/// A prompt or an action, and whose it is.
pub(in crate::pages) struct SeatPrompt<'a> {
    pub(in crate::pages) seat: Seat,
    pub(in crate::pages) prompt: Prompt<'a>,
    /// The other seats at this phone that are asked to agree to the same thing, with their ids.
    /// One tap answers for them all.
    pub(super) co_voters: Vec<(Seat, String)>,
}

impl<'a> SeatPrompt<'a> {
    fn new(seat: Seat, prompt: Prompt<'a>) -> Self {
        Self { seat, prompt, co_voters: Vec::new() }
    }

    fn is_same_vote(&self, other: &Ask) -> bool {
        let ask = self.ask();
        matches!(ask.key.as_str(), "consent" | "agree")
            && (&ask.key, &ask.text) == (&other.key, &other.text)
    }

    pub(in crate::pages) fn ask(&self) -> &Ask {
        &self.prompt.request.ask
    }
}

impl FromRequestParts<App> for Visit {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Fault> {
        let device = Device::from_request_parts(parts, app).await?;
        Self::new(&device, &id_in_path(parts).await?)
    }
}

impl Visit {
    pub(in crate::pages) fn new(device: &Device, game: &str) -> Result<Self, Fault> {
        let holding = device.host.holding(game, &device.secret)?;
        let banner = GameBanner::of(device, game)?;
        Ok(Self { device: device.clone(), game: game.to_owned(), holding, banner, retry: None })
    }

    pub(super) fn read<T>(&self, look: impl FnOnce(&Game) -> T) -> Result<T, Fault> {
        Ok(self.device.host.read(&self.game, look)?)
    }

    pub(super) fn address(&self) -> Address {
        Address::GAMES.join(&self.game)
    }

    pub(in crate::pages) fn look<T>(
        &self,
        look: impl FnOnce(PhoneView<'_>) -> T,
    ) -> Result<T, Fault> {
        self.read(|game| look(PhoneView::new(self, game)))
    }

    /// After an answer on a shared phone, hides its holder's secrets unless they have more to do.
    pub(super) fn hide_secrets_when_done(&self, was_private: bool) -> Result<(), Fault> {
        if !self.holding.is_shared() {
            return Ok(());
        }
        let goes_on = self.look(|phone| {
            let is_next = phone.view.waiting.first().map(|waiting| waiting.seat) == phone.view.seat;
            let goes_on = |next: &SeatPrompt<'_>| next.ask().private || (is_next && !was_private);
            phone.prompts.first().is_some_and(goes_on)
        })?;
        if self.holding.in_hand.is_some() && !goes_on {
            self.device.host.hand_over(&self.game, &self.device.secret, None)?;
        }
        Ok(())
    }

    /// Remembers which saved list a seat has handed in, if it was one. In a tournament it is the player's.
    pub(super) fn note_hand_in(&self, seat: Seat, list: Option<&str>) -> Result<(), Fault> {
        let list = list.and_then(|id| self.device.host.list(&self.device.secret, id).ok());
        let entry = self.banner.as_ref().and_then(GameBanner::entry);
        let (place, holder) =
            entry.map_or((&*self.game, seat.0.into()), |(id, player)| (id, player.0));
        Ok(self.device.host.note_hand_in(place, holder, list.as_ref())?)
    }

    /// On a shared phone, makes a list the secret of whoever has it in hand, if the game hides cards.
    pub(in crate::pages) fn seal(&self, list: &str) -> Result<(), Fault> {
        let Some(seat) = self.holding.in_hand.filter(|_| self.holding.is_shared()) else {
            return Ok(());
        };
        if self.read(|game| game.terms().hides_lists())? {
            self.device.host.seal_list(&self.device.secret, list, &self.game, seat)?;
        }
        Ok(())
    }
}

impl<'a> PhoneView<'a> {
    /// A shared phone that nobody has in hand shows a spectator's view, and whatever is asked of
    /// its seats in public.
    fn new(visit: &'a Visit, game: &'a Game) -> Self {
        let viewer = visit.holding.viewer();
        let view = game.view(viewer);
        let pressing = |seat: &Seat| {
            view.waiting.iter().position(|waiting| waiting.seat == *seat).unwrap_or(usize::MAX)
        };
        let mut seats = viewer.map_or_else(|| visit.holding.seats.clone(), |seat| vec![seat]);
        seats.sort_by_key(pressing);

        let (mut prompts, mut actions) = (Vec::<SeatPrompt<'_>>::new(), Vec::new());
        for seat in seats {
            for prompt in game.prompts(seat) {
                let ask = &prompt.request.ask;
                if let Some(vote) =
                    prompts.iter_mut().find(|shown| shown.seat != seat && shown.is_same_vote(ask))
                {
                    vote.co_voters.push((seat, prompt.id));
                // A question for anyone is held by every seat, and shown once.
                } else if prompts.iter().all(|shown| shown.prompt.request != prompt.request) {
                    prompts.push(SeatPrompt::new(seat, prompt));
                }
            }
            actions.extend(game.actions(seat).map(|prompt| SeatPrompt::new(seat, prompt)));
        }
        actions.sort_by_key(|open| open.seat);
        let may_show = |open: &SeatPrompt<'_>| viewer.is_some() || !open.ask().private;
        let pass_to = prompts.first().filter(|open| !may_show(open)).map(|open| open.seat);
        prompts.retain(may_show);
        actions.retain(may_show);

        let mut version = DefaultHasher::new();
        let ids: Vec<_> = prompts.iter().chain(&actions).map(|open| &open.prompt.id).collect();
        let Holding { seats, invitations, reinvited, displaced, .. } = &visit.holding;
        let codes: Vec<_> = invitations.iter().map(|(_, code)| code.hash()).collect();
        let shown = (&view, ids, seats, codes, reinvited, displaced, &visit.banner);
        serde_json::to_vec(&shown).ok().hash(&mut version);
        let version = format!("{:x}", version.finish());
        Self { visit, terms: game.terms(), view, prompts, actions, pass_to, version }
    }

    pub(super) fn find(&self, id: &str) -> Option<&SeatPrompt<'a>> {
        self.prompts.iter().chain(&self.actions).find(|open| open.prompt.id == id)
    }

    pub(in crate::pages) fn name(&self, seat: Seat) -> &'a str {
        self.terms.players.get(seat.index()).map_or("Nobody", String::as_str)
    }

    /// Whether questions need their player's name on them.
    pub(super) fn shows_several_seats(&self) -> bool {
        self.visit.holding.is_shared() && self.view.seat.is_none()
    }

    /// A link that shows the map from the next edge.
    pub(in crate::pages) fn turn_map(&self) -> Markup {
        let mut onward =
            Edge::ALL.into_iter().cycle().skip_while(|it| *it != self.view.map.seen_from);
        let next = serde_json::json!(onward.nth(1));
        let turned = self.visit.address().with("from", next.as_str().unwrap_or_default());
        html! { p.turn-map { a href=(turned) data-swap { "Turn the map" } } }
    }

    /// The address of one of the game's other pages.
    pub(in crate::pages) fn link(&self, page: &str) -> Address {
        self.visit.address().join(page)
    }
}
