// simcord's page is made for inspecting a bot. These changes make it fit to play at.
import "/simcord-app.js";
import "/zoom.js";

const byId = (id) => document.getElementById(id);
const timeline = byId("channel-timeline");
const messages = byId("channel-message-list");

document.title = "Trailboss practice table";

// A reload would open on the first seat. The address's secret tells one launch from the next.
const seatKey = `seat${location.hash}`;
const keepSeat = ({ target }) => sessionStorage.setItem(seatKey, target.value);
// Before the page's own handler, which shows the old seat until the server has answered.
byId("viewer-picker").addEventListener("change", keepSeat, { capture: true });
const send = window.fetch;
window.fetch = (path, options) => {
  const seat = path === "/api/pages" && sessionStorage.getItem(seatKey);
  return send(path, seat ? { ...options, body: JSON.stringify({ viewer_id: seat }) } : options);
};

// Close the sidebar, whose list of messages describes every card as "embeds, components".
const sidebar = byId("messages-toggle");
if (sidebar.getAttribute("aria-expanded") === "true") sidebar.click();

// Fold each file's preview, or a report's three files would push its summary out of view.
const folded = new WeakSet();
new MutationObserver(() => {
  for (const toggle of messages.querySelectorAll(".attachment-preview-toggle")) {
    if (!folded.has(toggle)) toggle.click();
    folded.add(toggle);
  }
}).observe(messages, { childList: true, subtree: true });

// The page stops scrolling to new messages once a picture or a long paste changes a height.
function follow(calmFrames = 0) {
  timeline.scrollTop = timeline.scrollHeight;
  const busy = byId("preview-app").getAttribute("aria-busy") === "true";
  if (calmFrames < 3) requestAnimationFrame(() => follow(busy ? 0 : calmFrames + 1));
}

// A playtest's progress grows into its result, in the same message.
let running = false;
new MutationObserver(() => {
  const was = running;
  const buttons = messages.lastElementChild?.querySelectorAll("button") ?? [];
  running = [...buttons].some((button) => button.textContent === "Stop");
  if (was && !running) follow();
}).observe(messages, { childList: true, subtree: true });

let newest = 0n;
new MutationObserver(() => {
  const last = BigInt(messages.lastElementChild?.dataset.messageId ?? 0);
  if (last && !newest) byId("channel-composer-input")?.focus();
  if (last > newest) follow();
  if (last > newest || !last) newest = last;
}).observe(messages, { childList: true });

// Opening a menu redraws its card, whose picture has no height until it has loaded again. The page
// would jump, which closes the menu, so each card keeps the room.
const room = new CSSStyleSheet();
room.replaceSync(".embed-media:has(.embed-image) { min-height: var(--picture-height) }");
document.adoptedStyleSheets.push(room);
const keepRoom = ({ target }) =>
  target.matches(".embed-image") &&
  target.closest(".channel-message").style.setProperty("--picture-height", `${target.height}px`);
messages.addEventListener("load", keepRoom, { capture: true });

// A line that opens a box is answered with a button for it, since only a click can open one here.
const offers = () =>
  [...messages.querySelectorAll("button")].filter((b) => b.textContent === "Fill in the box");
byId("channel-composer").addEventListener("submit", () => {
  const earlier = offers().length;
  const pressOnceAnswered = () => {
    const { pendingAction, awaitingRevision } = window.simcordPreview;
    if (pendingAction || awaitingRevision) setTimeout(pressOnceAnswered, 50);
    else offers()[earlier]?.click();
  };
  setTimeout(pressOnceAnswered);
});

// Discord suggests names as soon as an option is entered. This page waits for a first letter.
let asked;
byId("channel-composer").addEventListener("focusin", ({ target }) => {
  const again = target.dataset.option === asked; // each answer redraws the field and refocuses it
  asked = target.dataset.option;
  if (!again && target.matches(".command-option-input[role=combobox]") && !target.value) {
    target.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// In Discord, Enter sends a command. This page takes whatever is suggested, again and again.
let before = {};
function sendOnEnter(event) {
  const { key, target } = event;
  const { option } = target.dataset;
  const unasked = target.matches(".command-chip") && !before.key?.startsWith("Arrow");
  const chosen = option && before.key === "Enter" && before.option === option;
  before = { key, option };
  if (key !== "Enter" || !(unasked || chosen)) return;
  event.preventDefault();
  event.stopPropagation();
  byId("send-message").click();
}
document.addEventListener("keydown", sendOnEnter, { capture: true });

// A box's field is three lines high and can't be stretched, which is too little for a game.
const tall = new CSSStyleSheet();
tall.replaceSync(`textarea.modal-input:not(:placeholder-shown) {
  field-sizing: content; max-height: 50vh; resize: vertical }`);
document.adoptedStyleSheets.push(tall);
