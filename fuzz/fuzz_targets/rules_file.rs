//! A club's rules, which a game must be able to store and read back.

#![no_main]

use rules::HouseRules;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let text = import::sheet::decode(file).map(|decoded| decoded.text).unwrap_or_default();
    match HouseRules::from_preset_or_file(&text) {
        Ok(rules) => {
            assert_eq!(HouseRules::default().with_values(&serde_json::json!(rules)), Ok(rules))
        }
        Err(problems) => assert!(!problems.0.is_empty()),
    }
});
