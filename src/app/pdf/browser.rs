//! Runs the browser on a copy of the page, off the network, and leaves nothing of either behind.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use lopdf::Document;
use tempfile::TempDir;

use super::proof::Proof;
use crate::write::html;
use crate::write::{File, Output};

const FLAGS: [&str; 18] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--no-pdf-header-footer",
    // Hinting fits letters to a screen's pixels, and spaces them unevenly on paper.
    "--font-render-hinting=none",
    // Lets the page free the layouts that it has tried.
    "--js-flags=--expose-gc",
    // Each of these would keep a process waiting for a page that is never opened.
    "--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-crash-reporter",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // With these two, every address fails at once, numeric ones too.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];
/// A script that the page loads before `print.js`, and so can carry the proof.
const WORDS: &str = "static/words.js";
const POLL: Duration = Duration::from_millis(15);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Browser {
    program: PathBuf,
    /// Holds the page, the browser's profile and its own temporary files.
    scratch: TempDir,
    words: Vec<u8>,
    started: Instant,
    limit: Duration,
    /// Is told each page before it is printed.
    progress: Box<dyn Fn(&str)>,
}

impl Browser {
    /// `limit` is for all its printings together.
    pub fn new(
        program: PathBuf,
        site: &Output,
        limit: Duration,
        progress: Box<dyn Fn(&str)>,
    ) -> io::Result<Self> {
        // This fails only where a handler is already set, by an earlier call.
        let _ = ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed));
        let scratch = tempfile::Builder::new().prefix("rollbook-").tempdir()?;
        for (path, file) in site {
            let copy = scratch.path().join("site").join(path);
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            match file {
                File::Made(bytes) => fs::write(copy, bytes)?,
                File::Copied(from) => fs::write(copy, fs::read(from)?)?,
            }
        }
        let words = fs::read(scratch.path().join("site").join(WORDS))?;
        Ok(Self { program, scratch, words, started: Instant::now(), limit, progress })
    }

    /// `page` is one of the site's.
    pub(super) fn print(&self, page: &str, proof: &Proof) -> io::Result<Document> {
        (self.progress)(page);
        let scratch = self.scratch.path();
        let (site, pdf, log) = (scratch.join("site"), scratch.join("proof.pdf"), scratch.join("log"));
        let script = format!("\nwindow.PROOF = {};\n", html::script_json(proof));
        fs::write(site.join(WORDS), [&self.words, script.as_bytes()].concat())?;
        let mut command = Command::new(&self.program);
        command.args(FLAGS).arg(flag("--user-data-dir=", &scratch.join("profile")));
        command.arg(flag("--print-to-pdf=", &pdf)).arg(site.join(page));
        // The browser writes the tags for screen readers only where the script sets no pages, and never for a printer.
        command.args((proof.stand_ins > 0 || proof.press.is_some()).then_some("--disable-pdf-tagging"));
        command.envs(["TMPDIR", "TMP", "CHROME_CONFIG_HOME"].map(|name| (name, scratch)));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(fs::File::create(&log)?);
        let running = Running::start(&mut command).map_err(|fault| self.failure(&fault.to_string()))?;
        let status = self.wait(running)?;
        let Ok(bytes) = fs::read(&pdf) else {
            let log = fs::read(&log)?;
            let log = String::from_utf8_lossy(&log);
            return Err(
                self.failure(&format!("{status}; {}", log.lines().last().unwrap_or("it said nothing")))
            );
        };
        fs::remove_file(&pdf)?;
        Document::load_mem(&bytes).map_err(super::unreadable)
    }

    fn wait(&self, mut running: Running) -> io::Result<ExitStatus> {
        loop {
            if IS_INTERRUPTED.load(Ordering::Relaxed) {
                return Err(io::Error::other("interrupted, and nothing was written"));
            }
            if let Some(status) = running.0.try_wait()? {
                return Ok(status);
            }
            if self.started.elapsed() > self.limit {
                return Err(io::Error::other(format!(
                    "the browser did not finish in {} s\nhelp: allow it longer with `--timeout`",
                    self.limit.as_secs()
                )));
            }
            thread::sleep(POLL);
        }
    }

    fn failure(&self, why: &str) -> io::Error {
        io::Error::other(format!(
            "{} made no PDF: {why}\nhelp: name a recent Chromium, Chrome or Edge with `--browser`; one installed as a Snap or Flatpak needs TMPDIR set to a folder that it may read",
            self.program.display()
        ))
    }
}

fn flag(name: &str, path: &Path) -> OsString {
    [name.as_ref(), path.as_os_str()].into_iter().collect()
}

/// A browser, which is ended with all its processes when this is dropped.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        {
            std::os::unix::process::CommandExt::process_group(command, 0);
            // Chromium will not start its sandbox for root.
            command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        }
        command.spawn().map(Self)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        // On Windows the browser's other processes end with the first.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
