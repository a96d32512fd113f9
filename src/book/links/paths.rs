//! Finds the page that a path means, however another generator would have spelled it.

use foldhash::{HashMap, HashMapExt};
use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use crate::book::Page;
use crate::book::path::{ancestors, bare_name, ending, folder_of, join, stem_of};

pub struct Paths(HashMap<String, usize>);

impl Paths {
    pub fn new(pages: &[Page]) -> Self {
        let mut paths = HashMap::with_capacity(pages.len());
        let mut add = |path: &str, number: usize| _ = paths.entry(key(path)).or_insert(number);
        // A page's own path comes before any other page's alias.
        for (number, page) in pages.iter().enumerate() {
            add(&format!("{}.md", page.stem), number);
        }
        for (number, page) in pages.iter().enumerate() {
            add(&page.path, number);
            if page.is_index() {
                add(folder_of(&page.path), number);
            }
        }
        for (number, page) in pages.iter().enumerate() {
            let slug = page.front.slug.as_ref().and_then(|slug| join(folder_of(&page.stem), slug));
            page.front.aliases().chain(slug.as_deref()).for_each(|alias| add(alias, number));
        }
        Self(paths)
    }

    /// The page that `target` means when it is typed in the file at `from`.
    pub fn page(&self, from: &str, target: &str) -> Option<usize> {
        self.at_any(&candidates(from, target))
    }

    pub fn at_any(&self, paths: &[String]) -> Option<usize> {
        paths.iter().find_map(|path| self.0.get(&key(path)).copied())
    }
}

/// What `target` could mean as a path from the content folder, the likeliest first.
pub fn candidates(from: &str, target: &str) -> Vec<String> {
    let target = percent_decode_str(target).decode_utf8_lossy().replace('\\', "/");
    let mut bases: Vec<&str> = ancestors(folder_of(from)).collect();
    if target.starts_with('/') {
        // The other generator's root may be any folder above the page.
        bases.reverse();
    } else if target.starts_with('.') || !matches!(bare_name(from), "_sidebar.md") {
        // Jekyll serves a page as a folder, and Docsify reads paths from the root.
        bases = vec![folder_of(from), stem_of(from), ""];
    }
    bases.into_iter().filter_map(|base| join(base, &target)).collect()
}

fn key(path: &str) -> String {
    let path = path.trim_matches('/');
    let stem = if matches!(ending(path).as_str(), "md" | "markdown" | "html" | "htm") {
        stem_of(path)
    } else {
        path
    };
    if stem.is_ascii() {
        stem.to_ascii_lowercase()
    } else {
        stem.nfc().flat_map(char::to_lowercase).collect()
    }
}
