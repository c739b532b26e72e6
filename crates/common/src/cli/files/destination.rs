//! Saving a file by writing beside it and renaming, so that its path always holds a whole version.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use crate::text::quoted_path;

/// Linux follows as many.
const MAX_LINKS: usize = 40;

/// A path that was found fit to be written.
#[derive(Debug, Clone)]
pub struct Destination {
    /// As the user typed it.
    path: PathBuf,
    /// Where its links lead. `None` for an open stream or a device, which is written to as it is.
    file: Option<PathBuf>,
    is_private: bool,
}

impl Destination {
    pub(super) fn checked(path: &Path) -> Result<Self> {
        let old = fs::metadata(path).ok();
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!names_folder && !path.is_dir(), "it is a folder");
        let file = match &old {
            Some(old) if !old.is_file() || is_open_stream(path) => None,
            _ => Some(follow_links(path)?),
        };
        if let Some(file) = &file {
            ensure!(file.file_name().is_some(), "it has no name");
            ensure!(folder_of(file).is_dir(), "its folder does not exist");
            if let Some(old) = old {
                ensure!(!old.permissions().readonly(), "it is read-only");
                // A rename asks only for leave to write to the folder.
                File::options().append(true).open(file)?;
            } else if let Err(error) = fs::symlink_metadata(file) {
                ensure!(error.kind() == io::ErrorKind::NotFound, error);
            }
            create_beside(file, true).context("no file can be made in its folder")?;
        }
        Ok(Self {
            path: path.to_owned(),
            file,
            is_private: false,
        })
    }

    /// Lets only its owner read the file, on Unix.
    pub fn private(self) -> Self {
        Self {
            is_private: true,
            ..self
        }
    }

    /// The path as the user typed it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file that will be replaced, behind any links. `None` for an open stream or a device.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Replaces the file with what `write` writes.
    ///
    /// # Errors
    /// If `write` or the system fails. The old file is then untouched.
    pub fn save(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut draft = self.begin()?;
        write(&mut draft)?;
        draft.commit()
    }

    /// Starts a new version, for output that is written bit by bit.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn begin(&self) -> Result<Draft> {
        let (file, rename) = self.open().with_context(|| cannot_write(&self.path))?;
        Ok(Draft {
            path: self.path.clone(),
            writer: BufWriter::with_capacity(1 << 16, file),
            rename,
        })
    }

    fn open(&self) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
        let Some(target) = &self.file else {
            // Opened afresh, a redirected stream would have its own offset, and be overwritten.
            let file = match standard_stream(&self.path) {
                Some(stream) => stream,
                None => File::options().append(true).open(&self.path)?,
            };
            return Ok((file, None));
        };
        let (file, draft) = create_beside(target, self.is_private)?;
        if let (Ok(old), true) = (fs::metadata(target), cfg!(unix) && !self.is_private) {
            file.set_permissions(old.permissions())?;
        }
        Ok((file, Some((draft, target.clone()))))
    }
}

/// A new version of a file. Dropped without [`Draft::commit`], it leaves the old one.
#[derive(Debug)]
pub struct Draft {
    path: PathBuf,
    writer: BufWriter<File>,
    rename: Option<(TempPath, PathBuf)>,
}

impl Draft {
    /// Puts it in the old version's place.
    ///
    /// # Errors
    /// If the system fails, as on a full disk.
    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        let Some((draft, target)) = self.rename else {
            return Ok(());
        };
        (self.writer.get_ref().sync_all())
            .and_then(|()| Ok(draft.persist(&target)?))
            .with_context(|| cannot_write(&self.path))?;
        // This makes the rename last. Where a folder cannot be synced, one version is still whole.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn explain(&self, error: io::Error) -> io::Error {
        io::Error::new(
            error.kind(),
            format!("{}: {error}", cannot_write(&self.path)),
        )
    }
}

impl Write for Draft {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer
            .write(bytes)
            .map_err(|error| self.explain(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.explain(error))
    }
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", quoted_path(path))
}

fn create_beside(target: &Path, is_private: bool) -> io::Result<(File, TempPath)> {
    let mut options = File::options();
    options.write(true).create_new(true);
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let draft = tempfile::Builder::new()
        .prefix(".heptad-")
        .make_in(folder_of(target), |path| options.open(path))?;
    Ok(draft.into_parts())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| *folder != "")
        .unwrap_or(Path::new("."))
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
pub(super) fn follow_links(path: &Path) -> Result<PathBuf> {
    (links(path).last())
        .filter(|end| !end.is_symlink())
        .context("its links form a loop")
}

/// The path, and then each place that its links lead through.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1)
}

/// Whether the path names a file that the program was given open, as `/dev/fd/3` does, or as
/// `/dev/stdout` and `all.txt` do after `>> all.txt`.
fn is_open_stream(path: &Path) -> bool {
    let is_descriptor = |link: PathBuf| {
        let folder = fs::canonicalize(folder_of(&link)).unwrap_or_default();
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    };
    links(path).any(is_descriptor) || standard_stream(path).is_some()
}

/// A second handle on standard output or standard error, if the path leads to it.
#[cfg(unix)]
fn standard_stream(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let identity = |found: io::Result<fs::Metadata>| found.ok().map(|it| (it.dev(), it.ino()));
    let named = identity(fs::metadata(path))?;
    [io::stdout().as_fd(), io::stderr().as_fd()]
        .into_iter()
        .filter_map(|stream| stream.try_clone_to_owned().ok().map(File::from))
        .find(|stream| identity(stream.metadata()) == Some(named))
}

#[cfg(not(unix))]
fn standard_stream(_: &Path) -> Option<File> {
    None
}
