//! A route by way of a loose middle position.
//!
//! Both ends of a hard level are tight: boxes block the floor and each other. Leaving a tight position is much
//! easier than arriving at one. So one search *loosens* an end, with no thought of the other. A second then
//! *approaches* the loosest position from the other end, and that is easy to arrive at. The method is Festival's.

mod approach;
mod loosen;
mod search;

pub(crate) use search::{Middle, Style};
