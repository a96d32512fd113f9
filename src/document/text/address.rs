//! Links: what the author typed, and where that leads.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::base::source::Span;

/// What would end, confuse or break out of a relative address.
const RESERVED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'&')
    .add(b'\'')
    .add(b'(')
    .add(b')')
    .add(b':')
    .add(b'<')
    .add(b'>')
    .add(b'?')
    .add(b'\\')
    .add(b'`');

/// A link as it was typed.
#[derive(Clone, Debug)]
pub struct Reference {
    pub target: String,
    pub is_wikilink: bool,
    pub is_image: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub reference: Reference,
    /// A wikilink without `|words`, which takes its words from what it leads to.
    pub is_unlabelled: bool,
    /// Set once the whole book is known. A dead link has none.
    pub address: Option<Address>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    /// A file of the site, named from its root.
    Inside {
        path: String,
        anchor: Option<String>,
    },
    Outside(String),
}

impl Address {
    pub fn to(path: &str, anchor: Option<&str>) -> Self {
        Self::Inside { path: path.to_owned(), anchor: anchor.map(str::to_owned) }
    }

    /// The address as seen from a page that reaches the site's root by `root`.
    pub fn href(&self, root: &str) -> String {
        match self {
            Self::Outside(url) => url.clone(),
            Self::Inside { path, anchor } => href(root, path, anchor.as_deref()),
        }
    }
}

/// The address of a file of the site, as seen from a page that reaches the site's root by `root`.
pub fn href(root: &str, path: &str, anchor: Option<&str>) -> String {
    let mut href = String::with_capacity(root.len() + path.len() + anchor.map_or(0, str::len) + 1);
    href.push_str(root);
    href.extend(utf8_percent_encode(path, RESERVED));
    if let Some(anchor) = anchor {
        href.push('#');
        href.extend(utf8_percent_encode(anchor, RESERVED));
    }
    href
}
