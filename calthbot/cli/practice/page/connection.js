// The link to the table: one seat's view of one channel comes in, and actions go out.

const RETRY_MS = 1000;
const OFFLINE = "The table is not running, so that may not have been done.";

/** The latest view: seat, channel, seats, channels and messages. */
export const view = { seat: "", channel: "", seats: [], channels: [], messages: [] };
/** Dispatches "view" when that changes, and "offline". */
export const table = new EventTarget();

let socket;

export function sit({ seat = view.seat, channel = view.channel }) {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  const address = new URL(`watch?${new URLSearchParams({ seat, channel })}`, location.href);
  address.protocol = "ws:";
  const opened = (socket = new WebSocket(address));
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    const known = new Map(view.messages.map((message) => [message.id, message]));
    const moved = news.seat !== view.seat || news.channel !== view.channel;
    Object.assign(view, news, { messages: news.messages.map((one) => known.get(one) ?? one) });
    table.dispatchEvent(new CustomEvent("view", { detail: { moved } }));
  };
  socket.onclose = () => {
    table.dispatchEvent(new Event("offline"));
    setTimeout(() => socket === opened && sit({ seat, channel }), RETRY_MS);
  };
}

/** Resolves to the answer, which has a `problem` if it failed. */
export async function ask(verb, details) {
  try {
    const body = JSON.stringify({ seat: view.seat, channel: view.channel, ...details });
    const response = await fetch(verb, { method: "POST", body });
    if (response.ok) return await response.json();
    return { problem: "That failed. The terminal that runs the table says why." };
  } catch {
    return { problem: OFFLINE };
  }
}

/** Each file's name and its content in base 64. */
export function encoded(files) {
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve([file.name, reader.result.split(",")[1] ?? ""]);
      reader.onerror = () => reject(new Error(`${file.name} could not be read. Choose it again.`));
      reader.readAsDataURL(file);
    });
  return Promise.all([...files].map(read));
}
