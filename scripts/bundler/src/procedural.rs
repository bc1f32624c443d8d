//! proconio's two procedural macros, written out. Such a macro runs inside the compiler and cannot
//! be inlined, but these two are in the pinned crate and in many solutions.

use super::cfg::ends_an_item;
use super::text::{Edit, Text};
use super::tokens::{attribute, before, end, group, is_punct, is_word, list, start};
use anyhow::{Context, Result};
use itertools::Itertools;
use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;

/// The crate that solutions import them from.
pub const HOME_CRATE: &str = "proconio";
/// The crate that defines them, and what takes its place, so that importing them still compiles.
pub const STAND_IN: (&str, &str) =
    ("proconio_derive", "pub fn fastout() {} pub fn derive_readable() {}");

/// Buffered `print!` and `println!`. Dropping the buffer flushes it.
const FASTOUT: &str = " #[allow(unused)] let mut fastout_buffer = ::std::io::BufWriter::new(::std::io::stdout().lock()); \
    #[allow(unused_macros)] macro_rules! print { ($($t:tt)*) => {{ use ::std::io::Write as _; \
    ::std::write!(fastout_buffer, $($t)*).unwrap(); }} } #[allow(unused_macros)] macro_rules! println { ($($t:tt)*) => {{ \
    use ::std::io::Write as _; ::std::writeln!(fastout_buffer, $($t)*).unwrap(); }} }";

/// Writes out each use of the two, under whatever name the file imports it.
pub fn edits(text: &Text) -> Result<Vec<Edit>> {
    let aliases = text.find(|tokens, index| {
        let name = before(tokens, index, 2).filter(|_| is_word(before(tokens, index, 1), "as"))?;
        Some((tokens[index].to_string(), name.to_string()))
    });
    let found = text.find(|tokens, index| {
        let (inside, after) = attribute(tokens, index)?;
        let written = inside.last()?.to_string();
        let renamed = aliases.iter().find(|(alias, _)| *alias == written);
        let edits = match renamed.map_or(&written, |(_, name)| name).as_str() {
            "fastout" => fastout(&tokens[after..]),
            "derive_readable" => derive_readable(&tokens[after..], &format!("::{HOME_CRATE}")),
            _ => return None,
        };
        let removal = (start(&tokens[index])..end(&tokens[after - 1]), String::new());
        Some(edits.map(|edits| [edits, vec![removal]].concat()))
    });
    found.into_iter().flatten_ok().collect()
}

fn fastout(item: &[TokenTree]) -> Result<Vec<Edit>> {
    let body = item.iter().find_map(|token| group(Some(token), Delimiter::Brace));
    let body = body.context("#[fastout] is not on a function")?;
    // Statements may begin only after the inner attributes.
    let inside = list(body.stream());
    let is_inner = |attribute: &&[TokenTree]| {
        is_punct(attribute.first(), '#') && is_punct(attribute.get(1), '!')
    };
    let last = inside.chunks_exact(3).take_while(is_inner).last();
    let at = last.map_or(body.span_open().byte_range().end, |attribute| end(&attribute[2]));
    Ok(vec![(at..at, FASTOUT.to_owned())])
}

/// Each field gets the type that its own is read as.
fn derive_readable(item: &[TokenTree], home: &str) -> Result<Vec<Edit>> {
    let parse = |last: usize| {
        Some((last, syn::parse2::<syn::ItemStruct>(item[..=last].iter().cloned().collect()).ok()?))
    };
    let (last, definition) = item
        .iter()
        .position(ends_an_item)
        .and_then(parse)
        .context("#[derive_readable] is not on a struct")?;
    let readable = format!("{home}::source::Readable");
    let mut edits = vec![];
    let mut reads = vec![];
    for (member, field) in definition.fields.members().zip(&definition.fields) {
        let tokens = list(field.ty.to_token_stream());
        let from = start(&tokens[0]);
        let to = end(&tokens[tokens.len() - 1]);
        edits.push((from..from, "<".to_owned()));
        edits.push((to..to, format!(" as {readable}>::Output")));
        reads.push(format!(
            "{}: <{} as {readable}>::read(source)",
            member.to_token_stream(),
            field.ty.to_token_stream()
        ));
    }
    let at = end(&item[last]);
    let name = &definition.ident;
    let reads = reads.iter().join(", ");
    let read = format!(
        "fn read<R: ::std::io::BufRead, S: {home}::source::Source<R>>(source: &mut S) -> Self"
    );
    edits.push((
        at..at,
        format!(
            " impl {readable} for {name} {{ type Output = Self; {read} {{ Self {{ {reads} }} }} }}"
        ),
    ));
    Ok(edits)
}
