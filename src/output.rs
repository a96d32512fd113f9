//! Writes a site to a folder, touching only the files that its own manifest lists.
//!
//! Every changed file is first written in full to a staging folder, and only then renamed into
//! place, so that a build that is killed or runs out of room leaves no file missing or cut short.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::book::{MANIFEST, Sources};
use crate::name;
use crate::render::{File, Site};

const FORMAT: u32 = 1;
const STAGING: &str = ".rollbook-staging";

#[derive(Default, Deserialize, Serialize)]
struct Manifest {
    format: u32,
    files: BTreeSet<String>,
}

pub struct Written {
    pub changed: usize,
    pub removed: usize,
}

pub fn write(site: &Site, out: &Path, sources: &Sources) -> io::Result<Written> {
    write_part(site, out, sources, |_| true)
}

/// Of the files that were written before and are not now, removes only those that `is_its_own` accepts.
pub fn write_part(
    site: &Site,
    out: &Path,
    sources: &Sources,
    is_its_own: impl Fn(&str) -> bool,
) -> io::Result<Written> {
    refuse_sources(out, sources)?;
    let before = Manifest::read(out)?;
    let changed = changed_files(site, out, &before)?;
    let files: BTreeSet<String> =
        site.keys().chain(before.files.iter().filter(|path| !is_its_own(path))).cloned().collect();
    let stale: Vec<&String> =
        before.files.difference(&files).filter(|path| obstacle(out, path).is_none()).collect();

    let staging = out.join(STAGING);
    remove_staging(&staging)?;
    if changed.is_empty() && before.files == files {
        return Ok(Written { changed: 0, removed: 0 });
    }
    let swap = || {
        let moves = stage(site, &changed, &staging, out)?;
        // Old and new are both listed meanwhile, so that the next build may mend whatever is left.
        Manifest::save(before.files.union(&files).cloned().collect(), out)?;
        // Where a file's name differs only in case from a stale one's, the stale one must go first.
        let folded: BTreeSet<String> = changed.iter().map(|path| path.to_lowercase()).collect();
        let (renamed, gone): (Vec<&String>, Vec<&String>) =
            stale.iter().partition(|path| folded.contains(&path.to_lowercase()));
        renamed.into_iter().try_for_each(|path| remove(out, path))?;
        for path in moves {
            let to = out.join(path);
            fs::create_dir_all(to.parent().unwrap_or(out))
                .and_then(|()| fs::rename(staging.join(path), &to))
                .map_err(at(&to))?;
        }
        gone.into_iter().try_for_each(|path| remove(out, path))?;
        Manifest::save(files.clone(), out)
    };
    let swapped = swap();
    remove_staging(&staging)?;
    swapped.map(|()| Written { changed: changed.len(), removed: stale.len() })
}

/// Writes these files under `staging`, and gives what must then be moved: each file, or a whole folder that is new.
fn stage<'a>(site: &Site, paths: &[&'a String], staging: &Path, out: &Path) -> io::Result<BTreeSet<&'a str>> {
    let folders_of = |path: &'a str| path.match_indices('/').map(|(at, _)| &path[..at]);
    let folders: BTreeSet<&str> = paths.iter().flat_map(|path| folders_of(path)).chain([""]).collect();
    folders
        .iter()
        .try_for_each(|folder| fs::create_dir_all(staging.join(folder)).map_err(at(&out.join(folder))))?;
    paths.par_iter().with_max_len(16).try_for_each(|&path| {
        let staged = staging.join(path);
        match &site[path] {
            File::Made(bytes) => fs::write(staged, bytes),
            // `fs::copy` would carry over permissions, and a read-only file could not be replaced.
            File::Copied(from) => fs::File::open(from)
                .and_then(|mut from| io::copy(&mut from, &mut fs::File::create(staged)?).map(drop)),
        }
        .map_err(|fault| at(&out.join(path))(fault))
    })?;
    let new: BTreeSet<&str> = folders.into_iter().filter(|folder| !out.join(folder).exists()).collect();
    Ok(paths
        .iter()
        .map(|&path| folders_of(path).find(|folder| new.contains(folder)).unwrap_or(path))
        .collect())
}

