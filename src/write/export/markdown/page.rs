//! Makes a page a chapter of the one file, by editing its Markdown where it must and nowhere else.

use std::ops::Range;

use foldhash::HashMap;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Writer, line};
use crate::book::Page;
use crate::document::text::{Link, unmask_stars};
use crate::read::markdown::{self, BlockKind, Located};

/// Holds the place of a mark that carries the author's words, such as a callout's title.
const PLACEHOLDER: &str = "<?>";

pub struct Chapter<'a> {
    pub page: &'a Page,
    number: usize,
    /// The source with its front matter and other generators' marks blanked out.
    text: String,
    heading_starts: Vec<usize>,
}

/// Bytes of the page, and what takes their place.
type Edit = (Range<usize>, String);

impl<'a> Chapter<'a> {
    pub fn new(page: &'a Page, number: usize) -> Self {
        let text = markdown::without_marks(&page.source, &page.front);
        let headings = markdown::parse(&text)
            .into_iter()
            .filter(|(event, _)| matches!(event, Event::Start(Tag::Heading { .. })));
        Self { page, number, heading_starts: headings.map(|(_, bytes)| bytes.start).collect(), text }
    }

    pub fn headings_before(&self, offset: usize) -> usize {
        self.heading_starts.partition_point(|&start| start < offset)
    }

    pub(super) fn write(&self, writer: &Writer, simplified: &mut Vec<(String, &'static str)>) -> String {
        let (page, content) = (self.page, &self.page.content);
        let mut parts: Vec<String> =
            (!content.shows_title).then(|| format!("## {}", line(&content.title))).into_iter().collect();
        let mut edits = Vec::new();
        let mut links: HashMap<usize, &Link> =
            content.links.iter().map(|link| (link.reference.span.start, link)).collect();
        for (block, figure) in content.blocks.iter().zip(&page.figures) {
            let (BlockKind::Embed(embed), Some(figure)) = (&block.kind, figure) else { continue };
            let Some(written) = writer.figure(&figure.subject, simplified) else { continue };
            // The page of leftovers has no text of its own.
            match self.text.is_empty() {
                true => parts.push(written),
                false => edits.push(self.block(embed.span.start..embed.span.end, &written)),
            }
        }
        let events = markdown::parse(&self.text);
        if events.iter().any(
            |(event, _)| matches!(event, Event::Html(html) | Event::InlineHtml(html) if has_address(html)),
        ) {
            simplified.push((page.stem.clone(), "addresses in raw HTML are as they were typed"));
        }
        for (index, (event, bytes)) in events.iter().enumerate() {
            match event {
                Event::Start(Tag::Heading { .. }) => edits.extend(self.heading(&events[index..])),
                Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                    edits.extend(
                        links
                            .remove(&bytes.start)
                            .into_iter()
                            .flat_map(|link| self.link(link, &events[index..], writer)),
                    );
                }
                Event::FootnoteReference(_) | Event::Start(Tag::FootnoteDefinition(_)) => {
                    let label = bytes.start + self.text[bytes.clone()].find("[^").map_or(0, |at| at + 2);
                    edits.push((label..label, format!("{}-", self.number + 1)));
                }
                Event::Text(words) if unmask_stars(words) != **words => {
                    let is_code = matches!(events[index - 1].0, Event::Start(Tag::CodeBlock(_)));
                    edits.extend((!is_code).then(|| self.stars(bytes)).into_iter().flatten());
                }
                Event::Html(html) if html.trim_start().starts_with(PLACEHOLDER) => {
                    edits.push(self.restored(bytes))
                }
                _ => {}
            }
        }
        // Every link now has its address in it, and a definition might catch another page's brackets.
        let parser = Parser::new_ext(&self.text, Options::ENABLE_FOOTNOTES);
        edits.extend(
            parser
                .reference_definitions()
                .iter()
                .map(|(_, definition)| (definition.span.clone(), String::new())),
        );
        parts.push(self.edited(edits));
        parts.retain(|part| !part.is_empty());
        writer.credited(parts.join("\n\n"), &page.front.credit())
    }

