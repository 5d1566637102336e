//! The marking pages, served to one marker on this machine.
//!
//! A request passes `guard` and reaches `routes`. `decisions` turns what a marker did into changes to their file,
//! `classroom` checks and saves those and holds the marks that result, and `views` draws from that. `writer` brings
//! the output folder up to date in the background, where `fixes` also looks for one-line fixes.

mod browser;
mod classroom;
mod code;
mod decisions;
mod fixes;
mod guard;
mod hiding;
mod offering;
mod refusal;
mod routes;
mod snapshot;
mod store;
mod views;
mod writer;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Context, Result};

use crate::grade::{MarkedClass, Regrader};
use crate::gradebook::Gradebook;
use browser::Redirect;
use classroom::Classroom;
use guard::Gate;
pub use store::Store;

/// Who is marking, and where.
pub struct Setup {
    pub marker: String,
    /// Those among whom the class is shared out, if it was said.
    pub team: Vec<String>,
    pub out: PathBuf,
    /// What the page should say for as long as it is open.
    pub notices: Vec<String>,
    pub regrader: Arc<Regrader>,
}

/// The classroom, for requests and background jobs alike. They hold it only while they read or decide.
#[derive(Clone)]
struct Shared(Arc<Mutex<Classroom>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Classroom> {
        // Its fields are replaced whole, so a request that failed has left it sound.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Server {
    listener: TcpListener,
    gate: Gate,
    shared: Shared,
    /// Says so if the port that was asked for is in use.
    pub moved: Option<String>,
    /// Kept for as long as the server runs, since a browser may be slow to start.
    redirect: Option<Redirect>,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(
        port: u16,
        mut setup: Setup,
        marked: MarkedClass,
        gradebook: Gradebook,
        store: Store,
    ) -> Result<Server> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match listen(port) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => listen(0),
            other => other,
        };
        let listener = listener.with_context(|| format!("cannot listen on port {port}"))?;
        let taken = listener.local_addr()?.port();
        let moved = (port != 0 && taken != port)
            .then(|| format!("Port {port} is in use, perhaps by another `review`, so this is served on port {taken}."));
        setup.notices.extend(moved.clone());
        let shared = Shared(Arc::new(Mutex::new(Classroom::open(setup, marked, gradebook, store)?)));
        Ok(Server { listener, gate: Gate::new(taken)?, shared, moved, redirect: None })
    }

    /// Whoever has it can see and change every mark.
    pub fn address(&self) -> String {
        self.gate.address()
    }

    pub fn open_in_browser(&mut self) -> Result<()> {
        let redirect = Redirect::to(&self.address())?;
        self.redirect.insert(redirect).open()
    }

    /// Serves until `is_over`, and leaves the output folder up to date. The search for fixes, if there is one, has so many `jobs`.
    pub fn serve(self, jobs: Option<usize>, is_over: impl Fn() -> bool) -> Result<()> {
        let Server { listener, gate, shared, .. } = self;
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let app = guard::around(routes::all(shared.clone()), gate);
        let serve = async move {
            use axum::serve::ListenerExt;
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, app).await
        };
        let serving = runtime.spawn(serve);
        let stop = serving.abort_handle();
        let server = thread::spawn(move || runtime.block_on(serving));
        let has_ended = AtomicBool::new(false);
        let written = thread::scope(|scope| {
            let (shared, has_ended) = (&shared, &has_ended);
            if let Some(jobs) = jobs {
                scope.spawn(move || fixes::run(jobs, shared, has_ended));
            }
            let written = writer::run(shared, || is_over() || server.is_finished());
            has_ended.store(true, Ordering::Relaxed);
            written
        });
        // The sandbox's temporary files go only once the server has let go of the classroom.
        stop.abort();
        match server.join() {
            Ok(Err(ended)) if ended.is_cancelled() => written,
            Ok(Ok(ended)) => written.and(ended.context("the server stopped")),
            _ => anyhow::bail!("the server stopped"),
        }
    }
}
