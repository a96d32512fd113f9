//! The list, kept in the output folder, of the files there that rollbook wrote.

use std::collections::BTreeSet;
use std::path::{Component, Path};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::{STAGING, at};
use crate::app::load::MANIFEST;

const FORMAT: u32 = 1;

#[derive(Default, Deserialize, Serialize)]
pub struct Manifest {
    format: u32,
    pub files: BTreeSet<String>,
}

impl Manifest {
    pub fn read(out: &Path) -> io::Result<Self> {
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

    pub fn save(files: BTreeSet<String>, out: &Path) -> io::Result<()> {
        let staged = out.join(STAGING).join(MANIFEST);
        fs::write(&staged, serde_json::to_vec_pretty(&Self { format: FORMAT, files })?)
            .map_err(at(&staged))?;
        fs::rename(&staged, out.join(MANIFEST)).map_err(at(&staged))
    }
}
