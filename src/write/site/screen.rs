//! The referee's screen, and the list of all that can be pinned to it.

use serde::Serialize;
use tera::Context;

use super::page::PageView;
use super::{Rendered, Renderer};
use crate::rules::procedure::Dependencies;
use crate::write::html;

/// Something that can be pinned: its id, its title, its dice and its page's title.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CatalogueEntry<'a>(&'a str, &'a str, String, &'a str);

impl Renderer<'_> {
    pub(super) fn screen(&self, path: &str) -> Rendered {
        let book = self.book;
        let view = PageView {
            title: book.config.words.get("screen"),
            // It starts empty, and asks for every widget that a pin may need.
            program: Some(html::script_json(&Dependencies::default())),
            has_procedures: !book.program.procedures.is_empty(),
            has_maps: book.tables.all().iter().any(|table| table.map.is_some()),
            ..PageView::default()
        };
        self.framed("screen.html", path, None, view, Context::new())
    }

    /// An entry for each figure, in the book's order.
    pub(super) fn catalogue(&self) -> String {
        let book = self.book;
        let mut listed = Vec::with_capacity(book.homes.len());
        for (number, page) in book.pages.iter().enumerate() {
            listed.extend(book.at_home(number).map(|(_, figure)| {
                let dice = book.table_in(figure).and_then(|table| table.dice_label());
                CatalogueEntry(&figure.id, &figure.title, dice.unwrap_or_default(), &page.document.title)
            }));
        }
        format!("const CATALOGUE = {};\n", html::script_json(&listed))
    }
}
