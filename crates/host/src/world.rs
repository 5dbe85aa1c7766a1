//! The clock and the sources of chance, which tests can hold still.

use std::{io, time::SystemTime};

use dice::Seeded;
use engine::record::Moment;

use crate::Error;

pub trait World: Send + Sync {
    fn now(&self) -> Moment;

    /// The bytes of a new id or token.
    fn id(&self) -> Result<[u8; 16], Error>;

    /// The dice for one answer.
    fn dice(&self) -> Result<Seeded, Error>;
}

/// The operating system's clock and randomness.
#[derive(Clone, Copy, Debug)]
pub struct RealWorld;

impl World for RealWorld {
    fn now(&self) -> Moment {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
    }

    fn id(&self) -> Result<[u8; 16], Error> {
        random()
    }

    fn dice(&self) -> Result<Seeded, Error> {
        random().map(Seeded::from_key)
    }
}

fn random<const N: usize>() -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(bytes)
}
