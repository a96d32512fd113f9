//! Runs the `rollbook` binary on small books, as an author would. One module a feature.

mod support;

mod tables;
