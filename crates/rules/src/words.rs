//! Small pieces of English.

pub use effects::{capitalised, list};
use itertools::Itertools;

/// "1 card", "3 cards".
pub fn count<N: PartialEq + From<u8> + std::fmt::Display>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

/// A name that is not taken: itself, or else "Squad 2". After a number of its own, it is "Squad 1 (2)".
pub(crate) fn numbered(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let ends_in_a_number = name.ends_with(|last: char| last.is_ascii_digit());
    let nth = |nth| match nth {
        1 => name.to_owned(),
        _ if ends_in_a_number => format!("{name} ({nth})"),
        _ => format!("{name} {nth}"),
    };
    (1..).map(nth).find(|it| !is_taken(it)).unwrap_or_default()
}

#[test]
fn namesakes_are_told_apart_whatever_numbers_the_list_gave_them() {
    let mut names = Vec::<String>::new();
    for name in ["Squad", "Squad", "Squad 2", "Squad 3", "Squad", "Squad 2"] {
        names.push(numbered(name, |it| names.iter().any(|taken| taken == it)));
    }
    assert_eq!(names, ["Squad", "Squad 2", "Squad 2 (2)", "Squad 3", "Squad 4", "Squad 2 (3)"]);
}

/// Why targets can't be shot at or charged. Each is given as the deed, its name and the reason.
/// Those with the same reason share a sentence, which leaves a phone room for the choices.
pub(crate) fn ruled_out(targets: &[(&str, &str, &str)]) -> Vec<String> {
    let reasons = targets.iter().map(|&(deed, _, why)| (deed, why)).unique();
    let sentence = |(deed, why)| {
        let names = targets.iter().filter(|it| (it.0, it.2) == (deed, why)).map(|it| it.1);
        format!("No {deed} at {}: {why}.", list(names))
    };
    reasons.map(sentence).collect()
}

#[test]
fn targets_that_are_ruled_out_for_one_reason_share_a_sentence() {
    let said = ruled_out(&[
        ("shot", "Owls", "too far"),
        ("shot", "Bats", "no sight"),
        ("charge", "Owls", "too far"),
        ("shot", "Rats", "too far"),
    ]);
    let expected = [
        "No shot at Owls and Rats: too far.",
        "No shot at Bats: no sight.",
        "No charge at Owls: too far.",
    ];
    assert_eq!(said, expected);
}

/// "Hold the Line" as `hold-the-line`.
pub(crate) fn slug(name: &str) -> String {
    name.to_lowercase().replace(' ', "-")
}

/// An option that is known by its name.
pub(crate) fn named<A>(value: A, name: &str) -> (A, engine::Choice) {
    (value, engine::Choice::new(slug(name), name))
}

/// "83%". Only what is certain or impossible is 100% or 0%.
pub(crate) fn percent(chance: f64) -> String {
    match chance {
        1e-12..0.01 => "under 1%".into(),
        0.995..0.999_999_999_999 => "over 99%".into(),
        _ => format!("{:.0}%", chance * 100.0),
    }
}

#[test]
fn a_chance_is_not_rounded_to_a_certainty() {
    let said = [0.0, 0.004, 5.0 / 6.0, 0.996, 1.0].map(percent);
    assert_eq!(said, ["0%", "under 1%", "83%", "over 99%", "100%"]);
}

/// "1 die" or "3 dice".
pub(crate) fn dice(number: u8) -> String {
    format!("{number} {}", if number == 1 { "die" } else { "dice" })
}
