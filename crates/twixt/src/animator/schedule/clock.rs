use core::fmt::{self, Debug, Formatter};

/// A flow of time that animations run on, which can be paused and sped up.
///
/// Get one from [`new_clock`](crate::Animator::new_clock). Like an id, one that was removed does nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clock(pub(super) u32, pub(super) u32);

impl Clock {
    /// The time given to `update`. It cannot be paused, sped up or removed.
    pub const ROOT: Self = Self(0, 0);
    /// The clock that animations run on unless told otherwise. It cannot be removed.
    pub const MAIN: Self = Self(1, 0);

    /// A plugin's clock for looks. No game's own clock comes to this generation.
    pub(crate) const FRAME: Self = Self(2, 1 << 31);
    pub(in crate::animator) const DEAD: Self = Self(u32::MAX, 0);

    #[inline(always)]
    pub(in crate::animator) const fn print(self) -> u64 {
        (self.1 as u64) << 32 | self.0 as u64
    }

    /// For a clock that is known not to have been removed.
    #[inline(always)]
    pub(in crate::animator) const fn id(self) -> super::ClockId {
        super::ClockId(self.0)
    }
}

/// [`Clock::MAIN`].
impl Default for Clock {
    fn default() -> Self {
        Self::MAIN
    }
}

impl Debug for Clock {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ROOT => f.write_str("ROOT"),
            Self::MAIN => f.write_str("MAIN"),
            Self::FRAME => f.write_str("FRAME"),
            Self(index, generation) => write!(f, "Clock({index}v{generation})"),
        }
    }
}
