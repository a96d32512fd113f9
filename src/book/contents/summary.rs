//! Contents as `SUMMARY.md` or `_sidebar.md` lists them.

use std::sync::Arc;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::Entry;
use crate::base::diagnostic::{Report, error};
use crate::base::limits;
use crate::base::source::Source;
use crate::book::links::Paths;
use crate::book::{Page, Sources};
use crate::read::markdown;

/// An entry, and how many lists and labels it stands under.
type Line = (usize, Entry);

pub fn read(
    source: &Arc<Source>,
    pages: &[Page],
    is_placed: &mut [bool],
    sources: &Sources,
    report: &mut Report,
) -> Vec<Entry> {
    let paths = Paths::new(pages);
    let mut lines: Vec<Line> = Vec::new();
    let (mut lists, mut under_label, mut is_open) = (0, false, false);
    for (event, range) in markdown::parse(&source.text) {
        match event {
            Event::Start(Tag::List(_)) => (lists, is_open) = (lists + 1, false),
            Event::End(TagEnd::List(_)) => lists -= 1,
            Event::Rule => under_label = false,
            // mdBook's file opens with a heading that is not shown.
            Event::Start(Tag::Heading { .. }) if lines.is_empty() && source.name.ends_with("SUMMARY.md") => {
                is_open = false
            }
            Event::Start(Tag::Heading { .. } | Tag::Paragraph) | Event::SoftBreak if lists == 0 => {
                lines.push((0, Entry::label("")));
                (under_label, is_open) = (true, true);
            }
            Event::Start(Tag::Item) => {
                lines.push(((lists - 1 + usize::from(under_label)).min(limits::NESTING), Entry::label("")));
                is_open = true;
            }
            Event::Start(Tag::Link { dest_url, .. }) if is_open => {
                under_label &= lists > 0;
                let target = dest_url.split(['#', '?']).next().unwrap_or_default();
                if target.is_empty() || target.contains(':') {
                    continue;
                }
                match paths.page(sources.in_content(&source.name), target) {
                    Some(page) if std::mem::replace(&mut is_placed[page], true) => {}
                    Some(page) => lines.last_mut().into_iter().for_each(|(_, entry)| entry.page = Some(page)),
                    None => report.push(
                        error("dead-link", &source.span(range), format!("there is no page `{target}`"))
                            .suggest(
                                target.trim_start_matches(['.', '/']),
                                pages.iter().map(|page| sources.in_content(&page.source.name)),
                                "correct the path, or remove this line",
                            ),
                    ),
                }
            }
            Event::Text(text) | Event::Code(text) if is_open => {
                lines.last_mut().into_iter().for_each(|(_, entry)| entry.title.push_str(&text));
            }
            _ => {}
        }
    }
    nest(&mut lines.into_iter().peekable(), 0, pages)
}

fn nest(
    lines: &mut std::iter::Peekable<impl Iterator<Item = Line>>,
    least_depth: usize,
    pages: &[Page],
) -> Vec<Entry> {
    let mut entries = Vec::new();
    while let Some((depth, mut entry)) = lines.next_if(|(depth, _)| *depth >= least_depth) {
        entry.children = nest(lines, depth + 1, pages);
        if let Some(page) = entry.page.filter(|_| entry.title.trim().is_empty()) {
            entry.title.clone_from(&pages[page].content.title);
        }
        if entry.page.is_some() || !entry.children.is_empty() {
            entries.push(entry);
        }
    }
    entries
}
