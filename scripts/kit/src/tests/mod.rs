//! The kit on one small model. In these tests' texts, `/` is a line break.

mod films;
mod line;
mod paths;

use crate::{Input, Model};

fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

fn case<M: Model>(text: &str) -> M {
    Input::new::<M>(text).only_case().unwrap()
}
