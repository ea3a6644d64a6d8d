//! One search's account with its limits.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;
use std::time::Duration;

use crate::limits::{Limit, Limits};
use crate::meter::Meter;
use crate::progress::{Interim, Progress};

/// The time between two calls of an observer.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Limits above these are as good as none: a year, and about a year of work.
const ENDLESS_TIME: Duration = Duration::from_secs(365 * 24 * 3600);
const ENDLESS_WORK: u64 = 1 << 50;

/// One search's account with its [`Limits`]. Dropping it returns the memory.
#[derive(Debug)]
pub struct Budget<'a> {
    limits: &'a Limits,
    meter: Arc<Meter>,
    /// The meter's readings when this search began.
    time_before: Duration,
    work_before: u64,
    reported: Duration,
    bytes: usize,
}

impl Limits {
    /// Starts the clock for one search.
    pub fn start(&self) -> Budget<'_> {
        self.shared.searches.fetch_add(1, Relaxed);
        let meter = self.meter.clone().unwrap_or_else(|| Arc::new(Meter::new(false)));
        let (time_before, work_before) = (meter.time(), meter.work());
        Budget { limits: self, meter, time_before, work_before, reported: Duration::ZERO, bytes: 0 }
    }

    /// Passes an interim report to the observers.
    #[doc(hidden)]
    pub fn tell(&self, interim: &Interim) {
        self.on_progress.iter().for_each(|observer| observer(interim.into()));
        self.on_interim.iter().for_each(|observer| observer(interim));
    }
}

