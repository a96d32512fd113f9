//! Reads a page of Markdown.

pub mod tables;

use std::ops::Range;

use pulldown_cmark::{Event, Options};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_WIKILINKS);

/// An event, and the bytes of the file that it was read from.
type Located<'a> = (Event<'a>, Range<usize>);
