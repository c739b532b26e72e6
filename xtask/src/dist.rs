//! `cargo xtask dist`.

use std::collections::BTreeSet;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use heptad_common::cli::Session;
use serde_json::{Value, json};
use xtask::cargo::{self, output_of};
use xtask::root;
use xtask::solvers::SOLVERS;

/// Each shell, and where it looks for a program's completions.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "share/bash-completion/completions/PROGRAM"),
    ("zsh", "share/zsh/site-functions/_PROGRAM"),
    ("fish", "share/fish/vendor_completions.d/PROGRAM.fish"),
    ("elvish", "share/elvish/lib/PROGRAM.elv"),
    ("powershell", "share/powershell/PROGRAM.ps1"),
];

pub(crate) fn dist(session: &mut Session) -> Result<()> {
    let programs = cargo::release_programs()?;
    let name = format!("heptad-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let folder = programs.with_file_name("dist");
    fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{name}.tar.gz"));
    let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::best()));
    // No owner and no date, so that the same programs give the same archive.
    let mut add = |path: &str, mode: u32, content: &[u8]| {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        header.set_mode(mode);
        header.set_mtime(1_000_000_000);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{name}/{path}"), content)
    };

    for program in SOLVERS.iter().map(|solver| solver.program) {
        let file_name = format!("{program}{EXE_SUFFIX}");
        let built = programs.join(&file_name);
        add(&format!("bin/{file_name}"), 0o755, &fs::read(&built)?)?;
        add(
            &format!("share/man/man1/{program}.1"),
            0o644,
            output_of(Command::new(&built).arg("man"))?.as_bytes(),
        )?;
        for (shell, place) in COMPLETIONS {
            let script = output_of(Command::new(&built).args(["completions", shell]))?;
            add(&place.replace("PROGRAM", program), 0o644, script.as_bytes())?;
        }
    }
    for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
        add(file, 0o644, &fs::read(root().join(file))?)?;
    }
    add(
        "LICENSE-THIRD-PARTY",
        0o644,
        third_party_licences()?.as_bytes(),
    )?;
    archive.into_inner()?.finish()?;
    session.record(&json!({ "archive": path }), |out| {
        writeln!(out, "{}", path.display())
    })
}

/// The notices of every crate that is linked into the programs.
fn third_party_licences() -> Result<String> {
    let tree = [
        "tree",
        "--locked",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
    ];
    let tree = output_of(cargo::command().args(tree).args(cargo::packages()))?;
    let linked: BTreeSet<&str> = tree
        .lines()
        .filter_map(|line| line.split(" (").next())
        .collect();
    let metadata = output_of(cargo::command().args([
        "metadata",
        "--locked",
        "--format-version=1",
        "--filter-platform=host-tuple",
    ]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut notices = String::new();
    for package in metadata["packages"]
        .as_array()
        .context("Cargo listed no packages")?
    {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null() || !linked.contains(title.as_str()) {
            continue;
        }
        notices += &format!("======== {title}: {} ========\n\n", field("license"));
        let files = fs::read_dir(Path::new(field("manifest_path")).with_file_name(""))?;
        for file in files
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<BTreeSet<_>>>()?
        {
            let name = file
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_uppercase();
            if file.is_file()
                && ["LICEN", "COPYRIGHT", "COPYING", "NOTICE"]
                    .iter()
                    .any(|start| name.starts_with(start))
            {
                notices += &(String::from_utf8_lossy(&fs::read(file)?) + "\n");
            }
        }
    }
    Ok(notices)
}
