//! Lets Ctrl-C stop the work instead of the program.

use std::time::{Duration, Instant};

use super::progress::interrupt;

/// `timeout` signals the program and then its group, which is one request.
const ONE_REQUEST: Duration = Duration::from_millis(200);

/// What to do on each signal: the first asks the work to stop, and a later one ends the program.
fn responder() -> impl FnMut() + Send {
    let mut first: Option<Instant> = None;
    move || {
        interrupt();
        if first.get_or_insert_with(Instant::now).elapsed() > ONE_REQUEST {
            std::process::exit(super::EXIT_INTERRUPTED.into());
        }
    }
}

/// Starts to listen. Should that fail, a signal still ends the program.
#[cfg(windows)]
pub(super) fn catch() {
    let _ = ctrlc::set_handler(responder());
}

/// Starts to listen. A signal that the program was started to ignore, as SIGHUP is under `nohup`,
/// stays ignored.
#[cfg(unix)]
pub(super) fn catch() {
    let heeded = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP]
        .into_iter()
        .filter(|&signal| !is_ignored(signal));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) {
        let mut respond = responder();
        std::thread::spawn(move || signals.forever().for_each(|_| respond()));
    }
}

#[cfg(unix)]
#[expect(
    unsafe_code,
    reason = "no library asks this without changing the action"
)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
