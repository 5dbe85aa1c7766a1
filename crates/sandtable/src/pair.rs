//! The `pair` command.

use std::path::PathBuf;

use clap::Args;
use dice::Seeded;
use print::{Paper, RoundDetails};
use serde_json::json;
use tournament::{Ledger, Pairing, Round, Scoring, TieBreak, spreadsheet};

use crate::terminal::{self, Failure};

#[derive(Args)]
pub(crate) struct Pair {
    /// A CSV or workbook of round,player1,player2,vp1,vp2. No player2 is a bye, or in round 0 an entry
    results: PathBuf,
    /// Settles whatever the rules leave equal. The same file and seed give the same round
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long)]
    json: bool,
    /// Write the results again with the new round's rows, ready for their VP
    #[arg(short, long, value_name = "CSV")]
    output: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Scoring")]
    scoring: ScoringArgs,
    #[command(flatten, next_help_heading = "Printing")]
    printing: Printing,
}

#[derive(Args)]
struct ScoringArgs {
    /// Points for a win [default: the file's, or 3]
    #[arg(long)]
    win: Option<u8>,
    /// Points for a draw [default: the file's, or 1]
    #[arg(long)]
    draw: Option<u8>,
    /// Points for a bye [default: the file's, or 3]
    #[arg(long)]
    bye: Option<u8>,
    /// What breaks ties first: strength (of opponents) or vp (difference) [default: the file's, or strength]
    #[arg(long)]
    tie_break: Option<TieBreak>,
}

impl ScoringArgs {
    fn over(&self, scoring: Scoring) -> Scoring {
        Scoring {
            win: self.win.unwrap_or(scoring.win),
            draw: self.draw.unwrap_or(scoring.draw),
            bye: self.bye.unwrap_or(scoring.bye),
            first_tie_break: self.tie_break.unwrap_or(scoring.first_tie_break),
        }
    }
}

#[derive(Args)]
struct Printing {
    /// Print the new round's pairings
    #[arg(long, value_name = "PDF")]
    pairings: Option<PathBuf>,
    /// Print a result slip for each table
    #[arg(long, value_name = "PDF")]
    slips: Option<PathBuf>,
    /// Print the standings so far
    #[arg(long, value_name = "PDF")]
    standings: Option<PathBuf>,
    /// The event's name, to head them with
    #[arg(long, default_value = "Tournament")]
    title: String,
    /// a4 or letter
    #[arg(long, default_value = "a4")]
    paper: Paper,
}

impl Pair {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (ledger, mut warnings) = self.read()?;
        let pairing = ledger.pair(&mut Seeded::new(self.seed));
        let crowded = ledger.too_many_rounds(ledger.rounds.len() + 1);
        warnings
            .extend(ledger.absences().into_iter().chain(crowded).chain(ledger.warnings(&pairing)));
        warnings.iter().for_each(terminal::warn);

        let round = Round::from(pairing.clone());
        self.printing.print(&ledger, &round)?;
        if let Some(path) = &self.output {
            let rounds = [&ledger.rounds[..], &[round]].concat();
            terminal::write(path, spreadsheet::write(&Ledger { rounds, ..ledger.clone() }))?;
        }
        if self.json {
            let names = |table: &[_; 2]| table.map(|player| ledger.name(player));
            terminal::say_json(&json!({
                "round": ledger.rounds.len() + 1,
                "pairings": pairing.tables.iter().map(names).collect::<Vec<_>>(),
                "bye": pairing.byes.first().map(|player| ledger.name(*player)),
                "standings": ledger.standings(),
                "warnings": warnings,
            }));
        } else {
            show_standings(&ledger);
            show_round(&ledger, &pairing);
        }
        Ok(())
    }

    /// The ledger, and any warnings about its file.
    fn read(&self) -> Result<(Ledger, Vec<String>), Failure> {
        let overwrites =
            |output: &PathBuf| output.canonicalize().ok() == self.results.canonicalize().ok();
        let read = spreadsheet::read(&terminal::read(&self.results)?)
            .map_err(|rejected| Failure::in_file(&self.results, rejected.problems))?;
        if self.output.as_ref().is_some_and(overwrites) {
            return Err(Failure::new(
                "Give --output another file: it would lose any notes in this one.",
            ));
        }
        let scoring = self.scoring.over(read.ledger.scoring);
        scoring.problem().map_or(Ok(()), |problem| Err(Failure::new(problem)))?;
        let warnings = read.warnings.iter().map(|it| format!("{}: {it}", self.results.display()));
        Ok((Ledger { scoring, ..read.ledger }, warnings.collect()))
    }
}

impl Printing {
    fn print(&self, ledger: &Ledger, round: &Round) -> Result<(), Failure> {
        let (event, number) = (self.title.as_str(), ledger.rounds.len() + 1);
        let details = RoundDetails { event, ledger, number, round, brief: "" };
        if let Some(path) = &self.pairings {
            terminal::write_pdf(path, print::pairings_sheet(details, self.paper))?;
        }
        if let Some(path) = &self.slips {
            terminal::write_pdf(path, print::result_slips(details, self.paper))?;
        }
        if let Some(path) = &self.standings {
            terminal::write_pdf(path, print::standings_sheet(event, ledger, self.paper))?;
        }
        Ok(())
    }
}

fn show_standings(ledger: &Ledger) {
    if ledger.rounds.is_empty() {
        return;
    }
    let [first, second] = ledger.scoring.tie_breaks();
    let rows = ledger.standings().into_iter().map(|row| {
        let (rank, points) = (row.rank.to_string(), row.points.to_string());
        let [first, second] = [first, second].map(|by| row.tie_break(by));
        vec![rank, row.name.to_owned(), row.record(), points, first, second, row.about()]
    });
    terminal::say(format!("Standings {}", ledger.progress().to_lowercase()));
    let headings = ["Rank", "Player", "W-D-L", "Points", first.name(), second.name(), ""];
    terminal::say(format!("{}\n", terminal::table(headings, rows)));
}

fn show_round(ledger: &Ledger, pairing: &Pairing) {
    let name = |player| ledger.name(player).to_owned();
    let tables =
        (1..).zip(&pairing.tables).map(|(n, [a, b])| vec![format!("{n}"), name(*a), name(*b)]);
    let byes = pairing.byes.iter().map(|player| vec!["Bye".into(), name(*player)]);
    terminal::say(format!("Round {}", ledger.rounds.len() + 1));
    terminal::say(terminal::table(["Table", "Player", "Opponent"], tables.chain(byes)));
}
