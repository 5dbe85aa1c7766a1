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
