//! Telling a list's owner that a game or a tournament has a copy, which edits don't reach.

use host::{HandIn, SavedList};
use maud::{Markup, html};
use tournament::{PlayerId, View};

use crate::{Address, Fault, guard::Device, pages::tournament::Page};

pub(super) fn notices(device: &Device, list: &SavedList) -> Result<Markup, Fault> {
    let notice = |hand_in: HandIn| {
        let (place, advice) = match &hand_in.game {
            Some(title) => (
                html! { a href=(Address::GAMES.join(&hand_in.place)) { (title) } },
                html! { "To play another list there, undo back to handing it in." },
            ),
            None => in_tournament(device, list, &hand_in)?,
        };
        Some(html! {
            div.notice.bad[hand_in.differs] {
                @if hand_in.differs { "Your changes have not reached " (place) ". It has this list as you handed it in. " (advice) }
                @else { "You have handed this list in to " (place) ". Changes made here don't reach that copy." }
            }
        })
    };
    let notices = device.host.hand_ins(list)?.into_iter().filter_map(notice);
    Ok(html! { div #handed-in { @for notice in notices { (notice) } } })
}

/// A tournament's name and what to do about it, if it is still going on.
fn in_tournament(device: &Device, list: &SavedList, hand_in: &HandIn) -> Option<(Markup, Markup)> {
    let (id, player) = (&hand_in.place, PlayerId(hand_in.holder));
    let role = device.host.roles(id, &device.secret).ok()?.towards(player);
    let name_and_lock = |view: View<'_>| {
        (!view.is_over() && view.entry(player).is_some())
            .then(|| (view.settings.name.clone(), view.list_lock()))
    };
    let (name, lock) = device.host.tournament(id, role, name_and_lock).ok()??;
    let advice = html! {
        @if let Some(reason) = lock { (reason) } @else {
            form method="post" action=(Page::List(player).of(id)) {
                (device.key_field())
                button name="list" value=(list.id) { "Hand it in again" }
            }
        }
    };
    Some((html! { a href=(Page::Public.of(id)) { (name) } }, advice))
}
