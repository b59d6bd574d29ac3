/** A fault that whoever runs Oprit can put right. The command line prints its message and nothing else. */
export class OperatorError extends Error {}
