//! The options that overrule a header.

use crate::header::{self, Files, Leniency};
use crate::run::{Limits, LEAST_MEMORY_KIB};
use crate::workspace::Problem;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::time::Duration;

const DEFAULT_LIMITS: Limits = Limits { time: Duration::from_secs(2), memory_kib: 256 << 10 };

/// The options that the commands which judge have in common.
#[derive(clap::Args, Default)]
pub struct Rules {
    /// Time for one run, in place of the header's limit
    #[arg(long, value_name = "SECONDS", value_parser = header::seconds)]
    pub time_limit: Option<Duration>,
    /// Peak memory for one run, in place of the header's limit
    #[arg(long, value_name = "MIB", value_parser = header::mebibytes)]
    pub memory_limit: Option<u64>,
    /// Compare bytes: line ends, spaces and final blank lines all count
    #[arg(long)]
    pub exact: bool,
    /// Let answers differ: `float 1e-6`, `ignore-case` or `tokens`, alone or together
    #[arg(long, value_name = "HOW", value_parser = Leniency::parse, conflicts_with_all = ["exact", "checker"])]
    pub compare: Option<Leniency>,
    /// Judge answers with `COMMAND INPUT OUTPUT ANSWER`; it exits 0 for AC, 1 for WA, 2 for PE
    #[arg(long, value_name = "COMMAND", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub checker: Option<String>,
}

impl Rules {
    pub fn limits(&self, problem: &Problem) -> Limits {
        Limits {
            time: self.time(problem).unwrap_or(DEFAULT_LIMITS.time),
            memory_kib: self.memory_kib(problem).unwrap_or(DEFAULT_LIMITS.memory_kib),
        }
    }

    /// `None` if the output has to be exact.
    pub(super) fn leniency(&self, problem: &Problem) -> Option<Leniency> {
        (!self.exact).then_some(self.compare.unwrap_or(problem.header.leniency))
    }

    /// By dialect. The one under `""` serves the other dialects.
    pub(super) fn checkers(&self, problem: &Problem) -> BTreeMap<String, String> {
        match (&self.checker, self.compare) {
            (Some(command), _) => BTreeMap::from([(String::new(), command.clone())]),
            (None, Some(_)) => BTreeMap::new(),
            (None, None) => problem.header.checkers.clone(),
        }
    }

    fn time(&self, problem: &Problem) -> Option<Duration> {
        self.time_limit.or(problem.header.time)
    }

    fn memory_kib(&self, problem: &Problem) -> Option<u64> {
        self.memory_limit.or(problem.header.memory_kib)
    }

    /// All that a problem is held to, in the header's words.
    pub fn describe(&self, problem: &Problem) -> String {
        let header = &problem.header;
        let mut parts = vec![self.describe_limits(problem)];
        match &problem.puzzle {
            Some(puzzle) if header.is_attempt => {
                let mut words = [&puzzle.name].into_iter().chain(&header.dialects);
                parts.push(format!("like {}", words.join(" ")));
            }
            Some(puzzle) => parts.push(format!("model {}", puzzle.name)),
            None => {}
        }
        match self.leniency(problem) {
            None => parts.push("exact".to_owned()),
            Some(leniency) if leniency == Leniency::default() => {}
            Some(leniency) => parts.push(format!("compare {leniency}")),
        }
        for (dialect, command) in self.checkers(problem) {
            match dialect.as_str() {
                "" => parts.push(format!("checker {command}")),
                _ => parts.push(format!("checker {command} for {dialect}")),
            }
        }
        if let Some(command) = &header.interactor {
            parts.push(format!("interactor {command}"));
        }
        if header.files != Files::default() {
            parts.push(format!("files {}", header.files));
        }
        parts.join("; ")
    }

    fn describe_limits(&self, problem: &Problem) -> String {
        let time_remark = if self.time(problem).is_none() { " (default)" } else { "" };
        let least = LEAST_MEMORY_KIB >> 10;
        let memory_remark = match self.memory_kib(problem) {
            None => " (default)",
            Some(..LEAST_MEMORY_KIB) => {
                &format!(" (counted as {least} MiB, since an empty program takes much of that)")
            }
            Some(_) => "",
        };
        let limits = self.limits(problem);
        let seconds = limits.time.as_secs_f64();
        let mebibytes = limits.mebibytes();
        format!("limits {seconds} s{time_remark}, {mebibytes} MiB{memory_remark}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(rules: &Rules, header: &str) -> String {
        rules.describe(&Problem::new("one.rs".into(), Ok(header.into()), &[]))
    }

    #[test]
    fn an_option_overrules_the_header_which_overrules_the_default() {
        let header = "//! time-limit: 3 s\n//! memory-limit: 64\n//! compare: tokens\n\
            //! dialects: a b\n//! checker: all\n//! checker b: own\n//! files: in stdout";
        let none = Rules::default;
        assert_eq!(described(&none(), ""), "limits 2 s (default), 256 MiB (default)");
        assert_eq!(
            described(&none(), header),
            "limits 3 s, 64 MiB; compare tokens; checker all; checker own for b; files in stdout"
        );
        let limits = Rules {
            time_limit: Some(Duration::from_secs(5)),
            memory_limit: Some(32 << 10),
            ..none()
        };
        assert!(described(&limits, header).starts_with("limits 5 s, 32 MiB; "));
        let compare = Rules { compare: Leniency::parse("ignore-case").ok(), ..none() };
        assert!(described(&compare, header).contains("MiB; compare ignore-case; files"));
        let checker = Rules { checker: Some("mine".into()), exact: true, ..none() };
        assert!(described(&checker, header).contains("MiB; exact; checker mine; files"));
    }

    #[test]
    fn a_limit_that_is_raised_is_said_to_be() {
        let least = LEAST_MEMORY_KIB >> 10;
        let report = described(&Rules::default(), "//! memory-limit: 1\n//! interactor: talk");
        assert!(report.contains(&format!("1 MiB (counted as {least} MiB")), "{report}");
        assert!(report.ends_with("; interactor talk"));
    }
}
