import { gettext } from "./i18n.js";
import { readCookie } from "./storage.js";

const TIMEOUT_MS = 30_000;

export class ApiError extends Error {
  /** `isFinal`: the server refused, so asking again will not help. */
  constructor(message, isFinal) {
    super(message);
    this.isFinal = isFinal;
  }
}

export async function callApi(method, path, body) {
  let response, answer;
  try {
    response = await fetch(`/api${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": readCookie("csrftoken") },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    answer = await response.json();
  } catch {
    throw new ApiError(gettext("The server cannot be reached. Try again in a moment."), false);
  }
  if (!response.ok) throw new ApiError(answer.message, response.status < 500);
  return answer;
}
