//! Footnotes, numbered as they are cited and gathered at the foot of the page.

use foldhash::HashMap;

use crate::document::{self, Block, Inline, Kind, Node};

/// Numbers the notes where they stand, and gives the ids that they and their citations will have.
pub fn number(nodes: &mut [Node]) -> Vec<String> {
    let (mut numbers, mut anchors) = (HashMap::default(), Vec::new());
    document::visit(nodes, &mut |node| {
        if let Kind::Inline(Inline::Cite(note)) = &mut node.kind {
            let next = numbers.len() + 1;
            note.number = *numbers.entry(note.label.clone()).or_insert(next);
            note.is_linked_back = note.number == next;
            anchors.extend(note.is_linked_back.then(|| note.citation_anchor()));
        }
    });
    let cited = numbers.len();
    document::visit(nodes, &mut |node| {
        if let Kind::Block(Block::Note(note)) = &mut node.kind {
            let next = numbers.len() + 1;
            note.number = *numbers.entry(note.label.clone()).or_insert(next);
            note.is_linked_back = note.number <= cited;
            anchors.push(note.anchor());
        }
    });
    anchors
}

/// A note may hold the definition of another.
fn take(nodes: &mut Vec<Node>, notes: &mut Vec<Node>) {
    nodes.iter_mut().for_each(|node| take(&mut node.children, notes));
    notes.extend(nodes.extract_if(.., |node| matches!(node.block(), Some(Block::Note(_)))));
}

/// Moves the notes to a foot of the page. A label that is defined twice has one note, with both texts.
pub fn gather<'a>(texts: impl Iterator<Item = &'a mut Vec<Node>>) -> Node {
    let mut notes = Vec::new();
    texts.for_each(|nodes| take(nodes, &mut notes));
    let number = |node: &Node| if let Some(Block::Note(note)) = node.block() { note.number } else { 0 };
    notes.sort_by_key(|note| (number(note), note.span.start));
    notes.dedup_by(|later, first| {
        let is_same = number(later) == number(first);
        first.children.extend(later.children.extract_if(.., |_| is_same));
        is_same
    });
    Node::new(Block::Notes, notes)
}
