// The class as the server last told it, and who is listening for news of it.
import { remembered } from "./dom.js";

export const state = {
  revision: 0,
  rows: new Map(),
  bank: [],
  hideNames: remembered.get("hideNames", false),
  isStopped: false,
};

const listeners = [];
export const onNews = (listener) => listeners.push(listener);
export const labelOf = (student) => state.rows.get(student)?.label ?? "";

export class Refused extends Error {
  constructor(body) {
    super(body.error);
    this.body = body;
  }
}

export async function ask(path, sent) {
  const options = sent && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(sent) };
  const address = `${path}${path.includes("?") ? "&" : "?"}hide_names=${state.hideNames}`;
  const response = await fetch(address, options).catch(() => null);
  const text = await response?.text().catch(() => null);
  // A server that has been started again has another secret.
  const isStopped = typeof text !== "string" || response.status === 403;
  if (isStopped !== state.isStopped) {
    state.isStopped = isStopped;
    dispatchEvent(new Event("trouble"));
  }
  if (isStopped) throw new Refused({ error: "The server has stopped.", stopped: true });
  const body = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : { error: text };
  if (!response.ok) throw new Refused(body);
  return body;
}

// A comment keeps its key for as long as the tab is open. The key of one that has gone is reused only when all are taken.
const QUICK_KEYS = 9;
const idOf = ({ comment, change }) => JSON.stringify([comment, change]);
const bankKeys = remembered.get("bankKeys", []);
export const wordingOnKey = (place) => state.bank.find(({ wording }) => idOf(wording) === bankKeys[place])?.wording;
export const keyedWordings = () => bankKeys.map((_, place) => wordingOnKey(place));
export function renameInBank(was, wording) {
  const place = bankKeys.indexOf(idOf(was));
  if (place >= 0 && !bankKeys.includes(idOf(wording))) bankKeys[place] = idOf(wording);
}

function giveKeys() {
  for (const id of state.bank.map(({ wording }) => idOf(wording)).filter((id) => !bankKeys.includes(id))) {
    const place = bankKeys.length < QUICK_KEYS ? bankKeys.length : keyedWordings().indexOf(undefined);
    if (place < 0) break;
    bankKeys[place] = id;
  }
  remembered.set("bankKeys", bankKeys);
}

const fetchNews = (isWhole) => ask(`class?since=${isWhole ? 0 : state.revision}`).then(takeNews);

async function takeNews({ students, ...news }) {
  Object.assign(state, news);
  students?.forEach((row) => state.rows.set(row.student, row));
  dispatchEvent(new Event("trouble"));
  if (!students) return;
  giveKeys();
  const changed = new Set(students.map((row) => row.student));
  await Promise.all(listeners.map((listener) => listener(changed)));
}

// One at a time, so that older news never lands on newer. All who ask meanwhile share the next.
let [latest, queued, wantsWhole] = [Promise.resolve(), null, false];
// A stopped server has been told of already.
const afterLatest = (step) => (latest = latest.then(step).catch((error) => error instanceof Refused || reportError(error)));

export function sync(isWhole = false) {
  wantsWhole ||= isWhole;
  const begin = () => {
    const whole = wantsWhole;
    [queued, wantsWhole] = [null, false];
    return fetchNews(whole);
  };
  queued ??= afterLatest(begin);
  return queued;
}

// Resolves once the decision is saved. `shown` resolves once the page shows what came of it.
export async function decide(sent) {
  const { hideNames, revision } = state;
  const { undo, class: news } = await ask(`decide?since=${revision}`, sent);
  const take = () => (hideNames !== state.hideNames ? fetchNews(false) : news.revision > state.revision && takeNews(news));
  return { undo, shown: afterLatest(take) };
}
