//! Gives every link its address, and reports those that lead nowhere.

mod paths;
mod targets;

use std::collections::BTreeMap;
use std::path::PathBuf;

use foldhash::HashMap;

pub use paths::Paths;
use rayon::prelude::*;

use self::targets::Targets;
use super::rules::{Names, Procedures};
use super::{Home, Page, Sources};
use crate::base::diagnostic::Report;
use crate::document::text::{Link, Piece, Style, Text};
use crate::rules::procedure::{self, Program};
use crate::rules::table::Shelf;

/// What links can lead to, apart from pages and tables.
pub struct Surroundings<'a> {
    pub sources: &'a Sources,
    pub homes: &'a HashMap<String, Home>,
    pub generated: &'a HashMap<&'static str, String>,
}

/// Resolves the links in pages and tables, then compiles the rules, whose `say` steps have links too.
/// Gives the program, and the files that were linked to.
pub fn resolve(
    around: &Surroundings,
    pages: &mut [Page],
    shelf: &mut Shelf,
    procedures: &Procedures,
    report: &mut Report,
) -> (Program, BTreeMap<String, PathBuf>) {
    let mut links: Vec<Vec<Link>> =
        pages.iter_mut().map(|page| std::mem::take(&mut page.content.links)).collect();
    let index = targets::Index::new(pages);

    let targets = Targets { around, pages, index: &index, names: Names::new(shelf, procedures) };
    let of_page = |links: &mut Vec<Link>| {
        let mut report = Report::default();
        links.iter_mut().for_each(|link| targets.resolve(link, &mut report));
        report
    };
    links
        .par_iter_mut()
        .with_max_len(1)
        .map(of_page)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|faults| report.absorb(faults));
    let mut linked_cells = Vec::new();
    for (number, table) in shelf.all().iter().enumerate() {
        // The page has reported the links of its own tables.
        let report = if table.id.contains('/') { &mut Report::default() } else { &mut *report };
        for (row, cells) in table.rows.iter().map(|row| &row.cells).enumerate() {
            for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.text.iter().any(is_link)) {
                let mut text = cell.text.clone();
                link_text(&targets, &mut text, report);
                linked_cells.push((number, row, column, text));
            }
        }
    }
    let tables = shelf.all_mut();
    for (number, row, column, text) in linked_cells {
        tables[number].rows[row].cells[column].text = text;
    }

    let targets = Targets { around, pages, index: &index, names: Names::new(shelf, procedures) };
    let program =
        procedure::compile(shelf, procedures, &|text, report| link_text(&targets, text, report), report);
    pages.iter_mut().zip(links).for_each(|(page, links)| page.content.links = links);
    (program, index.into_assets())
}

fn is_link(piece: &Piece) -> bool {
    matches!(piece, Piece::Open(Style::Link(_) | Style::Image(_)))
}

fn link_text(targets: &Targets, text: &mut Text, report: &mut Report) {
    for at in 0..text.len() {
        if let [Piece::Open(Style::Link(link) | Style::Image(link)), rest @ ..] = &mut text[at..] {
            targets.resolve(link, report);
            if let (true, [Piece::Words(words), Piece::Close, ..]) = (link.is_unlabelled, rest) {
                *words = link.reference.target.as_str().into();
            }
        }
    }
}
