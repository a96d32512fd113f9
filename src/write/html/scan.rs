//! Reads HTML that rollbook wrote back as tags and text, without building a tree.

use pulldown_cmark::{Event, Parser};

pub enum Token<'a> {
    /// Still escaped.
    Text(&'a str),
    Open(Tag<'a>),
    Close(&'a str),
}

pub struct Tag<'a> {
    pub name: &'a str,
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    /// The name and the value, still escaped, of each attribute in double quotes.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let mut rest = self.attributes;
        std::iter::from_fn(move || {
            let (before, value);
            (before, rest) = split_at_quote(rest)?;
            (value, rest) = split_at_quote(rest)?;
            let start = before.bytes().rposition(|byte| byte <= b' ').map_or(0, |space| space + 1);
            Some((before[start..].strip_suffix('=').unwrap_or_default(), value))
        })
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.attributes().find(|(found, _)| *found == name).map(|(_, value)| value)
    }

    pub fn is_heading(name: &str) -> bool {
        matches!(name.as_bytes(), [b'h', b'1'..=b'6'])
    }

    /// Whether the words on either side of this element run on.
    pub fn is_inline(name: &str) -> bool {
        matches!(name, "a" | "span" | "strong" | "em" | "b" | "i" | "u" | "s" | "del" | "ins" | "mark")
            || matches!(
                name,
                "code" | "kbd" | "abbr" | "cite" | "q" | "small" | "sub" | "sup" | "img" | "wbr"
            )
    }
}

fn split_at_quote(text: &str) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == b'"')?;
    Some((&text[..at], &text[at + 1..]))
}

/// Each token, with the offset of its first byte. A tag that is cut short ends with the text.
pub fn tokens(html: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, (length, token)) = (next, token(&html[next..])?);
        next += length;
        Some((start, token))
    })
}

/// The first token, with its length.
pub fn token(html: &str) -> Option<(usize, Token<'_>)> {
    Some(match html.as_bytes() {
        [] => return None,
        [b'<', b'!', b'-', b'-', ..] => (html.find("-->").map_or(html.len(), |at| at + 3), Token::Text("")),
        [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => tag(html),
        [_, after @ ..] => {
            let length = memchr::memchr(b'<', after).map_or(html.len(), |at| at + 1);
            (length, Token::Text(&html[..length]))
        }
    })
}

fn tag(html: &str) -> (usize, Token<'_>) {
    let mut is_quoted = false;
    let end = html.bytes().position(|byte| {
        is_quoted ^= byte == b'"';
        byte == b'>' && !is_quoted
    });
    let inside = &html[1..end.unwrap_or(html.len())];
    let token = match inside.strip_prefix('/') {
        Some(name) => Token::Close(name),
        None => {
            let name_end = inside.bytes().position(|byte| byte <= b' ' || byte == b'/');
            let (name, attributes) = inside.split_at(name_end.unwrap_or(inside.len()));
            Token::Open(Tag { name, attributes })
        }
    };
    (end.map_or(html.len(), |end| end + 1), token)
}

/// Writes escaped text as the plain text that it stands for, on one line.
pub fn unescape(mut html: &str, out: &mut String) {
    const LONGEST_ENTITY: usize = 34;
    while let Some(at) = memchr::memchr3(b'&', b'\n', b'\t', html.as_bytes()) {
        out.push_str(&html[..at]);
        html = &html[at..];
        let name_length = html
            .bytes()
            .skip(1)
            .take(LONGEST_ENTITY)
            .position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#');
        let is_entity = |end: &usize| html.starts_with('&') && html.as_bytes()[end - 1] == b';';
        let (special, rest) =
            html.split_at(name_length.map(|length| length + 2).filter(is_entity).unwrap_or(1));
        match special {
            "\n" | "\t" => out.push(' '),
            "&" | "&amp;" => out.push('&'),
            "&quot;" => out.push('"'),
            // The Markdown parser knows every entity.
            entity => Parser::new(entity).for_each(|event| {
                if let Event::Text(text) = event {
                    out.extend(text.chars().map(|c| if c.is_control() { ' ' } else { c }));
                }
            }),
        }
        html = rest;
    }
    out.push_str(html);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_comes_back_as_it_was_before_it_was_escaped() {
        let mut text = String::new();
        for (_, token) in
            tokens("é <b title=\"a > b\">1 < 2</b><!-- <p>no --> &lt;&eacute;&#39;\nR&D &nope;<a")
        {
            if let Token::Text(html) = token {
                unescape(html, &mut text);
            }
        }
        assert_eq!(text, "é 1 < 2 <é' R&D &nope;");
    }

    #[test]
    fn an_attribute_is_found_by_its_whole_name() {
        let Some((_, Token::Open(tag))) = tokens(r#"<td data-id="1" title=" id=" id="2">"#).next() else {
            panic!("that is a tag")
        };
        assert_eq!((tag.name, tag.get("id"), tag.get("class")), ("td", Some("2"), None));
    }
}
