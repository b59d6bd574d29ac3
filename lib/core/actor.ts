export const roles = ["support", "finance"] as const;
export type Role = (typeof roles)[number];

/** Who is asking. The door establishes it; the use case decides what she may do. */
export type Actor =
  | { kind: "guest" }
  | { kind: "user"; userId: string; roles: Role[] }
  /** Whoever runs the command line, and so already holds the database. */
  | { kind: "operator" };
