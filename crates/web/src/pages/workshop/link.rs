//! A rules file packed into the id of a rule set, so that a link to it works on any Sandtable.

use std::io::Read;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use rules::HouseRules;

use crate::Fault;

/// No stored set's id and no preset's starts so.
const MARK: &str = "z-";
/// Longer addresses are cut short by forums, and refused by proxies.
const LONGEST: usize = 8_000;

/// There is none if the rules are too long for a link.
pub(super) fn packed(rules: &HouseRules) -> Option<String> {
    let mut bytes = Vec::new();
    ZlibEncoder::new(rules.file().as_bytes(), Compression::best()).read_to_end(&mut bytes).ok()?;
    // A forum takes a last hyphen or underscore for punctuation, so the id ends in a letter.
    Some(format!("{MARK}{}z", BASE64_URL_SAFE_NO_PAD.encode(bytes)))
        .filter(|it| it.len() <= LONGEST)
}

/// The rules in an id, if it is one that holds any.
pub(super) fn unpacked(id: &str) -> Option<Result<HouseRules, Fault>> {
    let text = id.strip_prefix(MARK)?;
    let read = || {
        let (bytes, mut file) =
            (BASE64_URL_SAFE_NO_PAD.decode(text.strip_suffix('z')?).ok()?, String::new());
        let most = HouseRules::LONGEST_FILE as u64 + 1;
        ZlibDecoder::new(&bytes[..]).take(most).read_to_string(&mut file).ok().map(|_| file)
    };
    Some(match read() {
        Some(file) => HouseRules::default().with_file(&file).map_err(Fault::from),
        None => Err(Fault::refused([
            "This link to some rules has been cut short or changed. Ask for it again.",
        ])),
    })
}
