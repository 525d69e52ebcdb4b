// The REST client. Every URL is relative to the page, so a context path or a proxy's prefix needs no configuration.
import { emitEvent } from './dom.js';

const REQUEST_TIMEOUT_MILLIS = 60_000;

/** Carries the members of an RFC 9457 problem, or equivalent ones for a response that did not come from the API. */
class ApiError extends Error {
  constructor({ detail, ...members }) {
    super(detail);
    Object.assign(this, members);
  }
}

/** Omits empty values. */
export function buildQuery(params) {
  const query = String(new URLSearchParams(Object.entries(params).filter(([, value]) => value)));
  return query && `?${query}`;
}

/** Puts `id` in the query string, because firewalls reject some characters in a path. */
export const buildTaskPath = (id, suffix = '', params = {}) => `tasks/-${suffix}${buildQuery({ id, ...params })}`;

export const fetchResource = (path) => sendRequest('GET', path);

export async function sendWrite(method, path, body = {}) {
  const { csrf } = await fetchResource('session');
  const sendWithToken = (token) =>
    sendRequest(method, path, JSON.stringify(body), { 'Content-Type': 'application/json', ...(csrf && { [csrf.header]: token }) });
  try {
    return await sendWithToken(csrf?.token);
  } catch (error) {
    // Spring Security's configuration for single-page applications expects the cookie's value, and rejects the masked token.
    const cookieToken = document.cookie.match(/(?:^|; )XSRF-TOKEN=([^;]+)/)?.[1];
    // With HTTP Basic, that rejection has status 401.
    if (csrf && cookieToken && (error.loginExpired || (error.fromHost && error.status === 403))) {
      return sendWithToken(decodeURIComponent(cookieToken));
    }
    throw error;
  }
}

async function sendRequest(method, path, body, headers) {
  const response = await fetch(`api/${path}`, {
    method,
    body,
    headers: { Accept: 'application/json', 'X-Requested-With': 'XMLHttpRequest', ...headers },
    redirect: 'manual',
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MILLIS),
  }).catch(() => {
    throw new ApiError({ detail: 'The application does not answer.' });
  });
  const { status } = response;
  const loginExpired = status === 401 || response.type === 'opaqueredirect';
  emitEvent('login-status', { loginExpired });
  if (loginExpired) {
    throw new ApiError({ status, loginExpired, detail: 'Your login has expired.' });
  }
  const json = status === 204 ? {} : await response.json().catch(() => null);
  if (response.ok && json) {
    return json;
  }
  throw new ApiError(json?.detail ? json : { status, fromHost: true, detail: `The application answered with status ${status}.` });
}
