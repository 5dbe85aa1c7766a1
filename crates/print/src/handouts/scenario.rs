//! A rolled scenario: its map, its missions, its steps and a track for the score.

use board::{Area, Inches};
use draw::map;
use game::{Checklist, Game, View};
use rules::{
    HouseRules, Item, Section, Terms,
    battle::{Task, turns::Length},
    words,
};

use crate::{Block, Column, Fit, Paper, Pdf, PrintError, Prose, Sheet, sheet};

/// The most turns that the track has room for.
const MOST_TURNS: usize = 20;
/// About how many characters fill a line of the checklist.
const LINE: usize = 58;

/// One page to play a game's scenario from. It shows only what every seat may see.
///
/// Fails with [`PrintError::NoScenario`] until the game has its missions.
pub fn scenario_sheet(game: &Game, paper: Paper) -> Result<Pdf, PrintError> {
    let view = game.view(None);
    if !view.has_missions {
        return Err(PrintError::NoScenario);
    }
    sheet(&compose(&view, game.terms(), &game.checklist()), paper, Fit::OnePage)
}

fn compose(view: &View<'_>, terms: &Terms, checklist: &Checklist<'_>) -> Sheet {
    // Sections without a rule are of the moment, or list the house rules, which the checklist applies.
    let sections = view.briefing.iter().filter(|section| section.rule.is_some());
    let (own, shared): (Vec<_>, Vec<_>) = sections.partition(|section| section.seat.is_some());
    let mut ground: Vec<_> = shared.into_iter().flat_map(|it| section(it, view)).collect();
    if ground.is_empty() {
        let ruled = Block::table([Column::left("Zones, objectives and VP")], [[""]; 8]);
        ground = vec![Block::heading("Your mission"), ruled];
    }
    Sheet {
        title: view.title.clone(),
        subtitle: subtitle(view),
        blocks: vec![
            Block::Columns(vec![table_map(view, terms), ground]),
            Block::Columns(own.into_iter().map(|mission| section(mission, view)).collect()),
            steps(checklist),
            Block::heading("Turns and score"),
            track(view, checklist.length),
        ],
        footer: footer(&terms.house),
    }
}

fn footer(house: &HouseRules) -> String {
    let rules = match house.changes().len() {
        0 => "the rules as written".to_owned(),
        _ if house.name == HouseRules::default().name => "this game's house rules".to_owned(),
        _ => format!("the house rules “{}”", house.name),
    };
    format!("The steps follow {rules}. Each ends with its number in Sandtable's rulebook.")
}

fn subtitle(view: &View<'_>) -> String {
    let players = match view.players.as_slice() {
        [first, second] => format!("{} against {}", first.name, second.name),
        players => format!("{} players", players.len()),
    };
    format!("{players} · {} · {} points", view.edition, view.points)
}

/// The table, lying across the page. Until objectives are placed, it shows any limit on them.
fn table_map(view: &View<'_>, terms: &Terms) -> Vec<Block> {
    let mut scene = view.map.scene.clone();
    let radius = terms.scenario.objectives_within(terms).filter(|_| scene.markers.is_empty());
    scene.legal = radius.map(|radius| {
        Area::new(scene.table, Inches::ZERO).within("the centre", scene.table.centre(), radius)
    });
    let note = match scene.units.is_empty() {
        false => Some("A unit bears its player's number from the track below.".into()),
        true => radius.map(|radius| format!("Objectives go within {radius} of the centre.")),
    };
    let note = note.map(|note: String| Block::Paragraph(Prose::default().italic(note)));
    let [_, long_edge] = scene.table.long_edges();
    [Block::Figure(map(&scene, long_edge))].into_iter().chain(note).collect()
}

/// Goals get a box to tick, and other items are listed under them.
fn section(section: &Section, view: &View<'_>) -> Vec<Block> {
    let owner = view.players.iter().find(|player| Some(player.seat) == section.seat);
    let owner = owner.map(|player| format!("{} · ", player.name)).unwrap_or_default();
    let title = if section.title == view.title { "The mission" } else { &section.title };
    let (goals, facts): (Vec<_>, Vec<_>) = section.items.iter().partition(|it| it.done.is_some());
    let goal = |item: &Item| Prose::default().bold(format!("{}. ", item.label)).plain(&item.text);
    vec![
        Block::heading(owner + title),
        Block::checklist(goals.into_iter().map(goal)),
        Block::pairs(facts.into_iter().map(|item| (&item.label, words::capitalised(&item.text)))),
    ]
}

/// The checklist in two columns of about the same length.
fn steps(checklist: &Checklist<'_>) -> Block {
    let mut rows = Vec::new();
    for (title, tasks) in &checklist.stages {
        for (index, task) in tasks.iter().enumerate() {
            rows.push(((index == 0).then_some(*title), step(task)));
        }
    }
    // In half lines.
    let height = |rows: &[(Option<&str>, Prose)]| -> usize {
        let lines = |text: &Prose| text.as_str().len().div_ceil(LINE);
        rows.iter().map(|(title, text)| 2 * lines(text) + 1 + title.map_or(0, |_| 4)).sum()
    };
    let taller = |at: &usize| height(&rows[..*at]).max(height(&rows[*at..]) + 4);
    let (left, right) = rows.split_at((0..rows.len()).min_by_key(taller).unwrap_or(0));
    let resumed = left.iter().rev().find_map(|(title, _)| *title);
    let column = |rows: &[(Option<&str>, Prose)]| {
        let mut blocks = Vec::new();
        for (title, text) in rows {
            let resumed =
                resumed.filter(|_| blocks.is_empty()).map(|it| format!("{it}, continued"));
            blocks.extend(title.map(str::to_owned).or(resumed).map(Block::heading));
            blocks.push(Block::checklist([text.clone()]));
        }
        blocks
    };
    Block::Columns(vec![column(left), column(right)])
}

fn step(task: &Task) -> Prose {
    // A rule's number is never split at its hyphen.
    let rule = task.rule.replace('-', "\u{2011}");
    Prose::default().bold(format!("{}. ", task.name)).plain(format!("{} ", task.text)).italic(rule)
}

/// A box for each player's every turn, and room for their points.
fn track(view: &View<'_>, length: Length<'_>) -> Block {
    let fixed = (1..=length.turns).map(|turn| turn.to_string());
    let extra = (usize::from(length.turns) + 1..).zip(length.goes_on);
    let extra = extra.map(|(turn, needs)| format!("{turn} ({needs}+)"));
    let turns: Vec<_> = fixed.chain(extra).take(MOST_TURNS).collect();
    let has_rerolls = view.players.iter().any(|player| player.rerolls.is_some());
    let columns = [Column::left("Turn")]
        .into_iter()
        .chain(turns.iter().map(Column::centre))
        .chain(has_rerolls.then(|| Column::centre("Rerolls")))
        .chain([Column::left("VP scored"), Column::centre("Total")]);
    let rows = view.players.iter().map(|player| {
        let name = Prose::default().bold(format!("{}\u{a0}", player.seat.index() + 1));
        let boxes = turns.iter().map(|_| "☐".into());
        let rerolls = player.rerolls.map(|left| "○ ".repeat(left.into()).into());
        [name.plain(player.name)].into_iter().chain(boxes).chain(rerolls)
    });
    Block::table(columns, rows)
}
