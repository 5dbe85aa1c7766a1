//! How long exact odds take, from the text of a question to its answer.

use divan::{AllocProfiler, black_box};
use rules::{
    HouseRules,
    attack::{Charts, Circumstances, Contest},
    kr::Cover,
    odds::{self, Band, DuelOdds, RoundOdds, ShootOdds, Unanswerable, Volley, kr},
};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

#[divan::bench]
fn duel_of_ten_wounds_each(bencher: divan::Bencher<'_, '_>) {
    let house = HouseRules::default();
    bencher.bench(|| long_duel(&house));
}

#[divan::bench(args = [30, 300, 3000])]
fn shots_at_sixty_models_of_four_wounds(bencher: divan::Bencher<'_, '_>, shots: u32) {
    let (house, firers) = (HouseRules::default(), format!("{}x BS6", shots / 3));
    bencher.bench(|| -> Result<ShootOdds, Unanswerable> {
        let volley = Volley::read(
            Charts::sixth(&house),
            &firers,
            "S7 Shots3 AP4",
            "60x T5 W4 Sv3+ Inv5+",
            Circumstances::default(),
        )?;
        odds::shoot(Charts::sixth(&house), black_box(&volley))
    });
}

#[divan::bench]
fn challenge_between_ten_and_thirty(bencher: divan::Bencher<'_, '_>) {
    let house = HouseRules::default();
    bencher.bench(|| -> Result<RoundOdds, Unanswerable> {
        let first = Band::read(
            Charts::sixth(&house),
            "WS6 S4 T4 W3 I5 A3 Ld10 Sv3+ Inv4+ AP3",
            "9x WS4 S4 T4 I4 A1 Ld8 Sv3+",
            true,
        )?;
        let second = Band::read(
            Charts::sixth(&house),
            "WS5 S10 T5 W3 I1 A4 Ld9 Sv4+ AP2",
            "29x WS4 S3 T4 I2 A3 Ld7 Sv6+",
            false,
        )?;
        Ok(RoundOdds::of(&odds::round(
            &house,
            black_box(&[first, second]),
            Some(Contest::Challenge),
        )?))
    });
}

#[divan::bench(args = [30, 300, 3000])]
fn kr_shots_at_sixty_models_of_four_wounds(bencher: divan::Bencher<'_, '_>, shots: u32) {
    let (house, firers) = (HouseRules::default(), format!("{}x BS6", shots / 3));
    bencher.bench(|| kr_volley(&house, &firers));
}

#[divan::bench]
fn kr_melee_of_ten_attacks_each(bencher: divan::Bencher<'_, '_>) {
    let house = HouseRules::default();
    bencher.bench(|| kr_melee(&house));
}

#[divan::bench]
fn the_three_hardest_questions_together(bencher: divan::Bencher<'_, '_>) {
    let house = HouseRules::default();
    bencher.bench(|| (kr_volley(&house, "100x BS6"), kr_melee(&house), long_duel(&house)));
}

fn kr_volley(house: &HouseRules, firers: &str) -> Result<ShootOdds, Unanswerable> {
    let (weapon, target) = ("S7 Shots3 Mod-2 DamD6", "60x T5 W4 Sv3+ Inv5+");
    let shot = kr::Shot { cover: Cover::Medium, modifier: -1, ..kr::Shot::default() };
    let volley = kr::Volley::read(&house.kr, black_box(firers), weapon, target, shot)?;
    kr::shoot(&house.kr, &volley)
}

fn kr_melee(house: &HouseRules) -> Result<kr::MeleeOdds, Unanswerable> {
    Ok(kr::melee(
        &house.kr,
        &kr::Bout::read(&house.kr, black_box("WS7 I7 A10"), "WS8 I5 A10", true)?,
    ))
}

fn long_duel(house: &HouseRules) -> Result<DuelOdds, Unanswerable> {
    let first = Band::duellist(
        Charts::sixth(house),
        black_box("WS9 S6 I5 A8 AP2 T6 W10 Sv2+ Inv4+"),
        0,
        true,
    )?;
    let second = Band::duellist(
        Charts::sixth(house),
        black_box("WS8 S7 I5 A7 AP2 T7 W10 Sv3+ Inv4+"),
        0,
        false,
    )?;
    odds::duel(house, &[first, second])
}
