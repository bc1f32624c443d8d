use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "scripts/start")]
enum Command {
    #[command(override_usage = "scripts/bundle [OPTIONS] <BINARY>")]
    Bundle(bundler::Options),
}

fn main() -> std::process::ExitCode {
    tools::entry::main(|Command::Bundle(options)| bundler::main(&options))
}
