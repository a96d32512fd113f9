//! Labels a finished PDF and puts it in its place, whole or not at all.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use lopdf::{Document, dictionary, text_string};

use crate::book::Book;

/// By this a later run knows a file that it may replace. An editor that saves the file puts its own name here.
const PRODUCER: &str = "rollbook";

/// Fails unless `out` is free, or a PDF that rollbook made.
pub fn refuse_foreign(out: &Path) -> io::Result<()> {
    let Ok(found) = fs::symlink_metadata(out) else { return Ok(()) };
    let producer = found.is_file().then(|| Document::load_metadata(out).ok()?.producer).flatten();
    if producer.as_deref() == Some(PRODUCER) {
        return Ok(());
    }
    Err(io::Error::other(format!(
        "nothing was written, because {} is not a PDF that rollbook made\nhelp: move it away, or name another file with `--out`",
        out.display()
    )))
}

pub fn labelled(mut document: Document, book: &Book) -> io::Result<Vec<u8>> {
    // The browser's own label has the date, which would make each printing differ.
    if let Ok(old) = document.trailer.get(b"Info").and_then(|info| info.as_reference()) {
        document.objects.remove(&old);
    }
    let info = document.add_object(dictionary! {
        "Title" => text_string(&book.title),
        "Author" => text_string(&book.config.authors.join(", ")),
        "Producer" => text_string(PRODUCER),
    });
    document.trailer.set("Info", info);
    document.catalog_mut().map_err(super::unreadable)?.set("Lang", text_string(book.config.language()));
    let (has_tags, mut bytes) = (super::tags::explain_roles(&mut document), Vec::new());
    // Tags are many small objects, which packing shrinks to a tenth. Some printers take nothing newer than PDF 1.4.
    if has_tags { document.save_modern(&mut bytes) } else { document.save_to(&mut bytes) }?;
    Ok(bytes)
}

pub fn save(bytes: &[u8], out: &Path) -> io::Result<()> {
    // Printing takes a while, in which someone may have put a file there.
    refuse_foreign(out)?;
    replace(out, bytes)
        .map_err(|fault| io::Error::new(fault.kind(), format!("cannot write {}: {fault}", out.display())))
}

fn replace(out: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = out.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made as any other file is, since a temporary one would be readable by its owner alone.
    let mut staged =
        tempfile::Builder::new().prefix(".rollbook-").make_in(folder, |path| fs::File::create_new(path))?;
    staged.write_all(bytes)?;
    staged.as_file().sync_all()?;
    staged.persist(out).map(drop).map_err(|fault| fault.error)
}
