//! Giving or correcting a table's result.

use army::Points;
use axum::{extract::Path, response::Response};
use maud::{Markup, html};
use tournament::{Command, PairedTable, Place, PlayerId, Role, Score, Source, View};

use super::{Organiser, Page, Subject, Visit};
use crate::{Address, Fault, guard::Posted, pages::controls::Controls};

type AtTable = Path<(String, usize, usize)>;

const VP: [&str; 2] = ["vp-1", "vp-2"];
const DRAW: &str = "draw";

pub(super) async fn show(
    Organiser(visit): Organiser,
    Path((_, round, table)): AtTable,
) -> Result<Response, Fault> {
    render(&visit, Place { round, table })
}

pub(super) async fn correct(
    Organiser(visit): Organiser,
    Path((_, round, table)): AtTable,
) -> Result<Response, Fault> {
    let (place, role) = (Place { round, table }, Role::Organiser);
    let taken = match visit.posted.has("clear") {
        true => visit.command_on(Subject::Table(place), role, Command::ClearScore { round, table }),
        false => send(&visit, role, place),
    };
    visit.conclude(taken, Page::Desk, |visit| render(&visit, place))
}

/// The table that a form was about.
pub(super) fn place(posted: &Posted) -> Option<Place> {
    Some(Place { round: posted.parsed("round")?, table: posted.parsed("table")? })
}

/// A winner with fewer VP is more often a slip than a concession, so it has to be confirmed.
pub(super) fn send(visit: &Visit, role: Role, place: Place) -> Result<(), Fault> {
    let posted = &visit.posted;
    let (subject, conceded) = (Subject::Table(place), posted.has("conceded"));
    posted.must_be_current(visit.look(role, |view| subject.state(view))?)?;
    let read = |field| match posted.text(field) {
        "" if conceded => Ok(Points::ZERO),
        "" => Err(Fault::refused([
            "Give both players' VP, even if they are 0, or tick that the loser conceded.",
        ])),
        text => text.parse().map_err(|why| Fault::refused([format!("Check the VP: {why}.")])),
    };
    let (vp, winner) = ([read(VP[0])?, read(VP[1])?], posted.parsed("winner").map(PlayerId));
    let upset = visit.look(role, |view| {
        let (winner, leader) = (winner?, Score::by_vp(vp).winner?);
        let is_behind = view.ledger.table(place)?.seat_of(winner)? != leader;
        (is_behind && !conceded).then(|| view.ledger.name(winner).to_owned())
    })?;
    if let Some(name) = upset {
        let advice = "Check the figures, or tick that the loser conceded.";
        return Err(Fault::refused([format!("{name} has fewer VP than the loser. {advice}")]));
    }
    let (Place { round, table }, draw) = (place, posted.text("winner") == DRAW);
    visit.command_on(subject, role, Command::Score { round, table, vp, winner, draw, conceded })
}

/// The hidden fields of a form that does something to a table's result.
pub(super) fn about(view: View<'_>, what: &str, at: Place) -> Markup {
    html! {
        (Subject::Table(at).field(view))
        input type="hidden" name="do" value=(what);
        input type="hidden" name="round" value=(at.round);
        input type="hidden" name="table" value=(at.table);
    }
}

/// Both players' VP, and a button for each way that the game could have ended.
pub(super) fn controls(visit: &Visit, view: View<'_>, at: Place, table: &PairedTable) -> Markup {
    let (mut filled, was_refused) = (Posted::default(), place(&visit.posted) == Some(at));
    if was_refused {
        filled = visit.posted.clone();
    } else if let Some(score) = table.score() {
        VP.into_iter().zip(score.vp).for_each(|(field, vp)| filled.set(field, vp));
        if score.conceded {
            filled.set("conceded", "on");
        }
    }
    let (form, names) = (Controls(&filled), table.players.map(|player| view.ledger.name(player)));
    let won = |seat: usize| html! { button name="winner" value=(table.players[seat]) { (names[seat]) " won" } };
    html! {
        (about(view, "score", at))
        // Enter would press the first button, and name a winner.
        button hidden disabled {}
        div.pair.vp { @for (field, name) in VP.into_iter().zip(names) { (form.number(field, &format!("{name}'s VP"))) } }
        (form.tick("conceded", "on", "The loser conceded"))
        div.options.verdicts { (won(0)) button name="winner" value=(DRAW) { "Draw" } (won(1)) }
    }
}

fn render(visit: &Visit, place: Place) -> Result<Response, Fault> {
    let title = format!("Round {}, table {}", place.round, place.table);
    let content = visit.look(Role::Organiser, |view| {
        let table = view.ledger.table(place)?;
        Some(html! {
            (visit.back_to_desk())
            h1 { (title) }
            (visit.problems())
            p { (state(view, table)) }
            @if let Some(player) = view.disputed_by(place) { p.notice.bad { (view.ledger.name(player)) " disputes it." } }
            form method="post" { (visit.device.key_field()) (controls(visit, view, place, table)) }
            p.help { "Your word outranks the game's. A correction changes the standings, and no round that has begun." }
            @if let Some(game) = view.game(place) { ul.rows { li { a href=(Address::GAMES.join(game)) { "Watch its game" } } } }
            @if table.report.is_some_and(|report| report.by != Source::Game) {
                form.options method="post" { (visit.device.key_field()) (Subject::Table(place).field(view)) button name="clear" { "Withdraw this result" } }
            }
        })
    })?;
    Ok(visit.page(&title, content.ok_or(host::Error::NotFound("table"))?))
}

/// Who gave a result, to start a sentence.
pub(super) fn reporter(view: View<'_>, by: Source) -> &str {
    match by {
        Source::Game => "The game",
        Source::Player(player) if view.role != Role::Player(player) => view.ledger.name(player),
        Source::Organiser if view.role != Role::Organiser => "The organiser",
        Source::Player(_) | Source::Organiser => "You",
    }
}

fn state(view: View<'_>, table: &PairedTable) -> String {
    let names = table.players.map(|player| view.ledger.name(player));
    let Some(report) = table.report else {
        return format!("{} against {}. There is no result yet.", names[0], names[1]);
    };
    let by = reporter(view, report.by);
    match report.score.winner.and_then(|seat| names.get(seat.index())) {
        Some(winner) => format!("{by} reported a win for {winner}."),
        None => format!("{by} reported a draw."),
    }
}
