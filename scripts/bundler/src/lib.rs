//! `scripts/bundle`: one file that needs only std, checked before it is handed over.
//!
//! # Why a bundle is the same program as its source
//!
//! **An item is dropped only if no word of the kept code could name it.** Dropping a name that is
//! used need not be an error: a trait's method, a `Deref` target's, a glob import, std's macro or a
//! binding may take its place. So nothing is dropped on a guess at what a word means.
//!
//! - The words of some code are all of its own, those in its format strings, and those of each
//!   macro that it names.
//! - A word names whatever has that name, hidden or not, in the code's module and in those that it
//!   imports by glob. After `::` it does so in each module that any of the words leads into.
//! - A word names each method of that name on every kept type and trait, and each trait in scope that
//!   has one. The methods of std's traits always stay.
//! - An impl has no name. It stays unless it surely is for a dropped type or trait, so `Drop` and
//!   `Deref` stay with their types. Globs, std's traits and what the linker uses stay as well.
//!
//! **What is moved keeps its meaning.** Paths into other crates are not touched. `crate`,
//! `pub(crate)` and each `cfg` become what they were in the crate that compiled them, macros keep
//! their scope, and the user's macros keep the spaces that `stringify!` shows. Where the user's
//! code would do another thing in another edition, and the compiler's lints notice, that edition
//! fails.
//!
//! Two things are taken on trust: that a published crate does the same in a later edition, and that
//! no answer depends on where a library's code stands, as `module_path!` or `type_name` tell it.
//!
//! # The passes
//!
//! [`unused`] drops the solution's idle imports from its [`text`]. [`load`] reads crates into a
//! [`tree`], through [`rewrite`] and [`cfg`]. [`reach`] applies the rule, to the [`words`] that are
//! in [`sight`], with [`made`], [`subject`] and [`methods`] for impls. [`print`] and [`notice`] write the result,
//! as [`inline`] directs. [`verify`] compiles and tests it, and [`output`] seals it.

mod cfg;
mod editions;
mod import;
mod inline;
mod load;
mod made;
mod methods;
mod notice;
mod output;
mod print;
mod procedural;
mod reach;
mod rewrite;
mod rustc;
mod sight;
mod subject;
mod text;
mod tokens;
mod tree;
mod unused;
mod verify;
mod words;
mod write;

use anyhow::{anyhow, bail, ensure, Context, Result};
pub use inline::inline;
use itertools::Itertools;
pub use load::Loader;
use rustc::ONLINE_JUDGE;
pub use rustc::{Compiler, Linked, Setting};
use std::fs;
use std::io::Write;
use std::path::PathBuf;
pub use text::Text;
use tools::build::{is_cpp, Builder, Flavour};
use tools::cases::{Case, Folder};
use tools::judge::Rules;
use tools::workspace::{Problem, Workspace};
use tools::WrongCall;
use verify::Demand;

/// The module, under the solution, that holds the crates.
const HOME: &str = "bundled";

const EDITIONS: [&str; 2] = ["2021", "2024"];

/// Print a solution as one file that a judge without crates can compile
///
/// The source goes to stdout and the report to stderr. If the bundle does not compile, fails a
/// test case or is too large, no source is printed and the exit code is 1.
#[derive(clap::Args)]
pub struct Options {
    /// The binary to bundle, by name or by the path of its source
    binary: String,
    /// The dialect to set [default: the one in the file's DIALECT constant]
    #[arg(long, value_name = "DIALECT")]
    judge: Option<String>,
    /// Write the bundle to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Inline only your own library and modules, for a judge that has the crates, such as AtCoder
    #[arg(long)]
    keep_crates: bool,
    /// The most that the judge takes, in bytes or with a unit, such as 128KiB
    #[arg(long, value_name = "SIZE", default_value = "64KiB", value_parser = tools::header::bytes)]
    max_size: usize,
    /// The edition that it has to pass in [default: the workspace's; the other gets a note]
    #[arg(long, value_parser = EDITIONS, value_name = "YEAR")]
    edition: Vec<String>,
    /// Compile the bundle, but do not run it
    #[arg(long)]
    no_verify: bool,
    #[command(flatten)]
    rules: Rules,
}

