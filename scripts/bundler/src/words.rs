//! The words of a piece of code. No path is parsed, since a macro may put one together.

use super::cfg::compiled;
use super::tokens::{
    before, follows_dot, follows_separator, is_macro_call, is_punct, is_separator, is_word, list,
};
use super::HOME;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeSet;

#[derive(Clone, Default, PartialEq)]
pub struct Words {
    /// Those that may name a method, or another member of a type or a trait.
    pub members: BTreeSet<String>,
    /// Those that it defines as members, which a trait may have to declare.
    pub defined: BTreeSet<String>,
    /// Those that may name an item of a module.
    pub items: BTreeSet<String>,
    /// Those of them that may be the later part of a path.
    qualified: BTreeSet<String>,
    /// Those that may name a module, since a path goes on after them or a `use` holds them.
    modules: BTreeSet<String>,
    /// The modules of crates that a path leads to from `crate::bundled`. Only we write such paths.
    pub crates: BTreeSet<String>,
    /// Those that may name a macro, since a `!` follows them or a `use` holds them.
    macros: BTreeSet<String>,
    /// Those that a glob import follows.
    globbed: BTreeSet<String>,
    /// Those that a `use` gives as a new name.
    aliases: BTreeSet<String>,
    /// Those that a macro is given.
    arguments: BTreeSet<String>,
    /// What the macros may make of their arguments.
    roles: BTreeSet<Role>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Module,
    Qualified,
    Macro,
    Globbed,
}

#[derive(Clone, Copy, Default)]
struct Within {
    /// The arguments of a macro, from where a word may end up anywhere.
    a_macro: bool,
    an_import: bool,
}

/// As the compiler reads a name: `r#type` is `type`.
pub fn plain(name: impl ToString) -> String {
    let name = name.to_string();
    name.strip_prefix("r#").map(str::to_owned).unwrap_or(name)
}

impl Words {
    pub fn of(code: &TokenStream) -> Self {
        let mut words = Self::default();
        words.scan(&list(code.clone()), Within::default());
        words
    }

    pub fn add(&mut self, other: &Self) {
        self.members.extend(other.members.iter().cloned());
        self.defined.extend(other.defined.iter().cloned());
        self.items.extend(other.items.iter().cloned());
        self.qualified.extend(other.qualified.iter().cloned());
        self.modules.extend(other.modules.iter().cloned());
        self.crates.extend(other.crates.iter().cloned());
        self.macros.extend(other.macros.iter().cloned());
        self.globbed.extend(other.globbed.iter().cloned());
        self.aliases.extend(other.aliases.iter().cloned());
        self.arguments.extend(other.arguments.iter().cloned());
        self.roles.extend(&other.roles);
    }

    pub fn all(self) -> impl Iterator<Item = String> {
        self.items.into_iter().chain(self.members).chain(self.defined)
    }

    pub fn may_be_qualified(&self, word: &str) -> bool {
        self.qualified.contains(word) || self.is_given_as(word, Role::Qualified)
    }

    pub fn may_name_a_macro(&self, word: &str) -> bool {
        self.macros.contains(word) || self.is_given_as(word, Role::Macro)
    }

    pub fn may_name_a_module(&self, word: &str) -> bool {
        self.modules.contains(word) || self.is_given_as(word, Role::Module)
    }

    /// Any word may be, if a glob follows a module's new name.
    pub fn may_be_globbed(&self, word: &str) -> bool {
        self.globbed.contains(word)
            || self.is_given_as(word, Role::Globbed)
            || !self.globbed.is_disjoint(&self.aliases)
    }

    fn is_given_as(&self, word: &str, role: Role) -> bool {
        self.roles.contains(&role) && self.arguments.contains(word)
    }

    fn scan(&mut self, tokens: &[TokenTree], outer: Within) {
        let mut within = outer;
        for (index, token) in compiled(tokens) {
            match token {
                TokenTree::Group(group) => {
                    let is_call = is_punct(before(tokens, index, 1), '!');
                    let a_macro = within.a_macro || is_call;
                    let inside = list(group.stream());
                    if group.delimiter() == Delimiter::Brace && has_bare_star(&inside) {
                        self.scan_glob(tokens, index);
                    }
                    self.scan(&inside, Within { a_macro, ..within });
                }
                TokenTree::Ident(word)
                    if word == "use"
                        || word == "extern" && is_word(tokens.get(index + 1), "crate") =>
                {
                    within.an_import = true;
                }
                TokenTree::Ident(word) => self.scan_word(tokens, index, plain(word), within),
                TokenTree::Literal(text) => self.scan_format(&text.to_string()),
                TokenTree::Punct(punct) => match punct.as_char() {
                    ';' => within = outer,
                    '*' => self.scan_glob(tokens, index),
                    '$' if !is_word(tokens.get(index + 1), "crate") => {
                        self.scan_variable(tokens, index, within)
                    }
                    _ => {}
                },
            }
        }
    }

