//! Turns the first mention of each term on a page into a link.

use std::collections::BTreeSet;

use super::{Finder, Term};
use crate::book::Page;
use crate::document::{self, Address, Block, Inline, Link, Node};
use crate::rules::table::{AsTyped, Role, Table};

pub struct Glossary<'a> {
    pub terms: &'a [Term],
    /// Where each term is defined.
    pub addresses: Vec<Address>,
    pub finder: Finder,
}

impl Glossary<'_> {
    /// `tables` are those that were typed in the page. Gives the terms that it now links to.
    pub fn link(
        &self,
        number: usize,
        page: &mut Page,
        mut tables: Vec<(usize, &mut Table)>,
    ) -> BTreeSet<usize> {
        let (mut linked, anchors) = (BTreeSet::new(), &page.document.anchors);
        let mut link = |nodes: &mut Vec<Node>| {
            document::wrap_prose(nodes, &mut |text, _| {
                let found = self.finder.find(text).into_iter();
                let first =
                    found.filter(|(term, _)| self.terms[*term].page != number && linked.insert(*term));
                let wrapper = |term: usize| {
                    let anchor = Some(self.terms[term].anchor.clone()).filter(|it| !anchors.contains(it));
                    Inline::Term(Box::new((Link::to(Some(self.addresses[term].clone())), anchor)))
                };
                first.map(|(term, at)| (at, wrapper(term))).collect()
            });
        };
        // A block at a time, so that a mention in a table comes before those under it.
        for block in std::mem::take(&mut page.document.nodes) {
            let mut block = vec![block];
            link(&mut block);
            for node in document::descendants(&block) {
                let Some(Block::Figure(index)) = node.block() else { continue };
                let own = tables.iter_mut().filter(|(figure, _)| figure == index);
                own.for_each(|(_, table)| in_body(table, &mut link));
            }
            page.document.nodes.extend(block);
        }
        linked
    }
}

/// Gives each cell that is neither a header nor a key, in reading order.
fn in_body(table: &mut Table, take: &mut impl FnMut(&mut Vec<Node>)) {
    let Some(AsTyped::Grid(grid)) = &mut table.as_typed else { return table.texts_mut().for_each(take) };
    for cell in grid.lines[grid.head..].iter_mut().flatten() {
        match (cell.role, &mut cell.content) {
            (Role::Entry { row, column }, _) => take(&mut table.rows[row].cells[column].text),
            (Role::Plain, Some(content)) => take(content),
            _ => {}
        }
    }
}
