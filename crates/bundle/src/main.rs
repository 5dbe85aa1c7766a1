//! Writes the static site. `scripts/build-site` runs it.
//!
//! Usage: `sandtable-bundle PROGRAM.wasm STATIC_FOLDER SITE_FOLDER`

use std::{env, error::Error, fs, path::PathBuf};

use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let paths = Vec::from_iter(env::args_os().skip(1).map(PathBuf::from));
    let [program, source, site] = &paths[..] else {
        return Err("give the program, the static files' folder and the site's".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(program)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let program = bound.wasm_mut().emit_wasm();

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
    fs::write(site.join(format!("sandtable-{version}.js")), bound.js())?;
    Ok(fs::write(site.join(format!("sandtable-{version}.wasm")), program)?)
}
