//! Writes the static site. `scripts/build-site` runs it.
//!
//! Usage: `sandtable-bundle PROGRAM.wasm STATIC_FOLDER SITE_FOLDER [OPTIMISER...]`

mod program;

use std::{env, error::Error, fs, path::Path};

use sha2::{Digest, Sha256};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args_os().skip(1));
    let [program, source, site, optimiser @ ..] = &arguments[..] else {
        return Err("give the program, the static files' folder and the site's".into());
    };
    let (program, script) = program::bind(Path::new(program), optimiser)?;
    let site = Path::new(site);

    let mut files = Vec::new();
    for entry in fs::read_dir(source)? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|it| it != "ts") {
            files.push((entry.file_name(), fs::read(entry.path())?));
        }
    }
    files.sort();
    // Any change gives a new version, by which a browser knows to fetch the site again.
    let digest = files
        .iter()
        .fold(Sha256::new_with_prefix(&program), |digest, it| digest.chain_update(&it.1));
    let version =
        String::from_iter(digest.finalize().iter().take(6).map(|byte| format!("{byte:02x}")));

    fs::create_dir_all(site)?;
    for (name, bytes) in files {
        let filled = str::from_utf8(&bytes).map(|text| {
            text.replace("%VERSION%", &version).replace("%BYTES%", &program.len().to_string())
        });
        fs::write(site.join(name), filled.as_ref().map_or(&bytes[..], String::as_bytes))?;
    }
    fs::write(site.join(format!("sandtable-{version}.js")), script)?;
    Ok(fs::write(site.join(format!("sandtable-{version}.wasm")), program)?)
}
