//! Staged volleys and Combats, played under many seeds, against their exact odds.

use board::{Disc, Inches, Point, Shape, Terrain, TerrainKind};
use rules::{
    Edition, HouseRules,
    attack::{Charts, Circumstances},
    combat::screen::Step,
    odds::{self, Band, RoundOdds, Volley},
};

use super::stage::{Stage, Unit};

const SEEDS: u64 = 1500;
const RIFLES: Unit<'_> = ("Rifles", "models = ['5x Trooper']\nweapons = ['5x Rifle']");
const LANCER: Unit<'_> = ("Lancer", "models = ['Trooper']\nweapons = ['Lance']");
const SQUAD: Unit<'_> = ("Squad", "models = ['Sergeant', '4x Trooper']");
const TANK: Unit<'_> = ("Tank", "models = ['Hull']");

/// Asserts that something happened as often as a chance says, within four standard deviations.
#[track_caller]
fn agrees(happened: impl Iterator<Item = bool>, chance: f64) {
    let all = Vec::from_iter(happened);
    let (count, tries) = (all.iter().filter(|it| **it).count() as f64, all.len() as f64);
    let deviation = (tries * chance * (1.0 - chance)).sqrt();
    assert!((count - tries * chance).abs() <= 4.0 * deviation, "{count} of {tries}, for {chance}");
}

fn row(y: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..5).map(move |nth| (30 + nth * 2, y))
}

fn file(from: i32, step: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..5).map(move |nth| (30, from + nth * step))
}

/// 4E-9, 6E-3
#[test]
fn a_volley_removes_as_many_as_the_exact_odds_say() {
    let house = HouseRules::default();
    for (name, edition) in [("6th", Edition::Sixth), ("4th", Edition::Fourth)] {
        for (y, close) in [(20, true), (30, false)] {
            let mut stage = Stage::new(name, [&[RIFLES], &[("Marks", "models = ['5x Trooper']")]]);
            stage.stand("Rifles", row(10)).stand("Marks", row(y));
            let charts = Charts::of(edition, &house).unwrap();
            let sight = Circumstances { close, ..Circumstances::default() };
            let volley = Volley::read(charts, "5x BS4", "S4 AP5 rapid-fire", "5x T4 Sv4+", sight);
            let exact = odds::shoot(charts, &volley.unwrap()).unwrap().casualties;
            let after = stage.after(stage.shot("Rifles", "Marks"), SEEDS);
            let lost = Vec::from_iter(after.map(|it| 5 - it.models("Marks").len()));
            for count in 0..3 {
                agrees(lost.iter().map(|it| *it == count), exact.0[count]);
            }
        }
    }
}

/// 6E-4
#[test]
fn a_combat_is_won_as_often_as_the_exact_odds_say() {
    let brawlers = ("Brawlers", "models = ['5x Brawler']\nrules = ['Fearless']");
    let troopers = ("Troopers", "models = ['5x Trooper']\nrules = ['Fearless']");
    let mut stage = Stage::new("6th", [&[brawlers], &[troopers]]);
    stage.stand("Brawlers", row(20)).stand("Troopers", row(22));
    let charge = Step::ChargeHome { charger: stage.id("Brawlers"), target: stage.id("Troopers") };
    let after = stage.after(vec![charge, Step::Fights], SEEDS);
    let left =
        Vec::from_iter(after.map(|it| ["Brawlers", "Troopers"].map(|name| it.models(name).len())));

    let house = HouseRules::default();
    let band = |line, charged| Band::unit(Charts::sixth(&house), line, charged).unwrap();
    let bands = [
        band("5x WS3 S4 T3 W1 I3 A2 Ld8 Sv6+ Fearless", true),
        band("5x WS4 S4 T4 W1 I4 A1 Ld8 Sv4+ Fearless", false),
    ];
    let exact = RoundOdds::of(&odds::round(&house, &bands, None).unwrap());
    agrees(left.iter().map(|[first, second]| first > second), exact.first.wins);
    agrees(left.iter().map(|[first, second]| first < second), exact.second.wins);
}

/// Whether the model at a spot is gone after a shot at the Squad, whose sergeant is its first.
fn falls(stage: &Stage, firer: &str, y: i32) -> impl Iterator<Item = bool> {
    let after = stage.after(stage.shot(firer, "Squad"), SEEDS);
    after.map(move |it| !it.models("Squad").contains(&Point::whole(30, y)))
}

/// A lance hits on a 3 and wounds on a 2, with no save.
const LANCED: f64 = 4.0 / 6.0 * 5.0 / 6.0;

/// 6E-3
#[test]
fn the_nearest_model_takes_the_wound_and_a_character_passes_it_on_half_the_time() {
    let mut stage = Stage::new("6th", [&[LANCER], &[SQUAD]]);
    stage.stand("Lancer", [(30, 10)]).stand("Squad", file(28, -2));
    agrees(falls(&stage, "Lancer", 20), LANCED);
    agrees(falls(&stage, "Lancer", 28), 0.0);
    stage.stand("Squad", file(20, 2));
    agrees(falls(&stage, "Lancer", 20), LANCED / 2.0);
    agrees(falls(&stage, "Lancer", 22), LANCED / 2.0);
}

/// How often the Squad's first model falls to some lances in 4th edition, with two others in front of him.
fn is_lanced_in_4th(models: &str, lancers: usize, chance: f64) {
    let firers = format!("models = ['{lancers}x Trooper']\nweapons = ['{lancers}x Lance']");
    let mut stage = Stage::new("4th", [&[("Lancers", &firers)], &[("Squad", models)]]);
    stage.stand("Lancers", row(10).take(lancers)).stand("Squad", file(28, -2).take(3));
    agrees(falls(&stage, "Lancers", 28), chance);
}

