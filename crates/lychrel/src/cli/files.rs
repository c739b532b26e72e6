//! Reading shards, and replacing files so that a crash loses nothing.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use heptad_common::text::quoted_path;
use heptad_lychrel::Findings;

/// A real shard has some kilobytes.
const LARGEST_SHARD: u64 = 1 << 24;

pub(super) fn read_shard(path: &Path) -> Result<(String, Findings)> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_SHARD).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", quoted_path(path)))?;
    ensure!(
        !bytes.is_empty(),
        "{} is empty; its job may not have finished",
        quoted_path(path)
    );
    let findings = serde_json::from_str(decode(&bytes).trim_start_matches('\u{feff}'))
        .with_context(|| format!("{} is not the JSON of count or records", quoted_path(path)))?;
    Ok((path.to_string_lossy().into_owned(), findings))
}

/// Windows PowerShell redirects output as UTF-16.
fn decode(bytes: &[u8]) -> String {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes).into_owned(),
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// The file that a path leads to, whether or not it exists yet. Its folder must.
pub(super) fn resolve(path: &Path) -> Result<PathBuf> {
    ensure!(!path.is_dir(), "{} is a folder", quoted_path(path));
    if path.exists() {
        return Ok(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
    }
    let absolute = std::path::absolute(path)?;
    let folder = absolute
        .parent()
        .and_then(|folder| folder.canonicalize().ok());
    let resolved = folder
        .zip(absolute.file_name())
        .map(|(folder, file)| folder.join(file));
    resolved.with_context(|| format!("the folder of {} does not exist", quoted_path(path)))
}

/// Writes beside the file, syncs, and then renames, so the path always holds a whole version.
pub(super) fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let buffered = |file: &File| {
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        anyhow::Ok(writer.flush()?)
    };
    let target = resolve(path)?;
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device is written to, never replaced.
        return buffered(&File::create(&target)?);
    }
    let folder = target.parent().unwrap_or(Path::new("."));
    // Unlike the default, this leaves the new file's permissions to the umask.
    let draft = tempfile::Builder::new()
        .prefix(".lychrel-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    buffered(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    // This makes the rename last. Where a folder cannot be synced, the old version is still whole.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
