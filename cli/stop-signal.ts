/** Resolves when the operator or a supervisor asks this process to stop. */
export function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    // The listeners stay: under npm one Ctrl-C arrives twice, and the second must not cut the drain short.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
}
