//! The reasons not to write to a folder at all.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;

use super::manifest::Manifest;
use crate::base::name;
use crate::book::Sources;

pub fn refuse_sources(out: &Path, sources: &Sources) -> io::Result<()> {
    let real = once_made(out)?;
    let texts = sources
        .pages
        .iter()
        .chain(&sources.yaml)
        .chain(&sources.templates)
        .chain(&sources.static_code)
        .map(|source| &source.name);
    let mut read = texts.chain(&sources.statics).map(|name| sources.root.join(name));
    if real == sources.root
        || real == sources.root.join(&sources.config.content)
        || (real.starts_with(&sources.root) && read.any(|file| file.starts_with(&real)))
    {
        return Err(io::Error::other(format!(
            "{} holds the book's own sources, so nothing can be written there\nhelp: name another folder with `--out`",
            out.display()
        )));
    }
    Ok(())
}

/// Where a folder will really be. `new/..` leads nowhere until `new` is made, and then back again.
fn once_made(folder: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(folder)?.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        real = fs::canonicalize(&real).unwrap_or(real);
    }
    Ok(real)
}

/// Refuses if a file at any of these paths would replace what rollbook did not write.
pub fn refuse_foreign(paths: &BTreeSet<String>, out: &Path, before: &Manifest) -> io::Result<()> {
    if fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(());
    }
    let is_in_the_way = |path: &&String| {
        let found = fs::symlink_metadata(out.join(path)).ok();
        let is_ours =
            || before.files.contains(*path) || before.files.iter().any(|ours| same_file(out, ours, path));
        obstacle(out, path).is_some() || found.is_some_and(|found| !found.is_file() || !is_ours())
    };
    let foreign: Vec<&String> = paths.par_iter().filter(is_in_the_way).collect();
    if !foreign.is_empty() {
        let paths: BTreeSet<String> = foreign
            .iter()
            .map(|path| obstacle(out, path).unwrap_or_else(|| out.join(path)).display().to_string())
            .collect();
        return Err(io::Error::other(format!(
            "nothing was written, because rollbook would have to replace what it did not write: {}\nhelp: move that away, or name another folder with `--out`",
            name::list(paths)
        )));
    }
    Ok(())
}

/// Whether two spellings are one file, as they are where the file system ignores case.
fn same_file(out: &Path, a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) && fs::canonicalize(out.join(a)).ok() == fs::canonicalize(out.join(b)).ok()
}

/// A symbolic link or a file that stands where `path` needs a folder.
pub fn obstacle(out: &Path, path: &str) -> Option<PathBuf> {
    let folders = path.match_indices('/').map(|(at, _)| out.join(&path[..at]));
    folders.into_iter().find(|folder| fs::symlink_metadata(folder).is_ok_and(|found| !found.is_dir()))
}
