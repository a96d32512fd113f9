//! Styled text that belongs to no output format: what a table's cell or a `say` holds.

mod address;
pub mod fold;
mod inline;
mod stars;
pub mod written;

pub use address::{Address, Link, Reference, href};
use compact_str::CompactString;
pub use inline::{Builder, parse};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use smallvec::{SmallVec, smallvec};
pub use stars::{mask_stars, unmask_stars};

use crate::base::source::Snippet;

/// Every `Open` has its `Close`.
pub type Text = SmallVec<[Piece; 1]>;

#[derive(Clone, Debug)]
pub enum Piece {
    Words(CompactString),
    Open(Style),
    Close,
    /// What stood inside `${…}`.
    Hole(Box<Snippet>),
}

#[derive(Clone, Debug)]
pub enum Style {
    Strong,
    Emphasis,
    Strike,
    Code,
    Link(Box<Link>),
    /// The words inside describe the image.
    Image(Box<Link>),
}

pub fn words(text: impl Into<CompactString>) -> Text {
    smallvec![Piece::Words(text.into())]
}

/// The text without its styles.
pub fn plain(text: &[Piece]) -> String {
    runs(text).collect()
}

/// What [`plain`] joins.
pub fn runs(text: &[Piece]) -> impl Iterator<Item = &str> {
    text.iter().filter_map(|piece| match piece {
        Piece::Words(words) => Some(words.as_str()),
        Piece::Hole(hole) => Some(hole.text.as_str()),
        Piece::Open(_) | Piece::Close => None,
    })
}

pub fn is_blank(text: &[Piece]) -> bool {
    text.iter().all(|piece| match piece {
        Piece::Words(words) => words.trim().is_empty(),
        Piece::Hole(_) | Piece::Open(Style::Image(_)) => false,
        Piece::Open(_) | Piece::Close => true,
    })
}

/// The `Piece` of `static/types.d.ts`.
impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, link) = match self {
            Self::Words(words) => return serializer.serialize_str(words),
            Self::Hole(hole) => return serializer.serialize_str(&hole.text),
            Self::Close => return serializer.serialize_none(),
            Self::Open(Style::Strong) => ("strong", None),
            Self::Open(Style::Emphasis) => ("emphasis", None),
            Self::Open(Style::Strike) => ("strike", None),
            Self::Open(Style::Code) => ("code", None),
            Self::Open(Style::Link(link)) => ("link", link.address.as_ref()),
            Self::Open(Style::Image(link)) => ("image", link.address.as_ref()),
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("style", name)?;
        if let Some(address) = link {
            map.serialize_entry("href", &address.href(""))?;
        }
        map.end()
    }
}
