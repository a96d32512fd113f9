//! The mistakes that people make in YAML, each explained in their terms.

use std::ops::Range;
use std::sync::Arc;

use saphyr_parser::Parser;

use super::Node;
use crate::base::diagnostic::{Diagnostic, error};
use crate::base::source::{Source, Span};

/// How far above the parser's complaint its cause is looked for.
const LINES_SEARCHED: usize = 200;

/// A mistake, and text of the same length that lets the parser get past it.
pub struct Mistake {
    pub diagnostic: Diagnostic,
    pub range: Range<usize>,
    pub mask: String,
}

pub fn quote_hint(entry: &str) -> String {
    let shown: String = entry.chars().take(60).collect();
    let cut = if shown.len() < entry.len() { "…" } else { "" };
    let quoted = if entry.contains(['"', '\\']) {
        format!("'{}{cut}'", shown.replace('\'', "''"))
    } else {
        format!("\"{shown}{cut}\"")
    };
    format!("put the whole entry in quotes: {quoted}")
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// Spaces pasted from a word processor indent nothing, yet YAML accepts them.
pub fn has_wide_indentation(text: &str) -> bool {
    !text.is_ascii() && text.lines().any(|line| !line.trim().is_empty() && !indentation(line).is_ascii())
}

/// Turns tabs and wide spaces at the start of lines into spaces, and reports the first.
pub fn mend_indentation(source: &Arc<Source>, text: &mut String) -> Option<Diagnostic> {
    let mut first = None;
    let mut mended = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let indent = if line.trim().is_empty() { "" } else { indentation(line) };
        if first.is_none() && indent.contains(|c| c != ' ') {
            first = Some(source.span(mended.len()..mended.len() + indent.len()));
        }
        mended.extend(std::iter::repeat_n(' ', indent.len()));
        mended.push_str(&line[indent.len()..]);
    }
    let span = first?;
    *text = mended;
    let culprit = if span.text().contains('\t') { "a tab" } else { "a non-breaking or wide space" };
    let fault = error("yaml-indent", &span, format!("this line is indented with {culprit}"));
    Some(fault.hint("YAML indents with plain spaces only: type two for each level, here and below"))
}

/// Finds the mistake that made the parser stop at `offset`. `text` is the file as masked so far.
pub fn find(source: &Arc<Source>, text: &str, offset: usize) -> Option<Mistake> {
    let mut line = source.line_around(offset);
    for _ in 0..LINES_SEARCHED {
        if let Some(mistake) = in_line(source, &text[line.clone()], line.start) {
            return Some(mistake);
        }
        line = source.line_around(line.start.checked_sub(1)?);
    }
    None
}

