use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use serde::de::{Expected, Unexpected};

use super::Value;

/// A mistake in a [`Clip`](crate::Clip). It prints as one line: where it is, what is there, and why that will not do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClipError {
    /// The way to it from the top of the clip, such as `sequence[2].time`. Items count from 0.
    pub place: String,
    /// What is written there, cut short if it is long.
    pub quote: String,
    /// What is wrong with that.
    pub cause: String,
}

impl Display for ClipError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let place = if self.place.is_empty() { "the top of the clip" } else { &self.place };
        write!(f, "at {place}, {}: {}", self.quote, self.cause)
    }
}

impl core::error::Error for ClipError {}

/// A mistake whose place is only worked out if it is reported.
#[derive(Debug)]
pub struct Flaw {
    /// The address of its value, or 0 if that is not known yet.
    at: usize,
    cause: String,
}

pub type Read<T> = Result<T, Flaw>;

impl Value {
    pub fn flaw(&self, cause: impl Display) -> Flaw {
        <Flaw as serde::de::Error>::custom(cause).within(self)
    }

    /// The way to the value at an address, and that value.
    fn search(&self, address: usize) -> Option<(String, &Self)> {
        let inside = |step: &dyn Display, value| {
            Self::search(value, address).map(|(rest, found)| (format!("{step}{rest}"), found))
        };
        match self {
            _ if core::ptr::from_ref(self).addr() == address => Some((String::new(), self)),
            Self::List(items) => (0..).zip(items).find_map(|(index, item)| inside(&format_args!("[{index}]"), item)),
            Self::Map(entries) => entries.iter().find_map(|(key, value)| inside(&format_args!(".{key:.40}"), value)),
            _ => None,
        }
    }
}

impl Flaw {
    /// Places it at `value`, unless it has a closer place.
    pub fn within(self, value: &Value) -> Self {
        Self { at: if self.at == 0 { core::ptr::from_ref(value).addr() } else { self.at }, ..self }
    }

    pub fn locate(self, clip: &Value) -> ClipError {
        let (place, value) = clip.search(self.at).unwrap_or((String::new(), clip));
        let cut =
            |text: String, most: usize| if text.chars().count() > most { format!("{text:.most$}..") } else { text };
        ClipError {
            place: place.trim_start_matches('.').into(),
            quote: cut(value.to_string(), 80),
            cause: cut(self.cause, 480),
        }
    }
}

impl Display for Flaw {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl core::error::Error for Flaw {}

impl serde::de::Error for Flaw {
    fn custom<T: Display>(cause: T) -> Self {
        Self { at: 0, cause: cause.to_string() }
    }

    /// Serde names an integer's type, which says little to whoever edits the file.
    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let name = expected.to_string();
        let bits = name.get(1..).and_then(|bits| bits.parse().ok()).or(name.ends_with("size").then_some(usize::BITS));
        let count = bits.and_then(|bits| 1_i128.checked_shl(bits));
        match (name.chars().next(), count) {
            (Some('u'), Some(count)) => Self::custom(format_args!("this is from 0 to {}", count - 1)),
            (Some('i'), Some(count)) => Self::custom(format_args!("this is from -{} to {}", count / 2, count / 2 - 1)),
            _ => Self::custom(format_args!("invalid value: {found}, expected {name}")),
        }
    }
}
