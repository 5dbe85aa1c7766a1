//! The parts of a report that are looked up: the briefing, the forces and the points.

use army::{Category, Force};
use dice::Seat;
use game::{CardView, Chronicle};
use rules::{
    Item, Section,
    battle::{Face, Status, score::Award},
};

use super::{Amounts, Body, Entry, Panel, Piece, Teams, joined, left_out, phrase, sentence};
use rules::house::Worded;

const MOST_SECTIONS: usize = 16;
const MOST_ITEMS: usize = 160;
/// For each player.
const MOST_CARDS: usize = 250;
/// For each side.
const MOST_AWARDS: usize = 500;

/// The players' own missions side by side, and then what they share.
pub(super) fn briefing(chronicle: &Chronicle, teams: &Teams) -> Vec<Piece> {
    let sections = &chronicle.briefing;
    let panels = sections.iter().take(MOST_SECTIONS).map(|it| section(it, chronicle, teams));
    let (own, shared): (Vec<_>, Vec<_>) = panels.partition(|panel| panel.seat.is_some());
    let rows = [own].into_iter().chain(shared.into_iter().map(|panel| vec![panel]));
    let too_many =
        sections.len() > MOST_SECTIONS || sections.iter().any(|it| it.items.len() > MOST_ITEMS);
    let rows = rows.filter(|row| !row.is_empty()).map(Piece::Panels);
    rows.chain(left_out(too_many, "orders")).collect()
}

fn section(section: &Section, chronicle: &Chronicle, teams: &Teams) -> Panel {
    let item = |listed| item(listed, chronicle.result.is_some());
    let owner = section.seat.map(|seat| format!("{}'s mission", teams.name(seat)));
    Panel {
        seat: section.seat,
        title: phrase(&section.title),
        subtitle: joined(owner.into_iter().chain(section.rule.as_deref().map(phrase))),
        body: Body::Items(section.items.iter().take(MOST_ITEMS).map(item).collect()),
    }
}

/// A house rule that an older game file gives by its key is put in plain words. A finished game's goal is given with its worth alone, since
/// the result supersedes its progress.
fn item(item: &Item, finished: bool) -> Item {
    let (label, text) = (phrase(&item.label), sentence(&item.text));
    if let Ok(value) = serde_json::from_str(&text)
        && let Some(setting) = Worded::new(&label, &value)
    {
        return Item { label: phrase(&setting.label), text: sentence(&setting.change), done: None };
    }
    match item.done {
        Some(_) if finished => {
            let worth = text.split_inclusive(". ").next().unwrap_or_default();
            Item { label, text: worth.trim().into(), done: None }
        }
        done => Item { label, text, done },
    }
}

/// The cards of each player who has any.
pub(super) fn forces(chronicle: &Chronicle, teams: &Teams) -> Vec<Piece> {
    let armies = teams.seats().zip(&chronicle.players).filter(|(_, it)| !it.cards.is_empty());
    let panels: Vec<_> = armies.map(|(seat, player)| force(seat, &player.cards, teams)).collect();
    let too_many = chronicle.players.iter().any(|player| player.cards.len() > MOST_CARDS);
    let panels = (!panels.is_empty()).then_some(Piece::Panels(panels));
    panels.into_iter().chain(left_out(too_many, "cards")).collect()
}

fn force(seat: Seat, cards: &[CardView<'_>], teams: &Teams) -> Panel {
    let mut cards: Vec<_> = cards.iter().take(MOST_CARDS).collect();
    cards.sort_by_key(|card| (!is_fielded(card), &card.category, card.front.is_none()));
    let fielded = cards.iter().filter(|card| is_fielded(card));
    let cost: Option<_> = fielded.clone().map(|card| card.front.as_ref()?.points).sum();
    let unseen = cards.iter().filter(|card| card.front.is_none()).count();
    Panel {
        seat: Some(seat),
        title: teams.name(seat).to_owned(),
        subtitle: joined([
            format!("{} fielded", fielded.count()),
            if unseen > 0 { format!("{unseen} unseen") } else { String::new() },
        ]),
        body: Body::Amounts(Amounts {
            headings: ["Selection", "Notes", "Points"],
            entries: cards.into_iter().map(card).collect(),
            total: cost.map(|cost| ("Fielded", cost)),
        }),
    }
}

fn is_fielded(card: &CardView<'_>) -> bool {
    card.force == Force::Main && card.status != Some(Status::Withdrawn) && !card.glimpsed
}

fn card(card: &CardView<'_>) -> Entry {
    let front = card.front.as_deref();
    let fate = match card.status {
        _ if card.glimpsed => "glimpsed before an undo",
        Some(Status::Embarked) if card.face == Face::Transport => "in a closed transport",
        Some(Status::Embarked) => "embarked",
        Some(Status::Reserve) => "in reserve",
        Some(Status::Weakened) => "weakened",
        Some(Status::Destroyed) => "destroyed",
        Some(Status::Withdrawn) => "swapped out",
        None if card.force == Force::Auxiliary => "Auxiliary, not called on",
        Some(Status::Deployed) | None => "",
    };
    let slot = (card.category != Category::Unknown).then(|| phrase(&card.category.to_string()));
    let scouts = card.scouts.then(|| "Scouts".to_owned());
    Entry {
        name: front.map_or_else(|| "Face down".into(), |front| phrase(&front.name)),
        remark: joined(slot.into_iter().chain(scouts).chain([fate.to_owned()])),
        amount: front.and_then(|front| front.points).map(|it| it.to_string()).unwrap_or_default(),
    }
}

/// The verdict, if there is one, and every point of each side.
pub(super) fn result(chronicle: &Chronicle, teams: &Teams) -> Vec<Piece> {
    let verdict = chronicle.result.as_ref().map(|verdict| Piece::Verdict(sentence(&verdict.text)));
    let points = match chronicle.awards.is_empty() {
        true => Piece::Note("No victory points were scored.".into()),
        false => Piece::Panels(teams.sides().map(|side| points(side, chronicle, teams)).collect()),
    };
    let too_many = teams.sides().any(|side| teams.awards(chronicle, side).count() > MOST_AWARDS);
    verdict.into_iter().chain([points]).chain(left_out(too_many, "awards")).collect()
}

fn points(side: Seat, chronicle: &Chronicle, teams: &Teams) -> Panel {
    let awards = teams.awards(chronicle, side);
    let entry = |award: &Award| Entry {
        name: sentence(&award.reason),
        remark: award.rule.as_deref().map(phrase).unwrap_or_default(),
        amount: award.vp.to_string(),
    };
    Panel {
        seat: Some(side),
        title: teams.team_name(side),
        subtitle: String::new(),
        body: Body::Amounts(Amounts {
            headings: ["Scored for", "Rule", "VP"],
            entries: awards.clone().take(MOST_AWARDS).map(entry).collect(),
            total: Some(("Total VP", awards.map(|award| award.vp).sum())),
        }),
    }
}
