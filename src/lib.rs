//! rollbook publishes tabletop rulebooks, from Markdown rules and YAML tables.
//!
//! Data moves one way:
//!
//! 1. **Load.** `app` reads a folder's files as text, into `book::Sources`.
//! 2. **Read.** `read` parses each page into a `document` tree, and `rules` proves each table's coverage.
//! 3. **Link.** `book::Book` puts the pages in order, resolves every link and compiles tables and procedures
//!    into one program. Each fault on the way becomes a located diagnostic.
//! 4. **Write.** `write` walks the book into paths and their bytes, which `app` gives to a folder, to the
//!    preview server, or through a browser to a PDF.
//!
//! The command line is the whole public interface:
//!
//! ```
//! let status = rollbook::run(["rollbook", "roll", "2d6", "--seed", "7"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! ```

mod app;
mod base;
mod book;
mod document;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzz;
mod read;
mod rules;
mod write;

pub use app::cli::run;
