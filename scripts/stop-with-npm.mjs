// npm passes a signal only to the shell between us, which may die without passing it on.
const shell = process.ppid;
setInterval(() => process.ppid === shell || process.kill(process.pid, "SIGTERM"), 200).unref();
