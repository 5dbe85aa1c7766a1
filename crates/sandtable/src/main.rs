//! The command line.

mod battles;
mod data;
mod house_rules;
mod lab;
mod odds;
mod pair;
mod playtest;
mod reading;
mod report;
mod roster;
mod serve;
mod terminal;

use std::{
    io::{IsTerminal, stdin},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
use terminal::Failure;

/// A referee on your phones for old-edition Warhammer 40,000 house rules.
///
/// With no command, on a desktop, it serves and opens the browser.
///
/// Exit status: 0 success, 1 an illegal list, 2 bad input or usage.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the referee to phones on this network
    Serve(serve::Serve),
    /// Copy every game, list and tournament, even while the server runs
    Backup(data::Backup),
    /// Read, check and print army lists
    #[command(subcommand)]
    Roster(roster::Command),
    /// Work out exact odds
    #[command(subcommand)]
    Odds(odds::Command),
    /// Study 41kR's rules, and what a change to them does
    #[command(subcommand)]
    Lab(lab::Command),
    /// Fight many battles between two bots, and say what they come to
    Playtest(Box<playtest::Command>),
    /// Show or print house rules
    #[command(subcommand)]
    Rules(house_rules::Command),
    /// Pair the next round of a tournament, from a spreadsheet of its results
    Pair(pair::Pair),
    /// Write a battle report from a game file
    Report(report::Report),
    /// Print a script that completes commands in a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    if std::env::args_os().len() == 1 && serve::has_a_desktop() {
        return serve::Serve::on_the_desktop().map_or_else(report_and_wait, |()| ExitCode::SUCCESS);
    }
    let done = match Cli::parse().command {
        Command::Serve(serve) => serve.run(),
        Command::Backup(backup) => backup.run(),
        Command::Roster(command) => command.run(),
        Command::Odds(command) => command.run(),
        Command::Lab(command) => command.run(),
        Command::Playtest(command) => command.run(),
        Command::Rules(command) => command.run(),
        Command::Pair(pair) => pair.run(),
        Command::Report(report) => report.run(),
        Command::Completions { shell } => completions(shell),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// The window that a double click opens closes with the program, so the reason must be left to be read.
fn report_and_wait(failure: Failure) -> ExitCode {
    let status = failure.report();
    if stdin().is_terminal() {
        terminal::say("Press Enter to close.");
        stdin().lines().next();
    }
    status
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sandtable", &mut script);
    terminal::say(String::from_utf8_lossy(&script).trim_end());
    Ok(())
}
