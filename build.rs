//! Rebuilds when a file is added to the theme, which `include_dir!` would not notice.

fn main() {
    println!("cargo::rerun-if-changed=static");
    println!("cargo::rerun-if-changed=templates");
}
