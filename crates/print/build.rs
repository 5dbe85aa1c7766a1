//! Cuts the typefaces down to what paper needs, since a phone must download them.

use std::{env, error::Error, fs, path::PathBuf};

use read_fonts::{
    FontRef,
    collections::IntSet,
    types::{NameId, Tag},
};
use skera::{DEFAULT_LAYOUT_FEATURES, KERN, Plan, SubsetFlags, parse_unicodes, subset_font};

/// Every script, symbol and emoji that the regular face has, less Braille, game pieces and the rarer mathematics.
const MOST: &str = "0-27bf, 2b00-dfff, f900-ffff, 1f300-1f6ff";
/// Latin with its accents, Greek, Cyrillic, punctuation and the signs on our own pages.
/// A word with anything else is set in the regular face.
const USUAL: &str = "20-17f, 1a0-1b0, 218-21b, 2bc, 384-3ce, 400-45f, 490-491, 1e9e, 1ea0-1ef9, \
                     2010-2044, 20ac, 2116, 2122, 2190-2193, 2212, 221e";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let faces = [
        ("regular.ttf", dejavu::sans_condensed::regular(), MOST),
        ("bold.ttf", dejavu::sans_condensed::bold(), USUAL),
        ("italic.ttf", dejavu::sans_condensed::oblique(), USUAL),
        ("display.ttf", dejavu::serif_condensed::bold(), USUAL),
    ];
    for (name, file, characters) in faces {
        fs::write(folder.join(name), cut_down(file, characters)?)?;
    }
    Ok(())
}

/// A font with only some characters, and without the hints that fit it to a screen's pixels.
fn cut_down(file: &[u8], characters: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let font = FontRef::new(file)?;
    // The outline of a missing character is the box that shows that one is missing.
    let flags = SubsetFlags::SUBSET_FLAGS_NO_HINTING | SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE;
    let (glyphs, scripts, languages) = (IntSet::empty(), IntSet::all(), IntSet::all());
    // The old table of kerning repeats the new one.
    let dropped = IntSet::from_iter([KERN, Tag::new(b"MATH")]);
    let features = IntSet::from_iter(DEFAULT_LAYOUT_FEATURES.iter().copied());
    let names = IntSet::<NameId>::all();
    let characters = parse_unicodes(characters)?;
    let plan = Plan::new(
        &glyphs,
        &characters,
        &font,
        flags,
        &dropped,
        &scripts,
        &features,
        &names,
        &languages,
    );
    Ok(subset_font(&font, &plan)?)
}
