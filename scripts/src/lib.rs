//! The program behind `scripts/`. Data flows one way through its stages:
//!
//! [`workspace`] finds problems → [`cases`] finds their cases → [`build`] compiles them →
//! [`run`] runs them under limits → [`judge`] gives verdicts → one of the [`commands`] reports.
//!
//! The tools name no puzzle. What they need to know of one, they ask its [`model`].

pub mod build;
pub mod cases;
pub mod commands;
pub mod entry;
pub mod header;
pub mod judge;
// What the kit of models and the tools have in common. Each side uses its own half.
#[path = "../kit/src/protocol.rs"]
#[allow(dead_code)]
mod kit;
pub mod model;
pub mod run;
pub mod saved;
pub mod text;
pub mod workspace;

/// A mistake in the arguments, which exits with 2 where a failure exits with 1.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl std::fmt::Display for WrongCall {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}
