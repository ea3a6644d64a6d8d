//! Building the page: the WebAssembly, its bindings, and then the bundle.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::{cargo, root};

const TARGET: &str = "wasm32-unknown-unknown";
/// The compiler to take from conda-forge, which has the target for this one.
const CONDA_RUST: &str = "1.96.0";

pub(crate) fn run(serve: bool) -> Result<()> {
    let (page, built) = (root().join("crates/puzzle-web"), root().join("target/wasm"));
    if !succeeds(npm(&page).arg("--version")) {
        bail!("the page is bundled with npm: install Node.js 20.19 or later, from https://nodejs.org");
    }
    let build =
        ["build", "--locked", "--package", "puzzle-web", "--profile", "web", "--target", TARGET, "--target-dir"];
    crate::run(wasm_cargo()?.args(build).arg(&built))?;
    let bindgen = ["run", "--locked", "--package", "puzzle-bindgen", "--features", "bindgen", "--"];
    crate::run(cargo().args(bindgen).arg(built.join(TARGET).join("web/puzzle_web.wasm")).arg(page.join("generated")))?;

    let changed = |file: &str| fs::metadata(page.join(file)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        crate::run(npm(&page).args(["ci", "--no-audit", "--no-fund"]))?;
    }
    crate::run(npm(&page).args(["run", "build"]))?;
    if serve { crate::run(npm(&page).args(["run", "serve"])) } else { Ok(()) }
}

fn succeeds(command: &mut Command) -> bool {
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

fn npm(folder: &Path) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(folder);
    command
}

/// A cargo whose compiler has the target, which is installed if need be.
fn wasm_cargo() -> Result<Command> {
    let folder = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    let has_target = Path::new(String::from_utf8(folder.context("cannot start rustc")?.stdout)?.trim()).is_dir();
    let tools = root().join("target/wasm-toolchain");
    let has_own = tools.join("bin/cargo").exists();
    if has_target || (!has_own && succeeds(Command::new("rustup").args(["target", "add", TARGET]))) {
        return Ok(cargo());
    }

    // Where rustup cannot fetch the target, conda-forge has it, with a compiler of its own.
    let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")];
    let create = ["create", "--yes", "--channel", "conda-forge", "--prefix"];
    if !has_own && !succeeds(Command::new("micromamba").args(create).arg(&tools).args(packages)) {
        bail!("Rust has no target {TARGET}: add it with `rustup target add {TARGET}`, or install micromamba");
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let mut command = Command::new(tools.join("bin/cargo"));
    command
        .current_dir(root())
        .env("PATH", env::join_paths([tools.join("bin")].into_iter().chain(env::split_paths(&path)))?);
    Ok(command)
}
