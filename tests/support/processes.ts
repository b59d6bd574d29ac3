import { spawn, spawnSync } from "node:child_process";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

export const temporaryFolder = () => mkdtemp(path.join(tmpdir(), "oprit-test-"));

/** A child process whose output is kept, and which ends with this one. */
export function startProcess(command, args, options = {}) {
  const child = spawn(command, args, options);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  let running = true;
  const exited = new Promise((resolve) => {
    child.on("error", (error) => {
      output.stderr += error.message;
    });
    child.on("close", (code) => {
      running = false;
      process.off("exit", kill);
      resolve({ code, ...output });
    });
  });
  return {
    child,
    output,
    /** Resolves to `{ code, stdout, stderr }`. */
    exited,
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
    /** Waits for a condition, and fails with the process's output if it ends first. */
    async until(condition) {
      while (!(await Promise.resolve(condition()).catch(() => false))) {
        if (!running) throw new Error(`${command} ended early:\n${output.stdout}${output.stderr}`);
        await pause(50);
      }
    },
  };
}

const ps = (...args) => spawnSync("ps", args, { encoding: "utf8" }).stdout;

export const childrenOf = (pid) => (ps("-o", "pid=", "--ppid", String(pid)).match(/\d+/g) ?? []).map(Number);

/** One that has ended may linger as a zombie, where nothing adopts orphans. */
export const isRunning = (pid) => /^[^Z]/.test(ps("-o", "stat=", "-p", String(pid)).trim());

export const answers = async (url) => (await fetch(url)).ok;
