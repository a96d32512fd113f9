//! Puts text into HTML so that it stays text, and reads it back.

mod scan;

use std::fmt::Write;

use compact_str::ToCompactString;
pub use scan::{Tag, Token, token, tokens, unescape};

use crate::rules::dice;

/// Writes text that is safe between tags and inside a quoted attribute.
pub fn escape(text: &str, out: &mut String) {
    // Most text has nothing to escape, and without branches that is seen many bytes at a time.
    let is_special = |byte| (byte == b'&') | (byte == b'<') | (byte == b'>') | (byte == b'"') | (byte <= 8);
    if !text.bytes().fold(false, |found, byte| found | is_special(byte)) {
        return out.push_str(text);
    }
    let mut written = 0;
    for (at, byte) in text.bytes().enumerate() {
        let replacement = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            // HTML has no use for these, and `markdown` keeps its place with some of them.
            0..=8 => "",
            _ => continue,
        };
        out.push_str(&text[written..at]);
        out.push_str(replacement);
        written = at + 1;
    }
    out.push_str(&text[written..]);
}

/// Writes ` name="value"`.
#[inline]
pub fn attribute(name: &str, value: &str, out: &mut String) {
    out.push(' ');
    out.push_str(name);
    out.push_str("=\"");
    escape(value, out);
    out.push('"');
}

pub fn number_attribute(name: &str, number: impl ToCompactString, out: &mut String) {
    attribute(name, &number.to_compact_string(), out);
}

/// Writes running text, marking each roll that it names so that the page can make it tappable.
pub fn prose(text: &str, out: &mut String) {
    let mut written = 0;
    for mention in dice::mentions(text) {
        escape(&text[written..mention.range.start], out);
        let _ = write!(out, r#"<span class="dice" data-dice="{}">"#, mention.dice);
        escape(&text[mention.range.clone()], out);
        out.push_str("</span>");
        written = mention.range.end;
    }
    escape(&text[written..], out);
}

/// JSON that can stand inside a `<script>` element whatever its strings hold.
pub fn script_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).expect("views have only text for keys");
    if memchr::memchr(b'<', json.as_bytes()).is_some() { json.replace('<', "\\u003c") } else { json }
}
