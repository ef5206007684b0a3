// The dialogs: a menu's options, and the forms that the bot opens.

import { ask, encoded, view } from "./connection.js";
import { make, showDialog } from "./dom.js";
import { markdown } from "./markdown.js";

const USER_MENU = 5;
const PUBLIC_THREAD = 11;
const PARAGRAPH = 2;

export const withEmoji = ({ emoji, label }) => [emoji?.name, label].filter(Boolean).join(" ");

/** A menu of people or channels comes without its options. */
export function optionsOf(part) {
  if (part.options) return part.options;
  const allows = (type) => !part.channel_types?.length || part.channel_types.includes(type);
  const channels = view.channels.filter((one) => one.name && allows(one.thread ? PUBLIC_THREAD : 0));
  const [sign, all] = part.type === USER_MENU ? ["@", view.seats] : ["#", channels];
  const isDefault = (id) => part.default_values?.some((one) => String(one.id) === id);
  return all.map(({ id, name }) => ({ label: sign + name, value: id, default: isDefault(id) }));
}

const described = (option) =>
  make("span", {}, withEmoji(option), option.description && make("small", {}, option.description));

/** Radio buttons or check boxes that hold the browser to Discord's least and most. */
function ticks(part, type, { least, most, required }) {
  const options = optionsOf(part);
  const inputs = options.map(({ value, default: checked }) =>
    make("input", { type, name: part.custom_id, value, checked }),
  );
  const read = () => inputs.filter((input) => input.checked).map((input) => input.value);
  const check = () => {
    const count = read().length;
    const fits = (count >= least && count <= most) || (!count && !required);
    const wanted = least === most ? least : `from ${least} to ${most}`;
    inputs[0].setCustomValidity(fits ? "" : `Choose ${wanted}.`);
  };
  check();
  const rows = options.map((option, at) => make("label.option", {}, inputs[at], described(option)));
  return { element: make("div.options", { onchange: check }, rows), read };
}

export function openMenu(part, title, choose) {
  const [least, most] = [part.min_values ?? 1, part.max_values ?? 1];
  const finish = (values) => {
    dialog.close();
    choose(values);
  };
  const cancel = make("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = make("form", {}, make("h2", {}, title));
  if (most > 1 || least === 0) {
    const { element, read } = ticks(part, "checkbox", { least, most, required: true });
    form.append(element, make("footer", {}, cancel, make("button.style-1", {}, "Done")));
    form.onsubmit = (event) => {
      event.preventDefault();
      finish(read());
    };
  } else {
    const rows = optionsOf(part).map((option) => {
      const isCurrent = Boolean(option.default);
      const properties = { type: "button", "aria-current": isCurrent, autofocus: isCurrent };
      const onclick = () => finish([option.value]);
      return make("button.option", { ...properties, onclick }, described(option));
    });
    form.append(make("div.options", {}, rows), make("footer", {}, cancel));
    form.onkeydown = ({ key, target }) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[key];
      if (step) rows[rows.indexOf(target) + step]?.focus();
    };
  }
  const dialog = showDialog("choices", title, form);
}

/** A field's element, and how to read it. By Discord's number for each type of component. */
function input(part) {
  const required = part.required ?? true;
  const least = Math.max(part.min_values ?? 1, 1);
  switch (part.type) {
    case 4: {
      const { value, placeholder, min_length: minLength, max_length: maxLength } = part;
      const tag = part.style === PARAGRAPH ? "textarea" : "input";
      const element = make(tag, { value, placeholder, minLength, maxLength, required });
      return { element, read: () => element.value };
    }
    case 19: {
      const element = make("input", { type: "file", multiple: part.max_values > 1, required });
      return { element, files: () => encoded(element.files) };
    }
    case 21: {
      const { element, read } = ticks(part, "radio", { least: 1, most: 1, required });
      return { element, read: () => read()[0] };
    }
    case 22:
      return ticks(part, "checkbox", { least, most: part.max_values ?? part.options.length, required });
    case 23: {
      const element = make("input", { type: "checkbox", checked: part.default });
      return { element, read: () => element.checked };
    }
    default: {
      if (part.max_values > 1) return ticks(part, "checkbox", { least, most: part.max_values, required });
      const options = optionsOf(part).map((option) => {
        const label = [withEmoji(option), option.description].filter(Boolean).join(" · ");
        return make("option", { value: option.value, selected: option.default }, label);
      });
      const none = make("option", { value: "" }, part.placeholder ?? "Make a selection");
      const element = make("select", { required }, none, options);
      return { element, read: () => (element.value ? [element.value] : []) };
    }
  }
}

/** Stays open, with what was typed, until the bot has taken it. */
export function openForm(modal, request = ask) {
  const fields = new Map();
  const rows = modal.components.map((row) => {
    if (row.content) return make("div.text", {}, markdown(row.content));
    const part = row.component ?? row.components[0];
    const field = input(part);
    fields.set(part.custom_id, field);
    const note = row.description && make("small", {}, row.description);
    const [outer, inner] = field.element.matches("div") ? ["fieldset", "legend"] : ["label", "span"];
    return make(`${outer}.field`, {}, make(inner, {}, row.label ?? part.label), note, field.element);
  });
  const problem = make("p.problem", { role: "alert" });
  const submit = make("button.style-1", {}, "Submit");
  const cancel = make("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const send = async () => {
    const [values, files] = [{}, {}];
    for (const [id, field] of fields) {
      if (field.files) files[id] = await field.files();
      else values[id] = field.read();
    }
    return request("submit", { control: modal.custom_id, values, files });
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const answer = await send().catch((error) => ({ problem: error.message }));
    submit.disabled = false;
    problem.textContent = answer.problem ?? "";
    if (!answer.problem) dialog.close();
  };
  const parts = [make("h2", {}, modal.title), make("div.fields", {}, rows), problem];
  const form = make("form", { onsubmit }, parts, make("footer", {}, cancel, submit));
  const dialog = showDialog("form", modal.title, form);
}
