// Everything on the page is built by `make`, so text is never read as HTML.

export const byId = (id) => document.getElementById(id);

/** `make("p.note", {title: "Hi"}, "text", child)`. Children that are absent are left out. */
export function make(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name === "role" || name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Shows a modal dialog, which is removed when it closes. */
export function showDialog(kind, label, ...children) {
  const dialog = make(`dialog.${kind}`, { "aria-label": label }, children);
  dialog.onclose = () => dialog.remove();
  // A stray click must not throw away what was typed into a form.
  if (kind !== "form") {
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  }
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
