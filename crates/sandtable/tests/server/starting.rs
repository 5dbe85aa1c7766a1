//! What `serve` is told when it starts.

use tempfile::TempDir;

use crate::{
    client::setups,
    process::{Server, serve},
};

#[test]
fn the_data_folder_is_made_if_need_be() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("not/yet/there");
    drop(Server::start(&data));
    assert!(data.join("sandtable.sqlite").is_file());
}

#[cfg(unix)]
#[test]
fn without_one_the_data_goes_in_the_platform_s_usual_folder() {
    let home = TempDir::new().unwrap();
    drop(Server::run(serve().env("HOME", home.path()).env_remove("XDG_DATA_HOME")));
    let usual =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    assert!(home.path().join(usual).join("sandtable/sandtable.sqlite").is_file());
}

#[test]
fn a_passphrase_comes_from_the_environment_and_is_never_shown() {
    let data = TempDir::new().unwrap();
    let with = |passphrase| {
        let mut command = serve();
        command.env("SANDTABLE_PASSPHRASE", passphrase).arg("--data").arg(data.path());
        command
    };
    let server = Server::run(&mut with("tea and dice"));
    let status = |guess| server.client().post("/api/games", guess, &setups()[2]).unwrap().status;
    assert_eq!(["", "tea", "tea and dice"].map(status), [401, 401, 201]);

    let help =
        String::from_utf8(with("tea and dice").arg("--help").output().unwrap().stdout).unwrap();
    assert!(help.contains("SANDTABLE_PASSPHRASE") && !help.contains("tea and dice"));
    assert_eq!(with(" ").output().unwrap().status.code(), Some(2));
}

#[test]
fn a_second_server_on_a_folder_is_refused_until_the_first_has_gone() {
    let data = TempDir::new().unwrap();
    let first = Server::start(data.path());
    let second = serve().arg("--data").arg(data.path()).output().unwrap();
    assert!(!second.status.success());
    assert!(
        String::from_utf8(second.stderr)
            .unwrap()
            .contains("Another Sandtable is serving this folder")
    );
    drop(first);
    drop(Server::start(data.path()));
}

/// `xdg-open` is a script that notes the page that it is given.
#[cfg(target_os = "linux")]
#[test]
fn with_no_arguments_on_a_desktop_it_finds_a_free_port_and_opens_the_browser_even_a_second_time() {
    use std::{fs, net::TcpListener, os::unix::fs::PermissionsExt, thread, time::Duration};

    let home = TempDir::new().unwrap();
    let (opener, opened) = (home.path().join("xdg-open"), home.path().join("opened"));
    fs::write(&opener, format!("#!/bin/sh\necho \"$1\" >> {}\n", opened.display())).unwrap();
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();
    // If this fails, something else has the port, which does as well.
    let _squatter = TcpListener::bind("127.0.0.1:4040");
    let double_click = || {
        let mut command = crate::process::sandtable();
        command.env_clear().env("HOME", home.path()).env("PATH", home.path());
        command.env("DISPLAY", ":9").env("SANDTABLE_HOST", "127.0.0.1");
        command
    };
    let server = Server::run(&mut double_click());
    assert_eq!(server.client().get("/connect", "").unwrap().status, 200);
    let pages = |count| {
        let read =
            || Some(fs::read_to_string(&opened).ok()?).filter(|it| it.lines().count() == count);
        (0..600)
            .find_map(|_| {
                read().or_else(|| {
                    thread::sleep(Duration::from_millis(100));
                    None
                })
            })
            .unwrap()
    };
    let page = pages(1);
    assert!(page.ends_with("/connect\n") && !page.contains(":4040"), "{page}");
    assert!(double_click().output().unwrap().status.success());
    assert_eq!(pages(2), page.repeat(2));
    assert_eq!(double_click().env_remove("DISPLAY").output().unwrap().status.code(), Some(2));
}

#[test]
fn at_its_storage_limit_a_server_begins_nothing_and_lets_games_go_on() {
    let data = TempDir::new().unwrap();
    let server = Server::run(serve().args(["--max-storage", "1", "--data"]).arg(data.path()));
    let client = server.client();
    let game = client.create(&setups()[0]).unwrap();
    let mut replies = (0..2_000).map(|_| client.post("/api/games", "", &setups()[0]).unwrap());
    let refused = replies.find(|reply| reply.status != 201).unwrap();
    assert!(refused.status == 507 && refused.text.contains("limit of 1 MB"));
    assert_eq!(client.send(&game.next_move(&client).unwrap().unwrap()).unwrap().status, 200);
}
