//! The options and the ways of composing that `Move` and `Anim` share.

/// The options of a whole animation, for a builder with settings at `self.$path`.
macro_rules! settings_options {
    ($($path:tt)+) => {
        /// Runs it on `clock`, and not on [`Clock::MAIN`](crate::Clock::MAIN).
        ///
        /// This, `group`, `tag`, `queue` and `keep` belong to a whole animation. On a child, they pass to the timeline,
        /// where the first one written wins, unless the timeline is then given its own.
        pub fn clock(mut self, clock: $crate::Clock) -> Self {
            self.$($path)+.clock = Some(clock);
            self
        }

        /// Names the job that it does. Playing it ends whatever has that tag, as [`Replaced`](crate::Status::Replaced).
        /// A spring still takes over the velocity of the one that it ends.
        ///
        /// With an owner, the tag is that owner's alone. [`tagged`](crate::Animator::tagged) and
        /// [`tagged_on`](crate::Animator::tagged_on) find it. A tag is a string or a number.
        pub fn tag(mut self, tag: impl Into<$crate::Group>) -> Self {
            self.$($path)+.set_tag(tag.into());
            self
        }

        /// Makes it wait until all that was played in this queue before it has ended, however that ends.
        ///
        /// Until then its time stands still, delay included, and controls act on it as on a paused clock. `follow` does
        /// not wait in a queue. To empty a queue, give its animations a `group` too, and stop that.
        pub fn queue(mut self, queue: impl Into<$crate::Group>) -> Self {
            self.$($path)+.set_queue(queue.into());
            self
        }

        /// Puts it in a group, for [`stop_group`](crate::Animator::stop_group).
        pub fn group(mut self, group: impl Into<$crate::Group>) -> Self {
            self.$($path)+.group = Some(group.into());
            self
        }

        /// Ties it to something in the game: a property such as `prop!(Game.foes[id])`, or any other handle.
        ///
        /// The owner is looked for before each callback or write, and once a second. If it has gone, the animation
        /// ends as [`TargetLost`](crate::Status::TargetLost), runs only its `on_end`, and is freed even if it was
        /// kept. It needs all the owners that it and its children were given.
        pub fn owned_by<Kind>(mut self, owner: impl $crate::IntoOwner<W, Kind>) -> Self {
            self.$($path)+.add_owner(Box::new($crate::animator::owner::owner(owner.into_owner())));
            self
        }

        /// Keeps it after it ends, to be restarted, reversed or sought, until [`remove`](crate::Animator::remove).
        pub fn keep(mut self) -> Self {
            self.$($path)+.keep = true;
            self
        }

        /// Leaves it out of save files, so that its properties and callbacks need not be registered. On a child, it
        /// leaves out only that child.
        pub fn transient(mut self) -> Self {
            self.$($path)+.transient = true;
            self
        }
    };
}
pub(super) use settings_options;

/// Callbacks and composing, for a builder with a method `on(when, callback)`.
macro_rules! anim_options {
    ($($path:tt)+) => {
        $crate::animator::build::options::settings_options!($($path)+);

        /// Calls back when it begins, after its delay.
        pub fn on_start(self, callback: impl Callback<W>) -> Self {
            self.on(When::Start, Box::new(Plain::new(callback)))
        }

        /// Calls back at the end of every pass, the last included.
        pub fn on_loop(self, callback: impl Callback<W>) -> Self {
            self.on(When::Loop, Box::new(Plain::new(callback)))
        }

        /// Calls back once a frame while it runs, after values are written, and once at its end.
        pub fn on_update(self, callback: impl Callback<W>) -> Self {
            self.on(When::Update, Box::new(Plain::new(callback)))
        }

        /// Calls back if it reaches its end, and not if it is stopped or replaced.
        pub fn on_complete(self, callback: impl Callback<W>) -> Self {
            self.on(When::Complete, Box::new(Plain::new(callback)))
        }

        /// Calls back however it ends. [`Cx::ending`](crate::Cx::ending) says how.
        pub fn on_end(self, callback: impl Callback<W>) -> Self {
            self.on(When::End, Box::new(Plain::new(callback)))
        }

        /// As [`on_start`](Self::on_start), with data that a save file can hold.
        pub fn on_start_with<D: Data>(self, data: D, callback: impl CallbackWith<W, D>) -> Self {
            self.on(When::Start, Box::new(WithData::new(data, callback)))
        }

        /// As [`on_loop`](Self::on_loop), with data that a save file can hold.
        pub fn on_loop_with<D: Data>(self, data: D, callback: impl CallbackWith<W, D>) -> Self {
            self.on(When::Loop, Box::new(WithData::new(data, callback)))
        }

        /// As [`on_update`](Self::on_update), with data that a save file can hold.
        pub fn on_update_with<D: Data>(self, data: D, callback: impl CallbackWith<W, D>) -> Self {
            self.on(When::Update, Box::new(WithData::new(data, callback)))
        }

        /// As [`on_complete`](Self::on_complete), with data that a save file can hold.
        pub fn on_complete_with<D: Data>(self, data: D, callback: impl CallbackWith<W, D>) -> Self {
            self.on(When::Complete, Box::new(WithData::new(data, callback)))
        }

        /// As [`on_end`](Self::on_end), with data that a save file can hold.
        pub fn on_end_with<D: Data>(self, data: D, callback: impl CallbackWith<W, D>) -> Self {
            self.on(When::End, Box::new(WithData::new(data, callback)))
        }

        /// Plays `next` after everything so far. Options that follow apply to the whole timeline.
        pub fn then(self, next: impl IntoAnim<W>) -> Anim<W> {
            self.at(At::END, next)
        }

        /// Calls back after everything so far. Unlike `on_complete`, that is even if newer tweens have taken it all over.
        pub fn then_call(self, callback: impl Callback<W>) -> Anim<W> {
            self.then($crate::call(callback))
        }

        /// Starts `other` together with what was added last.
        pub fn with(self, other: impl IntoAnim<W>) -> Anim<W> {
            self.at(At::PREV_START, other)
        }

        /// Starts `child` at a time, at a label, or at an [`At`].
        pub fn at(self, place: impl Into<At>, child: impl IntoAnim<W>) -> Anim<W> {
            Anim::of(Into::<Anim<W>>::into(self).plan.append(place.into(), Into::<Anim<W>>::into(child).plan))
        }

        /// Names the end of everything so far, for [`at`](Self::at) and [`seek`](crate::Animator::seek).
        pub fn label(self, name: &str) -> Anim<W> {
            self.then(Anim::of($crate::animator::build::Plan::label(name)))
        }
    };
}
pub(super) use anim_options;
