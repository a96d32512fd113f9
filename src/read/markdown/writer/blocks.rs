//! Paragraphs, headings, lists, callouts and the places of tables.

use std::fmt::Write;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::Writer;
use crate::document::text::{Link, unmask_stars};
use crate::read::markdown::marks::{Callout, Mark};
use crate::read::markdown::tables::{Found, Role, Shape, Sheet, Square};
use crate::read::markdown::{Block, BlockKind, Chunk, Markup, end_of};
use crate::write::html;

/// The callouts that the theme has a word for.
const ALERTS: [&str; 5] = ["note", "tip", "important", "warning", "caution"];

impl Writer<'_> {
    /// Writes the element that opens at `start`, and gives the index of its end.
    pub(super) fn element(&mut self, tag: &Tag, start: usize) -> usize {
        let end = end_of(self.events, start);
        let inside = start + 1..end;
        let next = self.found.partition_point(|found| found.events.start < start);
        let is_caption = |found: &Found| found.caption.as_ref().is_some_and(|caption| caption.start == start);
        match tag {
            _ if self.found.get(next).is_some_and(|found| found.events.start == start) => {
                self.table(&self.found[next], tag, inside);
            }
            _ if self.found[next.saturating_sub(1)..].iter().take(2).any(is_caption) => {}
            Tag::Paragraph => self.paragraph(inside),
            Tag::Heading { .. } => self.heading(inside),
            Tag::BlockQuote(_) => self.quote(inside),
            Tag::CodeBlock(kind) => self.code(kind, inside),
            Tag::HtmlBlock => self.html_block(start, inside),
            Tag::List(first) => self.list(*first, inside, false),
            Tag::FootnoteDefinition(label) => self.define_note(label, inside),
            _ => self.inline_element(tag, inside),
        }
        end
    }

    fn paragraph(&mut self, inside: Range<usize>) {
        let mut line_start = inside.start;
        let mut index = inside.start;
        while index < inside.end {
            let end = end_of(self.events, index);
            let is_break = |at: usize| {
                !inside.contains(&at) || matches!(self.events[at].0, Event::SoftBreak | Event::HardBreak)
            };
            if let Some(link) = self.embed_at(index).filter(|_| is_break(index - 1) && is_break(end + 1)) {
                self.prose(line_start..index - 1);
                self.block(
                    BlockKind::Embed(link.reference),
                    if index == inside.start { index - 1 } else { index },
                );
                line_start = end + 2;
            }
            index = end + 1;
        }
        self.prose(line_start..inside.end);
    }

    fn prose(&mut self, inside: Range<usize>) {
        let before = self.draft.html.len();
        self.draft.push("<p>");
        self.events(inside);
        if self.draft.html[before + "<p>".len()..].trim().is_empty() {
            self.draft.html.truncate(before);
        } else {
            self.draft.push("</p>\n");
        }
    }

    /// `![[name]]`, unless it names a picture.
    pub(super) fn embed_at(&self, index: usize) -> Option<Link> {
        let Event::Start(Tag::Image { link_type: kind @ LinkType::WikiLink { .. }, dest_url, .. }) =
            &self.events[index].0
        else {
            return None;
        };
        let ending =
            dest_url.rsplit_once('.').map(|(_, ending)| ending.trim_end_matches('\\').to_ascii_lowercase());
        let is_picture = matches!(
            ending.as_deref(),
            Some("png" | "jpg" | "jpeg" | "gif" | "svg" | "webp" | "avif" | "bmp")
        );
        (!is_picture).then(|| Link::new(*kind, dest_url, false, self.span(index)))
    }

    /// Leaves the place of a block that starts at this event.
    pub(super) fn block(&mut self, kind: BlockKind, start: usize) {
        let follows_heading = start > 0 && matches!(self.events[start - 1].0, Event::End(TagEnd::Heading(_)));
        let heading = follows_heading.then(|| self.outline.starts.partition_point(|&at| at < start) - 1);
        self.draft.gap(Chunk::Block(self.blocks.len()));
        self.blocks.push(Block { kind, heading });
    }

    fn heading(&mut self, inside: Range<usize>) {
        let heading =
            &self.outline.headings[self.outline.starts.partition_point(|&at| at < inside.start) - 1];
        let (level, class) = (heading.level, if heading.is_chapter { r#" class="chapter""# } else { "" });
        let _ = write!(self.draft.html, "<h{level}{class}");
        self.draft.gap(Chunk::Id(heading.anchor.as_str().into()));
        self.draft.push(">");
        self.label(inside);
        let _ = writeln!(self.draft.html, "</h{level}>");
    }

    fn label(&mut self, inside: Range<usize>) {
        self.in_label = true;
        self.events(inside);
        self.in_label = false;
    }

    fn quote(&mut self, inside: Range<usize>) {
        match self.mark_at(inside.start) {
            Some(Mark::Alert(callout)) => {
                self.open_callout(callout, true);
                self.container(end_of(self.events, inside.start) + 1..inside.end);
                self.draft.push("</div>\n");
            }
            _ => {
                self.draft.push("<blockquote>");
                self.container(inside);
                self.draft.push("</blockquote>\n");
            }
        }
    }

    fn open_callout(&mut self, Callout { kind, title }: &Callout, is_always_titled: bool) {
        let _ = write!(self.draft.html, r#"<div class="callout callout-{kind}">"#);
        let word = ALERTS.into_iter().find(|alert| alert == kind).filter(|_| title.is_empty());
        if word.is_none() && title.is_empty() && !is_always_titled {
            return;
        }
        self.draft.push(r#"<p class="callout-title">"#);
        match word {
            Some(word) => self.draft.gap(Chunk::Word(word)),
            None if title.is_empty() => html::escape(&crate::base::name::title(kind), &mut self.draft.html),
            None => html::escape(
                &crate::read::markdown::words_of(&crate::read::markdown::parse(title)),
                &mut self.draft.html,
            ),
        }
        self.draft.push("</p>");
    }

    fn code(&mut self, kind: &CodeBlockKind, inside: Range<usize>) {
        self.draft.push("<pre><code");
        if let CodeBlockKind::Fenced(info) = kind
            && let Some(language) = info.split_whitespace().next()
        {
            html::attribute("class", &format!("language-{language}"), &mut self.draft.html);
        }
        self.draft.push(">");
        for (event, _) in &self.events[inside] {
            if let Event::Text(text) = event {
                html::escape(&unmask_stars(text), &mut self.draft.html);
            }
        }
        self.draft.push("</code></pre>\n");
    }

    fn html_block(&mut self, start: usize, inside: Range<usize>) {
        match self.mark_at(start) {
            Some(Mark::Open(callout) | Mark::Alert(callout))
                if self.open_callouts < crate::base::limits::NESTING =>
            {
                self.open_callouts += 1;
                self.open_callout(callout, false);
            }
            Some(Mark::Close) if self.open_callouts > 0 => {
                self.open_callouts -= 1;
                self.draft.push("</div>\n");
            }
            Some(Mark::Html(range)) => self.raw(&self.source.text[range.clone()], range.clone()),
            Some(Mark::Contents) => self.contents(start),
            Some(_) => {}
            None => {
                let lines = self.events[inside].iter().map(|(event, _)| match event {
                    Event::Html(line) | Event::Text(line) => line.as_ref(),
                    _ => "",
                });
                self.raw(&unmask_stars(&lines.collect::<String>()), self.events[start].1.clone());
            }
        }
    }

    fn contents(&mut self, index: usize) {
        self.draft.push(r#"<ul class="page-contents">"#);
        let listed: Vec<_> =
            self.outline.headings.iter().filter(|heading| heading.level == 2).cloned().collect();
        for heading in listed {
            self.draft.push("<li><a");
            self.href_here(&heading.anchor, index);
            self.draft.push(">");
            html::escape(&heading.text, &mut self.draft.html);
            self.draft.push("</a></li>");
        }
        self.draft.push("</ul>\n");
    }

    fn list(&mut self, first: Option<u64>, inside: Range<usize>, has_rows: bool) {
        let _ = match first {
            None => write!(self.draft.html, "<ul>"),
            Some(1) => write!(self.draft.html, "<ol>"),
            Some(first) => write!(self.draft.html, r#"<ol start="{first}">"#),
        };
        let (mut item, mut row) = (inside.start, 0);
        while item < inside.end {
            let end = end_of(self.events, item);
            let _ = if has_rows {
                write!(self.draft.html, r#"<li data-row="{row}">"#)
            } else {
                write!(self.draft.html, "<li>")
            };
            self.container(item + 1..end);
            self.draft.push("</li>\n");
            (item, row) = (end + 1, row + 1);
        }
        self.draft.push(if first.is_some() { "</ol>\n" } else { "</ul>\n" });
    }

    fn table(&mut self, found: &Found, tag: &Tag, inside: Range<usize>) {
        let id = found.table.id.clone();
        let kind = match (&found.shape, tag) {
            (Shape::Sheet(sheet), _) => {
                BlockKind::Sheet { id, sheet: self.sheet(sheet), has_caption: found.caption.is_some() }
            }
            (Shape::List, Tag::List(first)) => {
                BlockKind::List { id, markup: self.apart(|writer| writer.list(*first, inside, true)) }
            }
            (Shape::List, _) => unreachable!("a list is found only where one starts"),
        };
        self.block(
            kind,
            found
                .caption
                .as_ref()
                .map_or(found.events.start, |caption| caption.start.min(found.events.start)),
        );
    }

    fn sheet(&mut self, sheet: &Sheet<Range<usize>>) -> Sheet<Markup> {
        let mut square = |number: usize, square: &Square<Range<usize>>| {
            let is_label = number < sheet.head || matches!(square.role, Role::Axis | Role::Key { .. });
            let write = if is_label { Self::label } else { Self::events };
            let content = self.apart(|writer| write(writer, square.content.clone()));
            Square { content, alignment: square.alignment, role: square.role }
        };
        let lines = sheet.lines.iter().enumerate();
        Sheet {
            head: sheet.head,
            lines: lines
                .map(|(number, line)| line.iter().map(|each| square(number, each)).collect())
                .collect(),
        }
    }
}

impl<'a> Writer<'a> {
    /// The mark whose place the HTML block at `index` holds.
    fn mark_at(&self, index: usize) -> Option<&'a Mark> {
        let (Event::Start(Tag::HtmlBlock), range) = self.events.get(index)? else { return None };
        self.marks.range(range.clone()).next().map(|(_, mark)| mark)
    }
}
