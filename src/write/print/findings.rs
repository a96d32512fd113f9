//! Gives words and a source line to what `web/print/preflight.js` finds on the printed pages.

use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::Job;
use crate::base::diagnostic::{Diagnostic, warning};
use crate::base::name;
use crate::base::source::{Source, Span};
use crate::book::{Book, path};
use crate::document::{self, Block};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Resolution,
    Picture,
    Shape,
    Cropped,
    Cramped,
    Glyph,
    Type,
    Margin,
    Continued,
}

/// `web/print/proof.js` describes each field.
#[derive(Deserialize)]
pub struct Finding {
    kind: Kind,
    page: u32,
    detail: String,
    ids: Vec<String>,
    words: String,
}

impl Finding {
    pub fn warning(&self, book: &Book, job: Job, is_on_cover: bool) -> Diagnostic {
        let (detail, words) = (&self.detail, percent_decode_str(&self.words).decode_utf8_lossy());
        let (code, message, hint) = match self.kind {
            Kind::Resolution => (
                "low-resolution",
                format!("`{words}` prints at {detail} ppi, under 200"),
                "use a copy with more pixels, or give it a smaller `width`; printers ask for 300 ppi",
            ),
            Kind::Picture => (
                "missing-picture",
                format!("`{words}` is not printed"),
                "put it in the book's folder as PNG, JPEG or SVG; a PDF is made without the network",
            ),
            Kind::Shape => (
                "cover-shape",
                format!("`{words}` has not the shape of the page, so it does not fill it"),
                "make it the size of the page, with the bleed added on every side",
            ),
            Kind::Cropped => (
                "cropped-plate",
                format!("`{words}` loses {detail}% of itself to fill the page"),
                "give it the shape of the page, or show it whole with `{.wide}`",
            ),
            Kind::Cramped => (
                "wide-table",
                "this table is too wide for the page, so its words and numbers may be cut in two".to_owned(),
                "split it into tables of fewer columns, or use larger paper",
            ),
            Kind::Glyph => {
                let characters = detail.chars().map(|c| format!("`{c}` (U+{:04X})", u32::from(c)));
                (
                    "missing-glyph",
                    format!("the book's font lacks {}", name::list(characters)),
                    "it prints in whatever font this computer has, or as a box; name a font that has it under `[fonts]`",
                )
            }
            Kind::Type => (
                "small-type",
                format!("type of {detail} pt is under 7 pt"),
                "use larger type or larger paper; a table needs fewer columns, and a map fewer hexes across",
            ),
            Kind::Margin => (
                "outside-margin",
                "this runs outside the safe area, and may be cut off".to_owned(),
                "make it narrower, or let its lines wrap",
            ),
            Kind::Continued => (
                "long-card",
                "this row does not fit one card at 7 pt, and goes on to the next".to_owned(),
                "shorten it, or glue the two back to back",
            ),
        };
        let place = if is_on_cover { "the cover".to_owned() } else { format!("page {}", self.page) };
        warning(code, &self.span(book, job, &words), format!("{place}: {message}")).hint(hint)
    }

    /// The first place that has its words, after the start of the nearest table, heading or page.
    fn span(&self, book: &Book, job: Job, words: &str) -> Span {
        let print = &book.config.print;
        let covers = [(&book.cover, &print.cover), (&book.back_cover, &print.back_cover)];
        let cover = covers.into_iter().find(|(path, _)| path.as_deref() == Some(words));
        let Some(start) = self.ids.iter().find_map(|id| start_of(id, book, job)) else {
            let typed = cover.and_then(|(_, typed)| typed.as_ref());
            return typed.map_or_else(|| Source::new("book.toml", "").top(), |typed| typed.span.clone());
        };
        let (words, text) = (path::bare_name(words).trim(), &start.source.text[start.start..]);
        // The source may have marks between the words that the page has not.
        let mut beginnings = [words].into_iter().chain(words.rmatch_indices(' ').map(|(at, _)| &words[..at]));
        let found =
            beginnings.find_map(|part| text.find(part).filter(|_| !part.is_empty()).map(|at| (at, part)));
        match found {
            Some((at, part)) => start.source.span(start.start + at..start.start + at + part.len()),
            None => start.source.span(start.source.line_around(start.start)),
        }
    }
}

/// Where what has this id on paper starts in its source.
fn start_of(id: &str, book: &Book, job: Job) -> Option<Span> {
    if let Job::Cards(table) = job {
        return Some(table.rows.get(id.strip_prefix("row.")?.parse::<usize>().ok()?)?.span.clone());
    }
    let id = id.trim_start_matches("chapter.").strip_prefix('p')?;
    let (number, anchor) = id.split_once('-').unwrap_or((id, ""));
    let page = book.pages.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
    if anchor.is_empty() {
        return Some(page.source.top());
    }
    if let Some((_, figure)) = page.shown().find(|(_, figure)| figure.anchor == anchor) {
        let procedure = || Some(book.program.procedures.get(figure.id.as_str())?.span.clone());
        return book.table_in(figure).map(|table| table.span.clone()).or_else(procedure);
    }
    let heading = document::descendants(&page.document.nodes)
        .find(|node| matches!(node.block(), Some(Block::Heading(heading)) if heading.anchor == anchor))?;
    Some(page.source.span(heading.span.clone()))
}