fn in_line(source: &Arc<Source>, line: &str, start: usize) -> Option<Mistake> {
    let line = line.trim_end();
    let content = line.trim_start();
    let mistake = |part: &str, mask: String, message: String, hint: String| {
        let range = start + line.len() - part.len()..start + line.len();
        let diagnostic = error("yaml-syntax", &source.span(range.clone()), message).hint(hint);
        Some(Mistake { diagnostic, range, mask })
    };
    let item = content.strip_prefix("- ").map_or(content, str::trim_start);
    if let Some((key, rest)) = content.split_once(':')
        && !rest.is_empty()
        && !rest.starts_with([' ', '\t', '/'])
        && !key.is_empty()
        && key.chars().all(|c| c.is_alphanumeric() || "-–+_".contains(c))
    {
        let mask = format!(" {}", "x".repeat(rest.len() - 1));
        return mistake(
            rest,
            mask,
            "the colon needs a space after it".into(),
            format!("write `{key}: {rest}`"),
        );
    }
    let keyed = item.split_once(": ").filter(|_| !item.starts_with(['[', '{', '"', '\'', '*']));
    let entry = keyed.map_or(item, |(_, value)| value.trim_start());
    if Parser::new_from_iter(content.chars()).all(|event| event.is_ok()) || is_alias(source, entry) {
        return None;
    }
    let blank = "x".repeat(entry.len());
    let first = entry.chars().next()?;
    let is_bracketed =
        entry.starts_with('[') && entry.ends_with(']') || entry.starts_with('{') && entry.ends_with('}');
    if is_bracketed && entry.contains("${") {
        let hint =
            "put quotes round each entry that has one, or give each entry its own line starting with `- `";
        return mistake(
            entry,
            mask_holes(entry),
            "inside brackets, an entry with `${…}` needs quotes".into(),
            hint.into(),
        );
    }
    let opens_a_longer_value = entry.ends_with([',', '[', '{']) && matches!(first, '[' | '{');
    let message = match first {
        _ if opens_a_longer_value => return None,
        '-' if entry == "-" => "YAML takes a lone `-` for the start of a list".into(),
        '-' if entry.starts_with("- ") => "YAML takes this dash for the start of a list".into(),
        '"' | '\'' => format!("an entry that starts with {first} must end with it too"),
        '*' | '[' | '{' | ']' | '}' | '&' | '!' | '|' | '>' | '%' | '@' | '`' | ',' | '?' => {
            format!("YAML gives `{first}` at the start of an entry a meaning of its own")
        }
        _ if entry.contains(": ") || entry.ends_with(':') => COLON.into(),
        _ => return None,
    };
    if matches!(first, '"' | '\'') && entry.len() > 1 && entry.ends_with(first) && entry.contains('\\') {
        let hint = "use single quotes round an entry that has a backslash";
        return mistake(
            entry,
            blank,
            "YAML reads `\\` between double quotes as an escape".into(),
            hint.into(),
        );
    }
    mistake(entry, blank, message, quote_hint(entry))
}

const COLON: &str = "YAML takes the colon in this entry for the end of a key";

fn is_alias(source: &Source, entry: &str) -> bool {
    entry.strip_prefix('*').is_some_and(|name| !name.is_empty() && source.text.contains(&format!("&{name}")))
}

fn mask_holes(entry: &str) -> String {
    let mut parts = entry.split("${");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |masked, part| masked + "$(" + &part.replacen('}', ")", 1))
}

pub fn unexplained(source: &Arc<Source>, offset: usize, cause: &str) -> Diagnostic {
    let span = source.span(offset..source.line_around(offset).end);
    error("yaml-syntax", &span, format!("this is not valid YAML: {cause}")).hint(
        "check that this line is indented like its neighbours and has its `key: `, \
         and that quotes and brackets above it are closed",
    )
}

/// YAML accepted the entry, but dropped its first word as an anchor or a tag.
pub fn eaten_word(rest: &Span, mark: char) -> Diagnostic {
    let line = rest.source.line_around(rest.start);
    let upto = rest.end.clamp(line.start, line.end);
    let text = &rest.source.text;
    let found = text[line.start..rest.start].rfind(mark).or_else(|| text[line.clone()].find(mark));
    let start = found.map_or(rest.start, |at| line.start + at);
    let span = rest.source.span(start..if upto > start { upto } else { line.end });
    let message = format!("YAML leaves out a word that starts with `{mark}`");
    error("yaml-syntax", &span, message).hint(quote_hint(span.text()))
}

/// YAML accepted the entry, but as a list or a map.
pub fn not_text(node: &Node) -> Diagnostic {
    let span = node.span();
    let typed = span.text().lines().next().unwrap_or_default().trim_end();
    let message = match (node, typed.chars().next()) {
        (_, Some(mark @ ('[' | '{'))) => {
            format!("YAML gives `{mark}` at the start of an entry a meaning of its own")
        }
        (Node::Map(..), _) => COLON.into(),
        _ => "YAML takes a lone `-` for the start of a list".into(),
    };
    error("yaml-shape", span, message).hint(quote_hint(if typed.is_empty() { "-" } else { typed }))
}
