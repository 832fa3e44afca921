// Requests to the server. A refusal becomes an error with the server's own message.

export async function request(path, options) {
  const response = await fetch(path, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server does not answer. Is `kgplugin serve` running?");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

export const read = async (name, parameters = {}) =>
  (await request(`api/${name}?${new URLSearchParams(parameters)}`)).json();

let lastSent = Promise.resolve();
let unsaved = 0;

/** Decisions are sent one at a time, so that they are recorded in the order in which they were made. */
export function decide(action, target, value) {
  const body = JSON.stringify({ action, target, value });
  const send = () =>
    request("api/decisions", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  const saved = lastSent.then(send).then((response) => response.json());
  unsaved += 1;
  lastSent = saved.catch(() => {}).then(() => (unsaved -= 1));
  return saved;
}

addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
