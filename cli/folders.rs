//! `gridproof check` on problems' folders.

use crate::{interrupt::is_interrupted, terminal, watch::watch};
use gridproof_engine::report::Report;
use gridproof_hunt::FolderCheck;
use std::{path::PathBuf, time::Instant};

/// The folders of one run, and how each is checked.
#[derive(Default)]
pub struct Folders {
    pub dirs: Vec<PathBuf>,
    pub check: FolderCheck,
}

impl Folders {
    /// Checks the folders, and adds a part for each to the report. Whole folders are dealt to the
    /// shards in turn.
    pub fn check_into(&self, report: &mut Report) {
        let shard = report.shard;
        for (place, dir) in (0..).zip(&self.dirs) {
            let started = Instant::now();
            let mut part = FolderCheck::unchecked(dir);
            if place % shard.count() + 1 != shard.number() {
                part.folder.get_or_insert_default().elsewhere = true;
            } else if is_interrupted() {
                part.complete = false;
            } else {
                part =
                    watch(&terminal::shown(dir), |show| self.check.run(dir, is_interrupted, show));
            }
            report.push(part, started.elapsed().as_secs_f64());
        }
    }
}
