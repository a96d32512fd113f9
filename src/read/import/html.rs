//! Reads the HTML of a Foundry result as styled text.

use std::collections::{HashMap, HashSet};

use pulldown_cmark::LinkType;

use crate::base::source::{Snippet, Span};
use crate::document::text::{Link, Piece, Style, Text};
use crate::rules::dice::Dice;

const STYLES: [&str; 9] = ["strong", "b", "em", "i", "s", "del", "code", "a", "span"];
const LINES: [&str; 11] = ["p", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "br"];

pub fn read(html: &str, span: &Span) -> Text {
    // The sanitiser's output is balanced, and has only these tags and five entities.
    let clean = ammonia::Builder::empty()
        .tags(STYLES.into_iter().chain(LINES).chain(["td", "th", "table"]).collect())
        .tag_attributes(HashMap::from([("a", HashSet::from(["href"]))]))
        .generic_attributes(HashSet::new())
        .url_relative(ammonia::UrlRelative::Deny)
        .link_rel(None)
        .clean(html)
        .to_string();
    let mut reader = Reader { text: Text::new(), open: Vec::new(), gap: None, has_words: false, span };
    let mut rest = clean.as_str();
    while let Some((words, tag)) = rest.split_once('<') {
        reader.enriched(&unescape(words));
        let (tag, after) = tag.split_once('>').unwrap_or((tag, ""));
        reader.tag(tag);
        rest = after;
    }
    reader.enriched(&unescape(rest));
    reader.text
}

fn unescape(html: &str) -> String {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&nbsp;", "\u{A0}"), ("&amp;", "&")];
    entities.into_iter().fold(html.to_owned(), |text, (entity, symbol)| text.replace(entity, symbol))
}

struct Reader<'a> {
    text: Text,
    /// For each open element, whether it opened a style.
    open: Vec<bool>,
    /// What parts the next words from those before.
    gap: Option<&'static str>,
    has_words: bool,
    span: &'a Span,
}

impl Reader<'_> {
    fn tag(&mut self, tag: &str) {
        let name = tag.trim_start_matches('/').split(' ').next().unwrap_or_default();
        if !STYLES.contains(&name) {
            self.gap = if LINES.contains(&name) { Some("\n") } else { self.gap.or(Some(" ")) };
        } else if tag.starts_with('/') {
            self.text.extend((self.open.pop() == Some(true)).then_some(Piece::Close));
        } else {
            let link =
                |address| Box::new(Link::new(LinkType::Inline, &unescape(address), false, self.span.clone()));
            let style = match name {
                "strong" | "b" => Some(Style::Strong),
                "em" | "i" => Some(Style::Emphasis),
                "s" | "del" => Some(Style::Strike),
                "code" => Some(Style::Code),
                _ => tag.split('"').nth(1).map(link).map(Style::Link),
            };
            self.open.push(style.is_some());
            style.into_iter().for_each(|style| self.push(Piece::Open(style)));
        }
    }

    fn push(&mut self, piece: Piece) {
        if let Some(gap) = self.gap.take().filter(|_| self.has_words) {
            self.push(Piece::Words(gap.into()));
        }
        self.has_words |= !matches!(piece, Piece::Open(_));
        match (self.text.last_mut(), piece) {
            (Some(Piece::Words(before)), Piece::Words(words)) => before.push_str(&words),
            (_, piece) => self.text.push(piece),
        }
    }

    fn words(&mut self, words: &str) {
        let is_between_lines = self.gap.is_some() || !self.has_words;
        let words = if is_between_lines { words.trim_start() } else { words };
        if !words.is_empty() {
            self.push(Piece::Words(words.into()));
        }
    }

    /// Words in which `[[1d6]]` is a roll, and `@UUID[…]{Name}` a link into the Foundry world.
    fn enriched(&mut self, words: &str) {
        let mut done = 0;
        for (at, _) in words.match_indices(['[', '@']) {
            let Some((piece, length)) = (at >= done).then(|| self.enricher(&words[at..])).flatten() else {
                continue;
            };
            self.words(&words[done..at]);
            self.push(piece);
            done = at + length;
        }
        self.words(&words[done..]);
    }

    fn enricher(&self, text: &str) -> Option<(Piece, usize)> {
        const LONGEST: usize = 400;
        let text = &text[..text.floor_char_boundary(LONGEST)];
        if let Some(link) = text.strip_prefix('@') {
            let (kind, rest) = link.split_once('[')?;
            let (label, after) = rest.split_once(']')?.1.strip_prefix('{')?.split_once('}')?;
            let is_kind = !kind.is_empty() && kind.chars().all(|letter| letter.is_ascii_alphabetic());
            return is_kind.then(|| (Piece::Words(label.into()), text.len() - after.len()));
        }
        let (roll, after) = text.strip_prefix("[[")?.split_once("]]")?;
        let deferred =
            roll.strip_prefix('/').and_then(|roll| roll.split_once(' ')).map(|(_, formula)| formula);
        let typed = deferred.unwrap_or(roll).trim().to_owned();
        Dice::parse(&typed).ok().filter(Dice::has_dice)?;
        let piece = match deferred {
            Some(_) => Piece::Words(typed.into()),
            None => Piece::Hole(Box::new(Snippet { text: typed, span: self.span.clone() })),
        };
        Some((piece, text.len() - after.len()))
    }
}
