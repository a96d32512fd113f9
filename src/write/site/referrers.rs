//! What refers to each page, table and procedure.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;

use crate::book::Book;
use crate::document::{self, Address};
use crate::rules::procedure::Unit;
use crate::write::html::Medium;

/// The most that one list shows, so that a page does not grow with the book.
const MOST: usize = 10;

/// A page, or its figure of this number.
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
        let linked =
            book.pages.par_iter().map(|page| page.addresses(&book.tables).map(|to| places.at(to)).collect());
        for (number, (page, linked)) in book.pages.iter().zip(linked.collect::<Vec<Vec<_>>>()).enumerate() {
            linked.into_iter().for_each(|to| note((number, None), to));
            for (index, figure) in page.shown() {
                let id = figure.id.as_str();
                let (here, home) = ((number, Some(index)), places.home(id));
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
                let cells =
                    book.table_in(figure).filter(|it| !it.is_in_page()).into_iter().flat_map(|it| it.texts());
                for link in cells.flat_map(|cell| document::descendants(cell)).filter_map(|node| node.link())
                {
                    note(here, link.address.as_ref().and_then(|address| places.at(address)));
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

    fn named(&self, (page, index): Place, medium: Medium) -> Named<'a> {
        let page = &self.book.pages[page];
        let figure = index.and_then(|index| page.figures[index].as_ref());
        let title = figure.map_or(&page.document.title, |figure| &figure.title);
        Named { title, href: medium.href_to(&page.path, figure.map(|figure| &*figure.anchor)) }
    }
}

struct Places<'a> {
    book: &'a Book,
    pages: HashMap<&'a str, usize>,
    /// By page and anchor.
    figures: HashMap<(usize, &'a str), usize>,
}

impl<'a> Places<'a> {
    fn new(book: &'a Book) -> Self {
        let mut places = Self { book, pages: HashMap::default(), figures: HashMap::default() };
        for (number, page) in book.pages.iter().enumerate() {
            places.pages.insert(&page.path, number);
            places.figures.extend(page.shown().map(|(index, it)| ((number, &*it.anchor), index)));
        }
        places
    }

    fn home(&self, id: &str) -> Option<Place> {
        let home = self.book.homes.get(id)?;
        Some((home.page, Some(home.figure)))
    }

    /// A link to a row is a link to its table.
    fn at(&self, address: &Address) -> Option<Place> {
        let Address::Inside { path, anchor } = address else { return None };
        let page = *self.pages.get(path.as_str())?;
        let index = |anchor: &str| self.figures.get(&(page, anchor)).copied();
        Some((
            page,
            anchor.as_deref().and_then(|anchor| index(anchor).or_else(|| index(anchor.rsplit_once('.')?.0))),
        ))
    }
}
