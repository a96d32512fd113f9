//! rollbook publishes tabletop rulebooks, from Markdown rules and YAML tables.
//!
//! Data moves one way:
//!
//! 1. **Load.** `book::Sources` reads a folder's files as text.
//! 2. **Read.** `book::Book` parses them, proves each table's coverage, resolves every link and
//!    compiles tables and procedures into one program. Each fault becomes a located diagnostic.
//! 3. **Render.** `render` turns the book into a site: paths and their bytes.
//! 4. **Deliver.** The site goes to a folder, to the preview server, or through a browser to a PDF.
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
