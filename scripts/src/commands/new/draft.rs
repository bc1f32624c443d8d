//! Turns what is known of a problem into its first files.

use crate::cases::{self, Folder, NewFile, Sample};
use crate::header::{self, Key};
use crate::text;
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use itertools::Itertools;
use std::time::Duration;

/// In the first case's `.out`, so that the case fails until it is filled in.
const PLACEHOLDER: &str = "(replace this line with the expected output)\n";

/// What is known about a problem before any of it is solved.
#[derive(Default)]
pub struct Statement {
    /// The header's lines, but for the limits.
    pub lines: Vec<String>,
    pub time: Option<Duration>,
    pub memory_kib: Option<u64>,
    pub samples: Vec<Sample>,
}

impl Statement {
    pub fn titled(title: &str, url: &str) -> Self {
        let lines = [
            format!("Problem: {}", one_line(title)),
            String::new(),
            format!("Source: {}", one_line(url)),
            String::new(),
        ];
        Self { lines: lines.into(), ..Self::default() }
    }

    /// The header, then the template. A field that the template sets gives way to the statement's.
    fn source(&self, template: &str) -> String {
        let mut lines = self.lines.clone();
        lines.extend(self.time.map(|time| format!("time-limit: {} s", time.as_secs_f64())));
        lines.extend(
            self.memory_kib.map(|kib| format!("memory-limit: {} MiB", kib as f64 / 1024.0)),
        );
        let header =
            lines.iter().map(|line| format!("//! {line}").trim_end().to_owned()).join("\n");
        let header = header.trim_end_matches("\n//!");
        let mut given = header.lines().filter_map(header::key_of).collect_vec();
        if given.contains(&Key::Like) {
            given.extend([Key::Model, Key::Dialects, Key::Cases]);
        }
        let is_given = |line: &str| header::key_of(line).is_some_and(|key| given.contains(&key));
        let body = template.split_inclusive('\n').filter(|line| !is_given(line)).join("");
        let gap = if body.starts_with("//!") { "//!" } else { "" };
        format!("{header}\n{gap}\n{body}")
    }

    /// Writes the source, the cases and `more`, or else nothing. Returns the source and the inputs.
    pub fn create(
        &self,
        workspace: &Workspace,
        name: &str,
        template: &str,
        more: Option<NewFile>,
    ) -> Result<Vec<String>> {
        let source = self.source(template);
        let path = workspace.root.join(format!("src/bin/{name}.rs"));
        let problem = Problem::new(path.clone(), Ok(source.clone().into()), &workspace.puzzles);
        let mut folder = Folder::read(&workspace.testcases(), &workspace.problems)?;
        let mut shown = vec![text::quote_path(&path)];
        let mut files = vec![NewFile { path, text: source }];
        let blank = [Sample { input: String::new(), output: PLACEHOLDER.to_owned() }];
        let samples = if self.samples.is_empty() { &blank[..] } else { &self.samples };
        for sample in samples {
            let [input, output] = folder.next_files(&problem, problem.default_dialect(), sample);
            shown.push(text::quote_path(&input.path));
            files.push(input);
            if problem.header.interactor.is_none() {
                files.push(output);
            }
        }
        files.extend(more);
        cases::create(&files).map(|()| shown)
    }
}

/// Text from a page, made fit for one line of a comment.
pub fn one_line(text: &str) -> String {
    let short: String = text.chars().take(300).collect();
    text::printable(short.split_whitespace().join(" "))
}
