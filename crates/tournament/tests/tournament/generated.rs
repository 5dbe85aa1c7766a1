//! Whole events, with drops, late entries, penalties and missing results, against plain searches.

use army::Points;
use dice::Seeded;
use proptest::prelude::*;
use rustworkx_core::{max_weight_matching::max_weight_matching, petgraph::graph::UnGraph};
use tournament::{Ledger, Pairing, Penalty, Player, PlayerId, Report, Round, Score, Source};

/// Plays an event, and shows each round's pairing to `check` before it is played.
fn play(players: u32, rounds: usize, seed: u64, check: impl Fn(&Ledger, &Pairing)) {
    let (mut ledger, mut dice) = (Ledger::default(), Seeded::new(seed));
    let enter = |ledger: &mut Ledger, dice: &mut Seeded| {
        let id = PlayerId(ledger.players.len() as u32 + 1);
        let club = ["", "Owls", "Bats", "Rats"][dice.below(4) as usize].to_owned();
        ledger.players.insert(id, Player { club, ..Player::named(format!("P{id}")) });
    };
    (0..players).for_each(|_| enter(&mut ledger, &mut dice));
    for _ in 0..rounds {
        let pairing = ledger.pair(&mut dice);
        check(&ledger, &pairing);
        let mut round = Round::from(pairing);
        for table in &mut round.tables {
            let score = Score::by_vp([(); 2].map(|()| Points::whole(dice.below(4))));
            table.report = (dice.below(20) > 0).then_some(Report { score, by: Source::Game });
        }
        ledger.rounds.push(round);
        for player in ledger.players.values_mut() {
            player.dropped ^= dice.below(15) == 0;
            let penalty = Penalty { points: 2, reason: String::new() };
            player.penalties.extend((dice.below(30) == 0).then_some(penalty));
        }
        if dice.below(4) == 0 && ledger.active().count() < players as usize + 1 {
            enter(&mut ledger, &mut dice);
        }
    }
}

fn meetings(ledger: &Ledger, [one, other]: [PlayerId; 2]) -> usize {
    ledger
        .tables()
        .filter(|(_, it)| it.players == [one, other] || it.players == [other, one])
        .count()
}

fn byes(ledger: &Ledger, player: PlayerId) -> usize {
    ledger.rounds.iter().filter(|round| round.byes.contains(&player)).count()
}

/// Whether these players can all be given new opponents. It tries the hardest to place first.
fn can_be_paired_afresh(ledger: &Ledger, players: &[PlayerId]) -> bool {
    let options = |player: PlayerId| {
        let is_fresh =
            move |other: &&PlayerId| **other != player && meetings(ledger, [player, **other]) == 0;
        players.iter().filter(is_fresh)
    };
    let Some(&hardest) = players.iter().min_by_key(|player| options(**player).count()) else {
        return true;
    };
    options(hardest)
        .any(|opponent| can_be_paired_afresh(ledger, &without(players, &[hardest, *opponent])))
}

fn without(players: &[PlayerId], gone: &[PlayerId]) -> Vec<PlayerId> {
    players.iter().copied().filter(|player| !gone.contains(player)).collect()
}

/// Every possible round.
fn all_pairings(players: &[PlayerId]) -> Vec<Pairing> {
    let Some((&first, others)) = players.split_first() else { return vec![Pairing::default()] };
    let mut all = Vec::new();
    for &opponent in others {
        for mut rest in all_pairings(&without(others, &[opponent])) {
            rest.tables.push([first, opponent]);
            all.push(rest);
        }
    }
    if players.len() % 2 == 1 {
        all.extend(all_pairings(others).into_iter().map(|it| Pairing { byes: vec![first], ..it }));
    }
    all
}

