//! What each tab shows.

mod breaker;
mod chase;
mod gallery;
mod swarm;
mod timeline;

use twixt::Span;

use crate::tabs::Tab;
use crate::ui::Ui;

pub trait Scene {
    /// Reads input, advances by `step`, and draws.
    fn frame(&mut self, ui: &mut Ui, step: Span);

    /// What it shows now, in words.
    fn describe(&self) -> String;
}

pub struct Scenes {
    pub gallery: gallery::Gallery,
    timeline: timeline::Timeline,
    chase: chase::Chase,
    breaker: breaker::Breaker,
    /// It is large, so it is made when it is first opened.
    swarm: Option<swarm::Swarm>,
}

impl Scenes {
    pub fn new() -> Self {
        Self {
            gallery: gallery::Gallery::new(),
            timeline: timeline::Timeline::new(),
            chase: chase::Chase::new(),
            breaker: breaker::Breaker::new(),
            swarm: None,
        }
    }

    pub fn get(&mut self, tab: Tab) -> &mut dyn Scene {
        match tab {
            Tab::Easings => &mut self.gallery,
            Tab::Timeline => &mut self.timeline,
            Tab::Springs => &mut self.chase,
            Tab::Breaker => &mut self.breaker,
            Tab::Swarm => self.swarm.get_or_insert_with(swarm::Swarm::new),
        }
    }
}
