//! The statement and the cases for an attempt at a puzzle that has a model.

use super::draft::Statement;
use crate::build::Builder;
use crate::header;
use crate::judge::culprit::Batch;
use crate::model::{Facts, Model, Request, Solved};
use crate::workspace::Workspace;
use crate::WrongCall;
use anyhow::Result;
use itertools::Itertools;

/// The numbers of some random cases of the usual size, to go with the model's landmarks.
const RANDOM: std::ops::Range<usize> = 200..203;

pub fn statement(workspace: &Workspace, puzzle: &str, asked: Option<&str>) -> Result<Statement> {
    let names = workspace.puzzles.iter().map(|model| &model.name).join(", ");
    let found = workspace
        .puzzle(puzzle)
        .ok_or_else(|| WrongCall(format!("no puzzle is named {puzzle:?}; there are {names}")))?;
    let known = &found.header.dialects;
    let dialect = asked.or(known.first().map(String::as_str));
    let builder = Builder::new(&workspace.root)?;
    let model = Model::new(&builder, found, dialect, true);
    let model = model.ok_or_else(|| {
        WrongCall(format!("{puzzle} has no such dialect; it has {}", known.join(", ")))
    })?;

    let Facts { layout, one_case, .. } = model.facts()?;
    let mut cases: Vec<Solved> = model.ask(&Request::Landmarks)?;
    for first in RANDOM {
        cases.extend(model.ask::<Vec<_>>(&Request::Random { seed: 1, first, most: 1 })?);
    }
    let batch = Batch::new(&cases, layout.clone());
    let mut samples = (0..cases.len()).map(|index| batch.files(index..index + 1)).collect_vec();
    // All of them in one run too, to catch what one case leaves behind for the next.
    if !one_case {
        samples.push(batch.files(0..cases.len()));
    }

    let mut lines = task(&std::fs::read_to_string(&found.path)?, dialect.unwrap_or_default());
    let sentence = match layout.last_line.as_str() {
        _ if layout.counted => "The input is a count, and then that many cases.".to_owned(),
        _ if one_case => "The input is one case.".to_owned(),
        "" => "Cases repeat until the end of the input.".to_owned(),
        last => format!("Cases repeat until a line `{last}`."),
    };
    let like = [puzzle].into_iter().chain(dialect).join(" ");
    lines.extend([sentence, String::new(), format!("like: {like}")]);
    Ok(Statement { lines, time: found.header.time, memory_kib: found.header.memory_kib, samples })
}

/// The prose at the top of a model's file. A line that begins `[a b]` is for those dialects alone.
fn task(source: &str, dialect: &str) -> Vec<String> {
    let lines = source.lines().take_while(|line| line.starts_with("//!"));
    let prose = lines.filter(|line| header::key_of(line).is_none());
    let own = prose.map(|line| line["//!".len()..].trim()).filter_map(|line| {
        match line.strip_prefix('[').and_then(|it| it.split_once("] ")) {
            Some((dialects, text)) => dialects.split(' ').contains(&dialect).then_some(text),
            None => Some(line),
        }
    });
    own.collect_vec().join("\n").trim_end().lines().map(str::to_owned).collect()
}
