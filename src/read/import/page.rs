//! Takes the dice tables out of a page of Markdown.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Imported, guessed_die, summary, tidy};
use crate::base::diagnostic::{Report, error, warning};
use crate::base::source::Source;
use crate::read::markdown::tables::{self, Document, Found, Role, Shape};
use crate::read::markdown::{self, FrontMatter, Located};

pub fn read(source: &Arc<Source>, title: &str, report: &mut Report) -> Vec<Imported> {
    let front = FrontMatter::read(source, report);
    let text = markdown::without_marks(source, &front);
    let mut events = markdown::parse(&text);
    let title = front.title.as_deref().unwrap_or(title);
    let find = |events: &[Located], report: &mut Report| {
        tables::find(&Document { source, markdown: &text, events, id: "", title }, report)
    };
    let mut found = find(&events, report);
    if found.is_empty() && name_die_of_lone_list(&mut events, text.trim().len()) {
        found = find(&events, report);
        report.extend(
            found.iter().filter_map(|Found { table, .. }| Some(guessed_die(table, &table.dice_label()?))),
        );
    }
    found.retain(|found| !found.table.rolls.is_empty());
    if found.is_empty() {
        let fault = error("import", &source.top(), "this page has no dice table");
        report.push(
            fault.hint("name a table's die in its header, or with `<!-- dice: d6 -->` on the line above it"),
        );
    }
    let repeats: Vec<usize> = report
        .diagnostics()
        .iter()
        .filter(|fault| fault.code == "table-repeat")
        .map(|fault| fault.span.start)
        .collect();
    let mut imported = Vec::new();
    for mut found in found {
        found.table.credit = front.credit();
        let places = places(&found, &events, &text);
        let was_warned_of = repeats.iter().any(|at| places[0].contains(at));
        let unfit = obstacle(&found, &events).map(|reason| (found.table.span.clone(), reason.to_owned()));
        match unfit.map_or_else(|| tidy::write(&found.table, !was_warned_of), Err) {
            Ok(yaml) => {
                let slug = Some(found.table.id.trim_start_matches('/').to_owned());
                imported.push(Imported { slug, yaml, summary: summary(&found.table), places });
            }
            Err((span, reason)) => report.push(
                warning("import", &span, format!("“{}” stays in the Markdown: {reason}", found.table.title))
                    .hint("a table in a page is checked and rolled like any other, so it can stay there"),
            ),
        }
    }
    imported
}

/// A page that is mostly one numbered list is meant as a table, so it is read as if a sentence named its die.
fn name_die_of_lone_list(events: &mut Vec<Located>, page_bytes: usize) -> bool {
    let is_list = |(event, _): &Located| matches!(event, Event::Start(Tag::List(_)));
    let Some(start) =
        events.iter().position(is_list).filter(|_| events.iter().filter(|event| is_list(event)).count() == 1)
    else {
        return false;
    };
    let items = events.iter().filter(|(event, _)| matches!(event, Event::Start(Tag::Item))).count();
    if events[start].1.len() * 2 < page_bytes {
        return false;
    }
    let at = events[start].1.start;
    let sentence = [
        Event::Start(Tag::Paragraph),
        Event::Text(format!("d{items}").into()),
        Event::End(TagEnd::Paragraph),
    ];
    events.splice(start..start, sentence.map(|event| (event, at..at)));
    true
}

/// What the page shows of the table that its rows do not hold.
fn obstacle(found: &Found, events: &[Located]) -> Option<&'static str> {
    let table = &found.table;
    let inside = &events[found.events.start + 1..found.events.end];
    let in_cells = inside.iter().find_map(|(event, _)| match event {
        Event::FootnoteReference(_) => Some("it cites a footnote"),
        Event::InlineHtml(tag) if tag.to_lowercase().starts_with("<br") => None,
        Event::InlineHtml(_) | Event::Html(_) => Some("it has HTML in it"),
        Event::Code(code) if code.starts_with("dice:") => Some("it has a mark for Obsidian's roller in it"),
        Event::Start(Tag::List(_) | Tag::BlockQuote(_) | Tag::CodeBlock(_) | Tag::Heading { .. }) => {
            Some("an entry has a list or another block in it")
        }
        _ => None,
    });
    let has_other_words = match &found.shape {
        Shape::List => false,
        Shape::Sheet(sheet) => {
            sheet.lines.iter().flatten().filter(|square| square.role == Role::Plain).any(|square| {
                let words = markdown::words_of(&events[square.content.clone()]);
                let headings = table
                    .columns
                    .iter()
                    .map(|column| &column.heading)
                    .chain(table.rolls.iter().map(|roll| &roll.name));
                let squeezed = |words: &str| words.replace(' ', "");
                !words.is_empty()
                    && !headings.into_iter().any(|heading| squeezed(heading) == squeezed(&words))
            })
        }
    };
    match in_cells {
        _ if table.is_faulty => Some("it has a fault"),
        None if has_other_words => Some("it has a banner or other words that belong to no row or column"),
        reason => reason,
    }
}

fn places(found: &Found, events: &[Located], text: &str) -> Vec<Range<usize>> {
    let trimmed = |event: usize| {
        let bytes = &events[event].1;
        let block = &text[bytes.clone()];
        bytes.end - block.trim_start().len()..bytes.start + block.trim_end().len()
    };
    let own = trimmed(found.events.start);
    let caption = found.caption.as_ref().map(|caption| trimmed(caption.start));
    let is_comment = |event: &Event| {
        matches!(event, Event::Html(_) | Event::Start(Tag::HtmlBlock) | Event::End(TagEnd::HtmlBlock))
    };
    let first =
        found.caption.as_ref().map_or(found.events.start, |caption| caption.start.min(found.events.start));
    let above = (0..found.events.start).rev().take_while(|&at| at >= first || is_comment(&events[at].0));
    let is_ours = |&at: &usize| {
        let Event::Html(html) = &events[at].0 else { return false };
        let name = html
            .trim()
            .strip_prefix("<!--")
            .filter(|rest| rest.ends_with("-->"))
            .and_then(|rest| rest.split_once(':'));
        name.is_some_and(|(name, _)| matches!(name.trim().to_lowercase().as_str(), "dice" | "repeats"))
    };
    [own].into_iter().chain(caption).chain(above.filter(is_ours).map(trimmed)).collect()
}

/// The page with an embed in the place of each table, which goes by the name beside it.
pub fn with_embeds(page: &str, tables: &[(String, Imported)]) -> String {
    let mut edits: Vec<(&Range<usize>, Option<&String>)> = Vec::new();
    for (name, table) in tables {
        edits.extend(
            table.places.iter().enumerate().map(|(index, place)| (place, (index == 0).then_some(name))),
        );
    }
    edits.sort_by_key(|(place, _)| place.start);
    let (mut out, mut done) = (String::new(), 0);
    for (place, name) in edits {
        out.push_str(&page[done.min(place.start)..place.start]);
        done = place.end;
        match name {
            Some(name) => out.extend(["![[", name, "]]"]),
            None if out.is_empty() || out.ends_with("\n\n") => {
                done = page.len() - page[done..].trim_start_matches('\n').len()
            }
            None => {}
        }
    }
    out + &page[done..]
}
