//! The flags that say what a solver may use.

use std::time::Duration;

use clap::{Args, ValueEnum};
use matchplay::{Failure, VectorLevel};
use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub time_limit: TimeLimit,
    /// The widest vector instructions to use
    #[arg(
        long,
        value_name = "LEVEL",
        env = "MATCHPLAY_VECTORS",
        default_value = "best",
        hide_short_help = true
    )]
    pub vectors: Vectors,
}

#[derive(Args, Clone, Copy, Default)]
pub struct TimeLimit {
    /// Stop after this many seconds, with exit status 3
    #[arg(id = "time_limit", long = "time-limit", value_name = "S", value_parser = seconds)]
    pub duration: Option<Duration>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Threads {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn pool(self) -> Result<ThreadPool, Failure> {
        // To rayon, 0 is all cores.
        let builder = ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        builder.build().map_err(|error| {
            let cause = "for lack of memory or by a limit on their number";
            Failure::new(format!(
                "cannot start threads, {cause}: {error}; try fewer with --threads"
            ))
        })
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Vectors {
    Baseline,
    Sse4,
    Avx2,
    #[default]
    Best,
}

impl From<Vectors> for VectorLevel {
    fn from(vectors: Vectors) -> Self {
        match vectors {
            Vectors::Baseline => Self::Baseline,
            Vectors::Sse4 => Self::Sse4,
            Vectors::Avx2 => Self::Avx2,
            Vectors::Best => Self::Best,
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected seconds, 0 or more")
}
