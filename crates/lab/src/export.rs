//! Tables for a spreadsheet or a forum.

use crate::{Figure, Grid};

/// Tables one below another, each under its title. Chances are fractions of 1, to nine places, and
/// a comparison has a column for before and one for after.
pub fn csv(tables: &[Grid]) -> String {
    tables.iter().map(one_csv).collect::<Vec<_>>().join("\n")
}

fn one_csv(table: &Grid) -> String {
    let compares = table.rows.iter().any(|row| !row.before.is_empty());
    let suffixes: &[&str] = if compares { &[" before", " after"] } else { &[""] };
    let headings = (table.columns.iter())
        .flat_map(|column| suffixes.iter().map(move |suffix| format!("{column}{suffix}")));
    let mut text = line(&table.title, [table.measure.clone()]) + &line(table.corner, headings);
    for row in &table.rows {
        let cells = row.cells.iter().enumerate();
        let cells = cells.flat_map(|(column, now)| row.before.get(column).into_iter().chain([now]));
        text += &line(&row.label, cells.map(field));
    }
    text
}

fn field(figure: &Figure) -> String {
    match (figure, figure.number()) {
        // Adding 0 turns -0 into 0.
        (_, Some(number)) => ((number * 1e9).round() / 1e9 + 0.0).to_string(),
        // A spreadsheet would take a bare 3/6 for a date.
        (Figure::Text(text), _) => text.replace('/', " then "),
        _ => String::new(),
    }
}

fn line(first: &str, rest: impl IntoIterator<Item = String>) -> String {
    import::sheet::line(&[first.to_owned()].into_iter().chain(rest).collect::<Vec<_>>())
}

/// Tables one below another, each under its title.
pub fn bbcode(tables: &[Grid]) -> String {
    let row = |tag: &str, cells: Vec<String>| {
        let cells: Vec<_> = cells.iter().map(|cell| format!("[{tag}]{cell}[/{tag}]")).collect();
        format!("[tr]{}[/tr]\n", cells.concat())
    };
    let one = |table: &Grid| {
        let (Grid { title, measure, .. }, headings) = (table, row("th", table.headings()));
        let rows: String = table.rows.iter().map(|it| row("td", it.texts())).collect();
        format!("[b]{title}[/b]\n[i]{measure}[/i]\n[table]\n{headings}{rows}[/table]\n")
    };
    tables.iter().map(one).collect::<Vec<_>>().join("\n")
}
