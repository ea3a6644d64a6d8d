//! Sets of cells.

/// A cell that the player could walk to if there were no boxes. These are numbered from 0 in reading order.
pub(crate) type Cell = usize;

/// A bit for each cell of one board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Set(Box<[u64]>);

impl Set {
    /// These `members`, out of so many `cells`.
    pub(crate) fn new(cells: usize, members: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self(vec![0; cells.div_ceil(64)].into());
        members.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell / 64] & 1 << (cell % 64) != 0
    }

    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub(crate) fn remove(&mut self, cell: Cell) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    pub(crate) fn insert_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    pub(crate) fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours & !theirs == 0)
    }

    pub(crate) fn is_disjoint(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours & theirs == 0)
    }

    /// The members, in reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().enumerate().flat_map(|(index, &(mut word))| {
            std::iter::from_fn(move || {
                let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word ^= 1 << lowest;
                Some(64 * index + lowest)
            })
        })
    }
}
