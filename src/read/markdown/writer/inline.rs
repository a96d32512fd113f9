//! Words, styles, links and pictures.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::Writer;
use crate::base::diagnostic::warning;
use crate::document::text::{Link, unmask_stars};
use crate::read::markdown::{BlockKind, Chunk, words_of};
use crate::write::html;

impl Writer<'_> {
    /// Writes an event that holds no others, and gives its index back.
    pub(super) fn leaf(&mut self, index: usize) -> usize {
        let (event, range) = &self.events[index];
        match event {
            Event::Text(text) => self.words(text),
            // Obsidian's roller: the table that it names has a roller of its own.
            Event::Code(code) if code.starts_with("dice:") && code.contains("[[") => {}
            Event::Code(code) if code.starts_with("dice:") => self.words(code["dice:".len()..].trim()),
            Event::Code(code) => {
                self.draft.push("<code>");
                html::escape(&unmask_stars(code), &mut self.draft.html);
                self.draft.push("</code>");
            }
            Event::Html(html) | Event::InlineHtml(html) => self.raw(&unmask_stars(html), range.clone()),
            Event::FootnoteReference(label) => self.cite_note(label, index),
            Event::SoftBreak => self.draft.push("\n"),
            Event::HardBreak => self.draft.push("<br>\n"),
            Event::Rule => self.draft.push("<hr>\n"),
            Event::TaskListMarker(is_done) => self.draft.push(if *is_done { "☑ " } else { "☐ " }),
            Event::Start(_) | Event::End(_) | Event::InlineMath(_) | Event::DisplayMath(_) => {}
        }
        index
    }

    fn words(&mut self, text: &str) {
        let write = if self.in_link || self.in_label { html::escape } else { html::prose };
        write(&unmask_stars(text), &mut self.draft.html);
    }

    pub(super) fn inline_element(&mut self, tag: &Tag, inside: Range<usize>) {
        let start = inside.start - 1;
        let name = match tag {
            Tag::Emphasis => "em",
            Tag::Strong => "strong",
            Tag::Strikethrough => "del",
            Tag::Link { link_type, dest_url, title, .. } => {
                return self.link(Link::new(*link_type, dest_url, false, self.span(start)), title, inside);
            }
            Tag::Image { link_type, dest_url, title, .. } => {
                return match self.embed_at(start) {
                    Some(link) => self.embed_in_line(link, inside),
                    None => self.picture(*link_type, dest_url, title, inside),
                };
            }
            _ => return self.events(inside),
        };
        self.draft.html.extend(["<", name, ">"]);
        self.events(inside);
        self.draft.html.extend(["</", name, ">"]);
    }

    fn link(&mut self, link: Link, title: &str, inside: Range<usize>) {
        let words = link.is_unlabelled.then_some(Chunk::LinkWords(self.links.len()));
        self.draft.push("<a");
        self.link_gap(link, Chunk::Href);
        self.close_tag(title);
        let was_in_link = std::mem::replace(&mut self.in_link, true);
        match words {
            Some(words) => self.draft.gap(words),
            None => self.events(inside),
        }
        self.in_link = was_in_link;
        self.draft.push("</a>");
    }

    fn picture(&mut self, kind: LinkType, address: &str, title: &str, inside: Range<usize>) {
        self.draft.push("<img");
        self.link_gap(Link::new(kind, address, true, self.span(inside.start - 1)), Chunk::Src);
        let words = words_of(&self.events[inside]);
        match kind {
            // Obsidian gives a width where the description would be.
            LinkType::WikiLink { .. } if words.parse::<u32>().is_ok() => {
                html::attribute("width", &words, &mut self.draft.html);
                html::attribute("alt", "", &mut self.draft.html);
            }
            _ => html::attribute("alt", &words, &mut self.draft.html),
        }
        self.close_tag(title);
    }

    /// An embed outside a paragraph of its own. It can be a whole list item; elsewhere it is a link.
    fn embed_in_line(&mut self, link: Link, inside: Range<usize>) {
        let (before, after) = (&self.events[inside.start - 2].0, &self.events[inside.end + 1].0);
        if matches!((before, after), (Event::Start(Tag::Item), Event::End(TagEnd::Item))) {
            return self.block(BlockKind::Embed(link.reference), inside.start);
        }
        let fault = warning("embed", &link.reference.span, "an embed inside a line is shown as a link");
        self.report.push(fault.hint("put it on a line of its own, or remove the `!` if a link is meant"));
        self.link(link, "", inside);
    }

    fn close_tag(&mut self, title: &str) {
        if !title.is_empty() {
            html::attribute("title", &unmask_stars(title), &mut self.draft.html);
        }
        self.draft.push(">");
    }
}
