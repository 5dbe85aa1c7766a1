//! Small pieces of English.

/// "Ann", "Ann and Bo", "Ann, Bo and Cy".
pub(crate) fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `text`, starting with a capital.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `hold-the-line` as "Hold the Line", and `fast_attack` as "Fast Attack".
pub(crate) fn titled(key: &str) -> String {
    let word = |word| match word {
        "a" | "and" | "of" | "per" | "the" | "to" => word.to_owned(),
        "hq" => word.to_uppercase(),
        _ => capitalised(word),
    };
    capitalised(&key.split(['-', '_']).map(word).collect::<Vec<_>>().join(" "))
}