    fn scan_word(&mut self, tokens: &[TokenTree], index: usize, word: String, within: Within) {
        let previous = before(tokens, index, 1);
        if is_punct(previous, '$') && word != "crate"
            || is_word(previous, "extern")
            || is_punct(previous, '\'')
        {
            return;
        }
        let is_home = |at: Option<usize>| {
            at.is_some_and(|at| is_word(tokens.get(at), HOME) && follows_separator(tokens, at))
        };
        if is_home(index.checked_sub(3)) {
            self.arguments.extend(within.a_macro.then(|| word.clone()));
            self.crates.insert(word);
            return;
        } else if is_home(Some(index)) || is_home(Some(index + 3)) {
            return;
        }
        if within.an_import && is_word(previous, "as") {
            self.aliases.insert(word.clone());
        }
        if within.an_import || follows_separator(tokens, index) {
            self.qualified.insert(word.clone());
        }
        if within.an_import || is_separator(tokens, index + 1) {
            self.modules.insert(word.clone());
        }
        if within.an_import || is_punct(tokens.get(index + 1), '!') {
            self.macros.insert(word.clone());
        }
        if within.a_macro {
            self.arguments.insert(word.clone());
        }
        // These two call a method that they do not name.
        if (word == "write" || word == "writeln") && is_macro_call(tokens, index) {
            self.members.insert("write_fmt".to_owned());
        }
        // A variable before it may hold a dot.
        let is_loose = within.a_macro || is_punct(before(tokens, index, 2), '$');
        let is_defined = ["fn", "const"].iter().any(|keyword| is_word(previous, keyword));
        let is_member = follows_dot(tokens, index) || follows_separator(tokens, index);
        if is_loose || !follows_dot(tokens, index) && !is_word(previous, "fn") {
            self.items.insert(word.clone());
        }
        if (is_loose || is_member) && !is_macro_call(tokens, index) {
            self.members.insert(word);
        } else if is_defined {
            self.defined.insert(word);
        }
    }

    /// At the `$` of a variable or a repetition.
    fn scan_variable(&mut self, tokens: &[TokenTree], index: usize, within: Within) {
        // A repetition has an operator after it, and may have `::` between its parts.
        let is_repetition = matches!(tokens.get(index + 1), Some(TokenTree::Group(_)));
        let is_path = is_repetition && is_separator(tokens, index + 2);
        let after = index + 2 + usize::from(is_repetition) + 2 * usize::from(is_path);
        let is_called = is_punct(tokens.get(after), '!') && !is_punct(tokens.get(after + 1), '=');
        let roles = [
            (Role::Module, is_path || is_separator(tokens, after)),
            (Role::Qualified, is_path || follows_separator(tokens, index)),
            (Role::Macro, is_called),
            (Role::Globbed, false),
        ];
        let found = roles.into_iter().filter(|&(_, applies)| applies || within.an_import);
        self.roles.extend(found.map(|(role, _)| role));
    }

    /// At a `*`, or at braces that hold one.
    fn scan_glob(&mut self, tokens: &[TokenTree], index: usize) {
        if follows_separator(tokens, index) {
            self.globbed.extend(before(tokens, index, 3).map(plain));
        }
    }

    /// A string may be a format that names constants, as in `"{LIMIT:WIDTH$}"`.
    fn scan_format(&mut self, text: &str) {
        for rest in text.split('{').skip(1) {
            let inside = rest.split('}').next().unwrap_or_default();
            let runs = inside.split(|it: char| !it.is_alphanumeric() && it != '_');
            // The width in `{:0W$}` follows a flag.
            let names = runs.map(|run| run.trim_start_matches(|it: char| it.is_ascii_digit()));
            self.items.extend(names.filter(|name| !name.is_empty()).map(str::to_owned));
        }
    }
}

/// As in `path::{*, Other}`.
fn has_bare_star(inside: &[TokenTree]) -> bool {
    let mut parts = inside.split(|token| is_punct(Some(token), ','));
    parts.any(|part| part.len() == 1 && is_punct(part.first(), '*'))
}
