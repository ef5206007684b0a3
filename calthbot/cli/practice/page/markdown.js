// Discord's markdown, mentions and timestamps, as DOM nodes.

import { sit, view } from "./connection.js";
import { make } from "./dom.js";

const DATES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };

const wrapped = (tag) => (found) => make(tag, {}, inline(found[1]));
const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (found) => found[1]],
  [/(`{1,2})([^`].*?)\1(?!`)/sy, (found) => make("code", {}, found[2])],
  [/<@!?(-?\d+)>/y, (found) => person(found[1])],
  [/<#(\d+)>/y, (found) => channelLink(found[1])],
  [/<\/([\w -]+):\d+>/y, (found) => make("span.mention", {}, `/${found[1]}`)],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, (found) => timestamp(found[1] * 1000, found[2])],
  [/\[((?:\\.|[^\]\\\n])+)\]\(<?(https?:\/\/[^\s>)]+)>?\)/y, (f) => link(f[2], inline(f[1]))],
  [/<(https?:\/\/[^\s>]+)>/y, (found) => link(found[1], found[1])],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (found) => link(found[0], found[0])],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrapped("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrapped("u")],
  [/\*(?=\S)((?:\*\*|\\.|[^*\\])+?)(?<!\s)\*(?!\*)/sy, wrapped("em")],
  [/\b_((?:\\.|[^_\\])+?)_\b/sy, wrapped("em")],
  [/~~(.+?)~~/sy, wrapped("s")],
  [/\|\|(.+?)\|\|/sy, (found) => make("span.spoiler", { tabIndex: 0 }, inline(found[1]))],
];
const MAY_BEGIN = "\\`<[h*_~|";

function inline(text) {
  const nodes = [];
  let plain = 0;
  for (let at = 0; at < text.length; at++) {
    if (!MAY_BEGIN.includes(text[at])) continue;
    for (const [pattern, build] of INLINE) {
      pattern.lastIndex = at;
      const found = pattern.exec(text);
      if (!found) continue;
      nodes.push(text.slice(plain, at), build(found));
      plain = at + found[0].length;
      at = plain - 1;
      break;
    }
  }
  return [...nodes, text.slice(plain)];
}

const BLOCKS = [
  [/```(?:[\w+-]+\n|\n)?(.+?)\n?```\n?/sy, (found) => make("pre", {}, found[1])],
  [/>>> (.*)/sy, (found) => make("blockquote", {}, markdown(found[1]))],
  [/(?:> .*\n?)+/y, (found) => make("blockquote", {}, markdown(found[0].replace(/^> /gm, "")))],
  [/(#{1,3}) +(.+)\n?/y, (found) => make(`h${found[1].length + 1}`, {}, inline(found[2]))],
  [/-# +(.+)\n?/y, (found) => make("small", {}, inline(found[1]))],
  [/(?: *[-*] +.+\n?)+/y, (found) => make("ul", {}, items(found[0]))],
  [/(?: *\d+\. +.+\n?)+/y, (found) => make("ol", { start: parseInt(found[0]) }, items(found[0]))],
  // Plain lines, up to the next of the above. Emphasis may span them.
  [/.+?(?:\n(?=>>> |> |#{1,3} |-# | *[-*] | *\d+\. )|(?=```.+```)|$)/sy, paragraph],
];

function paragraph([text]) {
  return make("p", {}, inline(text));
}

function items(text) {
  const lines = text.trimEnd().split("\n");
  return lines.map((line) => make("li", {}, inline(line.replace(/^ *\S+ +/, ""))));
}

export function markdown(text) {
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, build] of BLOCKS) {
      pattern.lastIndex = at;
      const found = pattern.exec(text);
      if (!found) continue;
      nodes.push(build(found));
      at += found[0].length;
      break;
    }
  }
  return nodes;
}

function person(id) {
  const name = view.seats.find((seat) => seat.id === id)?.name ?? "unknown-user";
  return make("span.mention", {}, `@${name}`);
}

export function channelLink(id, label) {
  const channel = view.channels.find((one) => one.id === id);
  if (!channel) return make("span.mention", {}, label ?? "#unknown");
  const onclick = (event) => {
    event.preventDefault();
    sit({ channel: id });
  };
  const href = `#${new URLSearchParams({ seat: view.seat, channel: id })}`;
  return make("a.mention", { href, onclick }, label ?? `#${channel.name ?? "direct messages"}`);
}

/** A link into Discord leads to that channel of the simulated one. */
export function link(href, label) {
  const channel = href.match(/^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)/)?.[1];
  if (channel) return channelLink(channel, label);
  if (!/^https?:/.test(href)) return make("span", {}, label);
  return make("a", { href, target: "_blank", rel: "noreferrer" }, label);
}

export function timestamp(when, style = "f") {
  const date = new Date(when);
  const written = (key) => date.toLocaleString(undefined, DATES[key]);
  const properties = { dateTime: date.toISOString(), title: written("F") };
  if (style !== "R") return make("time", properties, written(style));
  return make("time.relative", { ...properties, "aria-live": "off" }, relative(date));
}

function relative(date) {
  const seconds = (date - Date.now()) / 1000;
  const unit = Object.keys(UNITS).find((one) => Math.abs(seconds) >= UNITS[one]) ?? "second";
  return new Intl.RelativeTimeFormat().format(Math.round(seconds / UNITS[unit]), unit);
}

setInterval(() => {
  for (const time of document.querySelectorAll("time.relative")) {
    const text = relative(new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}, 1000);
