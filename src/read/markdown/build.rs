//! Turns the parser's events into a tree.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::extensions::{self, Extension, Extensions};
use super::fences::{Fence, Opens};
use super::roller;
use crate::base::diagnostic::{Report, error, warning};
use crate::base::limits;
use crate::base::source::Source;
use crate::document::{self, Block, Form, Heading, Inline, Masked, Node, Note, Style};
use crate::read::html;
use crate::read::tree::Tree;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_WIKILINKS);

/// The callouts that have a title even if none is typed, and that the theme has a word for.
pub const ALERTS: [&str; 5] = ["note", "tip", "important", "warning", "caution"];

struct Builder<'a> {
    source: &'a Arc<Source>,
    masked: &'a Masked<'a>,
    extensions: &'a Extensions,
    trusts_html: bool,
    report: &'a mut Report,
    tree: Tree,
    /// The extension whose line is being read.
    extension: Option<&'a Extension>,
    has_contents: bool,
    /// The lines of the HTML block that is being read.
    html: Option<String>,
    /// The opening lines of the blocks that hide their text somewhere, until they are closed.
    hiding: Vec<Range<usize>>,
}

/// The tree of the Markdown from the byte `start` on.
pub fn build(source: &Arc<Source>, start: usize, trusts_html: bool, report: &mut Report) -> Vec<Node> {
    let mut masked = Masked::new(&source.text);
    let extensions = &extensions::find(&mut masked, start);
    let (masked, tree) = (&masked, Tree::new());
    let mut builder = Builder {
        source,
        masked,
        extensions,
        trusts_html,
        report,
        tree,
        extension: None,
        has_contents: false,
        html: None,
        hiding: Vec::new(),
    };
    let options =
        if extensions.has_definitions { OPTIONS | Options::ENABLE_DEFINITION_LIST } else { OPTIONS };
    for (event, bytes) in Parser::new_ext(&masked.text()[start..], options).into_offset_iter() {
        builder.event(event, start + bytes.start..start + bytes.end);
    }
    let Builder { tree, hiding, .. } = builder;
    report.extend(hiding.into_iter().map(|line| {
        warning(
            "unclosed-block",
            &source.span(line),
            "this block is never closed, so it takes in all that follows",
        )
        .hint("end it with `:::` on a line of its own")
    }));
    report.extend(tree.too_deep.map(|at| {
        let message = format!("this is nested deeper than the limit of {} levels", limits::NESTING);
        error("limit", &source.span(at..at + 1), message)
            .hint("use fewer lists, quotes or styles inside one another, and close each tag and `:::` that is opened")
    }));
    let mut nodes = tree.finish();
    if extensions.lines.values().any(Extension::is_hidden) {
        remove_hidden(&mut nodes);
    }
    nodes
}

fn remove_hidden(nodes: &mut Vec<Node>) {
    nodes.retain(|node| !matches!(node.block(), Some(Block::Div(div)) if div.has_class("hidden")));
    nodes.iter_mut().for_each(|node| remove_hidden(&mut node.children));
}

impl<'a> Builder<'a> {
    fn event(&mut self, event: Event, bytes: Range<usize>) {
        let masked = self.masked;
        match event {
            Event::Html(line) | Event::Text(line) if let Some(html) = &mut self.html => {
                html.push_str(masked.words(&line, bytes));
            }
            Event::Start(Tag::HtmlBlock) => self.html = Some(String::new()),
            Event::End(TagEnd::HtmlBlock) => {
                let html = self.html.take().unwrap_or_default();
                self.read_html(&html, bytes);
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                self.read_html(masked.words(&html, bytes.clone()), bytes)
            }
            Event::Start(Tag::Heading { .. }) if let Some(extension) = self.extension_at(&bytes) => {
                self.start_extension(extension, bytes);
            }
            Event::End(TagEnd::Heading(_)) if let Some(extension) = self.extension.take() => {
                self.end_extension(extension);
            }
            Event::Start(tag) => self.start(&tag, bytes),
            Event::End(_) => self.end(),
            Event::Text(text) => self.text(&text, bytes),
            Event::Code(code) => self.code(&masked.code(&code, bytes.clone()), bytes),
            Event::SoftBreak => self.tree.push(Node::text("\n").at(bytes)),
            Event::HardBreak => self.tree.push(Node::leaf(Inline::Break, bytes)),
            Event::Rule => self.tree.push(Node::leaf(Block::Rule, bytes)),
            Event::TaskListMarker(is_done) => self.tree.push(Node::leaf(Inline::Checkbox(is_done), bytes)),
            Event::FootnoteReference(label) => self.tree.push(Node::leaf(Inline::Cite(note(&label)), bytes)),
            Event::InlineMath(_) | Event::DisplayMath(_) => unreachable!("the parser is not asked for these"),
        }
    }

    fn start(&mut self, tag: &Tag, bytes: Range<usize>) {
        let block = match tag {
            Tag::Heading { level, .. } => {
                let level = *level as usize;
                Block::Heading(Box::new(Heading { level, typed_level: level, ..Heading::default() }))
            }
            Tag::BlockQuote(_) => Block::Quote,
            Tag::CodeBlock(kind) => {
                let info = if let CodeBlockKind::Fenced(info) = kind { &**info } else { "" };
                Block::Code(info.split_whitespace().next().unwrap_or_default().into())
            }
            Tag::List(first) => Block::List(*first),
            Tag::Item => Block::Item,
            Tag::DefinitionList => Block::Definitions,
            Tag::DefinitionListTitle => Block::Defined,
            Tag::DefinitionListDefinition => Block::Definition,
            Tag::FootnoteDefinition(label) => Block::Note(note(label)),
            Tag::Table(alignments) => Block::Table(alignments[..].into()),
            Tag::TableHead | Tag::TableRow => Block::Row,
            Tag::TableCell => Block::Cell,
            _ => match document::inline_kind(tag, self.masked, || self.source.span(bytes.clone())) {
                Some(inline) => return self.tree.start(Node::leaf(inline, bytes)),
                None => Block::Paragraph,
            },
        };
        self.tree.start(Node::leaf(block, bytes));
    }

