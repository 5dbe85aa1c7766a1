//! A tournament's results, which must pair, and keep their standings when saved.

#![no_main]

use tournament::spreadsheet;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(spreadsheet::Read { ledger, .. }) = spreadsheet::read(file) else { return };
    ledger.warnings(&ledger.pair(&mut dice::Seeded::new(1)));
    let again = spreadsheet::read(spreadsheet::write(&ledger).as_bytes()).unwrap().ledger;
    assert_eq!(serde_json::json!(again.standings()), serde_json::json!(ledger.standings()));
});
