//! The `boardhouse` command.

fn main() -> std::process::ExitCode {
    boardhouse_cli::run(std::env::args_os()).into()
}
