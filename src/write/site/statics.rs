//! The site's `static/` folder: the theme's style sheets and scripts, and the book's own over them.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

use super::theme::texts;
use super::{File, Output};
use crate::book::{Book, Sources};
use crate::write::html;

static STATIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");

/// Scripts that always load together are published as one, which is fewer requests and compresses better.
const JOINED: [(&str, &str); 4] = [
    ("frame", "page reader"),
    ("runner", "dice values machine expressions rows inputs evaluate transcript show log"),
    ("rollers", "result roller"),
    ("forms", "form-traits form-run form-controls form-fields form-sheet form-state form-card form"),
];

pub fn files(book: &Book, sources: &Sources, _report: &mut crate::base::diagnostic::Report) -> Output {
    let built_in = texts(&STATIC).filter(|(name, _)| is_published(name));
    let mut made: BTreeMap<String, String> =
        built_in.map(|(name, text)| (format!("static/{name}"), compact(text))).collect();
    made.insert(
        "static/words.js".into(),
        format!("const WORDS = {};\n", html::script_json(&book.config.words)),
    );
    for own in sources.static_code.iter().filter(|own| is_published(&own.name)) {
        // A copy of the built-in file changes nothing, so the compact one is kept.
        if STATIC
            .get_file(&own.name["static/".len()..])
            .is_none_or(|file| file.contents() != own.text.as_bytes())
        {
            made.insert(own.name.clone(), own.text.clone());
        }
    }
    for (name, parts) in JOINED {
        let parts: Vec<String> =
            parts.split(' ').filter_map(|part| made.remove(&format!("static/{part}.js"))).collect();
        let joined = parts.join("\n");
        made.entry(format!("static/{name}.js")).or_insert(joined);
    }
    let copied = sources.statics.iter().filter(|name| is_published(name));
    let copied = copied.filter_map(|name| Some((name.clone(), File::Copied(sources.file(name)?))));
    made.into_iter().map(|(name, text)| (name, text.into())).chain(copied).collect()
}

fn is_published(name: &str) -> bool {
    !name.ends_with(".d.ts") && !name.starts_with("static/preview/")
}

/// Drops indentation and comments, which the theme keeps on lines of their own.
fn compact(text: &str) -> String {
    let mut in_comment = false;
    let is_code = |line: &&str| {
        let is_comment = in_comment || line.starts_with("/*");
        in_comment = is_comment && !line.contains("*/");
        let has_code_after = is_comment && !in_comment && !line.ends_with("*/") && line.starts_with("/*");
        has_code_after || !(is_comment || line.is_empty() || line.starts_with("//"))
    };
    text.lines().map(str::trim).filter(is_code).flat_map(|line| [line, "\n"]).collect()
}
