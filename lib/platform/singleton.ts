const shelf = globalThis as Record<symbol, unknown>;

/** One value per process. Next loads a module once per route bundle, so a module variable is not one. */
export function singleton<Value>(name: string, create: () => Value): Value {
  const key = Symbol.for(`oprit.${name}`);
  shelf[key] ??= create();
  return shelf[key] as Value;
}
