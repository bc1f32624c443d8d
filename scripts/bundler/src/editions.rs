//! A bundle is compiled in one edition, and its parts may have been written in others.

use super::inline::Bundle;
use super::rustc::{errors, Compiler, Diagnostic, Setting};
use super::text::edited;
use anyhow::Result;
use itertools::Itertools;
use tools::run::scratch;

/// Lints whose fixes mean the same in every edition, for code that edition 2024 would refuse.
const MIGRATIONS: [&str; 2] = ["rust_2024_incompatible_pat", "keyword_idents_2024"];

/// A step from one edition to the next.
struct Step {
    from: &'static str,
    /// They find the code that compiles on both sides, and does another thing.
    lints: &'static [&'static str],
}

const STEPS: [Step; 2] = [
    Step { from: "2018", lints: &["rust_2021_incompatible_closure_captures", "array_into_iter"] },
    Step {
        from: "2021",
        lints: &["if_let_rescope", "tail_expr_drop_order", "boxed_slice_into_iter"],
    },
];

/// Has the compiler mend the inlined code of older editions. Says whether it changed anything.
pub fn migrate(compiler: &Compiler, bundle: &mut Bundle) -> Result<bool> {
    let setting = Setting { edition: "2021".to_owned(), is_online: false };
    let file = scratch::file("main.rs", &bundle.source)?;
    let said = compiler.lint(&file, &setting, &MIGRATIONS)?;
    let fixes = said.iter().flat_map(Diagnostic::fixes).unique();
    let fixes = fixes.filter(|(place, _)| place.start > bundle.solution_length).collect_vec();
    bundle.source = edited(&bundle.source, &fixes);
    Ok(!fixes.is_empty())
}

/// What the compiler says of the user's code that would do another thing in this setting than in
/// its own edition. `own` is the edition of the solution.
pub fn change_of_meaning(
    compiler: &Compiler,
    bundle: &Bundle,
    own: &str,
    setting: &Setting,
) -> Result<Option<String>> {
    let edition_at = |at: usize| match bundle.crate_at(at).map(|kept| &kept.library.package) {
        Some(package) => (!package.is_published()).then_some(package.edition.as_str()),
        None => Some(own),
    };
    let packages = bundle.crates.iter().map(|kept| &kept.library.package);
    let local = packages.filter(|package| !package.is_published());
    let editions = local.map(|package| package.edition.as_str()).chain([own]).collect_vec();
    for Step { from, lints } in STEPS {
        let is_across = |edition: &str| (edition <= from) != (setting.edition.as_str() <= from);
        if !editions.iter().any(|edition| is_across(edition)) {
            continue;
        }
        let older = Setting { edition: from.to_owned(), ..*setting };
        let said = compiler.lint(&scratch::file("main.rs", &bundle.source)?, &older, lints)?;
        let is_about_moved_code = |it: &&Diagnostic| {
            let mut places = it.spans.iter().filter(|span| span.is_primary);
            lints.iter().any(|lint| it.is(lint))
                && places.any(|span| edition_at(span.range().start).is_some_and(is_across))
        };
        if let Some(found) = said.iter().find(is_about_moved_code) {
            return Ok(found.rendered.clone());
        }
        // Only a library is taken across so far that the solution cannot go along.
        if let Some(errors) = errors(&said).filter(|_| !is_across(own)) {
            return Ok(Some(format!(
                "nobody can tell, as it does not compile in {older}:\n{errors}"
            )));
        }
    }
    Ok(None)
}
