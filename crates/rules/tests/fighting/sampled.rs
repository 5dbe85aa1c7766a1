//! For random questions, seeded play of the same rules agrees with the exact answer.

use dice::{Seat, Seeded};
use rules::{
    Edition, HouseRules,
    attack::{Charts, Circumstances, Harm, Posture, Rank, Side, Stance, StatLine, Target},
    odds::{self, Band, Volley},
};

use crate::{
    invented::{pick, special_rule},
    ranks,
};
use effects::Action;
use rules::attack::{Attack, Occasion};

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
fn assert_volley_agrees(
    charts: Charts<'_>,
    lines: [&str; 3],
    sight: Circumstances,
    dice: &mut Seeded,
    question: &str,
) {
    let [firers, guns, target] = lines;
    let volley = Volley::read(charts, firers, guns, target, sight).unwrap();
    let exact = odds::shoot(charts, &volley).unwrap();
    let read = |text| StatLine::read_all(charts.special_rules(), text, |_| &[]).unwrap();
    let (firer, guns, ranks) = (read(firers)[0].stats, read(guns), read(target));
    let of_firers = guns.iter().fold(firer.rules, |all, gun| all | gun.stats.rules);
    let of_target = ranks.iter().map(|line| line.stats.rules).collect();
    let nerves = [charts.nerve_of(&firer), charts.nerve(ranks.iter().map(|it| it.stats)).unwrap()];

    let (mut seen, mut burnt) = (vec![0; exact.wounds.0.len()], 0);
    for _ in 0..TRIALS {
        let Ok(own) = charts.take_tests(
            dice,
            (Seat::FIRST, nerves[0]),
            of_firers,
            Occasion::SHOOTING,
            |_, _| (),
        );
        let Ok(theirs) = charts.take_tests(
            dice,
            (Seat::SECOND, nerves[1]),
            of_target,
            Occasion::BEING_SHOT,
            |_, _| (),
        );
        let open = |line: &StatLine| {
            Rank::from(StatLine { stats: charts.with_open(line.stats, &theirs), ..*line })
        };
        let ranks: Vec<_> = ranks.iter().map(open).collect();
        let mut targets = [Target::new(Seat::SECOND, &ranks)];
        let aim = |attack: Attack| {
            let Ok(attack) = attack.settle(dice, Seat::FIRST);
            charts.aim(Seat::FIRST, attack, 0, targets[0])
        };
        let batches: Vec<_> =
            volley.attacks(charts, &own, targets[0]).into_iter().map(aim).collect();
        let Ok(dealt) = charts.resolve(dice, &mut (), &batches, &mut targets);
        seen[targets[0].harm.lost as usize] += 1;
        burnt += u32::from(dealt.iter().any(|it| it.overheats > 0));
    }
    let question = format!("{lines:?} {question}");
    assert_agrees(burnt, exact.remarks.overheats.map_or(0.0, |risk| risk.chance), &question);
    for (times, chance) in seen.into_iter().zip(exact.wounds.0) {
        assert_agrees(times, chance, &question);
    }
}

const GUN: &str = "1x|2x|4x S3|S5|S8|S9 AP-|AP4|AP2|AP1 Shots1|Shots2|ShotsD3 |||blast|rapid-fire";
const MODEL: &str = "1x|2x|5x T3|T4|T5 W1|W2|W3 Sv-|Sv5+|Sv3+ Ld7 I3";
const VEHICLE: &str = "Front10|Front12 Side10 HP2|HP4 Ld7 I3 |open-topped";

fn circumstances(dice: &mut Seeded) -> Circumstances {
    let [close, moved, covered] = [(); 3].map(|()| dice.below(2) == 0);
    Circumstances { close, moved, cover: covered.then_some(5), ..Circumstances::default() }
}

#[test]
fn volleys_agree() {
    let rule = "|twin-linked|shred|reroll-ones|armourbane|rending|rending|gets-hot|master-crafted|tesla|sniper|gauss|haywire|graviton|poisoned3+|tank-hunters|lance";
    let model = format!("{MODEL} ||Inv4+|FNP5+|eternal-warrior|swarms");
    for seed in 0..90 {
        let (mut dice, house) = (Seeded::new(seed), HouseRules::default());
        let charts =
            Charts::of([Edition::Fourth, Edition::Sixth][seed as usize % 2], &house).unwrap();
        let target = if seed % 3 == 0 { VEHICLE.into() } else { format!("{model} ; {model}") };
        let guns = format!("{GUN} {rule} {rule} ; {GUN} {rule}");
        let lines = ["BS2|BS4|BS8 Sv3+", &guns, &target].map(|pattern| invent(pattern, &mut dice));
        let sight = circumstances(&mut dice);
        assert_volley_agrees(charts, lines.each_ref().map(String::as_str), sight, &mut dice, "");
    }
}

#[test]
fn volleys_agree_under_rules_from_the_whole_vocabulary() {
    for (seed, action) in (0..).zip(Action::all().filter(|it| it.editions() != [Edition::Kr])) {
        let (mut dice, edition) = (
            Seeded::new(seed),
            pick(
                &mut Seeded::new(seed),
                action.editions().iter().copied().filter(|it| *it != Edition::Kr),
            ),
        );
        let file = special_rule("ours", action, edition, &mut dice);
        let house = HouseRules::default().with_file(&file).unwrap();
        let is_a_kind = action.topic() == effects::Topic::Kind;
        let target = match seed % 4 {
            0 => format!("{VEHICLE} ours"),
            _ => format!("{MODEL} {} ; {MODEL}", if is_a_kind { "" } else { "ours" }),
        };
        let patterns = ["BS2|BS4|BS8 Ld7 I3", &format!("{GUN} ours"), &target];
        let lines = patterns.map(|pattern| invent(pattern, &mut dice));
        let (charts, sight) = (Charts::of(edition, &house).unwrap(), circumstances(&mut dice));
        assert_volley_agrees(charts, lines.each_ref().map(String::as_str), sight, &mut dice, &file);
    }
}

/// Whether each of two Champions is left standing.
fn fight(charts: Charts<'_>, champions: &[Vec<Rank>; 2], dice: &mut Seeded) -> [bool; 2] {
    let mut harm = [Harm::default(); 2];
    let target = |side: Side, harm: [Harm; 2]| Target {
        singled: &[],
        harm: harm[side],
        ..Target::new(Seat::BOTH[side], &champions[side])
    };
    let mut stances = [Stance { charged: true, ..Stance::default() }, Stance::default()];
    loop {
        for step in Charts::initiative_steps() {
            let start = harm;
            for side in Side::BOTH {
                let Some(him) = target(side, start).front() else { continue };
                let mut enemy = [target(side.other(), start)];
                let blows =
                    charts.attacks_at(step, &him, stances[side], enemy[0], Posture::default());
                let batches: Vec<_> = blows
                    .into_iter()
                    .map(|it| charts.aim(Seat::BOTH[side], it, 0, enemy[0]))
                    .collect();
                let Ok(_) = charts.resolve(dice, &mut (), &batches, &mut enemy);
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
    let champion = "WS3|WS4|WS7 S4|S5|S8 T3|T4|T5 W1|W2|W3 I3|I4 A2|A4 Sv-|Sv4+ AP-|AP3 ||Inv5+|FNP5+|unwieldy|shred|furious-charge |rending|master-crafted|hammer-of-wrath|rage|poisoned";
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
