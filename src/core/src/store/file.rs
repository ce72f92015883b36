//! Reading, locking and writing the files of every store.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The version of every format that this release writes.
pub const SCHEMA_VERSION: u32 = 2;
const MAX_FILE_BYTES: u64 = 256 << 20;
const LOCK_PATIENCE: Duration = Duration::from_secs(20);

/// A stored file that cannot be used. It is left as it is.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages describe the variants")]
pub enum StoreError {
    #[error("cannot use {}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{} is damaged ({problem}); restore it from git or delete it", path.display())]
    Damaged { path: PathBuf, problem: String },
    #[error("{} has git conflict markers; `npx self-heal merge` resolves them", path.display())]
    Conflicted { path: PathBuf },
    #[error("{} has schemaVersion {version}, from a newer release; upgrade self-heal", path.display())]
    Newer { path: PathBuf, version: u32 },
    #[error("{} is over the limit of {} MB for one file; if it is there, restore it from git or delete it", path.display(), MAX_FILE_BYTES >> 20)]
    TooLarge { path: PathBuf },
}

impl StoreError {
    pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |source| Self::Io { path: path.into(), source }
    }
}

/// Everything readable in a store, and what is wrong with the rest.
#[derive(Debug)]
pub struct Loaded<T> {
    /// What could be read.
    pub items: Vec<T>,
    /// One error for each file that could not be, or not wholly.
    pub problems: Vec<StoreError>,
}

impl<T> FromIterator<Result<T, StoreError>> for Loaded<T> {
    fn from_iter<I: IntoIterator<Item = Result<T, StoreError>>>(results: I) -> Self {
        let mut loaded = Self { items: Vec::new(), problems: Vec::new() };
        for result in results {
            match result {
                Ok(item) => loaded.items.push(item),
                Err(problem) => loaded.problems.push(problem),
            }
        }
        loaded
    }
}

/// Parses JSON that came from `path`, after checking its `schemaVersion`.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T, StoreError> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Versioned {
        schema_version: u32,
    }
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |error: serde_json::Error| match text.lines().any(|line| line.starts_with("<<<<<<<")) {
        true => StoreError::Conflicted { path: path.into() },
        false => StoreError::Damaged { path: path.into(), problem: error.to_string() },
    };
    match serde_json::from_str::<Versioned>(text).map_err(damaged)?.schema_version {
        version if version > SCHEMA_VERSION => Err(StoreError::Newer { path: path.into(), version }),
        _ => serde_json::from_str(text).map_err(damaged),
    }
}

/// Reads a stored JSON file. `None` means that there is none.
pub fn read_versioned<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, StoreError> {
    read_text(path)?.map(|text| parse_versioned(&text, path)).transpose()
}

pub(super) fn read_text(path: &Path) -> Result<Option<String>, StoreError> {
    let not_text = |_| StoreError::Damaged { path: path.into(), problem: "it is not UTF-8".into() };
    read_bytes(path)?.map(|bytes| String::from_utf8(bytes).map_err(not_text)).transpose()
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

pub(super) fn read_bytes(path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
    match fs::metadata(path) {
        Err(error) if is_absent(&error) => Ok(None),
        Ok(metadata) if metadata.len() > MAX_FILE_BYTES => Err(StoreError::TooLarge { path: path.into() }),
        _ => fs::read(path).map(Some).map_err(StoreError::at(path)),
    }
}

/// The files with `extension` (`*` for any but a draft's) in `folder`, and in its subfolders if `deep`, sorted.
pub(super) fn list(folder: &Path, extension: &str, deep: bool) -> Result<Vec<PathBuf>, StoreError> {
    let entries = match fs::read_dir(folder) {
        Err(error) if is_absent(&error) => return Ok(Vec::new()),
        entries => entries.map_err(StoreError::at(folder))?,
    };
    let mut paths = Vec::new();
    for entry in entries {
        let entry = entry.map_err(StoreError::at(folder))?;
        let (path, is_folder) = (entry.path(), entry.file_type().is_ok_and(|kind| kind.is_dir()));
        if is_folder && deep {
            paths.extend(list(&path, extension, deep)?);
        } else if !is_folder
            && path.extension().is_some_and(|it| it == extension || extension == "*" && it != "tmp")
        {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// Replaces `path` whole or not at all, whenever the process dies or the disk fills.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(StoreError::TooLarge { path: path.into() });
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    let write = || {
        fs::create_dir_all(folder)?;
        // Made with `File::create_new`, so that it gets the usual permissions and not private ones.
        let mut draft =
            tempfile::Builder::new().suffix(".tmp").make_in(folder, |path| File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_data()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(StoreError::at(path))
}

/// Keeps other processes from changing the files of `folder` until the result is dropped.
pub(super) fn lock(folder: &Path) -> Result<File, StoreError> {
    let acquire = || {
        fs::create_dir_all(folder)?;
        // Only Unix can lock a folder itself, which leaves no lock file among the committed ones.
        let handle = if cfg!(unix) { File::open(folder) } else { File::create(folder.join("lock.tmp")) }?;
        let started = Instant::now();
        loop {
            match handle.try_lock() {
                Ok(()) => return Ok(handle),
                Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_PATIENCE => {
                    std::thread::sleep(Duration::from_millis(2));
                }
                Err(TryLockError::WouldBlock) => {
                    let why = "another process keeps it locked; try again when that has ended";
                    return Err(io::Error::new(ErrorKind::WouldBlock, why));
                }
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    };
    acquire().map_err(StoreError::at(folder))
}
