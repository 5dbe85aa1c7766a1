//! A device's backup, and a host that works in memory.

use dice::Seat;
use host::{Host, LinkMaker, RealWorld, Restored, Seating, Secret};
use serde_json::json;
use tempfile::TempDir;
use tournament::{Command, Role, Settings};

fn phone(name: &str) -> Secret {
    Secret::presented(name)
}

fn in_memory() -> Host {
    Host::in_memory(&[], RealWorld).unwrap()
}

/// A game of Master Roster that has been played as far as its fifth answer.
fn game(host: &Host, seating: Seating<'_>) -> String {
    let list = |leader| {
        format!("name,category,points\n{leader},HQ,100\nLeft,Troops,100\nRight,Troops,100\n")
    };
    let players = json!([{ "name": "Ann", "roster": list("Orlo") }, { "name": "Bo", "roster": list("Vesper") }]);
    let setup = json!({ "edition": "4th", "modules": ["master-roster"], "players": players });
    let (id, _) = host.create(&serde_json::from_value(setup).unwrap(), seating).unwrap();
    (0..3).for_each(|_| answer(host, &id));
    id
}

fn answer(host: &Host, id: &str) {
    let next = |game: &game::Game| {
        Seat::BOTH.into_iter().find_map(|seat| {
            game.prompts(seat).next().map(|it| (seat, it.id, it.request.suggestion.clone()))
        })
    };
    let (seat, prompt, answer) = host.read(id, next).unwrap().unwrap();
    host.answer(id, seat, &prompt, &answer).unwrap();
}

fn log(host: &Host, id: &str) -> Vec<String> {
    host.read(id, |game| game.log(Some(Seat::SECOND)).map(|it| it.text.clone()).collect()).unwrap()
}

/// One of each thing that a device can have. It gives the game's id.
fn fill(host: &Host, device: &Secret) -> String {
    let roster = serde_json::from_value(json!({ "name": "Owls", "cards": [] })).unwrap();
    host.add_list(device, &roster, &["A remark.".into()]).unwrap();
    let set = host.save_rules(device, None, ["Ours", "Begun", "name = 'Ours'"]).unwrap();
    host.save_rules(device, Some(&set), ["Ours too", "Renamed", "name = 'Ours too'"]).unwrap();
    let playtest = host.add_playtest(device, "A trial", "{}").unwrap();
    host.finish_playtest(&playtest, "{}").unwrap();
    host.mute_rule(device, "fleet", true).unwrap();
    host.keep_lab_edits(device, "[]").unwrap();

    let settings = Settings { modules: Vec::new(), ..Settings::default() };
    let (cup, _) = host.create_tournament(&settings, LinkMaker::Holder(device)).unwrap();
    for name in ["Ann", "Bo"] {
        host.enter(&cup, Role::Organiser, name, "", LinkMaker::Organiser(device)).unwrap();
    }
    host.command(&cup, Role::Organiser, Command::Pair).unwrap();
    host.command(
        &cup,
        Role::Organiser,
        serde_json::from_value(json!({ "do": "publish" })).unwrap(),
    )
    .unwrap();
    game(host, Seating::OnePhone(device))
}

#[test]
fn everything_goes_from_a_phone_to_a_server_and_back_and_nothing_is_added_twice() {
    let (site, folder, [own, other]) =
        (in_memory(), TempDir::new().unwrap(), ["own", "other"].map(phone));
    let (server, first) = (Host::open(folder.path(), RealWorld).unwrap(), fill(&site, &own));
    let file = site.belongings(&own).unwrap();
    let restored = |added, known| Restored { added, known, faults: Vec::new() };
    assert_eq!(server.restore_belongings(&other, &file).unwrap(), restored(7, 0));
    assert_eq!(server.restore_belongings(&other, &file).unwrap(), restored(0, 7));

    let copy = server.games_of(&other).unwrap().remove(0).id;
    assert_eq!(log(&server, &copy), log(&site, &first));
    assert_eq!(
        server.rule_set(&server.rule_sets_of(&other).unwrap()[0].id, None).unwrap().number,
        2
    );
    let cup = server.tournaments_of(&other).unwrap().remove(0).0;
    let score = json!({ "do": "score", "round": 1, "table": 1, "vp": [2, 1] });
    server.command(&cup, Role::Organiser, serde_json::from_value(score).unwrap()).unwrap();
    answer(&server, &copy);

    // The game and the tournament have moved on, so each comes back beside its older self.
    assert_eq!(
        site.restore_belongings(&own, &server.belongings(&other).unwrap()).unwrap(),
        restored(2, 5)
    );
    assert_eq!(site.games_of(&own).unwrap().len(), 2);
}

/// MR-19
#[test]
fn a_backup_has_no_secret_of_another_device_and_a_shared_phone_s_game_is_told_of_it() {
    let (host, own) = (in_memory(), phone("own"));
    let unpacked = || {
        std::io::read_to_string(flate2::read::GzDecoder::new(&host.belongings(&own).unwrap()[..]))
            .unwrap()
    };
    game(&host, Seating::PhoneEach(&own));
    assert!(unpacked().contains("Orlo") && !unpacked().contains("Vesper"));

    let shared = game(&host, Seating::OnePhone(&own));
    let before = log(&host, &shared).len();
    assert!(unpacked().contains("Vesper"));
    assert_eq!(log(&host, &shared).len(), before + 2);
}

#[test]
fn a_file_that_is_no_backup_or_is_cut_short_is_refused() {
    let (host, own) = (in_memory(), phone("own"));
    fill(&host, &own);
    let file = host.belongings(&own).unwrap();
    for bad in [&b"name,points"[..], &[], &file[..file.len() / 2]] {
        assert!(
            host.restore_belongings(&own, bad)
                .unwrap_err()
                .to_string()
                .contains("not a Sandtable backup")
        );
    }
}

#[test]
fn a_snapshot_opens_as_it_was_taken_and_only_storing_something_counts_as_a_change() {
    let (host, own) = (in_memory(), phone("own"));
    let id = fill(&host, &own);
    let changes = host.count_of_changes();
    let again = Host::in_memory(&host.snapshot().unwrap(), RealWorld).unwrap();
    assert_eq!((log(&again, &id), host.count_of_changes()), (log(&host, &id), changes));
    answer(&host, &id);
    assert!(host.count_of_changes() > changes && log(&again, &id) != log(&host, &id));
}

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-2");

#[test]
fn a_database_and_a_backup_of_format_2_open_with_the_same_things_in_them() {
    let [database, backup] = ["sandtable.sqlite", "backup.sandtable"]
        .map(|name| std::fs::read(format!("{FIXTURES}/{name}")).unwrap());
    let (host, [own, other]) =
        (Host::in_memory(&database, RealWorld).unwrap(), ["own", "other"].map(phone));
    assert_eq!(host.restore_belongings(&own, &backup).unwrap().known, 7);
    assert_eq!(host.restore_belongings(&other, &backup).unwrap().added, 7);
    answer(&host, &host.games_of(&own).unwrap()[0].id);
}

#[test]
#[ignore = "it writes the fixtures, and fails if they are there"]
fn make_the_fixtures() {
    let (host, own) = (in_memory(), phone("own"));
    fill(&host, &own);
    let backup = host.belongings(&own).unwrap();
    for (name, bytes) in
        [("backup.sandtable", backup), ("sandtable.sqlite", host.snapshot().unwrap())]
    {
        std::io::Write::write_all(
            &mut std::fs::File::create_new(format!("{FIXTURES}/{name}")).unwrap(),
            &bytes,
        )
        .unwrap();
    }
}
