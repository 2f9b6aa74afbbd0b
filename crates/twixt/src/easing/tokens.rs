//! Cutting up text in which CSS comments count as spaces, with no allocator.

/// The characters outside comments, and where each begins. A comment that is never closed runs to the end.
pub fn visible(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut next = 0;
    core::iter::from_fn(move || {
        while let Some(comment) = text[next..].strip_prefix("/*") {
            next = comment.find("*/").map_or(text.len(), |end| next + end + 4);
        }
        let found = (next, text[next..].chars().next()?);
        next += found.1.len_utf8();
        Some(found)
    })
}

pub fn trim(text: &str) -> &str {
    let mut marks = visible(text).filter(|(_, c)| !c.is_whitespace()).map(|(at, c)| at..at + c.len_utf8());
    marks.next().map_or("", |first| &text[first.start..marks.last().map_or(first.end, |last| last.end)])
}

pub fn split_once(text: &str, separator: char) -> Option<(&str, &str)> {
    visible(text).find(|&(_, c)| c == separator).map(|(at, c)| (&text[..at], &text[at + c.len_utf8()..]))
}

/// What lies between commas.
pub fn arguments(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    core::iter::from_fn(move || {
        let all = rest?;
        let cut = split_once(all, ',');
        rest = cut.map(|cut| cut.1);
        Some(trim(cut.map_or(all, |cut| cut.0)))
    })
}

/// What lies between spaces. A `%` ends a word too.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut marks = visible(text).filter(|(_, c)| !c.is_whitespace()).peekable();
    core::iter::from_fn(move || {
        let (start, mut last) = marks.next()?;
        let mut end = start + last.len_utf8();
        while let Some((_, c)) = marks.next_if(|&(at, _)| at == end && last != '%') {
            (end, last) = (end + c.len_utf8(), c);
        }
        Some(&text[start..end])
    })
}
