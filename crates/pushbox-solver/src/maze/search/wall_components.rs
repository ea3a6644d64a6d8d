//! Which sides of the box the player can walk between, without walking.
//!
//! In a plane, the only thing that can part two sides is a wall that runs from the box round to the
//! box again. So number the components of wall (diagonal contact counts) that touch the box's four corners:
//! two sides are joined unless one component shows both ways round between them. Components are numbered
//! when first needed, so all the answers together take time linear in the maze.
//!
//! ```text
//! 1 1 1 1 1      Component 1 touches both upper corners, so the side above is parted from the rest.
//! . 1 . 1 .      Component 2 touches just one corner, and the player can walk round it.
//! . . B . .
//! . 2 . . .
//! . . . . .
//! ```

use grid_core::Direction;

use super::course::Cell;
use super::ground::{BORDER, FLOOR, Ground, WALL, zero};
use crate::sides::{BySide, Sides};

/// The sides in clockwise order. Corner `n` lies between side `n` of these and the next.
const CLOCKWISE: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
/// Each side's index there.
const TURNS: BySide<usize> = BySide([0, 2, 3, 1]);
/// The number of the component that includes the border. The others are numbered by one of their cells.
const OUTSIDE: u32 = 1;

#[derive(Debug, Default)]
pub(super) struct WallComponents {
    /// The component of each wall, or 0 while it is unknown.
    components: Vec<u32>,
    /// Whether `components` is for this maze.
    ready: bool,
    queue: Vec<u32>,
}

impl WallComponents {
    pub(super) fn forget(&mut self) {
        self.ready = false;
    }

    /// The sides of a box on `cell` that a player on `side` can reach.
    #[inline]
    pub(super) fn joined(&mut self, ground: &Ground, cell: Cell, side: Direction) -> Sides {
        let ring = ring(ground.width, cell.0);
        let walls: usize = (0..8).map(|index| usize::from(ground.cells[ring[index]] != FLOOR) << index).sum();
        match ALL_JOINED[walls] {
            Some(sides) => sides,
            None => self.joined_by_components(ground, ring, walls, side),
        }
    }

    fn joined_by_components(&mut self, ground: &Ground, ring: [usize; 8], walls: usize, side: Direction) -> Sides {
        if !std::mem::replace(&mut self.ready, true) {
            zero(&mut self.components, ground.cells.len());
        }
        // Turn the ring so that the player's side comes first.
        let turn = TURNS[side];
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| {
            let first = (corner + turn) * 2;
            match ring_from(walls, first) & 0b111 {
                // With no wall at it, a corner gets a number that no component has.
                0 => u32::MAX - corner as u32,
                touching => self.component(ground, ring[(first + touching.trailing_zeros() as usize) % 8]),
            }
        });
        let (ab, ac, ad, bc, bd, cd) = (a == b, a == c, a == d, b == c, b == d, c == d);
        let reached = [true, !(ab | ac | ad), !(ac | ad | bc | bd), !(ad | bd | cd)];
        // A side that is wall has one component at both of its corners, so it never counts as reached.
        (0..4).fold(Sides::NONE, |sides, index| sides | Sides::one_if(CLOCKWISE[(index + turn) % 4], reached[index]))
    }

    #[inline]
    fn component(&mut self, ground: &Ground, wall: usize) -> u32 {
        match (ground.cells[wall], self.components[wall]) {
            (BORDER, _) => OUTSIDE,
            (_, 0) => self.number(ground, wall),
            (_, component) => component,
        }
    }

    fn number(&mut self, ground: &Ground, wall: usize) -> u32 {
        let (component, mut head, mut touches_border) = (wall as u32, 0, false);
        self.components[wall] = component;
        self.queue.clear();
        self.queue.push(component);
        while let Some(&cell) = self.queue.get(head) {
            head += 1;
            let ring = ring(ground.width, cell as usize);
            let mut unnumbered: u32 = 0;
            for (index, &next) in ring.iter().enumerate() {
                touches_border |= ground.cells[next] == BORDER;
                unnumbered |= u32::from((ground.cells[next] == WALL) & (self.components[next] == 0)) << index;
            }
            while unnumbered != 0 {
                let next = ring[unnumbered.trailing_zeros() as usize];
                unnumbered &= unnumbered - 1;
                self.components[next] = component;
                self.queue.push(next as u32);
            }
        }
        if touches_border {
            self.queue.iter().for_each(|&cell| self.components[cell as usize] = OUTSIDE);
        }
        self.components[wall]
    }
}

/// The eight cells round one, clockwise from the one above.
#[inline]
fn ring(width: usize, cell: usize) -> [usize; 8] {
    let (above, below) = (cell - width, cell + width);
    [above, above + 1, cell + 1, below + 1, below, below - 1, cell - 1, above - 1]
}

/// A pattern of walls on the ring, turned so that the cell `first` is the lowest bit.
#[inline]
const fn ring_from(walls: usize, first: usize) -> u8 {
    (walls as u8).rotate_right(first as u32)
}

/// For each pattern of walls on the ring: the floor sides, if the ring alone joins them all.
const ALL_JOINED: [Option<Sides>; 256] = {
    let mut table = [None; 256];
    let mut walls = 0;
    while walls < 256 {
        let (mut sides, mut breaks, mut index) = (Sides::NONE, 0, 0);
        while index < 4 {
            let onward = ring_from(walls, 2 * index);
            if onward & 1 == 0 {
                sides = sides.union(Sides::one(CLOCKWISE[index]));
                breaks += (onward & 0b110 != 0) as u8;
            }
            index += 1;
        }
        if breaks <= 1 {
            table[walls] = Some(sides);
        }
        walls += 1;
    }
    table
};
