// The line on which commands are typed, with its suggestions and its attached file.

import { ask, encoded } from "./connection.js";
import { byId, make } from "./dom.js";

const [line, list, file] = ["line", "suggestions", "file"].map(byId);
const history = [];
let suggestions = [];
let highlighted = -1;
let isAsking = false;
/** The file for the next command, if any. */
let attached;

function offer(found) {
  suggestions = found;
  list.hidden = !found.length;
  line.setAttribute("aria-expanded", String(!list.hidden));
  list.replaceChildren(
    ...found.map(({ label, note }, at) => {
      const properties = { id: `suggestion-${at}`, role: "option", onclick: () => accept(at) };
      return make("li", properties, make("b", {}, label), " ", make("small", {}, note));
    }),
  );
  list.scrollTop = 0;
  highlight(-1);
}

function highlight(at) {
  highlighted = at;
  [...list.children].forEach((row, its) => row.setAttribute("aria-selected", String(its === at)));
  line.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
  list.children[at]?.scrollIntoView({ block: "nearest" });
}

/** One request at a time, since each may queue behind a press. */
async function suggest() {
  if (isAsking) return;
  const text = line.value;
  if (!text.trim()) return offer([]);
  isAsking = true;
  const answer = await ask("suggest", { line: text });
  isAsking = false;
  if (text !== line.value) suggest();
  else if (document.activeElement === line) offer(answer.suggestions ?? []);
}

function setLine(text) {
  line.value = text;
  byId("send").hidden = !text;
  byId("home").hidden = Boolean(text);
}

function accept(at) {
  setLine(suggestions[at].line);
  offer([]);
  suggest();
}

function attach(chosen) {
  attached = chosen;
  const name = chosen?.name;
  Object.assign(byId("attached"), { hidden: !name, textContent: `${name} ✕` });
  byId("attached").setAttribute("aria-label", `Remove ${name}`);
}

const earlier = () => history.at(line.value ? history.indexOf(line.value) - 1 : -1) ?? "";

function onKey(event) {
  const count = suggestions.length;
  if (event.key === "Escape") offer([]);
  else if (event.key === "ArrowDown" && count) highlight((highlighted + 1) % count);
  else if (event.key === "ArrowUp" && count) highlight((Math.max(highlighted, 0) + count - 1) % count);
  else if (event.key === "ArrowUp" && (!line.value || history.includes(line.value))) setLine(earlier());
  else if (event.key === "Tab" && count && !event.shiftKey) accept(Math.max(highlighted, 0));
  else if (event.key === "Enter" && highlighted >= 0) accept(highlighted);
  else return;
  event.preventDefault();
}

/** `act(verb, details)` resolves to whether it worked, and `complain` shows a problem. */
export function startComposer(act, complain) {
  line.oninput = () => {
    setLine(line.value);
    highlight(-1);
    complain("");
    suggest();
  };
  line.onkeydown = onKey;
  line.onblur = () => offer([]);
  list.onmousedown = (event) => event.preventDefault(); // The line keeps the focus.
  file.onchange = () => {
    attach(file.files[0]);
    file.value = ""; // So that choosing the same file again is a change too.
    line.focus();
  };
  byId("attach").onclick = () => file.click();
  byId("attached").onclick = () => attach();
  byId("home").onclick = () => act("run", { line: "/play" });
  byId("composer").onsubmit = async (event) => {
    event.preventDefault();
    const text = line.value;
    if (!text.trim()) return;
    const sent = attached;
    setLine("");
    attach();
    offer([]);
    const run = (files) => act("run", { line: text, files: { file: files } });
    if (await encoded(sent ? [sent] : []).then(run, (error) => complain(error.message))) {
      history.splice(0, history.length, ...history.filter((one) => one !== text), text);
    } else {
      if (!line.value) setLine(text);
      attach(attached ?? sent);
    }
  };
  document.addEventListener("keydown", ({ key }) => {
    if (key === "/" && !document.querySelector("dialog")) line.focus();
  });
}
