use rand::prelude::*;

fn main() {
    let mut rng = SmallRng::seed_from_u64(1);
    let mut order: Vec<u32> = (0..9).collect();
    order.shuffle(&mut rng);
    println!("{order:?} {} {}", rng.random_range(0..6), rng.random::<u64>());
}
