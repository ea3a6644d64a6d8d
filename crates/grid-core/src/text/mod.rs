//! Text as people save it: lines, errors that point at a place, `R C` framed boards and routes.

mod bare;
mod drawn;
mod error;
mod excerpt;
mod framed;
mod header;
mod lines;
mod marks;
mod rows;
mod run_length;
mod spacing;
mod statement;
mod tiles;

#[doc(hidden)]
pub use bare::read_rows;
#[doc(hidden)]
pub use drawn::Drawn;
pub use error::{Diagnostic, TextFault, check_size, exactly_one};
#[doc(hidden)]
pub use excerpt::Excerpt;
pub use framed::Framed;
pub use header::parse_header;
pub use lines::{Line, Lines, Mark, decode};
pub use marks::Marks;
pub use rows::write_rows;
pub use run_length::{RouteError, expand_runs, parse_route};
#[doc(hidden)]
pub use spacing::Spacing;
pub use statement::{Statement, Validation};
pub use tiles::{Tiles, TilesError};
