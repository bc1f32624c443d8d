//! The verdicts that need no look at the output.

use super::{compare, Outcome, Verdict};
use crate::run::{End, Limits, Run};
use crate::text;

/// The verdict, if the way that the run ended settles it. `rejection` is the message with which the
/// program has to refuse its input, if it has to.
pub fn bad_ending(run: &Run, limits: Limits, rejection: Option<&[u8]>) -> Option<Outcome> {
    let end = run.end;
    match end {
        End::OutOfTime => {
            Some(Outcome::new(Verdict::TimeLimit, format!("{end}; the limit is {:?}", limits.time)))
        }
        End::OutOfMemory => {
            let mut detail = format!("{end} at the limit of {} MiB", limits.mebibytes());
            if run.stack_kib > limits.memory_kib / 2 {
                detail += ", most of it stack";
            }
            Some(Outcome::new(Verdict::MemoryLimit, detail))
        }
        End::OutOfOutput => Some(Outcome::new(Verdict::OutputLimit, end.to_string())),
        End::Status(_) => bad_status(run, rejection),
    }
}

fn bad_status(run: &Run, rejection: Option<&[u8]>) -> Option<Outcome> {
    match (run.code(), rejection) {
        (Some(0), None) => None,
        (Some(1), Some(message)) if compare::has_lines(&run.stderr, message) => None,
        (Some(0 | 1), Some(message)) => {
            let wanted = text::block("expected exit status 1 and", message, 4);
            Some(Outcome::new(Verdict::WrongAnswer, format!("{wanted}\nbut it {}", run.end)))
        }
        _ => Some(Outcome::new(Verdict::Runtime, run.end.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Usage;

    #[test]
    fn the_stack_is_named_only_where_it_took_most_of_the_memory() {
        let limits = Limits { memory_kib: 64 << 10, ..Limits::HELPER };
        let detail = |stack_kib| {
            let end = End::OutOfMemory;
            let run =
                Run { end, usage: Usage::default(), stack_kib, stdout: vec![], stderr: vec![] };
            bad_ending(&run, limits, None).unwrap().detail
        };
        assert_eq!(detail(32 << 10), "ran out of memory at the limit of 64 MiB");
        assert_eq!(detail(33 << 10), "ran out of memory at the limit of 64 MiB, most of it stack");
    }
}
