//! All the code that is compiled for each type that a game moves. The engine reaches it through [`Track`] and
//! [`Rows`](super::stores::Rows), and passes the game's state along as `dyn Any`.

mod bound;
mod columns;
mod follower;
mod target;
mod track;

pub use bound::Bound;
pub use follower::Follower;
pub use target::{Sink, Target};
pub use track::{Aim, Pose, StandIn, Track};
