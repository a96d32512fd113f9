//! Writes styled text as inline Markdown.

use super::{Link, Piece, Style};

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

/// `words` writes plain words, and `link` a link or picture whose words have been written.
pub fn markdown(text: &[Piece], words: fn(&str) -> String, link: &dyn Fn(&Link, &str) -> String) -> String {
    let mut out = String::new();
    let mut open: Vec<(&Style, usize)> = Vec::new();
    for piece in text {
        match piece {
            Piece::Words(code) if matches!(open.last(), Some((Style::Code, _))) => out.push_str(code),
            Piece::Words(plain) => out.push_str(&words(plain)),
            Piece::Hole(hole) => out.extend(["${", &hole.text, "}"]),
            Piece::Open(style) => open.push((style, out.len())),
            Piece::Close => {
                let Some((style, start)) = open.pop() else { continue };
                let inside = out.split_off(start);
                let styled = match style {
                    Style::Strong => between("**", &inside),
                    Style::Emphasis => between("*", &inside),
                    Style::Strike => between("~~", &inside),
                    Style::Code => code(&inside),
                    Style::Link(to) | Style::Image(to) => link(to, &inside),
                };
                // An exclamation mark would make a picture of the link after it.
                if styled.starts_with('[') && out.ends_with('!') {
                    out.insert(out.len() - 1, '\\');
                }
                out.push_str(&styled);
            }
        }
    }
    out
}

/// Markdown takes no mark for a style if there is space just inside it.
fn between(mark: &str, inside: &str) -> String {
    match inside.trim() {
        "" => inside.to_owned(),
        words => inside.replacen(words, &format!("{mark}{words}{mark}"), 1),
    }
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