/// The best round by a matching that tries every pair of players, however far apart.
fn best_of_complete_graph(players: &[PlayerId], judge: impl Fn(&Pairing) -> [i64; 6]) -> Pairing {
    let part = |one: usize, other: usize| match players.get(other) {
        Some(other) => Pairing { tables: vec![[players[one], *other]], byes: Vec::new() },
        None => Pairing { tables: Vec::new(), byes: vec![players[one]] },
    };
    let weight =
        |part| judge(&part).into_iter().fold(1 << 10, |sum, it| (sum << 16) - i128::from(it));
    let pairs = (0..players.len().next_multiple_of(2)).flat_map(|b| (0..b).map(move |a| (a, b)));
    let graph = UnGraph::<(), i128>::from_edges(
        pairs.map(|(a, b)| (a as u32, b as u32, weight(part(a, b)))),
    );
    let matched = max_weight_matching(&graph, true, |edge| Ok::<_, ()>(*edge.weight()), false);
    let parts: Vec<_> =
        matched.unwrap().into_iter().map(|(a, b)| part(a.min(b), a.max(b))).collect();
    Pairing {
        tables: parts.iter().flat_map(|part| part.tables.clone()).collect(),
        byes: parts.into_iter().flat_map(|part| part.byes).collect(),
    }
}

/// What the manual says makes one round better than another, in its order. Less is better.
fn judge(ledger: &Ledger) -> impl Fn(&Pairing) -> [i64; 6] {
    let standings = ledger.standings();
    move |pairing| {
        let row = |player| standings.iter().find(|row| row.id == player).unwrap();
        let tables = |measure: &dyn Fn([PlayerId; 2]) -> i64| {
            pairing.tables.iter().copied().map(measure).sum()
        };
        let bye =
            |measure: &dyn Fn(PlayerId) -> i64| pairing.byes.iter().copied().map(measure).sum();
        let are_mates =
            |[a, b]: [PlayerId; 2]| !row(a).club.is_empty() && row(a).club == row(b).club;
        [
            tables(&|table| i64::from(meetings(ledger, table) > 0)),
            bye(&|player| byes(ledger, player) as i64),
            bye(&|player| -(row(player).rank as i64)),
            tables(&|table| meetings(ledger, table) as i64),
            tables(&|[a, b]| i64::from(row(a).points - row(b).points).pow(2)),
            tables(&|table| i64::from(ledger.rounds.is_empty() && are_mates(table))),
        ]
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn everyone_plays_once_with_no_avoidable_rematch_or_second_bye(
        players in 2..=64_u32, rounds in 1..=8_usize, seed: u64,
    ) {
        play(players, rounds, seed, |ledger, pairing| {
            let active: Vec<_> = ledger.active().collect();
            let mut placed: Vec<_> = pairing.players().collect();
            placed.sort();
            assert_eq!(placed, active);
            assert_eq!(pairing.byes.len(), active.len() % 2);

            let could_sit_out = |player: &PlayerId| can_be_paired_afresh(ledger, &without(&active, &[*player]));
            if pairing.tables.iter().any(|table| meetings(ledger, *table) > 0) {
                assert!(!can_be_paired_afresh(ledger, &active) && !active.iter().any(could_sit_out));
            } else if pairing.byes.iter().any(|player| byes(ledger, *player) > 0) {
                assert!(!active.iter().filter(|player| byes(ledger, **player) == 0).any(could_sit_out));
            }
        });
    }

    #[test]
    fn a_larger_field_loses_nothing_by_looking_only_nearby(
        players in 9..=32_u32, rounds in 1..=4_usize, seed: u64,
    ) {
        play(players, rounds, seed, |ledger, pairing| {
            let (active, judge): (Vec<_>, _) = (ledger.active().collect(), judge(ledger));
            assert_eq!(judge(pairing), judge(&best_of_complete_graph(&active, &judge)));
        });
    }

    /// With up to twelve rounds, so that rematches and second byes are common.
    #[test]
    fn a_small_field_gets_the_best_of_all_rounds(
        players in 2..=8_u32, rounds in 1..=12_usize, seed: u64,
    ) {
        play(players, rounds, seed, |ledger, pairing| {
            let active: Vec<_> = ledger.active().collect();
            if active.len() <= 10 {
                let judge = judge(ledger);
                assert_eq!(Some(judge(pairing)), all_pairings(&active).iter().map(&judge).min());
            }
        });
    }
}
