//! The author's own HTML: its links are checked like any others, and what could run is removed.
//!
//! Safety rests on ammonia alone. The scanner here only finds addresses, and says what will go.

use std::ops::Range;
use std::sync::LazyLock;

use ammonia::Builder;

use super::markup::{Chunk, IN_TEXT};
use super::writer::Writer;
use crate::base::diagnostic::{error, warning};
use crate::base::limits;
use crate::document::text::{Link, Reference};
use crate::write::html;

const KEPT_ON_ANY_TAG: [&str; 10] =
    ["id", "class", "title", "lang", "dir", "align", "role", "aria-label", "data-dice", "data-row"];

/// Elements that are removed. A word in angle brackets that is no element at all stays as text.
const REMOVED: [&str; 31] = [
    "audio", "base", "body", "button", "canvas", "dialog", "embed", "font", "form", "head", "html", "iframe",
    "input", "label", "link", "math", "meta", "noscript", "object", "option", "path", "picture", "script",
    "select", "source", "style", "svg", "template", "textarea", "title", "video",
];

/// Elements that need no closing tag, and so cannot pile up.
const UNNESTED: [&str; 13] =
    ["br", "hr", "img", "wbr", "col", "p", "li", "dt", "dd", "tr", "td", "th", "input"];

static SANITISER: LazyLock<Builder> = LazyLock::new(|| {
    let mut builder = Builder::default();
    builder
        .add_tags(["section", "tfoot"])
        .add_generic_attributes(KEPT_ON_ANY_TAG)
        .add_tag_attributes("details", ["open"])
        .add_tag_attributes("img", ["loading"])
        .link_rel(None)
        .attribute_filter(|_, _, value| (!value.contains(IN_TEXT)).then_some(value.into()));
    builder
});

static KEPT_TAGS: LazyLock<std::collections::HashSet<&str>> = LazyLock::new(|| SANITISER.clone_tags());
static KEPT_ATTRIBUTES: LazyLock<std::collections::HashMap<&str, std::collections::HashSet<&str>>> =
    LazyLock::new(|| SANITISER.clone_tag_attributes());

pub fn sanitise(html: &str) -> String {
    SANITISER.clean(html).to_string()
}

struct Tag<'a> {
    name: String,
    is_closing: bool,
    attributes: Vec<(String, Option<&'a str>)>,
    length: usize,
}

impl<'a> Tag<'a> {
    /// Reads the tag that `html` starts with.
    fn read(html: &'a str) -> Option<Self> {
        let is_closing = html.starts_with("</");
        let ends_word = |c: char| c.is_whitespace() || "=<>/".contains(c);
        let (name, mut rest) = split_at(&html[1 + usize::from(is_closing)..], ends_word);
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let mut attributes = Vec::new();
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '/');
            if let Some(after) = rest.strip_prefix('>') {
                return Some(Self {
                    name: name.to_ascii_lowercase(),
                    is_closing,
                    attributes,
                    length: html.len() - after.len(),
                });
            }
            let (key, after) = Some(split_at(rest, ends_word)).filter(|(key, _)| !key.is_empty())?;
            let value;
            (value, rest) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
                Some(quoted) if quoted.starts_with(['"', '\'']) => {
                    quoted[1..].split_once(&quoted[..1]).map(|(value, rest)| (Some(value), rest))?
                }
                Some(bare) => {
                    let (value, rest) = split_at(bare, |c| c.is_whitespace() || "<>".contains(c));
                    (Some(value), rest)
                }
                None => (None, after),
            };
            attributes.push((key.to_ascii_lowercase(), value));
        }
    }
}

fn split_at(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(ends).unwrap_or(text.len()))
}

