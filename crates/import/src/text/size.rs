//! How many models a squad has, when its leader or its extra models are written apart from its count.

/// A number of models, and what else it might be.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) taken: u16,
    pub(super) other: Option<u16>,
}

/// Squads mostly come in fives.
pub(super) fn is_round(count: u16) -> bool {
    count.is_multiple_of(5)
}

impl Size {
    pub(super) fn of(count: u16) -> Self {
        Self { taken: count, other: None }
    }

    /// "Wardens (5), 5 additional Wardens". The count may be the first few, or all of them.
    pub(super) fn with_more(count: u16, more: u16) -> Self {
        let all = count.saturating_add(more);
        match count {
            _ if more >= count => Self::of(all),
            ..=5 => Self { taken: all, other: Some(count) },
            _ => Self { taken: count, other: Some(all) },
        }
    }

    /// "9 Wardens + Elder" are ten, and so are "10 Wardens, Elder with sabre".
    pub(super) fn with_leader(count: u16, follows_plus: bool) -> Self {
        let all = count.saturating_add(1);
        match (follows_plus, is_round(all)) {
            (true, true) => Self::of(all),
            (true, false) if is_round(count) => Self { taken: count, other: Some(all) },
            (true, false) | (false, true) => Self { taken: all, other: Some(count) },
            (false, false) => Self::of(count),
        }
    }
}
