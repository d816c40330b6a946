/**
 * The rules that give attributes their names, modes and types come in editions. A rule that changes
 * those for an unchanged spec names the edition that brought it. A provider keeps the edition of
 * its schema record until its author accepts the changes.
 */
export const EDITION = 2;
