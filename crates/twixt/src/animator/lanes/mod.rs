//! Lanes: the fast way that a plain tween runs, as one row of a column of others like it.
//!
//! A lane can only play from start to end. Any control turns it into a player, until it is plain again.

mod column;
mod convert;
mod kernel;
mod lifecycle;
mod times;
mod values;

pub(super) use column::Column;
pub(super) use kernel::Kernel;
pub(super) use lifecycle::Lane;
