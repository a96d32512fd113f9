//! A page's title, the level of each heading, and an id of its own for everything that has one.

use std::sync::Arc;

use super::names;
use crate::base::diagnostic::{Report, warning};
use crate::base::name::{self, Unique};
use crate::base::source::Source;
use crate::document::{self, Block, Document, Form, Heading, Html, Kind, Link, Node};

/// The page as a document. `own_ids` is how the ids start that rollbook will add to it.
pub fn outline(
    mut nodes: Vec<Node>,
    [given_title, fallback]: [Option<&str>; 2],
    own_ids: &[&str],
    source: &Arc<Source>,
    report: &mut Report,
) -> Document {
    let mut taken = Unique::numbering_from(1);
    let mut claim = |wanted: &str, node: &std::ops::Range<usize>| {
        if !own_ids.iter().any(|start| wanted.starts_with(start)) {
            return taken.claim(if wanted.is_empty() { "section" } else { wanted });
        }
        let anchor = taken.claim(&wanted.replace('.', "-"));
        let span = source.span(node.clone()).narrowed_to(wanted);
        let fault = warning(
            "reserved-anchor",
            &span,
            format!("`{wanted}` is spelled like rollbook's own anchors, so it is `{anchor}` here"),
        );
        report.push(fault.hint("write it with `-` in place of `.`"));
        anchor
    };
    let mut headings = Vec::new();
    document::visit(&mut nodes, &mut |node| {
        let Kind::Block(Block::Heading(heading)) = &mut node.kind else { return };
        heading.text = document::plain(&node.children).trim().replace('\n', " ");
        if heading.anchor.is_empty() {
            heading.anchor = name::anchor(&names::of_heading(&node.children));
        }
        heading.anchor = claim(&heading.anchor, &node.span);
        headings.push(Heading::clone(heading));
    });
    let mut anchors: Vec<String> = headings.iter().map(|heading| heading.anchor.clone()).collect();
    document::visit(&mut nodes, &mut |node| {
        let Kind::Html(Html::Element(element)) = &mut node.kind else { return };
        element.id = element.id.take().filter(|id| !id.is_empty()).map(|id| claim(&id, &node.span));
        anchors.extend(element.id.clone());
    });

    let opens_page = matches!(nodes.first().and_then(Node::block), Some(Block::Heading(_)));
    let (title, shows_title) =
        find_title(&mut headings, opens_page, given_title, fallback.unwrap_or_default());
    settle(&mut nodes, &mut headings.iter_mut(), true);
    document::visit(&mut nodes, &mut |node| list_sections(node, &headings, source));
    Document { title, shows_title, nodes, headings, anchors, embeds: Vec::new() }
}

/// Gives the tree's headings their levels. One inside a quotation, a list or an element starts no chapter.
fn settle(nodes: &mut [Node], settled: &mut std::slice::IterMut<Heading>, is_top: bool) {
    for node in nodes.iter_mut().filter(|node| !matches!(node.block(), Some(Block::Table(_)))) {
        if let Kind::Block(Block::Heading(heading)) = &mut node.kind
            && let Some(settled) = settled.next()
        {
            settled.is_chapter &= is_top;
            **heading = settled.clone();
        }
        settle(&mut node.children, settled, false);
    }
}

fn list_sections(node: &mut Node, headings: &[Heading], source: &Arc<Source>) {
    let item = |heading: &Heading| {
        let target = format!("#{}", heading.anchor.replace('%', "%25"));
        let link = Link::new(target, Form::Implied, source.span(node.span.clone()));
        Node::new(Block::Item, vec![link.around(document::words(&heading.text))])
    };
    if matches!(node.block(), Some(Block::Contents)) {
        node.children = headings.iter().filter(|heading| heading.level == 2).map(item).collect();
    }
}

/// The title, and whether a heading shows it. The headings' levels change so that a page has one at the top.
fn find_title(
    headings: &mut [Heading],
    opens_page: bool,
    given: Option<&str>,
    fallback: &str,
) -> (String, bool) {
    // A file that was cut from a longer one may open with its title at a lower level.
    if let [first, rest @ ..] = headings
        && opens_page
        && name::slug(&first.text) == name::slug(given.unwrap_or(fallback))
        && rest.iter().all(|heading| heading.level >= first.level)
        && first.level > 1
    {
        let rise = std::mem::replace(&mut first.level, 1) - 1;
        let rise = rest.iter().map(|heading| heading.level - 2).min().map_or(rise, |most| most.min(rise));
        rest.iter_mut().for_each(|heading| heading.level -= rise);
    }
    let tops: Vec<usize> = (0..headings.len()).filter(|&index| headings[index].level == 1).collect();
    let names_the_page =
        |first: &&Heading| first.level == 1 && !first.text.is_empty() && (tops.len() == 1 || opens_page);
    let own_title = headings.first().filter(names_the_page).map(|first| first.text.clone());
    let title = given.map(str::to_owned).or(own_title.clone()).unwrap_or_else(|| fallback.to_owned());
    let shows_title = own_title.is_some_and(|own| tops.len() == 1 || name::slug(&own) == name::slug(&title));
    if let Some(&first) = tops.get(usize::from(shows_title)) {
        for heading in &mut headings[first..] {
            heading.is_chapter = heading.level == 1;
            heading.level = (heading.level + 1).min(6);
        }
    }
    (title, shows_title)
}
