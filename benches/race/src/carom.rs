//! Carom as its users have it: the `carom` program, from a plain release build.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::outcome::Outcome;
use crate::setup::Setup;

pub struct Carom {
    pub program: PathBuf,
}

impl Carom {
    pub fn build() -> Result<Self> {
        let package = Path::new(env!("CARGO_MANIFEST_DIR"));
        let target = package.join("target/carom");
        let status = Command::new("cargo")
            .args(["build", "--release", "--locked", "--no-default-features", "--features", "cli"])
            .arg("--target-dir")
            .arg(&target)
            .current_dir(package.join("../.."))
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .env_remove("CFLAGS")
            .status()?;
        ensure!(status.success(), "Carom did not build");
        Ok(Self { program: target.join(format!("release/carom{EXE_SUFFIX}")) })
    }

    pub fn run(&self, setup: &Setup, threads: usize) -> Result<Outcome> {
        let folder = tempfile::tempdir()?;
        let scene = folder.path().join("case.ron");
        std::fs::write(&scene, setup.to_string())?;
        let (seconds, threads) = (setup.seconds().to_string(), threads.to_string());
        let options = ["--json", "--time", &seconds, "--threads", &threads];
        Outcome::of(Command::new(&self.program).arg("run").arg(scene).args(options))
    }
}
