//! Writes a book as a site, a page for print, Markdown or Foundry tables.

pub mod export;
pub mod html;
pub mod site;
