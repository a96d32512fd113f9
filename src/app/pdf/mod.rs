//! Makes a PDF of `print.html` with an installed browser.
//!
//! A browser cannot say on which page a link's target falls, so the page is printed, the PDF's
//! destinations are read, and it is printed again with those numbers until none of them moves.

mod booklet;
mod bookmarks;
mod browser;
mod file;
mod proof;
mod search;

use std::io;

use lopdf::Document;

pub use self::browser::Browser;
pub use self::file::{Label, refuse_foreign, save};
use self::proof::Proof;
pub use self::search::find_browser;
use crate::write::print::Bookmark;

/// Far more than any book has needed, since the room for each number can only grow.
const MOST_PASSES: usize = 10;
/// The sizes of type that a referee's sheet may have, largest first.
const SHEET_SCALES: [f32; 3] = [1.0, 0.9, 0.8];

/// Is told before each printing how many there have been.
pub type Progress<'a> = &'a dyn Fn(usize);

/// The book, with true page numbers.
pub fn book(browser: &Browser, progress: Progress) -> io::Result<Document> {
    let mut proof = Proof::at_scale(1.0);
    for pass in 0..MOST_PASSES {
        progress(pass);
        let document = browser.print(&proof)?;
        let corrected = proof.corrected_by(&document);
        if corrected == proof {
            return Ok(document);
        }
        proof = corrected;
    }
    Err(io::Error::other(
        "the page numbers do not settle\nhelp: the book's own templates or scripts must lay it out the same way each time",
    ))
}

/// The referee's sheet, in the largest type that gives the fewest pages.
pub fn sheet(browser: &Browser, progress: Progress) -> io::Result<Document> {
    let print = |pass: usize| {
        progress(pass);
        browser.print(&Proof::at_scale(SHEET_SCALES[pass]))
    };
    let mut best = print(0)?;
    for pass in 1..SHEET_SCALES.len() {
        if page_count(&best) > 1 {
            best = std::cmp::min_by_key(best, print(pass)?, page_count);
        }
    }
    Ok(best)
}

pub fn page_count(document: &Document) -> usize {
    document.page_iter().count()
}

pub fn add_bookmarks(document: &mut Document, outline: &[Bookmark]) -> io::Result<()> {
    bookmarks::add(document, outline).map_err(unreadable)
}

/// Sets the pages two to a side, in the order that folding the stack of sheets needs.
pub fn impose(document: &mut Document, is_right_to_left: bool) -> io::Result<()> {
    booklet::impose(document, is_right_to_left).map_err(unreadable)
}

fn unreadable(fault: lopdf::Error) -> io::Error {
    io::Error::other(format!(
        "the browser's PDF cannot be read: {fault}\nhelp: try a newer Chromium, Chrome or Edge"
    ))
}
