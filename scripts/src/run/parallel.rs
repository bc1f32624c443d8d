//! Spreads jobs over the cores.

use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

/// Hands the results to `done` in the order of the jobs, each as soon as it can.
pub fn in_parallel<'a, Job: Sync, Done: Send>(
    jobs: &'a [Job],
    work: impl Fn(&'a Job) -> Done + Sync,
    mut done: impl FnMut(&'a Job, Done) -> Result<()>,
) -> Result<()> {
    let next = AtomicUsize::new(0);
    let take_jobs = |results: Sender<(usize, Done)>| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { break };
            // Nobody listens once `done` has failed.
            if results.send((index, work(job))).is_err() {
                break;
            }
        }
        super::clean_up();
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, cores.min(jobs.len())) {
            scope.spawn(|| take_jobs(sender));
        }
        let mut waiting = HashMap::new();
        let mut turn = 0;
        for (index, result) in results {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&turn) {
                done(&jobs[turn], result)?;
                turn += 1;
            }
        }
        Ok(())
    })
}
