//! Finds an installed Chromium, Chrome or Edge.

use std::path::{Path, PathBuf};
use std::{env, io};

const ON_THE_PATH: [&str; 8] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];
const LINUX: [&str; 4] =
    ["/usr/bin/chromium", "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium"];
const MAC_APPLICATIONS: [&str; 3] = ["Chromium", "Google Chrome", "Microsoft Edge"];
/// Each under one of the folders that `WINDOWS_FOLDERS` names.
const WINDOWS: [&str; 3] = [
    r"Chromium\Application\chrome.exe",
    r"Google\Chrome\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];
const WINDOWS_FOLDERS: [&str; 3] = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"];

const HINT: &str = "help: install Chromium, Google Chrome or Microsoft Edge, or give its path with `--browser`; \
    or run `rollbook build`, open print.html in any browser and print it by hand";

/// `named` is the user's own choice, as a path or as a command. A book never has a say.
pub fn find_browser(named: Option<&Path>) -> io::Result<PathBuf> {
    let named = named.map(Path::to_owned).or_else(|| env::var_os("ROLLBOOK_BROWSER").map(PathBuf::from));
    let Some(named) = named.filter(|named| !named.as_os_str().is_empty()) else {
        let on_the_path = ON_THE_PATH.iter().find_map(|name| command(Path::new(name)));
        let found = on_the_path.or_else(|| usual_places().into_iter().find(|place| place.is_file()));
        return found
            .ok_or_else(|| io::Error::other(format!("a PDF needs a browser, and none was found\n{HINT}")));
    };
    let found =
        if named.components().count() > 1 { named.is_file().then(|| named.clone()) } else { command(&named) };
    found.ok_or_else(|| io::Error::other(format!("there is no browser at {}\n{HINT}", named.display())))
}

/// A relative folder on the PATH is passed over, since it could be the book's own.
fn command(name: &Path) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let files = env::split_paths(&path).filter(|folder| folder.is_absolute()).map(|folder| folder.join(name));
    files
        .flat_map(|file| [file.with_added_extension(env::consts::EXE_EXTENSION), file])
        .find(|file| file.is_file())
}

fn usual_places() -> Vec<PathBuf> {
    match env::consts::OS {
        "windows" => {
            let folders = WINDOWS_FOLDERS.iter().filter_map(env::var_os).map(PathBuf::from);
            folders.flat_map(|folder| WINDOWS.map(|program| folder.join(program))).collect()
        }
        "macos" => {
            let homes = [PathBuf::from("/")].into_iter().chain(env::home_dir());
            let program = |name| format!("Applications/{name}.app/Contents/MacOS/{name}");
            homes.flat_map(|home| MAC_APPLICATIONS.map(|name| home.join(program(name)))).collect()
        }
        _ => LINUX.map(PathBuf::from).into(),
    }
}
