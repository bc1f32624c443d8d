//! The commands, but for `bundle`, which has a program of its own.

use clap::Parser;
use std::process::ExitCode;
use tools::commands::{bench, check, model, new, show, stress};

#[derive(Parser)]
#[command(bin_name = "scripts/start")]
enum Command {
    #[command(override_usage = "scripts/check [OPTIONS] [BINARY]...")]
    Check(check::Options),
    #[command(override_usage = "scripts/stress [OPTIONS] <BINARY>")]
    Stress(stress::Options),
    #[command(override_usage = "scripts/show [OPTIONS] <BINARY> < INPUT")]
    Show(show::Options),
    #[command(override_usage = "scripts/new [OPTIONS] <NAME>")]
    New(new::Options),
    #[command(override_usage = "scripts/bench [OPTIONS] [BINARY]...")]
    Bench(bench::Options),
    Model(model::Options),
}

fn main() -> ExitCode {
    tools::entry::main(|command| match command {
        Command::Check(options) => check::main(&options),
        Command::Stress(options) => stress::main(&options),
        Command::Show(options) => show::main(&options),
        Command::New(options) => new::main(&options),
        Command::Bench(options) => bench::main(&options),
        Command::Model(options) => model::main(&options),
    })
}
