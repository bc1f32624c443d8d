//! Runs the solutions and the tool, in this workspace or in a scratch one.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};
use tools::build::{Builder, Flavour};
use tools::model::{Facts, Model, Request, Solved};
use tools::workspace::Workspace;

/// The programs that `scripts/start` runs: the bundler, and the one for all else.
static PROGRAMS: LazyLock<[PathBuf; 2]> = LazyLock::new(|| {
    ["bundle", "check"].map(|name| {
        let ran = feed(script("start").args([name, "--where"]), "").expect(0, &[]);
        ran.stdout.trim_end().into()
    })
});

/// One of the scripts themselves.
pub fn script(name: &str) -> Command {
    let ending = if cfg!(windows) { "cmd" } else { "" };
    Command::new(OURS.root.join("scripts").join(name).with_extension(ending))
}

/// Ends a test early, and says so, if the machine lacks one of these programs.
macro_rules! needs {
    ($($program:literal),*) => {
        $(if crate::support::lacks($program) { return; })*
    };
}
pub(crate) use needs;

pub fn lacks(program: &str) -> bool {
    let started = Command::new(program).arg("--version").stdin(Stdio::null()).output();
    // On Windows the scripts run commands through cmd, even where there is an `sh`.
    let is_lacking = started.is_err() || program == "sh" && cfg!(windows);
    if is_lacking {
        say_skipped(program);
    }
    is_lacking
}

/// Wine does not count a child's CPU time, and its backtraces are empty. Says what is skipped there.
pub fn wine_lacks(need: &str) -> bool {
    let is_wine = cfg!(windows) && std::env::var_os("WINEPREFIX").is_some();
    if is_wine {
        say_skipped(need);
    }
    is_wine
}

fn say_skipped(need: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    // The test runner would hide what `eprintln!` prints.
    _ = writeln!(std::io::stderr(), "skipped {test}: it needs {need}");
}

pub static OURS: LazyLock<Workspace> = LazyLock::new(|| {
    Workspace::at(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into(), []).unwrap()
});

pub static BUILDER: LazyLock<Builder> = LazyLock::new(|| builder(&OURS.root));

fn builder(root: &Path) -> Builder {
    tools::run::set_launcher(PROGRAMS[1].clone());
    Builder::new(root).unwrap()
}

/// Makes a test of each function for each of our solutions, so that one fault fails only its own.
macro_rules! for_each_solution {
    ($($test:ident),*) => {
        $(mod $test {
            crate::support::for_each_solution!(@ $test: cheapest_pouring clever_pouring eight_puzzle
                fifteen_puzzle klotski lights_out magic_board);
        })*
    };
    (@ $test:ident: $($name:ident)*) => {
        $(#[test] fn $name() { super::$test(stringify!($name)) })*
    };
}
pub(crate) use for_each_solution;

pub fn dialects(name: &str) -> impl Iterator<Item = &'static str> {
    let model = OURS.puzzles.iter().find(|model| model.name == name).unwrap();
    model.header.dialects.iter().map(String::as_str)
}

pub fn model(name: &str, dialect: &str) -> Model<'static> {
    let model = OURS.puzzles.iter().find(|model| model.name == name).unwrap();
    Model::new(&BUILDER, model, Some(dialect), false).unwrap()
}

/// One of our models, as a program that answers its input.
pub fn answering(name: &str, dialect: &str) -> Command {
    let [executable, dialect] = model(name, dialect).command().unwrap();
    let mut command = Command::new(executable);
    command.arg(dialect);
    command
}

/// The first cases that stress would try with this seed.
pub fn random_cases(name: &str, dialect: &str, seed: u64, count: usize) -> Vec<Solved> {
    let model = model(name, dialect);
    let mut cases = vec![];
    while cases.len() < count {
        let request = Request::Random { seed, first: cases.len(), most: count - cases.len() };
        cases.extend(model.ask::<Vec<_>>(&request).unwrap());
    }
    cases
}

/// An input made of these cases.
pub fn file(name: &str, dialect: &str, cases: &[Solved]) -> String {
    let Facts { layout, .. } = model(name, dialect).facts().unwrap();
    layout.input(cases.iter().map(|case| case.input.as_str()))
}

/// The path of a program in `fixtures`.
pub fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}.rs", env!("CARGO_MANIFEST_DIR"))
}

