//! Army lists, as players save them.

#![cfg(test)]

mod any_input;
mod carriers;
mod common;
mod formats;
mod guesses;
mod named;
mod own_files;
mod picks;
mod posted;
mod real_files;
mod samples;
mod samples_41kr;
mod second_edition;
mod selections;
mod sheet_columns;
mod sheet_rows;
mod spreadsheets;
mod text;
mod wargear;
mod workbooks;
