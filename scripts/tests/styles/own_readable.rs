//! Own types that proconio reads, from a source of the program's choosing.
use proconio::input;
use proconio::source::{line::LineSource, Readable, RuntimeReadable, Source};
use std::io::{stdin, BufRead, BufReader};

struct Doubled;

impl Readable for Doubled {
    type Output = u64;
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> u64 {
        2 * u64::read(source)
    }
}

struct Sum(usize);

impl RuntimeReadable for Sum {
    type Output = u64;
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> u64 {
        (0..self.0).map(|_| Doubled::read(source)).sum()
    }
}

fn main() {
    let mut source = LineSource::new(BufReader::new(stdin()));
    input! { from &mut source, n: usize, first: Doubled, rest: with Sum(n - 1) }
    println!("{first} {rest} {}", source.is_empty());
}
