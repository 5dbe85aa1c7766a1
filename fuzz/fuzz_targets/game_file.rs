//! A game file, which must be the same game once it has been kept and read back.

#![no_main]

use game::Chronicle;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(chronicle) = Chronicle::read(file) else { return };
    assert!(!chronicle.chapters().is_empty());
    assert_eq!(Chronicle::read(&serde_json::to_vec(&chronicle).unwrap()), Ok(chronicle));
});
