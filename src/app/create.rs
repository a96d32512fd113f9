//! Writes files that become the author's own, and never replaces one.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::base::name;

/// Writes every file, or refuses before it writes any. One that already says the same is left alone.
/// `advice` is the way round a refusal.
pub fn all(files: &[(PathBuf, &str)], advice: &str) -> io::Result<()> {
    let is_there = |path: &Path| fs::symlink_metadata(path).is_ok();
    let missing: Vec<_> = files
        .iter()
        .filter(|(path, text)| !fs::read(path).is_ok_and(|found| found == text.as_bytes()))
        .collect();
    let mut obstacles: Vec<&Path> = missing
        .iter()
        .filter_map(|(path, _)| path.ancestors().find(|at| is_there(at) && (at == path || !at.is_dir())))
        .collect();
    obstacles.dedup();
    if !obstacles.is_empty() {
        return Err(io::Error::other(format!(
            "nothing was written, because it would overwrite {}\nhelp: {advice}",
            name::list(obstacles.iter().map(|path| path.display()))
        )));
    }
    missing.into_iter().try_for_each(|(path, text)| {
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::File::create_new(path)?.write_all(text.as_bytes())
        };
        write().map_err(|fault| {
            io::Error::new(fault.kind(), format!("cannot write {}: {fault}", path.display()))
        })
    })
}
