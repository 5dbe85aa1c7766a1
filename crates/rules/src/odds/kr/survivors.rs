//! What is left of a unit, with like models counted together.

use crate::kr::Body;

/// One living model: which of the target's kinds it is, and the Wounds that it has left.
pub(super) type Model = (u8, u8);

/// How many models there are of each sort. They are in the order that they take hits (KR-12): by
/// kind, and within a kind, the most wounded first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Survivors(Vec<(Model, u16)>);

impl Survivors {
    pub(super) fn unhurt(kinds: &[Kind]) -> Self {
        Self((0..).zip(kinds).map(|(at, kind)| ((at, kind.body.wounds), kind.count)).collect())
    }

    pub(super) fn in_line(&self) -> impl Iterator<Item = Model> {
        self.0.iter().flat_map(|&(model, count)| std::iter::repeat_n(model, count.into()))
    }

    /// The same, but that one such model has these Wounds left.
    pub(super) fn with(&self, model @ (kind, _): Model, left: u8) -> Self {
        let mut sorts = Vec::with_capacity(self.0.len() + 1);
        sorts.extend(self.0.iter().map(|&(it, count)| (it, count - u16::from(it == model))));
        match sorts.binary_search_by_key(&(kind, left), |(model, _)| *model) {
            Ok(at) => sorts[at].1 += 1,
            Err(at) => sorts.insert(at, ((kind, left), 1)),
        }
        sorts.retain(|&((_, wounds), count)| wounds > 0 && count > 0);
        Self(sorts)
    }

    pub(super) fn models(&self) -> u32 {
        self.0.iter().map(|(_, count)| u32::from(*count)).sum()
    }

    pub(super) fn wounds(&self) -> u32 {
        self.0.iter().map(|&((_, wounds), count)| u32::from(wounds) * u32::from(count)).sum()
    }
}

/// Like models in a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kind {
    pub(super) count: u16,
    pub(super) body: Body,
    /// With the saves that it has against a blast or template.
    pub(super) under_blast: Body,
}
