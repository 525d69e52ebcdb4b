// The URL fragment holds the page name and its parameters, so that every view can be bookmarked.
import { buildQuery } from './api.js';
import { useState, useWindowEvent } from './dom.js';

export const buildHref = (pageName, params = {}) => `#/${pageName}${buildQuery(params)}`;

export const navigateToPage = (pageName, params) => location.assign(buildHref(pageName, params));

/** Navigates without adding an entry to the browser's history. */
export const replaceRoute = (pageName, params) => location.replace(buildHref(pageName, params));

export function useRoute() {
  const [hash, setHash] = useState(location.hash);
  useWindowEvent('hashchange', () => setHash(location.hash));
  const [, pageName, query] = hash.match(/^(?:#\/?)?([^?]*)(.*)/s);
  return { pageName, params: Object.fromEntries(new URLSearchParams(query)) };
}
