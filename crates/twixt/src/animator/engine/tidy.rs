//! Making memory follow what is alive.

use super::Engine;

/// A clock that might have come this far is set back.
const WORN: i64 = 1 << 60;

impl Engine {
    /// Ends each update. A snapshot copies free places too, so after a peak they are closed up.
    #[inline]
    pub(super) fn tidy(&mut self) {
        if self.clocks.now().saturating_mul(self.clocks.fastest) > WORN {
            self.reset_clocks();
        }
        // Firmware has no peaks to speak of, and no room for this code.
        if cfg!(feature = "std") {
            if self.animations.places() > 4 * self.animations.len() + 256
                || self.tables.legs.places() > 4 * self.tables.legs.len() + 256
            {
                self.pack();
            }
            if self.clocks.places() > self.time.clock_places + 256 && self.clocks.places() > 4 * self.clocks.len() {
                self.clocks.pack();
                self.time.clock_places = self.clocks.places();
            }
        }
    }

    /// Moves every record to the front of its store. That waits while anything refers to one from outside the stores.
    #[cold]
    fn pack(&mut self) {
        if self.frame.is_open || !self.calls.is_empty() || !self.controls.is_empty() || !self.starts.is_empty() {
            return;
        }
        self.drop_tentative();
        self.shakes.retain(|shake| self.animations.find(shake.0).is_some());
        let legs = self.tables.pack();
        legs.fix(self.shakes.iter_mut().map(|shake| &mut shake.1));
        legs.fix(&mut self.unread);
        self.slots.pack(&legs, self.tables.legs.items_mut());
        self.animations.pack(&legs, self.tables.legs.items_mut());
        self.groups.pack(self.animations.all_extras());
        self.tables.legs.end_packing(legs);
        for clock in self.clocks.lines() {
            let is_live = |time, id| self.animations.find(id).is_some_and(|it| self.animations[it].due == time);
            self.clocks.sweep(clock, &is_live);
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.pack();
        self.clocks.pack();
        self.animations.shrink_to_fit();
        self.clocks.shrink_to_fit();
        self.tables.shrink_to_fit();
        self.slots.shrink_to_fit();
        self.groups.shrink_to_fit();
        self.calls.shrink_to_fit();
        self.controls.shrink_to_fit();
        self.starts.shrink_to_fit();
        self.tentative.shrink_to_fit();
        self.shakes.shrink_to_fit();
        [&mut self.each_frame, &mut self.watched].into_iter().for_each(|ids| ids.shrink_to_fit());
        self.layers.singles.shrink_to_fit();
        self.spares = Default::default();
    }
}
