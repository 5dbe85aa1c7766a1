//! A map in plain ASCII, for a fixed-width font.

use board::{Edge, Inches, Point, Scene, SceneMarker, Table, Terrain, TerrainKind};

const MOST_COLUMNS: f64 = 48.0;
const MOST_ROWS: f64 = 24.0;
/// How many times taller than wide a character is.
const ASPECT: f64 = 2.0;

const SYMBOLS: [(char, &str); 7] = [
    ('#', "blocks sight, cover"),
    (':', "cover"),
    ('^', "blocks sight"),
    ('X', "impassable"),
    ('.', "open zone"),
    ('*', "destroyed marker"),
    ('?', "marker"),
];

/// The letter that stands for a seat's units. In lower case it fills the seat's zone.
pub(super) fn letter(seat: u8) -> char {
    char::from(b'A' + seat % 8)
}

/// The table as seen from an edge, with its clock and legend. It holds no bracket.
pub(super) fn draw(scene: &Scene, seen_from: Edge) -> String {
    let grid = Grid::new(scene.table, seen_from);
    let row = |row| (0..grid.columns).map(move |column| ground(scene, grid, column, row)).collect();
    let mut cells: Vec<Vec<char>> = (0..grid.rows).map(row).collect();
    let units = scene.units.iter().map(|unit| (unit.disc.centre, letter(unit.seat)));
    let models =
        scene.squads.iter().flat_map(|it| it.models.iter().map(|at| (*at, letter(it.seat))));
    let markers = scene.markers.iter().map(|it| (it.at, marker(it)));
    for (at, symbol) in units.chain(models).chain(markers) {
        let (column, row) = grid.cell(at);
        cells[row][column] = symbol;
    }

    let hour = |quarters: u8| seen_from.hour().turned(3 * quarters).get();
    let border = |hour: u8| format!("   +{:-^1$}+", format!(" {hour} "), grid.columns);
    let mut lines = vec![border(hour(2))];
    lines.extend(cells.iter().enumerate().map(|(row, cells)| {
        let cells: String = cells.iter().collect();
        match row == grid.rows / 2 {
            true => format!("{:>2} |{cells}| {}", hour(1), hour(3)),
            false => format!("   |{cells}|"),
        }
    }));
    lines.extend([border(hour(0)), format!("   {} table", scene.table)]);
    let legend = legend(&cells.concat());
    lines.extend(legend.chunks(2).map(|pair| format!("   {}", pair.join("   "))));
    lines.join("\n")
}

/// What each kind of symbol in `cells` means.
fn legend(cells: &[char]) -> Vec<String> {
    let kinds = [('1'..='9', "1 marker"), ('A'..='H', "A unit"), ('a'..='h', "a zone")];
    let kinds = kinds.into_iter().filter(|(kind, _)| cells.iter().any(|cell| kind.contains(cell)));
    let symbols = SYMBOLS.into_iter().filter(|(symbol, _)| cells.contains(symbol));
    let symbols = symbols.map(|(symbol, meaning)| format!("{symbol} {meaning}"));
    kinds.map(|(_, meaning)| meaning.to_owned()).chain(symbols).collect()
}

fn marker(marker: &SceneMarker) -> char {
    match marker.label.as_bytes() {
        _ if marker.removed => '*',
        [digit @ b'1'..=b'9'] => char::from(*digit),
        _ => '?',
    }
}

/// The terrain in a cell, or else its zone, which is shaded in every other cell.
fn ground(scene: &Scene, grid: Grid, column: usize, row: usize) -> char {
    let spot = grid.spot(column, row);
    let covers = |piece: &&Terrain| piece.shape.contains(spot);
    if let Some(piece) = scene.terrain.iter().filter(covers).max_by_key(|piece| piece.impassable) {
        return match piece.kind {
            _ if piece.impassable => 'X',
            TerrainKind::SightAndCover => '#',
            TerrainKind::Cover => ':',
            TerrainKind::Sight => '^',
        };
    }
    let is_shaded = (column + row).is_multiple_of(2);
    let zone = scene.zones.iter().find(|it| is_shaded && it.zone.contains(scene.table, spot));
    zone.map_or(' ', |zone| zone.seat.map_or('.', |seat| letter(seat).to_ascii_lowercase()))
}

/// The table, turned and cut into cells.
#[derive(Clone, Copy)]
struct Grid {
    table: Table,
    seen_from: Edge,
    columns: usize,
    rows: usize,
}

impl Grid {
    fn new(table: Table, seen_from: Edge) -> Self {
        let (width, depth) = (table.width().as_f64(), table.depth().as_f64());
        let (across, down) = match seen_from {
            Edge::Six | Edge::Twelve => (width, depth / ASPECT),
            Edge::Three | Edge::Nine => (depth, width / ASPECT),
        };
        let scale = (MOST_COLUMNS / across).min(MOST_ROWS / down);
        let cells = |length: f64| ((length * scale).round() as usize).max(4);
        Self { table, seen_from, columns: cells(across), rows: cells(down) }
    }

    /// The middle of a cell.
    fn spot(self, column: usize, row: usize) -> Point {
        let share = |cell, cells| (cell as f64 + 0.5) / cells as f64;
        let (across, down) = (share(column, self.columns), share(row, self.rows));
        let (x, y) = match self.seen_from {
            Edge::Six => (across, down),
            Edge::Twelve => (1.0 - across, 1.0 - down),
            Edge::Three => (down, 1.0 - across),
            Edge::Nine => (1.0 - down, across),
        };
        let along = |side: Inches, share: f64| (side.hundredths() as f64 * share) as i64;
        Point::from_hundredths(along(self.table.width(), x), along(self.table.depth(), y))
    }

    /// The column and row of the cell that is nearest to a spot.
    fn cell(self, spot: Point) -> (usize, usize) {
        let x = spot.x.as_f64() / self.table.width().as_f64();
        let y = spot.y.as_f64() / self.table.depth().as_f64();
        let (across, down) = match self.seen_from {
            Edge::Six => (x, y),
            Edge::Twelve => (1.0 - x, 1.0 - y),
            Edge::Three => (1.0 - y, x),
            Edge::Nine => (y, 1.0 - x),
        };
        let cell = |share: f64, cells: usize| ((share * cells as f64) as usize).min(cells - 1);
        (cell(across, self.columns), cell(down, self.rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_holds_its_own_middle_from_every_edge() {
        for edge in [Edge::Twelve, Edge::Three, Edge::Six, Edge::Nine] {
            let grid = Grid::new(Table::STANDARD, edge);
            assert_eq!(grid.cell(grid.spot(3, 11)), (3, 11));
        }
    }

    #[test]
    fn the_viewers_edge_is_at_the_bottom_and_the_clock_runs_clockwise() {
        let mut scene = Scene::new(Table::STANDARD);
        let at = Point::whole(72, 0);
        scene.markers.push(SceneMarker { at, label: "4".into(), seat: None, removed: false });
        let map = draw(&scene, Edge::Three);
        let lines: Vec<_> = map.lines().collect();
        assert!(lines[0].contains(" 9 ") && lines[25].contains(" 3 "), "{map}");
        assert!(lines[13].starts_with(" 6 |") && lines[13].ends_with("| 12"), "{map}");
        assert!(lines[24].ends_with("4|"), "{map}");
    }
}
