//! Fills the gaps in a page's markup, for the screen or for paper.

use std::borrow::Cow;
use std::cell::RefCell;

use foldhash::HashMap;

use super::Press;
use super::search::Sheets;
use crate::base::diagnostic::Diagnostic;
use crate::book::{Book, Page};
use crate::document::text::{self, Address, Piece, Style};
use crate::read::markdown::Chunk;
use crate::write::html;

#[derive(Clone, Copy)]
pub enum Medium<'a> {
    /// A page of the site, which reaches the site's root by this path.
    Screen { root: &'a str },
    /// The whole book on one page, with the id there of each page's path.
    Paper { parts: &'a HashMap<&'a str, String> },
}

impl Medium<'_> {
    /// The id that an anchor on the page at `path` has in this medium.
    pub fn id<'a>(&self, path: &str, anchor: &'a str) -> Cow<'a, str> {
        match self {
            Self::Screen { .. } => anchor.into(),
            Self::Paper { parts } => [&parts[path], "-", anchor].concat().into(),
        }
    }

    pub fn href(&self, address: &Address) -> String {
        match address {
            Address::Inside { path, anchor } => self.href_to(path, anchor.as_deref()),
            Address::Outside(url) => url.clone(),
        }
    }

    pub fn href_to(&self, path: &str, anchor: Option<&str>) -> String {
        match self {
            Self::Screen { root } => text::href(root, path, anchor),
            Self::Paper { parts } => match parts.get(path) {
                Some(part) => {
                    text::href("", "", Some(&anchor.map_or(part.into(), |anchor| self.id(path, anchor))))
                }
                None => text::href("", path, anchor),
            },
        }
    }
}

pub struct Body<'a> {
    pub press: &'a Press<'a>,
    pub book: &'a Book,
    pub page: &'a Page,
    pub medium: Medium<'a>,
    /// For search, the tables that have been written for the screen.
    pub sheets: RefCell<Sheets>,
}

impl<'a> Body<'a> {
    pub fn new(press: &'a Press, page: &'a Page, medium: Medium<'a>) -> Self {
        Self { press, book: press.book, page, medium, sheets: RefCell::default() }
    }

    pub fn html(&self) -> Result<String, Diagnostic> {
        let mut out = String::with_capacity(self.page.source.text.len() * 2);
        self.markup(&self.page.content.markup, &mut out)?;
        Ok(out)
    }

    pub fn markup(&self, markup: &[Chunk], out: &mut String) -> Result<(), Diagnostic> {
        let links = &self.page.content.links;
        for chunk in markup {
            match chunk {
                Chunk::Html(html) => out.push_str(html),
                Chunk::Id(anchor) => self.id(anchor, out),
                Chunk::Href(link) => self.address("href", links[*link].address.as_ref(), out),
                Chunk::Src(link) => self.address("src", links[*link].address.as_ref(), out),
                Chunk::LinkWords(link) => html::escape(&links[*link].reference.target, out),
                Chunk::Word(key) => html::escape(self.book.config.words.get(key), out),
                Chunk::Block(block) => self.figure(*block, out)?,
            }
        }
        Ok(())
    }

    pub fn id(&self, anchor: &str, out: &mut String) {
        html::attribute("id", &self.medium.id(&self.page.path, anchor), out);
    }

    /// A dead link gets no attribute, and so is shown as plain words.
    fn address(&self, attribute: &str, address: Option<&Address>, out: &mut String) {
        let href = match (address, self.medium) {
            (None, _) => return,
            (Some(Address::Inside { path, anchor: Some(anchor) }), Medium::Screen { .. })
                if *path == self.page.path =>
            {
                text::href("", "", Some(anchor))
            }
            (Some(address), _) => self.medium.href(address),
        };
        html::attribute(attribute, &href, out);
    }

    pub fn link(&self, address: Option<&Address>, words: &str, out: &mut String) {
        out.push_str("<a");
        self.address("href", address, out);
        out.push('>');
        html::escape(words, out);
        out.push_str("</a>");
    }

    /// Writes styled text. `hole` writes each `${…}`, given its place among the pieces.
    pub fn text(&self, text: &[Piece], out: &mut String, hole: impl Fn(usize, &mut String)) {
        let mut open: Vec<&str> = Vec::new();
        let mut pieces = text.iter().enumerate();
        while let Some((index, piece)) = pieces.next() {
            match piece {
                Piece::Words(words) => {
                    let write = if open.iter().any(|tag| matches!(*tag, "a" | "code")) {
                        html::escape
                    } else {
                        html::prose
                    };
                    for (number, line) in words.split('\n').enumerate() {
                        out.push_str(if number > 0 { "<br>" } else { "" });
                        write(line, out);
                    }
                }
                Piece::Hole(_) => hole(index, out),
                Piece::Close => out.extend(open.pop().into_iter().flat_map(|tag| ["</", tag, ">"])),
                Piece::Open(Style::Image(link)) => {
                    let mut depth = 1;
                    let inside = pieces.by_ref().map(|(_, piece)| piece).take_while(|piece| {
                        depth += i32::from(matches!(piece, Piece::Open(_)))
                            - i32::from(matches!(piece, Piece::Close));
                        depth > 0
                    });
                    out.push_str("<img");
                    html::attribute("alt", &text::plain(&inside.cloned().collect::<Vec<_>>()), out);
                    self.address("src", link.address.as_ref(), out);
                    out.push('>');
                }
                Piece::Open(style) => {
                    let (tag, link) = match style {
                        Style::Strong => ("strong", None),
                        Style::Emphasis => ("em", None),
                        Style::Strike => ("del", None),
                        Style::Code => ("code", None),
                        Style::Link(link) | Style::Image(link) => ("a", link.address.as_ref()),
                    };
                    out.extend(["<", tag]);
                    self.address("href", link, out);
                    out.push('>');
                    open.push(tag);
                }
            }
        }
    }
}
