//! An element of the author's own HTML.

use super::Link;

#[derive(Clone, Debug, Default)]
pub struct Element {
    /// In lower case.
    pub name: String,
    pub id: Option<String>,
    /// Its `href`, or its `src` if the link is a picture's.
    pub link: Option<Link>,
    /// All the others.
    pub attributes: Vec<(String, String)>,
    /// Whether its tag ends in `/>`.
    pub is_self_closed: bool,
    /// False where it needs none, and where trusted HTML was typed without one.
    pub has_end_tag: bool,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Whether it has one of these names, which have spaces between them.
    pub fn is(&self, names: &str) -> bool {
        names.split(' ').any(|name| name == self.name)
    }

    pub fn is_block(&self) -> bool {
        const BLOCKS: &str = "address article aside blockquote caption center dd details div dl dt fieldset \
            figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li main nav ol p pre section \
            summary table tbody td tfoot th thead tr ul";
        self.is(BLOCKS)
    }

    /// Whether it can hold nothing.
    pub fn is_void(&self) -> bool {
        self.is("area base br col embed hr img input link meta source track wbr")
    }
}
