//! Gets the text or the cells out of a file: unzips it, or says what else it is.

use std::io::{Cursor, Read};

use itertools::Itertools;
use zip::{ZipArchive, result::ZipError};

use crate::{
    Rejected,
    limits::{self, MAX_FILE_BYTES, MAX_UNZIPPED_BYTES, MAX_ZIP_DEPTH},
    sheet::{self, Decoded, Tab},
};

const WHAT_TO_SEND: &str = "Use the file that your list builder saves (.rosz, .ros or .json), a spreadsheet (.xlsx, .ods or \
     .csv), or the list's text as UTF-8.";

pub(crate) enum Content {
    Text(Decoded),
    Workbook(Vec<Tab>),
}

pub(crate) fn open(bytes: &[u8]) -> Result<Content, Rejected> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(limits::too_large("The file", MAX_FILE_BYTES));
    }
    unwrap(bytes, MAX_ZIP_DEPTH)
}

fn unwrap(bytes: &[u8], zips_left: usize) -> Result<Content, Rejected> {
    if let [b'P', b'K', 1..=8, ..] = bytes {
        if let Some(tabs) = sheet::read_workbook(bytes) {
            return tabs.map(Content::Workbook);
        }
        let too_deep = || {
            Rejected::because(format!(
                "The list is zipped more than {MAX_ZIP_DEPTH} times over. Unzip it first."
            ))
        };
        let zips_left = zips_left.checked_sub(1).ok_or_else(too_deep)?;
        return unwrap(&unzip(bytes)?, zips_left);
    }
    if let Some(kind) = unreadable_kind(bytes) {
        return Err(Rejected::because(format!(
            "This is {kind}, which cannot be read as an army list. {WHAT_TO_SEND}"
        )));
    }
    match sheet::decode(bytes) {
        Some(decoded) if decoded.text.trim().is_empty() => {
            Err(Rejected::because("The file is empty."))
        }
        Some(decoded) => Ok(Content::Text(decoded)),
        None => Err(Rejected::because(format!(
            "This file is damaged, or is not an army list: it holds no readable text. \
             {WHAT_TO_SEND}"
        ))),
    }
}

/// What the file is, if it starts like something that players might send by mistake.
fn unreadable_kind(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [b'%', b'P', b'D', b'F', ..] => "a PDF",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "an old Excel or Word file (.xls or .doc), or one with a password"
        }
        [b'{', b'\\', b'r', b't', b'f', ..] => "a rich text document (.rtf)",
        [0x89, b'P', b'N', b'G', ..]
        | [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', ..]
        | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..]
        | [0, 0, 0, _, b'f', b't', b'y', b'p', ..] => "a picture",
        [0x1f, 0x8b, ..] | [b'7', b'z', 0xbc, 0xaf, ..] | [b'R', b'a', b'r', b'!', 0x1a, ..] => {
            "an archive other than a zip"
        }
        _ => return None,
    })
}

/// The one list in a zip. A saved roster outranks whatever is packed beside it.
fn unzip(bytes: &[u8]) -> Result<Vec<u8>, Rejected> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable_zip)?;
    let names = archive.file_names().map_ok(String::from);
    let names: Vec<_> = names.try_collect().map_err(unreadable_zip)?;
    if let Some(message) = office_file(&names) {
        return Err(Rejected::because(message));
    }
    let is_clutter = |name: &str| {
        name.ends_with('/')
            || name.split('/').any(|part| {
                part.starts_with("._") || matches!(part, "__MACOSX" | ".DS_Store" | "Thumbs.db")
            })
    };
    let is_roster =
        |name: &str| [".ros", ".rosz"].iter().any(|end| name.to_lowercase().ends_with(end));
    let mut files: Vec<_> =
        names.iter().map(String::as_str).filter(|name| !is_clutter(name)).collect();
    if files.iter().any(|name| is_roster(name)) {
        files.retain(|name| is_roster(name));
    }
    let name = match files[..] {
        [name] => name,
        [] => return Err(Rejected::because("The zip is empty.")),
        [first, second, ..] => {
            let count = files.len();
            return Err(Rejected::because(format!(
                "The zip holds {count} files, among them {first} and {second}. Unzip it and \
                 choose one."
            )));
        }
    };

    let mut content = Vec::new();
    let entry = archive.by_name(name).map_err(unreadable_zip)?;
    entry
        .take(MAX_UNZIPPED_BYTES as u64 + 1)
        .read_to_end(&mut content)
        .map_err(|error| unreadable_zip(error.into()))?;
    if content.len() > MAX_UNZIPPED_BYTES {
        return Err(limits::too_large("Unzipped, the file", MAX_UNZIPPED_BYTES));
    }
    Ok(content)
}

/// What to tell someone whose zip is really a document, or a workbook that we can't read.
fn office_file(names: &[String]) -> Option<&'static str> {
    names.iter().find_map(|name| match name.as_str() {
        "xl/workbook.bin" => Some("This is a binary Excel workbook (.xlsb). Save it as .xlsx."),
        "word/document.xml" => {
            Some("This is a Word document (.docx). Copy the list and paste its text.")
        }
        "content.xml" => Some(
            "This is an OpenDocument text (.odt). Copy the list and paste it.",
        ),
        "Index/Document.iwa" => Some(
            "This is a Numbers or Pages file. Export it for Excel or as CSV, or copy the list and paste it.",
        ),
        _ => None,
    })
}

fn unreadable_zip(error: ZipError) -> Rejected {
    Rejected::because(match error {
        ZipError::UnsupportedArchive(_)
        | ZipError::CompressionMethodNotSupported(_)
        | ZipError::InvalidPassword => {
            "The zip has a password or an unusual kind of compression. Unzip it first."
        }
        _ => "The zip is damaged or was cut short. Save or download the list again.",
    })
}
