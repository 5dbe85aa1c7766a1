//! For random questions, seeded play of the same rules agrees with the exact answer.

use dice::{Seat, Seeded};
use rules::{
    Edition, HouseRules,
    attack::{Charts, Circumstances, Harm, Posture, Rank, Side, Stance, StatLine, Target},
    odds::{self, Band, Volley},
};

use crate::{ranks, stats};

const TRIALS: u32 = 2000;

/// Makes up a stat line: one of the choices between each pair of spaces.
fn invent(pattern: &str, dice: &mut Seeded) -> String {
    let mut pick = |choices: &str| {
        let choices: Vec<_> = choices.split('|').collect();
        choices[dice.below(choices.len() as u32) as usize].to_owned()
    };
    pattern.split(' ').map(&mut pick).collect::<Vec<_>>().join(" ")
}

/// Allows five standard deviations, and one trial more.
#[track_caller]
fn assert_agrees(times: u32, chance: f64, question: &str) {
    let (expected, chance) = (f64::from(TRIALS) * chance, chance.clamp(0.0, 1.0));
    let allowed = 5.0 * (expected * (1.0 - chance)).sqrt() + 1.0;
    assert!((f64::from(times) - expected).abs() <= allowed, "{times}, not {expected}: {question}");
}

/// Play throws each weapon's dice all at once, where the odds go shot by shot.
#[test]
fn volleys_agree() {
    let gun = "1x|3x|6x S3|S5|S8|S9 AP-|AP4|AP2|AP1 Shots1|Shots2 ||twin-linked|shred|reroll-ones|armourbane";
    let model = "1x|2x|5x T3|T4|T5 W1|W2|W3 Sv-|Sv5+|Sv3+ ||Inv4+|FNP5+|eternal-warrior|stealth";
    for seed in 0..40 {
        let (mut dice, house) = (Seeded::new(seed), HouseRules::default());
        let charts =
            Charts::of([Edition::Fourth, Edition::Sixth][seed as usize % 2], &house).unwrap();
        let target = if seed % 3 == 0 {
            "Front10|Front12 HP2|HP4 |open-topped".into()
        } else {
            format!("{model} ; {model}")
        };
        let [firers, guns, target] = ["BS2|BS4|BS8", &format!("{gun} ; {gun}"), &target]
            .map(|pattern| invent(pattern, &mut dice));
        let sight =
            Circumstances { cover: (seed % 5 == 0).then_some(4), ..Circumstances::default() };
        let exact =
            odds::shoot(charts, &Volley::read(charts, &firers, &guns, &target, sight).unwrap())
                .unwrap();

        let ranks = ranks(&target);
        let fresh = Target::new(Seat::SECOND, &ranks);
        let aim = |gun: StatLine| {
            charts.aim(
                Seat::FIRST,
                charts.shots(&stats(&firers), &gun.stats, gun.count.unwrap(), sight),
                0,
                fresh,
            )
        };
        let batches: Vec<_> = StatLine::read_all(crate::sixth(), &guns, |_| &[])
            .unwrap()
            .into_iter()
            .map(aim)
            .collect();
        let mut seen = vec![0; exact.wounds.0.len()];
        for _ in 0..TRIALS {
            let mut targets = [fresh];
            let Ok(()) = charts.resolve(&mut dice, &mut (), &mut batches.clone(), &mut targets);
            seen[targets[0].harm.lost as usize] += 1;
        }
        for (times, chance) in seen.into_iter().zip(exact.wounds.0) {
            assert_agrees(times, chance, &format!("{firers} with {guns} at {target}"));
        }
    }
}

/// Whether each of two Champions is left standing.
fn fight(charts: Charts<'_>, champions: &[Vec<Rank>; 2], dice: &mut Seeded) -> [bool; 2] {
    let mut harm = [Harm::default(); 2];
    let target = |side: Side, harm: [Harm; 2]| Target {
        harm: harm[side],
        ..Target::new(Seat::BOTH[side], &champions[side])
    };
    let mut stances = [Stance { charged: true, ..Stance::default() }, Stance::default()];
    loop {
        for step in Charts::initiative_steps() {
            let start = harm;
            for side in Side::BOTH {
                let due = |him: &Rank| charts.initiative(&him.stats, stances[side]) == step;
                let Some(him) = target(side, start).front().filter(due) else { continue };
                let mut enemy = [target(side.other(), start)];
                let blows = charts.blows(&him, stances[side], enemy[0], Posture::default());
                let mut batches = [charts.aim(Seat::BOTH[side], blows, 0, enemy[0])];
                let Ok(()) = charts.resolve(dice, &mut (), &mut batches, &mut enemy);
                harm[side.other()] = enemy[0].harm;
            }
        }
        stances = Default::default();
        let standing = Side::BOTH.map(|side| target(side, harm).front().is_some());
        if standing != [true; 2] {
            return standing;
        }
    }
}

#[test]
fn duels_agree() {
    let champion = "WS3|WS4|WS7 S4|S5|S8 T3|T4|T5 W1|W2|W3 I3|I4 A2|A4 Sv-|Sv4+ AP-|AP3 ||Inv5+|FNP5+|unwieldy|shred|furious-charge";
    for seed in 0..12 {
        let (mut dice, house) = (Seeded::new(seed), HouseRules::default());
        let lines = [(); 2].map(|()| invent(champion, &mut dice));
        let bands = [0, 1].map(|side| {
            Band::duellist(Charts::sixth(&HouseRules::default()), &lines[side], 0, side == 0)
                .unwrap()
        });
        let (exact, champions) =
            (odds::duel(&house, &bands).unwrap(), lines.each_ref().map(|line| ranks(line)));
        let ends: Vec<_> =
            (0..TRIALS).map(|_| fight(Charts::sixth(&house), &champions, &mut dice)).collect();
        for (end, chance) in [
            ([true, false], exact.first_wins),
            ([false, true], exact.second_wins),
            ([false, false], exact.both_fall),
        ] {
            assert_agrees(
                ends.iter().filter(|found| **found == end).count() as u32,
                chance,
                &lines.join(" against "),
            );
        }
    }
}
