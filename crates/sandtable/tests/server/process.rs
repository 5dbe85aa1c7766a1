//! Starting and killing a server.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use crate::client::Client;

/// A server that is killed, with no warning, when this is dropped.
pub(crate) struct Server {
    pub(crate) process: Child,
    address: String,
}

pub(crate) fn sandtable() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    command.env_remove("SANDTABLE_PASSPHRASE");
    command
}

/// The command that serves on a free port of loopback.
pub(crate) fn serve() -> Command {
    let mut command = sandtable();
    command.args(["serve", "--host", "127.0.0.1", "--port", "0"]);
    command
}

impl Server {
    pub(crate) fn start(data: &Path) -> Self {
        Self::run(serve().arg("--data").arg(data))
    }

    pub(crate) fn run(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let first_line =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: first_line.rsplit(' ').next().unwrap().to_owned() }
    }

    /// A client with connections of its own.
    pub(crate) fn client(&self) -> Client {
        Client::new(&self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
