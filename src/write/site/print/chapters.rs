//! Cuts the book into chapters, each of which starts a page and has a running head.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;

use crate::base::diagnostic::Diagnostic;
use crate::book::{Entry, Page};
use crate::write::html;
use crate::write::site::body::{Body, Medium};
use crate::write::site::{Press, snug};

/// The most characters of a title that fit in the margin of the smallest paper.
const HEAD_CHARACTERS: usize = 56;
/// A page with others under it and no more HTML than this only names a part of the book.
const PART_BYTES: usize = 700;

#[derive(Serialize)]
pub struct Chapter<'a> {
    id: String,
    title: &'a str,
    /// Its running head, as a CSS string.
    head: String,
    /// Its top heading as HTML, where the text opens with one.
    heading: Option<String>,
    /// Whether the text has its title further down.
    shows_title: bool,
    is_part: bool,
    /// Holds the place of `text`, which the template engine would only copy several times over.
    content: String,
    #[serde(skip)]
    text: String,
}

/// Stands on each side of a chapter's number where its text is to go. `html::escape` never writes it.
const PLACE: char = '\u{5}';

/// Puts each chapter's text in its place in the rendered template.
pub fn set_into(frame: &str, chapters: Vec<Chapter>) -> String {
    let mut whole =
        String::with_capacity(frame.len() + chapters.iter().map(|chapter| chapter.text.len()).sum::<usize>());
    for piece in frame.split(PLACE) {
        let chapter =
            piece.strip_prefix("chapter ").and_then(|number| chapters.get(number.parse::<usize>().ok()?));
        whole.push_str(chapter.map_or(piece, |chapter| &chapter.text));
    }
    whole
}

pub fn all<'a>(press: &Press<'a>, parts: &HashMap<&str, String>) -> Result<Vec<Chapter<'a>>, Diagnostic> {
    let (book, medium) = (press.book, Medium::Paper { parts });
    let texts =
        book.pages.par_iter().with_max_len(1).map(|page| Body::new(press, page, medium).html().map(snug));
    let texts = texts.collect::<Result<Vec<_>, _>>()?;
    let mut parents = HashSet::default();
    find_parents(&book.contents, &mut parents);
    let long_file = press.navigation.only_page();
    let mut chapters = Vec::with_capacity(texts.len());
    for (number, (page, mut text)) in book.pages.iter().zip(texts).enumerate() {
        let is_long_file = long_file.is_some_and(|long| long.path == page.path);
        let later = if is_long_file { split_off_chapters(page, &mut text, medium) } else { Vec::new() };
        let mut first = Chapter::new(parts[page.path.as_str()].clone(), &page.content.title, text);
        first.shows_title = page.content.shows_title;
        first.is_part = (parents.contains(&number) || !later.is_empty())
            && first.text.len() <= PART_BYTES
            && !first.text.contains("<img");
        chapters.push(first);
        chapters.extend(later);
    }
    for (number, chapter) in chapters.iter_mut().enumerate() {
        chapter.content = format!("{PLACE}chapter {number}{PLACE}");
    }
    Ok(chapters)
}

impl<'a> Chapter<'a> {
    fn new(id: String, title: &'a str, mut text: String) -> Self {
        let closing = [("<h1", "</h1>"), (CHAPTER, "</h2>")]
            .into_iter()
            .find(|(opening, _)| text.starts_with(opening))
            .and_then(|(_, closing)| Some(text.find(closing)? + closing.len()));
        let heading = closing.map(|end| text.drain(..end).collect());
        Self {
            id,
            title,
            head: running_head(title),
            heading,
            shows_title: true,
            is_part: false,
            content: String::new(),
            text,
        }
    }
}

const CHAPTER: &str = r#"<h2 class="chapter""#;

/// Leaves in `text` only what comes before its first chapter heading.
fn split_off_chapters<'a>(page: &'a Page, text: &mut String, medium: Medium) -> Vec<Chapter<'a>> {
    let mut chapters = Vec::new();
    for heading in page.content.headings.iter().rev().filter(|heading| heading.is_chapter) {
        let id = medium.id(&page.path, &heading.anchor);
        let mut opening = CHAPTER.to_owned();
        html::attribute("id", &id, &mut opening);
        let Some(at) = text.rfind(&opening) else { continue };
        chapters.push(Chapter::new(format!("chapter.{id}"), &heading.text, text.split_off(at)));
    }
    chapters.reverse();
    chapters
}

fn find_parents(entries: &[Entry], parents: &mut HashSet<usize>) {
    for entry in entries.iter().filter(|entry| !entry.children.is_empty()) {
        parents.extend(entry.page);
        find_parents(&entry.children, parents);
    }
}

/// A title as a CSS string that is safe inside a `<style>` element.
pub fn running_head(title: &str) -> String {
    let mut head = String::from('"');
    for (count, character) in title.chars().enumerate() {
        match character {
            _ if count == HEAD_CHARACTERS => {
                head.push('…');
                break;
            }
            _ if character.is_control() => head.push(' '),
            '"' | '\\' | '<' | '>' | '&' => head.push_str(&format!("\\{:06x} ", u32::from(character))),
            _ => head.push(character),
        }
    }
    head + "\""
}
