//! `scripts/new`: starts a problem from the template.

mod batch;
mod companion;
mod draft;
mod like;
mod listen;
mod name;

use crate::cases::{self, NewFile};
use crate::workspace::Workspace;
use crate::WrongCall;
use crate::{saved, text};
use anyhow::{ensure, Context, Result};
use draft::Statement;
use std::io::Write;
use std::path::PathBuf;

const TEMPLATE: &str = include_str!("../../../template.rs");
const MODEL: &str = include_str!("../../../template_model.rs");

/// Start a problem: a solution from the template, and a first test case
#[derive(clap::Args)]
pub struct Options {
    /// The binary's name: letters, digits, _ and -, beginning with a letter
    ///
    /// With --listen, the names of a contest's problems begin with it.
    #[arg(required_unless_present = "listen")]
    name: Option<String>,
    /// Make it your own attempt at this puzzle, held to what its judge really sends
    #[arg(long, value_name = "PUZZLE", conflicts_with_all = ["model", "listen"])]
    like: Option<String>,
    /// The dialect of that attempt [default: the puzzle's first]
    #[arg(long, value_name = "DIALECT", requires = "like")]
    judge: Option<String>,
    /// Start from this file, and not from scripts/template.rs
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Also write a model in scripts/models, for stress, show and bench; the binary may exist
    /// already
    #[arg(long, conflicts_with = "listen")]
    model: bool,
    /// Wait for the Competitive Companion browser extension to send a problem or a contest
    #[arg(long)]
    listen: bool,
    /// The port to listen on, at 127.0.0.1
    #[arg(long, default_value_t = 10043, requires = "listen")]
    port: u16,
}

pub fn main(options: &Options) -> Result<bool> {
    options.name.as_deref().map_or(Ok(()), name::ensure_legal)?;
    let template = match &options.template {
        Some(path) => {
            read_template(path).context(WrongCall(format!("cannot read {}", path.display())))?
        }
        None => TEMPLATE.to_owned(),
    };
    match &options.name {
        Some(name) if !options.listen => start(options, name, &template).map(|()| true),
        prefix => batch::import(options.port, prefix.as_deref(), &template),
    }
}

fn start(options: &Options, name: &str, template: &str) -> Result<()> {
    let workspace = Workspace::open([])?;
    let model_path = workspace.root.join(format!("scripts/models/{name}.rs"));
    let shown_model = text::quote_path(&model_path);
    let mut model = None;
    if options.model {
        ensure!(!model_path.exists(), WrongCall(format!("{shown_model} exists")));
        model = Some(NewFile { path: model_path, text: MODEL.to_owned() });
        if let Some(problem) = workspace.problems.iter().find(|problem| problem.name == name) {
            ensure!(problem.puzzle.is_none(), WrongCall(format!("{name} has a model already")));
            cases::create(model.as_slice())?;
            return Ok(writeln!(std::io::stdout(), "Created {shown_model}.")?);
        }
    }
    name::ensure_free(&workspace, name)?;
    let statement = match &options.like {
        Some(puzzle) => like::statement(&workspace, puzzle, options.judge.as_deref())?,
        None => Statement::titled(name, "(the statement's address)"),
    };
    let files = statement.create(&workspace, name, template, model)?;
    let source = &files[0];
    let inputs = &files[1..];

    let call = |script| format!("{} {name}", text::script(script));
    let mut steps = vec![];
    if statement.samples.is_empty() {
        steps.push(format!("put the statement's sample in {} and its .out", inputs[0]));
    }
    steps.push(format!("write the state, the moves and the reading in {source}"));
    if options.model {
        steps.push(format!("say the same plainly in {shown_model}, then {}", call("stress")));
    }
    steps.push(call("check"));
    if options.like.is_some() {
        steps.push(call("stress"));
    }
    steps.push(call("bundle"));

    let mut stdout = std::io::stdout();
    let answers = if inputs.len() == 1 { "its .out" } else { "their .out files" };
    writeln!(stdout, "Created {source}, and {} with {answers}.", inputs.join(", "))?;
    Ok(writeln!(stdout, "Next:\n  - {}", steps.join("\n  - "))?)
}

fn read_template(path: &std::path::Path) -> Result<String> {
    Ok(String::from_utf8(saved::as_typed(&std::fs::read(path)?).into())?)
}
