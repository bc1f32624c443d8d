//! Takes in all the problems that one click on Competitive Companion sends.

use super::companion::{self, Post};
use super::listen::Listener;
use super::name;
use crate::text::{self, printable};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use std::collections::HashMap;
use std::time::Duration;

/// The extension reads a whole contest before it sends the first problem, so the rest come at once.
const PATIENCE: Duration = Duration::from_secs(10);

struct Batch {
    arrived: usize,
    size: usize,
}

/// Whether every problem that was announced arrived, and was written.
pub fn import(port: u16, prefix: Option<&str>, template: &str) -> Result<bool> {
    let listener = Listener::on(port)?;
    let mut all_written = true;
    let mut batches: HashMap<String, Batch> = HashMap::new();
    while batches.is_empty() || batches.values().any(|batch| batch.arrived < batch.size) {
        let patience = Some(PATIENCE).filter(|_| !batches.is_empty());
        let Some(post) = listener.next_post(patience, companion::parse)? else {
            let arrived: usize = batches.values().map(|batch| batch.arrived).sum();
            let size: usize = batches.values().map(|batch| batch.size).sum();
            eprintln!(
                "Only {arrived} of the {size} problems arrived. Run this again for the rest."
            );
            return Ok(false);
        };
        let new = Batch { arrived: 0, size: post.batch_size };
        let batch = batches.entry(post.batch.clone()).or_insert(new);
        batch.arrived += 1;
        let title = printable(&post.title);
        let report = write(post, batch.arrived, prefix, template);
        all_written &= report.is_ok();
        println!("{title:.60}: {}", report.unwrap_or_else(|error| text::error(&error)));
    }
    Ok(all_written)
}

/// `place` is the problem's number in its batch. Returns what to tell the user.
fn write(mut post: Post, place: usize, prefix: Option<&str>, template: &str) -> Result<String> {
    let workspace = Workspace::open([])?;
    let wanted = match prefix {
        Some(name) if post.batch_size == 1 => name.to_owned(),
        _ => name::from_title(&post.title, place, prefix),
    };
    let heading: Vec<_> =
        post.statement.lines.iter().take(3).map(|it| format!("//! {it}")).collect();
    let is_same = |problem: &&Problem| {
        let first_lines = problem.source.lines().take(3).map(str::trim_end);
        problem.name.starts_with(&wanted) && first_lines.eq(heading.iter().map(|it| it.trim_end()))
    };
    if let Some(old) = workspace.problems.iter().find(is_same) {
        let path = text::quote_path(&old.path);
        return Ok(format!("{path} is there already, and is left as it is"));
    }
    let name = name::free(&workspace, &wanted)?;
    if post.is_interactive {
        post.statement.lines.push(format!("interactor: helpers/{name}.rs"));
    }
    let files = post.statement.create(&workspace, &name, template, None)?;
    let source = &files[0];
    Ok(match (post.is_interactive, post.statement.samples.len()) {
        (true, _) => format!(
            "{source}; it is interactive, so write helpers/{name}.rs, and its input in {}",
            files[1]
        ),
        (_, 0) => format!("{source}; it has no sample, so fill in {} and its .out", files[1]),
        (_, samples) => format!("{source}, with {}", text::count(samples, "sample")),
    })
}
