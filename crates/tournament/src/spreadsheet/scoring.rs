//! An event's scoring in one cell: `win 5, draw 2, bye 4, tie-break vp`.

use crate::Scoring;

pub(super) fn write(Scoring { win, draw, bye, first_tie_break }: Scoring) -> String {
    format!("win {win}, draw {draw}, bye {bye}, tie-break {}", first_tie_break.key())
}

/// Whatever the cell leaves out is as usual.
pub(super) fn read(cell: &str) -> Result<Scoring, String> {
    let example = write(Scoring::default());
    let scoring =
        parse(cell).ok_or(format!("The scoring is \"{cell}\". Write it as \"{example}\"."))?;
    scoring.problem().map_or(Ok(scoring), |problem| Err(problem.into()))
}

fn parse(cell: &str) -> Option<Scoring> {
    let text =
        cell.to_lowercase().replace("tie-break", "tiebreak").replace("tie break", "tiebreak");
    let mut words = text.split([' ', ',', ';', ':', '=']).filter(|word| !word.is_empty());
    let mut scoring = Scoring::default();
    while let Some(key) = words.next() {
        let value = words.next()?;
        match key {
            "win" => scoring.win = value.parse().ok()?,
            "draw" => scoring.draw = value.parse().ok()?,
            "bye" => scoring.bye = value.parse().ok()?,
            "tiebreak" => scoring.first_tie_break = value.parse().ok()?,
            _ => return None,
        }
    }
    Some(scoring)
}
