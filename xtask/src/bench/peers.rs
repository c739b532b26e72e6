//! Getting the peers, at pinned versions.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xtask::cargo::{self, output_of};
use xtask::root;

/// Each script in `xtask/peers`, and the package that it needs.
const PYTHON_PEERS: [(&str, &str); 4] = [
    ("dice_icepool.py", "icepool==2.1.3"),
    ("fibonacci_flint.py", "python-flint==0.9.0"),
    ("fibonacci_gmp.py", "gmpy2==2.3.2"),
    ("pi_numpy.py", "numpy==2.4.6"),
];

/// Puts a peer under `folder`, and returns the words that start it.
pub(super) fn install(peer: &str, folder: &Path) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    let source = root().join("xtask").join("peers").join(peer);
    if let Some((_, package)) = PYTHON_PEERS.iter().find(|(script, _)| *script == peer) {
        let environment = folder.join("python");
        let python = environment.join("bin").join("python");
        if !python.exists() {
            output_of(
                Command::new("python3")
                    .args(["-m", "venv"])
                    .arg(environment),
            )?;
        }
        output_of(Command::new(&python).args([
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            package,
        ]))?;
        return Ok(vec![python, source]);
    }
    if let Some(name) = peer.strip_suffix(".c") {
        let program = folder.join(name);
        output_of(
            Command::new("cc")
                .args(["-O2", "-o"])
                .args([&program, &source]),
        )?;
        return Ok(vec![program]);
    }
    if peer == "ogsolve" {
        // It is under the GPL, so it is only ever run.
        output_of(
            cargo::command()
                .args(["install", "--quiet", "ogsolve@0.0.7", "--root"])
                .arg(folder),
        )?;
        return Ok(vec![folder.join("bin").join(peer)]);
    }
    if peer.ends_with(".gp") {
        return Ok(vec![on_path("gp")?, "-qf".into(), "-s100M".into(), source]);
    }
    Ok(vec![on_path(peer)?])
}

fn on_path(program: &str) -> Result<PathBuf> {
    output_of(Command::new("sh").args(["-c", "command -v \"$0\"", program]))
        .with_context(|| format!("{program} is not installed"))?;
    Ok(program.into())
}
