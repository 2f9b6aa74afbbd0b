//! The workloads behind `docs/performance.md`. `cargo bench -p twixt-bench` runs them.

pub mod bulk;
pub mod churn;
pub mod growth;
pub mod peers;
pub mod plan;
pub mod real_work;
pub mod report;
pub mod scaling;
pub mod scripts;
pub mod small_game;
pub mod trial;
