//! Output, files and failures. Results go to standard output, and all else to standard error.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Args;
use comfy_table::{Table, presets};
use print::{Paper, Pdf};

/// More than any file that a command reads. Each reader has a lower limit, and words for it.
const LARGEST_FILE: u64 = 32 << 20;

pub(crate) enum Failure {
    /// The list is illegal, which has been said.
    Illegal,
    BadInput(Vec<String>),
}

impl Failure {
    pub(crate) fn new(problem: impl Display) -> Self {
        Self::BadInput(vec![problem.to_string()])
    }

    /// Problems with one file.
    pub(crate) fn in_file(path: &Path, problems: impl IntoIterator<Item: Display>) -> Self {
        Self::BadInput(
            problems.into_iter().map(|problem| format!("{}: {problem}", path.display())).collect(),
        )
    }

    pub(crate) fn report(self) -> ExitCode {
        match self {
            Self::Illegal => ExitCode::from(1),
            Self::BadInput(problems) => {
                problems.iter().for_each(|problem| complain("error", problem));
                ExitCode::from(2)
            }
        }
    }
}

/// Whether a character could move the cursor, change the colours, or turn the rest of a line round.
fn is_terminal_control(c: char) -> bool {
    army::is_disruptive(c) || matches!(c, '\r' | '\t')
}

fn harmless(text: &str) -> String {
    text.replace(is_terminal_control, " ")
}

/// Prints a result. A reader that has gone away is no error.
pub(crate) fn say(text: impl Display) {
    let _ = writeln!(io::stdout(), "{}", harmless(&text.to_string()));
}

/// JSON escapes only ASCII's controls unless told to, and any other can only be within a string.
pub(crate) fn say_json(value: &serde_json::Value) {
    let escaped = |c| match is_terminal_control(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.to_string(),
    };
    say(format!("{value:#}").chars().map(escaped).collect::<String>());
}

/// Warns of something in one file.
pub(crate) fn warn_of(path: &Path, text: impl Display) {
    warn(format!("{}: {text}", path.display()));
}

pub(crate) fn warn(text: impl Display) {
    complain("warning", &text.to_string());
}

fn complain(kind: &str, text: &str) {
    let _ = writeln!(io::stderr(), "{kind}: {}", harmless(text));
}

pub(crate) fn table(
    headings: impl IntoIterator<Item: ToString>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Table {
    let mut table = Table::new();
    table
        .load_preset(presets::UTF8_BORDERS_ONLY)
        .set_header(headings.into_iter().map(|heading| heading.to_string()));
    // A line break in a name would pass for another row.
    let on_one_line =
        |row: Vec<String>| row.into_iter().map(|cell| harmless(&cell.replace('\n', " ")));
    table.add_rows(rows.into_iter().map(on_one_line));
    table
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Failure::in_file(path, [error]))
}

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    fs::write(path, bytes).map_err(|error| Failure::in_file(path, [error]))
}

#[derive(Args)]
pub(crate) struct PdfFlags {
    /// The PDF to write
    #[arg(short, long)]
    pub(crate) output: PathBuf,
    /// a4 or letter
    #[arg(long, default_value = "a4")]
    pub(crate) paper: Paper,
}

pub(crate) fn write_pdf(path: &Path, pdf: Result<Pdf, print::PrintError>) -> Result<(), Failure> {
    let pdf = pdf.map_err(Failure::new)?;
    pdf.warnings.iter().for_each(warn);
    write(path, pdf.bytes)
}
