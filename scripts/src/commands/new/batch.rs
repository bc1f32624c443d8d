//! Takes in all the problems that one click on Competitive Companion sends.

use super::companion::{self, Post};
use super::listen::Listener;
use super::name;
use crate::text::{self, printable};
use crate::workspace::Workspace;
use anyhow::Result;
use std::collections::HashMap;
use std::time::Duration;

/// The extension reads a whole contest before it sends the first problem, so the rest come at once.
const PATIENCE: Duration = Duration::from_secs(10);

/// Whether every problem that was announced arrived, and was written.
pub fn import(port: u16, prefix: Option<&str>, template: &str) -> Result<bool> {
    let listener = Listener::on(port)?;
    let mut all_written = true;
    // By batch: how many have arrived, and how many will.
    let mut batches: HashMap<String, (usize, usize)> = HashMap::new();
    while batches.is_empty() || batches.values().any(|(arrived, size)| arrived < size) {
        let patience = Some(PATIENCE).filter(|_| !batches.is_empty());
        let Some(post) = listener.next_post(patience, companion::parse)? else {
            let (arrived, size) =
                batches.values().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            eprintln!(
                "Only {arrived} of the {size} problems arrived. Run this again for the rest."
            );
            return Ok(false);
        };
        let (arrived, _) = batches.entry(post.batch.clone()).or_insert((0, post.batch_size));
        *arrived += 1;
        let title = printable(&post.title);
        let report = write(post, *arrived, prefix, template);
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
    let heading = post.statement.lines.iter().take(3).map(|line| format!("//! {line}"));
    let is_same = |source: &str| {
        source
            .lines()
            .map(str::trim_end)
            .take(3)
            .eq(heading.clone().map(|it| it.trim_end().to_owned()))
    };
    if let Some(old) =
        workspace.problems.iter().find(|it| it.name.starts_with(&wanted) && is_same(&it.source))
    {
        return Ok(format!(
            "{} is there already, and is left as it is",
            text::quote_path(&old.path)
        ));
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
