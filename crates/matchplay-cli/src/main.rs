//! The `matchplay` command.

#[global_allocator]
static ALLOCATOR: matchplay_cli::Allocator = matchplay_cli::Allocator;

fn main() -> std::process::ExitCode {
    matchplay_cli::run(std::env::args_os()).into()
}
