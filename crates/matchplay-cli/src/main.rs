//! The `matchplay` command.

fn main() -> std::process::ExitCode {
    matchplay_cli::run(std::env::args_os()).into()
}
