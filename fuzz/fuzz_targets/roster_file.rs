//! An army list in any format.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| sandtable_fuzz::check_list(file));
