//! Hides other generators' marks from the Markdown parser, leaving every byte where it was.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostic::{Report, warning};
use crate::base::source::Source;
use crate::document::text::mask_stars;

/// The shortest HTML block that ends with its line. It holds a mark's place among the events.
const PLACEHOLDER: &[u8] = b"<?>";

pub enum Mark {
    /// `:::kind Title`.
    Open(Callout),
    /// `:::`.
    Close,
    /// `[!kind] Title`, at the start of a quote.
    Alert(Callout),
    /// A tag whose `markdown` attribute asks for its content to be read as Markdown.
    Html(Range<usize>),
    /// kramdown's `{:toc}`.
    Contents,
    /// `{#id}`, at the end of a heading.
    Id(String),
}

pub struct Callout {
    pub kind: String,
    pub title: String,
}

/// Marks by the offset at which each stood.
pub type Marks = BTreeMap<usize, Mark>;

/// The text to parse, and the marks that were taken out of it. It starts at `start`.
pub fn hide(source: &Arc<Source>, start: usize, report: &mut Report) -> (String, Marks) {
    let text = source.text.as_str();
    let bytes = mask_stars(text).into_owned().into_bytes();
    let mut hider =
        Hider { source, bytes, marks: Marks::new(), open_tags: Vec::new(), has_contents: false, report };
    hider.blank(0..start);
    let (mut offset, mut previous) = (start, start..start);
    let mut fence: Option<&str> = None;
    for end in
        memchr::memchr_iter(b'\n', &text.as_bytes()[start..]).map(|at| start + at + 1).chain([text.len()])
    {
        let line = &text[offset..end];
        let content = line.trim();
        let at = offset + line.len() - line.trim_start().len();
        let range = at..at + content.len();
        offset = end;
        let unquoted = content.trim_start_matches(['>', ' ']);
        match (fence, code_fence(unquoted)) {
            (Some(open), Some(close)) if close.starts_with(open) && close == unquoted => fence = None,
            (Some(_), _) => {}
            (None, Some(open)) => fence = Some(open),
            (None, None) if hider.bytes.get(at) == Some(&b' ') => {}
            (None, None) => hider.line(range.clone(), previous),
        }
        previous = range;
    }
    (String::from_utf8(hider.bytes).expect("only whole characters are blanked"), hider.marks)
}

fn code_fence(line: &str) -> Option<&str> {
    let symbol = line.chars().next().filter(|symbol| matches!(symbol, '`' | '~'))?;
    let rest = line.trim_start_matches(symbol);
    let fence = &line[..line.len() - rest.len()];
    (fence.len() >= 3 && !rest.contains('`')).then_some(fence)
}

struct Hider<'a> {
    source: &'a Arc<Source>,
    bytes: Vec<u8>,
    marks: Marks,
    /// The closing tags of the elements whose content is Markdown.
    open_tags: Vec<String>,
    has_contents: bool,
    report: &'a mut Report,
}

