//! Shows the Markdown parser other bytes in place of those that it would misread.
//!
//! Every byte keeps its offset, so whatever the parser finds to be text or code is taken from the source again.
//! That is why a mask can be laid without knowing what is code.

use std::borrow::Cow;
use std::ops::Range;

/// Stands for a `*` that multiplies. Markdown ignores it, and nobody writes it between two numbers.
const STAR: u8 = b'{';

pub struct Masked<'a> {
    pub source: &'a str,
    bytes: Cow<'a, [u8]>,
}

impl<'a> Masked<'a> {
    /// Hides the `*` of `1d6*4` or `STR*2`, which would start emphasis, and the inner brackets of
    /// `[[1]](notes.md)`, which would make a wikilink.
    pub fn new(source: &'a str) -> Self {
        let mut masked = Self { source, bytes: source.as_bytes().into() };
        for at in multiplications(source, b'*') {
            masked.bytes.to_mut()[at] = STAR;
        }
        for close in memchr::memmem::find_iter(source.as_bytes(), "]](") {
            let after = &source[close + 3..];
            let address = &after[..after.find([')', ' ', '\n', '[', ']']).unwrap_or(0)];
            let has_ending =
                address.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
            let open = source[..close].rfind(['[', ']', '\n']).filter(|&at| source[..=at].ends_with("[["));
            if let Some(open) = open.filter(|_| has_ending || address.contains(['/', '#'])) {
                masked.cover(open..open + 1, "", b'(');
                masked.cover(close..close + 1, "", b')');
            }
        }
        masked
    }

    /// Covers whole characters with as much of `start` as fits, and then with `filler`.
    pub fn cover(&mut self, range: Range<usize>, start: &str, filler: u8) {
        let cover = start.bytes().chain(std::iter::repeat(filler));
        self.bytes.to_mut()[range].iter_mut().zip(cover).for_each(|(byte, other)| *byte = other);
    }

    /// What the parser is to read.
    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes).expect("only whole characters are covered")
    }

    /// The author's words for what the parser read at `range`.
    pub fn words<'b>(&'b self, parsed: &'b str, range: Range<usize>) -> &'b str {
        let is_verbatim = self.bytes.get(range.clone()) == Some(parsed.as_bytes());
        self.source.get(range).filter(|_| is_verbatim).unwrap_or(parsed)
    }

    /// The same for a code span, whose range includes its backticks.
    pub fn code(&self, parsed: &str, range: Range<usize>) -> String {
        if self.bytes[range.clone()] == self.source.as_bytes()[range.clone()] {
            return parsed.to_owned();
        }
        let code = self.source[range].trim_matches('`').trim().replace('\n', " ");
        // In a table, the parser takes the backslash from before a pipe.
        if parsed.contains("\\|") { code } else { code.replace("\\|", "|") }
    }

    /// The same for an address or a title, which may have been typed anywhere.
    pub fn attribute(&self, parsed: &str) -> String {
        let mut text = parsed.to_owned();
        multiplications(parsed, STAR).for_each(|at| text.replace_range(at..=at, "*"));
        text
    }
}

/// The places where `sign` stands between two things that can be multiplied.
fn multiplications(text: &str, sign: u8) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    memchr::memchr_iter(sign, bytes).filter(|&at| {
        let follows_number = matches!(
            bytes[..at],
            [.., b'0'..=b'9']
                | [.., b'A'..=b'Z', b'A'..=b'Z']
                | [.., b'0'..=b'9', b')' | b'!']
                | [.., b'd', b'%' | b'F']
        );
        follows_number && matches!(bytes[at + 1..], [b'0'..=b'9', ..] | [b'd' | b'D', b'0'..=b'9', ..])
    })
}
