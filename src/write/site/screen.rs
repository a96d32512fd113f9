//! The referee's screen, and the list of all that can be pinned to it.

use serde::Serialize;
use tera::Context;

use super::page::PageView;
use super::{Press, Rendered};
use crate::book::Subject;
use crate::rules::procedure::Dependencies;
use crate::write::html;

/// Something that can be pinned: its id, its title, its dice and its page's title.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CatalogueEntry<'a>(&'a str, &'a str, String, &'a str);

impl Press<'_> {
    pub(super) fn screen(&self, path: &str) -> Rendered {
        let book = self.book;
        let view = PageView {
            title: book.config.words.get("screen"),
            // It starts empty, and asks for every widget that a pin may need.
            program: Some(self.program(&Dependencies::default())),
            has_procedures: !book.program.procedures.is_empty(),
            has_maps: book.shelf.all().iter().any(|table| table.map.is_some()),
            ..PageView::default()
        };
        self.framed("screen.html", path, None, view, Context::new())
    }

    /// An entry for each figure, in the book's order.
    pub(super) fn catalogue(&self) -> String {
        let book = self.book;
        let mut listed = Vec::with_capacity(book.homes.len());
        for page in &book.pages {
            for figure in page.figures.iter().flatten() {
                let Some(id) = book.at_home(page, figure) else { continue };
                let (title, dice) = match &figure.subject {
                    Subject::Table(index) => {
                        let table = &book.shelf.all()[*index];
                        (&table.title, table.dice_label())
                    }
                    _ => (&book.program.procedures[id].title, None),
                };
                listed.push(CatalogueEntry(id, title, dice.unwrap_or_default(), &page.content.title));
            }
        }
        format!("const CATALOGUE = {};\n", html::script_json(&listed))
    }
}
