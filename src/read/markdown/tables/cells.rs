//! A pipe table's cells, less its empty rows and columns.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use pulldown_cmark::{Alignment, Event, Tag, TagEnd};

use super::{Document, inline, wording};
use crate::base::source::Span;
use crate::rules::table::Key;

/// Bytes. Longer text is not tried as a key.
const LONGEST_KEY: usize = 80;

pub struct RawCell<'a> {
    document: &'a Document<'a>,
    pub events: Range<usize>,
    pub words: Cow<'a, str>,
    pub alignment: Alignment,
    pub is_blank: bool,
    bytes: Range<usize>,
    key: OnceCell<Option<Key>>,
}

impl<'a> RawCell<'a> {
    fn new(document: &'a Document, events: Range<usize>, alignment: Alignment) -> Self {
        let inside = &document.events[events.clone()];
        let words = inline::words(inside);
        let shows_something = |event: &Event| match event {
            Event::InlineHtml(tag) => !["<br", "<!--"].iter().any(|start| tag.starts_with(start)),
            event => matches!(event, Event::Start(Tag::Image { .. }) | Event::FootnoteReference(_)),
        };
        let is_blank = words.is_empty() && !inside.iter().any(|(event, _)| shows_something(event));
        let bytes = match inside {
            [] => document.events[events.start].1.clone(),
            [(_, only)] => only.clone(),
            [(_, first), .., (_, last)] => first.start..last.end,
        };
        Self { document, events, words, alignment, is_blank, bytes, key: OnceCell::new() }
    }

    pub fn span(&self) -> Span {
        self.document.source.span(self.bytes.clone())
    }

    /// The cell as a key, which may be the dash of a row that is never rolled.
    pub fn key(&self) -> Option<&Key> {
        let read = || {
            let typed = self.words.trim_end_matches(['*', '†', '‡']);
            (typed.len() <= LONGEST_KEY).then(|| Key::parse(typed, &self.span()))?
        };
        self.key.get_or_init(read).as_ref()
    }

    /// The cell as a key with a number in it.
    pub fn number(&self) -> Option<&Key> {
        self.key().filter(|key| !key.ranges.is_empty())
    }

    pub fn key_or_never(&self) -> Key {
        self.key().cloned().unwrap_or_else(|| Key::never(&self.span()))
    }

    fn is_bold(&self) -> bool {
        let inside = &self.document.events[self.events.clone()];
        matches!(inside, [(Event::Start(Tag::Strong), _), .., (Event::End(TagEnd::Strong), _)])
    }
}

pub struct Cells<'a> {
    pub lines: Vec<Vec<RawCell<'a>>>,
    /// Whether the first line stood above the rule.
    has_header: bool,
    /// How many lines are the table's own, and not text that it swallowed.
    own: usize,
}

impl<'a> Cells<'a> {
    /// The table's own rows end at the byte `own_end`.
    pub fn read(document: &'a Document, events: Range<usize>, own_end: usize) -> Self {
        let mut alignments: &[Alignment] = &[];
        let (mut lines, mut line) = (Vec::new(), Vec::new());
        let (mut start, mut own, mut has_header) = (0, 0, false);
        for at in events {
            match &document.events[at] {
                (Event::Start(Tag::Table(all)), _) => alignments = all,
                (Event::Start(Tag::TableCell), _) => start = at + 1,
                (Event::End(TagEnd::TableCell), _) => {
                    let alignment = alignments.get(line.len()).copied().unwrap_or(Alignment::None);
                    line.push(RawCell::new(document, start..at, alignment));
                }
                (Event::End(end @ (TagEnd::TableHead | TagEnd::TableRow)), bytes) => {
                    let line = std::mem::replace(&mut line, Vec::with_capacity(alignments.len()));
                    if line.iter().any(|cell| !cell.is_blank) {
                        has_header |= *end == TagEnd::TableHead;
                        own += usize::from(bytes.start < own_end);
                        lines.push(line);
                    }
                }
                _ => {}
            }
        }
        let is_used = |column: usize| lines.iter().any(|line| !line[column].is_blank);
        let used: Vec<bool> = (0..alignments.len()).map(is_used).collect();
        if used.contains(&false) {
            for line in &mut lines {
                let mut used = used.iter();
                line.retain(|_| used.next() == Some(&true));
            }
        }
        Self { lines, has_header, own }
    }

    /// Whether a table that is not rolled has a header, if only under an empty one.
    pub fn starts_with_header(&self) -> bool {
        let [first, second, ..] = &self.lines[..self.own] else { return self.has_header };
        let is_bold = |line: &[RawCell]| line.iter().all(|cell| cell.is_blank || cell.is_bold());
        let heads_numbers = |column: usize| {
            !first[column].is_blank && self.lines[1..self.own].iter().all(|line| line[column].key().is_some())
        };
        self.has_header
            || (is_bold(first) && !is_bold(second))
            || (first.iter().all(|cell| !cell.words.contains(|c: char| c.is_ascii_digit()))
                && self.own > 2
                && (0..first.len()).any(heads_numbers))
    }

    /// The table as typed, and turned on its side.
    pub fn views(&self) -> [View<'_>; 2] {
        let lines = &self.lines[..self.own];
        let has_banner = match lines {
            [first, second, _, ..] if first.len() > 1 && second[0].key().is_none() => {
                first.iter().filter(|cell| !cell.is_blank).count() == 1
                    || (wording::names_dice(&second[0].words) && lines[2][0].key().is_some())
            }
            _ => false,
        };
        [false, true].map(|is_turned| View {
            lines,
            top: usize::from(has_banner),
            is_turned,
            has_header: self.has_header,
        })
    }
}

/// A cell's line and column in [`Cells`].
pub type Place = (usize, usize);

/// The cells under any banner, so that one reader serves keys that run down and keys that run across.
#[derive(Clone, Copy)]
pub struct View<'a> {
    lines: &'a [Vec<RawCell<'a>>],
    /// 1 where a line such as a title stands over the real header.
    pub top: usize,
    pub is_turned: bool,
    has_header: bool,
}

impl<'a> View<'a> {
    /// Lines, then columns.
    pub fn size(&self) -> (usize, usize) {
        let (height, width) = (self.lines.len() - self.top, self.lines.first().map_or(0, Vec::len));
        if self.is_turned { (width, height) } else { (height, width) }
    }

    pub fn place(&self, line: usize, column: usize) -> Place {
        if self.is_turned { (column + self.top, line) } else { (line + self.top, column) }
    }

    pub fn at(&self, line: usize, column: usize) -> &'a RawCell<'a> {
        let (line, column) = self.place(line, column);
        &self.lines[line][column]
    }

    /// The words of the first line, where that is a header.
    pub fn header(&self, head: usize, column: usize) -> &'a str {
        if head == 0 { "" } else { &self.at(0, column).words }
    }

    /// Whether the first line was typed as a header, and does not merely stand where one would.
    pub fn has_true_header(&self) -> bool {
        self.has_header && !self.is_turned
    }

    pub fn banner(&self) -> &'a str {
        let cells = self.lines[..self.top].iter().flatten();
        cells.map(|cell| &*cell.words).find(|words| !words.is_empty()).unwrap_or("")
    }
}
