//! How long exact odds take, from the text of a question to its answer.

use divan::{AllocProfiler, black_box};
use rules::{
    HouseRules,
    attack::{Charts, Sight},
    challenges::Contest,
    odds::{self, Band, DuelOdds, RoundOdds, ShootOdds, Unanswerable, Volley},
};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

#[divan::bench]
fn duel_of_ten_wounds_each(bencher: divan::Bencher<'_, '_>) {
    let house = HouseRules::default();
    bencher.bench(|| -> Result<DuelOdds, Unanswerable> {
        let first = Band::duellist(black_box("WS9 S6 I5 A8 AP2 T6 W10 Sv2+ Inv4+"), 0, true)?;
        let second = Band::duellist(black_box("WS8 S7 I5 A7 AP2 T7 W10 Sv3+ Inv4+"), 0, false)?;
        odds::duel(&house, &[first, second])
    });
}

#[divan::bench(args = [30, 300, 3000])]
fn shots_at_sixty_models_of_four_wounds(bencher: divan::Bencher<'_, '_>, shots: u32) {
    let (house, firers) = (HouseRules::default(), format!("{}x BS6", shots / 3));
    bencher.bench(|| -> Result<ShootOdds, Unanswerable> {
        let volley =
            Volley::read(&firers, "S7 Shots3 AP4", "60x T5 W4 Sv3+ Inv5+", Sight::default())?;
        odds::shoot(Charts::sixth(&house), black_box(&volley))
    });
}

#[divan::bench]
fn challenge_between_ten_and_thirty(bencher: divan::Bencher<'_, '_>) {
    let house = HouseRules::default();
    bencher.bench(|| -> Result<RoundOdds, Unanswerable> {
        let first = Band::read(
            "WS6 S4 T4 W3 I5 A3 Ld10 Sv3+ Inv4+ AP3",
            "9x WS4 S4 T4 I4 A1 Ld8 Sv3+",
            true,
        )?;
        let second =
            Band::read("WS5 S10 T5 W3 I1 A4 Ld9 Sv4+ AP2", "29x WS4 S3 T4 I2 A3 Ld7 Sv6+", false)?;
        Ok(RoundOdds::of(&odds::round(
            &house,
            black_box(&[first, second]),
            Some(Contest::Challenge),
        )?))
    });
}
