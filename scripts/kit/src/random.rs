//! Makes cases up: small ones first, and in time some as large as the model allows.

use crate::path::{self, solved};
use crate::protocol::Solved;
use crate::{Input, Model, Rng};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

pub const USUAL_SIZE: usize = 100;
/// The landmarks come after the small cases, but early enough for a slow solution to get there.
const LANDMARKS_FROM: usize = 64;
/// From here on, a case is large if its number is four times a square. They are slow, so ever
/// rarer.
const LARGE_FROM: usize = 128;
const LARGEST_SIZE_BITS: u32 = 31;
/// Fresh small cases that shrinking tries beside the nearby ones, to get out of a dead end.
const FRESH_CASES: usize = 200;
/// A slow model hands over what it has after this long, so that the tools can keep to their time.
const PATIENCE: Duration = Duration::from_millis(200);
/// A model that makes no case that the judge sends in this many tries never will.
const MOST_TRIES: usize = 10_000;

pub struct Maker {
    pub as_sent: bool,
    landmarks: Option<Vec<Solved>>,
    /// The least and the most that was made of each kind of number.
    ranges: BTreeMap<&'static str, (i128, i128)>,
    most_moves: usize,
    made: usize,
    /// Of those, how many have a path of a move or more.
    with_moves: usize,
}

impl Maker {
    pub fn new(as_sent: bool) -> Self {
        Self {
            as_sent,
            landmarks: None,
            ranges: BTreeMap::new(),
            most_moves: 0,
            made: 0,
            with_moves: 0,
        }
    }

    pub fn landmarks<M: Model>(&mut self) -> &[Solved] {
        let solve =
            || M::landmarks().iter().filter_map(|case| solved(case, self.as_sent)).collect();
        self.landmarks.get_or_insert_with(solve)
    }

    pub fn some<M: Model>(&mut self, seed: u64, first: usize, most: usize) -> Vec<Solved> {
        let started = Instant::now();
        let mut cases = vec![];
        while cases.len() < most && (cases.is_empty() || started.elapsed() < PATIENCE) {
            let case = self.numbered::<M>(seed, first + cases.len());
            self.record::<M>(&case);
            cases.push(case);
        }
        cases
    }

    fn numbered<M: Model>(&mut self, seed: u64, number: usize) -> Solved {
        if let Some(case) =
            number.checked_sub(LANDMARKS_FROM).and_then(|at| self.landmarks::<M>().get(at))
        {
            return case.clone();
        }
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..).wrapping_add(number as u64));
        let mut size = rng.usize(..=(number / 2).min(USUAL_SIZE));
        if number >= LARGE_FROM && number == 4 * (number / 4).isqrt().pow(2) {
            size = 1 << rng.u32(USUAL_SIZE.ilog2() + 1..=LARGEST_SIZE_BITS);
        }
        self.allowed(|tries| {
            // The judge may send nothing as small as this, or nothing as large.
            let size = if size > USUAL_SIZE { size >> tries.min(31) } else { size };
            M::random(&mut rng, size + tries.isqrt())
        })
    }

    /// The first of the cases from `make` that may be used. It gets the number of tries so far.
    fn allowed<M: Model>(&self, make: impl FnMut(usize) -> M) -> Solved {
        let found = (0..MOST_TRIES).map(make).find_map(|case| solved(&case, self.as_sent));
        found.expect("`random` makes no case that `is_sent`")
    }

    /// Reading a case back also keeps a slip in the model from being blamed on the solution.
    fn record<M: Model>(&mut self, case: &Solved) {
        let mut input = Input::new::<M>(&case.input);
        let again = input.only_case::<M>().map(|case| path::write(&case));
        let again = again.unwrap_or_else(|error| {
            panic!("`read` refuses a random case: {error}\n{}", case.input)
        });
        assert!(
            again == case.input,
            "`read` and `write` disagree: they turn\n{}into\n{again}",
            case.input
        );
        for (what, number) in input.numbers {
            let range = self.ranges.entry(what).or_insert((number, number));
            *range = (range.0.min(number), range.1.max(number));
        }
        self.made += 1;
        self.with_moves += usize::from(case.moves > 0);
        self.most_moves = self.most_moves.max(case.moves);
    }

    pub fn coverage(&self) -> String {
        let ranges =
            self.ranges.iter().map(|(what, (low, high))| format!("{what} from {low} to {high}"));
        let longest = crate::count(self.most_moves, "move", "moves");
        let share = (100 * self.with_moves).div_ceil(self.made.max(1));
        ranges.chain([format!("paths of up to {longest}, in {share}% of the cases")]).join(", ")
    }

    pub fn typical<M: Model>(&self, seed: u64, count: usize) -> Vec<String> {
        let mut rng = Rng::with_seed(seed);
        let mut make = || match self.as_sent {
            true => self.allowed(|_| M::typical(&mut rng)).input,
            false => path::write(&M::typical(&mut rng)),
        };
        (0..count).map(|_| make()).collect()
    }

    pub fn slowest<M: Model>(&mut self) -> String {
        if let Some(case) = M::slowest().filter(|_| !self.as_sent) {
            return path::write(&case);
        }
        let mut cases = self.landmarks::<M>().to_vec();
        if cases.is_empty() {
            cases = self.some::<M>(0, LARGE_FROM, LARGE_FROM * LARGE_FROM);
        }
        cases.into_iter().max_by_key(|case| case.moves).map(|case| case.input).unwrap_or_default()
    }
}

/// The likeliest to be simplest come first.
pub fn simpler<M: Model>(case: &M, seed: u64) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    let fresh = (0..FRESH_CASES).map(|count| M::random(&mut rng, count.isqrt()));
    fresh
        .chain(case.nearby())
        .map(|case| path::write(&case))
        .unique()
        .sorted_by_key(String::len)
        .collect()
}
