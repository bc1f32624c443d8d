//! When an impl can be of no use: it is for a type or a trait that is not in the bundle.

use super::made::Made;
use super::sight::{Items, Sight};
use super::tokens::{before, continues_path, is_punct, is_separator, is_word, list};
use super::tree::{ItemId, Kind};
use super::words::plain;
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;

/// An alias of an alias is followed so far.
const MOST_ALIASES: usize = 8;

/// An item stays once each of these sets has a member that does.
pub type Condition = Vec<Items>;

/// The item stays under any one of them.
pub fn conditions(sight: &mut Sight, id: ItemId) -> Vec<Condition> {
    let item = &sight.tree().items[id];
    let module = item.parent;
    let mut conditions = vec![];
    if let Kind::Impl { header, is_inherent } = &item.kind {
        // The impl itself may be what decides a type's arguments, so those need no name. If it is of
        // a trait, the bundle then does not compile, which is a price worth paying in a large crate.
        let is_users = !sight.loader.unit_of(id).is_published;
        let header =
            if *is_inherent || is_users { without_arguments(header) } else { header.clone() };
        conditions.push(subjects(sight, module, &header, MOST_ALIASES));
    }
    let Some(made) = sight.loader.made.get(&id).cloned() else { return conditions };
    let mut has_unknown_impl = made.calls_a_stranger;
    for header in &made.impls {
        let mut subjects = subjects(sight, module, header, MOST_ALIASES);
        // What the item makes itself is there when the item is.
        subjects.retain(|subject| !subject.contains(&id));
        has_unknown_impl |= subjects.is_empty();
        conditions.extend((!subjects.is_empty()).then_some(subjects));
    }
    if has_unknown_impl {
        conditions.extend(any_type_in(sight, id, &made));
    }
    conditions
}

/// Every impl names a type or a trait of its own crate, so one of the item's words has to be that.
/// `None` if all such are made by the item itself.
fn any_type_in(sight: &mut Sight, id: ItemId, made: &Made) -> Option<Condition> {
    let module = sight.tree().items[id].parent;
    let mut modules = vec![module, sight.tree().crate_of(id)];
    let mut types = Items::new();
    let mut next = 0;
    while let Some(&module) = modules.get(next) {
        let entries = made.words.iter().flat_map(|word| sight.entries(module, word)).collect();
        for found in sight.definitions(&entries) {
            match &sight.tree().items[found].kind {
                Kind::Module(_) if !modules.contains(&found) => modules.push(found),
                Kind::Type | Kind::Trait | Kind::MacroCall => _ = types.insert(found),
                Kind::Alias(meaning) => {
                    let home = sight.tree().items[found].parent;
                    let named = subjects(sight, home, &meaning.clone(), MOST_ALIASES);
                    types.extend(named.into_iter().flatten());
                }
                _ => {}
            }
        }
        next += 1;
    }
    types.retain(|&found| sight.tree().crate_of(found) == sight.tree().crate_of(id));
    match (types.remove(&id), types.is_empty()) {
        (true, true) => None,
        // It may be for a type of the solution, or of a macro that is not known.
        (false, true) => Some(vec![]),
        (_, false) => Some(vec![types]),
    }
}

/// For each path of a header that surely names a type or a trait of the tree: what it may be.
/// The header begins with its parameters, whose bounds do not count.
fn subjects(sight: &mut Sight, module: ItemId, header: &TokenStream, depth: usize) -> Condition {
    let tokens = list(header.clone());
    let (parameters, rest) = tokens.split_at(parameters_length(&tokens));
    let mut paths = vec![];
    if depth == 0 || !collect_paths(rest, &mut paths) {
        return vec![];
    }
    let parameters = parameter_names(parameters);
    let mut condition = vec![];
    for path in paths.iter().filter(|path| !parameters.contains(&path[0])) {
        let found = meanings(sight, module, path);
        let tree = sight.tree();
        let is_sure = |&id: &ItemId| {
            matches!(tree.items[id].kind, Kind::Type | Kind::Trait)
                && tree.items[id].attributes().all(|name| name != "cfg")
        };
        match found.first().map(|&id| &tree.items[id]) {
            Some(_) if found.iter().all(is_sure) => condition.push(found),
            Some(item) if found.len() == 1 => {
                if let Kind::Alias(meaning) = &item.kind {
                    condition.extend(subjects(sight, item.parent, &meaning.clone(), depth - 1));
                }
            }
            _ => {}
        }
    }
    condition
}

