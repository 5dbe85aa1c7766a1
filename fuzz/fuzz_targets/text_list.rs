//! An army list as it is typed or pasted.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| sandtable_fuzz::check_list(text.as_bytes()));
