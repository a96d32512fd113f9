//! Splits a plain list into keys and entries.

use std::sync::Arc;

use super::grid::Line;
use crate::base::source::{Snippet, Source};
use crate::rules::table::Key;

/// A key such as `11 or more` has at most this many words.
const KEY_WORDS: usize = 5;

/// Lines over the first numbered one stay as they are, and later ones carry on an entry.
pub fn lines(source: &Arc<Source>) -> Vec<Line> {
    let mut offset = 0;
    let located = source.text.split_inclusive('\n').map(|line| {
        let span = source.span(offset..offset + line.len()).narrowed_to(line.trim());
        offset += line.len();
        Snippet { text: line.trim().to_owned(), span }
    });
    let typed: Vec<Snippet> = located.collect();
    let filled = || typed.iter().filter(|line| !line.text.is_empty());
    // An entry may start with a number, as `10 coins` does, in a list that is not numbered.
    let numbers = || filled().filter_map(numbered);
    let has_marks = numbers().filter(|line| line[0].text.ends_with(['.', ')', ':'])).count() > 1;
    if !has_marks && numbers().count() * 2 <= filled().count() {
        let unbulleted = |line: &Snippet| {
            let bullet = ["- ", "* ", "• "].into_iter().find(|bullet| line.text.starts_with(bullet));
            vec![line.slice(bullet.map_or(0, str::len)..line.text.len())]
        };
        return filled().map(unbulleted).collect();
    }
    let mut lines: Vec<Line> = Vec::new();
    let mut follows_entry = false;
    for line in &typed {
        let row = numbered(line)
            .filter(|row| !has_marks || row[0].text.ends_with(['.', ')', ':']) || line.span.column() == 1);
        match (row, lines.last_mut()) {
            _ if line.text.is_empty() => follows_entry = false,
            (Some(row), _) => {
                lines.push(row);
                follows_entry = true;
            }
            (None, Some(above)) if follows_entry => above[1].text.extend([" ", &line.text]),
            (None, _) => lines.push(vec![line.clone()]),
        }
    }
    lines
}

/// The line's key and entry. In `1 - 2 rats` the dash may part the two or make a range, and is taken for a range.
fn numbered(line: &Snippet) -> Option<Line> {
    let text = &line.text;
    let is_key =
        |&end: &usize| Key::parse(&text[..end], &line.span).is_some_and(|key| !key.ranges.is_empty());
    let spaces = text.match_indices(char::is_whitespace).map(|(at, _)| at).take(KEY_WORDS);
    let mark = text
        .find(['.', ')', ':'])
        .map(|at| at + 1)
        .filter(|&end| !text[end..].starts_with(|c: char| c.is_ascii_digit()));
    let ends_in_dash = |end: &usize| text[..*end].ends_with(['-', '–', '—']);
    let end =
        mark.filter(is_key).or_else(|| spaces.filter(|end| !ends_in_dash(end)).filter(is_key).last())?;
    let rest = text[end..].trim_start();
    let entry =
        ["- ", "– ", "— "].into_iter().find_map(|dash| rest.strip_prefix(dash)).unwrap_or(rest).trim_start();
    Some(vec![line.slice(0..end), line.slice(text.len() - entry.len()..text.len())])
}