pub fn main(options: &Options) -> Result<bool> {
    let workspace = Workspace::open([&options.binary])?;
    let problem = workspace.problem(&options.binary)?;
    let asked = options.judge.as_deref();
    problem.dialect(asked)?;
    ensure!(
        !is_cpp(&problem.path),
        WrongCall("a C++ file needs no bundle: paste it as it is".to_owned())
    );
    let builder = Builder::new(&workspace.root)?;
    if let Some(path) = &options.output {
        output::ensure_replaceable(path, &problem.path, &workspace.root)?;
    }

    let status = tools::text::status("bundling");
    let crates = builder.crates()?;
    let loader = Loader::new(crates, options.keep_crates);
    let (text, dialect) = prepare(&builder, &loader, problem, asked)?;
    let cases =
        if options.no_verify { vec![] } else { cases(&workspace, problem, dialect.as_deref())? };
    let compiler = Compiler {
        builder: &builder,
        linked: if options.keep_crates { Linked::Published } else { Linked::Nothing },
    };
    let mut bundle = inline(loader, &text, &problem.path)?;
    let size = output::sealed(&bundle.source).len();
    let most = options.max_size;
    ensure!(
        size <= most,
        "the bundle is {size} bytes{}, over the limit of {most}; --max-size changes it",
        bundle.with_what()
    );

    status.set("verifying");
    let trial = verify::Trial {
        compiler: &compiler,
        problem,
        dialect: dialect.as_deref(),
        cases: &cases,
        rules: &options.rules,
        edition: &crates.edition,
        demands: demands(options, &crates.edition, &bundle.source),
    };
    let report = trial.run(&mut bundle)?;
    drop(status);

    let sealed = output::sealed(&bundle.source);
    match &options.output {
        Some(path) => {
            fs::write(path, &sealed).with_context(|| format!("cannot write {}", path.display()))?
        }
        None => std::io::stdout().write_all(sealed.as_bytes())?,
    }
    let name = [&problem.name].into_iter().chain(&dialect).join(", ");
    let size = sealed.len();
    let version = &builder.toolchain.version;
    eprintln!(
        "{name}: {size} bytes ({:.1} KiB){}\n{version} -O\n{report}",
        size as f64 / 1024.0,
        bundle.with_what()
    );
    if let lines @ [_, ..] = &text.debugging_lines()[..] {
        eprintln!(
            "note: dbg! is left on line {}; it prints on the judge too, which is slow",
            lines.iter().join(", ")
        );
    }
    if options.no_verify {
        eprintln!("note: the bundle was not run on any test case");
    }
    Ok(true)
}

/// The solution with its dialect set and without the imports that nothing uses, if it compiles.
fn prepare(
    builder: &Builder,
    loader: &Loader,
    problem: &Problem,
    asked: Option<&str>,
) -> Result<(Text, Option<String>)> {
    let crates = loader.crates;
    let mut unused = vec![];
    let compiler = Compiler { builder, linked: Linked::Everything };
    let file = &problem.path;
    for is_online in online_or_not(&problem.source) {
        let said = compiler.lint(
            file,
            &Setting { edition: crates.edition.clone(), is_online },
            &[unused::LINT],
        )?;
        if let Some(errors) = rustc::errors(&said) {
            // The user is told what `check` would tell, unless only this setting is at fault.
            builder.compile(file, Flavour::Judged)?;
            let fault =
                format!("{} does not compile with {ONLINE_JUDGE}:\n{errors}", file.display());
            bail!("{}", builder.relative(&fault));
        }
        unused.push(unused::places(&said, &file.to_string_lossy()));
    }
    let text = Text::new(fs::read_to_string(&problem.path)?)?;
    let (dialect, edit) = text.dialect(asked, &problem.header.dialects)?;
    let mut edits = unused::edits(&text, &loader.solution.roots, &unused);
    edits.extend(edit);
    Ok((text.with(&edits)?.with_inclusions(file)?, dialect))
}

/// A source that never names `ONLINE_JUDGE` is the same with it.
fn online_or_not(source: &str) -> impl Iterator<Item = bool> {
    [false].into_iter().chain(source.contains(ONLINE_JUDGE).then_some(true))
}

fn demands(options: &Options, own_edition: &str, source: &str) -> Vec<Demand> {
    let mut editions = options.edition.iter().map(String::as_str).collect_vec();
    if editions.is_empty() {
        editions.extend([own_edition].into_iter().chain(EDITIONS).unique());
    }
    let mut demands = vec![];
    for edition in editions {
        let is_required = !options.edition.is_empty() || edition == own_edition;
        for is_online in online_or_not(source) {
            let setting = Setting { edition: edition.to_owned(), is_online };
            demands.push(Demand { setting, is_required });
        }
    }
    demands
}

/// Those of the dialect. There has to be one, and no test file of the problem may be passed over.
fn cases(workspace: &Workspace, problem: &Problem, dialect: Option<&str>) -> Result<Vec<Case>> {
    let folder = Folder::read(&workspace.testcases(), &workspace.problems)?;
    if let Some(stray) = folder.strays(Some(problem)).first() {
        bail!("{}: {}", stray.file, stray.reason);
    }
    let mut cases = folder.cases(problem);
    for case in cases.iter().filter(|case| !problem.leaves_out(case.dialect.as_deref())) {
        problem
            .dialect(case.dialect.as_deref())
            .map_err(|error| anyhow!("{}: {error}", case.name))?;
    }
    cases.retain(|case| case.dialect.as_deref() == dialect);
    ensure!(
        !cases.is_empty(),
        "{} has no test case in this dialect; --no-verify does without",
        problem.name
    );
    Ok(cases)
}
