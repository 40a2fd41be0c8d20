// Calls to the service. Addresses are relative, so the pages also work behind a path prefix.

const PAGE = 1000;

/** A refusal, or with status 0 no reply at all. The message names the cause and the mend. */
export class Problem extends Error {
  /** `document` is the service's whole account of it. */
  constructor(status, detail, document = {}) {
    super(detail);
    this.status = status;
    this.document = document;
  }

  /** Whether the call may or may not have taken effect, and is worth sending again. */
  get passing() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }

  /** Whether a plug-in raised an error, or is no longer installed. */
  get pluginFailed() {
    return this.document.type === "urn:askance:plugin-failed";
  }
}

const noReply = () => {
  throw new Problem(
    0,
    "The service did not reply. Check your connection, and that Askance is running.",
  );
};

async function refusal(response) {
  const problem = await response.json().catch(() => ({}));
  const detail = problem.detail ?? `The service replied ${response.status}.`;
  return new Problem(response.status, detail, problem);
}

const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** The calls that one key can make. Paths are relative to `/v1`. */
export function connect(key) {
  const unconfirmed = new Map();

  async function send(method, path, { body, params = {}, headers = {}, signal } = {}) {
    const given = Object.entries(params).filter(([, value]) => value != null);
    const address = given.length ? `v1${path}?${new URLSearchParams(given)}` : `v1${path}`;
    if (body && !(body instanceof FormData)) {
      body = JSON.stringify(body);
      headers["Content-Type"] = "application/json";
    }
    headers.Authorization = `Bearer ${key}`;
    const response = await fetch(address, {
      method,
      headers,
      body,
      signal,
      cache: "no-store",
    }).catch(noReply);
    if (!response.ok) throw await refusal(response);
    return response;
  }

  async function call(...request) {
    const response = await send(...request);
    return response.status === 204 ? null : response.json().catch(noReply);
  }

  /** POST under an idempotency key, which a second try of a call that got no reply uses again. */
  async function create(path, body) {
    const parts =
      body instanceof FormData && [...body].map(([name, v]) => [name, v.name ?? v, v.lastModified]);
    const request = JSON.stringify([path, parts || body]);
    if (!unconfirmed.has(request)) unconfirmed.set(request, randomKey());
    const made = await call("POST", path, {
      body,
      headers: { "Idempotency-Key": unconfirmed.get(request) },
    });
    unconfirmed.delete(request);
    return made;
  }

  async function all(path, params = {}) {
    const items = [];
    let cursor = null;
    do {
      const page = await call("GET", path, { params: { ...params, limit: PAGE, cursor } });
      items.push(...page.items);
      cursor = page.next_cursor;
    } while (cursor);
    return items;
  }

  return {
    create,
    all,
    get: (path, params, signal) => call("GET", path, { params, signal }),
    post: (path, body, signal) => call("POST", path, { body, signal }),
    patch: (path, body) => call("PATCH", path, { body }),
    remove: (path, params) => send("DELETE", path, { params }),
    file: async (path, params, body) =>
      (await send(body ? "POST" : "GET", path, { params, body })).blob().catch(noReply),
  };
}
