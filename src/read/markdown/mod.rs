//! Reads a page of Markdown, once, into HTML with gaps for what only the whole book can tell.

mod front;
mod headings;
mod marks;
mod markup;
mod raw;
pub mod tables;
mod writer;

use std::ops::Range;
use std::sync::Arc;

pub use front::FrontMatter;
pub use headings::Heading;
pub use markup::{Chunk, Markup};
use pulldown_cmark::{Event, Options, Parser};

use self::tables::{Document, Sheet};
use crate::base::diagnostic::{Report, error};
use crate::base::limits;
use crate::base::source::Source;
use crate::document::text::{Link, Reference};
use crate::rules::table::Table;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_WIKILINKS);

const USUAL_BYTES_AN_EVENT: usize = 12;

/// An event, and the bytes of the file that it was read from.
pub type Located<'a> = (Event<'a>, Range<usize>);

/// What the book tells a page before it is read.
pub struct Setting<'a> {
    /// What the ids of its tables start with.
    pub id: &'a str,
    /// Its title, unless it gives one itself.
    pub fallback_title: &'a str,
    pub trusts_html: bool,
}

#[derive(Default)]
pub struct Content {
    pub title: String,
    /// Whether one of its headings is the title, so that the theme need not add one.
    pub shows_title: bool,
    pub markup: Markup,
    pub headings: Vec<Heading>,
    /// Every id in the markup.
    pub anchors: Vec<String>,
    pub links: Vec<Link>,
    pub blocks: Vec<Block>,
}

/// A place on the page for a table, procedure or map.
pub struct Block {
    pub kind: BlockKind,
    /// The heading that it stands right under, with nothing between.
    pub heading: Option<usize>,
}

pub enum BlockKind {
    Embed(Reference),
    /// The page's own table with this id, laid out as its author typed it.
    Sheet {
        id: String,
        sheet: Sheet<Markup>,
        has_caption: bool,
    },
    List {
        id: String,
        markup: Markup,
    },
}

/// Reads what follows the front matter, and gives the tables in it as well.
pub fn read(
    source: &Arc<Source>,
    front: &FrontMatter,
    setting: &Setting,
    report: &mut Report,
) -> (Content, Vec<Table>) {
    let (markdown, marks) = marks::hide(source, front.length, report);
    let mut events = parse(&markdown);
    if let Some(range) = too_deep(&events) {
        let message = format!("this is nested deeper than the limit of {} levels", limits::NESTING);
        report.push(
            error("limit", &source.span(range), message)
                .hint("use fewer lists, quotes or styles inside one another"),
        );
        events.clear();
    }
    let outline = headings::outline(&events, &marks, front.title.as_deref(), setting.fallback_title);
    let document =
        Document { source, markdown: &markdown, events: &events, id: setting.id, title: &outline.title };
    let found = tables::find(&document, report);
    let content = writer::write(source, &events, &marks, outline, &found, setting, report);
    (content, found.into_iter().map(|found| found.table).collect())
}

/// The text that [`read`] parses: the source, byte for byte, with its front matter and marks blanked out.
pub fn without_marks(source: &Arc<Source>, front: &FrontMatter) -> String {
    marks::hide(source, front.length, &mut Report::default()).0
}

/// The events of Markdown that is read for its structure alone, such as a list of chapters.
pub fn parse(markdown: &str) -> Vec<Located<'_>> {
    let mut events: Vec<Located> = Vec::with_capacity(markdown.len() / USUAL_BYTES_AN_EVENT);
    events.extend(Parser::new_ext(markdown, OPTIONS).into_offset_iter());
    join_texts(&mut events);
    events
}

/// The parser cuts a text wherever a style might have started. Its own `TextMergeWithOffset` mends that too,
/// but moves every event several times over.
fn join_texts(events: &mut Vec<Located>) {
    let is_text = |(event, _): &Located| matches!(event, Event::Text(_));
    for run in events.chunk_by_mut(|a, b| is_text(a) && is_text(b)).filter(|run| run.len() > 1) {
        let texts = run.iter().map(|(event, _)| if let Event::Text(text) = event { &**text } else { "" });
        run[0] = (Event::Text(texts.collect::<String>().into()), run[0].1.start..run[run.len() - 1].1.end);
    }
    events.dedup_by(|later, first| is_text(later) && is_text(first));
}

fn too_deep(events: &[Located]) -> Option<Range<usize>> {
    let mut depth = 0;
    events.iter().find_map(|(event, range)| {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        (depth > limits::NESTING).then(|| range.start..range.start + 1)
    })
}

/// The index of the event that closes the one at `start`.
fn end_of(events: &[Located], start: usize) -> usize {
    let mut depth = 0;
    let length = events[start..].iter().position(|(event, _)| {
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        depth == 0
    });
    start + length.expect("the parser closes what it opens")
}

/// The words of some events, without their styles.
pub fn words_of(events: &[Located]) -> String {
    let words = events.iter().map(|(event, _)| match event {
        Event::Text(text) | Event::Code(text) => text.as_ref(),
        Event::SoftBreak | Event::HardBreak => " ",
        _ => "",
    });
    crate::document::text::unmask_stars(words.collect::<String>().trim()).into_owned()
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::TextMergeWithOffset;

    use super::*;

    #[test]
    fn texts_are_joined_as_the_parser_would_join_them() {
        let markdown =
            "a * b [c] &amp; *d_e* f\\*\n\n| 1 < 2 | x |\n|-|-|\n| ![ | ]! |\n\n```\ng\n\n  h\n```\n";
        let events = || Parser::new_ext(markdown, OPTIONS).into_offset_iter();
        assert_eq!(parse(markdown), TextMergeWithOffset::new(events()).collect::<Vec<_>>());
        assert!(parse(markdown).len() < events().count());
    }
}
