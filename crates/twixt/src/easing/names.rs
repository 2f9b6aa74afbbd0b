//! What CSS, GSAP, tween.js, Phaser, Motion and Bevy call the curves.

use super::shape::Ends;
use super::{Easing, StepPosition, css, tokens};

/// In the order of [`Easing::PENNER`].
const FAMILIES: [&[&str]; 10] = [
    &["sine", "sinusoidal"],
    &["quad", "quadratic", "power1"],
    &["cubic", "power2"],
    &["quart", "quartic", "power3"],
    &["quint", "quintic", "power4", "strong"],
    &["expo", "exponential"],
    &["circ", "circular"],
    &["back"],
    &["elastic"],
    &["bounce"],
];
const ENDS: [(&str, Ends); 3] = [("in", Ends::In), ("out", Ends::Out), ("inout", Ends::InOut)];
/// What may stand before a name that was copied from code.
const PATHS: [&str; 5] = ["phasermatheasing", "tweeneasing", "easefunction", "easing", "ease"];

/// A name in lower case, without its spaces and punctuation.
pub struct Name {
    letters: [u8; 48],
    length: usize,
}

impl Name {
    /// It is empty if the text is too long or too odd to be one.
    pub fn new(text: &str) -> Self {
        let mut name = Self { letters: [0; 48], length: 0 };
        for (_, c) in tokens::visible(text).filter(|&(_, c)| !c.is_whitespace() && !"-_.:".contains(c)) {
            let Some(place) = name.letters.get_mut(name.length).filter(|_| c.is_ascii()) else {
                return Self { length: 0, ..name };
            };
            (*place, name.length) = (c.to_ascii_lowercase() as u8, name.length + 1);
        }
        name
    }

    /// Whether it is these two words, perhaps with "ease" before or between, and with GSAP's "config" after.
    fn spells(&self, first: &str, second: &str) -> bool {
        let letters = &self.letters[..self.length];
        let letters = letters.strip_suffix(b"config").unwrap_or(letters);
        let starts = PATHS.iter().filter_map(|path| letters.strip_prefix(path.as_bytes())).chain([letters]);
        let mut rests = starts.filter_map(|start| start.strip_prefix(first.as_bytes()));
        rests.any(|rest| rest.strip_prefix(b"ease").unwrap_or(rest) == second.as_bytes())
    }

    pub fn is(&self, word: &str) -> bool {
        self.spells(word, "")
    }

    /// A Penner curve's family, by its first name, its ends, and the curve. A family alone is "out", as in GSAP.
    pub fn penner(&self) -> Option<(&'static str, Ends, Easing)> {
        let families =
            (0..).zip(FAMILIES).flat_map(|(number, names)| names.iter().map(move |name| (number, names[0], name)));
        let mut curves = families.flat_map(|family| (0..).zip(ENDS).map(move |ends| (family, ends)));
        let found = curves.find(|&((_, _, name), (_, (word, ends)))| {
            self.spells(word, name) || self.spells(name, word) || ends == Ends::Out && self.is(name)
        });
        found.map(|((family, first, _), (form, (_, ends))): ((usize, _, _), (usize, _))| {
            (first, ends, Easing::PENNER[1 + 3 * family + form])
        })
    }

    /// The ends of `easeInPower`, `power.in`, or `in` alone as anime.js has it.
    pub fn power(&self) -> Option<Ends> {
        let is_it = |word: &str| self.spells(word, "power") || self.spells("power", word) || self.is(word);
        ENDS.into_iter().find(|ends| is_it(ends.0)).map(|ends| ends.1)
    }

    /// The curve that it names with no arguments.
    pub fn curve(&self) -> Option<Easing> {
        let is_straight = |name: &str| ["", "none", "in", "out", "inout"].iter().any(|ends| self.spells(name, ends));
        let keyword = css::KEYWORDS
            .iter()
            .find(|known| known.0.bytes().filter(|&c| c != b'-').eq(self.letters[..self.length].iter().copied()));
        if let Some(&(_, [x1, y1, x2, y2])) = keyword {
            Some(Easing::cubic_bezier(x1, y1, x2, y2))
        } else if self.is("stepstart") {
            Some(Easing::steps(1, StepPosition::Start))
        } else if self.is("stepend") || self.is("stepped") {
            Some(Easing::steps(1, StepPosition::End))
        } else if self.is("smoothstep") {
            Some(Easing::cubic_bezier(1.0 / 3.0, 0.0, 2.0 / 3.0, 1.0))
        } else if self.is("none") || is_straight("linear") || is_straight("power0") {
            Some(Easing::Linear)
        } else if self.is("thereandback") {
            Some(Easing::ThereAndBack)
        } else {
            self.penner().map(|found| found.2)
        }
    }
}
