//! Binds the program to JavaScript, and makes it smaller.

use std::{error::Error, ffi::OsString, fs, path::Path, process::Command};

use walrus::FunctionKind;
use wasm_bindgen_cli_support::{Bindgen, Output};

/// Parts of the names of the standard library's functions that only ever panic.
const PANICS: [&str; 9] = [
    "::panicking::panic",
    "::panicking::assert_failed",
    "::panicking::unreachable_display",
    "::cell::panic_already",
    "::expect_failed",
    "::unwrap_failed",
    "::len_mismatch_fail",
    "::slice_index_fail",
    "::slice_error_fail",
];

/// The program's bytes, and the script that loads it. `optimiser` is `wasm-opt` with its options, or nothing.
pub(crate) fn bind(
    file: &Path,
    optimiser: &[OsString],
) -> Result<(Vec<u8>, String), Box<dyn Error>> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(file)
        .no_modules(true)?
        .remove_name_section(optimiser.is_empty())
        .remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    trap_panics(&mut bound);
    name_for_sorting(&mut bound);
    let mut program = bound.wasm_mut().emit_wasm();

    if let [command, options @ ..] = optimiser {
        let file = file.with_extension("bound.wasm");
        fs::write(&file, program)?;
        if !Command::new(command).args(options).arg(&file).arg("-o").arg(&file).status()?.success()
        {
            return Err("the optimiser failed".into());
        }
        program = fs::read(file)?;
    }
    Ok((program, bound.js().to_owned()))
}

/// A generic function's name has its types' names in it, which don't count.
fn is_a_panic(name: &str) -> bool {
    let path = name.split('<').next().unwrap_or_default();
    path.starts_with("core") && PANICS.iter().any(|it| path.contains(it))
}

/// In a browser a panic's message is shown nowhere, and it ends in a trap. If it traps at once,
/// the optimiser can drop all of the code that would have written the message.
fn trap_panics(bound: &mut Output) {
    for function in bound.wasm_mut().funcs.iter_mut() {
        if let FunctionKind::Local(code) = &mut function.kind
            && function.name.as_deref().is_some_and(is_a_panic)
        {
            let mut body = code.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// The optimiser sorts functions by name, and like ones pack best side by side. So the hash that
/// tells the copies of a generic function apart gives way to each copy's size.
fn name_for_sorting(bound: &mut Output) {
    for function in bound.wasm_mut().funcs.iter_mut() {
        let index = function.id().index();
        if let (FunctionKind::Local(code), Some(name)) = (&function.kind, &mut function.name) {
            let path = name.rsplit_once("::h").map_or(name.as_str(), |it| it.0);
            *name = format!("{path} {:06} {index}", code.size());
        }
    }
}
