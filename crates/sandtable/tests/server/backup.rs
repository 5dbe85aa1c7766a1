//! The `backup` command.

use std::{fs, path::Path, process::Output, sync::mpsc, thread};

use tempfile::TempDir;

use crate::{
    client::{Match, setups},
    process::{Server, sandtable},
    receipts::{Table, assert_kept},
    storage::finish,
};

pub(crate) fn back_up(data: &Path, to: &Path) -> Output {
    sandtable().arg("backup").arg(to).arg("--data").arg(data).output().unwrap()
}

#[test]
fn a_backup_made_under_load_has_every_earlier_answer_and_can_be_played_on() {
    let folder = TempDir::new().unwrap();
    let (data, copy) = (folder.path().join("data"), folder.path().join("saved/friday"));
    let server = Server::start(&data);
    let resting: Match = server.client().create(&setups()[2]).unwrap();
    let (tell, told) = mpsc::channel();
    let earlier: Vec<_> = thread::scope(|scope| {
        for setup in setups() {
            let (client, tell) = (server.client(), tell.clone());
            scope.spawn(move || Table::new(setup).play(&client, &tell));
        }
        drop(tell);
        let earlier = told.iter().take(40).collect();
        let made = back_up(&data, &copy);
        assert!(made.status.success(), "{made:?}");
        // The games go on.
        told.try_iter().for_each(drop);
        told.recv().unwrap();
        drop(server);
        earlier
    });
    assert_eq!(fs::read_dir(&copy).unwrap().count(), 1);
    let restored = Server::start(&copy);
    earlier.iter().for_each(|answer| assert_kept(&restored.client(), answer));
    finish(&restored.client(), &resting);
}

#[test]
fn a_backup_overwrites_nothing_and_makes_no_data_where_there_was_none() {
    let folder = TempDir::new().unwrap();
    let [data, copy, nowhere] = ["data", "copy", "nowhere"].map(|name| folder.path().join(name));
    drop(Server::start(&data));
    assert!(back_up(&data, &copy).status.success());
    for (from, to, said) in [
        (&data, &copy, "holds Sandtable data already"),
        (&data, &data, "holds Sandtable data already"),
        (&nowhere, &copy, "holds no Sandtable data"),
    ] {
        let refused = back_up(from, to);
        assert_eq!(refused.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&refused.stderr).contains(said), "{refused:?}");
    }
    assert!(!nowhere.exists());
}
