//! Reads inline Markdown with `${…}` holes, as a YAML cell or a `say` has it.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

use super::{Form, Inline, Link, Masked, Node, Style, link_addresses, push, words};
use crate::base::diagnostic::{Report, error};
use crate::base::limits;
use crate::base::source::{Snippet, Span};

/// Goes before the text, so that `1.`, `-` or `#` at its start opens no block.
const LEAD: &str = "x ";

/// The nodes' spans are bytes of the snippet.
pub fn parse(snippet: &Snippet, report: &mut Report) -> Vec<Node> {
    let mut nodes = match snippet.text.contains(['*', '_', '`', '[', '<', '&', '\\', '~', '$']) {
        true => styled(snippet, report),
        false => words(snippet.text.trim()),
    };
    link_addresses(&mut nodes, &|_| snippet.span.clone());
    nodes
}

fn styled(snippet: &Snippet, report: &mut Report) -> Vec<Node> {
    let source = snippet.text.trim_end();
    let holes = find_holes(snippet, report);
    let mut masked = Masked::new(source);
    source.match_indices('\n').for_each(|(at, _)| masked.cover(at..at + 1, "", b' '));
    // Two words are part of no address, and take emphasis as any words do.
    holes.iter().for_each(|hole| masked.cover(hole.clone(), "x ", b'x'));
    let (text, margin) = ([LEAD, masked.text()].concat(), source.len() - source.trim_start().len());

    let (mut nodes, mut open) = (Vec::new(), Vec::new());
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_WIKILINKS;
    for (event, read) in Parser::new_ext(&text, options).into_offset_iter() {
        let start = read.start.max(LEAD.len() + margin).min(read.end);
        let range = start.saturating_sub(LEAD.len())..read.end.saturating_sub(LEAD.len());
        match event {
            Event::Text(parsed) | Event::InlineHtml(parsed) if *parsed == text[read.clone()] => {
                let mut done = range.start;
                let inside = holes[holes.partition_point(|hole| hole.start < range.start)..].iter();
                for hole in inside.take_while(|hole| hole.end <= range.end) {
                    push_words(&mut nodes, &source[done..hole.start]);
                    let typed = snippet.slice(hole.start + 2..hole.end - 1);
                    nodes.push(Node::leaf(Inline::Hole(Box::new(typed)), hole.clone()));
                    done = hole.end;
                }
                push_words(&mut nodes, &source[done..range.end]);
            }
            Event::Text(entity) | Event::InlineHtml(entity) => push_words(&mut nodes, &entity),
            Event::Code(code) => {
                let code = vec![Node::text(masked.code(&code, range.clone()))];
                nodes.push(Node::new(Inline::Style(Style::Code), code).at(range));
            }
            Event::Start(tag) => {
                let inline = inline_kind(&tag, &masked, || snippet.locate(range.clone()));
                let inline = inline.filter(|_| open.len() < limits::NESTING);
                open.push(inline.map(|inline| (inline, range, std::mem::take(&mut nodes))));
            }
            Event::End(_) => {
                if let Some((inline, range, before)) = open.pop().flatten() {
                    let children = std::mem::replace(&mut nodes, before);
                    nodes.push(Node::new(inline, children).at(range));
                }
            }
            _ => {}
        }
    }
    nodes
}

fn push_words(nodes: &mut Vec<Node>, text: &str) {
    words(text).into_iter().for_each(|node| push(nodes, node));
}

fn find_holes(snippet: &Snippet, report: &mut Report) -> Vec<Range<usize>> {
    let text = &snippet.text;
    let mut holes: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.match_indices("${") {
        if text[..start].ends_with('\\') || holes.last().is_some_and(|hole| start < hole.end) {
            continue;
        }
        let Some(length) = text[start..].find('}') else {
            let fault =
                error("unclosed-roll", &snippet.locate(start..start + 2), "this `${` is never closed");
            report.push(fault.hint("end it with `}`, or write `\\${` to show these characters"));
            break;
        };
        holes.push(start..start + length + 1);
    }
    holes
}

/// The style, link or picture that the parser's tag opens. None for a block.
pub fn inline_kind(tag: &Tag, masked: &Masked, span: impl FnOnce() -> Span) -> Option<Inline> {
    let (Tag::Link { link_type, dest_url, title, .. } | Tag::Image { link_type, dest_url, title, .. }) = tag
    else {
        return Some(Inline::Style(match tag {
            Tag::Strong => Style::Strong,
            Tag::Emphasis => Style::Emphasis,
            Tag::Strikethrough => Style::Strike,
            _ => return None,
        }));
    };
    let target = masked.attribute(dest_url);
    let (target, form) = match link_type {
        LinkType::Email => (format!("mailto:{target}"), Form::Markdown),
        // In a table, `[[a\|b]]` leaves its backslash behind.
        LinkType::WikiLink { has_pothole: true } => (target.trim_end_matches('\\').to_owned(), Form::Wiki),
        LinkType::WikiLink { has_pothole: false } => (target, Form::UnlabelledWiki),
        _ => (target, Form::Markdown),
    };
    let is_image = matches!(tag, Tag::Image { .. });
    let link = Box::new(Link { is_image, title: masked.attribute(title), ..Link::new(target, form, span()) });
    Some(if is_image { Inline::Image(link) } else { Inline::Link(link) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Run, runs};

    fn outline(markdown: &str) -> String {
        let mut outline = String::new();
        runs(&parse(&Snippet::detached("cell", markdown), &mut Report::default()), |run| match run {
            Run::Words(words) => outline.push_str(words),
            Run::Enter(Inline::Hole(hole)) => outline.push_str(&format!("⟨{}⟩", hole.text)),
            Run::Leave(Inline::Hole(_)) => {}
            Run::Enter(_) => outline.push('«'),
            Run::Leave(_) => outline.push('»'),
        });
        outline
    }

    #[test]
    fn a_cell_is_inline_markdown_only() {
        assert_eq!(outline("  1. *one* &amp;"), "1. «one» &");
        assert_eq!(outline("# <b>a</b>\n\n- **(b)**\nc"), "# <b>a</b>\n\n- «(b)»\nc");
        assert_eq!(
            outline("*1d6*4 or 2d6*4* `STR*2` at www.example.org."),
            "«1d6*4 or 2d6*4» «STR*2» at «www.example.org»."
        );
    }

    #[test]
    fn holes_are_hidden_from_markdown() {
        assert_eq!(outline("**${a * b}** and ${c_d * e_f}"), "«⟨a * b⟩» and ⟨c_d * e_f⟩");
        assert_eq!(outline("`${a}` \\${b} ${é} <${c}> [d](${e})"), "«${a}» ${b} ⟨é⟩ <⟨c⟩> [d](⟨e⟩)");
    }
}
