//! Own methods that share their names with itertools'.
use itertools::Itertools;
use proconio::input;

struct Sets(Vec<usize>);

impl Sets {
    fn get(&self, item: usize) -> usize {
        if self.0[item] == item {
            item
        } else {
            self.get(self.0[item])
        }
    }

    fn merge(&mut self, a: usize, b: usize) {
        let (a, b) = (self.get(a), self.get(b));
        self.0[a] = b;
    }
}

fn main() {
    input!(n: usize, a: [usize; n]);
    let mut sets = Sets((0..10).collect());
    for pair in a.chunks(2) {
        sets.merge(pair[0], pair[pair.len() - 1]);
    }
    println!("{}", (0..10).map(|item| sets.get(item)).join(" "));
}
