//! Copying a server's data, whether or not it is serving.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::Path,
};

use engine::Refusal;

use crate::{Error, database};

/// Copies the data in one folder, as it is at one moment, to another that has none. A server can
/// be started on the copy, which is either whole or not there at all.
pub fn back_up(from: &Path, to: &Path) -> Result<(), Error> {
    let copy = to.join(database::FILE);
    let partial = copy.with_extension("partial");
    let refuse = |folder: &Path, why| Refusal::new(format!("{} {why}", folder.display()));
    if !from.join(database::FILE).is_file() {
        return Err(refuse(from, "holds no Sandtable data.").into());
    }
    // SQLite would apply a log that another database had left behind to the copy.
    if copy.exists() || copy.with_extension("sqlite-wal").exists() {
        return Err(refuse(to, "holds Sandtable data already. Name a new folder.").into());
    }
    let name = partial.to_str().ok_or_else(|| refuse(to, "needs a name in Unicode."))?;
    let source = database::open_existing(&database::Place::Folder(from.to_owned()))?;

    fs::create_dir_all(to)?;
    remove_any(&partial)?;
    if let Err(error) = source.execute("VACUUM INTO ?", [name]) {
        remove_any(&partial)?;
        return Err(error.into());
    }
    File::options().write(true).open(&partial)?.sync_all()?;
    fs::rename(&partial, &copy)?;
    if cfg!(unix) {
        File::open(to)?.sync_all()?;
    }
    Ok(())
}

fn remove_any(file: &Path) -> Result<(), Error> {
    match fs::remove_file(file) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}
