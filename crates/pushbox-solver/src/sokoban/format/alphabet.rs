//! The alphabets that other programs write Sokoban levels in.

use grid_core::text::{Line, Tiles};

/// Each name, with its characters for wall, floor, goal, box on a goal, box, player and player on a goal.
const ALPHABETS: [(&str, &str); 3] = [("gym", "0123456"), ("ragen", "#_O√XPS"), ("reasoning-gym", "+-X$@*%")];
const USUAL: &str = "#-.*$@+";

/// The tiles of another program, by its name: `gym`, `ragen` or `reasoning-gym`.
///
/// ```
/// use pushbox_solver::sokoban::{Reader, alphabet};
///
/// let mut reader = Reader::with_tiles("00000\n05420\n00000\n".as_bytes(), alphabet("gym").unwrap());
/// assert_eq!(reader.next().unwrap()?.to_string(), "#####\n#@$.#\n#####\n");
/// # Ok::<(), pushbox_solver::sokoban::ParseError>(())
/// ```
pub fn alphabet(name: &str) -> Option<Tiles> {
    let (name, characters) = ALPHABETS.iter().find(|(known, _)| *known == name)?;
    format!("{characters}={USUAL}").parse::<Tiles>().ok().map(|tiles| tiles.named(name))
}

/// gym-sokoban has one code for the player, on a goal or not. So if these rows, which were in those `tiles`, are one
/// goal short, this puts it under the player.
pub(super) fn restore_hidden_goal(rows: &mut [Line], tiles: &Tiles) {
    let count = |wanted: &[char]| rows.iter().map(|row| row.text().matches(wanted).count()).sum::<usize>();
    if tiles.name() == Some("gym") && count(&['$']) == count(&['.', '+']) + 1 {
        rows.iter_mut().for_each(|row| *row = Line::new(row.number(), row.text().replace('@', "+")));
    }
}
