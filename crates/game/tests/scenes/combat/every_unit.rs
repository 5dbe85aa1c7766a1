//! Every unit of every list that we have, through a volley and a round of a Combat.

use std::{fs, path::Path};

use army::{Role, Roster, Unit};

use super::*;

/// The samples, the importer's fixtures, and the real lists if they are beside the checkout.
fn lists() -> Vec<Roster> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = |folder| {
        fs::read_dir(here.join(folder)).into_iter().flatten().map(|file| file.unwrap().path())
    };
    let is_ours = |path: &std::path::PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("hh1-") || name.starts_with("w40k7-")
    };
    let paths = files("../import/tests/fixtures")
        .chain(files("../../../shared/rosters/files").filter(is_ours));
    let read =
        paths.filter_map(|path| Some(import::read(&fs::read(path).ok()?, None).ok()?.roster));
    let samples = import::samples().iter().map(|sample| sample.roster.clone());
    samples.chain(read).filter(|roster| !roster.is_second_edition()).collect()
}

fn units() -> Vec<Unit> {
    let mut units = Vec::new();
    for unit in lists().iter().flat_map(|list| &list.cards).flat_map(|card| card.all_units()) {
        let is_like =
            |other: &Unit| (&other.models, &other.weapons) == (&unit.models, &unit.weapons);
        if unit.model_count() > 0 && !units.iter().any(is_like) {
            units.push(Unit { role: Role::Unit, ..unit.clone() });
        }
    }
    units
}

impl Scene {
    /// Follows suggestions until only the turn is left.
    fn play_out(&mut self) -> &mut Self {
        for _ in 0..200 {
            let asked = |seat| self.game.prompts(seat).map(move |it| (seat, it.id, it.request));
            let next = [ANN, BO].into_iter().flat_map(asked).find(|(.., it)| it.ask.key != "turn");
            let Some((seat, id, answer)) =
                next.map(|(seat, id, it)| (seat, id, it.suggestion.clone()))
            else {
                return self;
            };
            self.game.answer(seat, &id, &answer, &mut self.dice, 0).unwrap();
        }
        panic!("the attack does not end\n{}", self.log(None));
    }
}

/// 4E-9, 6E-3, 6E-4
#[test]
fn every_unit_shoots_without_its_grenades_is_shot_at_and_fights() {
    let units = units();
    assert!(units.len() > 40);
    let pikes = squad("Pikes", "", 40).stats(0, "WS3 BS3 S5 T4 W1 I3 A1 Ld9 Sv4+").rule("Fearless");
    let pikes = pikes.weapon("Rifle", 2, "6", "-", "Assault 1");
    for (units, edition) in units.chunks(6).zip(["6th", "6th", "4th"].into_iter().cycle()) {
        let names: Vec<_> = (0..units.len()).map(|n| format!("Mob {n}")).collect();
        let cards = units.iter().zip(&names).map(|(unit, name)| {
            let unit = Unit { name: name.clone(), ..unit.clone() };
            json!({ "name": name, "category": "troops", "points": 100, "units": [unit] })
        });
        let lists = plan(edition, &[]).lists(army(std::slice::from_ref(&pikes)), list_of(cards));
        let anns_turn = battle(&lists.with("app_rolls", true));
        let mut bos_turn = anns_turn.clone();
        bos_turn.turn_of(BO);
        for (unit, name) in units.iter().zip(&names) {
            let mut scene = anns_turn.clone();
            scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", name).play_out();
            scene.logs("Shooting by Ann's Pikes");

            let mut scene = anns_turn.clone();
            scene.charge(ANN, "Pikes", name).say(ANN, "fight-1", true).play_out();
            scene.logs("Initiative");

            let mut scene = bos_turn.clone();
            scene.pick(BO, "shoot", name).pick(BO, "target", "Pikes").play_out();
            let log = scene.logs("Shooting by Bo's Mob").log(None).to_lowercase();
            let has_a_gun = unit.weapons.iter().any(|weapon| weapon.kind.contains("Rapid Fire"));
            let threw = ["frag grenade", "krak grenade", "bombs"].iter().any(|it| log.contains(it));
            assert!(!(has_a_gun && threw), "{}:\n{log}", unit.models[0].name);
        }
    }
}
