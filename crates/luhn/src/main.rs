//! The `luhn` program.

mod cli;

fn main() -> std::process::ExitCode {
    cli::PROGRAM.run(cli::execute)
}
