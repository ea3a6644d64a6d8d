//! Whose turn it is: the search that has had least of its share of the work.

use super::arena::Searchable;
use super::searches::{Role, Search};
use crate::sokoban::search::Task;
use crate::sokoban::work::Work;

/// One search's place on the roster.
pub(super) struct Slot<'a> {
    pub(super) name: &'static str,
    pub(super) role: Role,
    share: u64,
    /// Absent while a thread is running it, and once it is over.
    task: Option<Box<dyn Task + 'a>>,
    /// Its work over its share.
    served: Work,
    is_over: bool,
    /// Whether a thread is running it.
    is_out: bool,
    bytes: usize,
    states: u64,
    work: Work,
    /// The first figure of its bound, and its work when that last rose or it last found the best route.
    bound: u64,
    work_at_gain: Work,
}

impl Slot<'_> {
    /// How many times its work has grown since its last gain.
    pub(super) fn stall(&self, grace: Work) -> u64 {
        self.work / (self.work_at_gain + grace).max(1)
    }

    fn end(&mut self) {
        self.is_over = true;
        self.task = None;
        self.bytes = 0;
    }
}

#[derive(Default)]
pub(super) struct Roster<'a> {
    slots: Vec<Slot<'a>>,
    /// The positions of the searches whose slots have been used again.
    states: u64,
}

impl<'a> Roster<'a> {
    /// A newcomer starts level with the search that is next.
    pub(super) fn add(&mut self, level: &'a dyn Searchable, search: Search, share: u64) {
        let (name, role, task) = (search.name(), search.role(), Some(level.start(search)));
        let served = self.slots.iter().filter(|slot| !slot.is_over).map(|slot| slot.served).min().unwrap_or(0);
        let slot = Slot {
            name,
            role,
            share,
            task,
            served,
            is_over: false,
            is_out: false,
            bytes: 0,
            states: 0,
            work: 0,
            bound: 0,
            work_at_gain: 0,
        };
        // A long run may have any number of generations of finders.
        match self.slots.iter_mut().find(|old| role == Role::Finder && old.name == name && old.is_over && !old.is_out) {
            Some(old) => self.states += std::mem::replace(old, slot).states,
            None => self.slots.push(slot),
        }
    }

    pub(super) fn slot(&self, index: usize) -> &Slot<'a> {
        &self.slots[index]
    }

    /// Notes whether a search has gained anything in its turn.
    pub(super) fn note_gain(&mut self, index: usize, task: &dyn Task, has_found_best: bool) {
        let (slot, bound) = (&mut self.slots[index], task.lower_bound().first());
        if has_found_best || bound > slot.bound {
            (slot.bound, slot.work_at_gain) = (bound, task.work());
        }
    }

    /// Takes out the search whose turn it is, with the index of its slot.
    pub(super) fn take_next(&mut self) -> Option<(usize, Box<dyn Task + 'a>)> {
        let waiting = self.slots.iter_mut().enumerate().filter(|(_, slot)| slot.task.is_some());
        let (index, slot) = waiting.min_by_key(|(_, slot)| slot.served)?;
        slot.is_out = true;
        Some((index, slot.task.take()?))
    }

    /// Puts a search back and charges it `work`. If it `has_finished`, or was ended meanwhile, it is dropped.
    pub(super) fn put_back(&mut self, index: usize, task: Box<dyn Task + 'a>, work: Work, has_finished: bool) {
        let slot = &mut self.slots[index];
        slot.served += work / slot.share;
        slot.bytes = task.bytes();
        slot.states = task.states();
        slot.work = task.work();
        (slot.task, slot.is_out) = (Some(task), false);
        if has_finished || slot.is_over {
            slot.end();
        }
    }

    pub(super) fn end_all(&mut self, role: Role) {
        self.slots.iter_mut().filter(|slot| slot.role == role).for_each(Slot::end);
    }

    /// The index of the search that holds most memory.
    pub(super) fn largest(&self) -> Option<usize> {
        (0..self.slots.len()).filter(|&index| !self.slots[index].is_over).max_by_key(|&index| self.slots[index].bytes)
    }

    pub(super) fn end(&mut self, index: usize) {
        self.slots[index].end();
    }

    pub(super) fn has_running(&self, role: Role) -> bool {
        self.slots.iter().any(|slot| slot.role == role && !slot.is_over)
    }

    pub(super) fn has_waiting(&self) -> bool {
        self.slots.iter().any(|slot| slot.task.is_some())
    }

    pub(super) fn is_over(&self) -> bool {
        self.slots.iter().all(|slot| slot.is_over)
    }

    /// Where the work has gone, and how far each search that is still running has come.
    pub(super) fn describe(&self) -> String {
        let (total, mut text) = (self.slots.iter().map(|slot| slot.work).sum::<Work>().max(1), String::new());
        for Slot { name, task, states, work, .. } in &self.slots {
            text += &format!("{name}: {}% of the work, {states} positions\n", 100 * work / total);
            text.extend(task.iter().flat_map(|task| task.sketches()).map(|sketch| format!("  {sketch}\n")));
        }
        text
    }

    pub(super) fn states(&self) -> u64 {
        self.states + self.slots.iter().map(|slot| slot.states).sum::<u64>()
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.iter().map(|slot| slot.bytes).sum()
    }
}
