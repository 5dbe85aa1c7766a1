//! Lines that describe a unit and are no selection: its rules, its profiles, and their headings.

use army::SpecialRule;

use super::{label, words::is_in};
use crate::{listing::RawProfile, spelling};

const STATS: &str =
    "m ws bs s t w i a ld sv save front side rear f r hp range strength str ap type";

#[derive(Clone, Debug)]
pub(super) enum Detail {
    Rules(Vec<SpecialRule>),
    /// A nameless one is that of the line above.
    Profile(RawProfile),
    /// A label or the headings of a table, which say nothing themselves.
    Label,
}

/// Reads details line by line, since a table's headings are on a line above its rows.
#[derive(Default)]
pub(super) struct Details {
    headings: Vec<String>,
}

impl Details {
    pub(super) fn read(&mut self, text: &str) -> Option<Detail> {
        let cells = cells(text);
        let is_stat = |cell: &&&str| is_in(STATS, &spelling::key(cell));
        if cells.iter().filter(is_stat).count() >= 4 && !text.contains(|c: char| c.is_ascii_digit())
        {
            self.headings = cells.into_iter().map(str::to_owned).collect();
            return Some(Detail::Label);
        }
        if let Some(row) = self.row(text, &cells) {
            return Some(Detail::Profile(row));
        }
        self.headings.clear();
        with_bars(text).or_else(|| stat_line(text)).map(Detail::Profile).or_else(|| labelled(text))
    }

    fn row(&self, text: &str, cells: &[&str]) -> Option<RawProfile> {
        let first_stat = self.headings.iter().position(|it| is_in(STATS, &spelling::key(it)))?;
        let (name, headings, values) = if text.contains(['\t', '|']) {
            let skipped = usize::from(first_stat > 0);
            (cells.len() > 3).then_some(())?;
            (cells[0].to_owned(), &self.headings[skipped..], &cells[1..])
        } else {
            let headings = &self.headings[first_stat..];
            let (name, values) = cells.split_at(cells.len().checked_sub(headings.len())?);
            let is_value = |it: &&str| it.starts_with(|c: char| c.is_ascii_digit() || c == '-');
            values.iter().all(is_value).then_some(())?;
            (name.join(" "), headings, values)
        };
        let columns = headings.iter().zip(values).map(|(it, value)| RawProfile::column(it, value));
        Some(RawProfile { name, kind: String::new(), columns: columns.collect() })
    }
}

fn cells(text: &str) -> Vec<&str> {
    match text.contains(['\t', '|']) {
        true => text.split(['\t', '|']).map(str::trim).collect(),
        false => text.split_whitespace().collect(),
    }
}

/// "Rifle: Range:24"|Strength:4|AP:5|Type:Rapid Fire"
fn with_bars(text: &str) -> Option<RawProfile> {
    let (first, rest) = text.split_once('|')?;
    let (name_and_heading, value) = first.rsplit_once(':')?;
    let (name, heading) = name_and_heading.rsplit_once(':')?;
    let others = rest.split('|').filter_map(|cell| cell.split_once(':'));
    let columns = [(heading, value)].into_iter().chain(others);
    let columns = columns.map(|(heading, value)| RawProfile::column(heading.trim(), value));
    Some(RawProfile { name: spelling::tidy(name), kind: String::new(), columns: columns.collect() })
}

/// "Elder: WS4 BS4 S4 T4 W1 I4 A2 Ld9 Sv3+", with or without the name.
fn stat_line(text: &str) -> Option<RawProfile> {
    let column = |word: &&str| {
        let (heading, value) =
            word.trim_end_matches(',').split_at(word.find(|c: char| c.is_ascii_digit())?);
        let heading = heading.trim_end_matches([':', '=']);
        is_in(STATS, &heading.to_lowercase()).then(|| RawProfile::column(heading, value))
    };
    let words: Vec<_> = text.split_whitespace().collect();
    let (name, stats) = words.split_at(words.iter().position(|word| column(word).is_some())?);
    let columns: Vec<_> = stats.iter().map(column).collect::<Option<_>>()?;
    let name = name.join(" ").trim_end_matches([':', '-', ' ']).to_owned();
    let is_only_a_name = !name.contains(|c: char| c.is_ascii_digit());
    let is_stat_line = columns.len() >= 4 && is_only_a_name;
    is_stat_line.then_some(RawProfile { name, kind: String::new(), columns })
}

/// The rules that early BattleScribe puts in brackets on a line of their own.
pub(super) fn bracketed_rules(text: &str) -> Option<Detail> {
    let ("", list) = label::with_remark(text) else { return None };
    label::Priced::bracketed(text).points.is_none().then(|| Detail::Rules(label::rules(list)))
}

fn labelled(text: &str) -> Option<Detail> {
    let (label, list) = text.split_once(':')?;
    let label = spelling::key(label);
    if is_in("rules specialrules sonderregeln", &label) {
        return Some(Detail::Rules(label::rules(list)));
    }
    let has_cost = label::Priced::bracketed(list).points.is_some();
    (is_in("categories abilities profiles unit weapon", &label)
        && !has_cost
        && !list.contains(|c: char| c.is_ascii_digit()))
    .then_some(Detail::Label)
}