pub fn binary(name: &str) -> Command {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let build =
        || BUILDER.compile(&OURS.problem(name).unwrap().path, Flavour::Judged).unwrap().executable;
    let known = BUILT.lock().unwrap().get(name).cloned();
    let executable = known.unwrap_or_else(build);
    BUILT.lock().unwrap().insert(name.to_owned(), executable.clone());
    Command::new(executable)
}

/// One of the scripts, on this workspace.
pub fn tool(arguments: &[&str]) -> Command {
    let mut command = Command::new(&PROGRAMS[usize::from(arguments[0] != "bundle")]);
    command.env("MIN_STEPS_ROOT", &OURS.root);
    command.args(arguments).env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    command
}

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Requires an exit code, and each text somewhere in what was printed.
    #[track_caller]
    pub fn expect(self, code: i32, texts: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{all}");
        for text in texts {
            // Windows has its own way to write a path.
            assert!(
                all.contains(text) || all.replace('\\', "/").contains(text),
                "no {text:?} in:\n{all}"
            );
        }
        self
    }
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref();
    let output = std::thread::scope(|scope| {
        // A program that rejects its input stops reading it.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap_or(-1),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// A workspace of a test's own, under a path with a space. What it builds lasts between runs.
pub struct Scratch {
    pub root: PathBuf,
}

impl Scratch {
    /// With no dependencies, so that it builds at once.
    pub fn bare(name: &str) -> Self {
        let scratch =
            Self { root: Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("scratch {name}")) };
        _ = fs::remove_dir_all(&scratch.root);
        scratch
            .write("Cargo.toml", "[package]\nname = 'min-steps'\nedition = '2021'\n[workspace]\n");
        fs::create_dir_all(scratch.root.join("src/bin")).unwrap();
        scratch
    }

    /// With proconio and itertools.
    pub fn with_crates(name: &str) -> Self {
        let scratch = Self::bare(name);
        let ours = fs::read_to_string(OURS.root.join("Cargo.toml")).unwrap();
        let dependencies =
            &ours[ours.find("[dependencies]").unwrap()..ours.find("[workspace]").unwrap()];
        scratch.write("Cargo.toml", format!("{}{dependencies}", scratch.read("Cargo.toml")));
        scratch.write("Cargo.lock", fs::read(OURS.root.join("Cargo.lock")).unwrap());
        scratch
    }

    /// With a user's own puzzle: a solution and a model.
    pub fn pots(name: &str) -> Self {
        let scratch = Self::bare(name);
        scratch.write("src/bin/pots.rs", fs::read(fixture("pots")).unwrap());
        scratch.write("scripts/models/pots.rs", fs::read(fixture("pots_model")).unwrap());
        scratch
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn program(&self, name: &str, source: &str) -> &Self {
        self.write(&format!("src/bin/{name}.rs"), source)
    }

    pub fn case(&self, name: &str, input: &str, output: &str) -> &Self {
        self.write(&format!("testcases/{name}.in"), input)
            .write(&format!("testcases/{name}.out"), output)
    }

    /// The program as cargo builds it.
    pub fn cargo_run(&self, name: &str, input: &str) -> Ran {
        let mut cargo = Command::new("cargo");
        self.place(&mut cargo).env("CARGO_TARGET_DIR", self.target());
        feed(cargo.args(["run", "--quiet", "--bin", name]), input)
    }

    /// The executable of each program, by its name.
    pub fn build_as_judged(&self) -> BTreeMap<String, PathBuf> {
        let builder = builder(&self.root);
        let problems = Workspace::at(self.root.clone(), []).unwrap().problems;
        let sources: Vec<_> = problems.iter().map(|problem| problem.path.as_path()).collect();
        let built = builder.compile_all(&sources, Flavour::Judged);
        let executables = built.into_iter().map(|built| built.unwrap().executable);
        problems.iter().map(|problem| problem.name.clone()).zip(executables).collect()
    }

    pub fn target(&self) -> PathBuf {
        self.root.with_extension("target")
    }

    /// Makes a command run in this workspace.
    pub fn place<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .current_dir(&self.root)
            .env("MIN_STEPS_ROOT", &self.root)
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = tool(arguments);
        self.place(&mut command);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        feed(&mut self.command(arguments), "")
    }
}

/// A program that prints its input.
pub const COPY: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
