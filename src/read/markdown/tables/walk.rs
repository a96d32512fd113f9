//! Goes through a page once, keeping track of what stands over each table.

use std::ops::Range;

use foldhash::HashSet;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::comments::Comments;
use super::list::List;
use super::setting::{Outline, Setting};
use super::unparsed::{self, Unparsed};
use super::{Document, Found, Shape, inline, pipe, slips, wording};
use crate::base::diagnostic::Report;
use crate::base::name::{self, Unique};
use crate::rules::table::Table;

const CAPTION: &str = "Table:";

/// Every pipe table, and each numbered list that rolls, in the page's order.
pub fn find(document: &Document, report: &mut Report) -> Vec<Found> {
    let may_matter =
        |(event, _): &super::Located| matches!(event, Event::Start(Tag::List(Some(_)) | Tag::HtmlBlock));
    if !document.markdown.contains('|') && !document.events.iter().any(may_matter) {
        return Vec::new();
    }
    let marks = document.events.iter().filter_map(|(event, _)| inline::roller_mark(event));
    let mut walk = Walk {
        document,
        report,
        outline: Outline::default(),
        comments: Comments::default(),
        caption: None,
        marked: marks.filter_map(|mark| mark.split_once("#^")?.1.split(']').next()).collect(),
        ids: Unique::numbering_from(2),
        list_end: 0,
        found: Vec::new(),
    };
    let mut at = 0;
    while at < document.events.len() {
        at = walk.step(at);
    }
    walk.comments.discard(walk.report);
    walk.found
}

struct Walk<'a> {
    document: &'a Document<'a>,
    report: &'a mut Report,
    outline: Outline<'a>,
    /// Those that are waiting for their table.
    comments: Comments,
    caption: Option<Range<usize>>,
    /// The block ids that marks for Obsidian's roller point at.
    marked: HashSet<&'a str>,
    ids: Unique,
    /// Where the outermost list ends. The lists inside it are never rolled.
    list_end: usize,
    found: Vec<Found>,
}

