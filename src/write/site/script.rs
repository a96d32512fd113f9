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

/// A key, and a long value that is quicker to copy than to serialize.
pub enum Field<'a> {
    Json(&'static str, &'a str),
    /// It goes between backticks, where the quotes and line breaks that fill HTML need no escapes.
    Text(&'static str, &'a str),
}

/// An array of objects, each of which is given further fields after its own.
pub fn objects<'a>(
    objects: impl Iterator<Item = (impl Serialize, impl IntoIterator<Item = Field<'a>>)>,
    out: &mut Vec<u8>,
) {
    out.push(b'[');
    for (own, further) in objects {
        json(&own, out);
        out.pop();
        for field in further {
            let (Field::Json(key, _) | Field::Text(key, _)) = field;
            [",", key, ":"].iter().for_each(|part| out.extend(part.as_bytes()));
            match field {
                Field::Json(_, json) => out.extend(json.as_bytes()),
                Field::Text(_, text) => backticked(text.as_bytes(), out),
            }
        }
        out.extend(b"},");
    }
    out.push(b']');
}

fn backticked(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'`');
    let mut written = 0;
    for at in memchr::memchr3_iter(b'`', b'\\', b'$', text) {
        out.extend(&text[written..at]);
        out.push(b'\\');
        written = at;
    }
    out.extend(&text[written..]);
    out.push(b'`');
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Field;

    #[test]
    fn a_text_cannot_end_its_quotes_or_run_code() {
        let mut out = Vec::new();
        let objects = [
            (json!({ "id": 1 }), Some(Field::Text("text", r#"é" \` ${alert(1)} \"#))),
            (json!({ "id": 2 }), None),
        ];
        super::objects(objects.into_iter(), &mut out);
        assert_eq!(str::from_utf8(&out), Ok(r#"[{"id":1,text:`é" \\\` \${alert(1)} \\`},{"id":2},]"#));
    }
}
