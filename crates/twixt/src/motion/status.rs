/// What a tween, a timer or an animation is doing, or how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Status {
    /// Its time is passing, perhaps still in its delay. Pausing its clock does not change this.
    Running,
    /// It keeps its place until it is resumed.
    Paused,
    /// It reached its end.
    Completed,
    /// It was stopped.
    Stopped,
    /// Newer tweens took all its properties.
    Replaced,
    /// What it animated no longer exists.
    TargetLost,
    /// The id names nothing: the animation ended without `keep`, was removed, or never was.
    Gone,
}

impl Status {
    /// Whether it is running or paused, and so has not ended.
    #[must_use]
    pub const fn is_active(self) -> bool {
        matches!(self, Self::Running | Self::Paused)
    }

    /// Seeking brings an ended run back: to play on if it had completed, and to wait if it had been cut short.
    pub(crate) const fn after_seek(self, at_end: bool) -> Self {
        match self {
            Self::Completed if at_end => self,
            Self::Completed | Self::Running => Self::Running,
            _ => Self::Paused,
        }
    }

    /// Reversing sets an ended run going again.
    pub(crate) const fn after_reverse(self) -> Self {
        if self.is_active() { self } else { Self::Running }
    }
}
