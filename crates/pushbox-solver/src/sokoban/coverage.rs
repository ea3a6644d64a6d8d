//! Counts of how often each path of the solver ran, so that a test can fail if one never did.

#[cfg(test)]
use std::collections::BTreeMap;
#[cfg(test)]
use std::sync::{Arc, Mutex};

/// Outside the tests it holds nothing and costs nothing. Clones share their counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Coverage {
    #[cfg(test)]
    counts: Option<Arc<Mutex<BTreeMap<&'static str, u64>>>>,
}

impl Coverage {
    /// Notes that the path of this name ran. The tests list the names.
    #[inline(always)]
    pub(crate) fn hit(&self, _path: &'static str) {
        #[cfg(test)]
        if let Some(counts) = &self.counts {
            *counts.lock().unwrap().entry(_path).or_default() += 1;
        }
    }
}

#[cfg(test)]
impl Coverage {
    pub(crate) fn counting() -> Self {
        Self { counts: Some(Arc::default()) }
    }

    pub(crate) fn counts(&self) -> BTreeMap<&'static str, u64> {
        self.counts.as_ref().unwrap().lock().unwrap().clone()
    }
}
