//! The second side: Orders and Reactions, hand-to-hand and psykers.

use effects::{Cost, Entry, Lasts, Occasion, Status};
use rules::house::{Defined, Sort};
use rules::{Edition, HouseRules};
use rules::{house::Kr, kr::Peril};

use crate::{
    Block, Column, Prose,
    handouts::{heading, needs},
};

pub(super) fn blocks(rules: &Kr) -> Vec<Block> {
    let penalty = if rules.casualty_penalty { ", less 1 for each quarter lost" } else { "" };
    let quality = if rules.reactions_are_orders { " Quality applies as for Orders." } else { "" };
    vec![
        heading("Orders", "KR-20 to KR-22"),
        Block::paragraph(format!(
            "One try a turn. Soldiers test Ld, or a Commander's within {}\"{penalty}. Veterans and \
             Elites pass. Conscripts need an Independent Character.",
            rules.commander_reach
        )),
        drills(rules, false),
        heading("Reactions", "KR-24"),
        Block::paragraph(format!(
            "One try a game turn: a D6 at or under Initiative, and a 6 fails.{quality}"
        )),
        drills(rules, true),
        Block::Columns(vec![hand_to_hand(rules), psykers(rules)]),
    ]
}

fn drills(rules: &Kr, reactions: bool) -> Block {
    let allowed = |it: &&Entry| it.drill.is_reaction() == reactions && !it.drill.banned;
    let mut drills: Vec<_> = rules.drills.entries().iter().filter(allowed).collect();
    drills.sort_by_key(|it| it.drill.when as u8);
    let rows = drills.into_iter().map(|entry| {
        let when = match entry.drill.when {
            Occasion::BeforeMoving => "Before\u{a0}moving",
            Occasion::BeforeFiring => "Before\u{a0}firing",
            Occasion::WithTheCharge => "Charging",
            Occasion::EnemyMoves => "Seen",
            Occasion::EnemyShoots => "Shot at",
            Occasion::EnemyCharges => "Charged",
        };
        let name = Prose::default().bold(entry.name.replace(' ', "\u{a0}"));
        [name, when.into(), format!("{}{}", entry.text, postscript(entry)).into()]
    });
    Block::table(["Name", "When", "Effect"].map(Column::left), rows)
}

/// The special rules, powers and limits that the club has written for 41kR, if it has any.
pub(super) fn own_rules(rules: &HouseRules) -> Vec<Block> {
    let special = &rules.kr.special_rules;
    let row = |it: Defined| {
        let text = match it.sort {
            Sort::SpecialRule => special.text(special.as_held(&it.id)?),
            Sort::Power => it.described(),
            Sort::Limit if rules.limits_in(Edition::Kr).any(|limit| limit.name == it.name) => {
                it.sentences
            }
            _ => return None,
        };
        Some([Prose::default().bold(it.name), text.into()])
    };
    let rows: Vec<_> = rules.own_definitions().into_iter().filter_map(row).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    vec![
        Block::heading("The club's own rules"),
        Block::table(["Name", "Effect"].map(Column::left), rows),
    ]
}

/// What a drill's text leaves out, since a switch in the house rules decides it.
fn postscript(entry: &Entry) -> &'static str {
    match entry.lasting[..] {
        [(Status::Ducking, Lasts::GameTurn)] => " Ends with the game turn.",
        [(Status::Ducking, Lasts::UntilOwnTurn)] => " Lasts until its next turn.",
        _ if entry.next_turn.contains(&Cost::Pinned) => " Then Pinned.",
        _ => "",
    }
}

fn hand_to_hand(rules: &Kr) -> Vec<Block> {
    let sixes = if rules.every_six_counts { "each own 6" } else { "each own 6 after the first" };
    vec![
        heading("Hand-to-hand", "KR-39 to KR-43"),
        Block::paragraph(format!(
            "Score best die + WS, +1 for {sixes}, each enemy 1, and charging. On a tie the higher \
             Initiative wins by 1, and a charger has +1. The winner lands his margin in hits, up to \
             his Attacks, plus one for each 6. Blows of double Strength can't be parried."
        )),
        Block::paragraph(
            "Higher ground is +1; a heavy weapon or an obstacle -1. Each further opponent has one \
             more die and +1.",
        ),
    ]
}

fn psykers(rules: &Kr) -> Vec<Block> {
    let peril = |(score, peril): (u8, Peril)| format!("{score}\u{a0}{}", peril.text());
    let psychic = &rules.psychic;
    let [nullify, resist, unlock] =
        [psychic.nullify, psychic.resist, psychic.unlock].map(|it| needs(it.get()));
    let perils: Vec<_> = (1..).zip(psychic.perils).map(peril).collect();
    vec![
        heading("Psykers", "KR-53 to KR-58"),
        Block::paragraph(format!(
            "Test Ld, less 1 for each earlier try and lost Wound. Nullify on {nullify}, one worse for \
             each lost Wound. Resist on {resist}. A locked power first needs {unlock}. Double 1 can't \
             be stopped, but he tests Toughness or loses a Wound."
        )),
        Block::paragraph(format!("Double 6 fails: {}.", perils.join("; "))),
    ]
}
