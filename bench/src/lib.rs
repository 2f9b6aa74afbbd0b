//! The workloads behind `docs/performance.md`. `cargo bench -p twixt-bench` runs them.

pub mod bulk;
pub mod churn;
pub mod peers;
pub mod plan;
pub mod report;
pub mod scaling;
pub mod small_game;
pub mod trial;
