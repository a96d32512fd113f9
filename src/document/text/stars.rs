//! Keeps Markdown from reading the `*` of `1d6*4` or `STR*2` as emphasis.

use std::borrow::Cow;

/// A control character that Markdown ignores. Being one byte, it leaves offsets as they were.
const MASK: &str = "\u{1F}";

pub fn mask_stars(markdown: &str) -> Cow<'_, str> {
    let mut masked = Cow::Borrowed(markdown);
    let bytes = markdown.as_bytes();
    for at in memchr::memchr_iter(b'*', bytes) {
        let follows_number = matches!(
            bytes[..at],
            [.., b'0'..=b'9']
                | [.., b'A'..=b'Z', b'A'..=b'Z']
                | [.., b'0'..=b'9', b')' | b'!']
                | [.., b'd', b'%' | b'F']
        );
        if follows_number && matches!(bytes[at + 1..], [b'0'..=b'9', ..] | [b'd' | b'D', b'0'..=b'9', ..]) {
            masked.to_mut().replace_range(at..=at, MASK);
        }
    }
    masked
}

pub fn unmask_stars(text: &str) -> Cow<'_, str> {
    if memchr::memchr(MASK.as_bytes()[0], text.as_bytes()).is_some() {
        Cow::Owned(text.replace(MASK, "*"))
    } else {
        Cow::Borrowed(text)
    }
}
