//! What copying from a web page or a chat leaves in a file, which its parser can only call nonsense.

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, error};
use crate::base::source::Source;

/// Names the cause of a syntax error at `offset`, if it is one of these. It serves TOML as well.
pub fn pasted(source: &Arc<Source>, offset: usize, code: &'static str) -> Option<Diagnostic> {
    if source.text.trim_start().starts_with("```") {
        let fence = source.text.find('`').unwrap_or_default();
        let fault = error(
            code,
            &source.span(source.line_around(fence)),
            "this file is wrapped in a Markdown code fence",
        );
        return Some(fault.hint("delete this line, and the ``` at the end of the file"));
    }
    // The parser may notice only on the next line.
    let line = source.line_around(offset.min(source.text.len()));
    let start = source.line_around(line.start.saturating_sub(1)).start;
    let near = &source.text[start..line.end];
    let at = near
        .match_indices('\u{a0}')
        .map(|(at, _)| at)
        .find(|&at| near[..at].ends_with([':', '=']) || near[at..].trim_start().starts_with('='))?;
    let fault = error(
        code,
        &source.span(start + at..start + at + 1),
        "this is a no-break space, which only looks like a space",
    );
    Some(fault.hint("delete it and type an ordinary space; text copied from a web page often has them"))
}
