//! Exact odds, against answers worked out by hand.

use army::{Card, Category};
use rules::{
    HouseRules,
    attack::{Charts, Circumstances, Contest, Method, Side},
    odds::{self, Band, Counts, DuelOdds, RoundOdds, Unanswerable, Volley},
};

use crate::assert_close;

fn casualties(firers: &str, weapons: &str, target: &str) -> Result<Counts, Unanswerable> {
    let volley = Volley::read(
        Charts::sixth(&HouseRules::default()),
        firers,
        weapons,
        target,
        Circumstances::default(),
    )?;
    Ok(odds::shoot(Charts::sixth(&HouseRules::default()), &volley)?.casualties)
}

fn duel(first: (&str, u16), second: &str, charging: bool) -> Result<DuelOdds, Unanswerable> {
    let bands = [
        Band::duellist(Charts::sixth(&HouseRules::default()), first.0, first.1, charging)?,
        Band::duellist(Charts::sixth(&HouseRules::default()), second, 0, false)?,
    ];
    odds::duel(&HouseRules::default(), &bands)
}

#[test]
fn a_wounded_model_takes_the_next_wound() {
    // Each of three shots wounds one time in four.
    let odds = casualties("3x BS3", "S4", "2x T4 W2").unwrap();
    assert_eq!(odds.0.len(), 2);
    assert_close(odds.at_least(1), 10.0 / 64.0);
}

#[test]
fn of_two_who_kill_one_time_in_four_the_quicker_wins_four_times_in_seven() {
    let [quick, slow] = ["WS4 S4 T4 I5 A1", "WS4 S4 T4 I4 A1"];
    assert_close(duel((quick, 0), slow, false).unwrap().first_wins, 4.0 / 7.0);
    assert_close(duel((slow, 0), slow, false).unwrap().both_fall, 1.0 / 7.0);
    // The charge adds a blow, in the first round only.
    assert_close(
        duel((quick, 0), slow, true).unwrap().first_wins,
        7.0 / 16.0 + 27.0 / 64.0 * 4.0 / 7.0,
    );
}

/// CH-7, CH-15
#[test]
fn five_onlookers_raise_a_blow_from_one_in_four_to_one_in_two() {
    let odds = duel(("WS4 S4 T4 I5 A1", 5), "WS4 S4 T4 I4 A1", false).unwrap();
    assert_close(odds.first_wins, 0.5 / (1.0 - 0.5 * 0.75));
}

#[test]
fn a_duel_in_which_neither_can_hurt_the_other_is_endless() {
    let granite = "WS4 S3 T8 I4 A3";
    assert_eq!(duel((granite, 0), granite, true).unwrap().endless, 1.0);
    // Only on the charge can this one wound at all.
    let odds = duel(("WS4 S4 T8 I4 A0 furious-charge", 0), granite, true).unwrap();
    assert_close(odds.endless, 11.0 / 12.0);
}

/// 6E-7. A S6 blow glances or penetrates armour 12 only on a 6.
#[test]
fn a_vehicle_duels_only_as_a_walker_and_is_struck_on_its_front() {
    let (hero, engine) = ("WS4 S6 T4 I5 A1", "WS4 S10 Front12 HP1 I4 A1");
    assert!(duel((hero, 0), engine, false).unwrap_err().to_string().contains("walker"));
    let (wins, loses) = (1.0 / 12.0, 11.0 / 12.0 * 5.0 / 12.0);
    let odds = duel((hero, 0), &format!("{engine} walker"), false).unwrap();
    assert_close(odds.first_wins, wins / (wins + loses));
}

/// CH-5
#[test]
fn a_refusal_passes_10_times_in_36_on_leadership_9_or_10_and_6_times_on_7_or_8() {
    for (leadership, passes) in [(7, 6.0), (8, 6.0), (9, 10.0), (10, 10.0)] {
        let band = Band::read(
            Charts::sixth(&HouseRules::default()),
            &format!("WS4 S1 T9 I4 A1 Ld{leadership}"),
            "4x WS4 S1 T9 I4 A1 Ld10",
            false,
        )
        .unwrap();
        let endings = odds::refusal(
            &HouseRules::default(),
            &[band.clone(), band],
            Method::Brink,
            Side::Defenders,
        )
        .unwrap();
        assert_close(RoundOdds::of(&endings).second.demoralized, 1.0 - passes / 36.0);
    }
}

/// CH-10, CH-12
#[test]
fn a_round_of_a_challenge_runs_through_the_check_to_the_sweep() {
    let first = Band::read(
        Charts::sixth(&HouseRules::default()),
        "WS4 S5 T9 I4 A1 Ld9",
        "WS4 S1 T9 I4 A1 Ld9",
        false,
    )
    .unwrap();
    let second = Band::read(
        Charts::sixth(&HouseRules::default()),
        "WS4 S1 T5 I4 A1 Ld9",
        "WS4 S1 T9 I4 A1 Ld7",
        false,
    )
    .unwrap();
    let RoundOdds { first, second } = RoundOdds::of(
        &odds::round(&HouseRules::default(), &[first, second], Some(Contest::Challenge)).unwrap(),
    );
    [first.wins, first.inspired, second.demoralized, first.lead.0[2]]
        .into_iter()
        .for_each(|chance| assert_close(chance, 0.25));
    // It fails on Ld 4 thirty times in 36, and is then caught 21 times in 36.
    assert_close(second.destroyed, 0.25 * 30.0 / 36.0 * 21.0 / 36.0);
    assert_close(second.falls_back, 0.25 * 30.0 / 36.0 * 15.0 / 36.0);
}

