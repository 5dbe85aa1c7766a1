//! From bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

use crate::Problem;

/// A file's text, with `\n` for every line ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    pub text: String,
    /// A warning, if the encoding had to be guessed.
    pub guess: Option<Problem>,
}

/// The text of a file, or nothing if it is not text. A byte-order mark gives the encoding, and
/// without one chardetng guesses it.
pub fn decode(bytes: &[u8]) -> Option<Decoded> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);

    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    // A terminal's colour codes come with text that is copied from it.
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count()
        - text.matches("\u{1b}[").count();
    if text.contains('\0') || controls * 50 > text.len() {
        return None;
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let is_unicode = encoding.output_encoding() == UTF_8;
    let guess = if is_unicode { None } else { warning(&text, encoding.name()) };
    Some(Decoded { text, guess })
}

/// Shows the first word that depends on the guess.
fn warning(text: &str, encoding: &str) -> Option<Problem> {
    let (line, text) = (1..).zip(text.lines()).find(|(_, line)| !line.is_ascii())?;
    let mut words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
    let word: String = words.find(|word| !word.is_ascii())?.chars().take(30).collect();
    let message = format!(
        "The file is not UTF-8, so its encoding was guessed to be {encoding}. If \"{word}\" or \
         another name is wrong, save it as UTF-8."
    );
    Some(Problem::at(line, message))
}
