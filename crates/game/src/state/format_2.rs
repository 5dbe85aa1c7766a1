//! Games that were stored in format 2, which every later build must open. The README beside them
//! says what is in them.

use std::{collections::BTreeSet, fs::File, path::PathBuf};

use dice::{Seat, Seeded};
use engine::harness;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use rules::{Edition, Module, Stage};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    State,
    random_play::{FIGHTING, module_sets, setup},
};
use crate::{Game, Setup, stored::Written};

#[derive(Serialize, Deserialize)]
struct Stored {
    founding: Value,
    records: Vec<Value>,
    /// How it stood with half of its records, and with all.
    stood: [Value; 2],
}

fn file() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/format-2/games.json.gz"].iter().collect()
}

fn open(founding: &Value, records: &[Value]) -> Game {
    let written = Written { founding: founding.clone(), records: records.to_vec() };
    let (setup, records) = written.migrate(2).unwrap().read().unwrap();
    Game::open(::bots::new, setup, records, &mut Seeded::new(1), 0).unwrap()
}

/// What the first seat knows, without the wording, which a later build may change.
fn standing(game: &Game) -> Value {
    let view = json!(game.view(Some(Seat::FIRST)));
    let each = |list: &Value, pick: &dyn Fn(&Value) -> Value| {
        Value::from_iter(list.as_array().into_iter().flatten().map(pick))
    };
    let card = |it: &Value| json!([it["id"], it["face"], it["status"]]);
    let dice = game.log(Some(Seat::FIRST)).filter_map(|line| Some(&line.dice.as_ref()?.faces));
    json!({
        "turn": view["turn"]["number"],
        "players": each(&view["players"], &|it| json!([it["name"], it["vp"], each(&it["cards"], &card)])),
        "models": each(&view["map"]["squads"], &|it| it["models"].clone()),
        "winners": view["result"]["winners"],
        "dice": String::from_iter(dice.flatten().map(u8::to_string)),
    })
}

#[test]
fn each_game_stands_as_it_did_and_can_be_played_on_from_its_middle() {
    let games: Vec<Stored> = serde_json::from_str(
        &std::io::read_to_string(GzDecoder::new(File::open(file()).unwrap())).unwrap(),
    )
    .unwrap();
    assert!(games.len() > 20);
    for (nth, Stored { founding, records, stood }) in games.iter().enumerate() {
        assert_eq!(standing(&open(founding, records)), stood[1], "game {nth}");
        let mut game = open(founding, &records[..records.len().div_ceil(2)]);
        assert_eq!(standing(&game), stood[0], "game {nth}");
        let mut seats = Seat::all(game.terms().players.len());
        let next = seats.find_map(|seat| {
            game.prompts(seat).next().map(|it| (seat, it.id, it.request.suggestion.clone()))
        });
        match next {
            Some((seat, id, answer)) => {
                game.answer(seat, &id, &answer, &mut Seeded::new(2), 0).unwrap();
            }
            None => assert!(game.is_finished(), "game {nth}"),
        }
    }
}

/// The names that lead to each kind of event, step and fact in some JSON.
fn kinds(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    match value {
        _ if path.matches('.').count() > 6 => {}
        Value::Array(items) => items.iter().for_each(|it| kinds(it, path, found)),
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| kinds(it, &format!("{path}.{key}"), found));
        }
        _ => {}
    }
    found.insert(path.to_owned());
}

fn setups() -> impl Iterator<Item = (Value, u64)> {
    let at_the_table = Edition::ALL.into_iter().flat_map(|edition| {
        module_sets().zip(0..).flat_map(move |(modules, nth)| {
            [0, 1, 2].map(|more| {
                let players = if modules == [Module::FogBank] { 2 + more } else { 2 };
                let mut setup = setup(edition, &modules, players, nth * 3 + more);
                setup["quick"] = json!(more == 1);
                (setup, nth * 3 + more)
            })
        })
    });
    let scenarios = [
        &[][..],
        &[Module::Engagement],
        &[Module::FogBank],
        &[Module::MasterRoster, Module::Challenges],
    ];
    let on_screen = (0..12).map(move |seed| {
        let mut setup =
            setup(Edition::ALL[seed as usize % 3], scenarios[seed as usize / 3], 2, seed * 8);
        setup["points"] = Value::Null;
        (setup["screen"], setup["players"][1]["bot"]) = (json!(true), json!("bold"));
        (setup, seed)
    });
    at_the_table.chain(on_screen)
}

#[test]
#[ignore = "it writes the fixture, and fails if that is there"]
fn make_the_fixture() {
    let (out, mut seen, mut kept) =
        (File::create_new(file()).unwrap(), BTreeSet::new(), Vec::new());
    for (setup, seed) in setups() {
        let Ok(checked) = serde_json::from_value::<Setup>(setup).unwrap().check() else { continue };
        let state = State::new(checked.terms(), checked.armies(), ::bots::new);
        let favourites = if seed % 3 == 2 { &[][..] } else { &FIGHTING };
        let (_, records) =
            harness::play_and_record(state, Stage::Opening.into(), seed, favourites).unwrap();
        let (founding, records, known) =
            (json!(checked), Vec::from_iter(records.iter().map(|it| json!(it))), seen.len());
        records.iter().for_each(|it| kinds(it, "", &mut seen));
        if seen.len() > known {
            let stood = [records.len().div_ceil(2), records.len()]
                .map(|count| standing(&open(&founding, &records[..count])));
            kept.push(Stored { founding, records, stood });
        }
    }
    let mut packed = GzEncoder::new(out, Compression::best());
    std::io::Write::write_all(&mut packed, json!(kept).to_string().as_bytes()).unwrap();
    packed.finish().unwrap();
    println!("{} games", kept.len());
}