/// The members of the trait in an impl's header, if that surely is a trait of the tree.
pub fn own_trait(
    sight: &mut Sight,
    module: ItemId,
    header: &TokenStream,
) -> Option<BTreeSet<String>> {
    let tokens = list(header.clone());
    let rest = &tokens[parameters_length(&tokens)..];
    let length = rest.iter().position(|it| is_word(Some(it), "for") || is_punct(Some(it), '<'))?;
    let mut paths = vec![];
    collect_paths(&rest[..length], &mut paths);
    let is_of_a_trait = rest.iter().any(|it| is_word(Some(it), "for"))
        && !rest[..length].iter().any(|it| is_punct(Some(it), '$'));
    let found = meanings(sight, module, paths.first().filter(|_| is_of_a_trait)?);
    let item = &sight.tree().items[found.into_iter().exactly_one().ok()?];
    matches!(item.kind, Kind::Trait)
        .then(|| item.members.iter().map(|it| it.name.clone()).collect())
}

/// The definitions that a whole path may name.
fn meanings(sight: &mut Sight, module: ItemId, path: &[String]) -> Items {
    let mut steps = sight.path(module, path);
    let is_whole = steps.len() == path.len();
    sight.definitions(&steps.pop().filter(|_| is_whole).unwrap_or_default())
}

fn without_arguments(header: &TokenStream) -> TokenStream {
    let tokens = list(header.clone());
    let (parameters, mut rest) = tokens.split_at(parameters_length(&tokens));
    let mut kept: TokenStream = parameters.iter().cloned().collect();
    while let Some(first) = rest.first() {
        let arguments = parameters_length(rest);
        kept.extend((arguments == 0).then(|| first.clone()));
        rest = &rest[arguments.max(1)..];
    }
    kept
}

/// Of the `<…>` at the start, if there is one.
fn parameters_length(tokens: &[TokenTree]) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        let is_arrow = is_punct(before(tokens, index, 1), '-');
        depth += i32::from(is_punct(Some(token), '<'));
        depth -= i32::from(is_punct(Some(token), '>') && !is_arrow);
        if depth == 0 {
            return if index == 0 { 0 } else { index + 1 };
        }
    }
    tokens.len()
}

/// Too many do no harm.
fn parameter_names(tokens: &[TokenTree]) -> BTreeSet<String> {
    let is_name = |&index: &usize| {
        let previous = before(tokens, index, 1);
        is_punct(previous, '<') || is_punct(previous, ',') || is_word(previous, "const")
    };
    (0..tokens.len()).filter(is_name).map(|index| plain(&tokens[index])).collect()
}

/// False if a type in there need not be part of the whole: `<A as B>::C`, or a macro's argument.
fn collect_paths(tokens: &[TokenTree], paths: &mut Vec<Vec<String>>) -> bool {
    for (index, token) in tokens.iter().enumerate() {
        let previous = before(tokens, index, 1);
        match token {
            _ if is_word(Some(token), "as") || is_punct(Some(token), '!') => return false,
            // A repetition may be empty, and an array's length is no type.
            TokenTree::Group(_) if is_punct(previous, '$') => {}
            TokenTree::Punct(punct) if punct.as_char() == ';' => break,
            TokenTree::Group(group) if !collect_paths(&list(group.stream()), paths) => {
                return false
            }
            TokenTree::Ident(_) if is_punct(previous, '$') || is_punct(previous, '\'') => {}
            // As `Item` is in `Iterator<Item = u8>`.
            TokenTree::Ident(_) if is_punct(tokens.get(index + 1), '=') => {}
            TokenTree::Ident(_) if !continues_path(tokens, index) => {
                let mut path = vec![plain(token)];
                let mut at = index + 1;
                while is_separator(tokens, at) && at + 2 < tokens.len() {
                    path.push(plain(&tokens[at + 2]));
                    at += 3;
                }
                paths.push(path);
            }
            _ => {}
        }
    }
    true
}
