// One message as Discord lays it out: classic, or Components V2.

import { make, showDialog } from "./dom.js";
import { openMenu, optionsOf, withEmoji } from "./forms.js";
import { channelLink, link, markdown, timestamp } from "./markdown.js";

const PRIVATE = 1 << 6;
const THINKING = 1 << 7;
const COMPONENTS_V2 = 1 << 15;
const ROW = 1;
const BUTTONS_IN_A_ROW = 5;
const LINK_STYLE = 5;

const local = (url) => url.replace(/^.*?\/attachments\//, "attachments/");

/** `press(control, chosen)` is called with a custom id, and for a menu its values. */
export function drawMessage(message, press) {
  const context = { message, press };
  const isPrivate = message.flags & PRIVATE;
  const who = isPrivate ? "" : `${message.user} used `;
  const heading = make(
    "div.heading",
    {},
    make("b", {}, "calthbot"),
    timestamp(message.sent, "t"),
    message.command && make("span", {}, `${who}/${message.command}`),
    isPrivate && make("span.only-you", {}, "Only you can see this"),
  );
  const body = message.flags & COMPONENTS_V2 ? [] : classic(message);
  const article = make("article", { tabIndex: -1, "data-id": message.id }, heading, body, parts(message, context));
  article.classList.toggle("private", Boolean(isPrivate));
  article.classList.toggle("pinged", message.pinged);
  return article;
}

function classic(message) {
  if (message.flags & THINKING) return make("p.thinking", {}, "calthbot is thinking…");
  if (message.thread) return make("p", {}, "Started a thread: ", channelLink(message.thread));
  return [
    message.content && text(message.content),
    message.attachments.map((one) => (one.width ? picture(one, one.description) : download(one))),
    message.embeds.map(({ title, description }) =>
      make("div.box", {}, title && make("b", {}, title), description && text(description)),
    ),
  ];
}

/** Discord's rows hold five buttons. The next runs on from a full one, to waste no lines. */
function parts({ components }, context) {
  const drawn = [];
  components.forEach((part, at) => {
    const before = components[at - 1];
    const isFull = before?.type === ROW && before.components.length === BUTTONS_IN_A_ROW;
    if (isFull && part.type === ROW) drawn.at(-1).append(...parts(part, context));
    else drawn.push(draw(part, context));
  });
  return drawn;
}

/** By Discord's number for each type of component. */
function draw(part, context) {
  const attached = ({ url }) => context.message.attachments.find((one) => one.url === url);
  const media = (item) => attached(item.media) && picture(attached(item.media), item.description);
  switch (part.type) {
    case ROW:
      return make("div.row", {}, parts(part, context));
    case 2:
      return button(part, context);
    case 3:
    case 5:
    case 8:
      return menu(part, context);
    case 9:
      return make("div.section", {}, make("div", {}, parts(part, context)), draw(part.accessory, context));
    case 10:
      return text(part.content);
    case 11:
      return media(part);
    case 12:
      return part.items.map(media);
    case 13:
      return download(attached(part.file));
    case 14:
      return make("hr");
    case 17:
      return make("div.box", {}, parts(part, context));
    default:
      return make("p.thinking", {}, `This page cannot show a component of type ${part.type}.`);
  }
}

const text = (content) => make("div.text", {}, markdown(content));

function picture({ url, filename, width, height }, alt) {
  const src = local(url);
  const image = make("img", { width, height, alt: alt ?? filename, "data-name": filename, src });
  const enlarge = () => {
    const close = make("button", { onclick: () => dialog.close(), autofocus: true }, "Close");
    const onclick = () => dialog.classList.toggle("closer");
    const dialog = showDialog("zoom", "Picture", close, make("img", { src, alt: image.alt, onclick }));
  };
  return make("button.picture", { onclick: enlarge, title: "Enlarge" }, image);
}

function download({ url, filename, size }) {
  const amount = size < 1000 ? `${size} bytes` : `${Math.round(size / 1000)} kB`;
  const name = make("a", { href: local(url), download: filename }, filename);
  return make("div.box.file", {}, name, make("small", {}, amount));
}

function button(part, { press }) {
  if (part.style === LINK_STYLE) {
    const anchor = link(part.url, `${withEmoji(part)} ↗`);
    anchor.className = "button";
    return anchor;
  }
  const properties = { disabled: part.disabled, onclick: () => press(part.custom_id) };
  return make(`button.control.style-${part.style}`, properties, withEmoji(part));
}

function menu(part, { press }) {
  const chosen = optionsOf(part).filter((option) => option.default);
  const placeholder = part.placeholder ?? "Make a selection";
  const shown = chosen.map(withEmoji).join(", ");
  const properties = {
    disabled: part.disabled,
    "aria-haspopup": "dialog",
    "aria-label": shown ? `${placeholder}: ${shown}` : placeholder,
    onclick: () => openMenu(part, placeholder, (values) => press(part.custom_id, values)),
  };
  const label = shown ? make("span", {}, shown) : make("span.placeholder", {}, placeholder);
  return make("button.control.menu", properties, label);
}
