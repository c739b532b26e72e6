//! `cargo xtask web`: the programs as WebAssembly, and the page that runs them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use heptad_common::cli::Session;
use serde_json::json;
use xtask::cargo::{self, output_of};
use xtask::root;
use xtask::solvers::SOLVERS;

const TARGET: &str = "wasm32-wasip1";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Builds the site, and then serves it if a port is given.
pub(crate) fn web(port: Option<u16>, session: &mut Session) -> Result<()> {
    let source = root().join("xtask").join("web");
    // All that can be missing is found before the long build.
    let node = check_node()?;
    let sysroot = find_target()?;
    install_packages(&source, &node)?;
    build_programs(sysroot.as_deref(), &source.join("programs"))?;
    run(vite(&source).args(["build", "--logLevel=warn"]))?;

    let site = root().join("target").join("web");
    session.record(&json!({ "path": site }), |out| {
        writeln!(out, "{}", site.display())
    })?;
    let Some(port) = port else {
        return Ok(());
    };
    session.out().flush()?;
    run(vite(&source).args(["preview", "--host=localhost", &format!("--port={port}")]))
}

/// Returns Node's version, if Vite runs on it.
fn check_node() -> Result<String> {
    let needs = "the page needs npm, with Node.js 20.19 or a later 20, or 22.12 or later";
    let version = output_of(Command::new("node").arg("--version")).context(needs)?;
    let version = version.trim().trim_start_matches('v');
    ensure!(runs_vite(version), "{needs}; this is {version}");
    Ok(version.to_owned())
}

/// Vite's `engines` are `^20.19.0 || >=22.12.0`.
fn runs_vite(node: &str) -> bool {
    let mut parts = node.split('.').map_while(|part| part.parse::<u32>().ok());
    matches!(
        (parts.next(), parts.next()),
        (Some(20), Some(19..)) | (Some(22), Some(12..)) | (Some(23..), Some(_))
    )
}

/// Makes sure of the target's standard library. Returns its folder, unless the toolchain has it.
fn find_target() -> Result<Option<PathBuf>> {
    let print = ["--print=target-libdir", "--target", TARGET];
    let installed = output_of(Command::new("rustc").current_dir(root()).args(print))?;
    if Path::new(installed.trim()).is_dir() {
        return Ok(None);
    }
    let built = root().join("target").join("wasi-sysroot");
    if built.is_dir() {
        return Ok(Some(built));
    }
    let add = ["target", "add", TARGET];
    run(Command::new("rustup").current_dir(root()).args(add)).with_context(|| {
        format!(
            "Rust's {TARGET} target is missing; get it with `rustup target add {TARGET}`, or \
             build it with `.ci/wasi-target`"
        )
    })?;
    Ok(None)
}

/// Installs the npm packages, unless this lock file and this Node have installed them already.
fn install_packages(source: &Path, node: &str) -> Result<()> {
    let lock = fs::read_to_string(source.join("package-lock.json"))?;
    let wanted = format!("Node {node}\n{lock}");
    let stamp = source.join("node_modules").join(".installed");
    if fs::read_to_string(&stamp).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    run(Command::new(NPM).current_dir(source).arg("ci"))
        .context("cannot get the page's npm packages")?;
    // npm succeeds even when it leaves out Vite's native code, which is an optional package.
    let load = ["--input-type=module", "--eval=await import('vite')"];
    run(Command::new("node").current_dir(source).args(load))
        .context("npm installed a Vite that does not start")?;
    Ok(fs::write(stamp, wanted)?)
}

fn build_programs(sysroot: Option<&Path>, folder: &Path) -> Result<()> {
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    flags.extend(sysroot.map(|path| format!("--sysroot={}", path.display())));
    // Panic messages name source files, and the site should not publish the builder's folders.
    let home = std::env::home_dir();
    flags.extend(home.map(|home| format!("--remap-path-prefix={}=~", home.display())));

    let built = cargo::folder_of_programs(
        cargo::command()
            .args(["build", "--release", "--locked", "--target", TARGET])
            .args(cargo::packages())
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")),
    )?;
    fs::create_dir_all(folder)?;
    for solver in SOLVERS {
        let name = format!("{}.wasm", solver.program);
        fs::copy(built.join(&name), folder.join(&name))
            .with_context(|| format!("cannot copy {name}"))?;
    }
    Ok(())
}

fn vite(source: &Path) -> Command {
    let mut vite = Command::new("node");
    vite.current_dir(source)
        .arg("node_modules/vite/bin/vite.js");
    vite
}

/// Runs a command that talks to the user through standard error, which leaves the result alone
/// on standard output.
fn run(command: &mut Command) -> Result<()> {
    output_of(command.stdout(std::io::stderr())).map(drop)
}
