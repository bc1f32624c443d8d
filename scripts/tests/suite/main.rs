//! Drives the real binaries and the real scripts.

mod bench;
mod build;
mod bundle;
mod check;
mod contest;
mod input_rules;
mod models;
mod new;
mod plain;
mod plumbing;
mod practice;
mod same_program;
mod scripts;
mod show;
mod solutions;
mod stress;
mod support;
