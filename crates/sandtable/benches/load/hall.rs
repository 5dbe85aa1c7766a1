//! Many games at once, each with a live stream for both of its seats.

use std::{
    fmt, fs,
    io::{BufRead, BufReader},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{
    client::{Client, Match, Move, Sent, setups},
    data_folder,
    process::Server,
    times::{percentile, timed},
};

const GAMES: u32 = 256;
const SECONDS: u32 = 40;
/// Between the answers of a game that has the server to itself.
const IDLE_PAUSE: Duration = Duration::from_millis(10);

pub(crate) struct Run {
    idle: Vec<f64>,
    loaded: Vec<f64>,
    events: usize,
    pub(crate) errors: usize,
    /// The server's peak resident memory, where the system tells it.
    pub(crate) megabytes: Option<f64>,
}

#[derive(Default)]
struct Counts {
    events: AtomicUsize,
    /// Streams that have not yet shown the end of their game.
    streams: AtomicUsize,
    cut_off: AtomicUsize,
}

/// A game, and its next answer.
struct Table {
    client: Client,
    game: Match,
    next: Option<Move>,
}

impl Table {
    fn lay(server: &Server, setup: &Value, counts: &Arc<Counts>) -> Sent<Self> {
        let client = server.client();
        let game = client.create(setup)?;
        for token in &game.tokens {
            let stream = server.client().open(&format!("{}/events", game.path), token)?;
            assert_eq!(stream.status(), 200);
            let counts = Arc::clone(counts);
            counts.streams.fetch_add(1, Relaxed);
            thread::spawn(move || follow(stream.into_body(), &counts));
        }
        Ok(Self { next: game.next_move(&client)?, client, game })
    }

    /// Gives how long the next answer took.
    fn answer(&mut self) -> Sent<f64> {
        let (reply, time) = timed(&self.client, self.next.as_ref().unwrap())?;
        self.next = self.game.move_after(&self.client, &reply)?;
        Ok(time)
    }
}

/// Reads a stream until its game ends, or else until it is cut off.
fn follow(stream: ureq::Body, counts: &Counts) {
    let lines = BufReader::with_capacity(1 << 16, stream.into_reader()).lines();
    for view in lines.map_while(Result::ok).filter(|line| line.starts_with("data: {")) {
        counts.events.fetch_add(1, Relaxed);
        if view.contains(r#""finished":true"#) {
            counts.streams.fetch_sub(1, Relaxed);
            return;
        }
    }
    counts.cut_off.fetch_add(1, Relaxed);
}

/// Sixteen games, of which every fourth is on screen against a bot.
fn mix() -> Vec<Value> {
    let (armies, at_the_table) = (import::samples_41kr(), setups());
    let mut at_the_table = at_the_table.iter().cycle().cloned();
    let scenarios: [&[&str]; 4] = [&[], &["engagement"], &["fog-bank"], &[]];
    let mut games = Vec::new();
    for (nth, modules) in scenarios.into_iter().enumerate() {
        let [own, theirs] = [nth, nth + 1].map(|army| &armies[army % armies.len()].roster);
        let players = [
            json!({ "name": "Ann", "roster": own }),
            json!({ "name": "Bo", "roster": theirs, "bot": "steady" }),
        ];
        games.extend(at_the_table.by_ref().take(3));
        games.push(
            json!({ "edition": "41kr", "modules": modules, "screen": true, "players": players }),
        );
    }
    games
}

/// Each game from start to end, with nothing else going on.
fn idle(server: &Server, setups: &[Value]) -> Vec<f64> {
    let mut times = Vec::new();
    for setup in setups {
        let mut table = Table::lay(server, setup, &Arc::default()).unwrap();
        while table.next.is_some() {
            thread::sleep(IDLE_PAUSE);
            times.push(table.answer().unwrap());
        }
    }
    times
}

pub(crate) fn run() -> Run {
    let (data, setups) = (data_folder(), mix());
    let (server, counts) = (Server::start(data.path()), Arc::<Counts>::default());
    let idle = idle(&server, &setups);

    // The games start at different stages, so that they don't all ask the same or end together.
    let lay = |(number, setup)| {
        let mut table = Table::lay(&server, setup, &counts).unwrap();
        for _ in 0..number / 4 % 30 {
            table.answer().unwrap();
            if table.next.is_none() {
                table = Table::lay(&server, setup, &counts).unwrap();
            }
        }
        (number, setup, table)
    };
    let tables: Vec<_> = (0..GAMES).zip(setups.iter().cycle()).map(lay).collect();
    let (start, before) = (Instant::now() + Duration::from_secs(1), counts.events.load(Relaxed));
    let play = |(number, setup, mut table): (u32, &Value, Table)| -> Sent<Vec<f64>> {
        let mut times = Vec::new();
        for second in 0..SECONDS {
            let due = start + Duration::from_secs(1) * (second * GAMES + number) / GAMES;
            thread::sleep(due.saturating_duration_since(Instant::now()));
            times.push(table.answer()?);
            if table.next.is_none() {
                table = Table::lay(&server, setup, &counts)?;
            }
        }
        Ok(times)
    };
    let played: Vec<_> = thread::scope(|scope| {
        let players: Vec<_> = tables.into_iter().map(|it| scope.spawn(|| play(it))).collect();
        players.into_iter().map(|player| player.join().ok().and_then(Result::ok)).collect()
    });

    thread::sleep(Duration::from_secs(1));
    let stopped = played.iter().filter(|times| times.is_none()).count();
    let behind = counts.streams.load(Relaxed).abs_diff(2 * GAMES as usize);
    Run {
        idle,
        loaded: played.into_iter().flatten().flatten().collect(),
        events: counts.events.load(Relaxed) - before,
        errors: stopped + behind + counts.cut_off.load(Relaxed),
        megabytes: peak_megabytes(&server),
    }
}

fn peak_megabytes(server: &Server) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

impl Run {
    pub(crate) fn slowdown(&self) -> f64 {
        percentile(&self.loaded, 99) / percentile(&self.idle, 50)
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, slow, slowest] = [50, 99, 100].map(|rank| percentile(&self.loaded, rank));
        let memory = self.megabytes.map_or("not measured".into(), |peak| format!("{peak:.0} MB"));
        write!(
            f,
            "{} answers, {} events, {} errors. Idle median {:.2} ms. Loaded median {median:.2} ms, \
             99th percentile {slow:.2} ms ({:.1} times), slowest {slowest:.1} ms. Memory {memory}.",
            self.loaded.len(),
            self.events,
            self.errors,
            percentile(&self.idle, 50),
            self.slowdown(),
        )
    }
}
