//! Ends a child together with everything that it started.

pub use platform::{ask_to_stop, exit_code, kill, set_apart};

#[cfg(unix)]
mod platform {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};

    /// Gives the child a process group, which can be signalled as one.
    pub fn set_apart(command: &mut Command) {
        command.process_group(0);
        // Browsers and servers leave the group. As their reaper we inherit them when their parent dies.
        #[cfg(target_os = "linux")]
        // SAFETY: this option takes one integer and touches no memory.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
        }
    }

    fn signal_group(child: &Child, signal: libc::c_int) {
        // SAFETY: `killpg` touches no memory, and the group is the one that `set_apart` made.
        unsafe { libc::killpg(child.id().cast_signed(), signal) };
    }

    pub fn ask_to_stop(child: &Child) {
        signal_group(child, libc::SIGINT);
    }

    pub fn kill(child: &mut Child) {
        signal_group(child, libc::SIGKILL);
        let _ = child.kill();
        let _ = child.wait();
        #[cfg(target_os = "linux")]
        while kill_inherited() > 0 {}
    }

    /// Kills our children outside our own group, whose children we inherit in turn. Gives their number.
    #[cfg(target_os = "linux")]
    fn kill_inherited() -> usize {
        let is_inherited = |pid: &libc::pid_t| {
            let stat = std::fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
            let stat = String::from_utf8_lossy(&stat);
            // After the program's name come its state, its parent and its group.
            let mut fields = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(1).map(str::parse);
            // SAFETY: neither call takes an argument or can fail.
            let (us, our_group) = unsafe { (libc::getpid(), libc::getpgrp()) };
            fields.next() == Some(Ok(us)) && fields.next() != Some(Ok(our_group))
        };
        // SAFETY: `waitpid` accepts a null status, and the id of an unreaped child is not reused.
        let end = |&pid: &libc::pid_t| unsafe {
            libc::kill(pid, libc::SIGKILL) == 0 && libc::waitpid(pid, std::ptr::null_mut(), 0) == pid
        };
        let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids = processes.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        pids.filter(is_inherited).filter(end).count()
    }

    pub fn exit_code(status: ExitStatus) -> i32 {
        status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or_default())
    }
}

#[cfg(windows)]
mod platform {
    use std::process::{Child, Command, ExitStatus};

    pub fn set_apart(_command: &mut Command) {}

    /// The console has given Ctrl-C to the child too, and Windows has no other gentle way.
    pub fn ask_to_stop(_child: &Child) {}

    /// The descendants can be found only while the child lives.
    pub fn kill(child: &mut Child) {
        if let Ok(None) = child.try_wait() {
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
        }
        let _ = child.kill();
        let _ = child.wait();
    }

    pub fn exit_code(status: ExitStatus) -> i32 {
        status.code().unwrap_or(1)
    }
}
