//! How a search that goes a push at a time takes part in the meeting table.

use std::sync::Arc;

use super::{Key, MeetingId, MeetingTable};
use crate::sokoban::board::{Board, BoxMove, SearchDirection};
use crate::sokoban::memory::List;
use crate::sokoban::search::expander::Successor;
use crate::sokoban::search::transposition::EntryId;
use crate::sokoban::search::tree::Reached;
use crate::sokoban::work::{self, Work};

pub(crate) struct Trail<'a, const N: usize> {
    board: &'a Board<N>,
    table: Arc<MeetingTable<N>>,
    /// For each entry of the search's own tree that has been expanded, its name in the table.
    names: Vec<MeetingId>,
    pub(crate) work: Work,
}

impl<'a, const N: usize> Trail<'a, N> {
    pub(crate) fn new(board: &'a Board<N>, table: Arc<MeetingTable<N>>) -> Self {
        Self { board, table, names: Vec::new(), work: 0 }
    }

    /// Enters the tree's latest position. It gives the pushes of a whole route, if one of the `successors` is known from the
    /// other end.
    pub(crate) fn extend(
        &mut self,
        direction: SearchDirection,
        parent: Option<EntryId>,
        node: &Reached<N>,
        successors: &[Successor],
    ) -> Option<Vec<BoxMove>> {
        let (board, table, boxes) = (self.board, &self.table, node.position.boxes);
        let name = table.enter(direction, parent.map(|parent| self.names[parent.index()]), node.position, &node.region);
        while self.names.len() <= node.id.index() {
            self.names.push_sparingly(name);
        }
        self.work += work::ENTER_MEETING_TABLE;
        let (key, moves) = (Key::of(boxes), successors.iter().map(|next| next.edge.box_move()));
        let mut likely =
            moves.filter(|&made| table.may_meet(direction, key.after(made.from, board.numbering.destination(made))));
        likely.find_map(|made| table.meet(board, direction, name, &board.after(direction, boxes, made)))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.names.bytes_soon()
    }
}
