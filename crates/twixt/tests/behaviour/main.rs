//! What a game can see, one topic to a module. They are one program because each program compiles the animator anew.

#[path = "../support/agreement.rs"]
mod agreement;
mod animator;
mod clips;
mod composed;
mod cooldowns;
mod engine;
mod entrances;
mod faults;
mod following;
mod foreign_clips;
mod growth;
mod hosts;
mod inspection;
mod jobs;
mod joins;
mod landing;
mod layers;
mod motions;
mod options;
mod owners;
mod paths;
mod porting;
mod pulls;
mod reentry;
mod rivals;
mod rollback;
mod scenarios;
mod script_saves;
mod scripts;
mod settings;
mod speeds;
#[path = "../support/mod.rs"]
mod support;
mod takeover;
mod timelines;
mod transient;
mod types;
mod values;
