//! Where the cache is.

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use std::{env, path::PathBuf};

/// The folder that keeps failing inputs and builds. `XDG_CACHE_HOME` counts on macOS too.
pub fn folder() -> Option<PathBuf> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let native = || Some(choose_native_strategy().ok()?.cache_dir());
    let caches = set("XDG_CACHE_HOME").filter(|folder| folder.is_absolute()).or_else(native);
    set("GRIDPROOF_CACHE").or(caches.map(|folder| folder.join("gridproof")))
}
