//! Waits for a save, and tells one from the noise that editors and other tools make.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::event::{EventKind, MetadataKind, ModifyKind};
use notify::{Config, Event, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};

use crate::app::load::MANIFEST;
use crate::book::Sources;

/// An editor's steps in saving one file come closer together than this.
const QUIET: Duration = Duration::from_millis(25);
const POLL_EVERY: Duration = Duration::from_millis(300);

pub struct Watch {
    watcher: Box<dyn Watcher + Send>,
    events: Receiver<notify::Result<Event>>,
    root: PathBuf,
    /// The folders that are watched with all that is in them.
    folders: Vec<PathBuf>,
}

impl Watch {
    pub fn new(polls: bool) -> io::Result<Self> {
        let (sender, events) = channel();
        // A file's time may count only whole seconds, so two quick saves would look like one.
        let config = Config::default()
            .with_follow_symlinks(false)
            .with_poll_interval(POLL_EVERY)
            .with_compare_contents(true);
        let watcher: Box<dyn Watcher + Send> = match polls {
            true => Box::new(PollWatcher::new(sender, config).map_err(refusal)?),
            false => Box::new(RecommendedWatcher::new(sender, config).map_err(refusal)?),
        };
        Ok(Self { watcher, events, root: PathBuf::new(), folders: Vec::new() })
    }

    /// Watches the folders that these sources came from, which `book.toml` can change.
    pub fn follow(&mut self, sources: &Sources) -> io::Result<()> {
        if self.root != sources.root {
            self.root.clone_from(&sources.root);
            self.watcher.watch(&self.root, RecursiveMode::NonRecursive).map_err(refusal)?;
        }
        let content = sources.config.content.trim_end_matches('/');
        let names = if content.is_empty() { &[""][..] } else { &[content, "templates", "static"] };
        for name in names.iter().filter(|_| !sources.is_one_file) {
            let folder: PathBuf = self.root.join(name).components().collect();
            if folder.is_dir() && !self.folders.contains(&folder) {
                self.watcher.watch(&folder, RecursiveMode::Recursive).map_err(refusal)?;
                self.folders.push(folder);
            }
        }
        Ok(())
    }

    /// Waits until something has changed and the change is over. Gives the paths that were touched.
    pub fn next_save(&mut self) -> io::Result<Vec<PathBuf>> {
        let mut touched = Vec::new();
        loop {
            let event = if touched.is_empty() {
                self.events.recv().ok()
            } else {
                self.events.recv_timeout(QUIET).ok()
            };
            match event {
                Some(Ok(event)) if event.need_rescan() => touched.push(self.root.clone()),
                Some(Ok(event)) if is_change(event.kind) => {
                    touched.extend(event.paths.into_iter().filter(|path| self.matters(path)))
                }
                // A file that vanished while it was being looked at has its own event.
                Some(_) => {}
                None if touched.is_empty() => {
                    return Err(io::Error::other("the book's folder can no longer be watched"));
                }
                None => break,
            }
        }
        // A folder that was replaced needs watching afresh.
        self.folders.retain(|folder| *folder == self.root || !touched.contains(folder));
        Ok(touched)
    }

    fn matters(&self, path: &Path) -> bool {
        let inside = path.strip_prefix(&self.root).unwrap_or(path);
        let is_hidden =
            inside.iter().any(|part| part.as_encoded_bytes().starts_with(b".") || part == "node_modules");
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_scratch = name.starts_with('#')
            || ["~", ".swp", ".swx", ".tmp", ".bak", "___", ".crswap"]
                .iter()
                .any(|ending| name.ends_with(ending));
        let is_output = path
            .ancestors()
            .take_while(|folder| *folder != self.root)
            .any(|folder| folder.join(MANIFEST).exists());
        !(is_hidden || is_scratch || is_output)
    }
}

/// Reading a file, as every rebuild does, is also an event.
fn is_change(kind: EventKind) -> bool {
    !matches!(kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime)))
}

fn refusal(fault: notify::Error) -> io::Error {
    io::Error::other(format!(
        "cannot watch the book for changes: {fault}\nhelp: `--poll` looks for changes without the system's help"
    ))
}
