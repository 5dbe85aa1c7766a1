//! Keeps in memory whatever is in use, and whatever was used most recently.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use crate::lock;

/// It has only one `T` for an id at a time. It holds more than `CAPACITY` only while they are in use.
#[derive(Default)]
pub(crate) struct Cache<T, const CAPACITY: usize>(Mutex<Contents<T>>);

#[derive(Default)]
struct Contents<T> {
    /// Each with the count of uses when it was last asked for.
    items: BTreeMap<String, (u64, Arc<T>)>,
    uses: u64,
}

impl<T: Default, const CAPACITY: usize> Cache<T, CAPACITY> {
    pub(crate) fn get(&self, id: &str) -> Arc<T> {
        // Declared first, so that they are dropped once the cache is unlocked.
        let mut removed = Vec::new();
        let Contents { items, uses } = &mut *lock(&self.0);
        while items.len() >= CAPACITY && !items.contains_key(id) {
            let idle = items.iter().filter(|(_, (_, item))| Arc::strong_count(item) == 1);
            let Some((oldest, _)) = idle.min_by_key(|(_, (used, _))| *used) else { break };
            removed.push(items.remove(&oldest.clone()));
        }
        let (used, item) = items.entry(id.to_owned()).or_default();
        *uses += 1;
        *used = *uses;
        Arc::clone(item)
    }

    /// The one for an id if it is in memory, which does not count as a use.
    pub(crate) fn peek(&self, id: &str) -> Option<Arc<T>> {
        lock(&self.0).items.get(id).map(|(_, item)| Arc::clone(item))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_up_the_longest_unused_and_never_one_that_is_held() {
        let cache = Cache::<(), 3>::default();
        let held = cache.get("held");
        for id in ["a", "b", "a", "c"] {
            cache.get(id);
        }
        assert!(lock(&cache.0).items.keys().eq(["a", "c", "held"]));
        let crowd = ["x", "y", "z"].map(|id| cache.get(id));
        assert!(Arc::ptr_eq(&held, &cache.get("held")) && Arc::ptr_eq(&crowd[0], &cache.get("x")));
    }
}
