//! The stat lines of an odds question, parted by `|`, and the answer to any that is taken.

#![no_main]

use rules::{
    Edition, HouseRules,
    attack::{Charts, Circumstances},
    odds::{self, Band, Volley, kr},
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('|');
    let [first, second, third] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let house = HouseRules::default();
    let assert_whole = |odds: odds::ShootOdds| {
        let chances = serde_json::json!(odds)["casualties"].take();
        let sum: f64 = chances.as_array().unwrap().iter().map(|it| it.as_f64().unwrap()).sum();
        assert!((sum - 1.0).abs() < 1e-6, "the chances add up to {sum}");
    };
    match Volley::read(Charts::sixth(&house), first, second, third, Circumstances::default()) {
        Ok(volley) => {
            let charts = Charts::of(Edition::Sixth, &house).unwrap();
            odds::shoot(charts, &volley).into_iter().for_each(assert_whole);
        }
        Err(why) => assert!(!why.to_string().is_empty()),
    }
    if let Ok(volley) = kr::Volley::read(&house.kr, first, second, third, kr::Shot::default()) {
        kr::shoot(&house.kr, &volley).into_iter().for_each(assert_whole);
    }
    if let (Ok(first), Ok(second)) = (
        Band::duellist(Charts::sixth(&house), first, 0, true),
        Band::duellist(Charts::sixth(&house), second, 0, false),
    ) {
        let _ = odds::duel(&house, &[first, second]);
    }
    let _ = kr::Bout::read(&house.kr, first, second, true).map(|bout| kr::melee(&house.kr, &bout));
    let _ = (
        Band::read(Charts::sixth(&house), first, third, false),
        kr::Attempt::read(first),
        kr::Aim::read(first, second),
    );
});
