//! Reads nodes as plain words.

use super::{Inline, Kind, Node, descendants};

/// A step through nodes, in reading order.
pub enum Run<'a> {
    /// A line break in them is meant.
    Words(&'a str),
    Enter(&'a Inline),
    Leave(&'a Inline),
}

struct Reader<F> {
    take: F,
    has_words_on_line: bool,
    /// A block's edge or a `<br>` starts a new line only if more follows.
    line_has_ended: bool,
}

pub fn runs(nodes: &[Node], take: impl FnMut(Run)) {
    Reader { take, has_words_on_line: false, line_has_ended: false }.nodes(nodes, None);
}

/// The words without their styles, with a line for each block.
pub fn plain(nodes: &[Node]) -> String {
    let mut plain = String::new();
    runs(nodes, |run| match run {
        Run::Words(words) => plain.push_str(words),
        Run::Enter(Inline::Hole(hole)) => plain.push_str(&hole.text),
        Run::Enter(_) | Run::Leave(_) => {}
    });
    plain
}

/// Whether a reader would see nothing of them.
pub fn is_blank(nodes: &[Node]) -> bool {
    descendants(nodes).all(|node| match &node.kind {
        Kind::Text(text) => text.trim().is_empty(),
        Kind::Inline(Inline::Image(_) | Inline::Hole(_) | Inline::Cite(_) | Inline::Checkbox(_)) => false,
        _ => node.element().is_none_or(|element| element.name == "br"),
    })
}

impl<F: FnMut(Run)> Reader<F> {
    /// `digits` are those of a superscript or subscript, which would otherwise run into the number before them.
    fn nodes(&mut self, nodes: &[Node], digits: Option<&str>) {
        for node in nodes {
            match &node.kind {
                Kind::Text(text) => self.text(text, digits),
                Kind::Inline(Inline::Break) => (self.take)(Run::Words("\n")),
                Kind::Inline(inline) => {
                    self.start_line();
                    self.has_words_on_line = true;
                    (self.take)(Run::Enter(inline));
                    self.nodes(&node.children, digits);
                    (self.take)(Run::Leave(inline));
                }
                Kind::Block(_) | Kind::Html(_) => {
                    let name = node.element().map_or("", |element| &element.name);
                    let ends_line = node.is_block() || name == "br";
                    self.line_has_ended |= ends_line;
                    let own_digits = match name {
                        "sup" => Some("⁰¹²³⁴⁵⁶⁷⁸⁹"),
                        "sub" => Some("₀₁₂₃₄₅₆₇₈₉"),
                        _ => digits,
                    };
                    self.nodes(&node.children, own_digits);
                    self.line_has_ended |= ends_line;
                }
            }
        }
    }

    fn text(&mut self, text: &str, digits: Option<&str>) {
        if self.line_has_ended && text.trim().is_empty() {
            return;
        }
        self.start_line();
        self.has_words_on_line = true;
        if digits.is_none() && memchr::memchr(b'\n', text.as_bytes()).is_none() {
            return (self.take)(Run::Words(text));
        }
        let shifted = |c: char| digits?.chars().nth(c.to_digit(10)? as usize);
        let letters = text.chars().map(|c| if c == '\n' { ' ' } else { shifted(c).unwrap_or(c) });
        (self.take)(Run::Words(&letters.collect::<String>()));
    }

    fn start_line(&mut self) {
        if std::mem::take(&mut self.line_has_ended) && std::mem::take(&mut self.has_words_on_line) {
            (self.take)(Run::Words("\n"));
        }
    }
}
