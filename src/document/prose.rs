//! Finds things in running text, such as addresses, dice and terms, and wraps them in nodes.

use std::ops::Range;

use linkify::{LinkFinder, LinkKind};

use super::{Block, Form, Inline, Kind, Link, Node, Style};
use crate::base::source::Span;

/// Whether the node's words are running text, and not code, a label or already a link.
fn holds_prose(node: &Node) -> bool {
    match &node.kind {
        Kind::Block(block) => {
            !matches!(block, Block::Code(_) | Block::Heading(_) | Block::Embed(_) | Block::Figure(_))
        }
        Kind::Inline(Inline::Style(style)) => *style != Style::Code,
        Kind::Inline(inline) => !matches!(inline, Inline::Link(_) | Inline::Image(_) | Inline::Term(_)),
        _ => node.element().is_some_and(|element| {
            let never = "code pre kbd summary button select svg math textarea title h1 h2 h3 h4 h5 h6";
            !element.is(never) && element.link.is_none() && element.attribute("data-dice").is_none()
        }),
    }
}

/// `find` is given each run of prose, and says which parts of it to wrap in what, in order.
pub fn wrap_prose(
    nodes: &mut Vec<Node>,
    find: &mut impl FnMut(&str, &Range<usize>) -> Vec<(Range<usize>, Inline)>,
) {
    let mut splits = Vec::new();
    for (index, node) in nodes.iter_mut().enumerate() {
        match node.as_text().map(|text| find(text, &node.span)) {
            Some(found) if !found.is_empty() => splits.push((index, found)),
            None if holds_prose(node) => wrap_prose(&mut node.children, find),
            _ => {}
        }
    }
    if splits.is_empty() {
        return;
    }
    let mut splits = splits.into_iter().peekable();
    for (index, node) in std::mem::take(nodes).into_iter().enumerate() {
        let (Some(text), Some((_, found))) = (node.as_text(), splits.next_if(|(at, _)| *at == index)) else {
            nodes.push(node);
            continue;
        };
        let part = |range: Range<usize>| {
            // Escapes and entities make the source longer than the text, so these are near and not exact.
            let span = node.span.start + range.start..node.span.end.min(node.span.start + range.end);
            (!range.is_empty()).then(|| Node::text(&text[range]).at(span.start.min(span.end)..span.end))
        };
        let mut done = 0;
        for (range, inline) in found {
            nodes.extend(part(done..range.start));
            done = range.end;
            nodes.extend(part(range).map(|words| Node::new(inline, vec![words.clone()]).at(words.span)));
        }
        nodes.extend(part(done..text.len()));
        nodes.last_mut().into_iter().for_each(|last| last.span.end = node.span.end);
    }
}

pub fn may_have_address(text: &str) -> bool {
    ["://", "www.", "@"].iter().any(|sign| text.contains(sign))
}

/// Makes links of the bare addresses that GitHub would. `locate` finds a node's bytes in their file.
pub fn link_addresses(nodes: &mut Vec<Node>, locate: &impl Fn(Range<usize>) -> Span) {
    let mut finder = LinkFinder::new();
    finder.url_must_have_scheme(false);
    wrap_prose(nodes, &mut |text, bytes| {
        if !may_have_address(text) {
            return Vec::new();
        }
        let linked = finder.links(text).filter_map(|found| {
            let typed = found.as_str();
            let target = match typed.split_once("://") {
                _ if *found.kind() == LinkKind::Email => format!("mailto:{typed}"),
                _ if typed.starts_with("www.") => format!("http://{typed}"),
                Some(("http" | "https" | "ftp", _)) => typed.to_owned(),
                _ => return None,
            };
            let link = Link::new(target, Form::Implied, locate(bytes.clone()));
            Some((found.start()..found.end(), Inline::Link(Box::new(link))))
        });
        linked.collect()
    });
}
