//! Reads until EOF, with full paths and no imports.
fn main() {
    while !proconio::is_stdin_empty() {
        proconio::input_interactive!(word: String);
        println!("{}", itertools::Itertools::unique(word.chars()).count());
    }
}
