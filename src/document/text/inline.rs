//! Reads inline Markdown with `${…}` holes.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::{Link, Piece, Reference, Style, Text, mask_stars, unmask_stars};
use crate::base::diagnostic::{Report, error};
use crate::base::source::{Snippet, Span};

/// Goes before the text, so that `1.`, `-` or `#` at its start opens no block.
const LEAD: &str = "\u{2} ";
/// A hole is hidden from Markdown as one `HOLE` and as much `PADDING` as keeps its length.
const HOLE: char = '\u{1}';
const PADDING: char = '\u{2}';
/// Stands for a line break: Markdown counts it as space, but starts no line at it.
const BREAK: &str = "\u{C}";

pub fn parse(snippet: &Snippet, report: &mut Report) -> Text {
    let source = snippet.text.trim_end();
    if !source.contains(['*', '_', '`', '[', '<', '&', '\\', '~', '$']) {
        return super::words(source.trim_start());
    }
    let holes = find_holes(snippet, report);
    let mut masked = mask_stars(source).replace('\n', BREAK).replace(HOLE, " ");
    for hole in &holes {
        let mask = format!("{HOLE}{}", PADDING.to_string().repeat(hole.len() - 1));
        masked.replace_range(hole.clone(), &mask);
    }
    masked.insert_str(0, LEAD);

    let mut builder = Builder::default();
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_WIKILINKS;
    for (event, range) in Parser::new_ext(&masked, options).into_offset_iter() {
        let range = range.start.saturating_sub(LEAD.len())..range.end.saturating_sub(LEAD.len());
        match event {
            Event::Text(text) | Event::InlineHtml(text) => {
                let mut inside = holes[holes.partition_point(|hole| hole.start < range.start)..].iter();
                let text = if builder.pieces.is_empty() {
                    text.trim_start_matches(PADDING).trim_start()
                } else {
                    &text
                };
                for (index, words) in text.split(HOLE).enumerate() {
                    if let Some(hole) = (index > 0).then(|| inside.next()).flatten() {
                        builder
                            .pieces
                            .push(Piece::Hole(Box::new(snippet.slice(hole.start + 2..hole.end - 1))));
                    }
                    builder.words(&words.replace(PADDING, "").replace(BREAK, "\n"));
                }
            }
            // Code shows `${…}` as typed.
            Event::Code(code) if code.contains(HOLE) => {
                builder.push(&Event::Code(source[range.clone()].trim_matches('`').into()), || {
                    snippet.locate(range)
                });
            }
            event => builder.push(&event, || snippet.locate(range)),
        }
    }
    builder.finish()
}

fn find_holes(snippet: &Snippet, report: &mut Report) -> Vec<Range<usize>> {
    let text = &snippet.text;
    let mut holes: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.match_indices("${") {
        if text[..start].ends_with('\\') || holes.last().is_some_and(|hole| start < hole.end) {
            continue;
        }
        let Some(length) = text[start..].find('}') else {
            let fault =
                error("unclosed-roll", &snippet.locate(start..start + 2), "this `${` is never closed");
            report.push(fault.hint("end it with `}`, or write `\\${` to show these characters"));
            break;
        };
        holes.push(start..start + length + 1);
    }
    holes
}

/// Collects Markdown's inline events as [`Text`].
#[derive(Default)]
pub struct Builder {
    pieces: Text,
}

impl Builder {
    pub fn words(&mut self, words: &str) {
        match self.pieces.last_mut() {
            _ if words.is_empty() => {}
            Some(Piece::Words(before)) => before.push_str(&unmask_stars(words)),
            _ => self.pieces.push(Piece::Words(unmask_stars(words).into())),
        }
    }

    /// Takes one event. Raw HTML is left to the caller.
    pub fn push(&mut self, event: &Event, span: impl FnOnce() -> Span) {
        let piece = match event {
            Event::Text(text) => return self.words(text),
            Event::SoftBreak => return self.words(" "),
            Event::HardBreak => return self.words("\n"),
            Event::Code(code) => {
                self.pieces.push(Piece::Open(Style::Code));
                self.words(code);
                Piece::Close
            }
            Event::Start(Tag::Strong) => Piece::Open(Style::Strong),
            Event::Start(Tag::Emphasis) => Piece::Open(Style::Emphasis),
            Event::Start(Tag::Strikethrough) => Piece::Open(Style::Strike),
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                Piece::Open(Style::Link(Box::new(Link::new(*link_type, dest_url, false, span()))))
            }
            Event::Start(Tag::Image { link_type, dest_url, .. }) => {
                Piece::Open(Style::Image(Box::new(Link::new(*link_type, dest_url, true, span()))))
            }
            Event::End(
                TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image,
            ) => Piece::Close,
            _ => return,
        };
        self.pieces.push(piece);
    }

    pub fn finish(self) -> Text {
        self.pieces
    }
}

impl Link {
    pub fn new(kind: LinkType, destination: &str, is_image: bool, span: Span) -> Self {
        let is_wikilink = matches!(kind, LinkType::WikiLink { .. });
        let target = match kind {
            LinkType::Email => format!("mailto:{destination}"),
            // In a table, `[[a\|b]]` leaves its backslash behind.
            _ => unmask_stars(destination.strip_suffix('\\').filter(|_| is_wikilink).unwrap_or(destination))
                .into_owned(),
        };
        let is_unlabelled = kind == LinkType::WikiLink { has_pothole: false };
        Self { reference: Reference { target, is_wikilink, is_image, span }, is_unlabelled, address: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(markdown: &str) -> String {
        let pieces = parse(&Snippet::detached("cell", markdown), &mut Report::default());
        let shown = pieces.iter().map(|piece| match piece {
            Piece::Words(words) => words.to_string(),
            Piece::Open(_) => "«".into(),
            Piece::Close => "»".into(),
            Piece::Hole(hole) => format!("⟨{}⟩", hole.text),
        });
        shown.collect()
    }

    #[test]
    fn a_cell_is_inline_markdown_only() {
        assert_eq!(outline("1. *one*"), "1. «one»");
        assert_eq!(outline("# <b>a</b>\n\n- **(b)**\nc"), "# <b>a</b>\n\n- «(b)»\nc");
        assert_eq!(outline("*1d6*4 or 2d6*4*"), "«1d6*4 or 2d6*4»");
    }

    #[test]
    fn holes_are_hidden_from_markdown() {
        assert_eq!(outline("**${a * b}** and ${c_d * e_f}"), "«⟨a * b⟩» and ⟨c_d * e_f⟩");
        assert_eq!(outline("`${a}` \\${b} ${é}"), "«${a}» ${b} ⟨é⟩");
    }
}