/// MR-13, MR-14
#[test]
fn the_top_card_is_always_seen_and_the_rest_share_what_the_roll_leaves() {
    use Category::{HeavySupport, Hq, Troops};
    let cards =
        [HeavySupport, Troops, Troops, Hq].map(|category| Card { category, ..Card::default() });
    let intelligence =
        |scouts| odds::intelligence(&HouseRules::default(), &cards.each_ref(), scouts).unwrap();
    let odds = intelligence(0);
    assert_close(odds.cards[0].seen, 1.0);
    // On a 2 one Troops card is turned. On a 3 the other is as likely to follow as the HQ.
    assert_close(odds.cards[1].seen, (0.5 + 0.75 + 3.0) / 6.0);
    assert_close(odds.cards[3].seen, (0.5 + 3.0) / 6.0);
    assert_close(odds.cards[3].hunted, 4.0 / 6.0);
    let means = [0, 1, 2, 3].map(|scouts| format!("{:.2}", intelligence(scouts).roll.mean()));
    assert_eq!(means, ["3.50", "4.47", "4.96", "5.24"]);
}

#[test]
fn a_question_past_the_limits_is_refused_and_one_at_them_is_answered() {
    let too_large = |fault| matches!(fault, Some(Unanswerable::TooLarge { .. }));
    assert!(too_large(casualties("1000x BS4", "S4 Shots11", "T4").err()));
    assert!(too_large(casualties("BS4", "S4", "1000x T4 W3").err()));
    assert!(too_large(duel(("WS4 S4 T4 I4 A1", 101), "WS4 S4 T4 I4 A1", false).err()));
    assert_close(
        casualties("1000x BS3", "S4 Shots10", "1000x T4 Sv2+").unwrap().mean(),
        10_000.0 / 24.0,
    );
}

#[test]
fn a_long_chart_leaves_out_its_tails_and_shares_its_rows() {
    let odds = casualties("1000x BS3", "S4", "1000x T4").unwrap();
    let rows = Counts::chart(&[&odds]);
    assert!(rows.len() <= 25 && rows[0].label.contains('-'));
    assert!(rows.iter().map(|row| row.cells[0].0).sum::<f64>() > 0.999);
}

/// 6E-3
#[test]
fn shots_and_strength_that_are_rolled_for_are_counted_exactly() {
    // Each shot kills one time in four, and two guns fire 7 on average.
    assert_close(casualties("2x BS3", "S4 ShotsD6", "20x T4").unwrap().mean(), 7.0 / 4.0);
    let none = (0.75 + 0.75 * 0.75 + 0.75 * 0.75 * 0.75) / 3.0;
    assert_close(casualties("BS3", "S4 ShotsD3", "20x T4").unwrap().0[0], none);
    // Against T4, Strengths 1 to 6 wound on 6, 6, 5, 4, 3 and 2.
    assert_close(casualties("BS3", "SD6", "T4").unwrap().at_least(1), 0.5 * 16.0 / 36.0);
    assert!(matches!(
        casualties("1000x BS3", "S4 Shots2D6", "T4"),
        Err(Unanswerable::TooLarge { .. })
    ));
}

/// 6E-6
#[test]
fn by_the_rulebook_a_champions_wound_counts_once_and_nobody_is_demoralized() {
    // The first has one blow, which wounds one time in four. The second can't strike back.
    let first =
        Band::read(Charts::sixth(&HouseRules::default()), "WS3 S3 T3 W1 I4 A1 Ld9", "", false)
            .unwrap();
    let second = Band::read(
        Charts::sixth(&HouseRules::default()),
        "WS3 S3 T3 W2 I4 A0 Ld9",
        "3x WS3 S3 T3 I1 A1 Ld6",
        false,
    )
    .unwrap();
    let odds = |method, refused| {
        let bands = [first.clone(), second.clone()];
        RoundOdds::of(&odds::challenge(&HouseRules::default(), &bands, method, refused).unwrap())
    };
    let (rulebook, brink) = (odds(Method::Rulebook, false), odds(Method::Brink, false));
    assert_close(rulebook.first.lead.0[1], 0.25);
    assert_close(brink.first.lead.0[2], 0.25);
    // Ld 9 less 1 fails 10 times in 36.
    assert_close(rulebook.second.falls_back + rulebook.second.destroyed, 0.25 * 10.0 / 36.0);

    // Having refused, he lends no Leadership: Ld 6 less 1 fails 26 times in 36. The first wins if he
    // kills one, and the two who are left both fail to hurt him.
    let refused = odds(Method::Rulebook, true).second;
    assert_close(refused.falls_back + refused.destroyed, 0.25 * 0.75 * 0.75 * 26.0 / 36.0);
    assert_eq!(refused.demoralized, 0.0);
}
