//! How the source is laid out: which folders import which, and where a system may be named.
#![allow(clippy::unwrap_used)]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use rules::Module;

/// What `lib.rs` gathers from every part. Any part may hold these and pass them on.
const GATHERED: [&str; 6] = ["Step", "Fact", "Stage", "Outcome", "Played", "Parts"];
/// The most source files outside its own folder that may name a system.
const MOST_FILES: usize = 5;

/// Each Rust file under a folder of `crates`, by its path from there, without its comments.
fn sources(folder: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let (mut unread, mut sources): (Vec<PathBuf>, _) = (vec![root.clone()], Vec::new());
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            sources.push((name, code.collect::<Vec<_>>().join("\n")));
        }
    }
    assert!(!sources.is_empty());
    sources
}

/// Every path such as `a::b` in some code, with each `use` group spelt out.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let (mut paths, mut groups, mut path) = (Vec::new(), Vec::<Vec<&str>>::new(), Vec::new());
    let mut rest = code;
    while !rest.is_empty() {
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let (word, after) = rest.split_at(end);
        if !word.is_empty() {
            if path.is_empty() {
                path = groups.last().cloned().unwrap_or_default();
            }
            path.push(word);
        }
        if let Some(after) = after.strip_prefix("::{") {
            groups.push(std::mem::take(&mut path));
            rest = after;
        } else if let Some(after) = after.strip_prefix("::") {
            rest = after;
        } else {
            paths.push(std::mem::take(&mut path));
            let mut letters = after.chars();
            if letters.next() == Some('}') {
                groups.pop();
            }
            rest = letters.as_str();
        }
    }
    paths.retain(|path| path.len() > 1);
    paths
}

/// The folder or top-level module that a file of `rules` is in.
fn folder_of(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}

fn own_folder(module: Module) -> String {
    module.key().replace('-', "_")
}

/// For each folder of `rules`, the folders that it imports.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let sources = sources("rules/src");
    let folders: BTreeSet<_> = sources.iter().map(|(file, _)| folder_of(file)).collect();
    let root = paths(&sources.iter().find(|(file, _)| file == "lib.rs").unwrap().1);
    let homes = |name: &str| match root.iter().find(|path| path[1] == name) {
        _ if folders.contains(name) => vec![name.to_owned()],
        _ if GATHERED.contains(&name) => Vec::new(),
        Some(exported) => vec![exported[0].to_owned()],
        // The rest of `lib.rs` is the list of systems, which leads to each of them.
        None => Module::ALL.map(own_folder).into(),
    };
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (file, code) in &sources {
        let used = paths(code).into_iter().filter(|path| path[0] == "crate");
        let counts = |to: &String| to != folder_of(file);
        let others = used.flat_map(|path| homes(path[1])).filter(counts);
        imports.entry(folder_of(file).to_owned()).or_default().extend(others);
    }
    imports
}

/// Whether some code names a system's folder, its state or its variant of an enum. The settings in
/// `house` are data that anything may read.
fn names(code: &str, module: Module) -> bool {
    let (folder, variant) = (own_folder(module), format!("{module:?}"));
    let leads_there = |path: &Vec<&str>| {
        path.iter().take_while(|it| **it != "house").any(|it| *it == folder || *it == variant)
    };
    code.contains(&format!("parts.{folder}")) || paths(code).iter().any(leads_there)
}

#[test]
fn groups_of_imports_are_spelt_out() {
    let found = paths("use crate::{a, b::{C, d::E}, f};\nfn g() { h::I }");
    let found: Vec<_> = found.iter().map(|path| path.join(" ")).collect();
    assert_eq!(found, ["crate a", "crate b C", "crate b d E", "crate f", "h I"]);
}

#[test]
fn no_folders_import_each_other_in_a_circle() {
    let mut left = imports();
    assert!(left["engagement"].contains("battle") && left["battle"].contains("house"));
    // A folder that imports none of those left, or that none of them imports, is in no circle.
    while let Some(free) = left.keys().find(|folder| {
        left[*folder].iter().all(|to| !left.contains_key(to))
            || left.values().all(|imported| !imported.contains(*folder))
    }) {
        left.remove(&free.clone());
    }
    assert!(left.is_empty(), "there is a circle among these: {left:#?}");
}

#[test]
fn battle_names_no_system_and_imports_no_edition() {
    for (file, code) in sources("rules/src/battle") {
        for module in Module::ALL {
            let reads_its_settings = code.contains(&format!("house.{}", own_folder(module)));
            assert!(!names(&code, module) && !reads_its_settings, "{file} names {module}");
        }
    }
    assert!(
        ["fourth", "sixth", "kr"].iter().all(|edition| !imports()["battle"].contains(*edition))
    );
}

#[test]
fn a_system_is_named_in_few_files_outside_its_folder() {
    let is_a_test = |file: &str| {
        file.split(['/', '.'])
            .any(|part| ["tests", "pinned", "random_play", "format_2"].contains(&part))
    };
    let mut sources = sources(".");
    sources.retain(|(file, _)| file.contains("/src/") && !is_a_test(file));
    for module in Module::ALL {
        let homes = [format!("rules/src/{}", own_folder(module)), "rules/src/house/".into()];
        let outside = sources.iter().filter(|it| !homes.iter().any(|home| it.0.starts_with(home)));
        let files: Vec<_> = outside.filter(|it| names(&it.1, module)).map(|it| &it.0).collect();
        assert!((1..=MOST_FILES).contains(&files.len()), "{module} is named in {files:#?}");
    }
}

#[test]
fn no_page_names_a_system() {
    for (file, code) in sources("web/src/pages") {
        for module in Module::ALL {
            let in_words =
                code.contains(module.about().name) || code.contains(&format!("{:?}", module.key()));
            assert!(!names(&code, module) && !in_words, "{file} names {module}");
        }
    }
}
