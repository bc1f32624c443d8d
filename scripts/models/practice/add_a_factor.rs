//! Add a factor (UVa 11730).
//!
//! A move adds to a number one of its prime factors, but never the number itself. Find the fewest
//! moves from S to T.
//!
//! A case is a line `S T`, where 1 ≤ S ≤ 100 and 1 ≤ T ≤ 1,000.
//! Print `Case K: MOVES`, counting K from 1, or `Case K: -1`.
//!
//! time-limit: 1 s
//! memory-limit: 128 MiB

use model::{Format, Input, Model, Path, Picture, Result, Rng};
use std::fmt::Display;

struct AddAFactor {
    start: u32,
    target: u32,
}

fn is_prime(number: u32) -> bool {
    (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

impl Model for AddAFactor {
    type State = u32;

    fn start(&self) -> u32 {
        self.start
    }

    /// Numbers only grow, so those past the target are left out.
    fn moves(&self, &number: &u32) -> impl IntoIterator<Item = (impl Display, u32)> {
        let factors = (2..number).filter(move |&it| number.is_multiple_of(it) && is_prime(it));
        let moves = factors.map(move |factor| (format!("+{factor}"), number + factor));
        moves.filter(|&(_, next)| next <= self.target)
    }

    fn is_goal(&self, &number: &u32) -> bool {
        number == self.target
    }

    fn read(input: &mut Input) -> Result<Self> {
        Ok(Self { start: input.number("S", 1..=100)?, target: input.number("T", 1..=1000)? })
    }

    fn write(&self) -> String {
        format!("{} {}", self.start, self.target)
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        path.map_or("-1".to_owned(), |path| path.length().to_string())
    }

    fn random(rng: &mut Rng, size: usize) -> Self {
        let most = size.clamp(1, 100) as u32;
        Self { start: rng.u32(1..=most), target: rng.u32(1..=10 * most) }
    }

    fn draw(&self, number: &u32) -> Picture {
        Picture::new([number], 1)
    }

    fn format() -> Format {
        Format { last_line: "0 0", heading: "Case {}: ", ..Format::default() }
    }

    /// The two samples, no move, a prime start, and a long way.
    fn landmarks() -> Vec<Self> {
        let cases = [(6, 12), (6, 13), (7, 7), (7, 14), (4, 1000)];
        cases.map(|(start, target)| Self { start, target }).into()
    }
}

fn main() {
    model::main::<AddAFactor>();
}
