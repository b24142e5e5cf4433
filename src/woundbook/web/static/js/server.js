// The page's side of the HTTP API.

export const { campaign, key } = document.body.dataset;
export const api = `/api${campaign}`;
const TRIES = 4;

export class Refusal extends Error {}

/** Gives the reply as HTML, or with `json` as a value. A refusal is thrown, in words. */
export async function call(method, url, body, { json = false } = {}) {
  const headers = { Accept: json ? "application/json" : "text/html", "X-Fragment": "yes" };
  if (key) headers.Authorization = `Bearer ${key}`;
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(url, { method, headers, body });
  if (response.ok) return json ? response.json() : response.text();
  const { error } = await response.json().catch(() => ({ error: "the server has met a fault" }));
  // A sentence starts with a capital, unless it starts with a file's name.
  throw new Refusal(error.replace(/^.(?!\S*\.\w)/, (first) => first.toUpperCase()));
}

export const inWords = (error) =>
  error instanceof Refusal ? error.message : "The server is not answering. Is Woundbook running?";

// Over plain HTTP there is no crypto.randomUUID.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

let queue = Promise.resolve();

/** Changes go one at a time, in order. Each has an id, so it is safe to try again. */
export function change(route, body) {
  const request = newId();
  const attempt = (tries) =>
    call("POST", `${api}/${route}`, { ...body, request }).catch(async (error) => {
      if (error instanceof Refusal || tries === TRIES) throw error;
      await new Promise((done) => setTimeout(done, 400 * tries));
      return attempt(tries + 1);
    });
  const sent = queue.then(() => attempt(1));
  queue = sent.catch(() => {});
  return sent;
}
