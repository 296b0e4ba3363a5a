//! Everything that can happen to a [`Run`](super::run::Run) from outside, and its written form.

use serde::{Deserialize, Serialize};

use super::{Command, CommandError};
use crate::ids::{BallId, LineId};
use crate::scene::SceneError;
use crate::scene::change::Change;

use crate::scene::values::ron;
use crate::scene::write::{Written, tuple};

/// An outside influence. Recordings hold these, under these names.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Event {
    /// It changes the world, and leaves the scene alone.
    Command(#[serde(with = "CommandForm")] Command),
    /// It changes the scene, and the world with it. Before the first tick, it starts the run anew.
    Edit(Vec<Change>),
}

/// Why an [`Event`] was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each only wraps an error")]
pub enum EventError {
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error(transparent)]
    Scene(#[from] SceneError),
}

impl Event {
    /// As RON, on one line.
    pub fn to_text(&self) -> String {
        match self {
            Self::Command(command) => tuple("Command", &[command]),
            Self::Edit(changes) => tuple("Edit", &[changes]),
        }
    }
}

impl Written for Command {
    fn inline(&self) -> String {
        #[derive(Serialize)]
        #[serde(transparent)]
        struct Form<'a>(#[serde(with = "CommandForm")] &'a Command);
        ron().to_string(&Form(self)).expect("a command holds only numbers, switches and words")
    }
}

// Deriving on the types themselves would make their written form part of the library's API.

#[derive(Serialize, Deserialize)]
#[serde(remote = "Command", deny_unknown_fields)]
enum CommandForm {
    SetGravity([f64; 2]),
    SetBounce(f64),
    SetFriction(f64),
    SetRolling(f64),
    SetDrag(f64),
    SetAttraction(f64),
    Steer {
        direction: f64,
        walk: bool,
        jet: bool,
    },
    Tilt {
        #[serde(with = "LineForm")]
        line: LineId,
        degrees: f64,
    },
    SetTilt {
        #[serde(with = "LineForm")]
        line: LineId,
        degrees: f64,
    },
    AddBall {
        pos: [f64; 2],
        vel: [f64; 2],
        radius: f64,
        mass: f64,
    },
    RemoveBall(#[serde(with = "BallForm")] BallId),
    Hold {
        #[serde(with = "BallForm")]
        ball: BallId,
        at: [f64; 2],
    },
    Release {
        #[serde(with = "BallForm")]
        ball: BallId,
        vel: Option<[f64; 2]>,
    },
    HoldBody {
        #[serde(with = "LineForm")]
        line: LineId,
        by: [f64; 2],
        at: [f64; 2],
    },
    ReleaseBody {
        #[serde(with = "LineForm")]
        line: LineId,
        vel: Option<[f64; 2]>,
    },
    PlaceBall {
        #[serde(with = "BallForm")]
        ball: BallId,
        pos: [f64; 2],
    },
    Key {
        key: String,
        down: bool,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "BallId", transparent)]
struct BallForm(u64);

#[derive(Serialize, Deserialize)]
#[serde(remote = "LineId", transparent)]
struct LineForm(u32);
