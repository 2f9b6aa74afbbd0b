//! Width and alignment, as in `{:>8}`, for text that is written in pieces and with no allocator.

use core::fmt::{self, Alignment, Display, Formatter, Write};

struct Length(usize);

impl Write for Length {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.0 += piece.len();
        Ok(())
    }
}

/// Writes ASCII `text` as `Formatter::pad` would.
pub fn pad(f: &mut Formatter<'_>, text: impl Display) -> fmt::Result {
    let Some(width) = f.width() else { return write!(f, "{text}") };
    let mut length = Length(0);
    write!(length, "{text}")?;
    let spare = width.saturating_sub(length.0);
    let before = match f.align() {
        Some(Alignment::Right) => spare,
        Some(Alignment::Center) => spare / 2,
        _ => 0,
    };
    (0..before).try_for_each(|_| f.write_char(f.fill()))?;
    write!(f, "{text}")?;
    (before..spare).try_for_each(|_| f.write_char(f.fill()))
}
