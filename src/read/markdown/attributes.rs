//! What other generators attach to a block or a span: `{#id .class}`, kramdown's `{: …}` and Obsidian's `^id`.
//!
//! Only a heading's id is used. Whatever does not have exactly this syntax, in such a place, is the author's text.

use std::ops::Range;

use foldhash::HashSet;

use crate::document::{self, Block, Inline, Kind, Node, Style};

pub struct Attributes<'a> {
    pub source: &'a str,
    /// The block ids that links anywhere in the book lead to.
    pub linked_blocks: &'a HashSet<&'a str>,
}

impl Attributes<'_> {
    /// Takes them out of the text, and gives each heading its id as its anchor.
    pub fn consume(&self, nodes: &mut Vec<Node>) {
        nodes.iter_mut().for_each(|node| self.in_node(node));
        nodes.retain(|node| !(matches!(node.block(), Some(Block::Paragraph)) && node.children.is_empty()));
    }

    fn in_node(&self, node: &mut Node) {
        let is_code =
            matches!(node.kind, Kind::Block(Block::Code(_)) | Kind::Inline(Inline::Style(Style::Code)))
                || node.element().is_some_and(|element| element.is("code pre kbd"));
        if is_code {
            return;
        }
        self.consume(&mut node.children);
        let mut has_changed = false;
        for index in 0..node.children.len() {
            let ends_block =
                node.block().is_some() && node.children.get(index + 1).is_none_or(Node::is_block);
            let Node { kind: Kind::Text(text), span, .. } = &mut node.children[index] else { continue };
            let typed = &self.source[self.source.floor_char_boundary(span.start.saturating_sub(1))..span.end];
            let mut cuts = lists_in(text, ends_block);
            if let (Kind::Block(Block::Heading(heading)), true) = (&mut node.kind, ends_block)
                && let Some((start, id)) = heading_list(text).filter(|_| !typed.contains("\\{"))
            {
                id.unwrap_or_default().clone_into(&mut heading.anchor);
                cuts.retain(|cut| cut.end <= start);
                cuts.push(start..text.len());
            }
            cuts.retain(|cut| !typed.contains(&format!("\\{}", &text[cut.clone()])));
            cuts.extend(self.block_id(text).filter(|_| ends_block && !typed.contains("\\^")));
            has_changed |= !cuts.is_empty();
            cuts.into_iter().rev().for_each(|cut| text.replace_range(cut, ""));
        }
        if has_changed && node.block().is_some() {
            document::trim(&mut node.children);
        }
    }

    /// An id that nothing links to must be told from a power, as in `2 * r ^10`.
    fn block_id(&self, text: &str) -> Option<Range<usize>> {
        let (before, id) = text.trim_end().rsplit_once('^').filter(|(_, id)| is_block_id(id))?;
        let has_letters = id.contains(char::is_alphabetic);
        let is_generated = id.len() == 6 && has_letters && id.contains(char::is_numeric);
        let stands_apart = before.ends_with('\n') || before.trim_end().ends_with(['.', '!', '?', '"', '”']);
        let is_id = self.linked_blocks.contains(id) || is_generated || (stands_apart && has_letters);
        (is_id && before.ends_with([' ', '\n'])).then_some(before.len()..text.len())
    }
}

/// Whether the line is nothing but a kramdown list or a block id.
pub fn is_whole_line(line: &str) -> bool {
    let list = line.strip_prefix("{:").and_then(|rest| rest.strip_suffix('}'));
    list.is_some_and(|list| is_list(list) || is_name(list.trim()))
        || line.strip_prefix('^').is_some_and(is_block_id)
}

fn is_block_id(id: &str) -> bool {
    id.len() > 1 && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// The ids that `text` links to, as in `[[Combat#^rest]]`.
pub fn linked_blocks(text: &str) -> impl Iterator<Item = &str> {
    let rests = memchr::memmem::find_iter(text.as_bytes(), "#^").map(|at| &text[at + 2..]);
    rests.filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next())
}

/// kramdown's lists follow an element, which is to say that they start a text, or else they end a line.
fn lists_in(text: &str, ends_block: bool) -> Vec<Range<usize>> {
    let mut lists: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.match_indices("{:") {
        let Some(end) = text[start + 1..].find(['{', '}']).map(|length| start + length + 2) else { break };
        let done = lists.last().map_or(0, |last| last.end);
        let ends_line = text[end..].starts_with('\n') || (ends_block && text[end..].trim().is_empty());
        if start >= done
            && text[..end].ends_with('}')
            && (start == done || ends_line)
            && is_list(&text[start + 2..end - 1])
        {
            lists.push(start..end);
        }
    }
    lists
}

/// Where the list at the end of a heading starts, and the id that it gives.
fn heading_list(text: &str) -> Option<(usize, Option<&str>)> {
    let (before, list) = text.trim_end().strip_suffix('}')?.rsplit_once('{')?;
    let is_marked = list.starts_with([':', '#', '.']);
    let list = list.strip_prefix(':').unwrap_or(list);
    (is_marked && is_list(list))
        .then(|| (before.len(), list.split(' ').find_map(|part| part.strip_prefix('#'))))
}

/// Whether it is all `#id`, `.class` and `key="value"`.
fn is_list(list: &str) -> bool {
    let unquoted: String = list.split(['"', '\'']).step_by(2).collect();
    let is_part = |part: &str| match part.split_once('=') {
        Some((key, _)) => is_name(key),
        None => part.strip_prefix(['#', '.']).is_some_and(is_name),
    };
    !list.trim().is_empty() && unquoted.split_whitespace().all(is_part)
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_.:".contains(c))
}
