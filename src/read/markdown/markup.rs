//! HTML with gaps in it.
//!
//! While a page is written, and sanitised if it needs to be, each gap is a number between two
//! control characters. The finished text is cut at those, so that the site and the printed book
//! can each be put together from the same pieces.

use std::fmt::Write;

use compact_str::CompactString;

use crate::rules::table::Few;

/// Opens a gap that stands for an attribute's value.
const IN_TAG: char = '\u{1}';
/// Opens a gap that stands between tags.
pub(super) const IN_TEXT: char = '\u{3}';
const END: char = '\u{2}';

pub type Markup = Few<Chunk>;

pub enum Chunk {
    Html(CompactString),
    /// An `id` attribute.
    Id(Box<str>),
    /// The `href` attribute of one of the page's links.
    Href(usize),
    /// The `src` attribute of one of the page's links.
    Src(usize),
    /// The words of a wikilink that gave none.
    LinkWords(usize),
    /// One of the page's blocks.
    Block(usize),
    /// One of the theme's own words.
    Word(&'static str),
}

impl Chunk {
    /// What comes before the value, for a gap that is an attribute.
    fn opening(&self) -> Option<&'static str> {
        match self {
            Self::Id(_) => Some(" id=\""),
            Self::Href(_) => Some(" href=\""),
            Self::Src(_) => Some(" src=\""),
            _ => None,
        }
    }
}

/// Markup that is still being written.
#[derive(Default)]
pub(super) struct Draft {
    pub html: String,
    /// Whether any of it is the author's own HTML.
    pub has_raw: bool,
    gaps: Vec<Option<Chunk>>,
}

impl Draft {
    pub fn push(&mut self, html: &str) {
        self.html.push_str(html);
    }

    pub fn gap(&mut self, chunk: Chunk) {
        let number = self.gaps.len();
        let _ = match chunk.opening() {
            Some(opening) => write!(self.html, "{opening}{IN_TAG}{number}{END}\""),
            None => write!(self.html, "{IN_TEXT}{number}{END}"),
        };
        self.gaps.push(Some(chunk));
    }

    /// Leaves the draft empty, with its room for the next.
    pub fn finish(&mut self) -> Markup {
        let mut markup = Markup::with_capacity(self.gaps.len() * 2 + 1);
        let mut rest = self.html.as_str();
        while let Some(end) = memchr::memchr(END as u8, rest.as_bytes()) {
            let (before, after) = (&rest[..end], &rest[end + 1..]);
            let opener = before.bytes().rposition(|byte| byte == IN_TAG as u8 || byte == IN_TEXT as u8);
            let (html, number) = before.split_at(opener.unwrap_or(before.len()));
            let gap =
                number.get(1..).and_then(|number| self.gaps.get_mut(number.parse::<usize>().ok()?)?.take());
            // A gap that the author's HTML has pushed out of its place is left empty.
            let placed = gap.and_then(|gap| match gap.opening() {
                Some(opening) => Some((html.strip_suffix(opening)?, after.strip_prefix('"')?, gap)),
                None => number.starts_with(IN_TEXT).then_some((html, after, gap)),
            });
            let (html, after, gap) =
                placed.map_or((html, after, None), |(html, after, gap)| (html, after, Some(gap)));
            markup.push(Chunk::Html(html.into()));
            markup.extend(gap);
            rest = after;
        }
        markup.push(Chunk::Html(rest.into()));
        self.html.clear();
        self.gaps.clear();
        self.has_raw = false;
        markup
    }
}