impl Writer<'_> {
    /// Writes HTML that stands at `range` in the source.
    pub(super) fn raw(&mut self, html: &str, range: Range<usize>) {
        let mut rest = html;
        while let Some(at) = rest.find('<') {
            self.raw_text(&rest[..at]);
            rest = &rest[at..];
            let start = (range.start + html.len() - rest.len()).min(range.end);
            let length = if rest.starts_with("<!--") {
                rest.find("-->").map_or_else(|| self.unclosed_comment(rest, start), |end| end + 3)
            } else if let Some(tag) = Tag::read(rest) {
                self.tag(&tag, rest, start..(start + tag.length).min(range.end))
            } else {
                self.draft.push("&lt;");
                1
            };
            rest = &rest[length..];
        }
        self.raw_text(rest);
    }

    /// Keeps as text all that the comment would have hidden, and gives its length.
    fn unclosed_comment(&mut self, rest: &str, start: usize) -> usize {
        let fault = error(
            "html-comment",
            &self.source.span(start..start + 4),
            "this comment is never closed, so it takes in the rest of the page",
        );
        self.report.push(fault.hint("end it with `-->`"));
        self.draft.push("<pre>");
        html::escape(rest, &mut self.draft.html);
        self.draft.push("</pre>");
        rest.len()
    }

    fn raw_text(&mut self, text: &str) {
        self.draft.has_raw |= !text.trim().is_empty();
        self.draft.html.extend(text.chars().filter(|&c| c > '\u{8}'));
    }

    /// Writes the tag that `html` starts with, and says how much of `html` that took.
    fn tag(&mut self, tag: &Tag, html: &str, range: Range<usize>) -> usize {
        let (name, span) = (tag.name.as_str(), self.source.span(range));
        let is_kept = self.setting.trusts_html || KEPT_TAGS.contains(name);
        // `<Title>` in a letter to be filled in is a word, though HTML has a tag of that name.
        let is_word =
            tag.attributes.is_empty() && matches!(html.as_bytes(), [b'<', b'A'..=b'Z', b'a'..=b'z', ..]);
        if !is_kept && (is_word || !REMOVED.contains(&name)) {
            html::escape(&html[..tag.length], &mut self.draft.html);
            return tag.length;
        }
        let trust = "if the book's HTML is all yours, put `html = \"trusted\"` in book.toml";
        // What a script or a style sheet holds is not HTML.
        let holds_code = matches!(name, "script" | "style") && !tag.is_closing;
        let inside = &html[tag.length..];
        let code = if holds_code { inside.find(&format!("</{name}")).unwrap_or(inside.len()) } else { 0 };
        if !is_kept {
            let fault = warning("html-removed", &span, format!("the `<{name}>` tag is left out"));
            self.report.extend(
                (!tag.is_closing)
                    .then(|| fault.hint(format!("to show it as text, put `\\` before the `<`; {trust}"))),
            );
            return tag.length + code;
        }
        if !self.may_nest(tag) {
            let message = format!("HTML is nested deeper than the limit of {} levels", limits::NESTING);
            if !std::mem::replace(&mut self.html_was_too_deep, true) {
                self.report.push(error("limit", &span, message).hint("close each tag that is opened"));
            }
            return tag.length;
        }
        if name == "a" {
            self.in_link = !tag.is_closing && tag.attributes.iter().any(|(key, _)| key == "href");
        }
        // A line break is common in tables, and too plain to be worth sanitising.
        self.draft.has_raw |= name != "br" || !tag.attributes.is_empty();
        self.draft.html.extend(["<", if tag.is_closing { "/" } else { "" }, name]);
        for (key, value) in &tag.attributes {
            let link = |is_image| Link {
                reference: Reference {
                    target: value.unwrap_or_default().replace("&amp;", "&"),
                    is_wikilink: false,
                    is_image,
                    span: span.narrowed_to(value.unwrap_or_default()),
                },
                is_unlabelled: false,
                address: None,
            };
            match (name, key.as_str(), value) {
                (_, "markdown", _) => {}
                ("a" | "link", "href", _) => self.link_gap(link(false), Chunk::Href),
                (_, "src", _) => self.link_gap(link(true), Chunk::Src),
                (_, "id", Some(id)) | ("a", "name", Some(id)) => self.id(id),
                _ if self.setting.trusts_html || keeps(name, key) => {
                    let value =
                        value.unwrap_or_default().replace('"', "&quot;").replace(|c| c <= '\u{8}', "");
                    self.draft.html.extend([" ", key, "=\"", &value, "\""]);
                }
                _ => {
                    let message = format!("the `{key}` attribute is left out");
                    self.report.push(warning("html-removed", &span.narrowed_to(key), message).hint(trust));
                }
            }
        }
        self.draft.push(if html[..tag.length].ends_with("/>") { "/>" } else { ">" });
        self.raw_text(&inside[..code]);
        tag.length + code
    }

    fn may_nest(&mut self, tag: &Tag) -> bool {
        let is_leaf = UNNESTED.contains(&tag.name.as_str()) || self.setting.trusts_html;
        match tag.is_closing {
            _ if is_leaf => {}
            true => {
                let open = self.open_html.iter().rposition(|name| *name == tag.name);
                self.open_html.truncate(open.unwrap_or(usize::MAX));
            }
            false if self.open_html.len() >= limits::NESTING => return false,
            false => self.open_html.push(tag.name.clone()),
        }
        true
    }
}

fn keeps(tag: &str, attribute: &str) -> bool {
    KEPT_ON_ANY_TAG.contains(&attribute)
        || KEPT_ATTRIBUTES.get(tag).is_some_and(|kept| kept.contains(attribute))
}
