//! The list of all that can be pinned to the referee's screen, with names that tell its entries apart.

use foldhash::HashMap;
use serde::Serialize;

use crate::book::{Book, Figure, Page};
use crate::document::{self, Block, Heading};
use crate::rules::table::CELL_SEPARATOR;

/// More of a table's headers than this would crowd out its title.
const MOST_HEADERS: usize = 4;

/// Something that can be pinned: its id, its title, its dice, its page's title, and what tells it from
/// others with that title.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CatalogueEntry<'a>(&'a str, &'a str, String, &'a str, String);

struct Listed<'a> {
    figure: &'a Figure,
    page: &'a Page,
    /// The headings that it stands under, outermost first.
    sections: Vec<&'a Heading>,
}

/// An entry for each figure, in the book's order.
pub(super) fn entries(book: &Book) -> Vec<CatalogueEntry<'_>> {
    let listed: Vec<Listed> = (0..book.pages.len()).flat_map(|number| on_page(book, number)).collect();
    let mut namesakes = HashMap::<_, Vec<_>>::default();
    for (index, Listed { figure, .. }) in listed.iter().enumerate() {
        namesakes.entry(figure.title.to_lowercase()).or_default().push(index);
    }
    let mut details = vec![Vec::new(); listed.len()];
    for group in namesakes.into_values().filter(|group| group.len() > 1) {
        let clues: Vec<_> = group.into_iter().map(|index| (index, listed[index].clues(book))).collect();
        tell_apart(clues.iter().collect(), 0, &mut details);
    }
    let entries = listed.into_iter().zip(details).map(|(Listed { figure, page, .. }, details)| {
        let dice = book.table_in(figure).and_then(|table| table.dice_label()).unwrap_or_default();
        CatalogueEntry(&figure.id, &figure.title, dice, &page.document.title, details.join(CELL_SEPARATOR))
    });
    entries.collect()
}

fn on_page(book: &Book, number: usize) -> Vec<Listed<'_>> {
    let page = &book.pages[number];
    let mut at_home: HashMap<usize, &Figure> = book.at_home(number).collect();
    let (mut sections, mut listed) = (Vec::<&Heading>::new(), Vec::new());
    let mut nodes = document::descendants(&page.document.nodes);
    while !at_home.is_empty()
        && let Some(node) = nodes.next()
    {
        match node.block() {
            Some(Block::Heading(heading)) => {
                sections.retain(|outer| outer.level < heading.level);
                sections.push(heading);
            }
            Some(Block::Figure(index)) if let Some(figure) = at_home.remove(index) => {
                listed.push(Listed { figure, page, sections: sections.clone() });
            }
            _ => {}
        }
    }
    // A figure in another's cell is not among the page's own nodes.
    let inner = book.at_home(number).filter(|(index, _)| at_home.contains_key(index));
    listed.extend(inner.map(|(_, figure)| Listed { figure, page, sections: Vec::new() }));
    listed
}

/// Its section, its headers, the section round that, its page and its dice: the most telling first.
type Clues = [String; 5];

impl Listed<'_> {
    fn clues(&self, book: &Book) -> Clues {
        let (title, page) = (self.figure.title.to_lowercase(), &self.page.document.title);
        let is_news = |words: &&str| !words.is_empty() && words.to_lowercase() != title;
        let sections = self.sections.iter().rev().map(|heading| heading.text.as_str());
        let mut sections = sections.filter(is_news).filter(|section| section != page);
        let table = book.table_in(self.figure);
        let headers = table.iter().flat_map(|table| &table.columns).map(|column| column.heading.as_str());
        [
            sections.next().unwrap_or_default().to_owned(),
            headers.filter(is_news).take(MOST_HEADERS).collect::<Vec<_>>().join(", "),
            sections.next().unwrap_or_default().to_owned(),
            Some(page.as_str()).filter(is_news).unwrap_or_default().to_owned(),
            table.and_then(|table| table.dice_label()).unwrap_or_default(),
        ]
    }
}

/// Gives each figure only the clues in which it differs from those that it could still be taken for,
/// and a number where they are alike in all.
fn tell_apart(alike: Vec<&(usize, Clues)>, clue: usize, details: &mut [Vec<String>]) {
    let [(_, first), _, ..] = alike[..] else { return };
    if clue == first.len() {
        return alike
            .iter()
            .zip(1..)
            .for_each(|((index, _), number)| details[*index].push(format!("{number}")));
    }
    let differs = alike.iter().any(|(_, clues)| clues[clue] != first[clue]);
    let mut groups = HashMap::<&str, Vec<_>>::default();
    for figure @ (index, clues) in alike {
        if differs && !clues[clue].is_empty() {
            details[*index].push(clues[clue].clone());
        }
        groups.entry(&clues[clue]).or_default().push(figure);
    }
    groups.into_values().for_each(|group| tell_apart(group, clue + 1, details));
}
