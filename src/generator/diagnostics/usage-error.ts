/** The command cannot be run with the arguments that it was given. */
export class UsageError extends Error {}
