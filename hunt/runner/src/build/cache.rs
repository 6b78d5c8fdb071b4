//! The cache of builds, keyed by a hash of all that each depends on.
//!
//! An entry is the folder `builds-1/KEY`, with the `product` and a `checksum` of it. It is written
//! under another name and renamed, so hunts that run at once see it whole or not at all. A hunt
//! takes its own link or copy, so an entry may be deleted at any time. A cache that cannot be read
//! or written only costs a build.

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use xxhash_rust::xxh3::Xxh3;

use crate::{Error, limits::MIB, process::without_spawning};

/// Past this many bytes, the entries that were used longest ago are removed.
const CAPACITY: u64 = 1024 * MIB;

/// A hash of all that a build depends on.
pub struct Key(Xxh3);

impl Key {
    pub fn new() -> Self {
        let mut key = Self(Xxh3::new());
        // A home folder may be shared between machines.
        key.add(env!("CARGO_PKG_VERSION")).add(env::consts::OS).add(env::consts::ARCH);
        key
    }

    pub fn add(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        let bytes = bytes.as_ref();
        self.0.update(&(bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
        self
    }

    pub fn finish(&self) -> String {
        format!("{:032x}", self.0.digest128())
    }
}

pub struct BuildCache {
    folder: PathBuf,
    capacity: u64,
}

impl BuildCache {
    pub fn new(root: &Path) -> Self {
        Self { folder: root.join("builds-1"), capacity: CAPACITY }
    }

    /// Fetches `product`, or else calls `make` to write it and stores it. `key` hashes all that the
    /// product depends on, and gives `None` if that cannot be known.
    pub fn fetch_or_make(
        &self,
        product: &Path,
        key: impl Fn() -> Option<Key>,
        make: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let name = || key().map(|key| key.finish());
        let Some(before) = name() else { return make() };
        if self.fetch(&before, product) {
            return Ok(());
        }
        make()?;
        // A header that was saved during the build may or may not be in the product.
        if name().as_ref() == Some(&before) {
            self.store(&before, product);
        }
        Ok(())
    }

    /// Counts a request for a product that is not there, and says how many there have been. The
    /// count is the length of the file `requests`, to which many hunts can append at once.
    pub fn count_request(&self, key: &str) -> u64 {
        let entry = self.folder.join(key);
        let count = || {
            fs::create_dir_all(&entry)?;
            let mut file =
                File::options().create(true).append(true).open(entry.join("requests"))?;
            file.write_all(b".")?;
            file.metadata()
        };
        count().map_or(0, |meta| meta.len())
    }

    /// Puts the product of `key` at `to`, if the cache has it undamaged.
    pub fn fetch(&self, key: &str, to: &Path) -> bool {
        let entry = self.folder.join(key);
        let Ok(expected) = fs::read(entry.join("checksum")) else { return false };
        let copied = link_or_copy(&entry.join("product"), to).and_then(|()| checksum(to));
        if copied.is_ok_and(|actual| actual.as_bytes() == expected) {
            let _ = File::open(&entry).and_then(|entry| entry.set_modified(SystemTime::now()));
            return true;
        }
        let _ = fs::remove_file(to).or_else(|_| fs::remove_dir_all(to));
        let _ = fs::remove_dir_all(entry);
        false
    }

    /// Stores `product` in place of what `key` had.
    pub fn replace(&self, key: &str, product: &Path) {
        let _ = fs::remove_dir_all(self.folder.join(key));
        self.store(key, product);
    }

    fn store(&self, key: &str, product: &Path) {
        let _ = self.write(key, product).and_then(|()| self.trim());
    }

    fn write(&self, key: &str, product: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let draft = tempfile::tempdir_in(&self.folder)?;
        link_or_copy(product, &draft.path().join("product"))?;
        fs::write(draft.path().join("checksum"), checksum(product)?)?;
        let entry = self.folder.join(key);
        if !entry.join("checksum").exists() {
            let _ = fs::remove_dir_all(&entry);
        }
        // This fails if another hunt was first, and its entry is as good.
        fs::rename(draft.path(), entry)
    }

    fn trim(&self) -> io::Result<()> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(&self.folder)?.flatten() {
            if let Ok(used) = entry.metadata().and_then(|meta| meta.modified()) {
                entries.push((used, entry.path()));
            }
        }
        entries.sort();
        let mut total = 0;
        for (_, entry) in entries.iter().rev() {
            let files = files_in(entry).unwrap_or_default();
            total += files.iter().flat_map(fs::metadata).map(|meta| meta.len()).sum::<u64>();
            if total > self.capacity {
                let _ = fs::remove_dir_all(entry);
            }
        }
        Ok(())
    }
}

/// `path` if it is a file, or else every file below it, in order.
fn files_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.symlink_metadata()?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        files.extend(files_in(&entry?.path())?);
    }
    files.sort();
    Ok(files)
}

fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            link_or_copy(&from.join(&name), &to.join(&name))?;
        }
    } else if fs::hard_link(from, to).is_err() {
        // A child that starts meanwhile would hold the copy open for writing, and the system
        // refuses to run such a file.
        without_spawning(|| fs::copy(from, to))?;
    }
    Ok(())
}

fn checksum(product: &Path) -> io::Result<String> {
    let mut sum = Key::new();
    for file in files_in(product)? {
        let name = file.strip_prefix(product).unwrap_or(&file);
        let mode = std::os::unix::fs::MetadataExt::mode(&file.metadata()?);
        sum.add(name.as_os_str().as_encoded_bytes()).add([u8::from(mode & 0o100 != 0)]);
        // A precompiled header is 100 MB, so it is read in pieces.
        let mut file = File::open(&file)?;
        let mut piece = Vec::new();
        while Read::by_ref(&mut file).take(MIB).read_to_end(&mut piece)? > 0 {
            sum.add(&piece);
            piece.clear();
        }
    }
    Ok(sum.finish())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn store(cache: &BuildCache, key: &str) {
        let built = tempfile::tempdir().unwrap();
        fs::create_dir(built.path().join("package")).unwrap();
        fs::write(built.path().join("package/class"), key.repeat(1000)).unwrap();
        cache.store(key, built.path());
    }

    fn has(cache: &BuildCache, key: &str) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let to = folder.path().join("classes");
        let found = cache.fetch(key, &to);
        let text = fs::read_to_string(to.join("package/class")).ok();
        assert_eq!(text, found.then(|| key.repeat(1000)));
        found
    }

    #[test]
    fn a_damaged_entry_is_a_miss_and_can_be_stored_again() {
        let root = tempfile::tempdir().unwrap();
        let cache = BuildCache::new(root.path());
        let damages: [fn(&Path) -> io::Result<()>; 3] = [
            |entry| fs::write(entry.join("product/package/class"), "a"),
            |entry| fs::remove_file(entry.join("product/package/class")),
            |entry| fs::remove_file(entry.join("checksum")),
        ];
        for damage in damages {
            store(&cache, "a");
            assert!(has(&cache, "a"));
            damage(&cache.folder.join("a")).unwrap();
            assert!(!has(&cache, "a"));
        }
        store(&cache, "a");
        assert!(has(&cache, "a"));
    }

    #[test]
    fn the_entry_that_was_used_longest_ago_goes_first() {
        let root = tempfile::tempdir().unwrap();
        let cache = BuildCache { capacity: 2500, ..BuildCache::new(root.path()) };
        for (key, hours) in [("a", 2), ("b", 1)] {
            store(&cache, key);
            let then = SystemTime::now() - Duration::from_secs(3600 * hours);
            File::open(cache.folder.join(key)).unwrap().set_modified(then).unwrap();
        }
        assert!(has(&cache, "a"));
        store(&cache, "c");
        assert_eq!(["a", "b", "c"].map(|key| has(&cache, key)), [true, false, true]);
    }

    #[test]
    fn hunts_that_store_at_once_leave_one_whole_entry() {
        let root = tempfile::tempdir().unwrap();
        let cache = BuildCache::new(root.path());
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| (has(&cache, "a"), store(&cache, "a")));
            }
        });
        assert!(has(&cache, "a"));
        assert_eq!(fs::read_dir(&cache.folder).unwrap().count(), 1);
    }
}
