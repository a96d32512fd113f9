//! The tags of Liquid, Hugo and mdBook templates, which rollbook never runs.

use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, warning};
use crate::base::source::Source;
use crate::document::Masked;

/// Each `{{ … }}` and `{% … %}` that ends on its line, with what is between the braces.
fn tags(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut done = 0;
    memchr::memchr_iter(b'{', text.as_bytes()).filter_map(move |start| {
        let rest = Some(&text[start + 1..]).filter(|rest| start >= done && rest.starts_with(['{', '%']))?;
        let length = rest.find(['}', '\n']).unwrap_or(rest.len());
        done = start + 1 + length;
        let closing = if rest.starts_with('{') && rest[length..].starts_with("}}") { 2 } else { 1 };
        (rest[length..].starts_with('}') && !text[..start].ends_with('\\'))
            .then(|| (start..done + closing, &rest[..length]))
    })
}

fn is_base_url(text: &str, (tag, inside): &(Range<usize>, &str)) -> bool {
    inside.strip_prefix('{').is_some_and(|name| name.trim() == "site.baseurl")
        && text[..tag.start].ends_with("](")
}

/// Jekyll's `{{ site.baseurl }}` at the start of an address means the book's root, as nothing does.
pub fn mask_base_urls(masked: &mut Masked) {
    let source = masked.source;
    tags(source).filter(|tag| is_base_url(source, tag)).for_each(|(tag, _)| masked.cover(tag, "", b' '));
}

/// Warns of those from the byte `start` on that are outside `code`.
pub fn find(source: &Arc<Source>, start: usize, code: &[Range<usize>]) -> impl Iterator<Item = Diagnostic> {
    let is_code = |at: usize| {
        code.get(code.partition_point(|code| code.end <= at)).is_some_and(|code| code.start <= at)
    };
    let is_template = |inside: &str| match inside.strip_prefix('{') {
        Some(name) => {
            ["site.", "page.", "#", "<", "%"].iter().any(|lead| name.trim_start().starts_with(lead))
        }
        None => inside.ends_with('%'),
    };
    let shown = tags(&source.text).filter(move |tag| {
        tag.0.start >= start && is_template(tag.1) && !is_code(tag.0.start) && !is_base_url(&source.text, tag)
    });
    shown.map(|(tag, _)| {
        warning("template-tag", &source.span(tag), "this template tag is shown as it was typed").hint(
            "rollbook runs no Liquid or other templates in pages: put in the text that it stood for, or remove it",
        )
    })
}
