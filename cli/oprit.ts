#!/usr/bin/env node
// React and Next choose their build as they load, so this comes before every import.
Object.assign(process.env, { NODE_ENV: "production" });
await import("./main");

export {};
