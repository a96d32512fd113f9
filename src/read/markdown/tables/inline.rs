//! Reads runs of a page's events as words and as styled text.

use std::borrow::Cow;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Document, Located};
use crate::document::text::{self, Builder, Piece, Text};

pub fn is_inline(event: &Event) -> bool {
    let tag = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(tag) => *tag,
        Event::Html(_) | Event::Rule => return false,
        _ => return true,
    };
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}

/// The index after the event that ends the one at `start`.
pub fn end_of(events: &[Located], start: usize) -> usize {
    let mut depth = 0;
    let length = events[start..].iter().position(|(event, _)| {
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        depth == 0
    });
    length.map_or(events.len(), |length| start + length + 1)
}

/// What follows `dice:` in a code span that is meant for Obsidian's roller.
pub fn roller_mark<'a>(event: &'a Event) -> Option<&'a str> {
    match event {
        Event::Code(code) => code.strip_prefix("dice:"),
        _ => None,
    }
}

/// Whether the event starts a new line of a cell or of a list's item.
fn is_break(event: &Event) -> bool {
    match event {
        Event::InlineHtml(tag) => tag.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("<br")),
        Event::End(TagEnd::Paragraph | TagEnd::Item) | Event::Start(Tag::List(_)) => true,
        _ => false,
    }
}

/// The words alone, on one line.
pub fn words<'a>(events: &'a [Located]) -> Cow<'a, str> {
    let mut words = Cow::Borrowed("");
    for (event, _) in events {
        let more = match event {
            _ if roller_mark(event).is_some() => continue,
            Event::Text(text) | Event::Code(text) => text::unmask_stars(text),
            Event::SoftBreak | Event::HardBreak => " ".into(),
            _ if is_break(event) => " ".into(),
            _ => continue,
        };
        if words.is_empty() { words = more } else { words.to_mut().push_str(&more) }
    }
    match words {
        Cow::Borrowed(words) => words.trim().into(),
        Cow::Owned(words) => words.trim().to_owned().into(),
    }
}

pub fn styled(document: &Document, events: &[Located]) -> Text {
    let mut builder = Builder::default();
    let mut follows_break = true;
    for (event, range) in events {
        if is_break(event) {
            builder.words(if follows_break { "" } else { "\n" });
            follows_break = true;
        } else if is_inline(event) && roller_mark(event).is_none() {
            builder.push(event, || document.source.span(range.clone()));
            follows_break = false;
        }
    }
    let mut text = builder.finish();
    if let Some(Piece::Words(last)) = text.last_mut() {
        last.truncate(last.trim_end().len());
    }
    text
}
