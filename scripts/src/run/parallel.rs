//! Spreads jobs over the cores, with a runner for each.

use super::Runner;
use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

impl Runner {
    /// Hands the results to `done` in the order of the jobs, each as soon as it can.
    pub fn in_parallel<'a, Job: Sync, Done: Send>(
        &mut self,
        jobs: &'a [Job],
        work: impl Fn(&mut Self, &'a Job) -> Done + Sync,
        mut done: impl FnMut(&'a Job, Done) -> Result<()>,
    ) -> Result<()> {
        let workers = thread::available_parallelism().map_or(1, usize::from).min(jobs.len());
        let mut others = (1..workers).map(|_| Self::new()).collect::<Result<Vec<_>>>()?;
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for runner in others.iter_mut().chain([self]) {
                let sender = sender.clone();
                let next = &next;
                let work = &work;
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    let mut mine = indices.take_while(|&index| index < jobs.len());
                    mine.try_for_each(|index| sender.send((index, work(runner, &jobs[index]))).ok())
                });
            }
            drop(sender);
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
}
