//! A profile's stat line, which must read back as it is written.

#![no_main]

use army::Profile;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(profile) = text.parse::<Profile>() else { return };
    for (stat, _) in profile.columns() {
        let _ = (profile.number(stat), profile.amount(stat));
    }
    profile.saves();
    assert_eq!(profile.to_string().parse(), Ok(profile));
});
