//! Which sides of the box the player can walk between, without walking.
//!
//! In a plane, the only thing that can part two sides is a wall that runs from the box round to the
//! box again. So number the masses of wall (diagonal contact counts) that touch the box's four corners:
//! two sides are joined unless one mass shows both ways round between them. Masses are numbered when
//! first needed, so all the answers together take time linear in the maze.

use super::ground::{BORDER, FLOOR, Ground, WALL};
use super::zero;

/// The sides in clockwise order. Corner `n` lies between side `n` of these and the next.
const CLOCKWISE: [usize; 4] = [0, 3, 1, 2];
/// The number of the mass that includes the border. The others are numbered by one of their cells.
const OUTSIDE: u32 = 1;

#[derive(Debug, Default)]
pub(super) struct Sides {
    /// The mass of each wall, or 0 while it is unknown.
    masses: Vec<u32>,
    /// Whether `masses` is for this maze.
    ready: bool,
    queue: Vec<u32>,
}

impl Sides {
    pub(super) fn forget(&mut self) {
        self.ready = false;
    }

    /// A bit for each side of a box on `cell` that a player on `side` can reach.
    #[inline]
    pub(super) fn joined(&mut self, ground: &Ground, cell: usize, side: usize) -> u8 {
        let ring = ring(ground.width, cell);
        let walls: usize = (0..8).map(|index| usize::from(ground.cells[ring[index]] != FLOOR) << index).sum();
        match ALL_JOINED[walls] {
            Some(sides) => sides,
            None => self.joined_by_masses(ground, ring, walls, side),
        }
    }

    fn joined_by_masses(&mut self, ground: &Ground, ring: [usize; 8], walls: usize, side: usize) -> u8 {
        if !std::mem::replace(&mut self.ready, true) {
            zero(&mut self.masses, ground.cells.len());
        }
        // Turn the ring so that the player's side comes first.
        let turn = [0, 2, 3, 1][side];
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| {
            let first = (corner + turn) * 2;
            match (walls * 0x101) >> (first % 8) & 0b111 {
                // With no wall at it, a corner gets a number that no mass has.
                0 => u32::MAX - corner as u32,
                touching => self.mass(ground, ring[(first + touching.trailing_zeros() as usize) % 8]),
            }
        });
        let (ab, ac, ad, bc, bd, cd) = (a == b, a == c, a == d, b == c, b == d, c == d);
        let reached = [true, !(ab | ac | ad), !(ac | ad | bc | bd), !(ad | bd | cd)];
        // A side that is wall has one mass at both of its corners, so it never counts as reached.
        (0..4).map(|index| u8::from(reached[index]) << CLOCKWISE[(index + turn) % 4]).sum()
    }

    #[inline]
    fn mass(&mut self, ground: &Ground, wall: usize) -> u32 {
        match (ground.cells[wall], self.masses[wall]) {
            (BORDER, _) => OUTSIDE,
            (_, 0) => self.number(ground, wall),
            (_, mass) => mass,
        }
    }

    fn number(&mut self, ground: &Ground, wall: usize) -> u32 {
        let (mass, mut head, mut touches_border) = (wall as u32, 0, false);
        self.masses[wall] = mass;
        self.queue.clear();
        self.queue.push(mass);
        while let Some(&cell) = self.queue.get(head) {
            head += 1;
            let ring = ring(ground.width, cell as usize);
            let mut unnumbered: u32 = 0;
            for (index, &next) in ring.iter().enumerate() {
                touches_border |= ground.cells[next] == BORDER;
                unnumbered |= u32::from((ground.cells[next] == WALL) & (self.masses[next] == 0)) << index;
            }
            while unnumbered != 0 {
                let next = ring[unnumbered.trailing_zeros() as usize];
                unnumbered &= unnumbered - 1;
                self.masses[next] = mass;
                self.queue.push(next as u32);
            }
        }
        if touches_border {
            self.queue.iter().for_each(|&cell| self.masses[cell as usize] = OUTSIDE);
        }
        self.masses[wall]
    }
}

/// The eight cells round one, clockwise from the one above.
#[inline]
fn ring(width: usize, cell: usize) -> [usize; 8] {
    let (above, below) = (cell - width, cell + width);
    [above, above + 1, cell + 1, below + 1, below, below - 1, cell - 1, above - 1]
}

/// For each pattern of walls on the ring: the floor sides, if the ring alone joins them all.
const ALL_JOINED: [Option<u8>; 256] = {
    let mut table = [None; 256];
    let mut walls = 0;
    while walls < 256 {
        let (mut sides, mut breaks, mut index) = (0, 0, 0);
        while index < 4 {
            let onward = (walls * 0x101) >> (2 * index);
            if onward & 1 == 0 {
                sides |= 1 << CLOCKWISE[index];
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
