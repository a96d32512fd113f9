//! Writes the whole book as one file of plain Markdown.

mod figures;
mod page;

use foldhash::HashMap;

use self::page::Chapter;
use super::{Export, credits};
use crate::base::name::{self, Unique};
use crate::book::Book;
use crate::document::text::{Address, Link, Piece, written};
use crate::read::markdown::{BlockKind, Heading};
use crate::write::site::File;

const FILE: &str = "book.md";

pub fn markdown(book: &Book) -> Export {
    let chapters: Vec<Chapter> =
        book.pages.iter().enumerate().map(|(number, page)| Chapter::new(page, number)).collect();
    let writer = Writer { book, anchors: anchors(book, &chapters) };
    let mut export = Export::default();
    let subtitle = book.config.subtitle.as_deref().map(written::escape);
    let attribution = credits::attribution(book).into_iter().map(|paragraph| writer.text(&paragraph));
    let mut parts: Vec<String> =
        [format!("# {}", line(&book.title))].into_iter().chain(subtitle).chain(attribution).collect();
    parts.extend(chapters.iter().map(|chapter| chapter.write(&writer, &mut export.simplified)));
    export.files.extend(book.assets.iter().map(|(path, file)| (path.clone(), File::Copied(file.clone()))));
    export.files.insert(FILE.to_owned(), File::Made((parts.join("\n\n") + "\n").into_bytes()));
    export
}

/// Words on one line, as a heading or caption needs them.
fn line(words: &str) -> String {
    written::escape(words).replace('\n', " ")
}

/// For each page's path and each anchor on it, the anchor in the one file. The page itself has the empty anchor.
type Anchors<'a> = HashMap<&'a str, HashMap<&'a str, String>>;

/// Plain Markdown has anchors only at headings, so a table's is that of the heading over it.
fn anchors<'a>(book: &'a Book, chapters: &[Chapter<'a>]) -> Anchors<'a> {
    let mut taken = Unique::numbering_from(1);
    taken.claim(&name::anchor(&book.title));
    let of_chapter = |chapter: &Chapter<'a>| {
        let (page, content) = (chapter.page, &chapter.page.content);
        let title = (!content.shows_title).then(|| taken.claim(&name::anchor(&content.title)));
        let claim =
            |Heading { anchor, text, .. }: &'a Heading| (anchor.as_str(), taken.claim(&name::anchor(text)));
        let headings: Vec<(&str, String)> = content.headings.iter().map(claim).collect();
        let top = title.or_else(|| Some(headings.first()?.1.clone())).unwrap_or_default();
        let mut anchors: HashMap<&str, String> =
            headings.iter().cloned().chain([("", top.clone())]).collect();
        for (block, figure) in content.blocks.iter().zip(&page.figures) {
            let start = match &block.kind {
                BlockKind::Embed(reference) => Some(reference.span.start),
                BlockKind::Sheet { id, .. } | BlockKind::List { id, .. } => {
                    book.shelf.get(id).map(|table| table.span.start)
                }
            };
            let over = start.and_then(|start| headings.get(chapter.headings_before(start).checked_sub(1)?));
            let anchor = over.map_or(&top, |(_, anchor)| anchor);
            anchors.extend(figure.iter().map(|figure| (figure.anchor.as_str(), anchor.clone())));
        }
        (page.path.as_str(), anchors)
    };
    chapters.iter().map(of_chapter).collect()
}

struct Writer<'a> {
    book: &'a Book,
    anchors: Anchors<'a>,
}

impl Writer<'_> {
    /// A hole is written as the words that stand for it.
    fn text(&self, text: &[Piece]) -> String {
        let fixed = |piece: &Piece| match piece {
            Piece::Hole(hole) => Piece::Words(hole.text.as_str().into()),
            piece => piece.clone(),
        };
        let link =
            |link: &Link, words: &str| self.link(link.address.as_ref(), link.reference.is_image, words);
        written::markdown(&text.iter().map(fixed).collect::<Vec<_>>(), written::escape, &link)
    }

    /// `words` are Markdown. They stand alone if the one file has nothing to link them to.
    fn link(&self, address: Option<&Address>, is_image: bool, words: &str) -> String {
        match address.and_then(|address| self.href(address)) {
            Some(href) => {
                format!("{}[{words}]({})", if is_image { "!" } else { "" }, written::destination(&href))
            }
            None => words.to_owned(),
        }
    }

    fn href(&self, address: &Address) -> Option<String> {
        let Address::Inside { path, anchor } = address else { return Some(address.href("")) };
        let Some(anchors) = self.anchors.get(path.as_str()) else {
            return self.book.assets.contains_key(path).then(|| address.href(""));
        };
        let anchor = anchor.as_deref().unwrap_or_default();
        let of_table = anchor.rsplit_once('.').map_or("", |(table, _row)| table);
        [anchor, of_table, ""]
            .into_iter()
            .find_map(|anchor| anchors.get(anchor))
            .map(|anchor| format!("#{anchor}"))
    }
}
