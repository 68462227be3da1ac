/** What a socket needs to know of the web page that it is in, if it is in one. */

/** Older browsers take no path as a socket's address. */
export const absolute = (url: string): string =>
  /^http/i.test(url) ? url : new URL(url, globalThis.document?.baseURI ?? location.href).href;

/** Tells when the page is shown or hidden, or its network is back, until the function that it returns is called. */
export function whenWoken(listener: () => void): () => void {
  const page = globalThis.document?.defaultView;
  const events = ["visibilitychange", "online"];
  for (const event of events) page?.addEventListener(event, listener);
  return () => {
    for (const event of events) page?.removeEventListener(event, listener);
  };
}