impl Budget<'_> {
    /// Whether the search may go on, holding `bytes` in all.
    ///
    /// When memory runs out, the searches that hold more than an equal share are the ones to stop.
    pub fn check(&mut self, bytes: usize) -> Result<(), Limit> {
        let Limits { memory, shared, .. } = self.limits;
        let memory = memory.saturating_sub(shared.held.load(Relaxed));
        let change = bytes.wrapping_sub(self.bytes);
        let total = shared.bytes.fetch_add(change, Relaxed).wrapping_add(change);
        self.bytes = bytes;
        let is_over_share = total > memory && bytes >= memory / shared.searches.load(Relaxed);
        match self.reached() {
            Some(Limit::Cancelled) => Err(Limit::Cancelled),
            _ if is_over_share => Err(Limit::Memory),
            limit => limit.map_or(Ok(()), Err),
        }
    }

    /// The limit that has been reached, other than that on memory.
    fn reached(&self) -> Option<Limit> {
        if self.limits.is_cancelled() || self.meter.is_stopped() {
            Some(Limit::Cancelled)
        } else if self.work() >= self.limits.work {
            Some(Limit::Work)
        } else {
            (self.elapsed() >= self.limits.time).then_some(Limit::Time)
        }
    }

    fn elapsed(&self) -> Duration {
        self.meter.time().saturating_sub(self.time_before)
    }

    /// Counts some work as done, in the units of [`Limits::with_work`].
    pub fn spend(&self, work: u64) {
        self.meter.spend(work);
    }

    /// The work so far, with that of the smaller searches that have had a [`share`](Self::share).
    pub fn work(&self) -> u64 {
        self.meter.work() - self.work_before
    }

    /// The time that is left, which is none once the limits are cancelled or the work is done.
    pub fn time_left(&self) -> Duration {
        if self.reached().is_some() { Duration::ZERO } else { self.limits.time.saturating_sub(self.elapsed()) }
    }

    /// Whether its time and work are as good as unlimited, so that only the memory can end a search that finds nothing.
    #[doc(hidden)]
    pub fn is_endless(&self) -> bool {
        self.limits.time > ENDLESS_TIME && self.limits.work > ENDLESS_WORK
    }

    /// The limits for a smaller search, which may take one of `parts` equal parts of the time and work that are left.
    pub fn share(&self, parts: u32) -> Limits {
        self.fraction(1, parts.max(1))
    }

    pub(crate) fn fraction(&self, taken: u32, parts: u32) -> Limits {
        let time = self.limits.time.saturating_sub(self.elapsed()) / parts * taken;
        let work = self.limits.work.saturating_sub(self.work()) / u64::from(parts) * u64::from(taken);
        let time = if self.limits.is_cancelled() { Duration::ZERO } else { time };
        Limits { time, work, meter: Some(Arc::clone(&self.meter)), ..self.limits.clone() }
    }

    /// Passes the figures to the observer of [`Limits::with_progress`], if there is one and it is due.
    pub fn report(&mut self, states: u64, lower_bound: Option<u64>, best: Option<u64>) {
        if let Some((observer, due)) = self.limits.on_progress.as_ref().zip(self.due_report(Interim::default)) {
            observer(Progress { elapsed: due.elapsed, states, lower_bound, best });
        }
    }

    /// What to [tell](Limits::tell) the observers, if there are any and it is time to.
    #[doc(hidden)]
    pub fn due_report(&mut self, interim: impl FnOnce() -> Interim) -> Option<Interim> {
        let is_observed = self.limits.on_progress.is_some() || self.limits.on_interim.is_some();
        let elapsed = is_observed.then(|| self.elapsed()).filter(|&elapsed| elapsed >= self.reported + REPORT_EVERY)?;
        self.reported = elapsed;
        Some(Interim { elapsed, work: self.work(), ..interim() })
    }

    /// Whether a [`Search`](crate::Search) has had its slice, and should [`pause`](Self::pause).
    #[doc(hidden)]
    pub fn is_slice_over(&self) -> bool {
        self.meter.is_slice_over()
    }

    /// Hands control back to the caller of a [`Search`](crate::Search), until its next slice.
    #[doc(hidden)]
    pub fn pause(&self, interim: Option<Interim>) -> impl Future<Output = ()> + Send + use<> {
        if let Some((mut slicing, interim)) = self.meter.slicing().filter(|it| !it.is_interim_final).zip(interim) {
            slicing.interim = interim;
        }
        let mut has_paused = false;
        std::future::poll_fn(
            move |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
        )
    }

    /// Makes this the search's interim report from now on.
    pub(crate) fn settle(&self, interim: impl FnOnce() -> Interim) {
        if let Some(mut slicing) = self.meter.slicing() {
            (slicing.interim, slicing.is_interim_final) = (interim(), true);
        }
    }
}

impl Drop for Budget<'_> {
    fn drop(&mut self) {
        self.limits.shared.bytes.fetch_sub(self.bytes, Relaxed);
        self.limits.shared.searches.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greedy_search_stops_and_the_modest_one_goes_on() {
        let limits = Limits::default().with_memory(100);
        let (mut greedy, mut modest) = (limits.start(), limits.start());
        assert_eq!(greedy.check(90), Ok(()));
        assert_eq!(modest.check(20), Ok(()));
        assert_eq!(greedy.check(90), Err(Limit::Memory));
        drop(greedy);
        assert_eq!(modest.check(100), Ok(()));
        assert_eq!(modest.check(101), Err(Limit::Memory));
    }

    #[test]
    fn a_clone_cancels_the_original() {
        let limits = Limits::default();
        limits.clone().cancel();
        assert_eq!(limits.start().check(0), Err(Limit::Cancelled));
    }

    #[test]
    fn a_smaller_search_gets_a_share_of_the_work_that_is_left_and_is_charged_to_the_larger() {
        let limits = Limits::default().with_work(100);
        let whole = limits.start();
        whole.spend(20);
        let share = whole.share(2);
        let mut part = share.start();
        let verdicts = [39, 1].map(|work| (part.spend(work), part.check(0)).1);
        assert_eq!((verdicts, whole.work(), limits.start().work()), ([Ok(()), Err(Limit::Work)], 60, 0));
    }
}
