//! Writes a page's events as markup.

mod blocks;
mod inline;
mod notes;

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::Event;

use self::notes::Notes;
use super::headings::Outline;
use super::marks::Marks;
use super::markup::{Chunk, Draft, Markup};
use super::tables::Found;
use super::{Block, Content, Located, Setting, raw};
use crate::base::diagnostic::Report;
use crate::base::source::{Source, Span};
use crate::document::text::{Link, Reference};

pub struct Writer<'a> {
    pub(super) source: &'a Arc<Source>,
    pub(super) setting: &'a Setting<'a>,
    pub(super) report: &'a mut Report,
    pub(super) draft: Draft,
    /// Empty, and kept so that each of a table's squares need not have a draft of its own.
    spare: Draft,
    /// Dice in a link, a heading or a table's keys are left as plain text.
    pub(super) in_link: bool,
    in_label: bool,
    /// The author's own elements that are open.
    pub(super) open_html: Vec<String>,
    pub(super) html_was_too_deep: bool,
    /// How many `:::` blocks are open in the current container.
    open_callouts: usize,
    events: &'a [Located<'a>],
    marks: &'a Marks,
    found: &'a [Found],
    outline: Outline,
    notes: Notes,
    anchors: Vec<String>,
    links: Vec<Link>,
    blocks: Vec<Block>,
}

pub fn write(
    source: &Arc<Source>,
    events: &[Located],
    marks: &Marks,
    outline: Outline,
    found: &[Found],
    setting: &Setting,
    report: &mut Report,
) -> Content {
    let mut writer = Writer {
        source,
        setting,
        report,
        draft: Draft::default(),
        spare: Draft::default(),
        in_link: false,
        in_label: false,
        open_html: Vec::new(),
        html_was_too_deep: false,
        open_callouts: 0,
        events,
        marks,
        found,
        notes: Notes::default(),
        anchors: outline.headings.iter().map(|heading| heading.anchor.clone()).collect(),
        outline,
        links: Vec::new(),
        blocks: Vec::new(),
    };
    let markup = writer.apart(|writer| {
        writer.draft.html.reserve(source.text.len());
        writer.container(0..events.len());
        writer.footnotes();
    });
    let Writer { outline: Outline { title, shows_title, headings, .. }, anchors, links, blocks, .. } = writer;
    Content { title, shows_title, markup, headings, anchors, links, blocks }
}

impl Writer<'_> {
    /// Gives what `inside` writes as markup of its own.
    fn apart(&mut self, inside: impl FnOnce(&mut Self)) -> Markup {
        let outer = std::mem::replace(&mut self.draft, std::mem::take(&mut self.spare));
        let open_html = std::mem::take(&mut self.open_html);
        inside(self);
        self.open_html = open_html;
        self.spare = std::mem::replace(&mut self.draft, outer);
        if self.spare.has_raw && !self.setting.trusts_html {
            self.spare.html = raw::sanitise(&self.spare.html);
        }
        self.spare.finish()
    }

    fn events(&mut self, range: Range<usize>) {
        let mut index = range.start;
        while index < range.end {
            index = match &self.events[index].0 {
                Event::Start(tag) => self.element(tag, index),
                _ => self.leaf(index),
            } + 1;
        }
    }

    /// Writes blocks, and closes any `:::` that they leave open.
    fn container(&mut self, range: Range<usize>) {
        let outer = std::mem::take(&mut self.open_callouts);
        self.events(range);
        let left_open = std::mem::replace(&mut self.open_callouts, outer);
        self.draft.push(&"</div>".repeat(left_open));
    }

    fn span(&self, index: usize) -> Span {
        self.source.span(self.events[index].1.clone())
    }

    pub(super) fn id(&mut self, wanted: &str) {
        let anchor = self.outline.anchors.claim(wanted);
        self.anchors.push(anchor.clone());
        self.draft.gap(Chunk::Id(anchor.into()));
    }

    pub(super) fn link_gap(&mut self, link: Link, gap: fn(usize) -> Chunk) {
        self.draft.gap(gap(self.links.len()));
        self.links.push(link);
    }

    /// Writes the `href` of a link to a place on this page.
    fn href_here(&mut self, anchor: &str, index: usize) {
        let target = format!("#{}", anchor.replace('%', "%25"));
        let reference = Reference { target, is_wikilink: false, is_image: false, span: self.span(index) };
        self.link_gap(Link { reference, is_unlabelled: false, address: None }, Chunk::Href);
    }
}
