//! The 2015 way to import macros, used from an inner module too.
#[macro_use]
extern crate proconio;
#[macro_use]
extern crate itertools as tools;

mod grid {
    pub fn cells() -> usize {
        input!(height: usize, width: usize);
        iproduct!(0..height, 0..width, 0..2).count()
    }
}

#[fastout]
fn main() {
    let cells = grid::cells();
    println!("{}", tools::join(chain!([cells], 1..3), "+"));
}
