//! Writes inlines as Markdown.

use super::{Form, Inline, Kind, Node, Style, plain};

/// Words as inline Markdown that means those words and nothing more.
pub fn escape(words: &str) -> String {
    let mut escaped = String::with_capacity(words.len());
    for (at, symbol) in words.char_indices() {
        let rest = &words[at + symbol.len_utf8()..];
        let is_markup = match symbol {
            '\\' | '*' | '_' | '`' | '[' | ']' | '<' | '~' => true,
            '&' => !rest.starts_with(' '),
            '$' => rest.starts_with('{'),
            // Other generators' attributes and template tags.
            '{' => rest.starts_with(['{', '%', ':', '#', '.']),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([symbol]));
    }
    escaped
}

/// An address as it stands between a link's round brackets.
pub fn destination(address: &str) -> String {
    match address.contains([' ', '(', ')', '<', '>', '\\']) {
        true => format!("<{}>", address.replace('\\', "\\\\").replace('<', "\\<").replace('>', "\\>")),
        false => address.to_owned(),
    }
}

/// How one kind of Markdown spells what kinds differ in.
pub trait Spelling {
    fn words(&self, words: &str) -> String {
        escape(words)
    }

    /// Any node but text or a style. `inside` is its children as Markdown.
    fn node(&self, node: &Node, inside: String) -> String;

    /// A style whose marks Markdown would not take at this place.
    fn unmarked(&self, _style: Style, inside: &str) -> String {
        inside.to_owned()
    }
}

pub fn inlines(nodes: &[Node], spelling: &impl Spelling) -> String {
    let mut out = String::new();
    for (index, node) in nodes.iter().enumerate() {
        let inside = || inlines(&node.children, spelling);
        let written = match &node.kind {
            Kind::Text(words) => spelling.words(words),
            Kind::Inline(Inline::Style(Style::Code)) => code(&plain(&node.children)),
            Kind::Inline(Inline::Style(style)) => {
                let after = plain(nodes.get(index + 1..index + 2).unwrap_or_default()).chars().next();
                styled(*style, &inside(), [out.chars().next_back(), after], spelling)
            }
            // A bare address will be found again.
            Kind::Inline(Inline::Link(link))
                if link.form == Form::Implied && link.target.ends_with(&plain(&node.children)) =>
            {
                spelling.words(&plain(&node.children))
            }
            _ => spelling.node(node, inside()),
        };
        // An exclamation mark would make a picture of the link after it.
        if written.starts_with('[') && out.ends_with('!') {
            out.insert(out.len() - 1, '\\');
        }
        out.push_str(&written);
    }
    out
}

/// Markdown takes no mark that has space just inside it, or punctuation inside and a letter outside.
fn styled(
    style: Style,
    inside: &str,
    [before, after]: [Option<char>; 2],
    spelling: &impl Spelling,
) -> String {
    let words = inside.trim();
    let is_stuck = |inner: Option<char>, outer: Option<char>| {
        inner.is_some_and(|c| !c.is_alphanumeric() && !c.is_whitespace())
            && outer.is_some_and(char::is_alphanumeric)
    };
    let mark = match style {
        _ if words.is_empty() => return inside.to_owned(),
        Style::Strong => "**",
        Style::Emphasis => "*",
        Style::Strike | Style::Code => "~~",
    };
    let touches_mark = inside.starts_with(words) && before.is_some_and(|c| mark.starts_with(c));
    if touches_mark || is_stuck(inside.chars().next(), before) || is_stuck(inside.chars().next_back(), after)
    {
        return spelling.unmarked(style, inside);
    }
    inside.replacen(words, &format!("{mark}{words}{mark}"), 1)
}

fn code(inside: &str) -> String {
    let (fence, padding) = (backticks(inside, 1), if inside.contains('`') { " " } else { "" });
    format!("{fence}{padding}{inside}{padding}{fence}")
}

/// A run of at least `fewest` backticks that is longer than any in `code`.
pub fn backticks(code: &str, fewest: usize) -> String {
    let longest = code.split(|symbol| symbol != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}

/// One line of a pipe table, from cells that are already Markdown.
pub fn table_line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let cell = |cell: &str| format!("| {} ", cell.replace('|', "\\|").replace('\n', "<br>"));
    cells.into_iter().map(|each| cell(each.as_ref())).chain(["|\n".to_owned()]).collect()
}