impl Walk<'_> {
    /// Reads what starts at one event, and says which to read next.
    fn step(&mut self, at: usize) -> usize {
        let events = self.document.events;
        let (event, bytes) = &events[at];
        let block = || at..inline::end_of(events, at);
        let read = match event {
            Event::Start(Tag::Table(_)) => return self.table(block()),
            Event::Start(Tag::List(first)) if at >= self.list_end => return self.list(block(), *first),
            Event::Start(Tag::HtmlBlock) => {
                self.html(bytes.clone());
                return block().end;
            }
            Event::Start(Tag::Paragraph) if self.is_caption(at) => {
                self.caption = Some(block());
                return block().end;
            }
            Event::Start(Tag::CodeBlock(_)) => block(),
            Event::Start(Tag::Heading { level, .. }) => {
                self.outline.heading(*level, &events[block()]);
                self.explain(at, bytes.clone());
                block()
            }
            // The items of a tight list hold their text with no paragraph round it.
            event if inline::is_inline(event) => {
                let run =
                    at..at + events[at..].iter().take_while(|(event, _)| inline::is_inline(event)).count();
                self.outline.prose(&events[run.clone()]);
                self.explain(at, bytes.start..events[run.end - 1].1.end.max(bytes.end));
                run
            }
            Event::End(TagEnd::List(_)) if at + 1 == self.list_end => {
                self.outline.interrupt();
                return at + 1;
            }
            _ => return at + 1,
        };
        self.comments.discard(self.report);
        self.caption = None;
        read.end
    }

    fn is_caption(&self, at: usize) -> bool {
        let events = self.document.events;
        matches!(events.get(at..at + 2), Some([(Event::Start(Tag::Paragraph), _), (Event::Text(text), _)])
            if text.starts_with(CAPTION))
    }

    fn html(&mut self, bytes: Range<usize>) {
        let html = self.document.source.span(bytes.clone());
        self.comments.read(&html, self.report);
        let is_verbatim =
            ["<!--", "<pre", "<script", "<style", "<textarea"].iter().any(|tag| html.text().contains(tag));
        if !is_verbatim && let Some(Unparsed::Table(fault)) = unparsed::explain(self.document, bytes) {
            self.report.push(fault);
        }
    }

    /// Reports rows in the text that starts at the event `at`.
    fn explain(&mut self, at: usize, bytes: Range<usize>) {
        let above = self.found.last_mut().filter(|found| found.events.end + 1 == at);
        match (unparsed::explain(self.document, bytes), above) {
            (Some(Unparsed::Rows { cut_off, .. }), Some(Found { shape: Shape::Sheet(_), table, .. })) => {
                slips::report_loss(cut_off, table, self.report);
            }
            (Some(Unparsed::Rows { alone, .. }), _) => self.report.extend(alone),
            (Some(Unparsed::Table(fault)), _) => self.report.push(fault),
            (None, _) => {}
        }
    }

    fn table(&mut self, events: Range<usize>) -> usize {
        let document = self.document;
        let mut next = events.end;
        let mut caption = self.caption.take();
        // A caption may follow its table, unless it heads the next one.
        if caption.is_none() && self.is_caption(next) {
            let end = inline::end_of(document.events, next);
            if !matches!(document.events.get(end), Some((Event::Start(Tag::Table(_) | Tag::HtmlBlock), _))) {
                (caption, next) = (Some(next..end), end);
            }
        }
        let words =
            caption.clone().map(|caption| inline::words(&document.events[caption])).unwrap_or_default();
        let words = words.strip_prefix(CAPTION).unwrap_or_default().trim();
        let comments = std::mem::take(&mut self.comments);
        let is_marked = self.is_marked(&events);
        let setting = Setting { outline: &self.outline, comments: &comments, caption: words, is_marked };
        let mut table = new_table(document, events.start, &setting, &mut self.ids);
        let shape = Shape::Sheet(pipe::read(document, events.clone(), &setting, &mut table, self.report));
        self.found.push(Found { events, caption, shape, table });
        self.outline.interrupt();
        next
    }

    fn list(&mut self, events: Range<usize>, first: Option<u64>) -> usize {
        self.list_end = events.end;
        self.caption = None;
        let Some(first) = first else { return events.start + 1 };
        let comments = std::mem::take(&mut self.comments);
        let is_marked = self.is_marked(&events);
        let setting = Setting { outline: &self.outline, comments: &comments, caption: "", is_marked };
        let Some(list) = List::recognise(self.document, events.clone(), first, &setting) else {
            return events.start + 1;
        };
        let mut table = new_table(self.document, events.start, &setting, &mut self.ids);
        list.fill(self.document, &setting, &mut table, self.report);
        self.found.push(Found { events, caption: None, shape: Shape::List, table });
        self.outline.interrupt();
        self.list_end
    }

    /// A block's id follows its last word, and is blank in what was parsed.
    fn is_marked(&self, events: &Range<usize>) -> bool {
        if self.marked.is_empty() {
            return false;
        }
        let Document { markdown, source, .. } = self.document;
        let start = markdown[..self.document.events[events.start].1.end].trim_end().len();
        let end = markdown.len() - markdown[start..].trim_start().len();
        let mut words = source.text.get(start..end).unwrap_or_default().split_whitespace();
        words.any(|word| word.strip_prefix('^').is_some_and(|id| self.marked.contains(id)))
    }
}

/// Names the table that starts at the event `at`.
fn new_table(document: &Document, at: usize, setting: &Setting, ids: &mut Unique) -> Table {
    let title = match setting.caption {
        "" => setting.outline.title().unwrap_or_else(|| document.title.to_owned()),
        caption => caption.to_owned(),
    };
    let slugs = [&*wording::without_bracketed_dice(&title), &title, "table"];
    let slug = slugs.into_iter().map(name::slug).find(|slug| !slug.is_empty()).unwrap_or_default();
    let bytes = &document.events[at].1;
    let first_line = document.markdown[bytes.clone()].lines().next().unwrap_or_default();
    let span = document.source.span(bytes.start..bytes.start + first_line.len());
    Table::new(format!("{}/{}", document.id, ids.claim(&slug)), title, span)
}
