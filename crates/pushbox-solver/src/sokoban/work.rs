//! What each operation counts for. Turns are shared out by these counts and never by the clock, so a run
//! on one thread always goes the same way.
//!
//! They are estimates of time, and need only be right within a factor of two. `words` is the length of a
//! bitboard, which most operations are linear in.

/// Effort, in units of roughly twenty nanoseconds.
pub(crate) type Work = u64;

pub(crate) const MILLISECOND: Work = 50_000;

/// Taking an edge off a frontier and looking its position up, which mostly misses the cache.
pub(crate) const FOLLOW_EDGE: Work = 12;
/// Looking a position up whose parent is at hand.
pub(crate) const PROBE: Work = 5;

/// Putting a position in the meeting table.
pub(crate) const ENTER_MEETING_TABLE: Work = 15;

/// Finding where the player can walk.
pub(crate) const fn flood(words: usize) -> Work {
    3 * words as Work
}

/// Finding the cells up to `steps` from the player, a layer at a time.
pub(crate) const fn bfs_layers(words: usize, steps: usize) -> Work {
    (steps * words) as Work
}

/// Making and queueing one edge.
pub(crate) const fn queue_edge(words: usize) -> Work {
    4 + words as Work / 2
}

/// Looking up and noting the pairs of boxes that one edge makes.
pub(crate) const fn note_pairs(words: usize) -> Work {
    2 + words as Work / 4
}

/// Looking for a PI-corral. A larger board has more corrals, as well as dearer ones.
pub(crate) const fn find_pi_corral(words: usize) -> Work {
    (6 * words * words.div_ceil(16)) as Work
}

/// Finding a corral's fence and looking up its verdict.
pub(crate) const fn recall_corral(words: usize) -> Work {
    10 + 4 * words as Work
}

/// Expanding one position of a corral's fence.
pub(crate) const fn expand_fence(words: usize) -> Work {
    10 + 6 * words as Work
}

/// Testing one position for frozen boxes.
pub(crate) const fn freeze_test(words: usize) -> Work {
    2 * words as Work
}

/// Peeling one position.
pub(crate) const fn peel(words: usize) -> Work {
    4 * words as Work
}

/// Finding each box's row of distances.
pub(crate) const fn look_up_distances(words: usize, boxes: usize) -> Work {
    (4 + words + boxes / 2) as Work
}

/// Building a table of distances, which is a search of the floor for each column.
pub(crate) const fn distance_table(floor: usize, columns: usize) -> Work {
    (floor * (3 + columns)) as Work
}

/// One pass of the Hungarian method over the targets.
pub(crate) const fn scan_targets(targets: usize) -> Work {
    4 + targets as Work / 4
}

/// Visiting one node of a trie of patterns.
pub(crate) const fn visit_trie(children: usize) -> Work {
    1 + children as Work / 16
}

/// Choosing among the patterns that a position has.
pub(crate) const fn pack_patterns(matches: usize) -> Work {
    6 + (matches * matches) as Work / 16
}

/// Finding how far a position has come in a plan of so many `stages`.
pub(crate) const fn rank_by_plan(words: usize, stages: usize) -> Work {
    (words * (8 + stages / 4)) as Work
}

/// Finding the groups of a position's obstacles, and its areas.
pub(crate) const fn survey_obstacles(words: usize, boxes: usize) -> Work {
    (10 * words + 4 * boxes) as Work
}

/// Finding the `places` that one box can go to.
pub(crate) const fn macro_moves(places: usize) -> Work {
    (4 + 2 * places) as Work
}

/// Scoring a position's macro moves, looking each up in the meeting table, and queueing the best.
pub(crate) const fn rank_macro_moves(words: usize, moves: usize) -> Work {
    (30 + 5 * words + moves) as Work
}

/// Finding what each of one box's `places` does to a matching.
pub(crate) const fn weigh_targets(targets: usize, places: usize) -> Work {
    (places * (16 + targets) / 32) as Work
}

/// Finding what each of one box's `places` does to a plan, and what the advisors think of it.
pub(crate) const fn weigh_plan(words: usize, stages: usize, places: usize) -> Work {
    (words * stages / 8 + 2 * places) as Work
}

/// Making a macro move, and the tests on its position that count no work of their own.
pub(crate) const fn admit_macro_move(words: usize) -> Work {
    20 + 10 * words as Work
}

/// Finding the hotspots: a search of the floor for each of its cells.
pub(crate) const fn hotspots(floor: usize) -> Work {
    (floor * floor / 4) as Work
}

/// Making some pushes, with the walks between them.
pub(crate) const fn replay(words: usize, pushes: usize) -> Work {
    (pushes * (2 + words)) as Work
}

/// Ranking a position's `moves` by how near they stay to a route of so many `pushes`.
pub(crate) const fn rank_near_route(moves: usize, pushes: usize) -> Work {
    (12 + 2 * moves + pushes / 32) as Work
}

/// Starting a run, and the tables that depend on where the boxes are.
pub(crate) const START_RUN: Work = 1000;

/// Entering some waves, and spreading some.
pub(crate) const fn enter_waves(waves: usize) -> Work {
    1 + waves as Work / 4
}

pub(crate) const fn spread_waves(words: usize, waves: usize) -> Work {
    1 + (words * waves) as Work / 4
}

/// Looking up the placing that a wave moves a box into.
pub(crate) const fn move_wave(words: usize) -> Work {
    2 + words as Work / 2
}

/// Making a placing, which is mostly the time that the system takes to supply its memory.
pub(crate) const fn add_placing(words: usize) -> Work {
    2 * words as Work
}
