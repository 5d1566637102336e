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

// A comment keeps its place, and so its key, for as long as the tab is open.
export const idOf = ({ comment, change }) => JSON.stringify([comment, change]);
const bankOrder = [];
export function renameInBank(was, wording) {
  const place = bankOrder.indexOf(idOf(was));
  if (place >= 0 && !bankOrder.includes(idOf(wording))) bankOrder[place] = idOf(wording);
}

const fetchNews = (isWhole) => ask(`class?since=${isWhole ? 0 : state.revision}`).then(takeNews);

async function takeNews({ students, bank, ...news }) {
  Object.assign(state, news);
  dispatchEvent(new Event("trouble"));
  if (!students) return;
  students.forEach((row) => state.rows.set(row.student, row));
  bank.forEach(({ wording }) => bankOrder.includes(idOf(wording)) || bankOrder.push(idOf(wording)));
  const places = new Map(bankOrder.map((id, place) => [id, place]));
  state.bank = bank.sort((one, other) => places.get(idOf(one.wording)) - places.get(idOf(other.wording)));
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
