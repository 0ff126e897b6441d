/** scripts/build.mjs defines it. */
declare const BUILD_HASH: string | undefined;

/** Changes with the server's source and its libraries, so that no build reads another's cached results. */
export const BUILD = typeof BUILD_HASH === "string" ? BUILD_HASH : "unbundled";