/// 4E-9
#[test]
fn wounds_reach_a_model_in_other_armour_only_once_each_of_the_rest_has_one() {
    is_lanced_in_4th("models = ['Ironclad', '2x Trooper']", 2, 0.0);
    is_lanced_in_4th("models = ['Ironclad', '2x Trooper']", 3, LANCED.powi(3));
}

/// 4E-9
#[test]
fn a_torrent_of_fire_or_mixed_armour_makes_a_model_save_while_his_fellows_live() {
    // Five rifles have ten shots, each of which wounds a third of the time. Three wounds are enough.
    let exactly = |wounds: i32, ways: f64| {
        ways * (1.0_f64 / 3.0).powi(wounds) * (2.0_f64 / 3.0).powi(10 - wounds)
    };
    let ways = [1.0, 10.0, 45.0, 120.0, 210.0, 252.0, 210.0, 120.0, 45.0, 10.0, 1.0];
    let chances = || (0..).zip(ways).map(|(wounds, ways)| (wounds, exactly(wounds, ways)));
    // The Ironclad takes every third wound, and fails one save in six.
    let ironclad =
        chances().map(|(wounds, it)| it * (1.0 - (5.0_f64 / 6.0).powi(wounds / 3))).sum();
    // The Sergeant fails his one save half the time, and is the last to fall to the others.
    let sergeant = chances().filter(|it| it.0 >= 3).map(|(wounds, it)| {
        let rest = f64::from(wounds - 1);
        let spared = (1.0 + rest + rest * (rest - 1.0) / 2.0) / 2.0_f64.powf(rest);
        it * (1.0 - 0.5 * spared)
    });
    for (models, chance) in
        [("['Ironclad', '2x Trooper']", ironclad), ("['Sergeant', '2x Trooper']", sergeant.sum())]
    {
        let mut stage = Stage::new("4th", [&[RIFLES], &[("Squad", &format!("models = {models}"))]]);
        stage.stand("Rifles", row(16)).stand("Squad", file(24, -2).take(3));
        agrees(falls(&stage, "Rifles", 24), chance);
    }
}

/// 6E-3
#[test]
fn a_character_s_six_to_hit_picks_out_the_leader() {
    let marksman = ("Marksman", "models = ['Sergeant']\nweapons = ['Lance']");
    let mut stage = Stage::new("6th", [&[marksman], &[SQUAD]]);
    stage.stand("Marksman", [(30, 10)]).stand("Squad", file(28, -2));
    agrees(falls(&stage, "Marksman", 28), 1.0 / 6.0 * 5.0 / 6.0 / 2.0);
}

/// 6E-3
#[test]
fn a_wood_gives_a_cover_save_of_five_and_a_template_allows_none() {
    let torch = ("Torch", "models = ['Trooper']\nweapons = ['Torch']");
    let mut stage = Stage::new("6th", [&[LANCER, torch], &[SQUAD]]);
    let shape = Shape::Circle(Disc::new(Point::whole(30, 24), Inches::whole(6)));
    let wood =
        Terrain { name: "Wood".into(), shape, kind: TerrainKind::SightAndCover, impassable: false };
    stage
        .terrain([wood])
        .stand("Lancer", [(40, 10)])
        .stand("Torch", [(30, 14)])
        .stand("Squad", file(28, -2));
    agrees(falls(&stage, "Lancer", 20), LANCED * 4.0 / 6.0);
    // It reaches 8", so it covers the models at 20 and 22. The first falls unless both rolls are 1s.
    agrees(falls(&stage, "Torch", 20), 35.0 / 36.0);
    agrees(falls(&stage, "Torch", 24), 0.0);
}

/// 6E-7
#[test]
fn a_vehicle_is_hit_on_the_side_that_the_firer_stands_at() {
    let mut stage = Stage::new("6th", [&[LANCER], &[TANK]]);
    // It has one Hull Point. Strength 10 needs a 4 against the front, a 2 against a side, and can't fail behind.
    for (from, harms) in [((30, 5), 3.0), ((50, 24), 5.0), ((30, 44), 6.0)] {
        stage.stand("Lancer", [from]).stand("Tank", [(30, 24)]);
        let after = stage.after(stage.shot("Lancer", "Tank"), SEEDS);
        agrees(after.map(|it| it.models("Tank").is_empty()), 4.0 / 6.0 * harms / 6.0);
    }
}

/// 6E-4
#[test]
fn a_charge_of_seven_inches_needs_a_seven_and_one_that_falls_short_is_no_move() {
    let mut stage = Stage::new("6th", [&[("Brawler", "models = ['Brawler']")], &[LANCER]]);
    // Their centres are 7" apart, so their bases are a hair over 6".
    stage.stand("Brawler", [(30, 20)]).stand("Lancer", [(30, 27)]);
    let charge = Step::ChargeHome { charger: stage.id("Brawler"), target: stage.id("Lancer") };
    let ends = Vec::from_iter(stage.after(vec![charge], SEEDS).map(|it| it.models("Brawler")[0]));
    agrees(ends.iter().map(|at| *at != Point::whole(30, 20)), 21.0 / 36.0);
    assert!(ends.iter().all(|at| at.y == Inches::whole(20) || at.y > Inches::whole(25)));
}
