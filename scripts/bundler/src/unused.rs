//! Drops a solution's imports from crates where the compiler says that nothing uses them. Most
//! contestants' templates have some, and a crate that is not needed need not be inlined.

use super::import::{imports, Import};
use super::rustc::Diagnostic;
use super::text::{Edit, Text};
use super::tokens::{end, is_punct, is_word, item_start, start};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::ops::Range;

pub const LINT: &str = "unused_imports";

/// The stretches of `file` that the lint points at.
pub fn places(diagnostics: &[Diagnostic], file: &str) -> Vec<Range<usize>> {
    let spans = diagnostics.iter().filter(|it| it.is(LINT)).flat_map(|it| &it.spans);
    spans
        .filter(|span| span.is_primary && span.file_name == file)
        .map(|span| span.range())
        .collect()
}

/// `unused` has the places for each way in which a judge may compile the file.
pub fn edits(
    text: &Text,
    crates: &BTreeMap<String, String>,
    unused: &[Vec<Range<usize>>],
) -> Vec<Edit> {
    // One expansion of a macro may use what another does not.
    let macros = text.find(|tokens, index| {
        let body = tokens.get(index + 3).filter(|_| is_word(tokens.get(index), "macro_rules"))?;
        Some(start(body)..end(body))
    });
    let is_dropped = |import: &Import| {
        !macros.iter().any(|body| body.contains(&import.at))
            && import.path.first().is_some_and(|root| crates.contains_key(root))
            && unused.iter().all(|places| places.iter().any(|place| place.contains(&import.at)))
    };
    text.find(|tokens, index| {
        let length = tokens[index..].iter().position(|it| is_punct(Some(it), ';'));
        let last = index + length.filter(|_| is_word(tokens.get(index), "use"))?;
        let item: syn::ItemUse =
            syn::parse2(tokens[index..=last].iter().cloned().collect()).ok()?;
        let (dropped, kept): (Vec<_>, Vec<_>) =
            imports(&item.tree).into_iter().partition(is_dropped);
        let from = if kept.is_empty() { item_start(tokens, index) } else { index };
        (!dropped.is_empty()).then(|| (start(&tokens[from])..end(&tokens[last]), statement(&kept)))
    })
}

fn statement(imports: &[Import]) -> String {
    let shared = imports.iter().map(|import| &import.path[0]).all_equal_value().ok();
    let shared =
        shared.filter(|_| imports.iter().all(|import| import.path.len() > 1 || import.is_glob()));
    let prefix = shared.map(|root| format!("{root}::")).unwrap_or_default();
    match imports {
        [] => String::new(),
        [import] => format!("use {import};"),
        _ => format!(
            "use {prefix}{{{}}};",
            imports.iter().map(|it| it.to_string().split_off(prefix.len())).join(", ")
        ),
    }
}
