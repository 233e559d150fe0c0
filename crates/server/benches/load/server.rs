//! The server under load: a process of its own, which is usually this same program again.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use boardhouse_server::Settings;
use clap::Parser;
use futures_util::future::try_join_all;
use tonic::transport::{Channel, Endpoint};

const SERVE: &str = "serve";

#[derive(Parser)]
struct ServeArgs {
    #[command(flatten)]
    settings: Settings,
}

pub fn is_this_process() -> bool {
    env::args().nth(1).is_some_and(|word| word == SERVE)
}

pub fn serve() -> Result<()> {
    boardhouse_server::serve(&ServeArgs::parse_from(env::args().skip(1)).settings)
}

fn endpoint(at: SocketAddr) -> Result<Endpoint> {
    Ok(Endpoint::from_shared(format!("http://{at}"))?)
}

pub async fn connect_from(source: Ipv4Addr, at: SocketAddr) -> Result<Channel> {
    Ok(endpoint(at)?.local_address(Some(source.into())).connect().await?)
}

pub struct Server {
    process: Child,
    folder: PathBuf,
    pub address: SocketAddr,
}

impl Server {
    /// `number` tells it from any other that runs beside it.
    pub fn start(mut program: Command, number: usize, database: Option<&str>) -> Result<Server> {
        // Not the system's temporary folder, which may be in memory, where fsync costs nothing.
        let folder =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("load-{}-{number}", process::id()));
        fs::create_dir_all(&folder)?;
        let process = program
            .args([SERVE, "--listen=127.0.0.1:0", "--log-level=warn", "--database"])
            .arg(database.unwrap_or("load.db"))
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", program.get_program().display()))?;
        let mut server = Server { process, folder, address: (Ipv4Addr::LOCALHOST, 0).into() };
        let mut line = String::new();
        BufReader::new(server.process.stdout.take().context("no pipe")?).read_line(&mut line)?;
        let address =
            line.trim().strip_prefix("listening on ").context("the server did not start")?;
        server.address = address.parse()?;
        Ok(server)
    }

    pub async fn connect(&self, connections: usize) -> Result<Vec<Channel>> {
        let endpoint = endpoint(self.address)?;
        Ok(try_join_all((0..connections).map(|_| endpoint.connect())).await?)
    }

    /// The resident memory, which only Linux tells.
    pub fn memory(&self) -> String {
        let kibibytes = || {
            let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
            status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<f64>().ok()
        };
        kibibytes().map_or("unknown".into(), |size| format!("{:.0} MB", size * 1024.0 / 1e6))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
        let _ = fs::remove_dir_all(&self.folder);
    }
}