impl Hider<'_> {
    fn blank(&mut self, range: Range<usize>) {
        self.bytes[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }

    fn hold(&mut self, range: Range<usize>, mark: Mark) {
        self.blank(range.clone());
        self.bytes[range.start..][..PLACEHOLDER.len()].copy_from_slice(PLACEHOLDER);
        self.marks.insert(range.start, mark);
    }

    fn line(&mut self, range: Range<usize>, previous: Range<usize>) {
        let text = self.source.text.as_str();
        let line = &text[range.clone()];
        if line.starts_with(":::") {
            let label = line.trim_matches([':', ' ']);
            let mark = if label.is_empty() { Mark::Close } else { Mark::Open(Callout::of_block(label)) };
            return self.hold(range, mark);
        }
        if line.starts_with('>')
            && let Some(label) = line.trim_start_matches(['>', ' ']).strip_prefix("[!")
            && let Some((kind, title)) = label.split_once(']')
            && kind.chars().all(|c| c.is_alphanumeric() || c == '-')
        {
            let callout = Callout::new(kind, title.trim_start_matches(['+', '-']));
            return self.hold(range.end - label.len() - 2..range.end, Mark::Alert(callout));
        }
        if matches!(line, "{:toc}" | "{: toc}") && text[previous.clone()].starts_with(['-', '*', '1']) {
            self.blank(previous);
            // As in kramdown, only a page's first counts.
            let is_first = !std::mem::replace(&mut self.has_contents, true);
            return if is_first { self.hold(range, Mark::Contents) } else { self.blank(range) };
        }
        if line.starts_with('<') && self.html_line(range.clone()) {
            return;
        }
        if memchr::memchr2(b'{', b'^', line.as_bytes()).is_none() {
            return;
        }
        if line.contains('{') {
            self.braces(range.clone());
        }
        // Obsidian's block id ends its line.
        if let Some((before, id)) = line.rsplit_once('^')
            && (before.is_empty() || before.ends_with(' '))
            && id.len() > 1
            && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        {
            self.blank(range.start + before.len()..range.end);
        }
    }

    /// Keeps a tag that holds Markdown from swallowing the lines under it.
    fn html_line(&mut self, mut range: Range<usize>) -> bool {
        const LONGEST_SUMMARY: usize = 500;
        let text = self.source.text.as_str();
        let line = &text[range.clone()];
        if line.contains(" markdown=") && line.find('>') == Some(line.len() - 1) {
            self.open_tags.push(format!("</{}>", line[1..].split(' ').next().unwrap_or_default()));
        } else if self.open_tags.last().is_some_and(|closing| closing == line) {
            self.open_tags.pop();
        } else if !self.open_tags.is_empty()
            && line.starts_with("<summary")
            && let Some(length) =
                text[range.start..text.floor_char_boundary(range.start + LONGEST_SUMMARY)].find("</summary>")
        {
            range.end = range.start + length + "</summary>".len();
        } else {
            return false;
        }
        self.hold(range.clone(), Mark::Html(range));
        true
    }

    /// kramdown's attributes, and template tags.
    fn braces(&mut self, range: Range<usize>) {
        let line = &self.source.text[range.clone()];
        let (mut in_code, mut resume) = (false, 0);
        for (at, symbol) in line.match_indices(['`', '{']) {
            in_code ^= symbol == "`";
            if in_code || symbol == "`" || at < resume || line[..at].ends_with('\\') {
                continue;
            }
            let Some(length) = line[at..].find('}') else { return };
            resume = at
                + length
                + 1
                + usize::from(line[at..].starts_with("{{") && line[at + length..].starts_with("}}"));
            let (whole, inside) = (range.start + at..range.start + resume, &line[at + 1..at + length]);
            let ends_heading = line.starts_with('#') && resume == line.len();
            let variable = inside.strip_prefix('{').map(str::trim_start);
            if inside.starts_with(':') || (ends_heading && inside.starts_with(['#', '.'])) {
                let id = inside.split([':', ' ']).find_map(|part| part.strip_prefix('#'));
                if let Some(id) = id.filter(|id| ends_heading && !id.is_empty()) {
                    self.marks.insert(whole.start, Mark::Id(id.to_owned()));
                }
                self.blank(whole);
            } else if variable.is_some_and(|name| name.trim_end() == "site.baseurl")
                && line[..at].ends_with("](")
            {
                self.blank(whole);
            } else if (inside.starts_with('%') && inside.ends_with('%'))
                || variable.is_some_and(|name| {
                    ["site.", "page.", "#", "<", "%"].iter().any(|lead| name.starts_with(lead))
                })
            {
                let fault = warning(
                    "template-tag",
                    &self.source.span(whole),
                    "this template tag is shown as it was typed",
                );
                self.report.push(fault.hint("rollbook runs no Liquid or other templates in pages: put in the text that it stood for, or remove it"));
            }
        }
    }
}

impl Callout {
    fn new(kind: &str, title: &str) -> Self {
        Self { kind: crate::base::name::slug(kind), title: title.trim().to_owned() }
    }

    /// From `kind Title`, `kind[Title]` or `{.kind}`.
    fn of_block(label: &str) -> Self {
        let (kind, title) = label.split_once([' ', '[']).unwrap_or((label, ""));
        Self::new(kind, if label.starts_with('{') { "" } else { title.trim_end_matches(']') })
    }
}
