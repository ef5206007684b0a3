// The page: keeps the conversation, the board and the two pickers in step with the table.

import { startComposer } from "./composer.js";
import { ask, sit, table, view } from "./connection.js";
import { byId, make } from "./dom.js";
import { openForm } from "./forms.js";
import { drawMessage } from "./messages.js";

const NEAR_THE_END = 40;
const SMALLEST_PICTURE = 270;

const [log, scroller] = ["log", "scroller"].map(byId);
/** Each message on the page, with its article. A message that changes is a new object. */
let drawn = new Map();
/** For each channel, the latest post that has been seen. */
const seen = new Map();
let isFollowing = true;
let lastTop = 0;
let actionsUnderWay = 0;

function complain(problem) {
  byId("problem").textContent = problem;
}

/** Whatever comes in meanwhile is taken for its answer, and brought into view. */
async function request(verb, details) {
  complain("");
  document.body.classList.toggle("busy", ++actionsUnderWay > 0);
  const answer = await ask(verb, details);
  document.body.classList.toggle("busy", --actionsUnderWay > 0);
  return answer;
}

async function act(verb, details) {
  const { problem, form } = await request(verb, details);
  if (problem) complain(problem);
  if (form) openForm(form, request);
  return !problem;
}

function article(message) {
  const element = drawMessage(message, async (control, chosen) => {
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    await act("press", { message: message.id, control, chosen });
    element.ariaBusy = "false";
  });
  return element;
}

function showMessages(moved) {
  const hadFocus = log.contains(document.activeElement);
  const lastBefore = log.lastElementChild;
  drawn = new Map(view.messages.map((message) => [message, drawn.get(message) ?? article(message)]));
  const articles = [...drawn.values()];
  for (const old of [...log.children]) if (!articles.includes(old)) old.remove();
  articles.forEach((one, at) => log.children[at] === one || log.insertBefore(one, log.children[at]));
  showBoard();
  const last = log.lastElementChild;
  const isNews = last !== lastBefore;
  if (isFollowing || moved || (isNews && actionsUnderWay)) follow();
  else if (isNews) byId("newer").hidden = false;
  // The control that was pressed has gone, so the keyboard carries on from its answer.
  if (hadFocus && ((isNews && actionsUnderWay) || !log.contains(document.activeElement))) {
    last?.focus({ preventScroll: true });
  }
}

/** The latest message gives up some of its picture, so that its words and buttons all fit. */
function fitLatest() {
  const last = log.lastElementChild;
  const picture = last?.querySelector("img");
  if (!picture) return;
  const room = scroller.clientHeight - (last.offsetHeight - picture.offsetHeight);
  picture.style.setProperty("--room", `${Math.max(room, SMALLEST_PICTURE)}px`);
}

function follow() {
  fitLatest();
  isFollowing = true;
  byId("newer").hidden = true;
  // A long message is read from its start, unless it ends in buttons.
  const last = log.lastElementChild;
  scroller.scrollTop = !last || last.querySelector(".control") ? scroller.scrollHeight : last.offsetTop;
  lastTop = scroller.scrollTop;
}

function showBoard() {
  const board = [...log.querySelectorAll('img[data-name="board.png"]')].at(-1);
  const latest = byId("latest");
  log.querySelector(".beside")?.classList.remove("beside");
  board?.parentElement.classList.add("beside");
  latest.hidden = !board;
  if (board && latest.src !== board.src) Object.assign(latest, { src: board.src, alt: board.alt });
}

function fill(picker, current, labels) {
  const options = labels.map(([value, label]) => make("option", { value }, label));
  // Replacing the options would close the list under someone who is choosing.
  const isSame = options.length === picker.length && options.every((one, at) => one.isEqualNode(picker[at]));
  if (!isSame) picker.replaceChildren(...options);
  picker.value = current;
}

function showPickers() {
  const channels = view.channels.map(({ id, name, thread, latest }) => {
    if (id === view.channel) seen.set(id, latest);
    const label = name ? `${thread ? "↳" : "#"} ${name}` : "Direct messages";
    return [id, latest && latest !== seen.get(id) ? `${label} (new)` : label];
  });
  const seats = view.seats.map(({ id, name, wanted }) => [
    id,
    wanted && id !== view.seat ? `${name} (pinged)` : name,
  ]);
  fill(byId("channel"), view.channel, channels);
  fill(byId("seat"), view.seat, seats);
}

table.addEventListener("view", ({ detail: { moved } }) => {
  if (moved || !byId("offline").hidden) complain("");
  byId("offline").hidden = true;
  if (moved) {
    const place = new URLSearchParams({ seat: view.seat, channel: view.channel });
    history.replaceState(null, "", `#${place}`);
  }
  showPickers();
  showMessages(moved);
});
table.addEventListener("offline", () => (byId("offline").hidden = false));

scroller.onscroll = () => {
  // Messages that grow also move the end away, so only scrolling upwards stops the following.
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) {
    isFollowing = byId("newer").hidden = true;
  } else if (scrollTop < lastTop) isFollowing = false;
  lastTop = scrollTop;
};
const resizes = new ResizeObserver(() => isFollowing && follow());
resizes.observe(log);
resizes.observe(scroller);

byId("newer").onclick = follow;
byId("seat").onchange = ({ target }) => sit({ seat: target.value });
byId("channel").onchange = ({ target }) => sit({ channel: target.value });
startComposer(act, complain);
sit(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
