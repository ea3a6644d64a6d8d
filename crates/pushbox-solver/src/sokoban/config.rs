//! The thresholds and switches that decide which searches run, and for how long. A constant that is part of one
//! method, such as a weight in its order of moves, stands beside that method.
//!
//! No value here may change whether an answer is right, only how soon it comes. The property tests hold
//! the solver to that: they draw these at random, so that tiny levels take the paths of hard ones.
//!
//! A level's *size* is its boxes times its floor cells, which is what a table of distances takes.

use super::coverage::Coverage;
use super::search::Seed;
use super::work::{MILLISECOND, Work};

#[derive(Clone, Debug)]
pub(crate) struct Config {
    /// The least distance between the numbers of two rows, and the fewest words in a bitboard. Less is
    /// always faster. More gives a small level the bit layout of a large one.
    pub(crate) min_stride: usize,
    pub(crate) min_words: usize,

    /// Past this many boxes, or this size, a matching costs more than its bound gains: it is cubic in the
    /// boxes. Each box then just takes its nearest target.
    pub(crate) max_matched_boxes: usize,
    pub(crate) max_matched_size: usize,
    /// Past this size, a table of distances for each set of frozen boxes costs more than it saves.
    pub(crate) max_refined_size: usize,
    /// When one search's tables for frozen boxes take more than this, it forgets them.
    pub(crate) distance_cache_bytes: usize,

    /// No penalty is sought over a budget of more than this, so that a group that can only go round in circles
    /// is given up.
    pub(crate) max_penalty: i32,
    /// How deep a penalty search may recurse, which must fit in a thread's stack.
    pub(crate) max_penalty_depth: usize,
    /// The work after which a penalty search pauses. It then has to find its place again.
    pub(crate) penalty_turn: Work,
    /// The most work for one backward game, while a zone is fitted to it.
    pub(crate) packing_work: Work,
    /// The work of the first attempt at a route that meets the start's bound. Each then gets one part in `tight_growth` more.
    pub(crate) first_tight_attempt: Work,
    pub(crate) tight_growth: Work,
    /// The most work for such an attempt's plan.
    pub(crate) tight_plan_work: Work,

    /// The most corrals of one position to try as PI-corrals. A huge level can have thousands.
    pub(crate) max_pi_corrals: usize,
    /// The most positions to try in proving one corral dead, for a prover.
    pub(crate) corral_positions: usize,
    /// The same for a greedy search, which gains more from going on than from pruning.
    pub(crate) greedy_corral_positions: usize,
    /// The same for a search by macro moves, whose expansions cost more and so are more worth saving.
    pub(crate) macro_corral_positions: usize,
    /// When one search's verdicts on corrals take more than this, it forgets them.
    pub(crate) verdict_cache_bytes: usize,

    /// When the pairs of boxes that one end of a search has seen take more than this, it forgets them.
    pub(crate) novelty_bytes: usize,

    /// Past this size, one step of a search by macro moves would hold up the clock. Only the plain greedy search
    /// then looks for a route.
    pub(crate) max_macro_size: usize,
    /// About how many of a position's macro moves are looked at. A longer one is then made in parts.
    pub(crate) max_macro_moves: usize,
    /// How many of those are queued at first. Few positions get to the end of them.
    pub(crate) macro_batch: usize,
    /// The first size of each direction's filter for the meeting table.
    pub(crate) filter_bytes: usize,
    /// The work of loosening an end before it is first approached. A third as much, or three times, does as well.
    pub(crate) first_loosening: Work,
    /// How many times the work of loosening goes into approaching, and how many times longer each round is than the last.
    pub(crate) approach_share: Work,
    pub(crate) round_growth: Work,
    /// The work after which a search by macro moves is begun afresh. Each attempt then gets one part in
    /// `attempt_growth` more than the last.
    pub(crate) first_attempt: Work,
    pub(crate) attempt_growth: Work,
    /// How many moves an advisor puts forward before it gives up on finding one that is not dead.
    pub(crate) advisor_tries: usize,
    /// Finding the hotspots is quadratic in the floor, so a floor of more cells goes without.
    pub(crate) max_hotspot_floor: usize,
    /// With fewer goals than this in the mean group of them, a packing plan seldom helps, and gets a third of its share.
    pub(crate) room_goals: usize,
    /// A level that starts half packed gets a dive if its [chain](super::search::chain_depth) is this deep.
    pub(crate) min_dive_depth: usize,

    /// Up to this size, the best route is mostly found sooner than any other can be shortened.
    pub(crate) max_tiny_size: usize,
    /// With this many floor cells for each box, a search that counts the walks from the first proves the pushes and moves
    /// sooner than the two passes do.
    pub(crate) roomy_cells: usize,
    /// The work in one turn: short enough to meet a time limit closely, and long enough to hide the lock.
    pub(crate) turn: Work,
    /// The work that the first search does before the others are set up. Most small levels end within it.
    pub(crate) head_start: ByGoal<Work>,
    /// The most work for shortening a route, and how many passes over it in a row may gain nothing.
    pub(crate) shortening: ByGoal<Work>,
    pub(crate) patience: ByGoal<u32>,
    /// The width of a vicinity search's beams, at first and at the most, and the most pushes that it takes at once.
    pub(crate) first_beam_width: usize,
    pub(crate) max_beam_width: usize,
    pub(crate) max_slice: usize,
    /// How many boxes may stray in one vicinity search. It takes one of these at random, which does better than any one
    /// alone.
    pub(crate) strays: [usize; 4],
    /// The most work for a permutation, which solves one stretch of a route afresh.
    pub(crate) permutation_work: Work,
    /// Permutations get one part in this many of the work for pushes. For moves they gain nothing.
    pub(crate) permutation_share: Work,
    /// The usual pushes of a stretch to permute, at first and at the least. It grows while they can be solved.
    pub(crate) first_span: usize,
    pub(crate) min_span: usize,
    /// How many times less work a prover gets while its bound is behind, as it is then less likely to finish.
    pub(crate) handicap: u64,
    /// A prover or shortener that has stalled gets less work too: its work so far, over that at its last gain plus
    /// the `grace`, times less. But never more than `max_stall` times.
    pub(crate) grace: Work,
    pub(crate) max_stall: u64,
    pub(crate) shares: Shares,
    /// Finders that have filled the memory make way for new ones, unless they took less work than this to do so.
    pub(crate) min_generation: Work,
    /// The most searches to add for spare threads.
    pub(crate) max_extras: u32,
    /// When the answers that are kept for one level take more than this, they are forgotten.
    pub(crate) answer_cache_bytes: usize,
    /// The work that questions about a level must have taken, for each way to place its boxes on live cells, before its
    /// tablebase is begun. From then on, the tablebase gets as much work as the questions have taken.
    pub(crate) tablebase_price: Work,