fn refuse_sources(out: &Path, sources: &Sources) -> io::Result<()> {
    let Ok(real) = fs::canonicalize(out) else { return Ok(()) };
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

/// The files that need writing. Refuses if any of them would replace what rollbook did not write.
fn changed_files<'a>(site: &'a Site, out: &Path, before: &Manifest) -> io::Result<Vec<&'a String>> {
    if !out.exists() {
        return Ok(site.keys().collect());
    }
    let is_in_the_way = |path: &&String| {
        let found = fs::symlink_metadata(out.join(path)).ok();
        let is_ours =
            || before.files.contains(*path) || before.files.iter().any(|ours| same_file(out, ours, path));
        obstacle(out, path).is_some() || found.is_some_and(|found| !found.is_file() || !is_ours())
    };
    let foreign: Vec<&String> = site.par_iter().map(|(path, _)| path).filter(is_in_the_way).collect();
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
    let differs = |(path, file): &(&String, &File)| {
        let Ok(found) = fs::read(out.join(path)) else { return true };
        !before.files.contains(*path)
            || match file {
                File::Made(bytes) => found != *bytes,
                File::Copied(from) => fs::read(from).map_or(true, |bytes| found != bytes),
            }
    };
    Ok(site.par_iter().filter(differs).map(|(path, _)| path).collect())
}

/// Whether two spellings are one file, as they are where the file system ignores case.
fn same_file(out: &Path, a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) && fs::canonicalize(out.join(a)).ok() == fs::canonicalize(out.join(b)).ok()
}

/// A symbolic link or a file that stands where `path` needs a folder.
fn obstacle(out: &Path, path: &str) -> Option<PathBuf> {
    let folders = path.match_indices('/').map(|(at, _)| out.join(&path[..at]));
    folders.into_iter().find(|folder| fs::symlink_metadata(folder).is_ok_and(|found| !found.is_dir()))
}

/// Removes a file, and the folders that this leaves empty.
fn remove(out: &Path, path: &str) -> io::Result<()> {
    let file = out.join(path);
    if fs::symlink_metadata(&file).is_ok_and(|found| found.is_file()) {
        fs::remove_file(&file).map_err(at(&file))?;
    }
    let _ = path.rmatch_indices('/').try_for_each(|(at, _)| fs::remove_dir(out.join(&path[..at])));
    Ok(())
}

fn remove_staging(staging: &Path) -> io::Result<()> {
    match fs::remove_dir_all(staging) {
        Err(fault) if fault.kind() != io::ErrorKind::NotFound => Err(at(staging)(fault)),
        _ => Ok(()),
    }
}

fn at(path: &Path) -> impl Fn(io::Error) -> io::Error + '_ {
    move |fault| io::Error::new(fault.kind(), format!("cannot write {}: {fault}", path.display()))
}

impl Manifest {
    fn read(out: &Path) -> io::Result<Self> {
        let path = out.join(MANIFEST);
        let refusal = |why: &str| {
            io::Error::other(format!(
                "{} {why}\nhelp: name another folder with `--out`, or empty this one",
                path.display()
            ))
        };
        let manifest: Self = match fs::read(&path) {
            Err(fault) if fault.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            read => {
                serde_json::from_slice(&read.map_err(at(&path))?).map_err(|_| refusal("cannot be read"))?
            }
        };
        // No site has hidden files, so `.git` is safe whatever the manifest says.
        let stays_inside = |file: &String| {
            let is_plain = |part: Component| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
            !file.is_empty() && Path::new(file).components().all(is_plain)
        };
        match manifest.files.iter().find(|file| !stays_inside(file)) {
            _ if manifest.format > FORMAT => Err(refusal("was written by a newer rollbook")),
            Some(file) => Err(refusal(&format!("lists `{file}`, which is no file of a site"))),
            None => Ok(manifest),
        }
    }

    fn save(files: BTreeSet<String>, out: &Path) -> io::Result<()> {
        let staged = out.join(STAGING).join(MANIFEST);
        fs::write(&staged, serde_json::to_vec_pretty(&Self { format: FORMAT, files })?)
            .map_err(at(&staged))?;
        fs::rename(&staged, out.join(MANIFEST)).map_err(at(&staged))
    }
}
