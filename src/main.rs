//! The `rollbook` command.

fn main() -> std::process::ExitCode {
    rollbook::run(std::env::args_os())
}
