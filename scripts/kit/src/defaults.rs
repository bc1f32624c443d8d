//! Tells whether a model has replaced one of the optional methods: each default notes that it ran.

use std::cell::Cell;

#[derive(Clone, Copy)]
pub enum Method {
    Cost,
    Search,
}

thread_local! {
    /// By method: whether its default has run.
    static HAS_RUN: [Cell<bool>; 2] = const { [const { Cell::new(false) }; 2] };
}

pub fn note(method: Method) {
    HAS_RUN.with(|has_run| has_run[method as usize].set(true));
}

/// This is known once the method has been called.
pub fn is_replaced(method: Method) -> bool {
    !HAS_RUN.with(|has_run| has_run[method as usize].get())
}
