//! The live preview: the site served from memory, and rebuilt whenever a source is saved.

mod http;
mod watch;

use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

pub use http::listen;
use serde_json::Value;
pub use watch::Watch;

use crate::write::Output;

/// What the server is showing.
#[derive(Clone, Default)]
struct Shown {
    site: Arc<Output>,
    /// Counts the times that the site has changed.
    edition: u64,
    /// Counts every rebuild, since one may change only the faults.
    build: u64,
    faults: Value,
    /// Whether the site was built without errors.
    is_sound: bool,
}

#[derive(Default)]
pub struct Preview {
    shown: Mutex<Shown>,
    rebuilt: Condvar,
}

impl Preview {
    /// A site with errors never replaces a sound one. A book that has yet to be sound is shown as it is.
    pub fn show(&self, site: Output, faults: Value, is_sound: bool) {
        let before = self.now();
        let is_new = (is_sound || !before.is_sound) && *before.site != site;
        *self.lock() = Shown {
            site: if is_new { Arc::new(site) } else { before.site },
            edition: before.edition + u64::from(is_new),
            build: before.build + 1,
            faults,
            is_sound: is_sound || before.is_sound,
        };
        self.rebuilt.notify_all();
    }

    /// Shows faults over the site as it was, when there is no new one at all.
    pub fn show_only(&self, faults: Value) {
        let before = self.now();
        *self.lock() = Shown { build: before.build + 1, faults, ..before };
        self.rebuilt.notify_all();
    }

    /// Makes open pages reload though no path has changed, as when a picture is replaced.
    pub fn refresh(&self) {
        self.lock().edition += 1;
    }

    fn now(&self) -> Shown {
        self.lock().clone()
    }

    /// Waits for any build but this one, or until a browser or proxy might give up.
    fn after(&self, build: u64) -> Shown {
        let waited = self
            .rebuilt
            .wait_timeout_while(self.lock(), Duration::from_secs(20), |shown| shown.build == build);
        waited.expect("nothing panics while it is locked").0.clone()
    }

    fn lock(&self) -> MutexGuard<'_, Shown> {
        self.shown.lock().expect("nothing panics while it is locked")
    }
}
