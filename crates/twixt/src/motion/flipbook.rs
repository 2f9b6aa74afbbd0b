use alloc::vec::Vec;

use super::Sample;
use crate::Span;
use crate::time::Position;

/// The motion that shows frames in turn, each for a time of its own.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Flipbook<T> {
    /// Each with the time at which it ends.
    frames: Vec<(T, Span)>,
    /// One from a file may have no way to compare frames. Until `follow` gives another, all are the same to it.
    #[cfg_attr(feature = "serde", serde(skip, default = "Option::default"))]
    pub(crate) is_same: Option<fn(&T, &T) -> bool>,
}

impl<T> Flipbook<T> {
    pub(crate) fn new(frames: impl IntoIterator<Item = (T, Span)>) -> Self {
        let mut end = Span::ZERO;
        let frames = frames.into_iter().map(|(value, length)| {
            end += length.max(Span::ZERO);
            (value, end)
        });
        Self { frames: frames.collect(), is_same: None }
    }

    pub(crate) fn length(&self) -> Span {
        self.frames.last().map_or(Span::ZERO, |last| last.1)
    }

    fn index(&self, at: Position) -> usize {
        self.frames.partition_point(|frame| frame.1.0 <= at.retraced())
    }
}

impl<T: Clone> Sample<T> for Flipbook<T> {
    const CAN_FOLLOW: bool = true;

    #[cfg(feature = "host")]
    fn map_values(&mut self, map: &mut dyn FnMut(&mut T)) -> bool {
        self.frames.iter_mut().for_each(|frame| map(&mut frame.0));
        true
    }

    fn sample(&self, from: &T, at: Position) -> T {
        self.frames.get(self.index(at)).or(self.frames.last()).map_or(from, |frame| &frame.0).clone()
    }

    fn stamp(&self, at: Position) -> u64 {
        self.index(at) as u64
    }

    fn is_like(&self, other: &Self) -> bool {
        let is_same = other.is_same.unwrap_or(|_, _| true);
        self.frames.len() == other.frames.len()
            && self.frames.iter().zip(&other.frames).all(|(a, b)| a.1 == b.1 && is_same(&a.0, &b.0))
    }

    fn print(&self, value: &T) -> u64 {
        self.frames.last().zip(self.is_same).is_none_or(|(last, is_same)| is_same(&last.0, value)).into()
    }

    fn shift(&mut self, _: &T, shift: &mut dyn FnMut(&mut T)) {
        self.frames.iter_mut().for_each(|frame| shift(&mut frame.0));
    }
}
