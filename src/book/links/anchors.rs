//! Finds the anchor that a link means, however another generator would have spelled it.

use foldhash::HashMap;

use crate::base::name::{self, Unique};
use crate::document::Document;

/// The place of each of a page's anchors, by every spelling.
pub struct Anchors(HashMap<String, usize>);

impl Anchors {
    pub fn of(Document { anchors, headings, .. }: &Document) -> Self {
        let mut taken = Unique::numbering_from(1);
        let on_github = headings.iter().map(|heading| taken.claim(&github_anchor(&heading.text))).zip(0..);
        let by_slug = anchors.iter().map(|anchor| name::slug(anchor)).zip(0..);
        let by_words = headings.iter().map(|heading| name::slug(&heading.text)).zip(0..);
        let mut places = HashMap::default();
        for (spelling, at) in anchors.iter().cloned().zip(0..).chain(by_slug).chain(by_words).chain(on_github)
        {
            places.entry(spelling).or_insert(at);
        }
        Self(places)
    }

    pub fn find(&self, typed: &str) -> Option<usize> {
        let typed =
            typed.strip_prefix("user-content-").filter(|_| !self.0.contains_key(typed)).unwrap_or(typed);
        let spelled = |typed: &str| self.0.get(typed).or_else(|| self.0.get(&name::slug(typed))).copied();
        spelled(typed).or_else(|| spelled(&format!("table.{typed}")))
    }
}

/// GitHub leaves out the numbers that are no digits, such as `½` and `²`, and ours have always kept them.
fn github_anchor(heading: &str) -> String {
    name::anchor(heading).replace(|c: char| c.is_numeric() && !c.is_ascii() && !c.is_alphabetic(), "")
}
