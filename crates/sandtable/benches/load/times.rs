//! Timing answers.

use std::time::Instant;

use crate::client::{Client, Move, Reply, Sent};

/// An answer's reply, and the milliseconds from sending the first byte to reading the last.
pub(crate) fn timed(client: &Client, answer: &Move) -> Sent<(Reply, f64)> {
    let start = Instant::now();
    let reply = client.send(answer)?;
    Ok((reply, start.elapsed().as_secs_f64() * 1e3))
}

/// The least time that this many in a hundred were within.
pub(crate) fn percentile(times: &[f64], percent: usize) -> f64 {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    times[(times.len() * percent).div_ceil(100) - 1]
}