    fn end(&mut self) {
        self.tree.end();
        let Some(node) = self.tree.parent().children.last_mut() else { return };
        if let Some(link) = node.link().filter(|link| link.form == Form::UnlabelledWiki) {
            node.children = vec![Node::text(&link.target)];
        } else if let (Some(Block::Quote), [only]) = (node.block(), &node.children[..])
            && self.source.text[only.span.clone()].starts_with("[!")
            && matches!(only.block(), Some(Block::Callout(_)))
        {
            *node = node.children.remove(0);
        }
    }

    fn text(&mut self, parsed: &str, bytes: Range<usize>) {
        let words = self.masked.words(parsed, bytes.clone());
        let (words, bytes) = match self.extension.map(Extension::title) {
            None => (words, bytes),
            // The rest of a callout's line is its mask.
            Some(Some(title)) if title.start <= bytes.start && bytes.end <= title.end => (words, bytes),
            Some(Some(title)) => {
                let inside = bytes.start.max(title.start)..bytes.end.min(title.end);
                (self.source.text.get(inside.clone()).unwrap_or_default(), inside)
            }
            Some(None) => return,
        };
        self.tree.push(Node::text(words).at(bytes));
    }

    fn code(&mut self, code: &str, bytes: Range<usize>) {
        let mark = roller::read(code, || self.source.span(bytes.clone()));
        let node = mark.unwrap_or_else(|| Node::new(Inline::Style(Style::Code), document::words(code)));
        self.tree.push(node.at(bytes));
    }

    fn read_html(&mut self, html: &str, bytes: Range<usize>) {
        let mut reader =
            html::Reader { tree: &mut self.tree, report: self.report, is_trusted: self.trusts_html };
        reader.read(html, &self.source.span(bytes));
    }

    fn extension_at(&self, heading: &Range<usize>) -> Option<&'a Extension> {
        let (&start, extension) = self.extensions.lines.range(heading.clone()).next()?;
        self.source.text[heading.start..start].trim().is_empty().then_some(extension)
    }

    fn start_extension(&mut self, extension: &'a Extension, bytes: Range<usize>) {
        self.extension = Some(extension);
        match extension {
            Extension::Fence(fence) => self.open(fence, bytes),
            Extension::EndOfFence => {
                let is_fenced = |node: &Node| matches!(node.block(), Some(Block::Callout(_) | Block::Div(_)));
                let start = self.tree.innermost(is_fenced).map(|node| node.span.start);
                self.hiding.retain(|line| Some(line.start) != start);
                if let Some(closed) = self.tree.close(is_fenced) {
                    drop_needless_title(closed, &self.source.text);
                }
            }
            Extension::Break(block) => self.tree.push(Node::leaf(block.clone(), bytes)),
            Extension::Html(html) => self.read_html(&self.source.text[html.clone()], html.clone()),
            // As in kramdown, only a page's first counts.
            Extension::Contents if !std::mem::replace(&mut self.has_contents, true) => {
                self.tree.push(Node::leaf(Block::Contents, bytes));
            }
            Extension::Contents | Extension::Nothing => {}
        }
    }

    fn open(&mut self, Fence { id, opens }: &Fence, bytes: Range<usize>) {
        if let Some(id) = id {
            self.tree.push(html::anchor(id.clone(), bytes.start));
        }
        match opens {
            Opens::Callout { kind, .. } => {
                self.tree.open(Node::leaf(Block::Callout(kind[..].into()), bytes.clone()));
                self.tree.start(Node::leaf(Block::CalloutTitle(kind[..].into()), bytes));
            }
            Opens::Div(attributes) => {
                if ["web", "print", "hidden"].iter().any(|class| attributes.has_class(class)) {
                    self.hiding.push(bytes.start..self.source.line_around(bytes.start).end);
                }
                self.tree.open(Node::leaf(Block::Div(attributes.clone().into()), bytes))
            }
        }
    }

    fn end_extension(&mut self, extension: &Extension) {
        let Extension::Fence(Fence { opens: Opens::Callout { title, needs_title, .. }, .. }) = extension
        else {
            return;
        };
        self.tree.end();
        if title.is_empty() && !needs_title {
            self.tree.parent().children.pop_if(|title| matches!(title.block(), Some(Block::CalloutTitle(_))));
        }
    }
}

/// In Pandoc's spelling of a callout, a heading at the top is the title.
fn drop_needless_title(callout: &mut Node, source: &str) {
    if let [title, first, ..] = &callout.children[..]
        && matches!((title.block(), first.block()), (Some(Block::CalloutTitle(_)), Some(Block::Heading(_))))
        && title.children.is_empty()
        && source[title.span.clone()].contains('{')
    {
        callout.children.remove(0);
    }
}

fn note(label: &str) -> Box<Note> {
    Box::new(Note { label: label.to_lowercase(), ..Note::default() })
}
