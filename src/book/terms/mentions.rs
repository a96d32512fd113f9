//! Turns the first mention of each term on a page into a link.

use foldhash::HashSet;

use super::{Finder, Term};
use crate::base::source::Span;
use crate::book::Page;
use crate::document::text::{Address, Link, Reference};
use crate::read::markdown::tables::Role;
use crate::read::markdown::{Block, BlockKind, Chunk, Markup};
use crate::write::html::{self, Tag, Token};

pub struct Glossary<'a> {
    pub terms: &'a [Term],
    /// The path of the page that defines each term.
    pub paths: &'a [String],
    pub finder: &'a Finder,
}

struct Linker<'a> {
    glossary: &'a Glossary<'a>,
    page: usize,
    top: Span,
    links: &'a mut Vec<Link>,
    linked: HashSet<usize>,
    /// How many of the open elements may hold no link to a term.
    barred: usize,
}

impl Glossary<'_> {
    /// Gives the terms that the page now links to.
    pub fn link(&self, number: usize, page: &mut Page) -> Vec<usize> {
        let (top, content) = (page.source.top(), &mut page.content);
        let links = &mut content.links;
        let mut linker =
            Linker { glossary: self, page: number, top, links, linked: HashSet::default(), barred: 0 };
        linker.markup(&mut content.markup, &mut content.blocks);
        linker.linked.into_iter().collect()
    }
}

fn bars_links(name: &str) -> bool {
    Tag::is_heading(name)
        || matches!(name, "a" | "code" | "pre" | "kbd" | "summary" | "button" | "select")
        || matches!(name, "script" | "style" | "svg" | "textarea")
}

impl Linker<'_> {
    fn markup(&mut self, markup: &mut Markup, blocks: &mut [Block]) {
        // A gap for an attribute cuts its tag in two.
        let mut is_in_tag = false;
        for chunk in std::mem::take(markup) {
            match chunk {
                Chunk::Html(html) => {
                    let from = if is_in_tag { html.find('>').map(|at| at + 1) } else { Some(0) };
                    is_in_tag = from.is_none();
                    self.html(&html, from.unwrap_or(html.len()), markup);
                    continue;
                }
                Chunk::Id(_) | Chunk::Href(_) | Chunk::Src(_) => is_in_tag = true,
                Chunk::Block(block) => blocks.get_mut(block).into_iter().for_each(|block| self.block(block)),
                Chunk::LinkWords(_) | Chunk::Word(_) => {}
            }
            markup.push(chunk);
        }
    }

    fn block(&mut self, block: &mut Block) {
        match &mut block.kind {
            BlockKind::Embed(_) => {}
            BlockKind::List { markup, .. } => self.markup(markup, &mut []),
            BlockKind::Sheet { sheet, .. } => {
                let squares = sheet.lines[sheet.head..].iter_mut().flatten();
                for square in squares.filter(|square| matches!(square.role, Role::Plain | Role::Entry { .. }))
                {
                    self.markup(&mut square.content, &mut []);
                }
            }
        }
    }

    fn html(&mut self, html: &str, from: usize, out: &mut Markup) {
        let Glossary { terms, paths, finder } = self.glossary;
        let (mut written, mut closing) = (0, "");
        for (offset, token) in html::tokens(&html[from..]) {
            let text = match token {
                Token::Text(text) if self.barred == 0 => text,
                Token::Text(_) => continue,
                Token::Open(Tag { name, .. }) => {
                    self.barred += usize::from(bars_links(name));
                    continue;
                }
                Token::Close(name) => {
                    self.barred = self.barred.saturating_sub(usize::from(bars_links(name)));
                    continue;
                }
            };
            for (number, at) in finder.find(text) {
                let term = &terms[number];
                if term.page == self.page || !self.linked.insert(number) {
                    continue;
                }
                let start = from + offset + at.start;
                out.extend([
                    Chunk::Html(format!(r#"{closing}{}<a class="term""#, &html[written..start]).into()),
                    Chunk::Href(self.links.len()),
                    Chunk::Id(term.anchor.as_str().into()),
                    Chunk::Html(format!(">{}", &text[at.clone()]).into()),
                ]);
                (written, closing) = (start + at.len(), "</a>");
                let (target, span) = (term.name.clone(), self.top.clone());
                self.links.push(Link {
                    reference: Reference { target, is_wikilink: false, is_image: false, span },
                    is_unlabelled: false,
                    address: Some(Address::to(&paths[number], term.section.as_deref())),
                });
            }
        }
        out.push(Chunk::Html([closing, &html[written..]].concat().into()));
    }
}