    /// An edit that overlaps an earlier one is dropped.
    fn edited(&self, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|(bytes, _)| (bytes.start, !bytes.is_empty()));
        let (mut out, mut done) = (String::new(), 0);
        for (bytes, text) in edits {
            if bytes.start >= done {
                out.extend([&self.text[done..bytes.start], &text]);
                done = bytes.end;
            }
        }
        out.push_str(&self.text[done..]);
        let lines = out.lines().map(|line| if line.trim().is_empty() { "" } else { line });
        unmask_stars(lines.collect::<Vec<_>>().join("\n").trim_matches('\n')).into_owned()
    }

    /// Sets lines of Markdown apart, inside whatever quote or list item holds these bytes.
    fn block(&self, bytes: Range<usize>, markdown: &str) -> Edit {
        let source = &self.page.source;
        let line = source.line_around(bytes.start);
        let margin =
            self.text[line.start..bytes.start].replace(|symbol| symbol != '>' && symbol != '\t', " ");
        let is_blank = |offset: Option<usize>| {
            offset
                .and_then(|offset| source.text.get(source.line_around(offset)))
                .is_none_or(|line| line.trim().is_empty())
        };
        let gap = |is_apart: bool| if is_apart { "" } else { "\n" };
        let (before, after) = (gap(is_blank(line.start.checked_sub(1))), gap(is_blank(Some(line.end + 1))));
        (bytes, format!("{before}{markdown}{after}").replace('\n', &format!("\n{margin}")))
    }

    /// The bytes between the marks of the element that `events` start with.
    fn inside(events: &[Located]) -> Option<Range<usize>> {
        let Event::Start(tag) = &events[0].0 else { return None };
        let end: TagEnd = tag.to_end();
        let inner = &events[1..events.iter().position(|(event, _)| *event == Event::End(end))?];
        Some(inner.first()?.1.start..inner.last()?.1.end)
    }

    /// Moves a heading down a level, to stand under the book's title.
    fn heading(&self, events: &[Located]) -> Vec<Edit> {
        let whole = &events[0].1;
        let heading = self.page.content.headings.get(self.headings_before(whole.start));
        let (Some(inside), Some(heading)) = (Self::inside(events), heading) else { return Vec::new() };
        let start = inside.start - usize::from(self.text[..inside.start].ends_with('\\'));
        let marks = format!("{} ", "#".repeat((heading.level + 1).min(6)));
        vec![(whole.start..start, marks), (inside.end..whole.end, "\n".into())]
    }

    fn link(&self, link: &Link, events: &[Located], writer: &Writer) -> Vec<Edit> {
        let (reference, address) = (&link.reference, link.address.as_ref());
        let mut whole = events[0].1.clone();
        whole.end += if self.text[whole.end..].starts_with("[]") { 2 } else { 0 };
        let is_picture = reference.is_image
            && address.is_some_and(|address| writer.href(address).is_some_and(|href| !href.starts_with('#')));
        let Some(mut inside) = Self::inside(events).filter(|_| !link.is_unlabelled) else {
            let words = if link.is_unlabelled { line(&reference.target) } else { String::new() };
            return vec![(whole, writer.link(address, is_picture, &words))];
        };
        inside.start -= usize::from(self.text[..inside.start].ends_with('\\'));
        // The words stay where they are, since they may need edits of their own.
        let written = writer.link(address, is_picture, "\0");
        let (before, after) = written.split_once('\0').unwrap_or_default();
        vec![(whole.start..inside.start, before.to_owned()), (inside.end..whole.end, after.to_owned())]
    }

    /// Other readers would take the stars of `1d6*4 or 2d6*4` for emphasis.
    fn stars(&self, bytes: &Range<usize>) -> impl Iterator<Item = Edit> {
        let (typed, parsed) = (self.page.source.text.as_bytes(), self.text.as_bytes());
        bytes
            .clone()
            .filter(|&at| typed[at] == b'*' && parsed[at].is_ascii_control())
            .map(|at| (at..at + 1, "\\*".into()))
    }

    /// Puts a mark back as it was typed.
    fn restored(&self, bytes: &Range<usize>) -> Edit {
        let source = &self.page.source;
        let blank_after = self.text[bytes.end..].len() - self.text[bytes.end..].trim_start().len();
        let has_more_lines = source.text[bytes.clone()].contains("<summary")
            && !source.text[bytes.clone()].contains("</summary>");
        let span = source.span(bytes.start..bytes.end + if has_more_lines { blank_after } else { 0 });
        let typed = if span.text().contains("toc}") { "\n" } else { span.text() };
        (span.start..span.end, typed.to_owned())
    }
}

fn has_address(html: &str) -> bool {
    ["href=\"", "src=\""]
        .into_iter()
        .flat_map(|attribute| html.split(attribute).skip(1))
        .any(|address| !address.starts_with("http"))
}
