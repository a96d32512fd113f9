//! Writes data as JavaScript, which unlike JSON can be loaded from a file.

use serde::Serialize;

use crate::write::File;

/// A script of one call, which starts with `opening` and has `data` as its last argument.
pub fn call(opening: &str, data: &impl Serialize) -> File {
    let mut script = Vec::from(opening);
    serde_json::to_writer(&mut script, data).expect("the site's data has only text for keys");
    script.extend(b");\n");
    File::Made(script)
}
