//! Looking up words and names as people type them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use super::Value;
use super::error::{Flaw, Read};
use crate::Span;

/// What is left of a name without its letter case, spaces, `_` and `-`.
pub fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&letter| !letter.is_whitespace() && !matches!(letter, '_' | '-')).flat_map(char::to_lowercase)
}

/// Whether a key is there for people or for an editor, as JSON has no comments.
fn is_remark(key: &str) -> bool {
    key.starts_with('$') || key.starts_with("//") || letters(key).eq("comment".chars())
}

/// How many letters must be added, dropped or changed to turn the start of one name into that of the other.
fn distance(a: &str, b: &str) -> usize {
    let b: Vec<char> = letters(b).take(64).collect();
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for letter in letters(a).take(64) {
        let mut diagonal = row[0];
        row[0] += 1;
        for at in 0..b.len() {
            let best = (diagonal + usize::from(letter != b[at])).min(row[at].min(row[at + 1]) + 1);
            diagonal = core::mem::replace(&mut row[at + 1], best);
        }
    }
    row[b.len()]
}

pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    // What other libraries call these is nearer in meaning than anything is in spelling.
    let meant = [("duration", "time"), ("length", "time"), ("repeat", "times"), ("loop", "forever")];
    let meant = meant.into_iter().find(|pair| letters(name).eq(pair.0.chars())).map(|pair| pair.1);
    let best = known.min_by_key(|&known| (Some(known) != meant, distance(name, known)));
    best.map_or("there are none".into(), |best| format!("the nearest is `{best:.40}`"))
}

/// The thing that `name` names, or why there is none. `what` is the kind of thing.
pub fn choose<'a, T>(name: &str, known: impl Iterator<Item = (&'a str, T)> + Clone, what: &str) -> Result<T, String> {
    if let Some((_, thing)) = known.clone().find(|known| known.0 == name) {
        return Ok(thing);
    }
    let mut alike = known.clone().filter(|known| letters(known.0).eq(letters(name)));
    match (alike.next(), alike.next()) {
        (Some((_, thing)), None) => Ok(thing),
        (Some((a, _)), Some((b, _))) => Err(format!("`{name:.40}` could be the {what} `{a}` or `{b}`")),
        (None, _) => Err(format!("unknown {what} `{name:.40}`; {}", nearest(name, known.map(|known| known.0)))),
    }
}

/// The entries of a map that have not been used yet.
pub struct Words<'a> {
    pub whole: &'a Value,
    entries: Vec<(&'static str, &'a Value)>,
}

impl<'a> Words<'a> {
    pub fn new(whole: &'a Value, known: &[&'static str], what: &str) -> Read<Self> {
        let Value::Map(written) = whole else { return Err(whole.flaw("this must be a map of words to values")) };
        let mut entries = Vec::new();
        for (key, value) in written {
            let word = match choose(key, known.iter().map(|&word| (word, word)), what) {
                Err(_) if is_remark(key) => continue,
                word => word.map_err(|why| value.flaw(why))?,
            };
            if entries.iter().any(|entry: &(_, _)| entry.0 == word) {
                return Err(value.flaw(format_args!("`{word}` is given twice")));
            }
            entries.push((word, value));
        }
        Ok(Self { whole, entries })
    }

    pub const fn none(whole: &'a Value) -> Self {
        Self { whole, entries: Vec::new() }
    }

    /// The key for a property: the one that is written, or else the one that `build_for` was given.
    pub fn key<K: Copy + serde::de::DeserializeOwned + 'static>(
        &mut self,
        only: Option<K>,
        given: Option<&dyn Any>,
    ) -> Read<K> {
        if let Some(key) = only.map_or_else(|| self.read("key"), |only| Ok(Some(only)))? {
            return Ok(key);
        }
        let given =
            given.ok_or_else(|| self.whole.flaw("`key` is missing: write one, or build the clip with `build_for`"))?;
        macro_rules! number {
            ($($integer:ty),*) => { None$(.or(given.downcast_ref::<$integer>().map(|&number| number as i128)))* };
        }
        let number = number!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
        let converted =
            || number.map(|number| number.try_into().map_or(Value::Large(number as u64), Value::Int))?.read().ok();
        given.downcast_ref().copied().or_else(converted).ok_or_else(|| {
            self.whole.flaw(format_args!("the key given to `build_for` is not a `{}`", core::any::type_name::<K>()))
        })
    }

    pub fn into_entries(self) -> Vec<(&'static str, &'a Value)> {
        self.entries
    }

    pub fn has(&self, word: &str) -> bool {
        self.entries.iter().any(|entry| entry.0 == word)
    }

    pub fn take(&mut self, word: &str) -> Option<&'a Value> {
        Some(self.entries.remove(self.entries.iter().position(|entry| entry.0 == word)?).1)
    }

    pub fn missing(&self, word: &str) -> Flaw {
        self.whole.flaw(format_args!("`{word}` is missing"))
    }

    pub fn need(&mut self, word: &str) -> Read<&'a Value> {
        self.take(word).ok_or_else(|| self.missing(word))
    }

    pub fn read<T: serde::de::DeserializeOwned>(&mut self, word: &str) -> Read<Option<T>> {
        self.take(word).map(Value::read).transpose()
    }

    pub fn flag(&mut self, word: &str) -> Read<bool> {
        Ok(self.read(word)? == Some(true))
    }

    pub fn length(&mut self, word: &str) -> Read<Option<Span>> {
        self.take(word).map(Value::length).transpose()
    }

    /// Takes the one word of `choices` that it has.
    pub fn one_of(&mut self, choices: &[&'static str]) -> Read<(&'static str, &'a Value)> {
        let mut found = choices.iter().filter_map(|&word| Some((word, self.take(word)?)));
        match (found.next(), found.next()) {
            (Some(only), None) => Ok(only),
            (Some((first, _)), Some((second, value))) => {
                Err(value.flaw(format_args!("`{second}` does not go with `{first}`")))
            }
            (None, _) => Err(self.whole.flaw(format_args!("it needs one of `{}`", choices.join("`, `")))),
        }
    }

    /// Fails if any word is left over. `with` is the one that said what the map is.
    pub fn finish(self, with: &str) -> Read<()> {
        self.entries
            .first()
            .map_or(Ok(()), |(word, value)| Err(value.flaw(format_args!("`{word}` does not go with `{with}` here"))))
    }
}

impl Value {
    /// A speed or a frequency.
    pub fn rate(&self) -> Read<f32> {
        Some(self.read()?).filter(|&rate| rate > 0.0).ok_or_else(|| self.flaw("this must be above 0"))
    }

    pub fn length(&self) -> Read<Span> {
        Some(self.read()?)
            .filter(|&length| length >= Span::ZERO)
            .ok_or_else(|| self.flaw("this time cannot be negative: it is from 0 s to 414 years"))
    }
}
