//! Permutations, combinations and products.
use itertools::Itertools;
use proconio::input;

fn main() {
    input!(n: usize, a: [i32; n]);
    let swing = |order: Vec<&i32>| {
        order.iter().circular_tuple_windows().map(|(x, y)| (*x - *y).abs()).sum::<i32>()
    };
    println!("{:?}", a.iter().permutations(n).map(swing).minmax());
    println!("{}", a.iter().powerset().map(|set| set.into_iter().sum::<i32>()).unique().count());
    println!("{}", a.iter().tuple_combinations().filter(|(x, y, z)| *x + *y > **z).count());
    println!("{:?}", (0..3).map(|_| &a).multi_cartesian_product().nth(17));
}
