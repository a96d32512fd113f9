//! Writes data as JavaScript, which unlike JSON can be loaded from a file.

use serde::Serialize;

use super::File;

/// A script of one call, which starts with `opening` and ends with what `data` writes, in about `room` bytes.
pub fn call(opening: &str, room: usize, data: impl FnOnce(&mut Vec<u8>)) -> File {
    let mut script = Vec::with_capacity(room);
    script.extend(opening.as_bytes());
    data(&mut script);
    script.extend(b");\n");
    File::Made(script)
}

pub fn json(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("the site's data has only text for keys");
}
