//! From bytes to text, in whatever encoding they were saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};

/// The text of a file, with `\n` for every line ending, or nothing if the file is not text.
///
/// The encoding is taken from a byte-order mark, or else worked out from the bytes: UTF-8, UTF-16,
/// or a Windows or Mac code page.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    // A terminal's colour codes come with text that is copied from it.
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count()
        - text.matches("\u{1b}[").count();
    let is_text = !text.contains('\0') && controls * 50 <= text.len();
    is_text.then(|| text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let zeros = |start| bytes.iter().skip(start).step_by(2).filter(|byte| **byte == 0).count();
    let mostly_zero = |start| zeros(start) * 8 > bytes.len() && zeros(start) > 8 * zeros(1 - start);
    match std::str::from_utf8(bytes) {
        _ if mostly_zero(1) => UTF_16LE,
        _ if mostly_zero(0) => UTF_16BE,
        Ok(_) => UTF_8,
        Err(_) => code_page(bytes),
    }
}

fn code_page(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Deny);

    // A few accents give the detector little to go on. Other scripts come in runs of high bytes,
    // and Mac Roman keeps its small accented letters where Windows has punctuation.
    let has_run = bytes.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    let is_mac_letter = |byte: &u8| matches!(byte, 0x81 | 0x87..=0x89 | 0x8d..=0x90 | 0x98);
    let has_windows_letter = bytes.iter().any(|byte| *byte >= 0xe0);
    if has_run {
        guess
    } else if bytes.iter().any(is_mac_letter) && !has_windows_letter {
        MACINTOSH
    } else if guess == WINDOWS_1250 {
        guess
    } else {
        WINDOWS_1252
    }
}
