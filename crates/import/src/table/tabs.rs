//! Finds the list among the sheets of a workbook.

use army::Force;

use super::{columns, read::roster_in};
use crate::{Imported, Problem, Rejected, format, sheet::Tab};

/// The first sheet that has a table of units, with any that is named as the Auxiliaries. Without a
/// table, the first sheet is read as a typed list.
pub(crate) fn read_tabs(tabs: &[Tab]) -> Result<Imported, Rejected> {
    let tables = tabs.iter().filter_map(|tab| Some((tab, columns::find(&tab.source)?)));
    let mut tables: Vec<_> = tables.filter(|(_, sheet)| !sheet.rows.is_empty()).collect();
    let is_auxiliary = |tab: &Tab| tab.name.parse() == Ok(Force::Auxiliary);
    // A sheet of prices or statistics has no slots, and one of Auxiliaries is not the list itself.
    tables.sort_by_key(|(tab, sheet)| (is_auxiliary(tab), !sheet.has(columns::CATEGORY)));

    let located = |tab: &Tab, problems: Vec<Problem>| {
        problems.into_iter().map(|it| it.in_sheet((tabs.len() > 1).then_some(tab))).collect()
    };
    let read = |tab: &Tab, result: Result<Imported, Rejected>| match result {
        Ok(it) => Ok(Imported { warnings: located(tab, it.warnings), ..it }),
        Err(Rejected { problems }) => Err(Rejected { problems: located(tab, problems) }),
    };
    let Some(first) = tables.first().map(|(tab, _)| *tab).or(tabs.first()) else {
        return Err(Rejected::because("The workbook is empty."));
    };
    let mut imported = match tables.first() {
        Some((_, sheet)) => read(first, roster_in(sheet))?,
        None => read(first, format::read(&as_typed(first)))?,
    };
    let auxiliaries = tables.iter().skip(1).find(|(tab, _)| is_auxiliary(tab));
    if let Some((tab, sheet)) = auxiliaries {
        let Imported { roster, warnings } = read(tab, roster_in(sheet))?;
        imported.roster.add_auxiliaries(roster);
        imported.warnings.extend(warnings);
    }
    let is_read =
        |tab: &Tab| tab.name == first.name || auxiliaries.is_some_and(|it| it.0.name == tab.name);
    let others: Vec<_> = tabs.iter().filter(|tab| !is_read(tab)).map(|tab| &*tab.name).collect();
    if !others.is_empty() {
        imported.warnings.push(Problem::new(format!(
            "The list was read from the sheet \"{}\". These were left out: {}.",
            first.name,
            others.join(", ")
        )));
    }
    Ok(imported)
}

/// A line for each row, which is indented if it starts to the right of the others.
fn as_typed(tab: &Tab) -> String {
    let rows = tab.source.splittings().next().unwrap_or_default();
    let starts = |cells: &[String]| cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = rows.iter().map(|row| starts(&row.cells)).min().unwrap_or(0);
    let (mut text, mut line) = (String::new(), 1);
    for row in rows {
        // Lines keep the numbers of their rows, but for a gap that is absurdly long.
        text += &"\n".repeat((row.line - line).min(100));
        text += if starts(&row.cells) > margin { "  " } else { "" };
        text += &row.filled().collect::<Vec<_>>().join(" ").replace('\n', " ");
        line = row.line;
    }
    text
}
