//! Makes a PDF of `print.html` with an installed browser.
//!
//! The page's script numbers the pages while the browser prints them. Those numbers are checked against the PDF's own
//! destinations, and if one is wrong the book is printed again with the true ones.

mod booklet;
mod bookmarks;
mod browser;
mod file;
mod pages;
mod press;
mod proof;
mod search;
mod tags;

use std::io;

use lopdf::Document;

pub use self::browser::Browser;
pub use self::file::{refuse_foreign, save};
use self::press::Allowances;
pub use self::press::PAGE_THICKNESS;
use self::proof::{Pages, Proof};
pub use self::search::find_browser;
use crate::base::diagnostic::Diagnostic;
use crate::book::{Book, Sources};
use crate::write::print::{self, COVER, Finding, Job, PRINT};

/// Far more than any book has needed, since the room for each number can only grow.
const MOST_PASSES: usize = 10;
/// The sizes of type that a referee's sheet may have, largest first.
const SHEET_SCALES: [f32; 3] = [1.0, 0.9, 0.8];

/// A finished file.
pub struct Printed {
    pub bytes: Vec<u8>,
    /// Before any are set two to a side.
    pub pages: usize,
    /// What will not print well.
    pub warnings: Vec<Diagnostic>,
}

pub struct Printer<'a> {
    book: &'a Book,
    job: Job<'a>,
    browser: Browser,
    proof: Proof,
}

impl<'a> Printer<'a> {
    /// The browser has the files that `site::for_paper` made for this job.
    pub fn new(book: &'a Book, sources: &Sources, job: Job<'a>, browser: Browser) -> Self {
        Self { book, job, browser, proof: Proof::new(print::syllables(book, sources)) }
    }

    /// The book to read on a screen, or to print at home.
    pub fn book(&self) -> io::Result<Printed> {
        let document = self.numbered(Proof { tags: true, ..self.proof.clone() })?;
        self.finish(document, false, |document| bookmarks::add(document, &print::bookmarks(self.book)))
    }

    /// The pages two to a side, in the order that folding the stack of sheets needs.
    pub fn booklet(&self) -> io::Result<Printed> {
        let config = &self.book.config;
        let document = self.numbered(self.proof.clone())?;
        let has_back_cover = self.book.back_cover.is_some() && !config.print.saves_ink;
        self.finish(document, false, |document| {
            pages::pad(document, pages::count(document).next_multiple_of(4), usize::from(has_back_cover))?;
            booklet::impose(document, config.is_right_to_left())
        })
    }

    /// The inside of the book, for a printer.
    pub fn interior(&self) -> io::Result<Printed> {
        let config = &self.book.config;
        let mut allowances = Allowances::of_interior(config, 0);
        loop {
            let mut document = self.numbered(Proof { press: Some(allowances), ..self.proof.clone() })?;
            let total = press::bound(config, pages::count(&document));
            let needed = Allowances::of_interior(config, total);
            if !allowances.has_less_gutter_than(&needed) {
                pages::pad(&mut document, total, 0).map_err(unreadable)?;
                return self
                    .finish(document, false, |it| press::finish(it, &allowances, config.is_right_to_left()));
            }
            allowances = needed;
        }
    }

    /// The cover for an interior of so many pages, and the width of its spine in points.
    pub fn cover(&self, pages: usize) -> io::Result<(Printed, f64)> {
        let allowances = Allowances::of_cover(&self.book.config, pages);
        let document =
            self.browser.print(COVER, &Proof { press: Some(allowances), ..Proof::new(Vec::new()) })?;
        Ok((self.finish(document, true, |it| press::finish(it, &allowances, false))?, allowances.spine))
    }

    /// The referee's sheet, in the largest type that gives the fewest pages.
    pub fn sheet(&self) -> io::Result<Printed> {
        let print = |scale: f32| self.browser.print(PRINT, &Proof { scale, ..Proof::new(Vec::new()) });
        let mut best = print(SHEET_SCALES[0])?;
        for &scale in &SHEET_SCALES[1..] {
            if pages::count(&best) > 1 {
                best = std::cmp::min_by_key(best, print(scale)?, pages::count);
            }
        }
        self.finish(best, false, |_| Ok(()))
    }

    pub fn cards(&self) -> io::Result<Printed> {
        self.finish(self.browser.print(PRINT, &Proof::new(Vec::new()))?, false, |_| Ok(()))
    }

    /// The book, with true page numbers.
    fn numbered(&self, mut proof: Proof) -> io::Result<Document> {
        proof.stand_ins = 1;
        for _ in 0..MOST_PASSES {
            let mut document = self.browser.print(PRINT, &proof)?;
            let mut actual = proof::pages_in(&document);
            let end = actual.remove(proof::END);
            if end.is_none() && proof::told(&document, "waiting") == Some(true) {
                // The book outgrew the pages that stood in for it, or else this browser gives the script no turn.
                proof.stand_ins = if proof.stand_ins == 1 { 3 } else { 0 };
                continue;
            }
            let is_true = match proof::told::<Pages>(&document, "pages") {
                Some(shown) => shown.iter().all(|(id, page)| actual.get(id).is_none_or(|own| own == page)),
                None => actual == proof.pages,
            };
            if is_true {
                let own: Vec<_> =
                    document.page_iter().take(end.map_or(usize::MAX, |end| end as usize - 1)).collect();
                pages::replace(&mut document, &own).map_err(unreadable)?;
                let told: Vec<_> = proof::told(&document, "tags").unwrap_or_default();
                if tags::can_add(&document, &told) {
                    tags::add(&mut document, &told).map_err(unreadable)?;
                } else if proof.tags && proof.stand_ins > 0 {
                    // The book may have its own copy of an earlier script. The browser's own tags will do, then.
                    proof.stand_ins = 0;
                    continue;
                }
                pages::mend(&mut document, pages::without_soft_hyphens);
                return Ok(document);
            }
            // A script that sets no pages tells no tags either, so the next printing may as well have the browser's.
            if end.is_none() {
                proof.stand_ins = 0;
            }
            actual.retain(|id, _| !id.starts_with("rollbook:"));
            proof.pages = actual;
        }
        Err(io::Error::other(
            "the page numbers do not settle\nhelp: the book's own templates or scripts must lay it out the same way each time",
        ))
    }

    fn finish(
        &self,
        mut document: Document,
        is_cover: bool,
        change: impl FnOnce(&mut Document) -> lopdf::Result<()>,
    ) -> io::Result<Printed> {
        let findings: Vec<Finding> = proof::told(&document, "findings").unwrap_or_default();
        let warnings =
            findings.iter().map(|finding| finding.warning(self.book, self.job, is_cover)).collect();
        let pages = pages::count(&document);
        proof::forget(&mut document).and_then(|()| change(&mut document)).map_err(unreadable)?;
        Ok(Printed { bytes: file::labelled(document, self.book)?, pages, warnings })
    }
}

fn unreadable(fault: lopdf::Error) -> io::Error {
    io::Error::other(format!(
        "the browser's PDF cannot be read: {fault}\nhelp: try a newer Chromium, Chrome or Edge"
    ))
}
