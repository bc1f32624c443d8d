//! The kit on two small models. In these tests' texts, `/` is a line break.

mod files;
mod films;
mod line;
mod made_up;
mod maps;
mod maze;
mod paths;
mod searches;

use crate::{Input, Model};

fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

fn case<M: Model>(text: &str) -> M {
    Input::new::<M>(text).only_case().unwrap()
}
