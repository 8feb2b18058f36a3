//! A child process that can be watched without blocking, and never outlives its handle.

use std::io::{self, ErrorKind, Read};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

/// How much of the start of standard error is kept. The states of 1000 turns fit several times over.
const KEPT_LOG: usize = 1 << 20;
/// How much is kept of the start of standard output, and of the end of either stream, where the
/// answer is printed or a crash is explained.
const KEPT: usize = 1 << 16;

/// A running program. Dropping it ends the program and, on Unix, all of its process group. So
/// does the death of this process, whatever the cause.
pub(super) struct Process {
    child: Child,
    reaped: bool,
    pub(super) stdout: Capture,
    pub(super) stderr: Capture,
}

impl Process {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        let ((stdout, out), (stderr, err)) = (os::channel()?, os::channel()?);
        let child = os::spawn_in_group(command.stdout(out).stderr(err))?;
        let (stdout, stderr) = (Capture::new(stdout, KEPT), Capture::new(stderr, KEPT_LOG));
        Ok(Self { child, reaped: false, stdout, stderr })
    }

    /// Collects output, waiting for it at most `patience`, and says if the program has exited.
    pub(super) fn poll(&mut self, patience: Duration) -> io::Result<bool> {
        let open = [&self.stdout, &self.stderr].into_iter().filter(|capture| !capture.at_end);
        os::wait_for_output(open.map(|capture| &capture.source), patience)?;
        self.stdout.collect()?;
        self.stderr.collect()?;
        os::has_exited(&mut self.child)
    }

    /// Ends the program and its children, and collects what they had written.
    pub(super) fn end(&mut self) -> io::Result<ExitStatus> {
        if !std::mem::replace(&mut self.reaped, true) {
            os::kill_group(&self.child);
            // This fails only if the program is gone already.
            let _ = self.child.kill();
        }
        let status = self.child.wait()?;
        self.stdout.collect()?;
        self.stderr.collect()?;
        Ok(status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.end();
        }
    }
}

/// One of a program's output streams.
pub(super) struct Capture {
    source: os::Reader,
    at_end: bool,
    /// All of the stream, or its start and its end with an ellipsis between them.
    pub(super) bytes: Vec<u8>,
    /// How many bytes the program has written, kept or not.
    pub(super) total: usize,
    kept_start: usize,
}

impl Capture {
    fn new(source: os::Reader, kept_start: usize) -> Self {
        Self { source, at_end: false, bytes: Vec::new(), total: 0, kept_start }
    }

    /// Reads what is there now, but no more than a full pipe, as the writer may never stop.
    fn collect(&mut self) -> io::Result<()> {
        const FULL_PIPE: usize = 1 << 20;
        let before = self.bytes.len();
        match (&mut self.source).take(FULL_PIPE as u64).read_to_end(&mut self.bytes) {
            Ok(count) => self.at_end = count < FULL_PIPE,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        self.total += self.bytes.len() - before;
        if self.bytes.len() > self.kept_start + 2 * KEPT {
            self.bytes.splice(self.kept_start..self.bytes.len() - KEPT, "…".bytes());
        }
        Ok(())
    }
}

#[cfg(unix)]
mod os {
    use std::collections::BTreeSet;
    use std::io::{self, PipeWriter, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStdin, Command, Stdio};
    use std::sync::{LazyLock, Mutex};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::{Errno, ioctl_fionbio};
    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

    pub(super) type Reader = io::PipeReader;

    pub(super) fn channel() -> io::Result<(Reader, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&reader, true)?;
        Ok((reader, writer))
    }

    /// Starts a program as the leader of a new process group.
    pub(super) fn spawn_in_group(command: &mut Command) -> io::Result<Child> {
        command.process_group(0).spawn().inspect(|leader| watch(leader, true))
    }

    /// A script that kills the process groups on the last line of its input, once that input closes.
    const WATCHDOG: &str = r#"while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done"#;

    fn start_watchdog() -> Option<ChildStdin> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?.stdin
    }

    /// Adds a group to those that must die with this process, or takes it away. No signal handler
    /// could see to that, since SIGKILL has none, so a shell that outlives this process does.
    fn watch(leader: &Child, is_running: bool) {
        static PIPE: LazyLock<Option<ChildStdin>> = LazyLock::new(start_watchdog);
        static GROUPS: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
        let mut groups = GROUPS.lock().expect("no thread panics with the lock");
        groups.remove(&leader.id());
        groups.extend(is_running.then_some(leader.id()));
        let line = String::from_iter(groups.iter().map(|group| format!("{group} "))) + "\n";
        // With no shell the program is still ended in every orderly way.
        let _ = PIPE.as_ref().map(|mut pipe| pipe.write_all(line.as_bytes()));
    }

    pub(super) fn wait_for_output<'a>(
        sources: impl Iterator<Item = &'a Reader>,
        patience: Duration,
    ) -> io::Result<()> {
        let mut pipes: Vec<_> = sources.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        match poll(&mut pipes, Some(&Timespec::try_from(patience).map_err(io::Error::other)?)) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// Leaves the child unreaped, so that no other process can get its number before its group is killed.
    pub(super) fn has_exited(child: &mut Child) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
    }

    pub(super) fn kill_group(leader: &Child) {
        // This fails only if nobody is left in the group.
        let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
        watch(leader, false);
    }
}

/// Without pipes that can be polled, output goes through files.
#[cfg(not(unix))]
mod os {
    use std::fs::File;
    use std::io;
    use std::process::{Child, Command};
    use std::time::Duration;

    pub(super) type Reader = tempfile::NamedTempFile;

    pub(super) fn channel() -> io::Result<(Reader, File)> {
        let reader = Reader::new()?;
        let writer = reader.reopen()?;
        Ok((reader, writer))
    }

    pub(super) fn spawn_in_group(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub(super) fn wait_for_output<'a>(
        _: impl Iterator<Item = &'a Reader>,
        patience: Duration,
    ) -> io::Result<()> {
        std::thread::sleep(patience);
        Ok(())
    }

    pub(super) fn has_exited(child: &mut Child) -> io::Result<bool> {
        Ok(child.try_wait()?.is_some())
    }

    pub(super) fn kill_group(_: &Child) {}
}