    /// The work in one turn of an attempt at a certificate. It is short, so that a small level gets its smallest proof.
    pub(crate) certifying_turn: Work,
    pub(crate) certifying_shares: CertifyingShares,

    /// What the seeds of all the searches branch from.
    pub(crate) seed: Seed,
    /// Whether a run ends by saying where its searches stand.
    pub(crate) describes: bool,
    pub(crate) coverage: Coverage,
}

/// The size of a usual hard level.
const USUAL_SIZE: usize = 4000;

/// An allowance of work for a usual level, stretched to suit one of this size.
pub(crate) fn stretched(allowance: Work, size: usize) -> Work {
    allowance * (size / USUAL_SIZE).max(1) as Work
}

/// A value for when any route will do, and one for when a proof is wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ByGoal<T> {
    pub(crate) finding: T,
    pub(crate) proving: T,
}

/// Each search's share of the work. A search with none does not run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shares {
    pub(crate) two_pass: u64,
    pub(crate) waves: u64,
    pub(crate) bidirectional: u64,
    pub(crate) a_star: u64,
    pub(crate) penalties: u64,
    pub(crate) greedy: u64,
    /// For the same search, on a level that is too large for any other finder.
    pub(crate) lone_greedy: u64,
    pub(crate) middle_backward: u64,
    pub(crate) middle_forward: u64,
    pub(crate) fess: u64,
    pub(crate) dive: u64,
    /// For each finder that is added for a spare thread.
    pub(crate) extra: u64,
    pub(crate) novelty: u64,
    pub(crate) vicinity: u64,
}

/// The share of the work for each attempt at a certificate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CertifyingShares {
    pub(crate) start: u64,
    pub(crate) forward: u64,
    pub(crate) backward: u64,
    pub(crate) hinted: u64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            min_stride: 0,
            min_words: 0,
            max_matched_boxes: 256,
            max_matched_size: 600_000,
            max_refined_size: 20_000,
            distance_cache_bytes: 32 << 20,
            max_penalty: 200,
            max_penalty_depth: 200,
            penalty_turn: 4 * MILLISECOND,
            packing_work: 100 * MILLISECOND,
            first_tight_attempt: 10 * MILLISECOND,
            tight_growth: 16,
            tight_plan_work: 20 * MILLISECOND,
            max_pi_corrals: 24,
            corral_positions: 50,
            greedy_corral_positions: 10,
            macro_corral_positions: 50,
            verdict_cache_bytes: 24 << 20,
            novelty_bytes: 2 << 20,
            max_macro_size: 600_000,
            max_macro_moves: 2000,
            macro_batch: 12,
            filter_bytes: 64 << 10,
            first_loosening: 3 * MILLISECOND,
            approach_share: 4,
            round_growth: 3,
            first_attempt: 60 * MILLISECOND,
            attempt_growth: 4,
            advisor_tries: 8,
            max_hotspot_floor: 1000,
            room_goals: 5,
            min_dive_depth: 10,
            max_tiny_size: 300,
            roomy_cells: 13,
            turn: MILLISECOND,
            head_start: ByGoal { finding: 10 * MILLISECOND, proving: 40 * MILLISECOND },
            shortening: ByGoal { finding: 400 * MILLISECOND, proving: Work::MAX },
            patience: ByGoal { finding: 3, proving: 40 },
            first_beam_width: 4,
            max_beam_width: 2000,
            max_slice: 1000,
            strays: [1, 2, 2, 3],
            permutation_work: 10 * MILLISECOND,
            permutation_share: 3,
            first_span: 40,
            min_span: 8,
            handicap: 6,
            grace: 100 * MILLISECOND,
            max_stall: 32,
            shares: Shares {
                two_pass: 12,
                waves: 12,
                bidirectional: 12,
                a_star: 12,
                penalties: 24,
                greedy: 1,
                lone_greedy: 4,
                middle_backward: 11,
                middle_forward: 10,
                fess: 9,
                dive: 16,
                extra: 5,
                novelty: 10,
                vicinity: 18,
            },
            min_generation: 20 * MILLISECOND,
            max_extras: 256,
            answer_cache_bytes: 4 << 20,
            tablebase_price: 2,
            certifying_turn: MILLISECOND / 10,
            certifying_shares: CertifyingShares { start: 6, forward: 1, backward: 1, hinted: 6 },
            seed: Seed::default(),
            describes: false,
            coverage: Coverage::default(),
        }
    }
}
