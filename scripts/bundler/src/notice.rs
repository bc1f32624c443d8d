//! The licence notice at the end of a bundle, taken from the crates' own files.

use itertools::Itertools;
use std::fs;
use tools::build::Library;
use tools::text::printable;
use tools::workspace::visible_entries;

const MIT_BEGINS: &str = "Permission is hereby granted";
/// A licence that is longer than this, such as Apache's, is named and linked to.
const LONGEST_TERMS: usize = 2500;
const WORDS_TO_A_LINE: usize = 13;

/// `kept` are the crates in the bundle. The MIT licence's text comes from any of `all` that ships
/// it.
pub fn notice(kept: &[&Library], all: &[Library]) -> String {
    let mit = all
        .iter()
        .flat_map(licence_files)
        .find_map(|text| Some(text[text.find(MIT_BEGINS)?..].to_owned()));
    let mut lines = vec![];
    let mut terms = vec![];
    for library in kept.iter().filter(|it| it.package.is_published() && !it.target.is_procedural())
    {
        let package = &library.package;
        let files = licence_files(library);
        let offered = package.license.as_deref().unwrap_or("its own licence");
        let may_be_mit = !offered.contains("AND") && offered.split([' ', '/']).contains("MIT");
        let (licence, text) = match may_be_mit {
            true => ("MIT", mit.clone()),
            false => (offered, files.iter().find(|text| text.len() <= LONGEST_TERMS).cloned()),
        };
        let link = if text.is_none() {
            format!(", https://spdx.org/licenses/{}", licence.replace(' ', ""))
        } else {
            String::new()
        };
        lines.push(format!(
            "  {} {}, {} ({licence}{link})",
            package.name,
            package.version,
            copyright(library, &files)
        ));
        terms.extend(text);
    }
    if !lines.is_empty() {
        lines.insert(0, "The module above holds pruned copies of these crates:".to_owned());
    }
    for text in terms.iter().unique() {
        let words = text.split_whitespace().collect_vec();
        lines.extend(words.chunks(WORDS_TO_A_LINE).map(|line| line.join(" ")));
    }
    lines.iter().map(|line| format!("// {}\n", printable(line))).join("")
}

fn copyright(library: &Library, licences: &[String]) -> String {
    let source = fs::read_to_string(&library.target.src_path).unwrap_or_default();
    let lines = licences.iter().chain([&source]).flat_map(|text| text.lines());
    // The long licences have the word in their terms, but no year after it.
    let mut claims = lines
        .filter_map(|line| Some(&line[line.find("Copyright")?..]))
        .filter(|it| it.contains("20"));
    claims
        .next()
        .map_or_else(|| format!("by {}", library.package.authors.join(", ")), str::to_owned)
}

fn licence_files(library: &Library) -> Vec<String> {
    let files =
        visible_entries(&library.package.manifest_path.with_file_name("")).unwrap_or_default();
    let is_licence = |name: String| {
        ["LICEN", "COPYING", "UNLICENSE"].iter().any(|start| name.starts_with(start))
    };
    let licences = files.iter().filter(|file| {
        is_licence(file.file_name().unwrap_or_default().to_string_lossy().to_uppercase())
    });
    licences.filter_map(|file| fs::read_to_string(file).ok()).collect()
}
