//! A player's own part of the players' page: their table, their list, and dropping out.

use army::Points;
use dice::Seat;
use maud::{Markup, html};
use tournament::{Outcome, PairedTable, Place, PlayerId, Report, Score, Source, View};

use super::{Page, Visit, game_banner::who_has_left, result, rounds};
use crate::{Address, pages::lists};

pub(super) struct PlayerPanel<'a> {
    pub(super) visit: &'a Visit,
    pub(super) view: View<'a>,
    pub(super) me: PlayerId,
    pub(super) phones: &'a [PlayerId],
}

impl PlayerPanel<'_> {
    fn has_dropped(&self) -> bool {
        self.view.ledger.players.get(&self.me).is_none_or(|player| player.dropped)
    }

    /// The latest round, and any earlier table that still has no result.
    pub(super) fn now(&self) -> Markup {
        let (ledger, latest) = (self.view.ledger, self.view.ledger.rounds.len());
        let wanted = |(place, table): &(Place, &PairedTable)| {
            table.players.contains(&self.me) && (place.round == latest || table.report.is_none())
        };
        let tables: Vec<_> = ledger.tables().filter(wanted).collect();
        let sits_out = tables.last().is_none_or(|(place, _)| place.round < latest);
        let penalties = ledger.players.get(&self.me).into_iter().flat_map(|me| &me.penalties);
        html! {
            @if let Some(round) = self.view.taken_back {
                p #taken-back .notice.bad role="alert" {
                    "The organiser has taken round " (round) " back, and its games no longer count. Your table will show here when it is published again."
                }
            }
            @if sits_out { section #waiting .ticket { p.owner { (ledger.name(self.me)) } (self.waiting()) } }
            @for (place, table) in tables.into_iter().rev() { (self.table(place, table)) }
            @for penalty in penalties { p.notice { "You have a " (penalty) } }
            (self.earlier_results())
        }
    }

    fn waiting(&self) -> Markup {
        let (ledger, latest) = (self.view.ledger, self.view.ledger.rounds.len());
        html! {
            @match ledger.round(latest) {
                _ if self.has_dropped() => { h2 { "You have dropped out" } p { "The organiser can bring you back." } }
                None => { h2 { "You are entered" } p { "Your table will show here when round 1 is paired." } }
                Some(round) if round.byes.contains(&self.me) => {
                    h2 { "You have the bye in round " (latest) }
                    p { "There is no game to play, and you score " (ledger.scoring.bye) "." }
                }
                Some(_) => {
                    h2 { "You have no table in round " (latest) }
                    @if self.view.has_rounds_left() { p { "You will be paired in the next, unless the organiser finds you a game first." } }
                }
            }
        }
    }

    fn table(&self, place: Place, table: &PairedTable) -> Markup {
        let (view, visit, ledger) = (self.view, self.visit, self.view.ledger);
        let Some(seat) = table.seat_of(self.me) else { return html! {} };
        let (opponent, is_open) = (table.opponent_of(seat), table.report.is_none());
        // With the game in its id, a live page keeps nothing that was typed for another table.
        let id =
            format!("{}-{}-{}", place.round, place.table, view.game(place).unwrap_or_default());
        html! {
            section.ticket id={ "table-" (id) } aria-live="polite" {
                header {
                    div { p.owner { (ledger.name(self.me)) " · round " (place.round) } h2.table-number { "Table " (place.table) } }
                    @if is_open && place.round == ledger.rounds.len() { (rounds::clock(view.clock, visit.device.host.now())) }
                }
                p.opponent { "against " strong { (ledger.name(opponent)) } }
                (rounds::brief(view, place.round))
                @if let Some(report) = table.report {
                    p.outcome { (outcome(report.score, seat, ledger.name(opponent))) }
                    (self.reported(place, report))
                } @else if let Some(notice) = who_has_left(view, table, Some(self.me)) {
                    p.notice.bad { (notice) }
                } @else if !self.phones.contains(&opponent) {
                    p.help { (ledger.name(opponent)) " has no phone here. Play on paper, or ask the organiser for their link." }
                }
                @if let Some(game) = view.game(place) {
                    div.options { a.button.primary[is_open && self.phones.contains(&opponent)] href=(Address::GAMES.join(game)) { "Open the game" } }
                }
                @if view.may_score(place) {
                    details.drawer id={ "paper-" (id) "-" (is_open) } open[result::place(&visit.posted) == Some(place)] {
                        summary { @if is_open { "We played on paper" } @else { "Change the result that I gave" } }
                        (visit.form(Page::Public, &format!("result-{id}"), result::controls(visit, view, place, table)))
                    }
                }
            }
        }
    }

    /// Who reported a result, and the way to dispute it.
    fn reported(&self, place: Place, report: Report) -> Markup {
        let (view, id) = (self.view, format!("dispute-{}-{}", place.round, place.table));
        html! {
            p.help { (result::reporter(view, report.by)) " reported this result." }
            @match view.disputed_by(place) {
                Some(player) => p.notice {
                    @if player == self.me { "You dispute it" } @else { (view.ledger.name(player)) " disputes it" }
                    ", and the organiser has been told."
                },
                None if report.by == Source::Player(self.me) && view.may_score(place) => {}
                None => details.drawer id={ (id) "-drawer" } {
                    summary { "That result is wrong" }
                    p.help { "It stands until the organiser, who is told at once, corrects it." }
                    (self.visit.form(Page::Public, &id, html! { (result::about(view, "dispute", place)) button { "Dispute it" } }))
                },
            }
        }
    }

    /// The next round may be published before a player has seen what was reported for them.
    fn earlier_results(&self) -> Markup {
        let ledger = self.view.ledger;
        let earlier = ledger.tables().filter(|(place, _)| place.round < ledger.rounds.len());
        let own: Vec<_> = earlier
            .filter_map(|(place, table)| {
                Some((place, table, table.seat_of(self.me)?, table.report?))
            })
            .collect();
        html! {
            @if !own.is_empty() {
                details #earlier .drawer {
                    summary { "Your earlier results" }
                    @for (place, table, seat, report) in own {
                        @let opponent = ledger.name(table.opponent_of(seat));
                        p { b { "Round " (place.round) ", against " (opponent) ". " } (outcome(report.score, seat, opponent)) }
                        (self.reported(place, report))
                    }
                }
            }
        }
    }

    pub(super) fn list(&self) -> Markup {
        let (view, list) = (self.view, self.visit.link(Page::List(self.me)));
        let Some(entry) = view.entry(self.me) else { return html! {} };
        html! {
            @if entry.was_opened { p #opened .notice { "The organiser has opened your list." } }
            @if entry.new_links > 0 {
                p #relinked .notice { "New private links that the organiser has made for you: " (entry.new_links) ". Whoever opened one could read your list." }
            }
            @match entry.roster {
                Some(_) if view.has_outdated_list(self.me) => p.notice.bad {
                    "The settings have changed, and your list is no longer legal. " a href=(list) { "Hand in another" }
                },
                Some(roster) => ul.rows { li { a href=(list) { "Your list: " (lists::title(&roster.name)) } @if view.list_lock().is_some() { small { "locked" } } } },
                None if view.is_over() || self.has_dropped() => {}
                None => div.options { a.button.primary[view.terms.needs_lists()] href=(list) { "Hand in your list" } },
            }
        }
    }

    pub(super) fn leaving(&self, link: Option<Markup>) -> Markup {
        html! {
            @if let Some(link) = link {
                details #own-link .drawer {
                    summary { "Move to another phone" }
                    p.help { "Whoever opens this link plays as you, and this phone no longer does." }
                    (link)
                }
            }
            p.help { (crate::pages::layout::in_case_it_dies()) }
            @if !self.has_dropped() && self.view.has_rounds_left() {
                details #drop-out .drawer {
                    summary { "Drop out" }
                    p.help { "Your results stand, and you are not paired again." }
                    (self.visit.form(Page::Public, "drop", html! { button name="do" value="drop" { "Yes, I am leaving" } }))
                }
            }
        }
    }
}

/// A result, as it is told to the player in a seat.
fn outcome(score: Score, seat: Seat, opponent: &str) -> String {
    let vp = format!("{} to {}", score.vp[seat.index()], score.vp[seat.opponent().index()]);
    let at = if score.vp == [Points::ZERO; 2] { String::new() } else { format!(", at {vp}") };
    match score.outcome(seat) {
        Outcome::Win if score.conceded => format!("You won: {opponent} conceded{at}."),
        Outcome::Loss if score.conceded => format!("You conceded{at}."),
        Outcome::Win => format!("You won, {vp}."),
        Outcome::Draw => format!("A draw, {vp}."),
        Outcome::Loss => format!("You lost, {vp}."),
    }
}
