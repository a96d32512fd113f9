//! What refers to each page, table and procedure.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::Serialize;

use super::body::Medium;
use crate::book::{Book, Subject};
use crate::document::text::{Address, Piece, Style};
use crate::rules::procedure::Unit;

/// The most that one list shows, so that a page does not grow with the book.
const MOST: usize = 10;

/// A page, or the figure that is this block of it.
type Place = (usize, Option<usize>);

pub struct Referrers<'a> {
    book: &'a Book,
    of: BTreeMap<Place, BTreeSet<Place>>,
}

/// An item of `referrers` in `page.html`.
#[derive(Serialize)]
pub struct Referred<'a> {
    /// None for the page itself.
    pub subject: Option<Named<'a>>,
    pub links: Vec<Named<'a>>,
    /// How many are not shown.
    pub more: usize,
}

#[derive(Serialize)]
pub struct Named<'a> {
    pub title: &'a str,
    pub href: String,
}

impl<'a> Referrers<'a> {
    pub fn new(book: &'a Book) -> Self {
        let places = Places::new(book);
        let mut of = BTreeMap::<_, BTreeSet<_>>::new();
        let mut note = |from: Place, to: Option<Place>| {
            // A page is not listed for itself, nor for what it shows.
            let tells_something = |to: &Place| to.0 != from.0 || (from.1.and(to.1).is_some() && from != *to);
            to.filter(tells_something).into_iter().for_each(|to| _ = of.entry(to).or_default().insert(from));
        };
        for (number, page) in book.pages.iter().enumerate() {
            for address in page.content.links.iter().flat_map(|link| &link.address) {
                note((number, None), places.at(address));
            }
            for (block, figure) in page.figures.iter().enumerate() {
                let Some(id) = figure.as_ref().and_then(|figure| id_of(book, &figure.subject)) else {
                    continue;
                };
                let (here, home) = ((number, Some(block)), places.home(id));
                if home != Some(here) {
                    note((number, None), home);
                    continue;
                }
                let code = book.program.tables.get(id).map(|table| &table.needs).into_iter();
                let needs = code.chain(book.program.procedures.get(id).map(|procedure| &procedure.needs));
                for Unit::Table(needed) | Unit::Procedure(needed) in needs.flat_map(|needs| &needs.units) {
                    note(here, places.home(needed));
                }
                // The links in a page's own tables are among the page's.
                if let Some(Subject::Table(index)) =
                    figure.as_ref().map(|it| &it.subject).filter(|_| !id.contains('/'))
                {
                    let cells = book.shelf.all()[*index].rows.iter().flat_map(|row| &row.cells);
                    for piece in cells.flat_map(|cell| &cell.text) {
                        if let Piece::Open(Style::Link(link)) = piece {
                            note(here, link.address.as_ref().and_then(|address| places.at(address)));
                        }
                    }
                }
            }
        }
        Self { book, of }
    }

    /// The page's own list first, and then those of its figures.
    pub fn on(&self, page: usize, medium: Medium) -> Vec<Referred<'a>> {
        let lists = self.of.range((page, None)..(page + 1, None)).map(|(to, from)| Referred {
            subject: to.1.map(|_| self.named(*to, medium)),
            links: from.iter().take(MOST).map(|from| self.named(*from, medium)).collect(),
            more: from.len().saturating_sub(MOST),
        });
        lists.collect()
    }

    fn named(&self, (page, block): Place, medium: Medium) -> Named<'a> {
        let (book, page) = (self.book, &self.book.pages[page]);
        let figure = block.and_then(|block| page.figures[block].as_ref());
        let title = match figure.map(|figure| &figure.subject) {
            Some(Subject::Table(index)) => &book.shelf.all()[*index].title,
            Some(Subject::Procedure(id)) => &book.program.procedures[id].title,
            Some(Subject::Link(_)) | None => &page.content.title,
        };
        Named { title, href: medium.href_to(&page.path, figure.map(|figure| &*figure.anchor)) }
    }
}

fn id_of<'a>(book: &'a Book, subject: &'a Subject) -> Option<&'a str> {
    match subject {
        Subject::Table(index) => Some(&book.shelf.all()[*index].id),
        Subject::Procedure(id) => Some(id),
        Subject::Link(_) => None,
    }
}

struct Places<'a> {
    book: &'a Book,
    pages: HashMap<&'a str, usize>,
    /// By page and anchor.
    blocks: HashMap<(usize, &'a str), usize>,
}

impl<'a> Places<'a> {
    fn new(book: &'a Book) -> Self {
        let mut places = Self { book, pages: HashMap::default(), blocks: HashMap::default() };
        for (number, page) in book.pages.iter().enumerate() {
            places.pages.insert(&page.path, number);
            let figures = page.figures.iter().enumerate();
            places
                .blocks
                .extend(figures.filter_map(|(block, it)| Some(((number, &*it.as_ref()?.anchor), block))));
        }
        places
    }

    fn home(&self, id: &str) -> Option<Place> {
        let home = self.book.homes.get(id)?;
        Some((home.page, self.blocks.get(&(home.page, &home.anchor)).copied()))
    }

    /// A link to a row is a link to its table.
    fn at(&self, address: &Address) -> Option<Place> {
        let Address::Inside { path, anchor } = address else { return None };
        let page = *self.pages.get(path.as_str())?;
        let block = |anchor: &str| self.blocks.get(&(page, anchor)).copied();
        Some((
            page,
            anchor.as_deref().and_then(|anchor| block(anchor).or_else(|| block(anchor.rsplit_once('.')?.0))),
        ))
    }
}
