use dice::{BadFaces, Dice, Die, Distribution, Pool, Purpose, Roll, Script, Seat, Seeded};

const TEST: Purpose = Purpose::new("test", "A test");

fn roll(pool: Pool) -> Roll {
    Roll::of(pool, &TEST, Seat::FIRST)
}

fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

#[test]
fn noted_faces_split_a_test_into_one_miss_hit_and_six() {
    let to_hit = roll(Pool::D6).at_least(4).noting(1).noting(6);
    let classes: Vec<_> = to_hit.classes().map(|class| (class.scores, class.passes)).collect();
    let (miss, hit) = (Some(false), Some(true));
    assert_eq!(classes, [(1..=1, miss), (2..=3, miss), (4..=5, hit), (6..=6, hit)]);

    let tally = to_hit.times(5).read(&[1, 3, 5, 6, 6]).unwrap();
    assert_eq!((tally.passes(), tally.failures(), tally.count(6)), (3, 2, 2));
}

#[test]
fn faces_that_do_not_fit_are_refused() {
    assert_eq!(roll(Pool::D6).read(&[7]), Err(BadFaces::NoSuchFace { face: 7, sides: 6 }));
    assert_eq!(roll(Pool::D6).read(&[0]), Err(BadFaces::NoSuchFace { face: 0, sides: 6 }));
    assert_eq!(roll(Pool::TWO_D6).read(&[3]), Err(BadFaces::Count { needed: 2, given: 1 }));
}

#[test]
fn a_roll_that_cannot_matter_takes_no_dice() {
    let mut no_dice = Script::default();
    let mut passes = |roll| no_dice.roll(roll).unwrap().passes();
    assert_eq!(passes(roll(Pool::D6).times(0).at_least(4)), 0);
    assert_eq!(passes(roll(Pool::D6).times(3).at_least(7)), 0);
    assert_eq!(passes(roll(Pool::D6).times(3).at_least(200)), 0);
    assert_eq!(passes(roll(Pool::D6).times(3).at_least(1)), 3);
    assert_eq!(passes(roll(Pool::TWO_D6).at_most(12)), 1);
    assert_eq!(passes(roll(Pool::TWO_D6).at_most(255)), 1);
    assert_eq!(passes(roll(Pool::TWO_D6).at_most(1)), 0);
}

#[test]
fn two_dice_make_seven_or_less_21_times_in_36() {
    let test = Distribution::of(|dice| Ok(dice.roll(roll(Pool::TWO_D6).at_most(7))?.passed()));
    assert_close(test.chance(|&passed| passed), 21.0 / 36.0);
}

#[test]
fn the_scatter_die_is_a_hit_one_time_in_three_and_fair_to_each_hour() {
    let faces = Distribution::of(|dice| Ok(dice.roll(roll(Pool::one(Die::Scatter)))?.score()));
    assert_close(faces.chance(|&face| face == Die::HIT), 1.0 / 3.0);
    (1..=12).for_each(|hour| assert_close(faces.chance(|&face| face == hour), 1.0 / 18.0));
}

#[test]
fn enumerating_a_chain_of_rolls_gives_the_binomial() {
    let wounds = Distribution::of(|dice| {
        let hits = dice.roll(roll(Pool::D6).times(4).at_least(3))?.passes();
        Ok(dice.roll(roll(Pool::D6).times(hits).at_least(4))?.passes())
    });
    for (count, in_81) in [(0, 16.0), (1, 32.0), (2, 24.0), (3, 8.0), (4, 1.0)] {
        assert_close(wounds.chance(|&wounds| wounds == count), in_81 / 81.0);
    }
}

#[test]
fn seeded_dice_are_fair() {
    let Ok(tally) = Seeded::new(1).roll(roll(Pool::D6).times(60_000));
    let chi_square: f64 = tally.iter().map(|(_, n)| (f64::from(n) - 1e4).powi(2) / 1e4).sum();
    assert!(chi_square < 20.5, "{chi_square} is past the 99.9% point for five degrees of freedom");
}

/// The all-zero key's ChaCha8 stream starts 3e00ef2f 895f40d6 7f5bb8e8 1f09a5a1, as published.
#[test]
fn a_seed_gives_the_same_faces_everywhere() {
    let words = [0x2fef_003e_u64, 0xd640_5f89, 0xe8b8_5b7f, 0xa1a5_091f];
    let expected = words.map(|word| ((word * 6) >> 32) as u8 + 1);
    assert_eq!(Seeded::new(0).faces(roll(Pool::D6).times(4)), expected);
}
