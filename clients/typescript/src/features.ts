/** What a build may leave out. The script that only plays has this file's flags turned off. */

/** Only an app's own game can hide anything, and that script takes none. */
export const MAY_HIDE: boolean = true;
